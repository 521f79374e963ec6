-- The checks counted, in a row for each method that failed one, or in one row if none did.
SELECT *, (SELECT count(*) FROM task_log WHERE status = 'failed') AS failed_tasks
FROM (SELECT count(*) AS checks, sum(verdict = 'pass') AS passed, sum(verdict = 'fail') AS failed,
             sum(verdict = 'inconclusive') AS unsettled FROM check_results)
LEFT JOIN (SELECT method, min(rowid) AS place FROM check_results WHERE verdict = 'fail' GROUP BY method)
WHERE checks > 0
ORDER BY place;
