#!/usr/bin/env bash
# Checks, baselines and precision.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cat >mine.sh <<'END'
# Wilcoxon's p-values times a factor.
"$1" analyze counts.tsv --samples samples.tsv --method wilcoxon --filter none |
    awk -v factor="$2" -v rows="${3:-1e9}" 'NR == 1 { print "gene\tpvalue" }
        NR > 1 && NR <= rows { print $1 "\t" ($5 == "NA" ? 1 : $5 * factor > 1 ? 1 : $5 * factor) }
        NR > rows && rows > 1 { print $1 "\tNA" }' >output.tsv
END
# experiment ARGUMENTS CHECK...
experiment() {
    {
        echo "replicates: 12"
        echo "scenarios: [{name: 'a <b> & \"c\"', simulator: gamma-poisson, genes: 1000, de_genes: 200, mean: 100, fold_change: 1.3}]"
        echo "methods: [{label: mine, command: [bash, mine.sh, '$program', $1, '{output}']}]"
        (($# == 1)) || printf '%s\n' "checks:" "${@:2}" | sed '2,$s/^/  - /'
    } >e.yaml
}
check() {
    exits "$1" check e.yaml --out out --no-report "${@:2}"
}
junit() {
    python3 -c 'import sys, xml.etree.ElementTree as tree
root = tree.parse("checks.xml")
print(*(len(root.findall(".//" + tag)) for tag in ("testcase", "failure", "error")), root.find(".//testcase").get("classname"))'
}

experiment "1, 1e9" "{metric: type1, at_most: 0.07}" "{method: mine, metric: auc, at_least: 0.7, at_most: 0.999}"
check 0 --junit checks.xml
has stdout "2 passed, 0 failed, 0 inconclusive"
same "$(junit)" '2 0 0 a <b> & "c"'
cp -r out before

# A threshold that is not standard gets measured.
experiment "1, 1e9" "{metric: type1, threshold: 0.3, at_most: 0.1}" "{metric: any_discovery, threshold: 0.0001, at_most: 0.05}"
check 1 --junit checks.xml
same "$(junit)" '2 1 1 a <b> & "c"'
# With two checks, no events give a bound of 1 - 0.0125^(1/n).
has stdout "about 86 replicates would settle it"
experiment "1, 1e9" "{metric: any_discovery, threshold: 0.0001, at_most: 0.05}"
exits 3 check e.yaml --out out
has out/report.html "about 72 replicates"

experiment "1, 400" "{metric: type1, at_most: 0.5}"
check 1
has stdout "left 60% of the genes untested"
experiment "1, 1" "{metric: type1, at_most: 0.5}"
check 1
has stdout "failed on 12 of 12 datasets"

changes() {
    sql out "SELECT group_concat(metric, ' ') FROM check_results WHERE verdict = 'fail' AND threshold = 0.05"
}
experiment "1.0, 1e9"
check 0 --baseline before
has stdout " passed, 0 failed, 0 inconclusive"
experiment "0.3, 1e9"
check 1 --baseline before
same "$(changes)" "efdr type1"
experiment "3, 1e9"
check 1 --baseline before
same "$(changes)" "sensitivity"
# From conservative to calibrated is no loss.
debench run e.yaml --out conservative --no-report --set replicates=20
experiment "1.4, 1e9"
check 0 --baseline conservative --set replicates=20
has stdout "still within its nominal level"
check 2 --baseline before --set seed=2
has stderr "none of these methods on the same datasets"
check 2 --baseline out
check 2
has stderr "nothing to check"

while IFS='|' read -r written cause; do
    experiment "1, 1e9" "$written"
    check 2
    has stderr "$cause"
done <<'END'
{metric: type_1, at_most: 0.1}|did you mean 'type1'
{metric: type1}|needs 'at_least', 'at_most'
{metric: efdr, at_most: 5}|not a percentage
{metric: auc, threshold: 0.05, at_least: 0.5}|auc has no threshold
{metric: auc, method: mien, at_least: 0.5}|did you mean 'mine'
{metric: auc, scenario: other, at_least: 0.5}|no scenario 'other'
END

# A precision gives the run that its number of replicates would, at any thread count.
cat >p.yaml <<'END'
precision: {metric: type1, mcse: 0.002}
scenarios: [{simulator: gamma-poisson, genes: 300}]
methods: [voom]
END
debench run p.yaml --out one --threads 1 --no-report
debench run p.yaml --out two --threads 2 --no-report
count=$(sql one "SELECT max(replicate) FROM task_log")
between "$count" 25 120
between "$(sql one "SELECT mcse FROM metric_summary WHERE metric = 'type1' AND threshold = 0.05")" 0.001 0.0025
debench run p.yaml --out fixed --set "replicates=$count" --no-report
same "$(all_metrics one)" "$(all_metrics two)"
same "$(all_metrics one)" "$(all_metrics fixed)"
debench run p.yaml --out one --no-report
has stderr "computed 0 of $count"
debench run p.yaml --out one --no-report --set 'precision={metric: type1, mcse: 0.0001, most: 10}'
has stderr "not 0.0001; raise the precision's 'most'"
