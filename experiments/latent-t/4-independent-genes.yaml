name: latent-t on independent genes
description: >-
  Gamma-Poisson counts have no hidden factors, so there is nothing to gain. This experiment needs no download.
seed: 2031
replicates: 300
keep_replicates: 0

scenarios:
  - name: independent
    simulator: gamma-poisson
    de_share: 0.1
    fold_change: uniform(1.2, 2.5)
    group_sizes: [5, 5]
    filter: expressed
    sweep:
      preset: [cell-culture, inbred-animals, human-cohort]
  - name: unequal variances
    simulator: gamma-poisson
    de_share: 0.1
    phi: [0.4, 0.1]
    filter: expressed
    sweep:
      group_sizes: [[5, 15], [15, 5]]
  - name: 1000 samples
    simulator: gamma-poisson
    preset: human-cohort
    hidden_sd: 0.3
    de_share: 0.1
    fold_change: 1.1
    group_sizes: [500, 500]
    filter: expressed
    replicates: 5

methods: [latent-t, sturdy-voom, voom, edger4-ql, deseq2]

claims:
  - id: fdr
    description: Presets under which the FDR is exceeded
    target: 0
    at_most: 0
    query: |
      SELECT sum(rate_verdict(mean, mcse, replicates, threshold) = 'exceeded') FROM metric_summary
      WHERE method = 'latent-t' AND metric = 'efdr' AND threshold = 0.05 AND scenario LIKE 'independent%'
  - id: least-gain
    description: The least power over voom's under a preset
    target: 0.95
    at_least: 0.95
    query: |
      SELECT min(ours.mean / voom.mean) FROM metric_summary ours JOIN metric_summary voom USING (scenario, metric, threshold)
      WHERE ours.method = 'latent-t' AND voom.method = 'voom' AND metric = 'power' AND threshold = 0.05
        AND scenario LIKE 'independent%'
  - id: unequal-variances
    description: The FDR when the smaller group varies more
    target: 0.07
    at_most: 0.07
    query: |
      SELECT mean FROM metric_summary
      WHERE method = 'latent-t' AND metric = 'efdr' AND threshold = 0.05 AND scenario LIKE '%=5x15'
  - id: time
    description: The largest ratio of its time to voom's
    target: 4
    at_most: 4
    query: |
      SELECT max(ratio) FROM (
        SELECT sum(seconds * (method = 'latent-t')) / sum(seconds * (method = 'voom')) AS ratio
        FROM task_log GROUP BY scenario)
