/* Methods see the same datasets, so their differences are far more precise than their means. */
#include "store/store.h"

typedef struct {
    size_t replicates;
    double *values; /* method by method; NaN where there is none */
} value_grid;

static void place_value(void *context, const sql_value *row)
{
    const value_grid *grid = context;
    grid->values[(size_t)(row[0].integer - 1) * grid->replicates + (size_t)row[1].integer - 1] =
        row[2].real;
}

/* `place` is a scenario's id, name and replicates, and then a measure's id, metric and threshold.
 */
static void compare(database *db, const sql_table *labels, const sql_value *place)
{
    arena scratch = {0};
    const size_t replicates = (size_t)place[2].integer;
    value_grid grid = {replicates, missing_values(&scratch, labels->rows * replicates)};
    database_visit(
        db,
        "SELECT c.method, replicate, value FROM plan_cells c CROSS JOIN tasks t USING (cell)"
        "  CROSS JOIN task_values ON task = t.id WHERE scenario = ? AND replicate <= ? AND measure "
        "= ?",
        BIND(place[0], place[2], place[3]), place_value, &grid);
    for (size_t one = 0; one < labels->rows; one++) {
        for (size_t other = 0; other < labels->rows; other++) {
            const estimate gap = paired_difference(grid.values + one * replicates,
                                                   grid.values + other * replicates, replicates);
            if (one != other && gap.replicates > 0) {
                database_run(db, "INSERT INTO method_differences VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                             BIND(place[1], labels->cells[one], labels->cells[other], place[4],
                                  place[5], sql_real(gap.mean), sql_real(gap.mcse),
                                  sql_size((size_t)gap.replicates)));
            }
        }
    }
    arena_free(&scratch);
}

void store_compare_methods(store *results)
{
    arena scratch = {0};
    database *db = results->db;
    database_script(db, "DELETE FROM method_differences");
    const sql_table labels =
        database_query(&scratch, db, "SELECT label FROM plan_methods ORDER BY id", BIND_NOTHING);
    const sql_table places = database_query(
        &scratch, db,
        "SELECT s.id, name, replicates, m.id, metric, threshold FROM plan_scenarios s, measures m"
        "  WHERE metric = 'auc' OR (metric IN ('efdr', 'type1', 'sensitivity') AND threshold IN "
        "(0.01, 0.05, 0.1))"
        "  ORDER BY s.id, metric, threshold",
        BIND_NOTHING);
    for (size_t i = 0; labels.rows > 1 && i < places.rows; i++) {
        compare(db, &labels, sql_row(&places, i));
    }
    arena_free(&scratch);
}
