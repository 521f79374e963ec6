#!/usr/bin/env bash
# A page opens with what was found, in words that are true of the results.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# What a reader sees of a page, without its pictures, styles and the experiment's file.
words_of() {
    python3 - "$1/report.html" >words <<'END'
import html, re, sys

page = re.sub(r"<(style|pre)>.*?</\1>", "", open(sys.argv[1], encoding="utf-8").read(), flags=re.S)
print(re.sub(r"\s+", " ", html.unescape(re.sub(r"<[^>]*>", " ", page))))
END
}
before() {
    [[ $(<"$1") == *"$2"*"$3"* ]] || fail "$1 does not have '$2' before '$3'"
}

# Of 100 genes the first 40 are DE, and 20 of those have too few reads for the filter.
mkdir dataset
awk 'BEGIN { print "gene\ta\tb\tc\td"; for (g = 1; g <= 100; g++) { n = g <= 20 ? 1 : 100 + g; print "g" g "\t" n "\t" n "\t" n "\t" n } }' >dataset/counts.tsv
awk 'BEGIN { print "gene\tde"; for (g = 1; g <= 100; g++) print "g" g "\t" (g <= 40) }' >dataset/truth.tsv
printf 'sample\tgroup\na\tA\nb\tA\nc\tB\nd\tB\n' >dataset/samples.tsv
# Calls the genes from $1 to $2.
cat >calls.sh <<'END'
awk -v first="$1" -v last="$2" 'NR == 1 { print "gene\tpvalue"; next }
    { g = substr($1, 2) + 0; print $1 "\t" (g >= first && g <= last ? 1e-9 : 0.9) }' counts.tsv >output.tsv
END
cat >known.yaml <<END
replicates: 60
scenarios:
  - {name: known, simulator: command, command: [cp, -r, "$PWD/dataset/.", "{output}"], filter: "total:10"}
methods:
  - {label: exact, command: [bash, calls.sh, 1, 40, '{output}']}
  - {label: shy, command: [bash, calls.sh, 1, 30, '{output}']}
  - {label: bold, command: [bash, calls.sh, 1, 45, '{output}']}
END
debench run known.yaml --out known
same "$(awk '$1 == "exact" || $1 == "shy" { print $10, $14 }' stdout | xargs)" "1.000 1.000 0.500 0.750"
same "$(sql known "SELECT mean FROM metric_summary WHERE method = 'exact' AND metric IN ('sensitivity', 'power')
    AND threshold = 0.05 ORDER BY metric" | xargs)" "1.0 0.5"
words_of known
for file in words stdout; do
    has $file "(FDR) was held by exact and shy."
    has $file "It was exceeded by bold (20%)."
    has $file "power was highest for exact: 100%, against 50% for shy."
done
before words "was held by" "exceeded FDR 20% power 100%"
before words "power 100%" Contents
before known/report.html "<summary>Diagnostics" "P-value histograms"
# The symbols of the FDR against TPR: where they are, and that only bold's are hollow.
same "$(awk -F'\t' 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
    $at["mark"] == 1 { print $at["series"], $1, $2, $at["hollow"] }' known/figures/fdr-tpr.tsv | sed -n '2p; 5p; 8p' | xargs)" \
    "exact 0 1 0 shy 0 0.5 0 bold 0.2 1 1"

# A check's page opens with its verdict, and then with what failed.
debench check known.yaml --out known --set 'checks=[{method: exact, metric: power, at_least: 0.9}]'
words_of known
before words "Passed: the one check" "was held by"
exits 1 check known.yaml --out known --set 'checks=[{metric: power, at_least: 0.8}]'
words_of known
before words "Failed: shy did not pass 1 of 3 checks. fail shy on known power at 0.05 was 0.5" "was held by"

# Claims are counted, and one that differs is named.
debench run known.yaml --out known --set "claims=[{id: a, description: One, paper: 1, query: SELECT 1},
    {id: b, description: Two, paper: 2, query: SELECT 3}, {id: c, description: None, paper: 2, query: SELECT NULL}]"
words_of known
has words '1 of 2 statements of the paper were reproduced. 1 other claim has no data. Not borne out: “Two” is 3, against a stated 2.'

# Too few replicates leave the verdict open, and the leader's is named beside its power.
debench run known.yaml --out known --set replicates=2 --set "methods.exact.command=[bash, calls.sh, 1, 35, '{output}']"
has stdout "unclear for exact (0%), shy (0%) and bold (20%)"
has stdout "highest for bold (FDR unclear): 100%, against 75% for exact."

