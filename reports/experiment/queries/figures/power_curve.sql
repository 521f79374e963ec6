-- A method's power along a curve, and along its test on real samples. The series is put into words later.
SELECT '' AS series, samples AS x, power AS y, max(power - 2 * coalesce(mcse, 0), 0) AS low,
       min(power + 2 * coalesce(mcse, 0), 1) AS high, verdict = 'exceeded' AS hollow,
       scenario = :real_curve AS is_real, depth, cells
FROM power_curves
WHERE scenario IN (:real_curve, :curve) AND method = :method
ORDER BY is_real, depth DESC, samples;
