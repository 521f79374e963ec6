name: Curated gene sets
description: The curated sets of MSigDB 3.0, by the mean-rank test of tumour against normal tissue.

tables:
  genes: ensembl63/genes.tsv.gz
  c2: genesets/c2.v3.entrez.gmt.gz

scenarios:
  - name: paired
    simulator: table
    counts: tuch/counts.tsv.gz
    samples: tuch/samples.tsv
    design: ~ patient + tissue

methods:
  - {name: edger-lrt, label: test, trend: bins, prior_df: 20}

figures:
  - id: leading-sets
    title: The leading curated sets in each direction
    kind: table
    query: |
      SELECT side AS Direction, gene_set AS "Set", genes AS Genes, padj AS FDR
      FROM (SELECT side, e.*, row_number() OVER (PARTITION BY side ORDER BY pvalue) AS place
            FROM (SELECT 'up' AS side UNION SELECT 'down'),
                 enrich('paired', 'test', 'c2', 'map: genes, test: mean-rank, alternative: ' || side) e)
      WHERE place <= 10 ORDER BY side DESC, place

claims:
  - id: msigdb-up
    description: Curated MSigDB sets that are up in the tumours, by the mean-rank test at an FDR of 5%
    paper: 417
    tolerance: 25%
    query: |
      SELECT sum(padj < 0.05) FROM enrich('paired', 'test', 'c2', 'map: genes, test: mean-rank, alternative: up')
  - id: msigdb-down
    description: Curated MSigDB sets that are down in the tumours, by the same test
    paper: 268
    tolerance: 25%
    query: |
      SELECT sum(padj < 0.05) FROM enrich('paired', 'test', 'c2', 'map: genes, test: mean-rank, alternative: down')
