name: Real data with unknown conditions (Figures 1 to 4)
description: >-
  DEXUS with its defaults on two HapMap populations, the livers of three primates, and parts of a maize leaf.

tables:
  genes: ensembl63/genes.tsv.gz

scenarios:
  - {name: pickrell, simulator: table, counts: pickrell/counts.tsv.gz}
  - {name: montgomery, simulator: table, counts: montgomery/counts.tsv.gz}
  - {name: gilad, simulator: table, counts: gilad/counts.tsv.gz}
  - {name: li, simulator: table, counts: li/counts.tsv.gz}

methods: [dexus]

figures:
  - id: figure-1
    title: "Figure 1: the 12 top genes of the Nigerian HapMap samples"
    caption: >-
      A cross marks a sample that DEXUS puts in the minor condition. On the right are each gene's least normalised count,
      the medians of its major (m1) and its minor (m2) condition, and its greatest count.
    kind: heatmap
    y: log count / log of gene's highest
    query: |
      SELECT sample AS x, coalesce(symbol, gene) AS y,
             ln(1 + count) / ln(1 + max(count) OVER (PARTITION BY rank)) AS value, condition > 1 AS mark
      FROM top_gene_counts LEFT JOIN input_genes USING (gene)
      WHERE scenario = 'pickrell' AND rank <= 12 ORDER BY rank, position
    margin: |
      SELECT coalesce(symbol, gene), printf('%.0f', min(count)) AS least,
             printf('%.0f', avg(count) FILTER (WHERE is_middle AND condition = 1)) AS m1,
             printf('%.0f', avg(count) FILTER (WHERE is_middle AND condition = 2)) AS m2,
             printf('%.0f', max(count)) AS greatest
      FROM (SELECT *, abs(2 * row_number() OVER (own ORDER BY count) - count(*) OVER own - 1) <= 1 AS is_middle
            FROM top_gene_counts WHERE scenario = 'pickrell' WINDOW own AS (PARTITION BY rank, condition))
      LEFT JOIN input_genes USING (gene) GROUP BY rank

  - id: figure-2
    title: "Figure 2: the 12 top genes of the European HapMap samples"
    caption: As in Figure 1.
    kind: heatmap
    y: log count / log of gene's highest
    query: |
      SELECT sample AS x, coalesce(symbol, gene) AS y,
             ln(1 + count) / ln(1 + max(count) OVER (PARTITION BY rank)) AS value, condition > 1 AS mark
      FROM top_gene_counts LEFT JOIN input_genes USING (gene)
      WHERE scenario = 'montgomery' AND rank <= 12 ORDER BY rank, position
    margin: |
      SELECT coalesce(symbol, gene), printf('%.0f', min(count)) AS least,
             printf('%.0f', avg(count) FILTER (WHERE is_middle AND condition = 1)) AS m1,
             printf('%.0f', avg(count) FILTER (WHERE is_middle AND condition = 2)) AS m2,
             printf('%.0f', max(count)) AS greatest
      FROM (SELECT *, abs(2 * row_number() OVER (own ORDER BY count) - count(*) OVER own - 1) <= 1 AS is_middle
            FROM top_gene_counts WHERE scenario = 'montgomery' WINDOW own AS (PARTITION BY rank, condition))
      LEFT JOIN input_genes USING (gene) GROUP BY rank

  - id: figure-3
    title: "Figure 3: the 10 top genes of the primate livers"
    caption: >-
      As in Figure 1. HS is human, PT chimpanzee and RM rhesus macaque; F is female and M male. A gene with no symbol in
      Ensembl 63 goes by its identifier.
    kind: heatmap
    y: log count / log of gene's highest
    query: |
      SELECT sample AS x, coalesce(symbol, gene) AS y,
             ln(1 + count) / ln(1 + max(count) OVER (PARTITION BY rank)) AS value, condition > 1 AS mark
      FROM top_gene_counts LEFT JOIN input_genes USING (gene)
      WHERE scenario = 'gilad' AND rank <= 10 ORDER BY rank, position
    margin: |
      SELECT coalesce(symbol, gene), printf('%.0f', min(count)) AS least,
             printf('%.0f', avg(count) FILTER (WHERE is_middle AND condition = 1)) AS m1,
             printf('%.0f', avg(count) FILTER (WHERE is_middle AND condition = 2)) AS m2,
             printf('%.0f', max(count)) AS greatest
      FROM (SELECT *, abs(2 * row_number() OVER (own ORDER BY count) - count(*) OVER own - 1) <= 1 AS is_middle
            FROM top_gene_counts WHERE scenario = 'gilad' WINDOW own AS (PARTITION BY rank, condition))
      LEFT JOIN input_genes USING (gene) GROUP BY rank

  - id: figure-4
    title: "Figure 4: the 10 top genes of the maize leaves"
    caption: >-
      As in Figure 1. The table names only the sequencing runs, and not their places on the leaf.
    kind: heatmap
    y: log count / log of gene's highest
    query: |
      SELECT sample AS x, coalesce(symbol, gene) AS y,
             ln(1 + count) / ln(1 + max(count) OVER (PARTITION BY rank)) AS value, condition > 1 AS mark
      FROM top_gene_counts LEFT JOIN input_genes USING (gene)
      WHERE scenario = 'li' AND rank <= 10 ORDER BY rank, position
    margin: |
      SELECT coalesce(symbol, gene), printf('%.0f', min(count)) AS least,
             printf('%.0f', avg(count) FILTER (WHERE is_middle AND condition = 1)) AS m1,
             printf('%.0f', avg(count) FILTER (WHERE is_middle AND condition = 2)) AS m2,
             printf('%.0f', max(count)) AS greatest
      FROM (SELECT *, abs(2 * row_number() OVER (own ORDER BY count) - count(*) OVER own - 1) <= 1 AS is_middle
            FROM top_gene_counts WHERE scenario = 'li' WINDOW own AS (PARTITION BY rank, condition))
      LEFT JOIN input_genes USING (gene) GROUP BY rank

