SELECT *, (SELECT count(*) > 1 FROM plan_scenarios) AS has_spaces, mean > bound AS is_over FROM distinct_failures;
