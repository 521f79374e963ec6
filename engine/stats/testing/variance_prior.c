#include "stats/testing/variance_prior.h"

#include "numeric/distributions/f_tails.h"
#include "numeric/distributions/special.h"
#include "numeric/fitting/maximize.h"
#include "numeric/order.h"
#include "numeric/smoothing/lowess.h"
#include "stats/testing/adjust.h"

#include <math.h>

/* A variance of 0 has no log, and is raised to this share of the typical one. */
static const double least_share = 1e-12;

/* Searches run over a share, which maps every size up to infinity into [0, 1]. */
static double odds_of(double share)
{
    return share < 1 ? share / (1 - share) : HUGE_VAL;
}

/* Each variance over its prior's, and the chance of a higher one. */
typedef struct {
    const variance_sample *sample;
    double *ratios;
    double *tails;
} variance_tails;

static variance_tails find_tails(arena *memory, const variance_sample *sample, const double *scale,
                                 double prior_df)
{
    variance_tails found = {sample, NEW(memory, double, sample->genes),
                            NEW(memory, double, sample->genes)};
    for (size_t i = 0; i < sample->genes; i++) {
        found.ratios[i] = sample->variances[i] / scale[i];
    }
    const f_ratios ratios = {sample->genes, found.ratios, {.each = sample->df}, {.all = prior_df}};
    f_tails(&ratios, found.tails);
    return found;
}

/* The prior df under which the most outlying gene would be about the median. The log of a tail is
 * nearly proportional to those df, so two rescalings find them. */
static double outlier_df(const variance_tails *found, size_t worst, double prior_df)
{
    if (found->tails[worst] == 0) {
        return 0;
    }
    const double first = prior_df * log(0.5) / log(found->tails[worst]);
    return first * log(0.5) / log(f_upper(found->ratios[worst], found->sample->df[worst], first));
}

/* Gives the first few in `order` their mean, for the number of them that makes it least. */
static void pool_the_lowest(double *df, const size_t *order, size_t genes)
{
    double sum = 0;
    double least = HUGE_VAL;
    size_t pooled = 0;
    for (size_t i = 0; i < genes; i++) {
        sum += df[order[i]];
        if (sum / (double)(i + 1) < least) {
            least = sum / (double)(i + 1);
            pooled = i + 1;
        }
    }
    for (size_t i = 0; i < pooled; i++) {
        df[order[i]] = least;
    }
}

/* Each gene's prior df: a mixture of the bulk's and an outlier's, by how much rarer its variance is
 * than its rank suggests. They never rise as the tail gets thinner. */
static double *weaken_for_outliers(arena *memory, const variance_tails *found, double prior_df)
{
    const size_t genes = found->sample->genes;
    const double *ranks = ranks_of(memory, found->ratios, genes);
    const size_t *order = order_of(memory, found->tails, genes);
    const bool is_finite = isfinite(prior_df);
    const double bulk = is_finite ? prior_df : sum_of(found->sample->df, genes);
    const double outlying = is_finite ? outlier_df(found, order[0], prior_df) : 0;
    double *df = repeated(memory, prior_df, genes);
    for (size_t i = 0; i < genes; i++) {
        const double typical = found->tails[i] * (double)genes / ((double)genes - ranks[i] + 0.5);
        if (typical < 1) {
            df[i] = typical * bulk + (1 - typical) * outlying;
        }
    }
    if (is_finite) {
        pool_the_lowest(df, order, genes);
    }
    for (size_t i = 1; i < genes; i++) {
        df[order[i]] = fmax(df[order[i]], df[order[i - 1]]);
    }
    return df;
}

/* log E(X) - E(log X) for a gamma variable X. */
static double log_shortfall(double shape)
{
    return log(shape) - log_gamma_slope(shape);
}

/* A variance is its scale times a ratio of gamma variables of mean 1, whose shapes are half the df.
 */
typedef struct {
    size_t genes;
    const double *trust;
    double *shapes;
    double *sizes; /* shape x variance / exp(level) */
    double *logs;  /* scratch */
} f_likelihood;

