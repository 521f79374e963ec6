/* Results are filed in "cells", and never under names. A cell is a "fit", which is a method on a
 * scenario's datasets, and one way of scoring it. The plan_ tables, which each run rewrites, say
 * which cells the names now mean, and the views show only those. So a changed option hides old
 * results, and changing it back finds them. */
#include "store/schema.h"

#include "base/system/files.h"
#include "store/gene_table.h"

#include <arpa/inet.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    APPLICATION_ID = 0x64656265 /* "debe" */
};

static const char plan_tables[] =
    "CREATE TABLE experiment (key TEXT PRIMARY KEY, value);"
    "CREATE TABLE inputs (path TEXT PRIMARY KEY, hash TEXT NOT NULL);"
    "CREATE TABLE plan_scenarios (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE,"
    "  family TEXT NOT NULL, simulator TEXT NOT NULL, revision INTEGER NOT NULL,"
    "  replicates INTEGER NOT NULL, genes INTEGER NOT NULL, samples INTEGER NOT NULL,"
    "  design TEXT NOT NULL, hypothesis TEXT NOT NULL, sweep_step INTEGER NOT NULL,"
    "  keep_replicates INTEGER NOT NULL, datasets TEXT NOT NULL, is_fixed INTEGER NOT NULL, "
    "account TEXT);"
    "CREATE TABLE plan_parameters (scenario INTEGER NOT NULL, name TEXT NOT NULL, value,"
    "  sweep_axis INTEGER, PRIMARY KEY (scenario, name));"
    "CREATE TABLE plan_methods (id INTEGER PRIMARY KEY, label TEXT NOT NULL UNIQUE,"
    "  name TEXT NOT NULL, revision INTEGER NOT NULL, options TEXT NOT NULL, citation TEXT,"
    "  score_name TEXT, only_describes INTEGER NOT NULL);"
    "CREATE TABLE gene_counts (scenario TEXT NOT NULL, gene TEXT NOT NULL, sample TEXT NOT NULL,"
    "  count REAL NOT NULL);"
    "CREATE TABLE sample_map (scenario TEXT NOT NULL, sample TEXT NOT NULL, x REAL, y REAL);"
    "CREATE TABLE dataset_quantiles (scenario TEXT NOT NULL, source TEXT NOT NULL,"
    "  property TEXT NOT NULL, share REAL NOT NULL, value REAL NOT NULL);"
    "CREATE TABLE plan_cells (scenario INTEGER NOT NULL, method INTEGER NOT NULL, cell INTEGER,"
    "  left_out TEXT, PRIMARY KEY (scenario, method));";

