-- A large sweep along one key: the mean over the scenarios in each of its bands.
-- Binds :family, then :axis.
WITH members AS (
    SELECT method, method_id, band, band_words, is_held, fdr, power
    FROM banded_scenarios
    CROSS JOIN outcome_values ON scenario_id = id
    WHERE family = :family AND sweep_axis = :axis AND threshold = 0.05 AND cutoff_name IS NULL
),
rates AS (
    SELECT 'FDR' AS panel, fdr AS rate, * FROM members
    UNION ALL
    SELECT 'Power', power, * FROM members
)
SELECT panel, method AS series, band AS x, avg(rate) AS y,
       band_words AS tick, NOT min(is_held) AS hollow
FROM rates
WHERE rate IS NOT NULL
GROUP BY panel, method_id, band
ORDER BY panel, method_id, band;
