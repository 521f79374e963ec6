#!/usr/bin/env bash
# The example adapter for R's packages, against debench's own versions of them.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

if ! Rscript -e 'library(edgeR); library(DESeq2)' >/dev/null 2>&1; then
    echo "Skipped: R with edgeR and DESeq2 is not installed."
    exit 77
fi
adapter() {
    echo "{label: R $1, command: [Rscript, '$root/experiments/adapters/bioconductor.R', $1, '{counts}', '{matrix}', '{tested}', '{output}']}"
}
cat >e.yaml <<END
replicates: 1
scenarios:
  - {simulator: gamma-poisson, genes: 1000, de_genes: 200, mean: "lognormal(5, 1)", group_sizes: [4, 4, 4],
     block_sd: 0.3, contrast: "group[C] - group[B]"}
methods: [edger-lrt, deseq2, voom, $(adapter edger), $(adapter deseq2), $(adapter limma)]
END
debench run e.yaml --out out --no-report
for pair in "edger-lrt|R edger" "deseq2|R deseq2" "voom|R limma"; do
    between "$(sql out "SELECT avg(abs(a.pvalue - b.pvalue) < 0.02 AND abs(a.log2fc - b.log2fc) < 0.02)
        FROM gene_results a JOIN gene_results b USING (gene) WHERE a.method = '${pair%|*}' AND b.method = '${pair#*|}'")" 0.99 1
done
