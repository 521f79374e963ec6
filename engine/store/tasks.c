#include "base/clock.h"
#include "base/little_endian.h"
#include "store/gene_table.h"
#include "store/versions.h"

#include <string.h>

static void mark_done(void *context, const sql_value *row)
{
    ((bool *)context)[row[0].integer - 1] = true;
}

void store_find_done(store *results, const plan *experiment, const scenario *wanted, int64_t record,
                     bool *done)
{
    database_visit(
        results->db,
        "SELECT replicate FROM tasks WHERE record = ? AND replicate BETWEEN 1 AND ?"
        "  AND status = 'ok' AND (has_genes OR replicate > ?)"
        "  AND (NOT ? OR EXISTS (SELECT 1 FROM task_pvalues WHERE task = id AND calls NOT NULL))",
        BIND(sql_integer(record), sql_size(wanted->replicates), sql_size(wanted->keep_replicates),
             sql_integer(experiment->gene_metrics)),
        mark_done, done);
}

static void add_profiles(database *db, int64_t id, const task_record *task)
{
    const count_table *counts = &task->data->counts;
    for (size_t rank = 0; rank < task->genes->profile_count; rank++) {
        const gene_profile *profile = &task->genes->profiles[rank];
        for (size_t i = 0; i < counts->samples; i++) {
            database_run(db, "INSERT INTO task_profiles VALUES (?, ?, ?, ?, ?, ?, ?)",
                         BIND(sql_integer(id), sql_size(rank + 1), sql_text(profile->gene),
                              sql_size(i + 1), sql_text(counts->sample_names[i]),
                              sql_real(profile->counts[i]), sql_size(profile->conditions[i])));
        }
    }
}

/* The null genes' p-values as little-endian doubles, with NaN for the others, and which of them
 * were called; and, once for the record, the genes' names, each followed by a zero byte. */
static void add_pvalues(database *db, int64_t id, const task_record *task)
{
    arena scratch = {0};
    const scored_genes *scored = task->scored;
    const gene_truth *truth = &scored->truth;
    uint64_t *words = NEW(&scratch, uint64_t, scored->count);
    uint8_t *calls = NEW(&scratch, uint8_t, scored->count);
    text names = text_start(&scratch);
    for (size_t gene = 0; gene < scored->count; gene++) {
        const double pvalue =
            truth_de(truth, gene) == 0 ? task->genes->pvalue[gene] : NOT_AVAILABLE;
        double_pack(&words[gene], pvalue);
        if (truth_de(truth, gene) == 0 && !task->genes->status[gene]) {
            calls[gene] = results_is_called(task->genes, gene) ? CALL_FALSE : CALL_SPARED;
        }
        if (task->data->next_type) {
            text_add_format(&names, "%s:", scored->cell_types[gene]);
        }
        text_add_bytes(&names, scored->names[gene], strlen(scored->names[gene]) + 1);
    }
    database_run(db, "INSERT INTO task_pvalues VALUES (?, ?, ?)",
                 BIND(sql_integer(id), sql_blob(words, scored->count * sizeof *words),
                      sql_blob(calls, scored->count)));
    database_run(db, "UPDATE records SET gene_names = ? WHERE id = ? AND gene_names IS NULL",
                 BIND(sql_blob(names.chars, names.length), sql_integer(task->record)));
    arena_free(&scratch);
}

/* The points of curves, which are most of the values, are kept only for all types together. */
static void add_type_scores(store *results, int64_t id, const task_record *task)
{
    const measurements *scores = task->type_scores;
    for (const dataset *type = task->data; type; type = type->next_type, scores++) {
        for (const measurement *score = scores->items; score < scores->items + scores->count;
             score++) {
            if (score->metric->thresholds != THRESHOLD_OWN) {
                const int64_t measure =
                    store_measure(results, score->metric->name, score->threshold);
                database_run(results->db, "INSERT INTO task_type_values VALUES (?, ?, ?, ?)",
                             BIND(sql_integer(id), sql_text(type->cell_type), sql_integer(measure),
                                  sql_real(score->value)));
            }
        }
    }
}

void store_begin(store *results)
{
    if (!database_is_in_transaction(results->db)) {
        database_run(results->db, "BEGIN IMMEDIATE", BIND_NOTHING);
    }
}

status store_add_task(store *results, const task_record *task, problem *why)
{
    database *db = results->db;
    store_begin(results);
    database_run(db, "DELETE FROM tasks WHERE record = ? AND replicate = ?",
                 BIND(sql_integer(task->record), sql_size(task->replicate)));
    const int64_t id = database_insert(
        db, "INSERT INTO tasks VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, nullif(?, 0))",
        BIND(sql_integer(task->record), sql_size(task->replicate),
             sql_text(task->failed ? "failed" : "ok"), sql_text(task->message),
             sql_real(task->seconds), sql_integer(!task->failed && task->keeps_genes),
             sql_text(task->answer.digest), sql_text(task->program.version),
             sql_real(task->program.peak_bytes)));
    if (task->answer.digest && !task->is_rescored) {
        answers_add(db, task->answer);
    }
    if (!task->failed) {
        versions_await(results, id, WORK_DATASET, task->new_dataset);
        versions_await(results, id, WORK_ANSWER, task->new_answer);
    }
    for (size_t i = 0; !task->failed && i < task->scores.count; i++) {
        const measurement *score = &task->scores.items[i];
        const int64_t measure = store_measure(results, score->metric->name, score->threshold);
        database_run(db, "INSERT INTO task_values VALUES (?, ?, ?)",
                     BIND(sql_integer(id), sql_integer(measure), sql_real(score->value)));
    }
    if (!task->failed && task->data->cell_type) {
        add_type_scores(results, id, task);
    }
    if (!task->failed && task->keeps_genes) {
        gene_table_add(db, id, task->scored, task->genes);
        add_profiles(db, id, task);
    }
    if (!task->failed && task->keeps_pvalues) {
        add_pvalues(db, id, task);
    }
    return database_check(db, why);
}

status store_commit(store *results, problem *why)
{
    if (database_is_in_transaction(results->db)) {
        const double started = clock_seconds();
        database_run(results->db, "COMMIT", BIND_NOTHING);
        const double ended = clock_seconds();
        results->next_commit = ended + fmin(100 * (ended - started), 1);
    }
    return database_check(results->db, why);
}

status store_commit_if_due(store *results, problem *why)
{
    return clock_seconds() < results->next_commit ? STATUS_OK : store_commit(results, why);
}