static double f_log_likelihood(void *context, double share)
{
    const f_likelihood *terms = context;
    const double prior_shape = odds_of(share);
    const double log_rate = log_gamma_slope(prior_shape);
    const double inverse_rate = exp(-log_rate);
    const double log_norm = log_gamma(prior_shape);
    for (size_t i = 0; i < terms->genes; i++) {
        terms->logs[i] = 1 + terms->sizes[i] * inverse_rate;
    }
    take_logs(terms->logs, terms->genes);
    double sum = log_gamma_sum(terms->shapes, terms->genes, prior_shape);
    for (size_t i = 0; i < terms->genes; i++) {
        const double both = terms->shapes[i] + prior_shape;
        sum -= terms->trust[i] * (both * terms->logs[i] + terms->shapes[i] * log_rate + log_norm);
        if (terms->trust[i] < 1) {
            sum -= (1 - terms->trust[i]) * log_gamma(both);
        }
    }
    return sum;
}

/* Replaces the logs by their weighted mean, or by their trend. Overwrites the weights. */
static void level_logs(const variance_sample *sample, double *logs, double *weights, bool has_trend)
{
    const size_t genes = sample->genes;
    if (!has_trend) {
        double sum = 0;
        for (size_t i = 0; i < genes; i++) {
            sum += weights[i] * logs[i];
        }
        const double mean = sum / sum_of(weights, genes);
        for (size_t i = 0; i < genes; i++) {
            logs[i] = mean;
        }
        return;
    }
    arena scratch = {0};
    const double usual = quantile_of(COPY(&scratch, double, weights, genes), genes, 0.75);
    arena_free(&scratch);
    for (size_t i = 0; i < genes; i++) {
        weights[i] = weights[i] > 0 ? fmin(fmax(weights[i] / usual, 1e-8), 100) : 1e-8;
    }
    const double span = fmin(0.3 + 0.7 * cbrt(500 / (double)genes), 1);
    const polyline trend = weighted_lowess(
        &scratch, (scatter_data){sample->covariate, logs, weights, genes, 1, span}, 0);
    polyline_values(&trend, sample->covariate, genes, logs);
    arena_free(&scratch);
}

/* Sets the logs of the variances, each raised to `least` and rid of its bias, and their weights. */
static void weigh_logs(const variance_sample *sample, const double *trust, double least,
                       double *logs, double *weights)
{
    const size_t genes = sample->genes;
    arena scratch = {0};
    double *shapes = NEW(&scratch, double, genes);
    double *slopes = NEW(&scratch, double, genes);
    double *curvatures = NEW(&scratch, double, genes);
    for (size_t i = 0; i < genes; i++) {
        shapes[i] = sample->df[i] / 2;
        logs[i] = shapes[i] * fmax(sample->variances[i], least);
    }
    take_logs(logs, genes);
    log_gamma_derivatives(shapes, genes, slopes, curvatures);
    for (size_t i = 0; i < genes; i++) {
        logs[i] -= slopes[i];
        weights[i] = trust[i] / curvatures[i];
    }
    arena_free(&scratch);
}

typedef struct {
    size_t informative; /* genes; with fewer than two, nothing else is set */
    double *scale;
    double df;
} common_prior;

