-- The tables of today's format. An older store is first changed by the from_*.sql beside this, and
-- then gets the tables that it lacks. New columns go last, where ALTER TABLE puts them.
--
-- Results are filed in records, and never under names. A record is a "fit", which is a method on a
-- scenario's datasets, and one way of scoring it. The plan_ tables, which each run rewrites, say
-- which records the names now mean, and the views show only those. So a changed option hides old
-- results, and changing it back finds them.

-- The plan.
CREATE TABLE IF NOT EXISTS experiment (key TEXT PRIMARY KEY, value);
CREATE TABLE IF NOT EXISTS inputs (path TEXT PRIMARY KEY, hash TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS plan_scenarios (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE,
    family TEXT NOT NULL, simulator TEXT NOT NULL, revision INTEGER NOT NULL, replicates INTEGER NOT NULL,
    genes INTEGER NOT NULL, samples INTEGER NOT NULL, design TEXT NOT NULL, hypothesis TEXT NOT NULL,
    sweep_step INTEGER NOT NULL, keep_replicates INTEGER NOT NULL, datasets TEXT NOT NULL,
    is_fixed INTEGER NOT NULL, account TEXT, changes TEXT);
CREATE TABLE IF NOT EXISTS plan_parameters (scenario INTEGER NOT NULL, name TEXT NOT NULL, value,
    sweep_axis INTEGER, PRIMARY KEY (scenario, name));
-- `follows` is the package whose results a built-in method has, and `parameters` a JSON object.
CREATE TABLE IF NOT EXISTS plan_methods (id INTEGER PRIMARY KEY, label TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL, revision INTEGER NOT NULL, options TEXT NOT NULL, citation TEXT, score_name TEXT,
    only_describes INTEGER NOT NULL, follows TEXT, parameters TEXT NOT NULL DEFAULT '{}');
CREATE TABLE IF NOT EXISTS plan_records (scenario INTEGER NOT NULL, method INTEGER NOT NULL, record INTEGER,
    left_out TEXT, PRIMARY KEY (scenario, method));
CREATE TABLE IF NOT EXISTS function_sources (role TEXT NOT NULL, name TEXT NOT NULL, source_code TEXT NOT NULL,
    PRIMARY KEY (role, name));
-- Only with a target. A curve is the scenarios that differ only in their depth, their cells and
-- their group sizes. The depth is that of a whole sample, so it rises with the cells.
CREATE TABLE IF NOT EXISTS plan_points (scenario INTEGER PRIMARY KEY, curve TEXT NOT NULL, depth REAL NOT NULL,
    size INTEGER NOT NULL, is_balanced INTEGER NOT NULL, pilot_samples INTEGER NOT NULL,
    pilot_df INTEGER NOT NULL, pilot_reads REAL NOT NULL, block_column TEXT, is_paired INTEGER NOT NULL,
    counts_subjects INTEGER NOT NULL DEFAULT 0, layout TEXT, groups INTEGER NOT NULL DEFAULT 2,
    samples_per_subject INTEGER NOT NULL DEFAULT 0, crossed TEXT, effect TEXT, failed_libraries TEXT,
    is_aside INTEGER NOT NULL DEFAULT 0, conditions TEXT, own_unit TEXT, cells REAL, type_cells REAL, cell_type TEXT);
CREATE TABLE IF NOT EXISTS gene_counts (scenario TEXT NOT NULL, gene TEXT NOT NULL, sample TEXT NOT NULL,
    count REAL NOT NULL);
CREATE TABLE IF NOT EXISTS sample_map (scenario TEXT NOT NULL, sample TEXT NOT NULL, x REAL, y REAL);
CREATE TABLE IF NOT EXISTS dataset_quantiles (scenario TEXT NOT NULL, source TEXT NOT NULL,
    property TEXT NOT NULL, share REAL NOT NULL, value REAL NOT NULL);

-- The results. See answers.h and versions.h for those of other people's programs.
CREATE TABLE IF NOT EXISTS records (id INTEGER PRIMARY KEY, identity TEXT NOT NULL UNIQUE, gene_names BLOB,
    fit TEXT, version INTEGER NOT NULL DEFAULT 0, version_of INTEGER);
CREATE INDEX IF NOT EXISTS records_by_fit ON records (fit, version);
CREATE TABLE IF NOT EXISTS measures (id INTEGER PRIMARY KEY, metric TEXT NOT NULL, threshold REAL);
CREATE INDEX IF NOT EXISTS measures_by_name ON measures (metric, threshold);
CREATE TABLE IF NOT EXISTS tasks (id INTEGER PRIMARY KEY AUTOINCREMENT, record INTEGER NOT NULL,
    replicate INTEGER NOT NULL, status TEXT NOT NULL, message TEXT NOT NULL, seconds REAL NOT NULL,
    has_genes INTEGER NOT NULL, answer TEXT, program_version TEXT, peak_bytes REAL, UNIQUE (record, replicate));
CREATE TABLE IF NOT EXISTS answers (digest TEXT PRIMARY KEY, size INTEGER NOT NULL, deflated BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS unconfirmed (task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
    kind TEXT NOT NULL, digest TEXT NOT NULL, turn INTEGER NOT NULL, PRIMARY KEY (task, kind)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS task_values (task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
    measure INTEGER NOT NULL, value REAL NOT NULL, PRIMARY KEY (task, measure)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS task_type_values (task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
    cell_type TEXT NOT NULL, measure INTEGER NOT NULL, value REAL NOT NULL,
    PRIMARY KEY (task, cell_type, measure)) WITHOUT ROWID;
-- gene_table.c adds the other columns, and task_details says what its d1, d2, ... hold for each task.
CREATE TABLE IF NOT EXISTS task_genes (task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
    position INTEGER NOT NULL, gene TEXT NOT NULL, de INTEGER, true_log2fc REAL, status TEXT NOT NULL,
    cell_type TEXT, d1 REAL, PRIMARY KEY (task, position)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS task_details (task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
    slot INTEGER NOT NULL, name TEXT NOT NULL, PRIMARY KEY (task, slot)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS task_profiles (task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
    rank INTEGER NOT NULL, gene TEXT NOT NULL, position INTEGER NOT NULL, sample TEXT NOT NULL, count REAL,
    condition INTEGER, PRIMARY KEY (task, rank, position)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS task_pvalues (task INTEGER PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,
    pvalues BLOB NOT NULL, calls BLOB);

-- A search's scores of one dataset, as little-endian doubles. Like tasks, they outlast the plan.
CREATE TABLE IF NOT EXISTS search_probes (fit TEXT NOT NULL, replicate INTEGER NOT NULL, scores BLOB NOT NULL,
    needs_program INTEGER NOT NULL, PRIMARY KEY (fit, replicate));
-- What it searched, and what it found. Shards may each find a `kind` of failure, in scenarios that differ.
-- `entries` is YAML with the scenario and the method, as an experiment has them.
CREATE TABLE IF NOT EXISTS search_keys (space TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
    is_range INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS search_failures (id TEXT PRIMARY KEY, kind TEXT NOT NULL, method TEXT NOT NULL,
    space TEXT NOT NULL, scenario TEXT NOT NULL, causes TEXT NOT NULL, metric TEXT NOT NULL, threshold REAL,
    is_share INTEGER NOT NULL, at_least REAL, at_most REAL, bound REAL NOT NULL, mean REAL NOT NULL, mcse REAL,
    replicates INTEGER NOT NULL, message TEXT, entries TEXT NOT NULL, shard INTEGER NOT NULL, shards INTEGER NOT NULL);
-- The metric as one cause moves, and the others stay as in the failure.
CREATE TABLE IF NOT EXISTS search_onsets (failure TEXT NOT NULL, axis INTEGER NOT NULL, step INTEGER NOT NULL,
    key TEXT NOT NULL, value TEXT NOT NULL, is_reported INTEGER NOT NULL, mean REAL NOT NULL, low REAL, high REAL,
    PRIMARY KEY (failure, axis, step));
CREATE TABLE IF NOT EXISTS search_ended (shard INTEGER NOT NULL, shards INTEGER NOT NULL, PRIMARY KEY (shard, shards));
-- A row for each limit of each check, once the method's search is over. search/findings.h explains the rest.
CREATE TABLE IF NOT EXISTS search_efforts (shard INTEGER NOT NULL, shards INTEGER NOT NULL, method TEXT NOT NULL,
    space TEXT NOT NULL, goal INTEGER NOT NULL, metric TEXT NOT NULL, threshold REAL, is_share INTEGER NOT NULL,
    sign INTEGER NOT NULL, bound REAL NOT NULL, points INTEGER NOT NULL, even_draws INTEGER NOT NULL,
    refused INTEGER NOT NULL, explored INTEGER NOT NULL, pursued INTEGER NOT NULL, scored INTEGER NOT NULL,
    unseen_excess REAL, is_cut_short INTEGER NOT NULL, failed INTEGER NOT NULL, message TEXT,
    PRIMARY KEY (shard, shards, method, space, goal));

-- SQLite may be built without sqrt, so summaries are computed in C and kept.
CREATE TABLE IF NOT EXISTS summaries (id INTEGER PRIMARY KEY, record INTEGER NOT NULL,
    replicates INTEGER NOT NULL, basis TEXT NOT NULL, UNIQUE (record, replicates));
CREATE TABLE IF NOT EXISTS summary_values (summary INTEGER NOT NULL REFERENCES summaries ON DELETE CASCADE,
    measure INTEGER NOT NULL, mean REAL NOT NULL, mcse REAL, replicates INTEGER NOT NULL,
    PRIMARY KEY (summary, measure)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS summary_type_values (summary INTEGER NOT NULL REFERENCES summaries ON DELETE CASCADE,
    measure INTEGER NOT NULL, mean REAL NOT NULL, mcse REAL, replicates INTEGER NOT NULL, cell_type TEXT NOT NULL,
    PRIMARY KEY (summary, cell_type, measure)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS summary_genes (summary INTEGER NOT NULL REFERENCES summaries ON DELETE CASCADE,
    position INTEGER NOT NULL, metric TEXT NOT NULL, gene TEXT NOT NULL, value REAL NOT NULL,
    PRIMARY KEY (summary, position, metric)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS method_differences (scenario TEXT NOT NULL, method TEXT NOT NULL, other TEXT NOT NULL,
    metric TEXT NOT NULL, threshold REAL, mean REAL NOT NULL, mcse REAL, replicates INTEGER NOT NULL);

-- What engine/judge makes of them. Its queries explain the columns.
CREATE TABLE IF NOT EXISTS outcome_values (scenario_id INTEGER, method_id INTEGER, scenario TEXT, method TEXT,
    threshold REAL, cutoff_name TEXT, is_main INTEGER, planned INTEGER, done INTEGER, failed INTEGER, seconds REAL,
    fdr REAL, fdr_mcse REAL, fdr_verdict TEXT, type1 REAL, type1_mcse REAL, type1_verdict TEXT, is_held INTEGER,
    power REAL, power_mcse REAL, is_idle INTEGER, rank INTEGER, specificity REAL, auc REAL, calls REAL,
    untested REAL, filtered REAL, confirmed REAL, confirmed_mcse REAL, confirmed_calls REAL, opposite REAL,
    opposite_mcse REAL, PRIMARY KEY (scenario_id, method_id, threshold)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS size_values (scenario_id INTEGER NOT NULL, method_id INTEGER NOT NULL, unrounded REAL,
    samples INTEGER, low INTEGER, high INTEGER, samples_for_power INTEGER, failed INTEGER NOT NULL,
    needed_layout TEXT, cost REAL);
CREATE TABLE IF NOT EXISTS advice_values (scenario_id INTEGER, method_id INTEGER, real_curve TEXT,
    preference INTEGER, objection TEXT, failures INTEGER, real_size INTEGER, real_power REAL, real_fdr REAL,
    real_verdict TEXT, real_is_idle INTEGER, real_is_high INTEGER, real_samples INTEGER, holds_fdr INTEGER,
    PRIMARY KEY (scenario_id, method_id));
CREATE TABLE IF NOT EXISTS check_results (scenario TEXT NOT NULL, method TEXT NOT NULL, metric TEXT NOT NULL,
    threshold REAL, against TEXT NOT NULL, at_least REAL, at_most REAL, mean REAL, low REAL, high REAL,
    replicates INTEGER, verdict TEXT NOT NULL, note TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS claim_values (id TEXT PRIMARY KEY, description TEXT, paper NUMERIC, measured,
    verdict TEXT NOT NULL, tolerance TEXT NOT NULL, kind TEXT NOT NULL DEFAULT 'paper', reason TEXT);

-- And the reports' words for that.
CREATE TABLE IF NOT EXISTS finding (topic TEXT NOT NULL, text TEXT NOT NULL);
