-- Quantiles of the real table and of a dataset simulated from it, in a panel for each property.
-- A sweep or a large experiment shows its first four cell types or families.
WITH compared AS (
    SELECT s.name AS scenario, setting IS NULL AND NOT is_large AS is_alone, row_number() OVER (ORDER BY id) AS place,
           iif(:section = '', iif(is_large, s.family, label) || ': ', '')
               || iif(setting IS NULL, '', coalesce(cell_type || ': ', '')) AS title
    FROM plan_scenarios AS s
    JOIN scenario_labels USING (id), (SELECT is_large FROM report_size LIMIT 1)
    LEFT JOIN (SELECT scenario, value AS cell_type FROM scenario_parameters WHERE name = 'cell_type') AS t ON t.scenario = s.name
    WHERE s.name IN (SELECT scenario FROM dataset_quantiles) AND iif(setting IS NULL OR is_large, '', s.family) = :section
)
SELECT title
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
JOIN compared USING (scenario)
WHERE is_alone OR place <= 4
ORDER BY dataset_quantiles.rowid;
