#include "store/sample_sizes.h"

#include "config/planning/target.h"
#include "metrics/monte_carlo.h"
#include "numeric/distributions/special.h"

/* A sample that is unusual is so in thousands of genes at once, so a pilot measures the overall
 * noise only as well as this many independent genes would. docs/your-data.md has the evidence. */
#define INDEPENDENT_GENES 6.0
#define RANGE_COVERAGE 0.9
#define LEAST_GROUP_SIZE 2.0

void sample_sizes_set_plan(arena *memory, database *db, const plan *experiment)
{
    const power_target target = experiment->target;
    if (target.power == 0) {
        return;
    }
    database_run(db,
                 "INSERT INTO experiment VALUES"
                 "  ('target_power', ?), ('target_fdr', ?), ('target_fdr_limit', ?)",
                 BIND(sql_real(target.power), sql_real(target.fdr),
                      sql_real(target.fdr * experiment->shown.verdict_limit)));
    for (size_t i = 0; i < experiment->scenario_count; i++) {
        const scenario *cell = &experiment->scenarios[i];
        const pilot_facts *pilot = &cell->prepared.pilot;
        const curve_place place = scenario_place(memory, cell);
        if (!cell->prepared.is_fixed) {
            database_run(db, "INSERT INTO plan_points VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                         BIND(sql_size(i + 1), sql_text(place.curve),
                              sql_real(scenario_depth(cell)), sql_size(place.size),
                              sql_integer(place.is_balanced), sql_size(pilot->samples),
                              sql_size(pilot->residual_df), sql_real(pilot->reads),
                              sql_text(pilot->block_column), sql_integer(pilot->is_paired),
                              sql_integer(pilot->counts_subjects)));
        }
    }
}

/* Power is counted among the DE genes that pass the filter. A shallower study would gain by losing
 * its hardest genes to the filter, so those that pass at the table's own depth count there too. */
static const char points_sql[] =
    "WITH measured AS (SELECT p.scenario AS id, curve, depth, size, pilot_df, m.id AS method,"
    "    max(iif(metric = 'sensitivity', mean, NULL)) AS found,"
    "    max(iif(metric = 'power', mean, NULL)) AS own_power,"
    "    max(iif(metric = 'power', mcse, NULL)) AS own_mcse,"
    "    max(iif(metric = 'efdr', mean, NULL)) AS fdr,"
    "    max(iif(metric = 'efdr', mcse, NULL)) AS fdr_mcse,"
    "    max(iif(metric = 'efdr', u.replicates, NULL)) AS replicates"
    "  FROM plan_points p JOIN plan_scenarios s ON s.id = p.scenario"
    "  JOIN metric_summary u ON u.scenario = s.name JOIN plan_methods m ON m.label = u.method"
    "  WHERE metric IN ('sensitivity', 'power', 'efdr') AND threshold = ?"
    "  GROUP BY p.scenario, m.id HAVING own_power NOT NULL AND fdr NOT NULL),"
    /* found / own_power is the share of the DE genes that pass. */
    "counted AS (SELECT *, min(id) OVER (PARTITION BY curve) AS curve_id,"
    "    coalesce(min(1, found / own_power / first_value(found / own_power) OVER"
    "      (PARTITION BY curve, method, size ORDER BY max(depth, 1 / depth), depth DESC)), 1)"
    "    AS still_passing FROM measured)"
    "SELECT *, own_power * still_passing AS power, own_mcse * still_passing AS mcse,"
    "  row_number() OVER (PARTITION BY curve, method, depth ORDER BY size, id) AS step"
    "  FROM counted ORDER BY curve_id, method, depth, step";

typedef struct {
    sql_value scenario_id;
    sql_value method_id;
    double size;
    double power;
    double mcse;
    estimate fdr;
    verdict judged;
    double pilot_df;
} curve_point;

typedef struct {
    double size;      /* not yet rounded up; NaN if the target is not reached */
    double log_error; /* from the simulation */
    const curve_point *reached;
} crossing;

static double probit(double power)
{
    return normal_quantile(fmin(fmax(power, 0.001), 0.9999));
}

