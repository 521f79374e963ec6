-- The methods of one :standing, the worst first.
SELECT standings.*, label, nominal, min(judged) OVER () AS least_judged,
       sum(held) OVER () AS all_held, sum(judged) OVER () AS all_judged
FROM standings LEFT JOIN scenario_labels ON id = worst_id, nominal_fdr
WHERE standing = :standing
ORDER BY worst_fdr DESC, method_id;
