name: latent-t on real effects
description: >-
  Calls in small groups of yeast and of mice are judged against the samples left out. The mice are drawn without
  regard to their batches, which thus become hidden factors. The sexes of cell lines differ in few genes,
  and two regions of the brain differ along the hidden factors.
seed: 2031
replicates: 300
keep_replicates: 0

scenarios:
  - name: schurch
    simulator: split
    counts: schurch/counts.tsv.gz
    samples: schurch/samples.tsv
    within: {quality: clean}
    filter: expressed
    sweep:
      group_sizes: [[3, 3], [5, 5], [10, 10], [20, 20]]
  - name: bottomly
    simulator: split
    counts: bottomly/counts.tsv.gz
    samples: bottomly/samples.tsv
    group_column: strain
    filter: expressed
    sweep:
      group_sizes: [[3, 3], [4, 4]]
  - name: sexes
    simulator: split
    counts: pickrell1/counts.tsv.gz
    samples: pickrell1/samples.tsv
    group_column: sex
    filter: expressed
    sweep:
      group_sizes: [[5, 5], [10, 10]]
  - name: brain regions
    simulator: split
    counts: gtex_cortex/counts.tsv.gz
    samples: gtex_cortex/samples.tsv
    filter: expressed
    sweep:
      group_sizes: [[5, 5], [10, 10]]

methods: [latent-t, sturdy-voom, voom, edger4-ql, deseq2]

claims:
  - id: confirmed
    description: The least ratio of its confirmed calls to voom's
    target: 0.95
    at_least: 0.95
    query: |
      SELECT min(ours.mean / voom.mean) FROM metric_summary ours JOIN metric_summary voom USING (scenario, metric, threshold)
      WHERE ours.method = 'latent-t' AND voom.method = 'voom' AND metric = 'confirmed_calls' AND threshold = 0.05
        AND (scenario LIKE 'schurch%' OR scenario LIKE 'bottomly%')
  - id: opposite-sign
    description: The most by which its share of opposite signs is above voom's
    target: 0.02
    at_most: 0.02
    query: |
      SELECT max(ours.mean - voom.mean) FROM metric_summary ours JOIN metric_summary voom USING (scenario, metric, threshold)
      WHERE ours.method = 'latent-t' AND voom.method = 'voom' AND metric = 'opposite_sign' AND threshold = 0.05
        AND (scenario LIKE 'schurch%' OR scenario LIKE 'bottomly%')
  - id: confirmed-brain
    description: The least ratio of its confirmed calls to voom's, in the regions of the brain
    target: 0.85
    at_least: 0.85
    query: |
      SELECT min(ours.mean / voom.mean) FROM metric_summary ours JOIN metric_summary voom USING (scenario, metric, threshold)
      WHERE ours.method = 'latent-t' AND voom.method = 'voom' AND metric = 'confirmed_calls' AND threshold = 0.05
        AND scenario LIKE 'brain%'
  - id: sturdy-confirmed
    description: The least ratio of sturdy-voom's confirmed calls to voom's
    target: 0.9
    at_least: 0.9
    query: |
      SELECT min(ours.mean / voom.mean) FROM metric_summary ours JOIN metric_summary voom USING (scenario, metric, threshold)
      WHERE ours.method = 'sturdy-voom' AND voom.method = 'voom' AND metric = 'confirmed_calls' AND threshold = 0.05
