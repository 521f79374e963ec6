# debench run my-data --out results --set counts=counts.tsv --set samples=samples.tsv
# For pairs or batches, add a design whose last term is the group: --set 'design=~ patient + tissue'
name: Which method, and how many samples, for data like mine?
description: >-
  Genes are changed by known amounts, and each method tries to find them. "fitted" draws negative binomial counts
  like yours, at any size and depth. "real" draws its groups from your own samples, as far as they go; it keeps
  their outliers and correlations, so it is the harder test of a method's FDR. The other scenarios show
  how the size depends on the fold change, and what the pilot's own differences would give.
target: {power: 0.8, fdr: 0.05}
replicates: 6
keep_replicates: 0

scenarios:
  - name: real
    simulator: thinning
    <<: &study
      counts: counts.tsv
      group_column: auto
      de_share: 0.1
      de_least_mean: 10    # about what the filter asks for, so that every depth is judged on the same genes
      fold_change: uniform(1.5, 3)
      filter: expressed
      optional: true
    replicates: 100    # real genes move together, so a few datasets hold most of the false calls
    sweep:
      group_sizes: [[3, 3], [5, 5], [10, 10], [20, 20]]
  - name: fitted
    simulator: gamma-poisson
    <<: *study
    sweep:
      depth: [0.25, 0.5, 1, 2]
      group_sizes: auto
  - name: by-effect
    simulator: gamma-poisson
    <<: *study
    aside: true
    methods: first
    replicates: 3
    genes: 5000
    sweep:
      fold_change: [1.25, 1.5, 2, 3]
      group_sizes: auto
  - name: own-effects    # only for a pilot of two conditions
    simulator: like-pilot
    counts: counts.tsv
    filter: expressed
    optional: true
    aside: true
    methods: first
    replicates: 2
    sweep:
      group_sizes: auto

methods: [sturdy-voom, voom, edger-ql, edger-lrt, deseq2, wilcoxon]

figures:
  - id: ranking
    title: The methods that hold their FDR, by power
    caption: >-
      At the target's FDR, and at one depth. "Behind the first" is a paired difference. A method gets a rank only
      if its FDR is held and it finds something: at least 1% of the changed genes that pass the filter, and 10%
      as many as the method that finds most. "unclear" asks for more replicates.
    kind: table
    query: |
      WITH ranked AS (
        SELECT *, row_number() OVER best AS place, first_value(method) OVER best AS leader
        FROM outcomes JOIN plan_scenarios s ON s.name = scenario
        WHERE power NOT NULL AND cutoff_name IS NULL AND family IN ('real', 'fitted')
          AND (scenario NOT GLOB '*/depth=*' OR scenario GLOB '*/depth=1/*')
        WINDOW best AS (PARTITION BY id ORDER BY is_idle, fdr_verdict = 'exceeded', fdr_verdict = 'unclear', power DESC))
      SELECT iif(place = 1, family || ', ' || replace(z.value, 'x', ' v '), '') AS Samples,
             coalesce(rank, '') AS Rank, r.method AS Method,
             printf('%.3f ± %.3f', power, power_mcse) AS Power,
             iif(rank > 1 AND d.mean NOT NULL, printf('%.3f ± %.3f', d.mean, d.mcse), '') AS "Behind the first",
             printf('%.3f ± %.3f', fdr, fdr_mcse) AS FDR,
             fdr_verdict || iif(is_idle, '; finds next to nothing', '') || iif(failed, '; failed on ' || failed, '') AS Verdict
      FROM ranked r JOIN scenario_parameters z ON z.scenario = r.scenario AND z.name = 'group_sizes'
      LEFT JOIN method_differences d ON d.scenario = r.scenario AND d.method = leader AND d.other = r.method
        AND d.metric = 'power' AND d.threshold = r.threshold
      ORDER BY r.id, place
  - standard
