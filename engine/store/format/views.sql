-- The views of today's format. gene_table.c adds gene_results and gene_details.
CREATE VIEW current_records AS
SELECT s.name AS scenario, m.label AS method, c.record, s.replicates, s.keep_replicates,
       s.id AS scenario_id, m.id AS method_id
FROM plan_records c JOIN plan_scenarios s ON s.id = c.scenario JOIN plan_methods m ON m.id = c.method
WHERE c.record IS NOT NULL;

CREATE VIEW current_tasks AS
SELECT c.scenario, t.replicate, c.method, t.status, t.message, t.seconds, t.id AS task,
       t.replicate <= c.keep_replicates AS is_kept
FROM current_records c JOIN tasks t ON t.record = c.record AND t.replicate <= c.replicates;

CREATE VIEW current_summaries AS
SELECT c.scenario, c.method, u.id AS summary
FROM current_records c JOIN summaries u ON u.record = c.record AND u.replicates = c.replicates;

CREATE VIEW kept_tasks AS SELECT scenario, replicate, method, task FROM current_tasks WHERE is_kept AND status = 'ok';
CREATE VIEW waiting_tasks AS SELECT DISTINCT task FROM unconfirmed WHERE turn > 0;
CREATE VIEW task_log AS SELECT scenario, replicate, method, status, message, seconds FROM current_tasks;

CREATE VIEW program_log AS
SELECT c.scenario, c.replicate, c.method, t.program_version AS version, t.peak_bytes / 1e6 AS peak_mb, c.seconds
FROM current_tasks c JOIN tasks t ON t.id = c.task
WHERE coalesce(t.answer, t.program_version, t.peak_bytes) NOT NULL;

CREATE VIEW replicate_metrics AS
SELECT scenario, replicate, method, metric, threshold, value
FROM current_tasks JOIN task_values USING (task) JOIN measures ON measures.id = measure;

-- Measures are numbered as tasks end, so their ids must not show in the order of the rows.
CREATE VIEW metric_summary AS
SELECT scenario, method, metric, threshold, mean, mcse, v.replicates
FROM current_records JOIN summaries u USING (record, replicates)
JOIN summary_values v ON v.summary = u.id JOIN measures ON measures.id = measure
ORDER BY scenario_id, method_id, metric, threshold;

CREATE VIEW cell_type_metrics AS
SELECT scenario, replicate, method, cell_type, metric, threshold, value
FROM current_tasks JOIN task_type_values USING (task) JOIN measures ON measures.id = measure;

CREATE VIEW cell_type_summary AS
SELECT scenario, method, cell_type, metric, threshold, mean, mcse, v.replicates
FROM current_records JOIN summaries u USING (record, replicates)
JOIN summary_type_values v ON v.summary = u.id JOIN measures ON measures.id = measure
ORDER BY scenario_id, method_id, cell_type, metric, threshold;

CREATE VIEW gene_metrics AS
SELECT scenario, method, gene, metric, value FROM current_summaries JOIN summary_genes USING (summary);

CREATE VIEW top_gene_counts AS
SELECT scenario, replicate, method, rank, gene, position, sample, count, condition
FROM kept_tasks JOIN task_profiles USING (task);

-- R gives a column one type, and would read 15x15 among numbers as 15. So no view mixes types.
CREATE VIEW scenario_parameters AS
SELECT s.name AS scenario, p.name, CAST(p.value AS TEXT) AS value
FROM plan_parameters p JOIN plan_scenarios s ON s.id = p.scenario;

CREATE VIEW method_parameters AS
SELECT m.label AS method, p.key AS name, CAST(p.value AS TEXT) AS value FROM plan_methods m, json_each(m.parameters) p;

CREATE VIEW claim_results AS
SELECT id, description, iif(has_text, CAST(paper AS TEXT), paper) AS paper,
       iif(has_text, CAST(measured AS TEXT), measured) AS measured, verdict, tolerance, kind, reason
FROM claim_values, (SELECT max('text' IN (typeof(paper), typeof(measured))) AS has_text FROM claim_values)
ORDER BY claim_values.rowid;

CREATE VIEW outcomes AS
SELECT scenario, method, threshold, cutoff_name, done AS replicates, failed, fdr, fdr_mcse, fdr_verdict,
       type1, type1_mcse, type1_verdict, power, power_mcse, is_idle, rank, auc, calls
FROM outcome_values WHERE is_main OR cutoff_name NOT NULL
ORDER BY scenario_id, method_id, threshold;

-- Those that hold any error rate by calling next to nothing, in every scenario that has DE genes.
CREATE VIEW idle_methods AS
SELECT method FROM outcome_values WHERE power NOT NULL GROUP BY method_id HAVING min(is_idle);

-- Each kind once, the worst first for each method and metric.
CREATE VIEW distinct_failures AS
SELECT f.* FROM search_failures f JOIN plan_methods m ON label = method
WHERE f.id = (SELECT min(id) FROM search_failures WHERE kind = f.kind)
ORDER BY m.id, metric, threshold, abs(mean - bound) DESC, f.id;

CREATE VIEW failures AS
SELECT method, scenario, metric, mean, mcse, causes, threshold, at_least, at_most, replicates FROM distinct_failures;

CREATE VIEW plan_target AS
SELECT p.value AS power, f.value AS fdr, l.value AS fdr_limit,
       (SELECT value FROM experiment WHERE key = 'sample_cost') AS sample_cost,
       (SELECT value FROM experiment WHERE key = 'million_reads_cost') AS million_reads_cost,
       coalesce((SELECT value FROM experiment WHERE key = 'cell_cost'), 0) AS cell_cost
FROM experiment p, experiment f, experiment l
WHERE p.key = 'target_power' AND f.key = 'target_fdr' AND l.key = 'target_fdr_limit';

CREATE VIEW nominal_fdr AS SELECT coalesce((SELECT fdr FROM plan_target), 0.05) AS nominal;

CREATE VIEW curve_points AS
SELECT o.*, curve, depth, size, layout, groups, pilot_df, cells, cell_type,
       max(samples_per_subject, 1)
           * (sample_cost + million_reads_cost * depth * pilot_reads / 1e6 + cell_cost * coalesce(cells, 0)) AS unit_cost,
       min(scenario_id) OVER (PARTITION BY curve) AS curve_id,
       o.fdr <= fdr_limit AS is_within_limit
FROM outcome_values o JOIN plan_points p ON p.scenario = scenario_id, plan_target
WHERE is_main AND cutoff_name IS NULL;

CREATE VIEW power_curves AS
SELECT curve AS scenario, method, depth, size AS samples, power, power_mcse AS mcse, fdr, fdr_mcse,
       done AS replicates, fdr_verdict AS verdict, scenario AS setting, cells, cell_type
FROM curve_points WHERE power NOT NULL AND fdr NOT NULL
ORDER BY curve_id, method_id, depth, size, scenario_id;

CREATE VIEW sample_sizes AS
SELECT curve AS scenario, method, depth, samples, low, high, samples_for_power, fdr, fdr_verdict AS verdict,
       preference, objection, cost, needed_layout AS group_sizes, cells, cell_type
FROM size_values z JOIN curve_points USING (scenario_id, method_id) LEFT JOIN advice_values USING (scenario_id, method_id)
ORDER BY z.rowid;
