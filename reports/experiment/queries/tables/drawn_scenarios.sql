-- An experiment with more panels and curves than a reader can look at is summarised.
CREATE TEMP VIEW IF NOT EXISTS report_size AS
SELECT count(*) AS scenarios,
       count(*) > 24 OR (count(*) > 8 AND (SELECT count(*) FROM current_records) > 120) AS is_large,
       -- A scenario's figures grow with the methods.
       max(2, min(8, 32 / (SELECT count(*) FROM plan_methods))) AS most_examples
FROM plan_scenarios;

-- The scenarios that get panels of their own. In a large experiment these are examples: up to half
-- have the highest FDR of some method, and the rest are evenly spaced from the first to the last.
DROP TABLE IF EXISTS temp.drawn_scenarios;
CREATE TEMP TABLE drawn_scenarios AS
WITH worst AS (
    SELECT scenario_id, max(fdr) AS highest
    FROM outcome_values
    WHERE is_main AND fdr_verdict = 'exceeded'
    GROUP BY method_id
    ORDER BY highest DESC, method_id
    LIMIT (SELECT coalesce(most_examples, 0) / 2 FROM report_size)
),
size AS (
    SELECT *, most_examples - (SELECT count(*) FROM worst) AS spaced FROM report_size
)
SELECT id
FROM plan_scenarios, size
WHERE NOT is_large
   OR id IN (SELECT scenario_id FROM worst)
   OR id IN (SELECT 1 + (step.id - 1) * (scenarios - 1) / max(spaced - 1, 1)
             FROM plan_scenarios AS step, size
             WHERE step.id <= spaced);
