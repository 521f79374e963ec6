-- The scenarios in each row of the overview, at a level of :detail. 3 has a row for each scenario,
-- 2 for each band of each swept key, 1 for each family, and 0 one for all.
WITH families AS MATERIALIZED (
    SELECT family, min(id) AS first_id, count(*) AS size, count(*) OVER () = 1 AS is_alone
    FROM scenario_labels
    GROUP BY family
),
members AS (
    SELECT id, iif(setting IS NULL OR is_alone, '', family) AS heading,
           coalesce(setting, scenario) AS title, label, id AS place, 0 AS axis, 0 AS band
    FROM scenario_labels JOIN families USING (family)
    WHERE :detail = 3
    UNION ALL
    SELECT id, '', words, words, first_id, 0, 0
    FROM scenario_labels
    JOIN (SELECT *, iif(size = 1, family, family || ', ' || size || ' scenarios') AS words FROM families)
        USING (family)
    WHERE :detail IN (1, 2)
    UNION ALL
    SELECT id, iif(is_alone, title, family || ': ' || title), band_words,
           iif(is_alone, '', family || ', ') || title || ' ' || band_words, first_id, sweep_axis, band
    FROM banded_scenarios JOIN families USING (family)
    WHERE :detail = 2
    UNION ALL
    SELECT id, '', 'All scenarios', 'All scenarios', 0, 0, 0
    FROM scenario_labels
    WHERE :detail = 0
)
SELECT id, heading, title, label, dense_rank() OVER (ORDER BY place, axis, band) AS line
FROM members
WHERE EXISTS (SELECT 1 FROM outcome_values WHERE scenario_id = id)
ORDER BY line, id;
