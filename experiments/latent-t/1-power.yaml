name: Power and error rates of latent-t and sturdy-voom on real samples
description: >-
  A tenth of the genes are made DE by thinning, in six pools of real samples. Each claim is a target that was set
  before its method was designed.
seed: 2031
replicates: 300
keep_replicates: 0

scenarios:
  - &pool
    name: montgomery
    counts: montgomery/counts.tsv.gz
    samples: montgomery/samples.tsv
    filter: expressed
    simulator: thinning
    fold_change: uniform(1.2, 2.5)
    de_share: 0.1
    optional: true
    sweep:
      group_sizes: [[3, 3], [5, 5], [10, 10], [5, 15], [20, 20]]
  - {<<: *pool, name: pickrell1, counts: pickrell1/counts.tsv.gz, samples: pickrell1/samples.tsv, within: {sex: female}}
  - {<<: *pool, name: schurch, counts: schurch/counts.tsv.gz, samples: schurch/samples.tsv, within: {group: WT, quality: clean}}
  - {<<: *pool, name: blischak, counts: blischak/counts.tsv.gz, samples: blischak/samples.tsv, within: {group: noninf}}
  - {<<: *pool, name: gtex_muscle, counts: gtex_muscle/counts.tsv.gz, samples: gtex_muscle/samples.tsv, within: {group: male}}
  - {<<: *pool, name: gtex_cortex, counts: gtex_cortex/counts.tsv.gz, samples: gtex_cortex/samples.tsv, within: {group: ACC}}

methods: [latent-t, sturdy-voom, voom, edger4-ql, deseq2]

claims:
  - id: gain-5
    description: Power over voom's at 5 v 5, as a geometric mean over the pools
    target: 1.9
    at_least: 1.9
    query: |
      SELECT exp(avg(ln(ours.mean / voom.mean))) FROM metric_summary ours JOIN metric_summary voom USING (scenario, metric, threshold)
      WHERE ours.method = 'latent-t' AND voom.method = 'voom' AND metric = 'power' AND threshold = 0.05
        AND scenario LIKE '%=5x5'
  - id: gain-10
    description: The same at 10 v 10
    target: 1.35
    at_least: 1.35
    query: |
      SELECT exp(avg(ln(ours.mean / voom.mean))) FROM metric_summary ours JOIN metric_summary voom USING (scenario, metric, threshold)
      WHERE ours.method = 'latent-t' AND voom.method = 'voom' AND metric = 'power' AND threshold = 0.05
        AND scenario LIKE '%=10x10'
  - id: least-gain
    description: The least power over voom's, in any pool at any size
    target: 1
    at_least: 1
    query: |
      SELECT min(ours.mean / voom.mean) FROM metric_summary ours JOIN metric_summary voom USING (scenario, metric, threshold)
      WHERE ours.method = 'latent-t' AND voom.method = 'voom' AND metric = 'power' AND threshold = 0.05
  - id: fdr
    description: Cells beyond 3 v 3 in which the FDR is exceeded
    target: 0
    at_most: 0
    query: |
      SELECT sum(rate_verdict(mean, mcse, replicates, threshold) = 'exceeded') FROM metric_summary
      WHERE method = 'latent-t' AND metric = 'efdr' AND threshold = 0.05 AND scenario NOT LIKE '%=3x3'
  - id: fdr-3
    description: The pools' mean FDR at 3 v 3, less the larger of 0.06 and voom's
    target: 0
    at_most: 0
    query: |
      SELECT avg(ours.mean) - max(0.06, avg(voom.mean)) FROM metric_summary ours JOIN metric_summary voom USING (scenario, metric, threshold)
      WHERE ours.method = 'latent-t' AND voom.method = 'voom' AND metric = 'efdr' AND threshold = 0.05
        AND scenario LIKE '%=3x3'
  - id: far-tail
    description: The largest type I error at 1e-4, beyond 3 v 3
    target: 0.0002
    at_most: 0.0002
    query: |
      SELECT max(mean) FROM metric_summary
      WHERE method = 'latent-t' AND metric = 'type1' AND threshold = 1e-4 AND scenario NOT LIKE '%=3x3'
  - id: least-coverage
    description: The least coverage of the 95% intervals
    target: 0.93
    at_least: 0.93
    query: |
      SELECT min(mean) FROM metric_summary
      WHERE method = 'latent-t' AND metric = 'coverage'
  - id: most-coverage
    description: The greatest coverage
    target: 0.97
    at_most: 0.97
    query: |
      SELECT max(mean) FROM metric_summary
      WHERE method = 'latent-t' AND metric = 'coverage'
  - id: time
    description: The largest ratio of its time to voom's
    target: 4
    at_most: 4
    query: |
      SELECT max(ratio) FROM (
        SELECT sum(seconds * (method = 'latent-t')) / sum(seconds * (method = 'voom')) AS ratio
        FROM task_log GROUP BY scenario)
  - id: sturdy-fdr
    description: Cells in which sturdy-voom exceeds the FDR
    target: 0
    at_most: 0
    query: |
      SELECT sum(rate_verdict(mean, mcse, replicates, threshold) = 'exceeded') FROM metric_summary
      WHERE method = 'sturdy-voom' AND metric = 'efdr' AND threshold = 0.05
  - id: sturdy-power
    description: Its least power over voom's, in any pool at any size
    target: 0.97
    at_least: 0.97
    query: |
      SELECT min(ours.mean / voom.mean) FROM metric_summary ours JOIN metric_summary voom USING (scenario, metric, threshold)
      WHERE ours.method = 'sturdy-voom' AND voom.method = 'voom' AND metric = 'power' AND threshold = 0.05
  - id: sturdy-coverage
    description: How far the coverage of its 95% intervals is from that, at most
    target: 0
    at_most: 0.02
    query: SELECT max(abs(mean - 0.95)) FROM metric_summary WHERE method = 'sturdy-voom' AND metric = 'coverage'
  - id: sturdy-time
    description: The largest ratio of its time to voom's
    target: 3
    at_most: 3
    query: |
      SELECT max(ratio) FROM (
        SELECT sum(seconds * (method = 'sturdy-voom')) / sum(seconds * (method = 'voom')) AS ratio
        FROM task_log GROUP BY scenario)
