#!/usr/bin/env bash
# A second run computes exactly what changed, and never shows a stale result.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cp "$fixtures/counts.tsv" .
cat >study.yaml <<YAML
replicates: 3
scenarios:
  - {name: made, simulator: gamma-poisson, genes: 60, de_genes: 10}
  - {name: drawn, simulator: resample, counts: counts.tsv, group_sizes: [4, 4]}
methods: [wilcoxon, {name: permutation, permutations: 500}]
YAML

computes() {
    local expected=$1
    shift
    debench run study.yaml --out out --no-report "$@"
    has stderr "computed $expected tasks"
    rm -rf fresh
    debench run study.yaml --out fresh --no-report "$@"
    same "$(all_metrics out | cksum)" "$(all_metrics fresh | cksum)"
}

computes "12 of 12"
computes "0 of 12"
computes "6 of 12" --set methods.permutation.permutations=400
computes "6 of 12" --set scenarios.made.fold_change=3
computes "12 of 12" --set seed=2
computes "4 of 16" --set replicates=4
computes "0 of 8" --set replicates=2
computes "0 of 6" --set methods=wilcoxon --set scenarios.made.name=renamed
computes "4 of 12" --set keep_replicates=2
same "$(sql out "SELECT count(*) FROM gene_results")" $((2 * 2 * (60 + 400)))
computes "12 of 12" --set gene_metrics=true
computes "0 of 12"

before=$(all_metrics out | cksum)
sed -i '$d' counts.tsv
computes "6 of 12"
[[ $(all_metrics out | cksum) != "$before" ]] || fail "the shorter table changed no metric"
