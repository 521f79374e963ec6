#!/usr/bin/env bash
# The user's own metrics, each gene's false calls, and what else lets a reader repeat a study.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cat >study.yaml <<'END'
replicates: 6
keep_replicates: 6
gene_metrics: true
scenarios: [{name: nb, simulator: gamma-poisson, genes: 200, de_genes: 40, mean: 100, hidden_sd: 0.5, group_sizes: [4, 4]}]
methods: [voom, {name: edger-lrt, source_code: "<b>its source</b>"}]
metrics:
  - {name: my_fdr, query: "SELECT total(NOT de) / max(count(*), 1) FROM genes WHERE padj <= 0.05"}
  - {name: seldom, query: "SELECT -replicate FROM genes WHERE replicate > 4 AND method = 'voom' LIMIT 1"}
checks: [{metric: my_fdr, at_most: 5}]
END
debench check study.yaml --out kept
has kept/report.html "&#60;b&#62;its source"
same "$(sql kept "SELECT count(*), max(abs(a.value - b.value)) < 1e-12, max(a.value) > 0 FROM replicate_metrics a JOIN replicate_metrics b
                  USING (method, replicate) WHERE a.metric = 'my_fdr' AND b.metric = 'efdr' AND b.threshold = 0.05")" "12|1|1"
same "$(sql kept "SELECT method, mean, replicates FROM metric_summary WHERE metric = 'seldom'")" "voom|-5.5|2"
same "$(sql kept "SELECT count(*) FROM method_differences WHERE metric = 'my_fdr'")" 2

# Neither needs the genes to be kept.
debench run study.yaml --out lean --set keep_replicates=0 --no-report
cmp <(all_metrics kept) <(all_metrics lean)
expected=$(sql kept "SELECT method, gene, total(padj <= 0.05), round(avg(padj <= 0.05), 12) FROM gene_results WHERE NOT de GROUP BY 1, 2")
same "$(sql lean "SELECT method, gene, total(iif(metric = 'false_calls', value, 0)), round(total(iif(metric = 'false_calls', 0, value)), 12)
                  FROM gene_metrics WHERE metric GLOB 'false*' GROUP BY 1, 2")" "$expected"
[[ $expected == *"|1.0|"* ]] || fail "no gene was called falsely"

sed -i 's/-replicate/replicate/' study.yaml
debench run study.yaml --out lean --set keep_replicates=0 --no-report
same "$(sql lean "SELECT mean FROM metric_summary WHERE metric = 'seldom'")" 5.5

with_query() {
    exits "$1" run study.yaml --out bad --no-report --set 'checks=[]' --set "metrics=[{name: ${4:-m}, query: \"$2\"}]"
    has stderr "$3"
}
with_query 2 "SELECT pvalu FROM genes" "no such column"
with_query 2 "SELECT 1, 2" "not 2 columns"
with_query 2 "DELETE FROM task_genes" "metric 'm'"
with_query 2 "SELECT 1" "there is a metric 'AUC' already" AUC
with_query 1 "SELECT pvalue FROM genes" "not 200 rows"
with_query 1 "SELECT min(gene) FROM genes" "must give a number"

# phi_ratio: the variance is 100 + 0.02 x 5 x 100^2 in group A, and 100 + 0.02 x 100^2 in group B.
debench simulate '{methods: voom, scenarios: [{simulator: gamma-poisson, genes: 20000, mean: 100, phi: 0.02, phi_ratio: 5, group_sizes: [2, 2]}]}' --out drawn
between "$(awk 'NR > 1 { sum += ($2 - 100) ^ 2 } END { print sum / 20000 }' drawn/counts.tsv)" 1045 1155
between "$(awk 'NR > 1 { sum += ($4 - 100) ^ 2 } END { print sum / 20000 }' drawn/counts.tsv)" 285 315

# A simulator's sweep has the same seeds at each value, and other results.
debench simulate study.yaml --out template
cat >simulate.sh <<END
cp "$scratch"/template/*.tsv "\$2"
echo "\$1 \$3" >&2
END
debench run '{replicates: 3, methods: voom, scenarios: [{simulator: command, sweep: {rho: [1, 2]},
              command: [sh, simulate.sh, "{seed}", "{output}", "{rho}"]}]}' --out paired --no-report
same "$(sql paired "SELECT count(DISTINCT message), count(DISTINCT rtrim(rtrim(message, '12'))) FROM task_log")" "6|3"
