# First join the two studies' tables: Rscript join-studies.R DATA
name: latent-t on two studies that differ in everything
description: >-
  The cell lines of Pickrell et al. and of Montgomery et al. (2010) differ in population, laboratory and depth, so
  the hidden factors really differ between the groups.
seed: 2031
replicates: 300
keep_replicates: 0

scenarios:
  - name: pickrell v montgomery
    simulator: split
    counts: pickrell_montgomery/counts.tsv.gz
    samples: pickrell_montgomery/samples.tsv
    filter: expressed
    sweep:
      group_sizes: [[3, 3], [5, 5], [10, 10], [20, 20]]

methods: [latent-t, sturdy-voom, voom, edger4-ql, deseq2]

claims:
  - id: confirmed
    description: The least ratio of its confirmed calls to voom's
    target: 0.85
    at_least: 0.85
    query: |
      SELECT min(ours.mean / voom.mean) FROM metric_summary ours JOIN metric_summary voom USING (scenario, metric, threshold)
      WHERE ours.method = 'latent-t' AND voom.method = 'voom' AND metric = 'confirmed_calls' AND threshold = 0.05
  - id: opposite-sign
    description: The most by which its share of opposite signs is above voom's
    target: 0.02
    at_most: 0.02
    query: |
      SELECT max(ours.mean - voom.mean) FROM metric_summary ours JOIN metric_summary voom USING (scenario, metric, threshold)
      WHERE ours.method = 'latent-t' AND voom.method = 'voom' AND metric = 'opposite_sign' AND threshold = 0.05
  - id: sturdy-confirmed
    description: The least ratio of sturdy-voom's confirmed calls to voom's
    target: 0.9
    at_least: 0.9
    query: |
      SELECT min(ours.mean / voom.mean) FROM metric_summary ours JOIN metric_summary voom USING (scenario, metric, threshold)
      WHERE ours.method = 'sturdy-voom' AND voom.method = 'voom' AND metric = 'confirmed_calls' AND threshold = 0.05
