# debench run stress-test --out results
# debench run stress-test --out results --set 'methods=[voom, deseq2, wilcoxon]'
name: Stress test
description: >-
  Do the tests hold their FDR when a study is not a clean comparison of two groups? Each scenario
  adds one difficulty, most of them to the noise of inbred mice. A tenth of the genes change about twofold.
seed: 1
replicates: 100
keep_replicates: 0

scenarios:
  - &plain
    name: plain
    simulator: gamma-poisson
    preset: inbred-animals
    genes: 3000
    de_share: 0.1
    fold_change: 2
    group_sizes: [6, 6]
    filter: expressed

  - {<<: *plain, name: 3 v 3, group_sizes: [3, 3]}
  - {<<: *plain, name: human noise, preset: human-cohort}
  - {<<: *plain, name: heavy tails, simulator: poisson-tweedie, shape: 0.8, phi: 0.1}
  - {<<: *plain, name: unequal variances, phi: [0.4, 0.1], group_sizes: [5, 15]}
  - name: unequal variances in low counts
    simulator: gamma-poisson
    genes: 10000
    de_share: 0.1
    fold_change: uniform(1.2, 2.5)
    phi: [0.4, 0.1]
    group_sizes: [5, 15]
    filter: expressed
  - {<<: *plain, name: unequal variances in large groups, phi_ratio: 5, group_sizes: [40, 40]}
  - {<<: *plain, name: lopsided change, de_share: 0.3, up_share: 0.9, group_sizes: [20, 20]}
  - {<<: *plain, name: outlying counts, outliers_high: 0.02, outliers_low: 0.02}
  - {<<: *plain, name: outlying sample, outlier_sd: 1}
  - {<<: *plain, name: hidden factors, hidden_sd: 0.4}
  - &repeated {<<: *plain, name: repeated samples, subject_sd: 0.4, samples_per_subject: 3, group_sizes: [12, 12]}
  # Here a subject's samples are as correlated in one gene as in another, which voom-lmfit assumes.
  - {<<: *repeated, name: repeated with one correlation, mean: "lognormal(6, 1)", phi: 0.05}

  # The methods are told of the batches, the covariate and the blocks, except where a design is written.
  - {<<: *plain, name: confounded batches, optional: true, batch_sd: 0.5, confounding: 0.67}
  - {<<: *plain, name: outliers in confounded batches, optional: true, batch_sd: 0.5, confounding: 0.67, outliers_high: 0.01}
  - {<<: *plain, name: ignored batches, batch_sd: 0.5, confounding: 0.67, design: ~ group}
  - {<<: *plain, name: covariate, optional: true, covariate_sd: 0.3, covariate_shift: 1}
  - {<<: *plain, name: unequal blocks, optional: true, block_sd: 0.5, group_sizes: [4, 8]}

methods:
  - sturdy-voom
  - voom
  - edger4-ql
  - deseq2
  - {name: voom-lmfit, label: group-variances, sample_weights: group}
  - {name: sturdy-voom, label: sturdy-subjects, design: "~ group + (1 | subject)", optional: true}
  - {name: voom-lmfit, label: subjects, design: "~ group + (1 | subject)", optional: true}

figures:
  - id: fdr
    title: False discovery rate at a nominal 5%
    caption: An empty cell is a scenario that the method cannot take.
    kind: heatmap
    y: FDR
    y_range: [0, 0.75]
    digits: 2
    query: |
      SELECT method AS x, scenario AS y, mean AS value
      FROM metric_summary JOIN plan_scenarios s ON s.name = scenario JOIN plan_methods m ON label = method
      WHERE metric = 'efdr' AND threshold = 0.05 ORDER BY s.id, m.id
  - id: power
    title: Power at a nominal FDR of 5%
    caption: >-
      Among the genes that pass the filter. Power is comparable only between methods that hold their FDR in the figure above.
    kind: heatmap
    y: Power
    y_range: [0, 1]
    digits: 2
    query: |
      SELECT method AS x, scenario AS y, mean AS value
      FROM metric_summary JOIN plan_scenarios s ON s.name = scenario JOIN plan_methods m ON label = method
      WHERE metric = 'power' AND threshold = 0.05 ORDER BY s.id, m.id
  - id: single-studies
    title: The share of false calls in single datasets
    caption: >-
      When genes are correlated, the mean can hold while a few studies go badly wrong. Boxes are
      quartiles, and whiskers reach the extremes.
    kind: box
    y: False calls / calls
    guide: 0.05
    query: |
      SELECT scenario AS x, method AS series, value
      FROM replicate_metrics JOIN plan_scenarios s ON s.name = scenario JOIN plan_methods m ON label = method
      WHERE metric = 'efdr' AND threshold = 0.05 AND scenario IN ('plain', 'hidden factors') ORDER BY s.id, m.id
  - id: fdr-curves
    title: Empirical against nominal FDR
    caption: Bands are two Monte Carlo standard errors. A method that holds its FDR stays on or under the dashed line.
    kind: lines
    x: Nominal FDR
    y: Empirical FDR
    guide: diagonal
    columns: 4
    query: |
      SELECT scenario AS panel, method AS series, threshold AS x, mean AS y,
             max(mean - 2 * mcse, 0) AS low, mean + 2 * mcse AS high
      FROM metric_summary JOIN plan_scenarios s ON s.name = scenario JOIN plan_methods m ON label = method
      WHERE metric = 'efdr' ORDER BY s.id, m.id, x

