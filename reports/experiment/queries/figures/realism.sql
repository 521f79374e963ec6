-- Quantiles of the real table and of a dataset simulated from it, in a panel for each property.
SELECT iif(:section = '', facet || ': ', '')
           || CASE property
                  WHEN 'mean' THEN 'log10 mean count'
                  WHEN 'bcv' THEN 'BCV'
                  WHEN 'zeros' THEN 'Share of zeros in a gene'
                  WHEN 'cell_reads' THEN 'log10 reads in a cell'
                  WHEN 'cell_genes' THEN 'log10 genes in a cell'
                  WHEN 'gene_cells' THEN 'log10 share of cells with a gene'
                  WHEN 'cell_bcv' THEN 'BCV among a sample''s cells'
                  ELSE 'Library size, millions'
              END AS panel,
       source AS series,
       share AS x,
       value AS y
FROM dataset_quantiles
JOIN facets USING (scenario)
WHERE section = :section
ORDER BY dataset_quantiles.rowid;
