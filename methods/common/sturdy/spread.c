#include "methods/common/sturdy/spread.h"

#include "numeric/distributions/special.h"
#include "numeric/order.h"
#include "stats/testing/moderation.h"

/* Some parts, as one estimate of a variance. */
typedef struct {
    double *weights; /* on their squares, once those are divided by their trends */
    double df;
    double share; /* of the tested variance */
    double *estimates;
} part_set;

/* The heavy parts are those that count for more in the tested variance than in the pooled one. */
static part_set choose_parts(arena *memory, const gene_residuals *genes, const double *shares,
                             bool wants_heavy)
{
    const noise_budget parts = genes->split->parts;
    const double total_df = sum_of(parts.df, parts.count);
    part_set set = {.weights = NEW(memory, double, parts.count),
                    .estimates = NEW(memory, double, genes->bins->count)};
    double usable = 0;
    for (size_t k = 0; k < parts.count; k++) {
        usable += parts.df[k] > LEAST_DF ? shares[k] : 0;
    }
    double sum = 0;
    for (size_t k = 0; k < parts.count; k++) {
        const bool is_heavy = shares[k] / usable > 1.01 * parts.df[k] / total_df;
        if (parts.df[k] > LEAST_DF && is_heavy == wants_heavy) {
            /* The light parts may have no share at all. */
            set.weights[k] = wants_heavy ? shares[k] / parts.df[k] : 1;
            set.share += shares[k] / usable;
            sum += set.weights[k] * parts.df[k];
        }
    }
    double squares = 0;
    for (size_t k = 0; sum > 0 && k < parts.count; k++) {
        set.weights[k] /= sum;
        squares += set.weights[k] * set.weights[k] * parts.df[k];
    }
    set.df = sum > 0 ? 1 / squares : 0;
    return set;
}

static double *logs_of(arena *memory, const gene_residuals *genes, const double *variances)
{
    double *logs = NEW(memory, double, genes->bins->count);
    for (size_t i = 0; i < genes->bins->count; i++) {
        logs[i] = fmax(variances[i], 1e-4);
    }
    take_logs(logs, genes->bins->count);
    return logs;
}

static moderated_variances moderate(arena *memory, const gene_residuals *genes, const part_set *set,
                                    const double *hints)
{
    const size_t count = genes->bins->count;
    return moderate_variances(memory, set->estimates, repeated(memory, set->df, count), hints,
                              count);
}

/* Towards what the other set leads one to expect. */
static moderated_variances moderate_given(arena *memory, const gene_residuals *genes,
                                          const part_set *set, const part_set *other)
{
    return moderate(memory, genes, set,
                    logs_of(memory, genes, moderate(memory, genes, other, NULL).posterior));
}

/* Whether the test rests on all the subjects' means about equally, and on nothing else. */
static bool compares_equal_subjects(const residual_split *split, const part_set *heavy)
{
    const size_t levels = split->by_level.groups;
    return split->model->subjects && heavy->share > 0.99 && sum_of(heavy->weights, levels) == 0 &&
           heavy->df > 0.801 * sum_of(split->parts.df + levels, levels);
}

