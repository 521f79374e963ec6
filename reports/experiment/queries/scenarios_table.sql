-- A row for each family: a scenario as the experiment's file gives it, before its sweep is expanded.
WITH measured AS (
    SELECT family, value, iif(value IS NULL, 'n/a', printf('%.2f', value)) AS bcv
    FROM plan_scenarios
    LEFT JOIN plan_parameters ON scenario = id AND plan_parameters.name = 'measured_bcv'
    ORDER BY id
),
spreads AS (
    -- Of each scenario of the sweep in its order, or their range if they are many.
    SELECT family,
           CASE WHEN count(*) <= 12 THEN group_concat(bcv, ', ')
                WHEN count(value) = 0 THEN 'n/a'
                ELSE printf('%.2f to %.2f', min(value), max(value)) END AS bcvs
    FROM measured
    GROUP BY family
),
firsts AS (
    SELECT min(id) AS id, family, simulator, design, hypothesis FROM plan_scenarios GROUP BY family
)
SELECT family AS Scenario,
       simulator AS Simulator,
       design AS Design,
       hypothesis AS Tests,
       bcvs AS "BCV at high counts, measured on replicate 1",
       (SELECT group_concat(name || ': ' || words, '; ')
        FROM plan_parameters
        JOIN value_words USING (name, value)
        WHERE scenario = firsts.id AND sweep_axis IS NULL AND name != 'simulator'
       ) AS "Fixed parameters"
FROM firsts
JOIN spreads USING (family)
ORDER BY id;