# A single table is not told to run more replicates.
awk 'NR > 1 && $2 { print $1 }' dataset/truth.tsv >true.txt
sed 's|^  - {name: known.*|  - {simulator: table, counts: dataset/counts.tsv, samples: dataset/samples.tsv, true_genes: true.txt, independent_samples: true}|; 1d' \
    known.yaml >table.yaml
debench run table.yaml --out table
words_of table
has words "ran from 0% (shy) to 11% (bold), and power ran from 75% (shy) to 100% (exact)."
lacks words "more replicates"

# Plain labels, and a paragraph that says what was run on each scenario.
cat >prose.yaml <<END
replicates: 2
scenarios:
  - {name: uneven, simulator: gamma-poisson, genes: 60, phi: [0.4, 0.1], de_share: 0.2, fold_change: "uniform(2, 3)",
     methods: [voom], sweep: {group_sizes: [[3, 3], [5, 5]], block_sd: [0, 0.5]}}
  - {name: fitted, simulator: gamma-poisson, genes: 60, counts: "$fixtures/counts.tsv", samples: "$fixtures/samples.tsv",
     within: {group: A}, methods: [wilcoxon]}
methods: [voom, wilcoxon]
END
debench run prose.yaml --out prose
words_of prose
for said in "φ was 0.4 in group A and 0.1 in group B." "20% of the genes were changed by 2 to 3 times, uniformly distributed" \
    "In 2 of the 4 settings, samples were matched" "had a standard deviation of 0.5." "those with group: A" "5 v 5, block SD 0.5"; do
    has words "$said"
done
before words 'It was analysed with voom. The scenario “fitted”' "It was analysed with wilcoxon."
for code in 0.4x0.1 5x5 group_sizes=; do
    lacks words $code
    lacks prose/figures/uneven-fdr.svg $code
done
has prose/figures/uneven-fdr.svg "5 v 5"

# A method's own sweep is drawn along its option.
echo "{replicates: 2, scenarios: [{simulator: gamma-poisson, genes: 100, de_genes: 20}],
    methods: [voom, {name: edger-lrt, sweep: {prior_df: [1, 20]}}]}" >option.yaml
debench run option.yaml --out option
has option/figures/power-by-option.svg "prior df 20"
same "$(awk '/^[0-9]/ { printf "%.4f\n", $2 }' option/figures/power-by-option.tsv | xargs)" \
    "$(sql option "SELECT printf('%.4f', mean) FROM metric_summary WHERE metric = 'power' AND threshold = 0.05
        AND method != 'voom' ORDER BY method" | xargs)"

# A large sweep is summed up, with all its scenarios counted.
cat >large.yaml <<END
replicates: 2
keep_replicates: 0
scenarios:
  - {name: nb, simulator: gamma-poisson, genes: 40, de_genes: 10, group_sizes: [4, 4],
     sweep: {fold_change: [$(seq -s, 2 51)], mean: [$(seq -s, 10 10 100)]}}
methods: [voom, wilcoxon]
END
debench run large.yaml --out large
between "$(du -cb large/report.html large/figures | tail -1 | cut -f1)" 1e5 1e7
words_of large
has words "nb, 500 scenarios"
has words "2 to 51 (50 values)"
same "$(awk -F'\t' '$1 == 1 && /Power\tvoom/ { printf "%.4f", $2 }' large/figures/nb-by-fold-change.tsv)" \
    "$(sql large "SELECT printf('%.4f', avg(mean)) FROM metric_summary JOIN scenario_parameters USING (scenario)
        WHERE name = 'fold_change' AND value + 0 <= 8 AND method = 'voom' AND metric = 'power' AND threshold = 0.05")"

# A method that ran on only some scenarios is not said to exceed the FDR in "2 of 2".
cat >some.yaml <<'END'
replicates: 4
methods: [voom, degseq]
scenarios:
  - {name: both, simulator: gamma-poisson, genes: 300, de_genes: 30, sweep: {fold_change: [2, 3]}}
  - {name: one, simulator: gamma-poisson, genes: 300, de_genes: 30, methods: [voom]}
END
debench run some.yaml --out some --no-report
has stdout "degseq (in every scenario in which it was judged, up to"
