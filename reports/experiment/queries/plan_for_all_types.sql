-- One study for all the cell types that have a plan: for a method and a number of cells, the most samples that any
-- type needs. The best is the cheapest, or without costs the smallest.
WITH plans AS (
    SELECT curve, method_id, label AS method, preference, objection, cells, cell_type, samples, cost, is_paired, groups,
           own_unit, counts_subjects, samples_per_subject, is_balanced, needed_layout, conditions
    FROM advice_values JOIN size_values USING (scenario_id, method_id) JOIN plan_points ON scenario = scenario_id
    JOIN plan_methods ON id = method_id
),
shared AS (SELECT *, max(samples) AS most, count(*) AS types FROM plans WHERE objection IS NULL GROUP BY cells, method_id)
SELECT *, types < (SELECT count(DISTINCT curve) FROM plans) AS lacks_types FROM shared
WHERE types = (SELECT count(DISTINCT curve) FROM plans WHERE objection IS NULL) AND types > 1
ORDER BY cost, samples, cells, method_id LIMIT 1;