static const char result_tables[] =
    "CREATE TABLE cells (id INTEGER PRIMARY KEY, identity TEXT NOT NULL UNIQUE, gene_names BLOB);"
    "CREATE TABLE measures (id INTEGER PRIMARY KEY, metric TEXT NOT NULL, threshold REAL);"
    "CREATE INDEX measures_by_name ON measures (metric, threshold);"
    "CREATE TABLE tasks (id INTEGER PRIMARY KEY AUTOINCREMENT, cell INTEGER NOT NULL,"
    "  replicate INTEGER NOT NULL, status TEXT NOT NULL, message TEXT NOT NULL,"
    "  seconds REAL NOT NULL, has_genes INTEGER NOT NULL, UNIQUE (cell, replicate));"
    "CREATE TABLE task_values (task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,"
    "  measure INTEGER NOT NULL, value REAL NOT NULL, PRIMARY KEY (task, measure)) WITHOUT ROWID;"
    "CREATE TABLE task_genes (task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,"
    "  position INTEGER NOT NULL, gene TEXT NOT NULL, de INTEGER, true_log2fc REAL, mean REAL,"
    "  log2fc REAL, statistic REAL, pvalue REAL, padj REAL, score REAL, status TEXT NOT NULL,"
    "  d1 REAL, d2 REAL, d3 REAL, d4 REAL, d5 REAL, d6 REAL, d7 REAL, d8 REAL, d9 REAL, d10 REAL,"
    "  d11 REAL, d12 REAL, PRIMARY KEY (task, position)) WITHOUT ROWID;"
    /* What the columns d1, d2, ... hold for each task. */
    "CREATE TABLE task_details (task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,"
    "  slot INTEGER NOT NULL, name TEXT NOT NULL, PRIMARY KEY (task, slot)) WITHOUT ROWID;"
    "CREATE TABLE task_profiles (task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,"
    "  rank INTEGER NOT NULL, gene TEXT NOT NULL, position INTEGER NOT NULL, sample TEXT NOT NULL,"
    "  count REAL, condition INTEGER, PRIMARY KEY (task, rank, position)) WITHOUT ROWID;"
    "CREATE TABLE task_pvalues (task INTEGER PRIMARY KEY REFERENCES tasks ON DELETE CASCADE,"
    "  pvalues BLOB NOT NULL);"
    /* SQLite may be built without sqrt, so summaries are computed in C and kept. */
    "CREATE TABLE summaries (id INTEGER PRIMARY KEY, cell INTEGER NOT NULL,"
    "  replicates INTEGER NOT NULL, basis TEXT NOT NULL, UNIQUE (cell, replicates));"
    "CREATE TABLE summary_values (summary INTEGER NOT NULL REFERENCES summaries ON DELETE CASCADE,"
    "  measure INTEGER NOT NULL, mean REAL NOT NULL, mcse REAL, replicates INTEGER NOT NULL,"
    "  PRIMARY KEY (summary, measure)) WITHOUT ROWID;"
    "CREATE TABLE summary_genes (summary INTEGER NOT NULL REFERENCES summaries ON DELETE CASCADE,"
    "  position INTEGER NOT NULL, metric TEXT NOT NULL, gene TEXT NOT NULL, value REAL NOT NULL,"
    "  PRIMARY KEY (summary, position, metric)) WITHOUT ROWID;"
    "CREATE TABLE method_differences (scenario TEXT NOT NULL, method TEXT NOT NULL,"
    "  other TEXT NOT NULL, metric TEXT NOT NULL, threshold REAL, mean REAL NOT NULL, mcse REAL,"
    "  replicates INTEGER NOT NULL);"
    "CREATE TABLE check_results (scenario TEXT NOT NULL, method TEXT NOT NULL,"
    "  metric TEXT NOT NULL, threshold REAL, against TEXT NOT NULL, at_least REAL, at_most REAL,"
    "  mean REAL, low REAL, high REAL, replicates INTEGER, verdict TEXT NOT NULL, note TEXT NOT "
    "NULL);"
    "CREATE TABLE claim_results (id TEXT PRIMARY KEY, description TEXT, paper NUMERIC,"
    "  measured, verdict TEXT NOT NULL, tolerance TEXT NOT NULL);";

