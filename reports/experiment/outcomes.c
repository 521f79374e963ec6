#include "reports/experiment/outcomes.h"

#include "reports/experiment/queries.h"

/* The columns of outcome_rows.sql that hold each mean, and its error if that is shown. */
static const struct {
    const char *mean, *mcse;
} columns[OUTCOME_MEASURES] = {[OUTCOME_FDR] = {"fdr", "fdr_mcse"},
                               [OUTCOME_TYPE1] = {"type1", "type1_mcse"},
                               [OUTCOME_POWER] = {"power", "power_mcse"},
                               [OUTCOME_CONFIRMED] = {"confirmed", "confirmed_mcse"},
                               [OUTCOME_OPPOSITE] = {"opposite", "opposite_mcse"},

                               [OUTCOME_SPECIFICITY] = {"specificity", NULL},
                               [OUTCOME_AUC] = {"auc", NULL},
                               [OUTCOME_CALLS] = {"calls", NULL},
                               [OUTCOME_UNTESTED] = {"untested", NULL},

                               [OUTCOME_SECONDS] = {"seconds", NULL}};

static verdict verdict_named(const char *word)
{
    for (verdict judged = VERDICT_HELD; judged <= VERDICT_EXCEEDED; judged++) {
        if (text_equal(verdict_word(judged), word)) {
            return judged;
        }
    }
    return VERDICT_NONE;
}

static method_outcome read_outcome(const sql_table *rows, size_t row)
{
    method_outcome read = {
        .scenario_position = (size_t)sql_get(rows, row, "scenario_id")->integer - 1,
        .method_position = (size_t)sql_get(rows, row, "method_id")->integer - 1,
        .scenario = sql_get(rows, row, "scenario")->text,
        .label = sql_get(rows, row, "label")->text,
        .method = sql_get(rows, row, "method")->text,
        .is_drawn = sql_get(rows, row, "is_drawn")->integer != 0,
        .planned = (size_t)sql_get(rows, row, "planned")->integer,
        .done = (size_t)sql_get(rows, row, "done")->integer,
        .cutoff_name = sql_get(rows, row, "cutoff_name")->text,
        .threshold = sql_get(rows, row, "threshold")->real,
        .fdr_verdict = verdict_named(sql_get(rows, row, "fdr_verdict")->text),
        .type1_verdict = verdict_named(sql_get(rows, row, "type1_verdict")->text)};
    for (size_t measure = 0; measure < OUTCOME_MEASURES; measure++) {
        const char *error = columns[measure].mcse;
        read.mean[measure] = sql_get(rows, row, columns[measure].mean)->real;
        read.mcse[measure] = error ? sql_get(rows, row, error)->real : NOT_AVAILABLE;
    }
    return read;
}

outcome_table outcomes_of_store(arena *memory, database *db, double verdict_limit)
{
    const sql_table rows = database_query(memory, db, outcome_rows_sql, BIND_NOTHING);
    method_outcome *items = NEW(memory, method_outcome, rows.rows);
    outcome_table all = {
        .items = items,
        .count = rows.rows,
        .measures = database_query(memory, db, measures_sql, BIND(sql_real(verdict_limit)))};
    for (size_t row = 0; row < rows.rows; row++) {
        items[row] = read_outcome(&rows, row);
        all.scenarios = items[row].scenario_position + 1;
        if (items[row].method_position >= all.methods) {
            all.methods = items[row].method_position + 1;
        }
    }
    const size_t fields = all.scenarios * all.methods;
    all.grid = NEW(memory, const method_outcome *, fields);
    for (const method_outcome *item = items; item < items + all.count; item++) {
        if (!outcome_at(&all, item->scenario_position, item->method_position)) {
            all.grid[item->scenario_position * all.methods + item->method_position] = item;
        }
    }
    return all;
}

void outcome_tally_add(outcome_tally *tally, const method_outcome *added)
{
    if (!added) {
        return;
    }
    tally->count++;
    tally->last = added;
    tally->verdicts[added->fdr_verdict]++;
    for (size_t measure = 0; measure < OUTCOME_MEASURES; measure++) {
        if (!isnan(added->mean[measure])) {
            running_mean_add(&tally->means[measure], added->mean[measure]);
        }
    }
}

double outcome_tally_mean(const outcome_tally *tally, outcome_measure measure)
{
    return running_mean_estimate(&tally->means[measure]).mean;
}

size_t outcome_tally_judged(const outcome_tally *tally)
{
    return tally->count - tally->verdicts[VERDICT_NONE];
}
