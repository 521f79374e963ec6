-- The values of an option, in the sweep's order, in those of a family's scenarios whose account has
-- a sentence. Binds :family, :option, :sentence, which may be '', and :only, a scenario's id or NULL.
SELECT value
FROM scenario_labels
CROSS JOIN plan_scenarios USING (id)
CROSS JOIN plan_parameters ON plan_parameters.scenario = id
WHERE scenario_labels.family = :family AND plan_parameters.name = :option
  AND instr(account, :sentence) > 0 AND id = coalesce(:only, id)
GROUP BY value
ORDER BY min(id);
