#!/usr/bin/env bash
# Each whole method gives the portable kernels' results at every wider level that the machine has.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

levels=()
for level in avx2 avx512; do
    if DEBENCH_SIMD=$level "$program" list >/dev/null 2>&1; then levels+=("$level"); fi
done
if ((${#levels[@]} == 0)); then
    echo "Skipped: this machine has only the portable kernels."
    exit 77
fi

# No size fills its last vector. latent-t has the genes and the samples to adjust.
cat >study.yaml <<'END'
replicates: 1
scenarios:
  - &plain {name: plain, simulator: gamma-poisson, genes: 1501, mean: "lognormal(3.5, 2)", phi: "lognormal(-2.3, 0.7)",
            library_sd: 0.4, hidden_sd: 0.3, de_genes: 150, group_sizes: [9, 10]}
  - {<<: *plain, name: small, genes: 301, de_genes: 30, group_sizes: [2, 3]}
  - {<<: *plain, name: blocks, group_sizes: [7, 7, 7], block_sd: 0.5, covariate_sd: 0.3}
methods:
  - all
  - {name: pt-fit, optional: true}
  - edger-fit
  - {name: deseq2, label: deseq2 lrt, test: lrt}
  - {name: edger4-ql, label: edger4 robust, robust: true}
  - {name: voom-lmfit, label: voom weights, robust: true, sample_weights: group}
  - {name: voom-lmfit, label: voom subjects, design: "~ group + (1 | block)", optional: true}
END
for level in portable "${levels[@]}"; do
    DEBENCH_SIMD=$level debench run study.yaml --out "$level" --no-report
done
between "$(sql portable "SELECT count(DISTINCT method) FROM gene_results WHERE status = 'ok'")" 26 100
same "$(sql portable "SELECT count(*) FROM task_log WHERE message LIKE 'adjusted for hidden%'")" 2

# differing LEVEL TOLERANCE: counts the genes of each method whose results are further apart.
differing() {
    local column apart="a.status IS NOT b.status"
    for column in log2fc se score pvalue padj; do
        apart+=" OR (a.$column IS NULL) != (b.$column IS NULL)"
        apart+=" OR abs(a.$column - b.$column) > $2 * max(1, abs(a.$column))"
    done
    # Small p-values are compared by their logs.
    if sqlite3 :memory: "SELECT ln(1)" >/dev/null 2>&1; then
        apart+=" OR abs(ln(a.pvalue) - ln(b.pvalue)) > 10 * $2 * max(1, -ln(a.pvalue))"
    else
        echo "Skipped, as this sqlite3 has no ln: comparing small p-values." >&2
    fi
    sql portable "ATTACH '$1/results.sqlite' AS wide;
        CREATE TEMP TABLE b AS SELECT * FROM wide.gene_results;
        SELECT scenario, method, count(*) FROM gene_results a LEFT JOIN b USING (scenario, method, gene)
         WHERE $apart GROUP BY 1, 2"
}

# The levels round differently, and an iterative fit may stop a step apart, but four digits agree.
for level in "${levels[@]}"; do
    same "$(differing "$level" 1e-4)" ""
    [[ -n $(differing "$level" 0) ]] || fail "$level gave the very bits of the portable kernels"
done
