name: A mixed model, or sums?
description: >-
  A tenth of the genes change 1.5- to 2.5-fold, in nuclei like those of the brain. The donors give as many cells each,
  or numbers whose log2 has a standard deviation of 2, as a rare cell type's may. Every method gets the same genes.
replicates: 30
keep_replicates: 0

scenarios:
  - name: donors
    simulator: cells
    genes: 2000
    mean: lognormal(-1.5, 1)
    de_share: 0.1
    fold_change: uniform(1.5, 2.5)
    filter: total:30
    sweep:
      cells_sd: [0, 2]
      cells_per_sample: [30, 300]
      group_sizes: [[3, 3], [5, 5], [10, 10], [20, 20], [40, 40]]

methods: [nebula, sturdy-voom, edger4-ql, deseq2]

figures:
  - id: fdr
    title: A mixed model exceeds its FDR, and most with few donors
    caption: At a nominal 5%.
    kind: points
    x: Donors a group
    y: Empirical FDR
    guide: 0.05
    query: |
      SELECT printf('%s cells a donor, in %s numbers', c.value, iif(s.value = 0, 'equal', 'unequal')) AS panel,
             method AS series, CAST(g.value AS INTEGER) AS x, mean AS y, mean - 2 * mcse AS low, mean + 2 * mcse AS high
      FROM metric_summary m JOIN scenario_parameters c ON c.scenario = m.scenario AND c.name = 'cells_per_sample'
      JOIN scenario_parameters s ON s.scenario = m.scenario AND s.name = 'cells_sd'
      JOIN scenario_parameters g ON g.scenario = m.scenario AND g.name = 'group_sizes'
      WHERE metric = 'efdr' AND threshold = 0.05 ORDER BY s.value, c.value, x
  - id: ranking
    title: Which finds more at a true FDR of 5%
    caption: >-
      The sensitivity of each method on sums less that of nebula, if each list is cut where 5% of it is false.
      Under the dashed line, the mixed model ranks the genes better.
    kind: points
    x: Donors a group
    y: Sensitivity, less nebula's
    guide: 0
    query: |
      SELECT printf('%s cells a donor, in %s numbers', c.value, iif(s.value = 0, 'equal', 'unequal')) AS panel,
             m.method AS series, CAST(g.value AS INTEGER) AS x, m.mean - n.mean AS y
      FROM metric_summary m JOIN metric_summary n USING (scenario, metric, threshold)
      JOIN scenario_parameters c ON c.scenario = m.scenario AND c.name = 'cells_per_sample'
      JOIN scenario_parameters s ON s.scenario = m.scenario AND s.name = 'cells_sd'
      JOIN scenario_parameters g ON g.scenario = m.scenario AND g.name = 'group_sizes'
      WHERE metric = 'sensitivity_at_fdr' AND threshold = 0.05 AND n.method = 'nebula' AND m.method != 'nebula'
      ORDER BY s.value, c.value, x

claims:
  - id: mixed-ahead
    description: "Gagnon: a mixed model is ahead. With few cells in unequal numbers, it finds most at a true FDR of 5%"
    paper: nebula
    query: >-
      SELECT method FROM metric_summary WHERE metric = 'sensitivity_at_fdr' AND threshold = 0.05
      AND scenario GLOB '*cells_sd=2/cells_per_sample=30/*' GROUP BY method ORDER BY avg(mean) DESC LIMIT 1
  - id: sums-ahead
    description: "Junttila: sums are ahead. With many cells in equal numbers, a test on sums finds most at a true FDR of 5%"
    paper: sums
    query: >-
      SELECT iif(method = 'nebula', method, 'sums') FROM metric_summary WHERE metric = 'sensitivity_at_fdr'
      AND threshold = 0.05 AND scenario GLOB '*cells_sd=0/cells_per_sample=300/*'
      GROUP BY method ORDER BY avg(mean) DESC LIMIT 1
  - id: few-donors
    description: With up to 10 donors a group, nebula exceeds its FDR in all 12 scenarios
    target: 12
    query: >-
      SELECT sum(fdr_verdict = 'exceeded') FROM outcomes JOIN scenario_parameters USING (scenario)
      WHERE method = 'nebula' AND name = 'group_sizes' AND CAST(value AS INTEGER) <= 10
  - id: default-holds
    description: The default method on sums exceeds its FDR in no scenario
    target: 0
    query: SELECT sum(fdr_verdict = 'exceeded') FROM outcomes WHERE method = 'sturdy-voom'