static const char views[] =
    "CREATE VIEW current_cells AS SELECT s.name AS scenario, m.label AS method, c.cell,"
    "  s.replicates, s.keep_replicates, s.id AS scenario_id, m.id AS method_id FROM plan_cells c"
    "  JOIN plan_scenarios s ON s.id = c.scenario JOIN plan_methods m ON m.id = c.method"
    "  WHERE c.cell IS NOT NULL;"
    "CREATE VIEW current_tasks AS SELECT c.scenario, t.replicate, c.method, t.status, t.message,"
    "  t.seconds, t.id AS task, t.replicate <= c.keep_replicates AS is_kept FROM current_cells c"
    "  JOIN tasks t ON t.cell = c.cell AND t.replicate <= c.replicates;"
    "CREATE VIEW current_summaries AS SELECT c.scenario, c.method, u.id AS summary"
    "  FROM current_cells c JOIN summaries u ON u.cell = c.cell AND u.replicates = c.replicates;"
    "CREATE VIEW task_log AS SELECT scenario, replicate, method, status, message, seconds"
    "  FROM current_tasks;"
    "CREATE VIEW replicate_metrics AS SELECT scenario, replicate, method, metric, threshold, value"
    "  FROM current_tasks JOIN task_values USING (task) JOIN measures ON measures.id = measure;"
    "CREATE VIEW metric_summary AS SELECT scenario, method, metric, threshold, mean, mcse,"
    "  replicates FROM current_summaries JOIN summary_values USING (summary)"
    "  JOIN measures ON measures.id = measure;"
    "CREATE VIEW scenario_parameters AS SELECT s.name AS scenario, p.name, p.value"
    "  FROM plan_parameters p JOIN plan_scenarios s ON s.id = p.scenario;"
    "CREATE VIEW kept_tasks AS SELECT scenario, replicate, method, task FROM current_tasks"
    "  WHERE is_kept AND status = 'ok';"
    "CREATE VIEW gene_results AS SELECT scenario, replicate, method, gene, de, true_log2fc, mean,"
    "  log2fc, statistic, pvalue, padj, score, status FROM kept_tasks JOIN task_genes USING (task);"
    "CREATE VIEW gene_details AS SELECT scenario, replicate, method, gene, name, CASE slot"
    "  WHEN 1 THEN d1 WHEN 2 THEN d2 WHEN 3 THEN d3 WHEN 4 THEN d4 WHEN 5 THEN d5 WHEN 6 THEN d6"
    "  WHEN 7 THEN d7 WHEN 8 THEN d8 WHEN 9 THEN d9 WHEN 10 THEN d10 WHEN 11 THEN d11 ELSE d12 END"
    "  AS value FROM kept_tasks JOIN task_details USING (task) JOIN task_genes USING (task);"
    "CREATE VIEW top_gene_counts AS SELECT scenario, replicate, method, rank, gene, position, "
    "sample,"
    "  count, condition FROM kept_tasks JOIN task_profiles USING (task);"
    "CREATE VIEW gene_metrics AS SELECT scenario, method, gene, metric, value"
    "  FROM current_summaries JOIN summary_genes USING (summary);";

/* See answers.h and versions.h. */
static const char answer_tables[] =
    "ALTER TABLE tasks ADD COLUMN answer TEXT;"
    "CREATE TABLE answers (digest TEXT PRIMARY KEY, size INTEGER NOT NULL, deflated BLOB NOT NULL);"
    "ALTER TABLE cells ADD COLUMN fit TEXT;"
    "ALTER TABLE cells ADD COLUMN version INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE cells ADD COLUMN version_of INTEGER;"
    "CREATE INDEX cells_by_fit ON cells (fit, version);";

/* R gives a column one type, and would read 15x15 among numbers as 15. So no view mixes types. */
static const char views_of_one_type[] =
    "DROP VIEW scenario_parameters;"
    "CREATE VIEW scenario_parameters AS SELECT s.name AS scenario, p.name,"
    "  CAST(p.value AS TEXT) AS value"
    "  FROM plan_parameters p JOIN plan_scenarios s ON s.id = p.scenario;"
    "ALTER TABLE claim_results RENAME TO claim_values;"
    "ALTER TABLE claim_values ADD COLUMN kind TEXT NOT NULL DEFAULT 'paper';"
    "ALTER TABLE claim_values ADD COLUMN reason TEXT;"
    "CREATE VIEW claim_results AS SELECT id, description,"
    "  iif(has_text, CAST(paper AS TEXT), paper) AS paper,"
    "  iif(has_text, CAST(measured AS TEXT), measured) AS measured, verdict, tolerance, kind, "
    "reason"
    "  FROM claim_values, (SELECT max('text' IN (typeof(paper), typeof(measured))) AS has_text"
    "    FROM claim_values) ORDER BY claim_values.rowid;";

