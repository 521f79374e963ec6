# Needs R with sva, edgeR and limma.
name: latent-t beside svaseq
description: >-
  Surrogate variables (Leek and Storey 2007) as covariates of voom, on thinned real samples.
seed: 2031
replicates: 10
keep_replicates: 0

scenarios:
  - &pool
    name: montgomery
    counts: montgomery/counts.tsv.gz
    samples: montgomery/samples.tsv
    filter: expressed
    simulator: thinning
    fold_change: uniform(1.2, 2.5)
    group_sizes: [5, 5]
    de_share: 0.1
  - {<<: *pool, name: pickrell1, counts: pickrell1/counts.tsv.gz, samples: pickrell1/samples.tsv, within: {sex: female}}
  - {<<: *pool, name: schurch, counts: schurch/counts.tsv.gz, samples: schurch/samples.tsv, within: {group: WT, quality: clean}}
  - {<<: *pool, name: blischak, counts: blischak/counts.tsv.gz, samples: blischak/samples.tsv, within: {group: noninf}}
  - {<<: *pool, name: gtex_muscle, counts: gtex_muscle/counts.tsv.gz, samples: gtex_muscle/samples.tsv, within: {group: male}}
  - {<<: *pool, name: gtex_cortex, counts: gtex_cortex/counts.tsv.gz, samples: gtex_cortex/samples.tsv, within: {group: ACC}}

methods:
  - latent-t
  - voom
  - label: svaseq
    command: [Rscript, svaseq.R, "{counts}", "{matrix}", "{output}"]
