-- The checks as text, under the headings that the terminal and the page show. Those after the
-- note are for the page alone.
SELECT verdict AS Verdict,
       c.scenario AS Scenario,
       method AS Method,
       iif(against = 'baseline', 'change in ', '')
           || metric
           || iif(threshold IS NULL, '', printf(' at %g', threshold)) AS Metric,
       CASE
           WHEN at_least IS NULL THEN printf('≤ %g', at_most)
           WHEN at_most IS NULL THEN printf('≥ %g', at_least)
           ELSE printf('%g to %g', at_least, at_most)
       END AS "Limit",
       iif(mean IS NULL, 'n/a', printf('%.4g', mean)) AS Mean,
       iif(low IS NULL, 'n/a', printf('%.4g to %.4g', low, high)) AS Interval,
       note AS Note,
       coalesce(label, c.scenario) AS label,
       iif(against = 'baseline', 'change in ', '')
           || CASE metric WHEN 'efdr' THEN 'FDR' WHEN 'type1' THEN 'type I error' ELSE replace(metric, 'auc', 'AUC') END
           || iif(threshold IS NULL, '', printf(' at %g', threshold))
           || iif(metric = 'power' AND depth < 1, ', among just the genes that pass at this depth,', '') AS plain_metric,
       low NOT NULL AND printf('%.4g', low) != printf('%.4g', high) AS has_width
FROM check_results c LEFT JOIN scenario_labels USING (scenario) LEFT JOIN plan_points ON plan_points.scenario = id
ORDER BY c.rowid;
