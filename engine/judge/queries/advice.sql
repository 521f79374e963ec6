-- Which method and depth to recommend on each curve. A plan with no `objection` reaches the target,
-- and nothing speaks against it. The one of `preference` 1 is the best, or else the nearest miss.
-- LIMIT -1 has a subquery worked out once, rather than merged into the joins that use it.
DELETE FROM advice_values;
INSERT INTO advice_values
WITH points AS (SELECT *, min(size) OVER (PARTITION BY curve, method_id) AS least_size FROM curve_points),
plans AS (
    SELECT scenario_id, method_id, curve, depth, size, power, fdr_verdict, unrounded, samples, samples_for_power,
           cost, size_values.failed
    FROM size_values JOIN points USING (scenario_id, method_id) LIMIT -1
),
-- A curve that thins a pilot is the test of one that is fitted to it and makes the same changes.
studies AS (
    SELECT curve, simulator = 'thinning' AS is_real,
           (SELECT group_concat(name || '=' || value) FROM (SELECT name, value FROM plan_parameters WHERE scenario = id
                AND name IN ('counts', 'samples', 'within', 'design', 'filter', 'de_share', 'de_genes', 'de_least_mean',
                             'fold_change', 'cells', 'sample_column', 'cell_type', 'de_least_cell_mean') ORDER BY name)) AS study
    FROM plan_scenarios JOIN (SELECT curve, max(scenario) AS id FROM plan_points WHERE NOT is_aside GROUP BY curve) USING (id) LIMIT -1
),
advised AS (
    SELECT curve, iif(is_real, NULL, max(iif(is_real, curve, NULL)) OVER one) AS real_curve,
           min(is_real) OVER one OR NOT is_real AS is_advised
    FROM studies WINDOW one AS (PARTITION BY study)
),
-- The real samples are heard at the nearest depth and size.
witnessed AS (
    SELECT p.*, real_curve, r.size AS real_size, iif(is_alike, r.power, NULL) AS real_power, r.fdr AS real_fdr,
           r.fdr_verdict AS real_verdict, r.is_idle AS real_is_idle, NOT r.is_within_limit AS real_is_high,
           iif(is_alike AND q.samples > r.least_size, q.samples, NULL) AS real_samples, p.failed + coalesce(f.failed, 0) AS failures,
           coalesce(p.samples, p.size) AS wanted,
           row_number() OVER (PARTITION BY p.scenario_id, p.method_id ORDER BY max(r.depth / p.depth, p.depth / r.depth),
               max(1.0 * r.size / coalesce(p.samples, p.size), 1.0 * coalesce(p.samples, p.size) / r.size)) AS nearness
    FROM plans p JOIN advised USING (curve)
    -- Two equal groups say nothing of another design's power.
    JOIN (SELECT scenario AS scenario_id, groups = 2 AND is_balanced AS is_alike FROM plan_points) USING (scenario_id)
    LEFT JOIN points r ON r.curve = real_curve AND r.method_id = p.method_id AND r.power NOT NULL AND r.fdr NOT NULL
    LEFT JOIN plans q ON q.curve = real_curve AND q.method_id = p.method_id AND q.depth = p.depth
    LEFT JOIN (SELECT curve, method_id, max(failed) AS failed FROM plans GROUP BY 1, 2) f
        ON f.curve = real_curve AND f.method_id = p.method_id
    WHERE is_advised
),
weighed AS (
    SELECT witnessed.*,
           CASE WHEN failures THEN 'failed' WHEN samples_for_power IS NULL THEN 'power' WHEN samples IS NULL THEN 'fdr'
                -- A failure with far fewer samples says little, as most methods improve with more.
                WHEN real_verdict = 'exceeded' AND 2 * real_size >= wanted THEN 'real fdr' END AS objection,
           -- Each doubt outweighs all those under it together.
           iif(fdr_verdict = 'held', 0, 4)
               + CASE WHEN real_verdict = 'exceeded' THEN 16 WHEN real_is_high THEN 8
                      WHEN coalesce(real_is_idle, 1) THEN 2 WHEN real_verdict = 'held' THEN 0 ELSE 1 END AS doubt
    FROM witnessed WHERE nearness = 1
),
-- A method is judged at the depth nearest 1, where its deciding sizes have the most replicates.
ranked AS (
    SELECT *, first_value(doubt) OVER own AS method_doubt, first_value(fdr_verdict) OVER own AS method_verdict,
           row_number() OVER (PARTITION BY curve ORDER BY objection NOT NULL,
               iif(objection IS NULL, round(max(depth, 1 / depth), 9), 0), iif(objection IS NULL, doubt, 0),
               samples_for_power IS NULL, failures > 0, samples IS NULL, samples, iif(objection IS NULL, method_id, 0),
               iif(objection = 'fdr', fdr_verdict = 'exceeded', 0), samples_for_power, power DESC) AS standing
    FROM weighed
    WINDOW own AS (PARTITION BY curve, method_id ORDER BY objection NOT NULL, max(depth, 1 / depth)) LIMIT -1
),
-- With costs, the cheapest plan of the methods that are least in doubt. Without, the first method at
-- the lowest depth that needs no more samples.
chosen AS (
    SELECT r.scenario_id, r.method_id, row_number() OVER (PARTITION BY r.curve ORDER BY r.cost, r.depth, r.standing) AS place
    FROM ranked r JOIN ranked best ON best.curve = r.curve AND best.standing = 1
    WHERE r.objection IS NULL AND iif(r.cost IS NULL,
        r.method_id = best.method_id AND r.depth <= best.depth AND r.samples <= best.samples, r.method_doubt <= best.method_doubt)
)
SELECT scenario_id, method_id, real_curve,
       row_number() OVER (PARTITION BY curve ORDER BY place IS NOT 1, standing),
       objection, failures, real_size, real_power, real_fdr, real_verdict, real_is_idle, real_is_high, real_samples,
       'held' IN (fdr_verdict, method_verdict)
FROM ranked LEFT JOIN chosen USING (scenario_id, method_id);
