# debench search hard-cells --out results
# debench search hard-cells --out results --set 'methods=[sturdy-voom]'
name: Hard cases of single cells
description: >-
  Where does a test of single cells lose control of its FDR? The plain case has many donors with as many cells each,
  in which a tenth of the genes change twofold.
replicates: 100
keep_replicates: 0

methods: [nebula]
checks: [{metric: efdr, threshold: 0.05, at_most: 0.1}]
search: {datasets: 600}

scenarios:
  - name: hard
    simulator: cells
    genes: 1000
    mean: lognormal(-1, 1)
    de_share: 0.1
    # The first value, or `from`, is the plain one.
    vary:
      group_sizes: [[40, 40], [20, 20], [10, 10], [5, 5], [10, 30]]
      cells_per_sample: [50, 15, 200]
      cells_sd: {from: 0, to: 2}
      preset: [brain-nuclei, blood-cells]
      total_sd: [unset, 1]
      changed_share: [1, 0.3]
      up_share: {from: 0.5, to: 1}
      outlier_sd: [unset, 1]
      # The methods are told of donors that are in both groups, but not of those with two samples in one.
      block_sd: [unset, 0.5]
      subject_sd: [unset, 0.3]
