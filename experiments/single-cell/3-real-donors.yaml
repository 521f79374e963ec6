name: Random groups of real donors
description: >-
  The microglia of 18 donors of Velmeshev et al. (2019) are split into two groups at random, so every call is false.
  scripts/fetch-data downloads them.
replicates: 200
keep_replicates: 0

scenarios:
  - name: microglia
    simulator: resample
    counts: velmeshev
    cells: velmeshev/cells.tsv.gz
    sample_column: sample
    within: {cell_type: Microglia}
    group_sizes: [9, 9]

methods: [cell-wilcoxon, nebula, sturdy-voom, edger4-ql, deseq2]

figures:
  - id: by-expression
    title: A test on cells favours highly expressed genes
    caption: The share of genes with p ≤ 0.05 between random groups.
    kind: points
    x: Mean count in a donor's sum, from
    y: Type I error
    guide: 0.05
    query: |
      SELECT method AS series, CAST(threshold AS INTEGER) AS x, mean AS y, mean - 2 * mcse AS low, mean + 2 * mcse AS high
      FROM metric_summary WHERE metric = 'type1_by_mean' AND threshold < 1000 ORDER BY threshold

claims:
  - id: cells-call-hundreds
    description: "Squair: a test on cells calls hundreds of genes between random groups of replicates"
    paper: 100
    at_least: 100
    query: SELECT calls FROM outcomes WHERE method = 'cell-wilcoxon'
  - id: sums-call-none
    description: "Squair: a test on sums does not. The default calls under one gene a split"
    paper: 0
    at_most: 1
    query: SELECT calls FROM outcomes WHERE method = 'sturdy-voom'
  - id: cells-favour-high
    description: "Squair: a test on cells favours highly expressed genes. Its type I error from a mean of 100, over that under 10"
    paper: 1.5
    at_least: 1.5
    query: >-
      SELECT max(iif(threshold = 100, mean, 0)) / max(iif(threshold = 1, mean, 0)) FROM metric_summary
      WHERE metric = 'type1_by_mean' AND method = 'cell-wilcoxon'
  - id: sums-favour-none
    description: "Squair: a test on sums does not. The same ratio, for the default"
    paper: 1
    at_most: 1.5
    query: >-
      SELECT max(iif(threshold = 100, mean, 0)) / max(iif(threshold = 1, mean, 0)) FROM metric_summary
      WHERE metric = 'type1_by_mean' AND method = 'sturdy-voom'
