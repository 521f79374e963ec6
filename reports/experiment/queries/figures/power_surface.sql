-- A method's power at each number of cells and of samples, and whether that is the plan that is recommended.
SELECT samples AS x, printf('%,d cells', CAST(cells AS INTEGER)) AS y, power AS value,
       depth = :depth AND samples = :size AS mark
FROM power_curves
WHERE scenario = :curve AND method = :method
ORDER BY samples, cells DESC;