/* `parameters` is a JSON object, and `follows` the package whose results a built-in method has. */
static const char method_details[] =
    "ALTER TABLE plan_methods ADD COLUMN follows TEXT;"
    "ALTER TABLE plan_methods ADD COLUMN parameters TEXT NOT NULL DEFAULT '{}';"
    "CREATE VIEW method_parameters AS SELECT m.label AS method, p.key AS name,"
    "  CAST(p.value AS TEXT) AS value FROM plan_methods m, json_each(m.parameters) p;";

/* What is known of the runs of other people's programs. */
static const char program_log[] =
    "ALTER TABLE tasks ADD COLUMN program_version TEXT;"
    "ALTER TABLE tasks ADD COLUMN peak_bytes REAL;"
    "CREATE VIEW program_log AS SELECT c.scenario, c.replicate, c.method,"
    "  t.program_version AS version, t.peak_bytes / 1e6 AS peak_mb, c.seconds"
    "  FROM current_tasks c JOIN tasks t ON t.id = c.task"
    "  WHERE coalesce(t.answer, t.program_version, t.peak_bytes) NOT NULL;";

/* See sample_sizes.h. A curve is the scenarios that differ only in their depth and group sizes. */
static const char planning[] =
    "CREATE TABLE plan_points (scenario INTEGER PRIMARY KEY, curve TEXT NOT NULL,"
    "  depth REAL NOT NULL, size INTEGER NOT NULL, is_balanced INTEGER NOT NULL,"
    "  pilot_samples INTEGER NOT NULL, pilot_df INTEGER NOT NULL, pilot_reads REAL NOT NULL,"
    "  block_column TEXT, is_paired INTEGER NOT NULL);"
    "CREATE TABLE curve_values (scenario INTEGER NOT NULL, method INTEGER NOT NULL, power REAL,"
    "  mcse REAL, fdr REAL, fdr_mcse REAL, replicates INTEGER, verdict TEXT,"
    "  PRIMARY KEY (scenario, method));"
    /* `scenario` is the first of its curve that reaches the target, or else the last. */
    "CREATE TABLE size_values (scenario INTEGER NOT NULL, method INTEGER NOT NULL, unrounded REAL,"
    "  samples INTEGER, low INTEGER, high INTEGER, samples_for_power INTEGER);"
    "CREATE VIEW plan_target AS SELECT p.value AS power, f.value AS fdr, l.value AS fdr_limit"
    "  FROM experiment p, experiment f, experiment l"
    "  WHERE p.key = 'target_power' AND f.key = 'target_fdr' AND l.key = 'target_fdr_limit';"
    "CREATE VIEW power_curves AS SELECT curve AS scenario, m.label AS method, depth,"
    "  size AS samples, power, mcse, fdr, fdr_mcse, v.replicates, verdict, s.name AS setting"
    "  FROM curve_values v JOIN plan_points p USING (scenario)"
    "  JOIN plan_scenarios s ON s.id = p.scenario JOIN plan_methods m ON m.id = v.method"
    "  ORDER BY v.rowid;"
    "CREATE VIEW sample_sizes AS SELECT curve AS scenario, m.label AS method, depth, samples, low,"
    "  high, samples_for_power, fdr, verdict FROM size_values z"
    "  JOIN curve_values USING (scenario, method) JOIN plan_points USING (scenario)"
    "  JOIN plan_methods m ON m.id = z.method ORDER BY z.rowid;";

/* Measures are numbered as tasks end, so their ids must not show in the order of the rows. */
static const char summary_in_order[] =
    "DROP VIEW metric_summary;"
    "CREATE VIEW metric_summary AS SELECT scenario, method, metric, threshold, mean, mcse,"
    "  v.replicates FROM current_cells JOIN summaries u USING (cell, replicates)"
    "  JOIN summary_values v ON v.summary = u.id JOIN measures ON measures.id = measure"
    "  ORDER BY scenario_id, method_id, metric, threshold;";

