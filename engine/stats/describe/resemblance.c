#include "stats/describe/resemblance.h"

#include "data/field.h"
#include "numeric/distributions/special.h"
#include "numeric/fitting/cholesky.h"
#include "stats/describe/residuals.h"

enum {
    MOST_SAMPLES_PAIRED = 100
};

grouping group_by_column(arena *memory, const sheet *samples, size_t column, const size_t *label_of)
{
    const char **keys = NEW(memory, const char *, samples->rows);
    for (size_t i = 0; i < samples->rows; i++) {
        const char *field = sheet_field(samples, i, column);
        keys[i] = field_is_missing(field) ? text_format(memory, "%zu", i)
                  : label_of              ? text_format(memory, "%zu:%s", label_of[i], field)
                                          : text_format(memory, ":%s", field);
    }
    const size_t *sorted = order_of_names(memory, keys, samples->rows);
    size_t *class_of = NEW(memory, size_t, samples->rows);
    size_t classes = 0;
    for (size_t i = 0; i < samples->rows; i++) {
        classes += i == 0 || !text_equal(keys[sorted[i]], keys[sorted[i - 1]]);
        class_of[sorted[i]] = classes - 1;
    }
    return grouping_new(memory, samples->rows, classes, class_of);
}

design with_columns(arena *memory, const design *model, size_t kept, const sparse_column *added,
                    size_t count)
{
    sparse_column *columns = NEW(memory, sparse_column, kept + count);
    for (size_t j = 0; j < kept + count; j++) {
        columns[j] = j < kept ? model->matrix.columns[j] : added[j - kept];
    }
    return (design){.samples = model->samples,
                    .columns = kept + count,
                    .matrix = {model->samples, kept + count, columns}};
}

design with_classes(arena *memory, const design *model, const grouping *classes)
{
    sparse_column *columns = NEW(memory, sparse_column, classes->groups);
    for (size_t class = 0; class < classes->groups; class ++) {
        columns[class] = (sparse_column){.count = grouping_size(classes, class),
                                         .samples = classes->members + classes->starts[class],
                                         .values = model->matrix.columns[0].values};
    }
    return with_columns(memory, model, model->columns, columns, classes->groups);
}

/* An analysis of variance of all genes together, each scaled to the same residual variance. Genes
 * vary together, so they count as only so many independent ones. That number is told by
 * how far the differences between the classes lie along those within them. */
resemblance measure_resemblance(arena *memory, const count_table *logs, const design *model,
                                const design *fuller)
{
    const size_t samples = logs->samples;
    const size_t genes = logs->genes;
    const residual_table plain = residuals_of(memory, logs, NULL, model, NULL, samples);
    const residual_table fit = residuals_of(memory, logs, NULL, fuller, NULL, samples);
    const double between_df = (double)(fit.model.columns - plain.model.columns);
    const double within_df = (double)(samples - fit.model.columns);
    if (between_df == 0 || within_df == 0) {
        return (resemblance){.chance = 1};
    }
    double *within = fit.residuals;
    double *between = NEW(memory, double, samples *genes);
    for (size_t i = 0; i < samples * genes; i++) {
        const double squares = plain.squares[i % genes];
        const double scale = squares > 1e-12 ? 1 / sqrt(squares) : 0;
        between[i] = (plain.residuals[i] - within[i]) * scale;
        within[i] *= scale;
    }
    const double between_square = dot(between, between, samples * genes) / between_df;
    const double within_square = dot(within, within, samples * genes) / within_df;
    const size_t paired = samples < MOST_SAMPLES_PAIRED ? samples : MOST_SAMPLES_PAIRED;
    double overlap = 0;
    for (size_t i = 0; i < paired; i++) {
        const double *own = between + i * samples / paired * genes;
        for (size_t j = 0; j < samples; j++) {
            overlap += pow(dot(own, within + j * genes, genes), 2);
        }
    }
    /* From few samples it may be low by chance, so this is its upper 90% bound. */
    overlap *= (double)samples / (double)paired / chi_square_quantile(0.1, between_df * within_df);
    const double independent = fmin(between_square * within_square / overlap, (double)genes);
    const double ratio = between_square / within_square;
    const double pooled =
        (between_square * between_df + within_square * within_df) / (between_df + within_df);
    return (resemblance){.inflation = between_square / pooled,
                         .correlation = 1 - within_square / pooled,
                         .chance =
                             f_upper(ratio, between_df * independent, within_df * independent)};
}
