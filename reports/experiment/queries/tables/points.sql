-- What the standard figures read. Needs drawn_scenarios.

-- Where each scenario that is drawn goes in the report.
DROP TABLE IF EXISTS temp.facets;
CREATE TEMP TABLE facets AS
SELECT id, scenario, sweep_step, last_title, last_words,
       -- Each swept family is a section. The scenarios with no sweep share the section '', as do
       -- the examples of a large experiment.
       iif(setting IS NULL OR is_large, '', family) AS section,
       -- The title of its panel.
       iif(setting IS NULL OR is_large, label, setting) AS facet,
       -- The same without the last key, for a figure that has that key along its x axis.
       coalesce(setting_but_last, '') AS facet_row
FROM drawn_scenarios
JOIN scenario_labels USING (id), (SELECT is_large FROM report_size LIMIT 1);

-- Each mean, with a band of two Monte Carlo standard errors.
DROP TABLE IF EXISTS temp.points;
CREATE TEMP TABLE points AS
SELECT facets.*,
       method AS series,
       plan_methods.id AS method_id,
       metric, threshold, score_name, mean,
       max(mean - 2 * mcse, 0) AS low,
       mean + 2 * mcse AS high
FROM facets
CROSS JOIN metric_summary USING (scenario)
JOIN plan_methods ON label = method
WHERE NOT only_describes;

CREATE INDEX temp.points_by_metric ON points (section, metric);

-- The power and the FDR at each nominal FDR, likewise.
CREATE TEMP VIEW IF NOT EXISTS rates AS
SELECT id, section, facet, facet_row, sweep_step, last_words, method_id, method, threshold, is_held,
       power, max(power - 2 * power_mcse, 0) AS power_low, min(power + 2 * power_mcse, 1) AS power_high,
       fdr, max(fdr - 2 * fdr_mcse, 0) AS fdr_low, min(fdr + 2 * fdr_mcse, 1) AS fdr_high
FROM facets
JOIN outcome_values ON scenario_id = id
WHERE cutoff_name IS NULL AND threshold IN (0.01, 0.05, 0.1);

-- A swept method, such as edger-lrt/prior_df=1, is a step along its last key.
CREATE TEMP VIEW IF NOT EXISTS method_steps AS
WITH last_keys AS (
    SELECT id, label, parameters.name, max(instr(label, '/' || parameters.name || '=')) AS start
    FROM plan_methods
    JOIN method_parameters AS parameters ON method = label
    WHERE label != json_extract(plan_methods.parameters, '$.label')
    GROUP BY id
),
steps AS (
    SELECT id, substr(label, 1, start - 1) AS series,
           replace(name, '_', ' ') || ' ' || substr(label, start + length(name) + 2) AS tick
    FROM last_keys
    WHERE start > 0
)
SELECT id AS method_id, series, tick, dense_rank() OVER (ORDER BY first_id) AS step
FROM (SELECT *, min(id) OVER (PARTITION BY tick) AS first_id FROM steps);
