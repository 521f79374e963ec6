name: Every method on two known conditions
description: >-
  The simulation of Klambauer et al. (2013): 10,000 genes, 30% of them DE, from 2 to 30 samples a group and at
  three library sizes. dexus alone is not told the groups.
replicates: 10
keep_replicates: 0

scenarios:
  - name: known
    simulator: mixture
    genes: 10000
    sweep:
      library_size: [1e6, 1e7, 1e8]
      group_sizes: [[2, 2], [6, 6], [15, 15], [30, 30]]
  - name: agreement
    simulator: mixture
    genes: 10000
    library_size: 1e7
    group_sizes: [5, 5]
    replicates: 1
    keep_replicates: 1

methods: all

figures:
  - id: auc
    title: Area under the ROC curve
    caption: Columns are library sizes and group sizes.
    kind: heatmap
    y: AUC
    y_range: [0.5, 1]
    digits: 3
    query: |
      SELECT substr(scenario, 20, 3) || ', ' || p.value AS x, method AS y, mean AS value
      FROM metric_summary JOIN scenario_parameters p USING (scenario)
      JOIN plan_scenarios s ON s.name = scenario JOIN plan_methods m ON label = method
      WHERE family = 'known' AND p.name = 'group_sizes' AND metric = 'auc'
      ORDER BY m.id, s.id

  - id: calibration
    title: Empirical FDR at a nominal 5%
    caption: A method holds its rate if it stays under 0.06. dexus and noiseq promise none.
    kind: heatmap
    y: Empirical FDR
    y_range: [0.05, 0.3]
    digits: 3
    query: |
      SELECT substr(scenario, 20, 3) || ', ' || p.value AS x, method AS y, mean AS value
      FROM metric_summary JOIN scenario_parameters p USING (scenario)
      JOIN plan_scenarios s ON s.name = scenario JOIN plan_methods m ON label = method
      WHERE family = 'known' AND p.name = 'group_sizes' AND metric = 'efdr' AND threshold = 0.05
      ORDER BY m.id, s.id

  - id: power
    title: Sensitivity at a nominal 5%
    kind: heatmap
    y: Sensitivity
    y_range: [0, 1]
    digits: 2
    query: |
      SELECT substr(scenario, 20, 3) || ', ' || p.value AS x, method AS y, mean AS value
      FROM metric_summary JOIN scenario_parameters p USING (scenario)
      JOIN plan_scenarios s ON s.name = scenario JOIN plan_methods m ON label = method
      WHERE family = 'known' AND p.name = 'group_sizes' AND metric = 'sensitivity' AND threshold = 0.05
        AND score_name IS NULL
      ORDER BY m.id, s.id

  - id: time
    title: Run time
    caption: Work that methods share, such as normalisation, counts for each that uses it.
    kind: heatmap
    y: Seconds a dataset
    digits: 2
    query: |
      SELECT substr(scenario, 20, 3) || ', ' || p.value AS x, method AS y, avg(seconds) AS value
      FROM task_log JOIN scenario_parameters p USING (scenario)
      JOIN plan_scenarios s ON s.name = scenario JOIN plan_methods m ON label = method
      WHERE family = 'known' AND p.name = 'group_sizes' GROUP BY m.id, s.id
      ORDER BY m.id, s.id

  - id: agreement
    title: Agreement between methods
    caption: >-
      The share of their 1,000 top genes that two methods have in common, on one dataset of 5 v 5. The rank tests tie
      many genes at their least p-value, which lowers theirs.
    kind: heatmap
    y: Share in common
    y_range: [0.5, 1]
    digits: 2
    query: |
      WITH top AS (
        SELECT id, method, gene FROM (
          SELECT method, gene, row_number() OVER (PARTITION BY method ORDER BY score DESC, abs(statistic) DESC) AS place
          FROM gene_results WHERE scenario = 'agreement')
        JOIN plan_methods ON label = method WHERE place <= 1000 LIMIT -1)
      SELECT a.method AS x, b.method AS y, count(*) / 1000.0 AS value
      FROM top a JOIN top b USING (gene) GROUP BY b.id, a.id ORDER BY b.id, a.id

claims:
  - id: trails-with-few
    description: The best place of dexus-known by AUC among the paper's nine methods, at 2 v 2
    paper: below the best
    at_least: 2
    query: |
      WITH auc AS (
        SELECT scenario, method, rank() OVER (PARTITION BY scenario ORDER BY mean DESC) AS place
        FROM metric_summary WHERE metric = 'auc' AND scenario LIKE 'known/%' AND method IN (
          'dexus-known', 'dss', 'deseq', 'bayseq', 'edger-exact', 'degseq', 'noiseq', 'poissonseq', 'samseq'))
      SELECT min(place) FROM auc WHERE method = 'dexus-known'
        AND scenario LIKE '%=2x2'
  - id: leads-with-many
    description: Its worst place at 15 v 15 and 30 v 30, with libraries of 1e7 and 1e8
    paper: 1
    query: |
      WITH auc AS (
        SELECT scenario, method, rank() OVER (PARTITION BY scenario ORDER BY mean DESC) AS place
        FROM metric_summary WHERE metric = 'auc' AND scenario LIKE 'known/%' AND method IN (
          'dexus-known', 'dss', 'deseq', 'bayseq', 'edger-exact', 'degseq', 'noiseq', 'poissonseq', 'samseq'))
      SELECT max(place) FROM auc WHERE method = 'dexus-known'
        AND (scenario LIKE '%=15x15' OR scenario LIKE '%=30x30') AND scenario NOT LIKE '%=1e6/%'
