#include "stats/describe/residuals.h"

#include "numeric/fitting/cholesky.h"
#include "stats/glm/least_squares.h"

residual_table residuals_of(arena *memory, const count_table *logs, const size_t *columns,
                            const design *model, const size_t *rows, size_t count)
{
    const size_t genes = logs->genes;
    residual_table fit = {.model = design_part(memory, model, model->columns, rows, count),
                          .genes = genes,
                          .fitted = NEW(memory, double, count *genes),
                          .residuals = NEW(memory, double, count *genes),
                          .squares = NEW(memory, double, genes)};
    least_squares work = least_squares_new(memory, &fit.model);
    least_squares_start(&work);
    double *values = NEW(memory, double, count);
    double *coordinates = NEW(memory, double, fit.model.columns);
    for (size_t gene = 0; gene < genes; gene++) {
        context_check();
        for (size_t i = 0; i < count; i++) {
            values[i] = counts_row(logs, gene)[columns ? columns[i] : i];
        }
        fit.squares[gene] = least_squares_fit_plain(&work, values, coordinates);
        for (size_t i = 0; i < count; i++) {
            fit.fitted[i * genes + gene] = work.fitted[i];
            fit.residuals[i * genes + gene] = values[i] - work.fitted[i];
        }
    }
    return fit;
}

double residuals_freedom(const residual_table *fit, size_t sample)
{
    const double freedom = 1 - blocked_influence(&fit->model.blocked, sample, sample);
    return freedom > 1e-8 ? freedom : 0;
}
