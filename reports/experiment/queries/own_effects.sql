-- What a pilot's own effects give along their curve, and between its points at :samples.
WITH points AS (
    SELECT method, method_id, size, calls, power, depth,
           dense_rank() OVER (ORDER BY method != :method, method_id, curve_id, max(depth, 1 / depth), depth) AS choice
    FROM curve_points JOIN plan_scenarios s ON s.id = scenario_id
    WHERE simulator = 'like-pilot' AND calls NOT NULL
      AND (method = :method OR method_id IN (SELECT method_id FROM advice_values WHERE objection IS NULL))
),
steps AS (
    SELECT *, lag(size, 1, size) OVER rising AS size_before, lag(calls, 1, calls) OVER rising AS calls_before,
           lag(power, 1, power) OVER rising AS power_before, min(coalesce(:samples, 1e9), max(size) OVER ()) AS wanted
    FROM points WHERE choice = 1 WINDOW rising AS (ORDER BY size)
),
parts AS (SELECT *, coalesce(1.0 * (wanted - size_before) / (size - size_before), 1) AS part FROM steps)
SELECT method, depth, iif(size = size_before, size, CAST(wanted AS INTEGER)) AS at_size, size, wanted, '' AS series, size AS x, calls AS y,
       calls_before + part * (calls - calls_before) AS expected, power_before + part * (power - power_before) AS share,
       (SELECT min(samples_for_power) FROM size_values z JOIN plan_scenarios s ON s.id = scenario_id
        WHERE simulator = 'like-pilot' AND z.method_id = parts.method_id) AS needed, max(size) OVER () AS most_size
FROM parts ORDER BY size;
