-- The outcomes at the nominal FDR, or at each of a method's own cutoffs.
SELECT o.*, label, scenario_id IN drawn_scenarios AS is_drawn, 100 * untested AS untested_percent,
       method || iif(cutoff_name IS NULL, '', printf(', %s > %g', cutoff_name, threshold)) AS method_at,
       iif(done = planned, '', done || ' of ') || planned AS runs,
       scenario_id IS NOT lag(scenario_id) OVER in_order AS starts_scenario
FROM outcome_values o
JOIN scenario_labels ON id = scenario_id
WHERE is_main OR cutoff_name IS NOT NULL
WINDOW in_order AS (ORDER BY scenario_id, method_id, threshold)
ORDER BY scenario_id, method_id, threshold;
