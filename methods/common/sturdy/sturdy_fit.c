#include "methods/common/sturdy/sturdy_fit.h"

#include "methods/common/sturdy/centre.h"
#include "methods/common/sturdy/leans.h"
#include "methods/common/sturdy/lone_outliers.h"
#include "methods/common/sturdy/spread.h"
#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"
#include "numeric/running_mean.h"

enum {
    FEWEST_FOR_TRENDS = 10,
    FEWEST_FOR_CENTRE = 100, /* genes; among fewer, those that change may well be the most */
    MOST_CENTRED = 32        /* coefficients */
};

static void note_variances(const method_call *call, const residual_split *split,
                           const part_trends *trends)
{
    const design *model = split->model;
    const covariate *factor = model->conditions;
    if (model->subjects) {
        method_note(call,
                    text_format(call->memory,
                                "each gene has its own correlation within each %s, about %.2f",
                                model->subjects->name, split->correlation));
    } else if (trends->matters) {
        text note = text_start(call->memory);
        text_add_format(&note, "allowed for unequal variances by %s, which are typically",
                        factor->name);
        for (size_t level = 0; level < factor->levels; level++) {
            text_add_format(&note, "%s %.2g in %s", level ? "," : "", trends->typical[level],
                            factor->level_names[level]);
        }
        text_add(&note, " times the pooled one");
        method_note(call, note.chars);
    } else {
        method_note(call,
                    text_format(call->memory,
                                "allowed for variances whose ratio by %s differs from gene to gene",
                                factor->name));
    }
}

/* Returns whether it changed anything. */
static bool correct_variances(const method_call *call, const gene_residuals *genes,
                              const part_trends *trends, const linear_fits *fits)
{
    arena *memory = call->memory;
    const bool has_parts = trends->matters || trends->varies || genes->split->model->subjects;
    if (has_parts) {
        spread_by_parts(memory, genes, trends, fits);
        note_variances(call, genes->split, trends);
    }
    const bool is_uneven = spread_by_weights(genes, fits);
    if (is_uneven) {
        method_note(
            call,
            "widened the errors of noisy genes, as the samples' counts differ greatly in size");
    }
    const size_t outliers = lone_outliers_allow(memory, genes, fits);
    if (outliers > 0) {
        method_note(
            call,
            text_format(
                memory,
                "allowed for outlying counts in samples on which the design leans heavily (%zu)",
                outliers));
    }
    return has_parts || is_uneven || outliers > 0;
}

/* Library sizes that were not found from the genes, as those of spike-ins are not, may rightly show
 * most genes to change. Sizes that a host found from the genes come near TMM's. */
static bool is_own_scale(const method_call *call, const scaling *scaled)
{
    const double most_log2_gap = 0.15;
    const scaling *by_genes = NULL;
    problem unscaled;
    if (scaled->kind != NORMALIZATION_TOTAL ||
        scaling_of(call->shared, NORMALIZATION_TMM, &by_genes, &unscaled) != STATUS_OK) {
        return scaled->kind == NORMALIZATION_TOTAL;
    }
    running_mean gaps = {0};
    for (size_t i = 0; i < call->shared->counts.samples; i++) {
        running_mean_add(&gaps, log2(scaled->library_sizes[i] / by_genes->library_sizes[i]));
    }
    return 2 * sqrt(gaps.squares / (double)gaps.count) > most_log2_gap;
}

