name: Women against men (Figures 2 and 10 to 12)
description: >-
  The 40 women and 29 men of Pickrell et al., judged by 95 genes known to be sex-specific, and by
  microarrays of the same cell lines.

tables:
  genes: ensembl63/genes.tsv.gz
  sex: ensembl63/sex-specific.tsv

scenarios:
  - &pickrell
    name: RNA-seq
    simulator: table
    counts: pickrell1/counts.tsv.gz
    samples: pickrell1/samples.tsv
    annotation: ensembl63/genes.tsv.gz
    design: ~ sex
    filter: mean-log-cpm:0.1
    methods: [
      pt raw, DESeq P max raw, DESeq P gene raw, DESeq C max raw, DESeq C gene raw,
      edgeR LRT 20 raw, edgeR LRT 1 raw, edgeR QL 20 raw, edgeR QL 1 raw,
      pt own, DESeq P max own, DESeq P gene own, DESeq C max own, DESeq C gene own,
      edgeR LRT 20 own, edgeR LRT 1 own, edgeR QL 20 own, edgeR QL 1 own,
      pt cqn, DESeq P max cqn, DESeq P gene cqn, DESeq C max cqn, DESeq C gene cqn,
      edgeR LRT 20 cqn, edgeR LRT 1 cqn, edgeR QL 20 cqn, edgeR QL 1 cqn]
  - {<<: *pickrell, name: stricter filter, filter: "mean-log-cpm:0.5", methods: [pt cqn]}
  - name: microarray
    simulator: table
    counts: huang/expression.tsv.gz
    samples: huang/samples.tsv
    log_scale: true
    design: ~ sex
    methods: [limma]

# DESeq: P is pooled, C per-condition; max is the larger of the fitted and the own estimate, gene the
# own alone. edgeR: the test, and the prior df of its genewise dispersions.
# The counts are raw, normalised by the method's own default (own), or by cqn. The paper's cqn counts
# keep their library sizes, which is cqn-unequal; edgeR takes offsets instead.
methods:
  - {name: pt, label: pt raw, normalization: none}
  - {name: deseq, label: DESeq P max raw, normalization: none}
  - {name: deseq, label: DESeq P gene raw, sharing: gene-est-only, normalization: none}
  - {name: deseq, label: DESeq C max raw, pooling: per-condition, normalization: none}
  - {name: deseq, label: DESeq C gene raw, pooling: per-condition, sharing: gene-est-only, normalization: none}
  - {name: edger-lrt, label: edgeR LRT 20 raw, prior_df: 20, normalization: none}
  - {name: edger-lrt, label: edgeR LRT 1 raw, prior_df: 1, normalization: none}
  - {name: edger-ql, label: edgeR QL 20 raw, dispersion: tagwise, prior_df: 20, normalization: none}
  - {name: edger-ql, label: edgeR QL 1 raw, dispersion: tagwise, prior_df: 1, normalization: none}
  - {name: pt, label: pt own}
  - {name: deseq, label: DESeq P max own}
  - {name: deseq, label: DESeq P gene own, sharing: gene-est-only}
  - {name: deseq, label: DESeq C max own, pooling: per-condition}
  - {name: deseq, label: DESeq C gene own, pooling: per-condition, sharing: gene-est-only}
  - {name: edger-lrt, label: edgeR LRT 20 own, prior_df: 20}
  - {name: edger-lrt, label: edgeR LRT 1 own, prior_df: 1}
  - {name: edger-ql, label: edgeR QL 20 own, dispersion: tagwise, prior_df: 20}
  - {name: edger-ql, label: edgeR QL 1 own, dispersion: tagwise, prior_df: 1}
  - {name: pt, label: pt cqn, normalization: cqn-unequal}
  - {name: deseq, label: DESeq P max cqn, normalization: cqn-unequal}
  - {name: deseq, label: DESeq P gene cqn, sharing: gene-est-only, normalization: cqn-unequal}
  - {name: deseq, label: DESeq C max cqn, pooling: per-condition, normalization: cqn-unequal}
  - {name: deseq, label: DESeq C gene cqn, pooling: per-condition, sharing: gene-est-only, normalization: cqn-unequal}
  - {name: edger-lrt, label: edgeR LRT 20 cqn, prior_df: 20, normalization: cqn}
  - {name: edger-lrt, label: edgeR LRT 1 cqn, prior_df: 1, normalization: cqn}
  - {name: edger-ql, label: edgeR QL 20 cqn, dispersion: tagwise, prior_df: 20, normalization: cqn}
  - {name: edger-ql, label: edgeR QL 1 cqn, dispersion: tagwise, prior_df: 1, normalization: cqn}
  - limma