void spread_by_parts(arena *memory, const gene_residuals *genes, const part_trends *trends,
                     const linear_fits *fits)
{
    const noise_budget parts = genes->split->parts;
    const abundance_bins *bins = genes->bins;
    const part_set heavy = choose_parts(memory, genes, trends->shares, true);
    const part_set light = choose_parts(memory, genes, trends->shares, false);
    const bool has_both = heavy.df > 0 && light.df > 0;
    if (!has_both && !trends->matters) {
        return;
    }
    const part_set all = {.df = sum_of(parts.df, parts.count),
                          .estimates = NEW(memory, double, bins->count)};
    double *mean_squares = NEW(memory, double, parts.count);
    double *levels = NEW(memory, double, bins->count);
    polyline_values(&trends->pooled, bins->abundance, bins->count, levels);
    for (size_t i = 0; i < bins->count; i++) {
        polyline_at(&trends->mean_squares, bins->abundance[i], mean_squares);
        for (size_t k = 0; k < parts.count; k++) {
            const double square =
                genes->squares[i * parts.count + k] / (levels[i] * mean_squares[k]);
            all.estimates[i] += square / all.df;
            heavy.estimates[i] += heavy.weights[k] * square;
            light.estimates[i] += light.weights[k] * square;
        }
    }
    const moderated_variances pooled = moderate(memory, genes, &all, NULL);
    const moderated_variances first =
        has_both ? moderate_given(memory, genes, &heavy, &light) : pooled;
    const moderated_variances second =
        has_both ? moderate_given(memory, genes, &light, &heavy) : pooled;
    /* Sets that share some noise predict each other too well, and would claim too many df. */
    const double most_df =
        fmin(compares_equal_subjects(genes->split, &heavy) ? HUGE_VAL : all.df + pooled.prior_df,
             all.df * (double)bins->count);
    const double first_error =
        1 / sqrt(fmin((has_both ? heavy.df : all.df) + first.prior_df, most_df));
    const double second_error =
        1 / sqrt(fmin((has_both ? light.df : all.df) + second.prior_df, most_df));
    double *factors = NEW(memory, double, bins->count);
    polyline_values(&trends->tested, bins->abundance, bins->count, factors);
    for (size_t i = 0; i < bins->count; i++) {
        const double one = heavy.share * first.posterior[i];
        const double other = (1 - heavy.share) * second.posterior[i];
        /* Each leans on the other's residuals, so their errors add up in full. */
        const double error = (one * first_error + other * second_error) / (one + other);
        fits->variance[bins->genes[i]] = levels[i] * factors[i] * (one + other);
        fits->df[bins->genes[i]] = 1 / (error * error);
    }
}

/* A gene that is noisier than the trend is so in every sample, and not in proportion to voom's
 * weights. Moderation has hidden some of its excess, hence the further half. */
bool spread_by_weights(const gene_residuals *genes, const linear_fits *fits)
{
    const double least_unevenness = 0.04;
    const abundance_bins *bins = genes->bins;
    double total = 0;
    for (size_t i = 0; i < bins->count; i++) {
        total += genes->unevenness[bins->genes[i]];
    }
    const bool is_uneven = total > least_unevenness * (double)bins->count;
    for (size_t i = 0; is_uneven && i < bins->count; i++) {
        const size_t gene = bins->genes[i];
        const double excess = fmax(1 - genes->typical / genes->pooled[gene], 0);
        fits->variance[gene] *= 1 + 1.5 * excess * genes->unevenness[gene];
    }
    return is_uneven;
}

/* Box's (1954): (trace T)^2 / trace T^2, for the covariance T of the tested coordinates. */
double spread_numerator_df(arena *memory, const residual_split *split, const part_trends *trends)
{
    const design *model = split->model;
    const size_t tested = model->tested;
    if (!trends->matters || tested == 1 || split->by_level.groups == 1) {
        return (double)tested;
    }
    double *variances = NEW(memory, double, model->samples);
    for (size_t i = 0; i < model->samples; i++) {
        const bool is_of_subject = model->subjects && split->units.shares[i] < 1e-9;
        variances[i] =
            trends->typical
                [split->part_of[is_of_subject ? model->samples + model->subjects->level_of[i] : i]];
    }
    double trace = 0;
    double squares = 0;
    for (size_t pair = 0; pair < tested * tested; pair++) {
        const double *first = design_tested_vector(model, pair / tested);
        const double *second = design_tested_vector(model, pair % tested);
        double covariance = 0;
        for (size_t i = 0; i < model->samples; i++) {
            covariance += first[i] * variances[i] * second[i];
        }
        trace += first == second ? covariance : 0;
        squares += covariance * covariance;
    }
    return trace * trace / squares;
}
