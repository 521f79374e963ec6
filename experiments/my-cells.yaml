# debench run my-data --out results --set counts=cells.h5ad --set sample_column=donor --set type_column=cell_type \
#     --set 'design=~ disease'
# my-data runs this file when its counts are single cells. For pairs, write the design as ~ donor + condition.
name: How many donors, and how many cells each?
description: >-
  In each cell type, genes are changed by known amounts, and each method tries to find them in the sums of the
  samples' cells. "fitted" draws cells like yours, in any number. "real" draws its groups from your own samples,
  as far as they go; it keeps their outliers and correlations, so it is the harder test of a method's FDR.
target: {power: 0.8, fdr: 0.05}
replicates: 6
keep_replicates: 0

scenarios:
  - name: fitted
    simulator: cells
    <<: &study
      counts: cells.h5ad
      group_column: auto
      de_share: 0.1
      de_least_cell_mean: 0.1    # power is counted among all of these genes, so too few cells lose some to the filter
      fold_change: uniform(1.5, 3)
      filter: expressed
      optional: true
    sweep:
      cell_type: each
      cells_per_sample: auto
      group_sizes: auto
  - name: real
    simulator: thinning
    <<: *study
    replicates: 100    # real genes move together, so a few datasets hold most of the false calls
    sweep:
      cell_type: each
      group_sizes: [[3, 3], [5, 5], [10, 10], [20, 20]]

methods: [sturdy-voom, voom, edger4-ql]
