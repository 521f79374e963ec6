#include "store/own_scores.h"

static status ask(arena *memory, database *db, const own_metric *metric, double *number,
                  problem *why)
{
    sql_table rows;
    TRY(database_ask(memory, db, metric->query, &rows, why));
    if (rows.columns != 1 || rows.rows > 1) {
        return BAD_INPUT(why, NOWHERE, "the query must give one value, not %zu %s",
                         rows.columns != 1 ? rows.columns : rows.rows,
                         rows.columns != 1 ? "columns" : "rows");
    }
    *number = rows.rows ? rows.fields->real : NOT_AVAILABLE;
    return rows.rows && rows.fields->type >= SQL_TEXT
               ? BAD_INPUT(why, NOWHERE, "the query must give a number, not '%.40s'",
                           rows.fields->text)
               : STATUS_OK;
}

static status ask_all(arena *memory, database *db, const plan *experiment, measurements *scores,
                      problem *why)
{
    for (size_t i = 0; i < experiment->own_metric_count; i++) {
        const own_metric *metric = &experiment->own_metrics[i];
        double number = 0;
        problem cause;
        if (ask(memory, db, metric, &number, &cause) != STATUS_OK) {
            return BAD_INPUT(why, metric->at, "metric '%s': %s", metric->kind.name, cause.message);
        }
        measurements_add_kind(scores, &metric->kind, NOT_AVAILABLE, number);
    }
    return STATUS_OK;
}

status own_scores_add(const plan *experiment, scored_task task, measurements *scores, problem *why)
{
    if (experiment->own_metric_count == 0) {
        return STATUS_OK;
    }
    arena scratch = {0};
    database *db = database_open(&scratch, NULL);
    gene_table_of_one_task(&scratch, db, task);
    const status outcome = ask_all(&scratch, db, experiment, scores, why);
    arena_free(&scratch);
    return outcome;
}

status own_scores_check(const plan *experiment, problem *why)
{
    arena scratch = {0};
    const scored_task none = {experiment->scenarios->name, 0, "", &(scored_genes){0},
                              &(gene_results){0}};
    const status outcome =
        own_scores_add(experiment, none, &(measurements){.memory = &scratch}, why);
    arena_free(&scratch);
    return outcome;
}
