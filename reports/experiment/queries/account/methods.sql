-- The methods that ran on a family, of which some may have been left out of part of its sweep. A
-- label that hides a built-in method's name is explained. Binds :settings, the size of that sweep,
-- then :family.
WITH ran AS (
    SELECT method, plan_methods.label,
           iif(name = 'external' OR instr(plan_methods.label, name) = 1, '', '; ' || name)
               || coalesce('; with the design ' || json_extract(parameters, '$.design'), '')
               || iif(count(*) < :settings, printf('; in %d of the %d settings', count(*), :settings), '')
               AS details
    FROM scenario_labels
    CROSS JOIN plan_records ON plan_records.scenario = scenario_labels.id
    CROSS JOIN plan_methods ON plan_methods.id = method
    WHERE family = :family AND record IS NOT NULL
    GROUP BY method
)
SELECT label || iif(details = '', '', ' (' || substr(details, 3) || ')') AS words
FROM ran
ORDER BY method;
