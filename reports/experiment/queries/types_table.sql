-- The scores within each cell type, of the scenarios that have several.
WITH scores AS (
    SELECT scenario, method, cell_type, metric,
           printf(iif(metric = 'calls', '%.1f', '%.3f'), mean) || iif(mcse IS NULL OR metric = 'calls', '', printf(' ± %.3f', mcse)) AS words
    FROM cell_type_summary, nominal_fdr
    WHERE metric IN ('efdr', 'type1', 'power', 'calls') AND threshold = nominal
      AND scenario IN (SELECT scenario FROM cell_type_summary GROUP BY scenario HAVING count(DISTINCT cell_type) > 1)
)
SELECT l.label AS Scenario, cell_type AS "Cell type", method AS Method,
       coalesce(max(iif(metric = 'efdr', words, NULL)), 'n/a') AS FDR,
       coalesce(max(iif(metric = 'type1', words, NULL)), 'n/a') AS "Type I",
       coalesce(max(iif(metric = 'power', words, NULL)), 'n/a') AS Power,
       coalesce(max(iif(metric = 'calls', words, NULL)), 'n/a') AS Calls
FROM scores JOIN scenario_labels l USING (scenario) JOIN plan_methods m ON m.label = method
GROUP BY l.id, cell_type, m.id;
