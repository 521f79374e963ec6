/* Methods see the same datasets, so their differences are far more precise than their means. */
#include "store/store.h"

typedef struct {
    size_t replicates;
    double *values; /* method by method; NaN where there is none */
} value_grid;

static void place_value(void *context, const sql_value *row)
{
    const value_grid *grid = context;
    const size_t method_index = (size_t)row[0].integer - 1;
    const size_t replicate_index = (size_t)row[1].integer - 1;
    grid->values[method_index * grid->replicates + replicate_index] = row[2].real;
}

/* One measure on one scenario. */
typedef struct {
    sql_value scenario_id;
    sql_value scenario;
    sql_value replicates;
    sql_value measure;
    sql_value metric;
    sql_value threshold;
} comparison;

static void compare(database *db, const sql_table *labels, const comparison *place)
{
    arena scratch = {0};
    const size_t replicates = (size_t)place->replicates.integer;
    value_grid grid = {replicates, missing_values(&scratch, labels->rows * replicates)};
    database_visit(
        db,
        "SELECT c.method, replicate, value FROM plan_records c CROSS JOIN tasks t USING (record)"
        "  CROSS JOIN task_values ON task = t.id WHERE scenario = ? AND replicate <= ? AND measure "
        "= ?",
        BIND(place->scenario_id, place->replicates, place->measure), place_value, &grid);
    for (size_t one = 0; one < labels->rows; one++) {
        for (size_t other = 0; other < labels->rows; other++) {
            const estimate gap = paired_difference(grid.values + one * replicates,
                                                   grid.values + other * replicates, replicates);
            if (one != other && gap.replicates > 0) {
                database_run(db, "INSERT INTO method_differences VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                             BIND(place->scenario, *sql_get(labels, one, "label"),
                                  *sql_get(labels, other, "label"), place->metric, place->threshold,
                                  sql_real(gap.mean), sql_real(gap.mcse),
                                  sql_size((size_t)gap.replicates)));
            }
        }
    }
    arena_free(&scratch);
}

static bool is_compared(const char *name, double threshold, bool is_nominal)
{
    for (const metric_kind *kind = metric_kinds; kind < metric_kinds + METRIC_COUNT; kind++) {
        if (kind->is_paired && text_equal(kind->name, name)) {
            return kind->thresholds != THRESHOLD_LEVEL || is_nominal ||
                   thresholds_have(standard_levels, threshold);
        }
    }
    return false;
}

void store_compare_methods(store *results)
{
    arena scratch = {0};
    database *db = results->db;
    database_script(db, "DELETE FROM method_differences");
    const sql_table labels =
        database_query(&scratch, db, "SELECT label FROM plan_methods ORDER BY id", BIND_NOTHING);
    const sql_table scenarios = database_query(
        &scratch, db, "SELECT id, name, replicates FROM plan_scenarios ORDER BY id", BIND_NOTHING);
    const sql_table measures = database_query(
        &scratch, db,
        "SELECT id, metric, threshold, threshold = nominal AS is_nominal,"
        "  metric IN (SELECT name FROM function_sources WHERE role = 'metric') AS is_own"
        "  FROM measures, nominal_fdr ORDER BY metric, threshold",
        BIND_NOTHING);
    for (size_t s = 0; labels.rows > 1 && s < scenarios.rows; s++) {
        for (size_t m = 0; m < measures.rows; m++) {
            const comparison place = {.scenario_id = *sql_get(&scenarios, s, "id"),
                                      .scenario = *sql_get(&scenarios, s, "name"),
                                      .replicates = *sql_get(&scenarios, s, "replicates"),
                                      .measure = *sql_get(&measures, m, "id"),
                                      .metric = *sql_get(&measures, m, "metric"),
                                      .threshold = *sql_get(&measures, m, "threshold")};
            if (sql_get(&measures, m, "is_own")->integer ||
                is_compared(place.metric.text, place.threshold.real,
                            sql_get(&measures, m, "is_nominal")->integer != 0)) {
                compare(db, &labels, &place);
            }
        }
    }
    arena_free(&scratch);
}
