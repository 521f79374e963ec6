# debench check fair-tests --out results --set 'methods=[edger-lrt]'
name: A few hard cases
description: >-
  Cases that are hard but fair, as each design tells the method all that there is to know. expect_calibrated in R
  and assert_calibrated in Python use them.
seed: 1
replicates: 100
keep_replicates: 0

scenarios:
  - &clean
    name: 10 v 10
    simulator: gamma-poisson
    genes: 2000
    mean: lognormal(4.5, 1.2)
    phi: lognormal(-2.3, 0.5)
    de_share: 0.2
    fold_change: 2
    group_sizes: [10, 10]
    filter: expressed
  # A method that cannot take one of these is left out of it.
  - &hard {<<: *clean, optional: true, name: 3 v 3, group_sizes: [3, 3], phi: "lognormal(-1.6, 0.7)", fold_change: 6}
  - {<<: *hard, name: 4 pairs, group_sizes: [4, 4], block_sd: 0.5}
  - {<<: *hard, name: unequal groups and libraries, group_sizes: [4, 12], library_sd: 0.8, fold_change: 4}
  - {<<: *clean, optional: true, name: low counts, mean: "lognormal(2.5, 2)", group_sizes: [6, 6], fold_change: 3}
  - {<<: *clean, optional: true, name: skewed noise, simulator: poisson-tweedie, shape: 0.4, group_sizes: [6, 6], fold_change: 3}

methods: [voom]
checks:
  - {metric: efdr, threshold: 0.05, at_most: 0.06}
  - {metric: type1, threshold: 0.05, at_most: 0.06}
