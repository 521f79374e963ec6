-- How far the run has come. Always one row.
SELECT (SELECT sum(replicates) FROM current_records) AS planned,
       (SELECT sum(replicates) FROM current_records) - (SELECT count(*) FROM task_log) AS missing,
       (SELECT count(*) FROM current_tasks JOIN waiting_tasks USING (task)) AS waiting,
       (SELECT count(*) FROM task_log WHERE status = 'failed') AS failed;
