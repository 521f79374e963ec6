#include "judge/sample_sizes.h"

#include "engine/judge/queries.h"
#include "numeric/distributions/special.h"

#include <stdlib.h>
#include <string.h>

/* A sample that is unusual is so in thousands of genes at once, so a pilot measures the overall
 * noise only as well as this many independent genes would. docs/your-data.md has the evidence. */
#define INDEPENDENT_GENES 6.0
#define RANGE_COVERAGE 0.9
#define LEAST_GROUP_SIZE 2.0

typedef struct {
    double size, power, mcse;
    bool exceeds_fdr;
    bool is_usable; /* its FDR is within the limit, and the method never failed on the curve */
    size_t row;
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

/* A smaller size that has the power but cannot be used does not stand in the way of a larger one.
 */
static crossing find_crossing(const curve_point *points, size_t count, double power, bool minds_fdr)
{
    bool may_interpolate = false;
    for (const curve_point *point = points; point < points + count; point++) {
        if (point->power >= power && (point->is_usable || !minds_fdr)) {
            return may_interpolate ? interpolate(point - 1, point, power)
                                   : (crossing){point->size, 0, point};
        }
        may_interpolate = point->power < power && !(minds_fdr && point->exceeds_fdr);
    }
    return (crossing){.size = NOT_AVAILABLE};
}

static sql_value whole_samples(double size)
{
    return isnan(size) ? sql_text(NULL) : sql_integer((int64_t)ceil(size - 1e-9));
}

/* The point that stands for a curve that misses the target: the last with the power, or the last.
 */
static const curve_point *nearest_miss(const curve_point *points, size_t count, double power)
{
    const curve_point *last = &points[count - 1];
    for (size_t i = count; i-- > 0;) {
        if (points[i].power >= power) {
            return &points[i];
        }
    }
    return last;
}

/* The groups of a layout such as "4 v 8", in their proportions, with `samples` in the smallest.
 * Sets their total. */
static sql_value scale_layout(arena *memory, const sql_table *rows, size_t row, double samples,
                              double *total)
{
    const double factor = samples / sql_get(rows, row, "size")->real;
    text layout = text_start(memory);
    *total = isnan(samples) ? NOT_AVAILABLE : 0;
    for (const char *rest = sql_get(rows, row, "layout")->text; !isnan(samples) && *rest;
         rest += strspn(rest, " v")) {
        char *end = NULL;
        const double size = ceil((double)strtoul(rest, &end, 10) * factor - 1e-9);
        text_add_format(&layout, "%s%.0f", layout.length ? " v " : "", size);
        *total += size;
        rest = end + strcspn(end, " ");
    }
    return sql_text(layout.length ? layout.chars : NULL);
}

/* The size that is needed is in proportion to the variance between samples. */
static void add_size(arena *memory, database *db, const sql_table *rows, const curve_point *points,
                     size_t count)
{
    const double power = sql_get(rows, 0, "target")->real;
    const crossing found = find_crossing(points, count, power, true);
    const size_t shown = (found.reached ? found.reached : nearest_miss(points, count, power))->row;
    const double pilot_df = sql_get(rows, shown, "pilot_df")->real;
    const double pilot_error = pilot_df > 0 ? sqrt(2 / (INDEPENDENT_GENES * pilot_df)) : 0;
    const double reach =
        exp(normal_quantile(0.5 + RANGE_COVERAGE / 2) * hypot(pilot_error, found.log_error));
    const double least = fmin(LEAST_GROUP_SIZE, found.size);
    const double low = found.size / reach < least ? least : found.size / reach;
    double total = 0;
    const sql_value layout = scale_layout(memory, rows, shown, ceil(found.size - 1e-9), &total);
    database_run(db, "INSERT INTO size_values VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 BIND(*sql_get(rows, shown, "scenario_id"), *sql_get(rows, shown, "method_id"),
                      sql_real(found.size), whole_samples(found.size), whole_samples(low),
                      whole_samples(found.size * reach),
                      whole_samples(find_crossing(points, count, power, false).size),
                      *sql_get(rows, shown, "failures"), layout,
                      sql_real(total * sql_get(rows, shown, "unit_cost")->real)));
}

void sample_sizes_refresh(arena *memory, database *db)
{
    database_script(db, "DELETE FROM size_values");
    const sql_table rows = database_query(memory, db, curves_sql, BIND_NOTHING);
    curve_point *points = NEW(memory, curve_point, rows.rows);
    for (size_t row = 0, first = 0; row < rows.rows; row++) {
        points[row] = (curve_point){.size = sql_get(&rows, row, "size")->real,
                                    .power = sql_get(&rows, row, "power")->real,
                                    .mcse = sql_get(&rows, row, "power_mcse")->real,
                                    .exceeds_fdr = sql_get(&rows, row, "exceeds_fdr")->integer != 0,
                                    .is_usable = sql_get(&rows, row, "is_usable")->integer != 0,
                                    .row = row};
        if (row + 1 == rows.rows || sql_get(&rows, row + 1, "step")->integer == 1) {
            add_size(memory, db, &rows, points + first, row + 1 - first);
            first = row + 1;
        }
    }
}
