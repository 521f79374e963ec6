-- Each method's verdicts on its FDR, over all the scenarios. Its `standing` is held, partly held,
-- unclear, seldom exceeded or exceeded. A rate that is just at the limit is judged to exceed it one
-- time in 40, so in a large sweep a few such verdicts say little.
CREATE TEMP VIEW IF NOT EXISTS standings AS
WITH judged AS (
    SELECT * FROM outcome_values
    WHERE is_main AND fdr_verdict NOT NULL AND scenario_id NOT IN (SELECT scenario FROM plan_points WHERE is_aside)
),
tallies AS (
    SELECT method_id, method, count(*) AS judged, avg(fdr) AS mean_fdr,
           sum(fdr_verdict = 'held') AS held, sum(fdr_verdict = 'exceeded') AS exceeded,
           max(iif(fdr_verdict = 'exceeded', fdr, NULL)) AS worst_fdr, scenario_id AS worst_id
    FROM judged GROUP BY method_id
)
SELECT *, (SELECT count(DISTINCT scenario_id) FROM judged) AS scenarios,
       CASE WHEN 40 * exceeded > judged THEN 'exceeded' WHEN exceeded THEN 'seldom exceeded'
            WHEN held = judged THEN 'held' WHEN held THEN 'partly held' ELSE 'unclear' END AS standing
FROM tallies;
