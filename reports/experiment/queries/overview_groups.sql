-- Each method in each group of the overview, at a level of :detail. 3 has a group for each scenario,
-- 2 for each band of each swept key, 1 for each family, and 0 one for all.
WITH families AS (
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
),
lines AS (
    SELECT *, dense_rank() OVER (ORDER BY place, axis, band) AS line
    FROM members WHERE EXISTS (SELECT 1 FROM outcome_values WHERE scenario_id = id)
),
methods AS (SELECT method_id, method, count(*) OVER () AS methods FROM outcome_values GROUP BY method_id)
SELECT heading, title, label, m.*, max(count(*)) OVER () > 1 AS is_summed_up, count(o.method_id) AS scenarios,
       count(fdr_verdict) AS judged, sum(fdr_verdict = 'held') AS held, sum(fdr_verdict = 'unclear') AS unclear,
       sum(fdr_verdict = 'exceeded') AS exceeded, avg(fdr) AS fdr, avg(power) AS power, avg(confirmed) AS confirmed,
       avg(auc) AS auc, avg(calls) AS calls, max(cutoff_name) AS cutoff_name, max(threshold) AS threshold
FROM lines CROSS JOIN methods m
LEFT JOIN outcome_values o ON scenario_id = id AND o.method_id = m.method_id AND is_main
GROUP BY line, m.method_id
ORDER BY line, m.method_id;