static common_prior fit_trusted(arena *memory, const variance_sample *sample, const double *trust)
{
    const size_t genes = sample->genes;
    common_prior prior = {0};
    double *logs = NEW(memory, double, genes);
    for (size_t i = 0; i < genes; i++) {
        logs[prior.informative] = sample->variances[i];
        prior.informative += sample->variances[i] > 0 && trust[i] > 0;
    }
    if (prior.informative < 2) {
        return prior;
    }
    const double least = least_share * quantile_of(logs, prior.informative, 0.5);
    arena scratch = {0};
    double *weights = NEW(&scratch, double, genes);
    weigh_logs(sample, trust, least, logs, weights);
    level_logs(sample, logs, weights, sample->covariate && prior.informative > 2);
    f_likelihood terms = {genes, trust, NEW(&scratch, double, genes), NEW(&scratch, double, genes),
                          NEW(&scratch, double, genes)};
    prior.scale = logs;
    for (size_t i = 0; i < genes; i++) {
        prior.scale[i] = exp(logs[i]);
        terms.shapes[i] = sample->df[i] / 2;
        terms.sizes[i] = terms.shapes[i] * fmax(sample->variances[i], least) / prior.scale[i];
    }
    /* From 2 to about 10,000 degrees of freedom. */
    const double shape = odds_of(maximize_within(f_log_likelihood, &terms, 0.5, 0.9998, 1e-6));
    arena_free(&scratch);
    const double correction = exp(-log_shortfall(shape));
    for (size_t i = 0; i < genes; i++) {
        prior.scale[i] *= correction;
    }
    prior.df = 2 * shape;
    return prior;
}

/* Lowers the trust in each gene that is an outlier on either side to its FDR. Returns whether there
 * is any. */
static bool distrust_outliers(arena *memory, const variance_tails *found, double *trust)
{
    const size_t genes = found->sample->genes;
    double *pvalues = NEW(memory, double, genes);
    double *fdr = NEW(memory, double, genes);
    for (size_t i = 0; i < genes; i++) {
        pvalues[i] = 2 * fmin(found->tails[i], 1 - found->tails[i]);
    }
    adjust_benjamini_hochberg(pvalues, genes, fdr);
    bool has_outliers = false;
    for (size_t i = 0; i < genes; i++) {
        if (fdr[i] <= 0.3) {
            trust[i] *= fdr[i];
            has_outliers = true;
        }
    }
    return has_outliers;
}

bool variance_prior_by_likelihood(arena *memory, const variance_sample *sample, bool is_robust,
                                  variance_priors *priors)
{
    /* A gene with next to no df has no weight, and a stand-in that keeps its terms finite. */
    double *trust = NEW(memory, double, sample->genes);
    double *df = NEW(memory, double, sample->genes);
    for (size_t i = 0; i < sample->genes; i++) {
        trust[i] = sample->df[i] >= 0.01;
        df[i] = trust[i] > 0 ? sample->df[i] : 1;
    }
    const variance_sample usable = {sample->genes, sample->variances, df, sample->covariate};
    const common_prior plain = fit_trusted(memory, &usable, trust);
    if (plain.informative < 2) {
        return false;
    }
    *priors = (variance_priors){plain.scale, repeated(memory, plain.df, sample->genes)};
    if (!is_robust || plain.informative == 2) {
        return true;
    }
    const variance_tails found = find_tails(memory, &usable, plain.scale, plain.df);
    if (distrust_outliers(memory, &found, trust)) {
        const common_prior bulk = fit_trusted(memory, &usable, trust);
        if (bulk.informative >= 2) {
            *priors = (variance_priors){bulk.scale, weaken_for_outliers(memory, &found, bulk.df)};
        }
    }
    return true;
}

/* The shares of the lowest and of the highest logs that are moved in to the next. */
static const double low_tail = 0.05;
static const double high_tail = 0.1;

typedef struct {
    double mean;
    double variance;
} moments;

static moments winsorized_sample(double *x, size_t count)
{
    const double low = quantile_of(x, count, low_tail);
    const double high = quantile_of(x, count, 1 - high_tail);
    for (size_t i = 0; i < count; i++) {
        x[i] = fmin(fmax(x[i], low), high);
    }
    moments found = {.mean = mean_of(x, count)};
    for (size_t i = 0; i < count; i++) {
        found.variance += (x[i] - found.mean) * (x[i] - found.mean) / (double)(count - 1);
    }
    return found;
}

/* Those of log F, by Simpson's rule. The mass between the tails is known, so the density needs no
 * constant. */