/* See versions.h. Nothing tells which versions gave the answers of an older store. */
static const char confirmation[] =
    "CREATE TABLE unconfirmed (task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,"
    "  kind TEXT NOT NULL, digest TEXT NOT NULL, turn INTEGER NOT NULL, PRIMARY KEY (task, kind))"
    "  WITHOUT ROWID;"
    "INSERT INTO unconfirmed SELECT id, 'answer', answer, 0 FROM tasks WHERE answer NOT NULL;"
    "CREATE VIEW waiting_tasks AS SELECT DISTINCT task FROM unconfirmed WHERE turn > 0;";

/* Step i takes a store from format i to format i + 1. A released step never changes. */
static const char *const *const steps[] = {
    (const char *const[]){plan_tables, result_tables, views, NULL},
    (const char *const[]){answer_tables, views_of_one_type, method_details, program_log, planning,
                          summary_in_order, NULL},
    (const char *const[]){
        confirmation,
        "ALTER TABLE plan_points ADD COLUMN counts_subjects INTEGER NOT NULL DEFAULT 0", NULL}};

static const int64_t latest = (int64_t)COUNT_OF(steps);

static status read_format(database *db, const char *path, int64_t *found, problem *why)
{
    const int64_t format = *found = database_run(db, "PRAGMA user_version", BIND_NOTHING);
    const bool is_ours = database_run(db, "PRAGMA application_id", BIND_NOTHING) == APPLICATION_ID;
    const bool is_empty = !database_run(db, "SELECT count(*) FROM sqlite_master", BIND_NOTHING);
    TRY(database_check(db, why));
    if (is_ours ? format < 1 : !is_empty || format != 0) {
        return BAD_INPUT(why, IN_FILE(path), "this database is not a debench store");
    }
    if (format > latest) {
        return BAD_INPUT(why, IN_FILE(path),
                         "the store has format %" PRId64 ", but this debench reads up to %" PRId64
                         "; use a newer debench",
                         format, latest);
    }
    return STATUS_OK;
}

bool schema_marks_file(const char *path)
{
    /* The start of SQLite's file header, whose numbers are big-endian. */
    struct {
        char magic[16];
        char other_fields[52];
        uint32_t application_id;
    } header;
    FILE *file = file_is_regular(path) ? fopen(path, "re") : NULL;
    if (!file) {
        return false;
    }
    const bool is_whole = fread(&header, sizeof header, 1, file) == 1;
    fclose(file);
    return is_whole && memcmp(header.magic, "SQLite format 3", sizeof header.magic) == 0 &&
           ntohl(header.application_id) == APPLICATION_ID;
}

status schema_is_current(database *db, const char *path, bool *is_current, problem *why)
{
    int64_t format = 0;
    TRY(read_format(db, path, &format, why));
    *is_current = format == latest && gene_table_is_current(db);
    return format > 0 ? STATUS_OK : BAD_INPUT(why, IN_FILE(path), "the store is empty");
}

status schema_prepare(database *db, const char *path, problem *why)
{
    int64_t format = 0;
    TRY(read_format(db, path, &format, why));
    database_prepare_writing(db);
    for (int64_t from = format; from < latest; from++) {
        database_script(db, "BEGIN");
        for (const char *const *script = steps[from]; *script; script++) {
            database_script(db, *script);
        }
        char stamp[128];
        snprintf(stamp, sizeof stamp,
                 "PRAGMA application_id = %d; PRAGMA user_version = %" PRId64 "; COMMIT",
                 APPLICATION_ID, from + 1);
        database_script(db, stamp);
    }
    database_script(db, "BEGIN");
    gene_table_grow(db, 0);
    database_script(db, "COMMIT");
    /* The experiment's own queries do not pass through R, and sort and plot numbers as numbers. */
    database_script(
        db, "CREATE TEMP VIEW scenario_parameters AS SELECT s.name AS scenario, p.name, p.value"
            "  FROM plan_parameters p JOIN plan_scenarios s ON s.id = p.scenario;"
            "CREATE TEMP VIEW method_parameters AS SELECT m.label AS method, p.key AS name, p.value"
            "  FROM plan_methods m, json_each(m.parameters) p");
    return database_check(db, why);
}
