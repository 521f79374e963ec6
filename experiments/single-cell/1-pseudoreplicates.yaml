name: Cells are no replicates
description: >-
  Five donors a group, whose cells are correlated by 0.21. By the design effect, that correlation gives a test on 50
  cells the type I error that Zimmerman et al. report, so only their other figures are put to the test.
replicates: 20
keep_replicates: 0

scenarios:
  - &null-genes
    name: null-genes
    simulator: cells
    genes: 1000
    mean: 5
    phi: 0.215
    cell_phi: 0.5
    cells_sd: 0
    group_sizes: [5, 5]
    sweep: {cells_per_sample: [50, 100, 250, 500]}
  - {<<: *null-genes, name: changed-genes, de_share: 0.2, fold_change: "uniform(1.1, 3)", sweep: {cells_per_sample: [50, 500]}}

methods: [cell-wilcoxon, nebula, sturdy-voom, edger4-ql, deseq2]

metrics:
  - name: mcc    # Matthews's correlation of the calls at p <= 0.05 with the truth
    query: |
      SELECT (avg(de * called) - avg(de) * avg(called)) / sqrt(avg(de) * (1 - avg(de)) * avg(called) * (1 - avg(called)))
      FROM (SELECT de, coalesce(pvalue <= 0.05, 0) AS called FROM genes)

figures:
  - id: type-1
    title: More cells make a test on cells worse
    caption: The share of null genes with p ≤ 0.05, with five donors a group.
    kind: points
    x: Cells a donor
    y: Type I error
    guide: 0.05
    query: |
      SELECT method AS series, value AS x, mean AS y, mean - 2 * mcse AS low, mean + 2 * mcse AS high
      FROM metric_summary JOIN scenario_parameters USING (scenario)
      WHERE scenario GLOB 'null-genes*' AND name = 'cells_per_sample' AND metric = 'type1' AND threshold = 0.05
      ORDER BY value
  - id: mcc
    title: Matthews correlation of the calls at p ≤ 0.05
    kind: points
    x: Cells a donor
    y: Correlation with the truth
    query: |
      SELECT method AS series, value AS x, mean AS y, mean - 2 * mcse AS low, mean + 2 * mcse AS high
      FROM metric_summary JOIN scenario_parameters USING (scenario)
      WHERE name = 'cells_per_sample' AND metric = 'mcc' ORDER BY value

claims:
  - id: cells-50
    description: "Zimmerman: with 50 cells a donor, a test on cells has a type I error of 0.56 (the correlation was set by this)"
    paper: 0.56
    tolerance: 0.05
    query: >-
      SELECT mean FROM metric_summary WHERE metric = 'type1' AND threshold = 0.05
      AND scenario = 'null-genes/cells_per_sample=50' AND method = 'cell-wilcoxon'
  - id: cells-500
    description: "Zimmerman: with 500 cells a donor, it is 0.86"
    paper: 0.86
    tolerance: 0.05
    query: >-
      SELECT mean FROM metric_summary WHERE metric = 'type1' AND threshold = 0.05
      AND scenario = 'null-genes/cells_per_sample=500' AND method = 'cell-wilcoxon'
  - id: random-effect
    description: "Zimmerman: with a random effect of the donor, it is 0.07"
    paper: 0.07
    tolerance: 0.02
    reason: They used MAST. nebula refers its Wald statistic to the normal law, though ten donors leave 8 degrees of freedom.
    query: >-
      SELECT avg(mean) FROM metric_summary WHERE metric = 'type1' AND threshold = 0.05
      AND scenario GLOB 'null-genes*' AND method = 'nebula'
  - id: sums
    description: "Zimmerman: on sums, it is 0.03"
    paper: 0.03
    tolerance: 0.01
    reason: No test on sums is conservative in these negative binomial counts. With five donors, DESeq2 is a little over its level.
    query: >-
      SELECT avg(mean) FROM metric_summary WHERE metric = 'type1' AND threshold = 0.05
      AND scenario GLOB 'null-genes*' AND method = 'deseq2'
  - id: best-correlation
    description: "Murphy and Skene: on the same datasets, sums have the best Matthews correlation"
    paper: sums
    query: >-
      SELECT iif(method IN ('cell-wilcoxon', 'nebula'), method, 'sums') FROM metric_summary WHERE metric = 'mcc'
      GROUP BY method ORDER BY avg(mean) DESC LIMIT 1
