name: latent-t when the effects could pass for a factor
description: >-
  Half of the genes are DE; or 30% are, and nine in ten of them go up; or the DE genes are one co-expressed module,
  and all go up.
seed: 2031
replicates: 300
keep_replicates: 0

scenarios:
  - &dense
    name: montgomery dense
    counts: montgomery/counts.tsv.gz
    samples: montgomery/samples.tsv
    filter: expressed
    simulator: thinning
    fold_change: uniform(1.2, 2.5)
    group_sizes: [5, 5]
    de_share: 0.5
  - {<<: *dense, name: pickrell1 dense, counts: pickrell1/counts.tsv.gz, samples: pickrell1/samples.tsv, within: {sex: female}}
  - {<<: *dense, name: schurch dense, counts: schurch/counts.tsv.gz, samples: schurch/samples.tsv, within: {group: WT, quality: clean}}
  - {<<: *dense, name: blischak dense, counts: blischak/counts.tsv.gz, samples: blischak/samples.tsv, within: {group: noninf}}
  - {<<: *dense, name: gtex_muscle dense, counts: gtex_muscle/counts.tsv.gz, samples: gtex_muscle/samples.tsv, within: {group: male}}
  - {<<: *dense, name: gtex_cortex dense, counts: gtex_cortex/counts.tsv.gz, samples: gtex_cortex/samples.tsv, within: {group: ACC}}
  - &up
    name: montgomery one-sided
    counts: montgomery/counts.tsv.gz
    samples: montgomery/samples.tsv
    filter: expressed
    simulator: thinning
    fold_change: uniform(1.2, 2.5)
    group_sizes: [5, 5]
    de_share: 0.3
    up_share: 0.9
  - {<<: *up, name: pickrell1 one-sided, counts: pickrell1/counts.tsv.gz, samples: pickrell1/samples.tsv, within: {sex: female}}
  - {<<: *up, name: schurch one-sided, counts: schurch/counts.tsv.gz, samples: schurch/samples.tsv, within: {group: WT, quality: clean}}
  - {<<: *up, name: blischak one-sided, counts: blischak/counts.tsv.gz, samples: blischak/samples.tsv, within: {group: noninf}}
  - {<<: *up, name: gtex_muscle one-sided, counts: gtex_muscle/counts.tsv.gz, samples: gtex_muscle/samples.tsv, within: {group: male}}
  - {<<: *up, name: gtex_cortex one-sided, counts: gtex_cortex/counts.tsv.gz, samples: gtex_cortex/samples.tsv, within: {group: ACC}}
  - &module
    name: montgomery module
    counts: montgomery/counts.tsv.gz
    samples: montgomery/samples.tsv
    filter: expressed
    simulator: thinning
    fold_change: uniform(1.2, 2.5)
    group_sizes: [5, 5]
    de_share: 0.1
    de_module: true
    up_share: 1
  - {<<: *module, name: pickrell1 module, counts: pickrell1/counts.tsv.gz, samples: pickrell1/samples.tsv, within: {sex: female}}
  - {<<: *module, name: schurch module, counts: schurch/counts.tsv.gz, samples: schurch/samples.tsv, within: {group: WT, quality: clean}}
  - {<<: *module, name: blischak module, counts: blischak/counts.tsv.gz, samples: blischak/samples.tsv, within: {group: noninf}}
  - {<<: *module, name: gtex_muscle module, counts: gtex_muscle/counts.tsv.gz, samples: gtex_muscle/samples.tsv, within: {group: male}}
  - {<<: *module, name: gtex_cortex module, counts: gtex_cortex/counts.tsv.gz, samples: gtex_cortex/samples.tsv, within: {group: ACC}}

methods: [latent-t, sturdy-voom, voom, edger4-ql, deseq2]

claims:
  - id: fdr
    description: Scenarios in which the FDR is exceeded
    target: 0
    at_most: 0
    query: |
      SELECT sum(rate_verdict(mean, mcse, replicates, threshold) = 'exceeded') FROM metric_summary
      WHERE method = 'latent-t' AND metric = 'efdr' AND threshold = 0.05
  - id: least-gain
    description: The least power over voom's
    target: 0.95
    at_least: 0.95
    query: |
      SELECT min(ours.mean / voom.mean) FROM metric_summary ours JOIN metric_summary voom USING (scenario, metric, threshold)
      WHERE ours.method = 'latent-t' AND voom.method = 'voom' AND metric = 'power' AND threshold = 0.05