static moments winsorized_log_f(double df, double prior_df)
{
    enum {
        STEPS = 256
    };
    const double low = log(f_quantile(low_tail, df, prior_df));
    const double high = log(f_quantile(1 - high_tail, df, prior_df));
    double sums[3] = {0};
    for (int step = 0; step <= STEPS; step++) {
        const double z = low + (high - low) * step / (double)STEPS;
        const double decay = isfinite(prior_df)
                                 ? (df + prior_df) * log1p(df * expm1(z) / (df + prior_df))
                                 : df * expm1(z);
        const double inner_rule = step % 2 ? 4 : 2;
        const double mass = (step % STEPS ? inner_rule : 1) * exp((df * z - decay) / 2);
        sums[0] += mass;
        sums[1] += mass * z;
        sums[2] += mass * z * z;
    }
    const double unit = (1 - low_tail - high_tail) / sums[0];
    const double mean = unit * sums[1] + low_tail * low + high_tail * high;
    const double square = unit * sums[2] + low_tail * low * low + high_tail * high * high;
    return (moments){mean, square - mean * mean};
}

typedef struct {
    double df;
    double variance;
} spread_target;

static double excess_spread(void *context, double share)
{
    const spread_target *target = context;
    return log(winsorized_log_f(target->df, odds_of(share)).variance / target->variance);
}

/* A robust centre of the logs, which is level if there is no covariate. */
static polyline centre_of_logs(arena *memory, const double *logs, const double *covariate,
                               size_t count)
{
    if (covariate) {
        return lowess(memory, (scatter_data){covariate, logs, NULL, count, 1, 0.4});
    }
    const double centre = trimmed_mean_of(COPY(memory, double, logs, count), count, high_tail);
    return (polyline){1, 1, repeated(memory, 0, 1), repeated(memory, centre, 1)};
}

bool variance_prior_by_winsorizing(arena *memory, const variance_sample *sample, double df,
                                   double least_prior_df, variance_priors *priors)
{
    double *variances = NEW(memory, double, sample->genes);
    double *places = NEW(memory, double, sample->genes);
    size_t count = 0;
    for (size_t i = 0; i < sample->genes; i++) {
        variances[count] = sample->variances[i];
        places[count] = sample->covariate ? sample->covariate[i] : 0;
        count += sample->df[i] > 0;
    }
    double *logs = COPY(memory, double, variances, count);
    const double typical = (double)count * high_tail >= 1 ? quantile_of(logs, count, 0.5) : 0;
    if (typical <= 0) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        logs[i] = log(fmax(variances[i], least_share * typical));
    }
    const polyline centre = centre_of_logs(memory, logs, sample->covariate ? places : NULL, count);
    for (size_t i = 0; i < count; i++) {
        logs[i] -= polyline_value(&centre, places[i]);
    }
    const moments seen = winsorized_sample(logs, count);
    spread_target target = {df, seen.variance};
    double prior_df = HUGE_VAL;
    if (excess_spread(&target, 1) < 0) {
        if (!isfinite(least_prior_df)) {
            return false;
        }
        const double least = least_prior_df / (1 + least_prior_df);
        prior_df = odds_of(falling_root(excess_spread, &target, least, 1, 1e-9));
    }
    const double shift = seen.mean - winsorized_log_f(df, prior_df).mean;
    double *scale = NEW(memory, double, count);
    for (size_t i = 0; i < count; i++) {
        scale[i] = exp(polyline_value(&centre, places[i]) + shift);
    }
    const variance_sample used = {count, variances, repeated(memory, df, count), NULL};
    const variance_tails found = find_tails(memory, &used, scale, prior_df);
    const double *weakened = weaken_for_outliers(memory, &found, prior_df);
    *priors =
        (variance_priors){NEW(memory, double, sample->genes), NEW(memory, double, sample->genes)};
    for (size_t i = 0, next = 0; i < sample->genes; i++) {
        const double place = sample->covariate ? sample->covariate[i] : 0;
        priors->scale[i] = exp(polyline_value(&centre, place) + shift);
        priors->df[i] = sample->df[i] > 0 ? weakened[next++] : prior_df;
    }
    return true;
}
