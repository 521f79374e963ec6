#include "stats/describe/suspects.h"

#include "data/results.h"
#include "numeric/order.h"
#include "stats/describe/log_values.h"
#include "stats/describe/residuals.h"

enum {
    ABUNDANT_GENES = 2000
};

/* Fits all samples but `left_out`, which may be none of them, and sets the scatter of each that has
 * residuals. Returns their median, or NaN if under three have. */
static double measure_scatter(const count_table *logs, const design *model, const size_t *resembles,
                              size_t left_out, double *scatter)
{
    arena scratch = {0};
    size_t *columns = NEW(&scratch, size_t, logs->samples);
    size_t *rows = NEW(&scratch, size_t, logs->samples);
    size_t count = 0;
    for (size_t i = 0; i < logs->samples; i++) {
        if (i != left_out) {
            columns[count] = i;
            rows[count++] = resembles[i];
        }
    }
    const residual_table fit = residuals_of(&scratch, logs, columns, model, rows, count);
    double *measured = NEW(&scratch, double, count);
    size_t measured_count = 0;
    for (size_t i = 0; i < count; i++) {
        const double freedom = residuals_freedom(&fit, i);
        double *sizes = fit.residuals + i * fit.genes;
        for (size_t gene = 0; gene < fit.genes; gene++) {
            sizes[gene] = fabs(sizes[gene]);
        }
        if (freedom > 0) {
            scatter[columns[i]] = quantile_of(sizes, fit.genes, 0.5) / sqrt(freedom);
            measured[measured_count++] = scatter[columns[i]];
        }
    }
    const double median =
        measured_count < 3 ? NOT_AVAILABLE : quantile_of(measured, measured_count, 0.5);
    arena_free(&scratch);
    return median;
}

/* In a small group an outlier shows in its fellows' residuals too, so theirs are taken again
 * without the worst sample. */
static double *relative_scatter(arena *memory, const count_table *logs, const design *model,
                                const size_t *resembles)
{
    const size_t samples = logs->samples;
    double *scatter = missing_values(memory, samples);
    measure_scatter(logs, model, resembles, samples, scatter);
    size_t worst = 0;
    for (size_t i = 1; i < samples; i++) {
        worst = scatter[i] > scatter[worst] || isnan(scatter[worst]) ? i : worst;
    }
    const double typical = measure_scatter(logs, model, resembles, worst, scatter);
    for (size_t i = 0; i < samples; i++) {
        scatter[i] = typical > 1e-9 ? scatter[i] / typical : NOT_AVAILABLE;
    }
    return scatter;
}

status review_samples(arena *memory, workspace *shared, const exchange *rule, sample_review *review,
                      problem *why)
{
    count_table logs;
    TRY(log_values_of(memory, shared, &logs, why));
    review->labels = review_labels(memory, &logs, shared->model, rule);
    /* There a shallow library adds the least noise. */
    const count_table abundant =
        genes_with_highest(memory, &logs, gene_means(memory, &logs), ABUNDANT_GENES);
    review->scatter = relative_scatter(memory, &abundant, shared->model, review->labels.resembles);
    return STATUS_OK;
}
