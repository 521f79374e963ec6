#include "methods/common/sturdy/residuals.h"

#include "methods/common/moderated_test.h"
#include "numeric/order.h"

/* A sample with more weight than its block's others has a smaller residual. That must not pass for
 * less noise, so each square is brought to the leverage that the sample has without weights. */
static void allow_for_leverage(const residual_split *split, const least_squares *work,
                               double *squares)
{
    const blocked_model *model = &work->model->blocked;
    double *reaches = work->spare;
    least_squares_reaches(work, reaches);
    for (size_t i = 0; i < model->samples; i++) {
        const double freedom = 1 - work->weights[i] * reaches[model->pattern_of[i]];
        const double factor = freedom > 1e-8 ? split->units.df[i] / freedom : 0;
        /* An outlier raises its own weight, and then shows best in the samples that lose theirs. */
        squares[i] *= is_leant_on(split, i) ? fmax(factor, 1) : factor;
    }
}

static void observe_gene(void *context, size_t gene, const double *y, const least_squares *work)
{
    const gene_residuals *all = context;
    const grouping *levels = &all->split->by_level;
    double *unit_squares = all->unit_squares + gene * all->split->units.count;
    split_residuals(all->split, y, work, unit_squares);
    if (all->has_weights && !work->model->subjects && work->model->columns > levels->groups) {
        allow_for_leverage(all->split, work, unit_squares);
    }
    const double samples = (double)work->model->samples;
    double inverse = 0;
    double unevenness = 0;
    for (size_t level = 0; level < levels->groups; level++) {
        const size_t *members = levels->members + levels->starts[level];
        const double size = (double)grouping_size(levels, level);
        double sum = 0, squares = 0, weights = 0, weight_squares = 0;
        for (const size_t *i = members; i < levels->members + levels->starts[level + 1]; i++) {
            const double gap = y[*i] - y[*members];
            sum += gap;
            squares += gap * gap;
            weights += work->weights[*i];
            weight_squares += work->weights[*i] * work->weights[*i];
        }
        all->scatter[gene * levels->groups + level] = (squares - sum * sum / size) / (size - 1);
        inverse += size * size / weights;
        unevenness += size * (size * weight_squares / (weights * weights) - 1);
    }
    all->unweighted[gene] = inverse / samples;
    all->unevenness[gene] = unevenness / samples;
}

gene_residuals residuals_of_fit(arena *memory, const voom_data *data, weighting weights,
                                gene_results *results, linear_fits *fits)
{
    const size_t genes = results->genes;
    const residual_split split = split_of_design(memory, data->model, weights.correlation);
    gene_residuals found = {.split = COPY(memory, residual_split, &split, 1),
                            .has_weights = weights.weigh != NULL,
                            .unit_squares = NEW_UNSET(memory, double, (genes * split.units.count)),
                            .scatter = NEW(memory, double, (genes * split.by_level.groups)),
                            .unweighted = NEW(memory, double, genes),
                            .unevenness = NEW(memory, double, genes)};
    weights.observe = observe_gene;
    weights.observer = &found;
    *fits = linear_model_fit(memory, &data->log_cpm, data->model, &weights);
    moderate_by_moments(fits, NULL, results);
    found.pooled = COPY(memory, double, fits->variance, genes);
    found.pooled_df = COPY(memory, double, fits->df, genes);

    const abundance_bins bins = bins_of_genes(memory, results);
    found.bins = COPY(memory, abundance_bins, &bins, 1);
    found.squares = NEW(memory, double, (bins.count * split.parts.count));
    for (size_t i = 0; i < bins.count; i++) {
        const double *own = found.unit_squares + bins.genes[i] * split.units.count;
        for (size_t unit = 0; unit < split.units.count; unit++) {
            found.squares[i * split.parts.count + split.part_of[unit]] += own[unit];
        }
    }
    double *variances = NEW(memory, double, bins.count);
    gather_numbers(found.pooled, bins.genes, bins.count, variances);
    found.typical = bins.count > 0 ? quantile_of(variances, bins.count, 0.5) : 0;
    return found;
}
