name: latent-t on null splits
description: >-
  Real samples are put in two groups at random, so the FDR is the share of datasets with any call.
seed: 2031
replicates: 300
keep_replicates: 0

scenarios:
  - &pool
    name: montgomery
    counts: montgomery/counts.tsv.gz
    samples: montgomery/samples.tsv
    filter: expressed
    simulator: resample
    sweep:
      group_sizes: [[5, 5], [10, 10]]
  - {<<: *pool, name: pickrell1, counts: pickrell1/counts.tsv.gz, samples: pickrell1/samples.tsv, within: {sex: female}}
  - {<<: *pool, name: schurch, counts: schurch/counts.tsv.gz, samples: schurch/samples.tsv, within: {group: WT, quality: clean}}
  - {<<: *pool, name: blischak, counts: blischak/counts.tsv.gz, samples: blischak/samples.tsv, within: {group: noninf}}
  - {<<: *pool, name: gtex_muscle, counts: gtex_muscle/counts.tsv.gz, samples: gtex_muscle/samples.tsv, within: {group: male}}
  - {<<: *pool, name: gtex_cortex, counts: gtex_cortex/counts.tsv.gz, samples: gtex_cortex/samples.tsv, within: {group: ACC}}

methods: [latent-t, sturdy-voom, voom, edger4-ql, deseq2]

claims:
  - id: null-5
    description: The pools' mean FDR at 5 v 5, less the larger of 0.06 and voom's
    target: 0
    at_most: 0
    query: |
      SELECT avg(ours.mean) - max(0.06, avg(voom.mean)) FROM metric_summary ours JOIN metric_summary voom USING (scenario, metric, threshold)
      WHERE ours.method = 'latent-t' AND voom.method = 'voom' AND metric = 'efdr' AND threshold = 0.05
        AND scenario LIKE '%=5x5'
  - id: null-10
    description: The same at 10 v 10
    target: 0
    at_most: 0
    query: |
      SELECT avg(ours.mean) - max(0.06, avg(voom.mean)) FROM metric_summary ours JOIN metric_summary voom USING (scenario, metric, threshold)
      WHERE ours.method = 'latent-t' AND voom.method = 'voom' AND metric = 'efdr' AND threshold = 0.05
        AND scenario LIKE '%=10x10'
  - id: far-tail
    description: The largest type I error at 1e-4
    target: 0.0002
    at_most: 0.0002
    query: |
      SELECT max(mean) FROM metric_summary
      WHERE method = 'latent-t' AND metric = 'type1' AND threshold = 1e-4