claims:
  - id: pickrell-calls
    description: Genes called at I/NI > 0.1 in pickrell
    paper: 366
    tolerance: 1%
    query: SELECT sum(score > 0.1) FROM gene_results WHERE scenario = 'pickrell'
  - id: montgomery-calls
    description: Genes called at I/NI > 0.1 in montgomery
    paper: 680
    tolerance: 1%
    query: SELECT sum(score > 0.1) FROM gene_results WHERE scenario = 'montgomery'
  - id: gilad-calls
    description: Genes called at I/NI > 0.1 in gilad
    paper: 3384
    tolerance: 1%
    query: SELECT sum(score > 0.1) FROM gene_results WHERE scenario = 'gilad'
  - id: li-calls
    description: Genes called at I/NI > 0.1 in li
    paper: 15756
    tolerance: 1%
    query: SELECT sum(score > 0.1) FROM gene_results WHERE scenario = 'li'
  - id: pickrell-top-genes
    description: How many of the genes that the paper names are in the top 12 of pickrell
    paper: 11
    query: |
      SELECT sum(coalesce(symbol, gene) IN ('RPS4Y1', 'CYorf15A', 'EIF1AY', 'TMSB4Y', 'RPS4Y2', 'ZFP57', 'CDH1',
                                            'CLLU1OS', 'L1TD1', 'NLRP2', 'MKRN3'))
      FROM top_gene_counts LEFT JOIN input_genes USING (gene)
      WHERE scenario = 'pickrell' AND position = 1 AND rank <= 12
  - id: pickrell-rank-11
    description: The gene at rank 11 in pickrell
    paper: NLRP2
    query: |
      SELECT coalesce(symbol, gene) FROM top_gene_counts LEFT JOIN input_genes USING (gene)
      WHERE scenario = 'pickrell' AND position = 1 AND rank = 11
  - id: pickrell-rank-12
    description: The gene at rank 12 in pickrell
    paper: MKRN3
    query: |
      SELECT coalesce(symbol, gene) FROM top_gene_counts LEFT JOIN input_genes USING (gene)
      WHERE scenario = 'pickrell' AND position = 1 AND rank = 12
  - id: montgomery-top-genes
    description: How many of the genes that the paper names are in the top 12 of montgomery
    paper: 7
    query: |
      SELECT sum(coalesce(symbol, gene) IN ('RPS4Y1', 'T', 'PRSS21', 'CYorf15A', 'TMSB4Y', 'NLRP2', 'RASSF10'))
      FROM top_gene_counts LEFT JOIN input_genes USING (gene)
      WHERE scenario = 'montgomery' AND position = 1 AND rank <= 12
  - id: montgomery-rank-1
    description: The gene at rank 1 in montgomery
    paper: RPS4Y1
    query: |
      SELECT coalesce(symbol, gene) FROM top_gene_counts LEFT JOIN input_genes USING (gene)
      WHERE scenario = 'montgomery' AND position = 1 AND rank = 1
  - id: montgomery-rank-11
    description: The gene at rank 11 in montgomery
    paper: NLRP2
    query: |
      SELECT coalesce(symbol, gene) FROM top_gene_counts LEFT JOIN input_genes USING (gene)
      WHERE scenario = 'montgomery' AND position = 1 AND rank = 11
  - id: gilad-top-genes
    description: How many of the genes that the paper names are in the top 10 of gilad
    paper: 3
    query: |
      SELECT sum(coalesce(symbol, gene) IN ('ABP1', 'GSTM5', 'VNN3'))
      FROM top_gene_counts LEFT JOIN input_genes USING (gene)
      WHERE scenario = 'gilad' AND position = 1 AND rank <= 10
  - id: li-rank-1
    description: The gene at rank 1 in li
    paper: GRMZM2G331518
    query: |
      SELECT coalesce(symbol, gene) FROM top_gene_counts LEFT JOIN input_genes USING (gene)
      WHERE scenario = 'li' AND position = 1 AND rank = 1
  - id: li-rank-9
    description: The gene at rank 9 in li
    paper: AC213612.3_FG001
    query: |
      SELECT coalesce(symbol, gene) FROM top_gene_counts LEFT JOIN input_genes USING (gene)
      WHERE scenario = 'li' AND position = 1 AND rank = 9
  - id: pickrell-x-chromosome
    description: Wilcoxon's one-sided P that genes on X rank higher than the rest in pickrell
    paper: 3.0e-12
    at_most: 0.001
    reason: &x-ranks-lower >-
      Genes on X do differ from the rest, with a two-sided P near the paper's, but they rank lower, not higher.
    query: |
      SELECT normal_upper((total(iif(on_x, place, 0)) - sum(on_x) * (count(*) + 1) / 2.0)
        / sqrt(sum(on_x) * total(NOT on_x) / 12 * (count(*) + 1 - total(ties * ties - 1) / count(*) / (count(*) - 1))))
      FROM (SELECT on_x, count(*) OVER (PARTITION BY ini) AS ties,
                   rank() OVER (ORDER BY ini) + (count(*) OVER (PARTITION BY ini) - 1) / 2.0 AS place
            FROM (SELECT chromosome IS 'X' AS on_x, coalesce(round(score, 12), 0) AS ini
                  FROM gene_results LEFT JOIN input_genes USING (gene) WHERE scenario = 'pickrell'))
  - id: montgomery-x-chromosome
    description: Wilcoxon's one-sided P that genes on X rank higher than the rest in montgomery
    paper: 8.0e-6
    at_most: 0.001
    reason: *x-ranks-lower
    query: |
      SELECT normal_upper((total(iif(on_x, place, 0)) - sum(on_x) * (count(*) + 1) / 2.0)
        / sqrt(sum(on_x) * total(NOT on_x) / 12 * (count(*) + 1 - total(ties * ties - 1) / count(*) / (count(*) - 1))))
      FROM (SELECT on_x, count(*) OVER (PARTITION BY ini) AS ties,
                   rank() OVER (ORDER BY ini) + (count(*) OVER (PARTITION BY ini) - 1) / 2.0 AS place
            FROM (SELECT chromosome IS 'X' AS on_x, coalesce(round(score, 12), 0) AS ini
                  FROM gene_results LEFT JOIN input_genes USING (gene) WHERE scenario = 'montgomery'))