figures:
  - id: figure-2
    title: "Figure 2: MA plots"
    caption: Each gene's difference between the sexes against its expression, under the three normalizations.
    kind: scatter
    x: log2 mean count
    y: log2 fold change, men over women
    y_range: [-4, 4]
    guide: 0
    first_letter: a
    query: |
      SELECT CASE method WHEN 'pt raw' THEN 'raw' WHEN 'pt own' THEN 'TMM' ELSE 'cqn' END AS panel,
             log2(mean) AS x, log2fc AS y
      FROM gene_results WHERE scenario = 'RNA-seq' AND method LIKE 'pt %' AND status = 'ok'
      ORDER BY method DESC

  - id: figure-10
    title: "Figure 10: precision and recall against the 95 sex-specific genes"
    caption: >-
      Dotted lines join the points of equal F-measure; higher is better. The paper's text says 10% FDR and its caption
      1%, so both are drawn. Counts are raw, normalised by the method's own default, or by cqn. pt is the
      Poisson-Tweedie test. DESeq's dispersions are pooled (P) or per condition (C), and are the gene's own estimate
      (gene) or the larger of that and the fitted one (max). edgeR has the likelihood ratio (LRT) or quasi-likelihood
      (QL) test, and 20 or 1 prior degrees of freedom.
    kind: scatter
    x: Recall
    y: Precision
    x_range: [0, 0.4]
    y_range: [0, 0.5]
    columns: 3
    right: F-measure
    colours:
      pt: "#000000"
      DESeq P max: "#D55E00"
      DESeq P gene: "#E69F00"
      DESeq C max: "#882255"
      DESeq C gene: "#CC79A7"
      edgeR LRT 20: "#0072B2"
      edgeR LRT 1: "#56B4E9"
      edgeR QL 20: "#009E73"
      edgeR QL 1: "#999933"
    guides: |
      WITH RECURSIVE steps(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM steps WHERE i < 100),
      levels(f) AS (VALUES (0.1), (0.15), (0.2), (0.25), (0.3), (0.35), (0.4))
      SELECT x, f * x / (2 * x - f) AS y, f AS label, 'dotted' AS stroke
      FROM (SELECT f, f / 2 + (0.4 - f / 2) * i * i / 1e4 AS x FROM levels, steps) ORDER BY f, x
    query: |
      WITH levels(fdr) AS (VALUES (0.1), (0.01))
      SELECT substr(method, -3) || printf(', FDR %g%%', 100 * fdr) AS panel,
             substr(method, 1, length(method) - 4) AS series,
             total(gene IN (SELECT gene FROM input_sex)) / (SELECT count(*) FROM input_sex) AS x,
             avg(gene IN (SELECT gene FROM input_sex)) AS y
      FROM gene_results JOIN plan_methods ON label = method JOIN levels ON padj <= fdr
      WHERE scenario = 'RNA-seq' GROUP BY fdr, id ORDER BY fdr DESC, series = 'pt', id

  - id: f-measures
    title: F-measures at 10% FDR
    kind: table
    query: |
      SELECT substr(method, 1, length(method) - 4) AS Method, max(iif(method LIKE '% raw', f, NULL)) AS raw,
             max(iif(method LIKE '% own', f, NULL)) AS "own normalisation",
             max(iif(method LIKE '% cqn', f, NULL)) AS cqn
      FROM (SELECT method, round(2.0 * sum(gene IN (SELECT gene FROM input_sex))
                                 / (count(*) + (SELECT count(*) FROM input_sex)), 3) AS f
            FROM gene_results WHERE scenario = 'RNA-seq' AND padj <= 0.1 GROUP BY method)
      GROUP BY 1 ORDER BY cqn DESC

  - id: figure-11
    title: "Figure 11: p-values of the genes that both RNA-seq (cqn) and limma call at 10% FDR"
    caption: >-
      The line is the regression of the microarrays' values on the method's; r is Pearson's correlation, and P tests the
      slope. Approximate, as these arrays were processed by others than the paper's authors.
    kind: scatter
    x: −log10 p, RNA-seq
    y: −log10 p, microarray
    free_axes: true
    columns: 3
    first_letter: a
    fit: true
    colours: {sex-specific: "#0072B2", other genes: "#888888"}
    query: |
      WITH array AS (
        SELECT g.gene, -log10(pvalue) AS y FROM gene_results r
        JOIN (SELECT gene, CAST(entrez AS TEXT) AS id FROM input_genes) g ON g.id = r.gene
        WHERE method = 'limma' AND padj <= 0.1 LIMIT -1)
      SELECT substr(method, 1, length(method) - 4) AS panel,
             iif(gene IN (SELECT gene FROM input_sex), 'sex-specific', 'other genes') AS series,
             -log10(max(pvalue, 1e-300)) AS x, y
      FROM gene_results JOIN plan_methods ON label = method JOIN array USING (gene)
      WHERE scenario = 'RNA-seq' AND method LIKE '% cqn' AND padj <= 0.1 ORDER BY id, series DESC

  - id: figure-12
    title: "Figure 12: volcano plots"
    caption: >-
      MSY genes are in the male-specific region of Y; XiE genes escape X inactivation. The paper singles out XIST, which
      the arrays lack, and NLGN4X, an XiE gene that is higher in men.
    kind: scatter
    x: log2 fold change, men over women
    y: −log10 p
    free_axes: true
    first_letter: a
    colours: {on both platforms: "#BBBBBB", on this platform only: "#000000", MSY: "#0072B2", XiE: "#D55E00"}
    query: |
      WITH results AS (
        SELECT scenario, method, gene, log2fc, pvalue FROM gene_results
        WHERE status = 'ok' AND (scenario, method) IN (VALUES ('RNA-seq', 'pt cqn'), ('microarray', 'limma')) LIMIT -1),
      ids AS (SELECT gene, CAST(entrez AS TEXT) AS entrez, symbol FROM input_genes LIMIT -1),
      named AS (SELECT gene, symbol FROM ids WHERE symbol IN ('XIST', 'NLGN4X') LIMIT -1),
      both AS (
        SELECT gene, entrez FROM ids
        WHERE gene IN (SELECT gene FROM results) AND entrez IN (SELECT gene FROM results) LIMIT -1),
      known AS (
        SELECT gene AS id, "set" FROM input_sex UNION SELECT entrez, "set" FROM input_sex JOIN ids USING (gene))
      SELECT scenario || ', ' || method AS panel,
             coalesce("set", iif(gene IN (SELECT gene FROM both UNION SELECT entrez FROM both),
                                 'on both platforms', 'on this platform only')) AS series,
             log2fc AS x, -log10(max(pvalue, 1e-300)) AS y,
             named.symbol AS label
      FROM results LEFT JOIN known ON id = gene LEFT JOIN named USING (gene)
      ORDER BY scenario, "set", series DESC

