-- How each method did on each scenario, at each usual nominal FDR. A method with only a score has a
-- row for each of its cutoffs instead, and only those rows have a cutoff_name. The main row is that
-- of the target's FDR or of 5%, or else of the first cutoff.
DELETE FROM outcome_values;
INSERT INTO outcome_values
WITH progress AS (
    SELECT scenario, method, scenario_id, method_id, score_name, replicates AS planned,
           count(iif(status = 'ok', 1, NULL)) AS done, count(iif(status = 'failed', 1, NULL)) AS failed,
           avg(seconds) AS seconds
    FROM current_records JOIN plan_methods ON plan_methods.id = method_id
    LEFT JOIN tasks ON tasks.record = current_records.record AND replicate <= replicates
    WHERE NOT only_describes
    GROUP BY scenario_id, method_id
),
overall AS (
    SELECT scenario, method,
           max(iif(metric = 'auc', mean, NULL)) AS auc_of_all,
           max(iif(metric = 'auc_after_filter', mean, NULL)) AS auc_after_filter,
           max(iif(metric = 'sensitivity_after_filter', mean, NULL)) AS format_1_power,
           max(iif(metric = 'sensitivity_after_filter', mcse, NULL)) AS format_1_mcse,
           max(iif(metric = 'untested', mean, NULL)) AS untested,
           max(iif(metric = 'filtered', mean, NULL)) AS filtered
    FROM metric_summary
    WHERE metric IN ('auc', 'auc_after_filter', 'sensitivity_after_filter', 'untested', 'filtered')
    GROUP BY scenario, method
),
-- An error rate is a mean over datasets, so a single one, such as a table, settles nothing. A
-- method that failed on some datasets has not shown that it holds its rate.
rates AS (
    SELECT *, CASE WHEN planned > 1 AND (metric = 'efdr' OR (metric = 'type1' AND threshold = nominal))
                   THEN replace(rate_verdict(mean, mcse, replicates, threshold), 'held', iif(failed, 'unclear', 'held'))
              END AS verdict
    FROM metric_summary JOIN progress USING (scenario, method), nominal_fdr
    WHERE metric IN ('efdr', 'type1', 'power', 'sensitivity', 'specificity', 'calls', 'confirmed',
                     'confirmed_calls', 'opposite_sign', 'power_of_depth_1_genes')
      AND (threshold IN (0.01, 0.05, 0.1, nominal) OR score_name NOT NULL)
),
by_level AS (
    SELECT scenario, method, threshold,
           max(iif(metric = 'efdr', mean, NULL)) AS fdr,
           max(iif(metric = 'efdr', mcse, NULL)) AS fdr_mcse,
           max(iif(metric = 'efdr', verdict, NULL)) AS fdr_verdict,
           max(iif(metric = 'type1', mean, NULL)) AS type1,
           max(iif(metric = 'type1', mcse, NULL)) AS type1_mcse,
           max(iif(metric = 'type1', verdict, NULL)) AS type1_verdict,
           max(iif(metric = 'power', mean, NULL)) AS own_power,
           max(iif(metric = 'power', mcse, NULL)) AS own_mcse,
           max(iif(metric = 'power_of_depth_1_genes', mean, NULL)) AS deeper_power,
           max(iif(metric = 'power_of_depth_1_genes', mcse, NULL)) AS deeper_mcse,
           max(iif(metric = 'sensitivity', mean, NULL)) AS sensitivity,
           max(iif(metric = 'sensitivity', mcse, NULL)) AS sensitivity_mcse,
           max(iif(metric = 'specificity', mean, NULL)) AS specificity,
           max(iif(metric = 'calls', mean, NULL)) AS calls,
           max(iif(metric = 'confirmed', mean, NULL)) AS confirmed,
           max(iif(metric = 'confirmed', mcse, NULL)) AS confirmed_mcse,
           max(iif(metric = 'confirmed_calls', mean, NULL)) AS confirmed_calls,
           max(iif(metric = 'opposite_sign', mean, NULL)) AS opposite,
           max(iif(metric = 'opposite_sign', mcse, NULL)) AS opposite_mcse
    FROM rates
    GROUP BY scenario, method, threshold
),
-- Power is counted among the DE genes that pass the filter, a share of sensitivity / power. A
-- shallower study would gain by losing its hardest genes, so along a curve those that pass at the
-- table's own depth count there too. A deeper study is judged on those genes alone. Of single cells
-- all the DE genes count, as no number of cells is a standard.
counted AS (
    SELECT progress.*, overall.*, by_level.*, nominal, curve NOT NULL AND deeper_power NOT NULL AS is_deeper,
           iif(curve IS NULL, 1, coalesce(min(1, sensitivity / own_power / first_value(sensitivity / own_power) OVER
               (PARTITION BY curve, method_id, size, threshold ORDER BY max(depth, 1 / depth), depth DESC)), 1)) AS kept,
           threshold = 0.05 AND score_name IS NULL AS is_at_5,
           cells NOT NULL AS counts_all
    FROM progress LEFT JOIN overall USING (scenario, method) LEFT JOIN by_level USING (scenario, method)
    LEFT JOIN plan_points ON plan_points.scenario = scenario_id, nominal_fdr
),
-- A store of format 1 has no `power`, but may have what equals it.
powered AS (
    SELECT *, coalesce(iif(counts_all, sensitivity, iif(is_deeper, deeper_power, own_power * kept)),
                       iif(filtered = 0, sensitivity, iif(is_at_5, format_1_power, NULL))) AS power,
           coalesce(iif(counts_all, sensitivity_mcse, iif(is_deeper, deeper_mcse, own_mcse * kept)),
                    iif(filtered = 0, sensitivity_mcse, iif(is_at_5, format_1_mcse, NULL))) AS power_mcse
    FROM counted
),
-- A method that finds next to nothing has not had its FDR put to the test.
rated AS (
    SELECT *, power < max(0.01, 0.1 * max(power) OVER (PARTITION BY scenario_id, threshold)) AS is_idle FROM powered
)
SELECT scenario_id, method_id, scenario, method, coalesce(threshold, nominal), iif(threshold IS NULL, NULL, score_name),
       threshold IS NULL OR threshold = iif(score_name IS NULL, nominal, min(threshold) OVER (PARTITION BY scenario_id, method_id)),
       planned, done, failed, seconds, fdr, fdr_mcse, fdr_verdict, type1, type1_mcse, type1_verdict,
       -- Whether a figure fills its symbol. On a single dataset it goes by the share that was seen.
       iif(planned = 1, fdr <= threshold, fdr_verdict = 'held'),
       power, power_mcse, is_idle,
       iif(fdr_verdict = 'held' AND NOT is_idle,
           rank() OVER (PARTITION BY scenario_id, threshold, fdr_verdict, is_idle ORDER BY power DESC), NULL),
       specificity, iif(filtered = 0, auc_of_all, auc_after_filter), calls, untested, filtered,
       confirmed, confirmed_mcse, confirmed_calls, opposite, opposite_mcse
FROM rated;
