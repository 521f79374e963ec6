-- What methods said in tasks that succeeded, why some were left out of a scenario, and the version
-- and the memory of other people's programs. A program may say something else on each dataset, so
-- notes that differ only in their numbers count as one, and only a method's commonest are shown.
WITH said AS (
    SELECT method,
           iif(count(DISTINCT message) > 1, 'for example: ', '') || min(message) AS message,
           count(DISTINCT scenario) AS scenarios,
           count(*) AS tasks,
           row_number() OVER (PARTITION BY method ORDER BY count(*) DESC, min(message)) AS place
    FROM task_log
    WHERE status = 'ok' AND message != ''
    GROUP BY method, without_numbers(task_log.message)
),
notes AS (
    SELECT method, 1 AS kind, 'version: ' || version AS message,
           count(DISTINCT scenario) AS scenarios, count(*) AS tasks
    FROM program_log
    WHERE version IS NOT NULL
    GROUP BY method, version
    UNION ALL
    SELECT method, 2, printf('peak memory: %.0f MB', max(peak_mb)), count(DISTINCT scenario), count(*)
    FROM program_log
    WHERE peak_mb IS NOT NULL
    GROUP BY method
    UNION ALL
    SELECT label, 3, 'left out: ' || left_out, count(DISTINCT scenario), 0
    FROM plan_records
    JOIN plan_methods ON id = method
    WHERE left_out IS NOT NULL
    GROUP BY label, left_out
    UNION ALL
    SELECT method, 4, message, scenarios, tasks
    FROM said
    WHERE place <= 10
    UNION ALL
    SELECT method, 5, count(*) || ' further notes are in the view task_log', max(scenarios), sum(tasks)
    FROM said
    WHERE place > 10
    GROUP BY method
)
SELECT method AS Method,
       message AS Note,
       scenarios AS Scenarios,
       tasks AS Tasks
FROM notes
ORDER BY method, kind, tasks DESC, message;