claims:
  - id: genes-at-0.1
    description: Genes kept at 0.1 CPM
    paper: 31226
    query: |
      SELECT sum(status != 'filtered') FROM gene_results WHERE scenario = 'RNA-seq' AND method = 'pt cqn'
  - id: genes-at-0.5
    description: Genes kept at 0.5 CPM
    paper: 19166
    query: |
      SELECT sum(status != 'filtered') FROM gene_results WHERE scenario = 'stricter filter' AND method = 'pt cqn'
  - id: annotated-at-0.1
    description: Genes at 0.1 CPM that have a length and a GC content
    paper: 27438
    query: |
      SELECT sum(status NOT IN ('filtered', 'not-annotated')) FROM gene_results WHERE scenario = 'RNA-seq' AND method = 'pt cqn'
  - id: annotated-at-0.5
    description: Genes at 0.5 CPM that have a length and a GC content
    paper: 18009
    query: |
      SELECT sum(status NOT IN ('filtered', 'not-annotated')) FROM gene_results WHERE scenario = 'stricter filter' AND method = 'pt cqn'
  - id: pt-calls
    description: Genes that pt calls on cqn at 10% FDR
    paper: 55
    tolerance: 5
    query: SELECT sum(padj <= 0.1) FROM gene_results WHERE scenario = 'RNA-seq' AND method = 'pt cqn'
  - id: pt-calls-on-x-or-y
    description: Genes on X or Y that pt calls on cqn at 10% FDR
    paper: 32
    tolerance: 5
    query: |
      SELECT sum(padj <= 0.1 AND chromosome IN ('X', 'Y')) FROM gene_results JOIN input_genes USING (gene)
      WHERE scenario = 'RNA-seq' AND method = 'pt cqn'
  - id: best-f
    description: The method and normalisation with the best F-measure at 10% FDR
    paper: pt cqn
    reason: The authors' own code, run with edgeR 3.40, also puts edgeR first. The paper used edgeR 3.0.8.
    query: |
      SELECT method FROM gene_results WHERE scenario = 'RNA-seq' AND padj <= 0.1 GROUP BY method
      ORDER BY total(gene IN (SELECT gene FROM input_sex)) / (count(*) + (SELECT count(*) FROM input_sex)) DESC
      LIMIT 1
  - id: f-pt
    description: F of pt on cqn at 10% FDR
    reference: 0.265
    tolerance: 0.03
    query: |
      SELECT 2.0 * sum(gene IN (SELECT gene FROM input_sex)) / (count(*) + (SELECT count(*) FROM input_sex))
      FROM gene_results WHERE scenario = 'RNA-seq' AND method = 'pt cqn' AND padj <= 0.1 GROUP BY method
  - id: f-lrt-20
    description: F of edgeR LRT 20 on cqn at 10% FDR
    reference: 0.242
    tolerance: 0.03
    query: |
      SELECT 2.0 * sum(gene IN (SELECT gene FROM input_sex)) / (count(*) + (SELECT count(*) FROM input_sex))
      FROM gene_results WHERE scenario = 'RNA-seq' AND method = 'edgeR LRT 20 cqn' AND padj <= 0.1 GROUP BY method
  - id: f-lrt-1
    description: F of edgeR LRT 1 on cqn at 10% FDR
    reference: 0.287
    tolerance: 0.03
    query: |
      SELECT 2.0 * sum(gene IN (SELECT gene FROM input_sex)) / (count(*) + (SELECT count(*) FROM input_sex))
      FROM gene_results WHERE scenario = 'RNA-seq' AND method = 'edgeR LRT 1 cqn' AND padj <= 0.1 GROUP BY method
  - id: f-ql-20
    description: F of edgeR QL 20 on cqn at 10% FDR
    reference: 0.275
    tolerance: 0.03
    query: |
      SELECT 2.0 * sum(gene IN (SELECT gene FROM input_sex)) / (count(*) + (SELECT count(*) FROM input_sex))
      FROM gene_results WHERE scenario = 'RNA-seq' AND method = 'edgeR QL 20 cqn' AND padj <= 0.1 GROUP BY method
  - id: f-ql-1
    description: F of edgeR QL 1 on cqn at 10% FDR
    reference: 0.323
    tolerance: 0.03
    query: |
      SELECT 2.0 * sum(gene IN (SELECT gene FROM input_sex)) / (count(*) + (SELECT count(*) FROM input_sex))
      FROM gene_results WHERE scenario = 'RNA-seq' AND method = 'edgeR QL 1 cqn' AND padj <= 0.1 GROUP BY method
  - id: f-deseq
    description: How far any DESeq's F on cqn lies outside the range that the authors' code gives
    reference: 0.19 to 0.26
    at_most: 0.03
    query: |
      SELECT max(max(0.19 - f, f - 0.26, 0)) FROM (
        SELECT 2.0 * sum(gene IN (SELECT gene FROM input_sex)) / (count(*) + (SELECT count(*) FROM input_sex)) AS f
        FROM gene_results WHERE scenario = 'RNA-seq' AND method LIKE 'DESeq % cqn' AND padj <= 0.1
        GROUP BY method)
  - id: r2-of-pt
    description: R² between the p-values of pt and of limma on microarrays (approximate)
    paper: 0.6
    tolerance: 0.15
    query: |
      WITH array AS (
        SELECT g.gene, -log10(pvalue) AS y FROM gene_results r
        JOIN (SELECT gene, CAST(entrez AS TEXT) AS id FROM input_genes) g ON g.id = r.gene
        WHERE method = 'limma' AND padj <= 0.1 LIMIT -1),
      pairs AS (
        SELECT substr(method, 1, length(method) - 4) AS name, m.id, -log10(max(pvalue, 1e-300)) AS x, y
        FROM gene_results JOIN plan_methods m ON label = method JOIN array USING (gene)
        WHERE scenario = 'RNA-seq' AND method LIKE '% cqn' AND padj <= 0.1 LIMIT -1)
      SELECT pow(corr(x, y), 2) FROM pairs WHERE name = 'pt'
  - id: best-r2
    description: The method that agrees best with the microarrays (approximate)
    paper: pt
    reason: >-
      pt has the paper's R², but so have several other methods. Each R² rests on 20 genes or fewer, and on
      another processing of the arrays than the paper's.
    query: |
      WITH array AS (
        SELECT g.gene, -log10(pvalue) AS y FROM gene_results r
        JOIN (SELECT gene, CAST(entrez AS TEXT) AS id FROM input_genes) g ON g.id = r.gene
        WHERE method = 'limma' AND padj <= 0.1 LIMIT -1),
      pairs AS (
        SELECT substr(method, 1, length(method) - 4) AS name, m.id, -log10(max(pvalue, 1e-300)) AS x, y
        FROM gene_results JOIN plan_methods m ON label = method JOIN array USING (gene)
        WHERE scenario = 'RNA-seq' AND method LIKE '% cqn' AND padj <= 0.1 LIMIT -1)
      SELECT name FROM pairs GROUP BY name ORDER BY pow(corr(x, y), 2) DESC LIMIT 1