/* The probit of the power is nearly a straight line in the log of the size. */
static crossing interpolate(const curve_point *under, const curve_point *over, double power)
{
    const double span = log(over->size / under->size);
    const double part =
        (probit(power) - probit(under->power)) / (probit(over->power) - probit(under->power));
    const double mcse = hypot((1 - part) * under->mcse, part * over->mcse);
    return (crossing){under->size * exp(part * span),
                      isnan(mcse) ? 0 : mcse * span / (over->power - under->power), over};
}

/* With `minds_fdr`, a size at which the FDR is exceeded does not reach the target. */
static crossing find_crossing(const curve_point *points, size_t count, double power, bool minds_fdr)
{
    bool may_interpolate = false;
    for (const curve_point *point = points; point < points + count; point++) {
        const bool is_valid = !minds_fdr || point->judged != VERDICT_EXCEEDED;
        if (is_valid && point->power >= power) {
            return may_interpolate ? interpolate(point - 1, point, power)
                                   : (crossing){point->size, 0, point};
        }
        may_interpolate = is_valid;
    }
    return (crossing){.size = NOT_AVAILABLE};
}

static sql_value whole_samples(double size)
{
    return isnan(size) ? sql_text(NULL) : sql_integer((int64_t)ceil(size - 1e-9));
}

/* The size that is needed is in proportion to the variance between samples. */
static void add_size(database *db, const curve_point *points, size_t count, double power)
{
    const crossing found = find_crossing(points, count, power, true);
    const curve_point *shown = found.reached ? found.reached : &points[count - 1];
    const double pilot_error =
        shown->pilot_df > 0 ? sqrt(2 / (INDEPENDENT_GENES * shown->pilot_df)) : 0;
    const double reach =
        exp(normal_quantile(0.5 + RANGE_COVERAGE / 2) * hypot(pilot_error, found.log_error));
    const double least = fmin(LEAST_GROUP_SIZE, found.size);
    const double low = found.size / reach < least ? least : found.size / reach;
    database_run(db, "INSERT INTO size_values VALUES (?, ?, ?, ?, ?, ?, ?)",
                 BIND(shown->scenario_id, shown->method_id, sql_real(found.size),
                      whole_samples(found.size), whole_samples(low),
                      whole_samples(found.size * reach),
                      whole_samples(find_crossing(points, count, power, false).size)));
}

static curve_point read_point(const sql_table *rows, size_t row, double fdr_limit)
{
    const estimate fdr = {sql_get(rows, row, "fdr")->real, sql_get(rows, row, "fdr_mcse")->real,
                          sql_get(rows, row, "replicates")->real};
    return (curve_point){.scenario_id = *sql_get(rows, row, "id"),
                         .method_id = *sql_get(rows, row, "method"),
                         .size = sql_get(rows, row, "size")->real,
                         .power = sql_get(rows, row, "power")->real,
                         .mcse = sql_get(rows, row, "mcse")->real,
                         .fdr = fdr,
                         .judged = judge_rate(fdr, fdr_limit),
                         .pilot_df = sql_get(rows, row, "pilot_df")->real};
}

static void add_point(database *db, const curve_point *point)
{
    database_run(db, "INSERT INTO curve_values VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                 BIND(point->scenario_id, point->method_id, sql_real(point->power),
                      sql_real(point->mcse), sql_real(point->fdr.mean), sql_real(point->fdr.mcse),
                      sql_size((size_t)point->fdr.replicates),
                      sql_text(verdict_word(point->judged))));
}

void sample_sizes_refresh(arena *memory, database *db)
{
    database_script(db, "DELETE FROM curve_values; DELETE FROM size_values");
    const sql_table target = database_query(memory, db, "SELECT * FROM plan_target", BIND_NOTHING);
    if (target.rows == 0) {
        return;
    }
    const sql_table rows =
        database_query(memory, db, points_sql, BIND(*sql_get(&target, 0, "fdr")));
    curve_point *points = NEW(memory, curve_point, rows.rows);
    for (size_t row = 0, first = 0; row < rows.rows; row++) {
        points[row] = read_point(&rows, row, sql_get(&target, 0, "fdr_limit")->real);
        add_point(db, &points[row]);
        if (row + 1 == rows.rows || sql_get(&rows, row + 1, "step")->integer == 1) {
            add_size(db, points + first, row + 1 - first, sql_get(&target, 0, "power")->real);
            first = row + 1;
        }
    }
}
