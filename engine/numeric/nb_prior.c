#include "numeric/nb_prior.h"

#include "numeric/kernels.h"

void nb_prior_evidence(const nb_prior *prior, const double *counts, size_t own, double *scratch,
                       double evidence[2])
{
    kernels_for(simd_active())->nb_prior(prior, counts, own, scratch, evidence);
}
