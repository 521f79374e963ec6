#!/usr/bin/env bash
# sturdy-voom holds its FDR where voom's assumptions fail, says why, and otherwise gives voom's results.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cat >study.yaml <<'YAML'
seed: 28
replicates: 40
keep_replicates: 0
scenarios:
  - &plain {name: plain, simulator: gamma-poisson, genes: 2000, mean: "lognormal(5, 1)", phi: "lognormal(-2.5, 0.5)",
            de_share: 0.1, fold_change: 2, group_sizes: [6, 6]}
  - {<<: *plain, name: variances, phi: [0.4, 0.1], group_sizes: [5, 15], fold_change: 3}
  - {<<: *plain, name: large groups, phi_ratio: 5, group_sizes: [40, 40]}
  - {<<: *plain, name: lopsided, de_share: 0.3, up_share: 0.9, group_sizes: [20, 20]}
  - {name: outliers, simulator: gamma-poisson, preset: inbred-animals, genes: 2000, de_share: 0.1, group_sizes: [6, 6],
     filter: expressed, batch_sd: 0.5, confounding: 0.67, outliers_high: 0.01}
  - {<<: *plain, name: subjects, subject_sd: 0.4, samples_per_subject: 3, group_sizes: [12, 12], fold_change: 4,
     methods: [voom, subjects]}
methods:
  - voom
  - sturdy-voom
  - {name: sturdy-voom, label: subjects, design: "~ group + (1 | subject)", optional: true}
YAML
debench run study.yaml --out out --no-report

# count CONDITION: of the results at 5%.
count() {
    sql out "SELECT count(*) FROM metric_summary WHERE threshold IN (0.05, 0.95) AND $1"
}
same "$(count "metric = 'efdr' AND method = 'voom' AND mean > 0.1")" 5
same "$(count "metric = 'efdr' AND method != 'voom' AND mean - 2 * mcse <= 0.06")" 6
same "$(count "metric = 'power' AND method != 'voom' AND mean > 0.5")" 6
same "$(sql out "SELECT count(*) FROM metric_summary
                 WHERE metric = 'coverage' AND method != 'voom' AND mean BETWEEN 0.93 AND 0.97")" 6

# says SCENARIO WORDS [FLAG]...: of the default method.
says() {
    debench simulate study.yaml --scenario "$1" --out "$1"
    debench analyze "$1/counts.tsv" --samples "$1/samples.tsv" "${@:3}"
    has stderr "sturdy-voom: $2"
}
says variances "allowed for unequal variances by group"
cut -f1-6 stdout >term.tsv
says variances "allowed for unequal variances by group" --contrast 'group[B] - group[A]'
cut -f1-6 stdout | cmp - term.tsv
awk -v OFS='\t' '{ print $0, (NR > 1 ? "t" NR % 2 : "time") }' variances/samples.tsv >timed.tsv
for design in 'group * time' 'time * group'; do
    debench analyze variances/counts.tsv --samples timed.tsv --design "~ $design"
    has stderr "allowed for unequal variances by ${design/ \* /:}"
done
says lopsided "centred the log2 fold changes"

# A scale that does not come from the genes stands. Here a spike-in shows that nearly all genes halve.
awk '1; END { printf "spike"; for (i = 1; i <= 40; i++) printf "\t%d", (i > 20 ? 2e8 : 1e8); print "" }' lopsided/counts.tsv >spiked.tsv
debench analyze spiked.tsv --samples lopsided/samples.tsv --option normalization=total
between "$(awk '$8 == "ok" { print $3 }' stdout | sort -g | sed -n 700p)" -1.1 -0.9

# Within pairs, a difference in depth is none in variance.
debench simulate study.yaml --scenario plain --set block_sd=0.5 --set 'mean=["lognormal(3, 1)", "lognormal(4.1, 1)"]' --out pairs
debench analyze pairs/counts.tsv --samples pairs/samples.tsv --design '~ block + group'
lacks stderr "unequal variances"

says subjects "each gene has its own correlation within each subject" --design '~ group + (1 | subject)'
says plain "no correction was needed"
mv stdout sturdy.tsv
debench analyze plain/counts.tsv --samples plain/samples.tsv --method voom
cmp stdout sturdy.tsv

# The samples of two subjects cannot show how subjects vary.
awk 'NR == 1 || !($2 in first) || first[$2] == $3 { first[$2] = $3; print }' subjects/samples.tsv >two.tsv
exits 2 analyze subjects/counts.tsv --samples two.tsv --design '~ group + (1 | subject)'
has stderr subject
