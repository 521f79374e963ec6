-- The checks counted, in a row for each method that failed one, or in one row if none did.
SELECT *, CASE WHEN failed OR EXISTS (SELECT 1 FROM task_log WHERE status = 'failed') THEN 'fail'
               WHEN unsettled THEN 'inconclusive' ELSE 'pass' END AS overall
FROM (SELECT count(*) AS checks, sum(verdict = 'pass') AS passed, sum(verdict = 'fail') AS failed,
             sum(verdict = 'inconclusive') AS unsettled FROM check_results)
LEFT JOIN (SELECT method, min(rowid) AS place FROM check_results WHERE verdict = 'fail' GROUP BY method)
WHERE checks > 0
ORDER BY place;