# The known failures, and their remedies. A claim about a method that was not run has no data.
claims:
  - id: plain
    description: The FDR of voom with no difficulty
    target: 0.05
    at_most: 0.06
    query: SELECT mean FROM metric_summary WHERE scenario = 'plain' AND method = 'voom' AND metric = 'efdr' AND threshold = 0.05
  - id: sturdy
    description: The highest FDR of sturdy-voom where its design is right
    target: 0.05
    at_most: 0.06
    query: |
      SELECT max(mean) FROM metric_summary WHERE metric = 'efdr' AND threshold = 0.05
        AND (method = 'sturdy-subjects' OR (method = 'sturdy-voom' AND scenario NOT LIKE 'repeated%' AND scenario != 'ignored batches'))
  - id: unequal-variances
    description: The FDR of voom when the smaller group is the more variable
    target: 0.43
    tolerance: 0.07
    query: SELECT mean FROM metric_summary WHERE scenario = 'unequal variances in low counts' AND method = 'voom' AND metric = 'efdr' AND threshold = 0.05
  - id: group-variances
    description: The FDR with a variance for each group, when the smaller group is the more variable
    target: 0.07
    tolerance: 0.03
    query: SELECT mean FROM metric_summary WHERE scenario = 'unequal variances in low counts' AND method = 'group-variances' AND metric = 'efdr' AND threshold = 0.05
  - id: large-groups
    description: The FDR of voom when large groups of one size differ in variance
    target: inflated
    at_least: 0.1
    query: SELECT mean FROM metric_summary WHERE scenario = 'unequal variances in large groups' AND method = 'voom' AND metric = 'efdr' AND threshold = 0.05
  - id: lopsided
    description: The FDR of voom when many genes change, most of them upwards
    target: inflated
    at_least: 0.2
    query: SELECT mean FROM metric_summary WHERE scenario = 'lopsided change' AND method = 'voom' AND metric = 'efdr' AND threshold = 0.05
  - id: subjects-ignored
    description: The FDR of voom when it takes a subject's samples as independent
    target: inflated
    at_least: 0.2
    query: SELECT mean FROM metric_summary WHERE scenario = 'repeated samples' AND method = 'voom' AND metric = 'efdr' AND threshold = 0.05
  - id: subjects-modelled
    description: The FDR with (1 | subject), which fits one correlation to genes that differ in it
    target: 0.05
    at_most: 0.1
    query: SELECT mean FROM metric_summary WHERE scenario = 'repeated samples' AND method = 'subjects' AND metric = 'efdr' AND threshold = 0.05
  - id: subjects-modelled-exactly
    description: The FDR with (1 | subject) where all genes have one correlation
    target: 0.05
    at_most: 0.1
    query: SELECT mean FROM metric_summary WHERE scenario = 'repeated with one correlation' AND method = 'subjects' AND metric = 'efdr' AND threshold = 0.05
  - id: batches-ignored
    description: The FDR of voom when confounded batches are left out of the design
    target: inflated
    at_least: 0.2
    query: SELECT mean FROM metric_summary WHERE scenario = 'ignored batches' AND method = 'voom' AND metric = 'efdr' AND threshold = 0.05
  - id: batches-modelled
    description: The FDR of voom with confounded batches in the design
    target: 0.05
    at_most: 0.06
    query: SELECT mean FROM metric_summary WHERE scenario = 'confounded batches' AND method = 'voom' AND metric = 'efdr' AND threshold = 0.05
