-- Which measures the report gives, and so must define. Binds the verdict limit. Always one row.
SELECT nominal, nominal * :verdict_limit AS "limit",
       count(fdr) AS has_fdr,
       count(fdr_verdict) AS is_judged,
       count(power) AS has_power,
       max(filtered) > 0 AND NOT EXISTS (SELECT 1 FROM plan_points WHERE cells NOT NULL) AS is_filtered,
       EXISTS (SELECT 1 FROM plan_points GROUP BY curve HAVING min(depth) < min(1, max(depth))) AS has_shallow,
       count(confirmed_calls) AS has_held_out,
       max(planned) > 1 AS has_replicates
FROM nominal_fdr LEFT JOIN outcome_values;
