#include "stats/testing/squeeze.h"

#include "data/results.h"
#include "numeric/order.h"
#include "stats/testing/variance_prior.h"

#include <math.h>

/* The df of all genes that have any, or 0 if they differ. */
static double common_df(const variance_sample *sample)
{
    double common = 0;
    for (size_t i = 0; i < sample->genes; i++) {
        if (sample->df[i] > 0 && common > 0 && sample->df[i] != common) {
            return 0;
        }
        common = fmax(common, sample->df[i]);
    }
    return common;
}

static squeezed_variances apply_priors(arena *memory, const variance_sample *sample,
                                       variance_priors priors)
{
    double *posterior = NEW(memory, double, sample->genes);
    for (size_t i = 0; i < sample->genes; i++) {
        const double own = sample->df[i] > 0 ? sample->df[i] / (sample->df[i] + priors.df[i]) : 0;
        posterior[i] = own * sample->variances[i] + (1 - own) * priors.scale[i];
    }
    return (squeezed_variances){posterior, priors.df};
}

squeezed_variances squeezed_by_one_prior(arena *memory, moderated_variances moderated, size_t genes)
{
    return (squeezed_variances){moderated.posterior, repeated(memory, moderated.prior_df, genes)};
}

static squeezed_variances squeeze_by_moments(arena *memory, const variance_sample *sample,
                                             double df, bool is_robust)
{
    const moderated_variances plain =
        moderate_variances(memory, sample->variances, sample->df, sample->covariate, sample->genes);
    variance_priors priors = {0};
    if (is_robust && variance_prior_by_winsorizing(memory, sample, df, plain.prior_df, &priors)) {
        return apply_priors(memory, sample, priors);
    }
    return squeezed_by_one_prior(memory, plain, sample->genes);
}

static squeezed_variances squeeze_sample(arena *memory, const variance_sample *sample,
                                         const squeeze_request *request)
{
    if (sample->genes >= 3) {
        const double df = request->by_moments_if_equal ? common_df(sample) : 0;
        if (df > 0) {
            return squeeze_by_moments(memory, sample, df, request->is_robust);
        }
        variance_priors priors = {0};
        if (variance_prior_by_likelihood(memory, sample, request->is_robust, &priors)) {
            return apply_priors(memory, sample, priors);
        }
    }
    return (squeezed_variances){COPY(memory, double, sample->variances, sample->genes),
                                NEW(memory, double, sample->genes)};
}

squeezed_variances squeeze_variances(arena *memory, squeeze_request request)
{
    arena scratch = {0};
    double *variances = NEW(&scratch, double, request.genes);
    double *df = NEW(&scratch, double, request.genes);
    double *covariate = NEW(&scratch, double, request.genes);
    size_t count = 0;
    for (size_t gene = 0; gene < request.genes; gene++) {
        variances[count] = request.df[gene] > 0 ? request.variances[gene] : 0;
        df[count] = request.df[gene];
        covariate[count] = request.covariate ? request.covariate[gene] : 0;
        count += isnan(request.df[gene]) ? 0 : 1;
    }
    const variance_sample sample = {count, variances, df, request.covariate ? covariate : NULL};
    const squeezed_variances some = squeeze_sample(&scratch, &sample, &request);
    const squeezed_variances all = {missing_values(memory, request.genes),
                                    missing_values(memory, request.genes)};
    for (size_t gene = 0, next = 0; gene < request.genes; gene++) {
        if (!isnan(request.df[gene])) {
            all.posterior[gene] = some.posterior[next];
            all.prior_df[gene] = some.prior_df[next++];
        }
    }
    arena_free(&scratch);
    return all;
}
