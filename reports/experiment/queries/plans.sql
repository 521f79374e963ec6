-- Each method at each depth on each curve that gets advice, with the best of a curve first.
WITH curves AS (
    SELECT curve, max(scenario) AS last_id, min(size) AS least_size, max(size) AS most_size,
           min(depth) AS least_depth, min(cells) < max(cells) OR (cells NOT NULL AND min(depth) = max(depth)) AS is_by_cells
    FROM plan_points GROUP BY curve
)
SELECT a.*, z.samples, low, high, samples_for_power, o.method, o.power, o.fdr, fdr_verdict, is_idle, done,
       filtered > 0 AND cells IS NULL AS is_filtered,
       p.*, least_size, most_size, least_depth, is_by_cells, simulator, needed_layout, z.cost,
       m.name AS implementation, m.citation,
       pilot_samples > 0 AND simulator != 'thinning'
           AND (2 * pilot_samples < groups * z.samples OR coalesce(real_is_idle, 0)) AS is_pilot_small,
       depth * pilot_reads AS reads, depth * pilot_reads / 1e6 AS millions,
       CAST((depth * pilot_reads + 999) / 1e3 AS INTEGER) AS thousands,
       cells NOT NULL AND o.power < t.power * (SELECT mean FROM metric_summary u WHERE u.scenario = o.scenario
           AND u.method = o.method AND metric = 'power' AND u.threshold = o.threshold) AS is_capped,
       (SELECT count(DISTINCT cell_type) = count(DISTINCT curve) FROM advice_values
        JOIN plan_points ON scenario = scenario_id) AS is_by_type,
       max(samples_for_power < coalesce(z.samples, 1e9)) OVER (PARTITION BY curve, a.method_id) AS lost_to_fdr,
       t.power AS target_power, t.fdr AS target_fdr,
       sum(preference = 1) OVER () AS curves, dense_rank() OVER (PARTITION BY curve ORDER BY depth) AS depth_step,
       dense_rank() OVER (PARTITION BY curve ORDER BY depth) + dense_rank() OVER (PARTITION BY curve ORDER BY depth DESC) - 1 AS depths
FROM advice_values a
JOIN size_values z USING (scenario_id, method_id)
JOIN outcome_values o USING (scenario_id, method_id)
JOIN plan_points p ON p.scenario = scenario_id
JOIN plan_scenarios s ON s.id = scenario_id
JOIN plan_methods m ON m.id = method_id
JOIN curves USING (curve), plan_target t
WHERE is_main
ORDER BY last_id, preference;
