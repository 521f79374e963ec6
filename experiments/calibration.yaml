# debench check calibration --out results
name: Calibration of debench's own methods
description: >-
  Each method on data that fit its model, against the limit of 0.06 that users' methods are held to. Some do not
  hold it, and their checks assert that. A change in a method's error rate, or a loss of power, fails a check here.
replicates: 60
keep_replicates: 0

scenarios:
  - &nb
    name: 25 v 25
    simulator: gamma-poisson
    genes: 2000
    mean: lognormal(4.5, 1.2)
    phi: lognormal(-2.3, 0.5)
    library_sd: 0.3
    de_genes: 200
    fold_change: 1.4
    group_sizes: [25, 25]
  # With 3 residual degrees of freedom, latent-t gives sturdy-voom's results here.
  - &paired
    <<: *nb
    name: 4 v 4, paired
    group_sizes: [4, 4]
    block_sd: 0.5
    fold_change: 3
    methods: [sturdy-voom, voom, voom-lmfit, latent-t, edger4-ql, edger-ql, edger-lrt, deseq2, deseq2 lrt, voom robust, edger4 robust,
              voom weights, voom subjects]
  - &hidden
    <<: *nb
    name: 5 v 5, hidden factors
    group_sizes: [5, 5]
    hidden_sd: 1
    fold_change: 3
    replicates: 1200
    methods: [latent-t, voom]
  - &hidden-pairs
    <<: *hidden
    name: 10 v 10, paired, hidden factors
    group_sizes: [10, 10]
    block_sd: 0.5
    fold_change: 2
    replicates: 60
  # The nearer an FDR is to the limit, the more datasets it takes to tell on which side it lies.
  - {<<: *nb, name: "25 v 25, 300 times", replicates: 300, methods: [pt, samseq]}
  - {<<: *nb, name: "25 v 25, 600 times", replicates: 600, methods: [edger-lrt, edger-exact, poissonseq, dexus-known]}
  - {<<: *nb, name: "25 v 25, 1200 times", replicates: 1200, methods: [deseq2, deseq2 lrt]}
  - {<<: *paired, name: "4 v 4, paired, 2000 times", replicates: 2000, methods: [deseq2 lrt, voom subjects]}
  - {<<: *hidden-pairs, name: "10 v 10, paired, hidden factors, 2500 times", replicates: 2500, methods: [latent-t]}

methods:
  - all
  - {name: deseq2, label: deseq2 lrt, test: lrt}
  - {name: edger4-ql, label: edger4 robust, robust: true}
  - {name: voom-lmfit, label: voom robust, robust: true}
  - {name: voom-lmfit, label: voom weights, sample_weights: group}
  - {name: voom-lmfit, label: voom subjects, design: "~ group + (1 | block)", optional: true}

checks:
  # These hold the limit.
  - scenario: 25 v 25
    method: [sturdy-voom, voom, voom-lmfit, voom robust, voom weights, latent-t, edger4-ql, edger4 robust, edger-ql, deseq, bayseq,
             wilcoxon, permutation]
    metric: efdr
    at_most: 0.06
  - scenario: ["25 v 25, 300 times", "25 v 25, 600 times", "25 v 25, 1200 times"]
    method: [samseq, edger-lrt, edger-exact, poissonseq, dexus-known, deseq2, deseq2 lrt]
    metric: efdr
    at_most: 0.06
  - scenario: 4 v 4, paired
    method: [sturdy-voom, voom, voom-lmfit, voom robust, voom weights, latent-t, edger4-ql, edger4 robust, edger-ql]
    metric: efdr
    at_most: 0.06
  - scenario: 25 v 25
    method: [sturdy-voom, voom, voom-lmfit, voom robust, voom weights, latent-t, edger4-ql, edger4 robust, edger-ql, edger-lrt,
             edger-exact, deseq2, deseq2 lrt, deseq, pt, dexus-known, poissonseq, wilcoxon, permutation]
    metric: type1
    at_most: 0.06
  - {scenario: "4 v 4, paired", metric: type1, at_most: 0.06}
  - {scenario: 25 v 25, method: [sturdy-voom, voom, voom-lmfit, latent-t, edger4-ql, edger-ql], metric: coverage, at_least: 0.94, at_most: 0.96}

  # These do NOT hold it, as docs/checks.md says. A check fails if its method is mended, or reaches twice the nominal rate.
  - &exceeds {scenario: 25 v 25, method: dss, metric: efdr, at_least: 0.06, at_most: 0.1}
  - {<<: *exceeds, metric: type1}
  - {<<: *exceeds, scenario: "25 v 25, 300 times", method: pt}
  - {<<: *exceeds, scenario: "4 v 4, paired", method: [edger-lrt, deseq2]}
  - {<<: *exceeds, scenario: "4 v 4, paired, 2000 times", method: [deseq2 lrt, voom subjects]}
  - {<<: *exceeds, scenario: ["5 v 5, hidden factors", "10 v 10, paired, hidden factors, 2500 times"], method: latent-t}
  - {<<: *exceeds, scenario: "5 v 5, hidden factors", method: latent-t, metric: type1}

  - scenario: 25 v 25
    method: [sturdy-voom, voom, voom-lmfit, voom robust, voom weights, latent-t, edger4-ql, edger4 robust, edger-ql, edger-lrt,
             edger-exact, deseq2, deseq2 lrt, deseq, pt, dexus-known, dss, poissonseq, samseq, wilcoxon, permutation]
    metric: sensitivity
    at_least: 0.35
  # baySeq is conservative, in its package too.
  - {scenario: 25 v 25, method: bayseq, metric: sensitivity, at_least: 0.25}
  # These two hold no error rate, by design, but they must rank well.
  - {scenario: 25 v 25, method: [degseq, noiseq], metric: auc, at_least: 0.85}
  - {scenario: "4 v 4, paired", metric: sensitivity, at_least: 0.5}
  # latent-t reaches this power only if it adjusts for the factors, since voom does not reach half of it.
  - {scenario: &factors ["5 v 5, hidden factors", "10 v 10, paired, hidden factors"], method: latent-t, metric: sensitivity, at_least: 0.5}
  - {scenario: *factors, method: voom, metric: sensitivity, at_most: 0.25}