/* Takes the bias out of one coefficient, and out of the values. Returns whether there is any. */
static bool centre_coefficient(const method_call *call, const voom_data *data,
                               const gene_residuals *genes, const double *leans, size_t coefficient,
                               const linear_fits *fits)
{
    arena *memory = call->memory;
    const design *model = data->model;
    const abundance_bins *bins = genes->bins;
    const double *relative = unweighted_variances(memory, model, genes->split->correlation);
    double *estimates = NEW(memory, double, bins->count);
    double *variances = NEW(memory, double, bins->count);
    for (size_t i = 0; i < bins->count; i++) {
        const size_t gene = bins->genes[i];
        estimates[i] = fits->coefficients[gene * model->tested + coefficient];
        variances[i] = fits->variance[gene] * fits->unit_error[gene] * fits->unit_error[gene] *
                       relative[coefficient] / relative[model->tested - 1];
    }
    const centre_line line = centre_find(
        (centre_data){bins->count, estimates, variances, leans, is_own_scale(call, data->scaled)});
    if (line.variance == 0) {
        return false;
    }
    const size_t place = model->columns - model->tested + coefficient;
    const sparse_column *column = &model->matrix.columns[place];
    for (size_t i = 0; i < bins->count; i++) {
        const size_t gene = bins->genes[i];
        const double bias = line.shift + line.slope * leans[i];
        const double centred = fits->coefficients[gene * model->tested + coefficient] -= bias;
        fits->variance[gene] *= 1 + line.variance / variances[i] / (double)model->tested;
        fits->explained[gene] =
            centred * centred / (fits->unit_error[gene] * fits->unit_error[gene]);
        for (size_t k = 0; model->tested > 1 && k < column->count; k++) {
            counts_row(&data->log_cpm, gene)[column->samples[k]] -= bias * column->values[k];
        }
    }
    method_note(call, text_format(memory,
                                  "centred the log2 fold changes%s%s on their "
                                  "commonest value, which moved them by %+.2g on average",
                                  model->tested > 1 ? " of " : "",
                                  model->tested > 1 ? model->column_names[place] : "",
                                  -(line.shift + line.slope * mean_of(leans, bins->count))));
    return true;
}

/* From the mean squares between and within subjects. It need not be exact: it only weighs the
 * samples, and each gene's variance is found afterwards. */
static double typical_correlation(const voom_data *data, weighting weights, gene_results *results)
{
    arena scratch = {0};
    linear_fits fits;
    const gene_residuals genes = residuals_of_fit(&scratch, data, weights, results, &fits);
    const double *df = genes.split->parts.df;
    const size_t levels = genes.split->by_level.groups;
    double ratio = 1;
    if (genes.bins->count > 0 && fmin(sum_of(df, levels), sum_of(df + levels, levels)) > LEAST_DF) {
        const double *typical = part_trends_fit(&scratch, &genes).typical;
        ratio = dot(df + levels, typical + levels, levels) / sum_of(df + levels, levels) /
                (dot(df, typical, levels) / sum_of(df, levels));
    }
    arena_free(&scratch);
    const double size = (double)data->model->samples / (double)data->model->subjects->levels;
    return fmin(fmax((ratio - 1) / (ratio - 1 + size), 0), 0.99);
}

moderated_fits sturdy_fit(const method_call *call, const scaling *scaled, gene_results *results)
{
    arena *memory = call->memory;
    const design *model = call->shared->model;
    const voom_data data = voom_prepare(call, scaled, results);
    weighting weights = voom_weights(memory, &data, NULL);
    weights.correlation = model->subjects ? typical_correlation(&data, weights, results) : 0;
    linear_fits fits;
    const gene_residuals genes = residuals_of_fit(memory, &data, weights, results, &fits);
    if (genes.bins->count < FEWEST_FOR_TRENDS) {
        method_note(call, "there are too few genes to learn a correction from");
        const double most_df = subject_df_of_test(genes.split);
        for (size_t gene = 0; gene < results->genes; gene++) {
            fits.df[gene] = fmin(fits.df[gene], most_df);
        }
        return (moderated_fits){fits, repeated(memory, (double)model->tested, results->genes)};
    }
    const part_trends trends = part_trends_fit(memory, &genes);
    const bool has_new_variances = correct_variances(call, &genes, &trends, &fits);

    const bool can_centre = genes.bins->count >= FEWEST_FOR_CENTRE && model->tested <= MOST_CENTRED;
    bool has_moved = false;
    for (size_t j = 0; can_centre && j < model->tested; j++) {
        has_moved |= centre_coefficient(
            call, &data, &genes, leans_of(memory, &genes, &trends, results->mean, j), j, &fits);
    }
    if (has_moved && model->tested > 1) {
        fits.explained = linear_model_fit(memory, &data.log_cpm, model, &weights).explained;
    }
    if (!has_new_variances && !has_moved) {
        method_note(call, "no correction was needed, so these are voom's results");
    }
    return (moderated_fits){
        fits, repeated(memory, spread_numerator_df(memory, genes.split, &trends), results->genes)};
}
