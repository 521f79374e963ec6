# debench search hard-cases --out results
# debench search hard-cases --out results --set 'methods=[deseq2]'
# debench search hard-cases --out results --set counts=counts.tsv --set samples=samples.tsv
name: Hard cases
description: >-
  Where does a test lose control of its FDR? The plain case is a clean comparison of inbred mice, in which a tenth
  of the genes change twofold. Every difficulty that debench can simulate varies around it.
seed: 1
replicates: 100
keep_replicates: 0

methods: [voom]
checks: [{metric: efdr, threshold: 0.05, at_most: 0.06}]
search: {datasets: 3000}

scenarios:
  - name: hard
    simulator: poisson-tweedie
    genes: 2000
    filter: expressed
    # The first value, or `from`, is the plain one.
    vary:
      group_sizes: [[6, 6], [3, 3], [12, 12], [20, 20], [40, 40], [6, 12], [6, 18], [18, 6]]
      preset: [inbred-animals, cell-culture, human-cohort]
      de_share: [0.1, 0.01, 0.2, 0.3]
      up_share: {from: 0.5, to: 1}
      fold_change: [2, 1.5, 3, 4]
      phi_ratio: {from: 1, to: 6}
      shape: [0, -2, 0.4, 0.8]
      depth: [1, 0.3, 0.1]
      library_sd: [unset, 0.6, 1.2]
      outliers_high: {from: 0, to: 0.02}
      outliers_low: {from: 0, to: 0.02}
      outlier_sd: [unset, 0.5, 1]
      hidden_sd: [unset, 0.2, 0.4]
      # The methods are told of the blocks, the batches and the covariate, but not of the subjects.
      subject_sd: [unset, 0.2, 0.4]
      block_sd: [unset, 0.5]
      batch_sd: [unset, 0.5]
      confounding: [unset, 0.33, 0.67]
      covariate_sd: [unset, 0.3]
      covariate_shift: [unset, 1, 2]
