-- The sizes of the curves that each have one fold change, for one method at the depth nearest 1.
WITH sizes AS (
    SELECT method, f.value AS fold_change, samples_for_power AS needed, size, depth,
           dense_rank() OVER (ORDER BY method != :method, method_id, max(depth, 1 / depth), depth) AS choice,
           count(*) OVER (PARTITION BY method_id, depth, f.value) AS rivals
    FROM size_values JOIN curve_points USING (scenario_id, method_id)
    JOIN plan_parameters f ON f.scenario = scenario_id AND f.name = 'fold_change' AND f.sweep_axis NOT NULL
    WHERE typeof(f.value) != 'text'
      AND (method = :method OR method_id IN (SELECT method_id FROM advice_values WHERE objection IS NULL))
)
SELECT method, fold_change, needed, size, depth, '' AS series, fold_change AS x, needed AS y, needed AS label
FROM sizes WHERE choice = 1 AND rivals = 1 ORDER BY fold_change;
