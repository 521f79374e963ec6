-- The outcomes at the nominal FDR, or at each of a method's own cutoffs.
SELECT outcome_values.*, label, scenario_id IN drawn_scenarios AS is_drawn
FROM outcome_values
JOIN scenario_labels ON id = scenario_id
WHERE is_main OR cutoff_name IS NOT NULL
ORDER BY scenario_id, method_id, threshold;
