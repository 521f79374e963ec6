#include "stats/dispersion/dispersion_mode.h"

static void search_some(void *posteriors, size_t begin, size_t end)
{
    KERNEL_FOR(dispersion_mode, simd_active())(posteriors, begin, end);
}

void dispersion_modes(dispersion_posteriors posteriors)
{
    gene_rows_share(&posteriors.rows, posteriors.model->samples, search_some, &posteriors);
}
