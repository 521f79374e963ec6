name: How counts are distributed (Figures 1 and 3 to 5)
description: >-
  Poisson-Tweedie fits of each gene of Pickrell et al., and the test of each against the negative binomial.
replicates: 1

tables:
  housekeeping: ensembl63/housekeeping.tsv
  genes: ensembl63/genes.tsv.gz
  breadth: breadth/breadth.tsv.gz

scenarios:
  - &pickrell
    name: all
    simulator: table
    counts: pickrell1/counts.tsv.gz
    samples: pickrell1/samples.tsv
    annotation: ensembl63/genes.tsv.gz
    design: ~ 1
    filter: mean-log-cpm:0.1
    methods: [raw, TMM, cqn]
  - &one-sex
    <<: *pickrell
    name: female
    within: {sex: female}
    filter: none
    methods: [raw]
    keep_counts: [ENSG00000101210, ENSG00000070031, ENSG00000165246]   # EEF1A2, SCT, NLGN4Y
  - {<<: *one-sex, name: male, within: {sex: male}}
  - <<: *pickrell
    name: by sex
    design: ~ sex
    methods: [edgeR common, edgeR 20, edgeR 1, DESeq P max, DESeq P gene, DESeq C max, DESeq C gene]
  - name: simulated NB
    simulator: gamma-poisson
    genes: 30000
    group_sizes: [69]
    filter: total:10
    methods: [raw]

# The edgeR and DESeq methods give the dispersions of Figure 1. edgeR: the prior df of its genewise dispersions.
# DESeq: P is pooled, C per-condition; max is the larger of the fitted and the own estimate, gene the own alone.
methods:
  - {name: pt-fit, label: raw, normalization: none}
  - {name: pt-fit, label: TMM}
  - {name: pt-fit, label: cqn, normalization: cqn-unequal}
  - {name: edger-lrt, label: edgeR common, dispersion: common, normalization: none}
  - {name: edger-lrt, label: edgeR 20, prior_df: 20, normalization: none}
  - {name: edger-lrt, label: edgeR 1, prior_df: 1, normalization: none}
  - {name: deseq, label: DESeq P max, normalization: none}
  - {name: deseq, label: DESeq P gene, sharing: gene-est-only, normalization: none}
  - {name: deseq, label: DESeq C max, pooling: per-condition, normalization: none}
  - {name: deseq, label: DESeq C gene, pooling: per-condition, sharing: gene-est-only, normalization: none}

