-- The methods in falling order of a :measure, on the outcomes of a :scope. Only the scenarios on which
-- all of them have it count, so none gains by sitting out a hard one. Under the scope 'judged' a
-- method is left out by its verdicts alone, if it exceeds the FDR.
WITH entries AS (
    SELECT scenario_id, method_id, method,
           CASE :measure WHEN 'fdr' THEN fdr WHEN 'power' THEN power WHEN 'auc' THEN auc WHEN 'calls' THEN calls
                         WHEN 'confirmed' THEN confirmed WHEN 'confirmed_calls' THEN confirmed_calls END AS value
    FROM outcome_values
    WHERE is_main AND value NOT NULL
      AND CASE :scope WHEN 'single' THEN planned = 1 AND cutoff_name IS NULL
                      WHEN 'judged' THEN fdr_verdict NOT NULL
                           AND method_id NOT IN (SELECT method_id FROM standings WHERE standing = 'exceeded')
                      ELSE 1 END
),
means AS (
    SELECT method_id, method, avg(value) AS mean, count(*) AS scenarios
    FROM entries
    WHERE scenario_id IN (SELECT scenario_id FROM entries GROUP BY 1
                          HAVING count(*) = (SELECT count(DISTINCT method_id) FROM entries))
    GROUP BY method_id
)
SELECT method, mean, means.scenarios, standing,
       EXISTS (SELECT 1 FROM standings WHERE standing = 'exceeded') AS has_barred
FROM means LEFT JOIN (SELECT method_id, standing FROM standings) USING (method_id)
ORDER BY mean DESC, method_id;