figures:
  - id: figure-1
    title: "Figure 1: empirical and fitted distribution functions of three genes"
    caption: >-
      Raw counts. P is that of the test against the negative binomial (NB). Each curve has the mean μ of its samples,
      and a variance of μ + φμ²; a is the Poisson-Tweedie shape. edgeR and DESeq estimate φ from all genes and both
      sexes: edgeR as one common value or with 20 or 1 prior degrees of freedom, and DESeq pooled (P) or per condition
      (C), as the gene's own estimate (gene) or the larger of that and the fitted one (max). Curves with the same φ
      cover each other.
    kind: lines
    x: Count + 1
    log: x
    y: Share of samples with at most that count
    y_range: [0, 1]
    free_axes: true
    columns: 2
    first_letter: a
    colours: {observed: "#000000", Poisson-Tweedie: "#D55E00", negative binomial: "#000000"}
    query: |
      WITH RECURSIVE details AS (
        SELECT scenario, method, gene, name, value FROM gene_details
        WHERE scenario IN ('female', 'male', 'by sex') AND gene IN (SELECT gene FROM gene_counts) LIMIT -1),
      tests AS (
        SELECT scenario AS sex, gene, symbol || ', ' || scenario AS panel, mean, pvalue
        FROM gene_results JOIN input_genes USING (gene)
        WHERE scenario IN ('female', 'male') AND gene IN (SELECT gene FROM gene_counts) LIMIT -1),
      laws AS (
        SELECT t.*, CASE name WHEN 'dispersion_index' THEN 'Poisson-Tweedie'
                              WHEN 'nb_dispersion_index' THEN 'negative binomial' ELSE method END AS series,
               id + (name = 'nb_dispersion_index') AS place,
               iif(scenario = sex, (value - 1) / mean, value) AS phi,
               (SELECT value FROM details s WHERE d.name = 'dispersion_index'
                  AND (s.scenario, s.gene, s.name) = (sex, t.gene, 'shape')) AS shape
        FROM tests t JOIN details d USING (gene) JOIN (SELECT id, label FROM plan_methods) ON label = method
        WHERE iif(scenario = sex, name LIKE '%dispersion_index', name IN ('dispersion', 'dispersion_' || sex)) LIMIT -1),
      steps(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM steps WHERE i < 100),
      grid AS (
        SELECT DISTINCT scenario AS sex, gene, round(top * i * i / 1e4) AS k
        FROM (SELECT scenario, gene, max(count) AS top FROM gene_counts GROUP BY 1, 2), steps)
      SELECT panel, series, x + 1 AS x, y, mark FROM (
        SELECT panel, series, k AS x, pt_cdf(k, mean, 1 + phi * mean, coalesce(shape, 0)) AS y, 0 AS mark, place
        FROM laws JOIN grid USING (sex, gene)
        UNION
        SELECT panel, 'observed', count, cume_dist() OVER (PARTITION BY panel ORDER BY count), 1, 0
        FROM gene_counts c JOIN tests t ON (c.scenario, c.gene) = (sex, t.gene))
      ORDER BY instr('EEF SCT NLG', substr(panel, 1, 3)), panel, place, x
    notes: |
      WITH RECURSIVE details AS (
        SELECT scenario, method, gene, name, value FROM gene_details
        WHERE scenario IN ('female', 'male', 'by sex') AND gene IN (SELECT gene FROM gene_counts) LIMIT -1),
      tests AS (
        SELECT scenario AS sex, gene, symbol || ', ' || scenario AS panel, mean, pvalue
        FROM gene_results JOIN input_genes USING (gene)
        WHERE scenario IN ('female', 'male') AND gene IN (SELECT gene FROM gene_counts) LIMIT -1),
      laws AS (
        SELECT t.*, CASE name WHEN 'dispersion_index' THEN 'Poisson-Tweedie'
                              WHEN 'nb_dispersion_index' THEN 'negative binomial' ELSE method END AS series,
               id + (name = 'nb_dispersion_index') AS place,
               iif(scenario = sex, (value - 1) / mean, value) AS phi,
               (SELECT value FROM details s WHERE d.name = 'dispersion_index'
                  AND (s.scenario, s.gene, s.name) = (sex, t.gene, 'shape')) AS shape
        FROM tests t JOIN details d USING (gene) JOIN (SELECT id, label FROM plan_methods) ON label = method
        WHERE iif(scenario = sex, name LIKE '%dispersion_index', name IN ('dispersion', 'dispersion_' || sex)) LIMIT -1)
      SELECT panel, series, note FROM (
        SELECT panel, NULL AS series, printf('P = %.2g', pvalue) AS note, 0 AS place FROM tests
        UNION ALL
        SELECT panel, series, printf(iif(phi < 100, 'φ = %.3g', 'φ = %.0f'), phi)
                              || iif(shape IS NULL, '', printf(', a = %.2g', shape)), place
        FROM laws)
      ORDER BY place

  - id: figure-3
    title: "Figure 3: the goodness of fit to the negative binomial"
    caption: >-
      The panels are the three normalizations. Were all genes negative binomial, they would lie on the dashed line. The
      right side gives the quantiles of the observed statistics.
    kind: qq
    first_letter: a
    against: chi-square
    x: Expected chi-square
    y: Observed
    y_range: [0, 40]
    quantiles: [0.75, 0.9, 0.95, 0.99]
    right: Quantile of the genes
    query: |
      SELECT method AS panel, statistic AS value FROM gene_results JOIN plan_methods ON label = method
      WHERE scenario = 'all' AND status = 'ok' ORDER BY id

  - id: figure-3-normal
    title: "Figure 3, lower row: the same on the normal scale"
    caption: Genes whose best fit is the Poisson limit have a statistic of 0, and so lie infinitely far below.
    kind: qq
    first_letter: d
    against: normal
    x: Expected z
    y: Observed
    y_range: [-5, 10]
    quantiles: [0.25, 0.5, 0.75, 0.9, 0.95, 0.99]
    right: Quantile of the genes
    query: |
      SELECT method AS panel, iif(pvalue < 1, -normal_quantile(pvalue), -1e999) AS value
      FROM gene_results JOIN plan_methods ON label = method
      WHERE scenario = 'all' AND status = 'ok' ORDER BY id

  - id: figure-3-simulated
    title: Beside Figure 3, simulated negative binomial genes
    caption: They show no excess over the dashed line.
    kind: qq
    against: chi-square
    x: Expected chi-square
    y: Observed
    y_range: [0, 40]
    quantiles: [0.75, 0.9, 0.95, 0.99]
    right: Quantile of the genes
    query: SELECT statistic AS value FROM gene_results WHERE scenario = 'simulated NB' AND status = 'ok'

  - id: figure-4
    title: "Figure 4: shape against mean"
    caption: >-
      Dashed lines are the shapes of the Poisson (Pois), Poisson-inverse Gaussian (PIG), negative binomial (NB) and
      Pólya-Aeppli (PA) distributions; Neyman's type A (NtA) is the limit far below. Each has beside it the share of the
      genes between its dotted lines. A gene that varies no more than a Poisson count is drawn at 1.
    kind: scatter
    x: Mean count
    y: Shape
    log: x
    y_range: [-4, 1.1]
    first_letter: a
    right: Share of the genes
    colours: {other genes: "#AAAAAA", not NB at P < 0.01: "#0072B2"}
    query: |
      WITH shapes AS (
        SELECT method, gene, value FROM gene_details WHERE scenario = 'all' AND name = 'shape' LIMIT -1)
      SELECT method AS panel, iif(pvalue < 0.01, 'not NB at P < 0.01', 'other genes') AS series,
             mean AS x, coalesce(value, 1) AS y
      FROM gene_results JOIN shapes USING (method, gene) JOIN plan_methods ON label = method
      WHERE scenario = 'all' AND status = 'ok' ORDER BY id, series DESC
    guides: |
      WITH shapes AS (
        SELECT method, gene, coalesce(value, 1) AS value FROM gene_details WHERE scenario = 'all' AND name = 'shape' LIMIT -1),
      named(law, y, low, high) AS (VALUES
        ('Pois', 1, 0.75, 2), ('PIG', 0.5, 0.25, 0.75), ('NB', 0, -0.5, 0.25), ('PA', -1, -3, -0.5), ('NtA', -4, -1e999, -3))
      SELECT method AS panel, y, printf('%s %.0f%%', law, 100 * avg(value > low AND value <= high)) AS label,
             iif(law = 'NtA', 'none', 'dashed') AS stroke
      FROM gene_results JOIN shapes USING (method, gene), named
      WHERE scenario = 'all' AND status = 'ok' GROUP BY method, law
      UNION ALL
      SELECT NULL, high, NULL, 'dotted' FROM named WHERE high < 1

  - id: figure-5
    title: "Figure 5, on stand-in data: the expression breadth of NB, non-NB and housekeeping genes"
    caption: >-
      The paper's Barcode catalogue is not available. In its place, breadth is the share of the Human Protein Atlas's 35
      tissues in which a gene has a TPM of 1 or more. A lower curve means broader expression. The paper has the non-NB
      curve nearer to the housekeeping genes than the NB curve is.
    kind: ecdf
    x: Share of tissues that express the gene (stand-in data)
    y: Share of genes with at most that breadth
    columns: 3
    first_letter: a
    colours: {NB (P > 0.2): "#009E73", non-NB (P < 2^-16): "#0072B2", housekeeping: "#D55E00"}
    query: |
      WITH classes AS (
        SELECT method, gene, 1 AS place, 'NB (P > 0.2)' AS series
        FROM gene_results WHERE scenario = 'all' AND pvalue > 0.2
        UNION ALL
        SELECT method, gene, 2, 'non-NB (P < 2^-16)' FROM gene_results WHERE scenario = 'all' AND pvalue < pow(2, -16)
        UNION ALL
        SELECT method, gene, 3, 'housekeeping' FROM (SELECT method FROM task_log WHERE scenario = 'all'), input_housekeeping)
      SELECT method AS panel, series, hpa_tissues_of_35 / 35.0 AS value
      FROM classes JOIN input_breadth USING (gene) JOIN plan_methods ON label = method
      WHERE hpa_tissues_of_35 IS NOT NULL ORDER BY id, place

  - id: housekeeping-genes
    title: Housekeeping genes among the NB and the non-NB genes
    caption: P is Fisher's, one-sided, for more housekeeping genes among the non-NB genes.
    kind: table
    query: |
      SELECT method AS Counts, a + b AS "Non-NB genes (P < 2^-16)", a AS "of them housekeeping",
             c + d AS "NB genes (P > 0.2)", c AS "of those housekeeping", fisher_upper(a, b, c, d) AS P
      FROM (SELECT method, sum(pvalue < pow(2, -16) AND h) AS a, sum(pvalue < pow(2, -16) AND NOT h) AS b,
                   sum(pvalue > 0.2 AND h) AS c, sum(pvalue > 0.2 AND NOT h) AS d
            FROM (SELECT method, pvalue, gene IN (SELECT gene FROM input_housekeeping) AS h
                  FROM gene_results WHERE scenario = 'all' AND status = 'ok') GROUP BY method)

claims:
  - id: figure-1-panels
    description: The panels of Figure 1 in which the negative binomial is rejected at 0.05
    paper: abce
    query: |
      SELECT group_concat(panel, '') FROM (
        SELECT char(97 + 2 * (instr('EEF1A2|SCT   |NLGN4Y', symbol) / 7) + (scenario = 'male')) AS panel
        FROM gene_results JOIN input_genes USING (gene)
        WHERE scenario IN ('female', 'male') AND pvalue < 0.05
          AND gene IN (SELECT gene FROM gene_counts) ORDER BY 1)
  - id: about-a-tenth-depart
    description: The P-value at which 10% of the genes depart from the negative binomial (NB), on raw counts
    paper: about 10% depart
    at_least: 0.01
    at_most: 0.05
    query: |
      SELECT min(pvalue) FROM (
        SELECT pvalue, cume_dist() OVER (ORDER BY pvalue) AS share FROM gene_results
        WHERE scenario = 'all' AND method = 'raw' AND pvalue NOT NULL)
      WHERE share >= 0.1
  - id: none-in-simulations
    description: The share of simulated NB genes that depart from the NB at P < 0.01
    paper: no excess
    at_most: 0.015
    query: SELECT avg(pvalue < 0.01) FROM gene_results WHERE scenario = 'simulated NB'
  - id: breadth
    description: >-
      On stand-in data, how many more tissues (of 35) express a non-NB gene than an NB gene, on average;
      the least of the three normalizations
    paper: more tissues
    at_least: 0
    reason: >-
      Under all three normalizations the non-NB genes are expressed in fewer tissues than the NB genes. The
      measure of breadth is not the paper's, but the test on housekeeping genes needs no stand-in and differs too.
    query: |
      SELECT min(gap) FROM (
        SELECT avg(iif(pvalue < pow(2, -16), hpa_tissues_of_35, NULL))
               - avg(iif(pvalue > 0.2, hpa_tissues_of_35, NULL)) AS gap
        FROM gene_results JOIN input_breadth USING (gene) WHERE scenario = 'all' GROUP BY method)
  - id: housekeeping
    description: Fisher's P that non-NB genes are enriched in housekeeping genes; the largest of the three normalizations
    paper: under 1.24e-6
    at_most: 0.05
    reason: >-
      With the paper's cuts, P < 2⁻¹⁶ against P > 0.2, housekeeping genes are no commoner among the non-NB genes. One
      possible cause, which we have not confirmed, is that the paper's package falls back to moment estimates at large
      counts, where housekeeping genes lie, and ours does not.
    query: |
      SELECT max(p) FROM (
        SELECT fisher_upper(sum(odd AND h), sum(odd AND NOT h), sum(NOT odd AND h), sum(NOT odd AND NOT h)) AS p
        FROM (SELECT method, pvalue < pow(2, -16) AS odd, gene IN (SELECT gene FROM input_housekeeping) AS h
              FROM gene_results WHERE scenario = 'all' AND (pvalue < pow(2, -16) OR pvalue > 0.2))
        GROUP BY method)
  - id: barcode
    description: Figure 5 on the paper's own measure of breadth
    paper: non-NB genes are broader
    unavailable: We lack the Gene Expression Barcode catalogue. The Human Protein Atlas stands in for it.
