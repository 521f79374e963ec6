#include "numeric/nb_mixture.h"

#include "numeric/kernels.h"

void nb_mixture_fit(simd_level level, const mixture_settings *settings, const mixture_gene *genes,
                    size_t count)
{
    kernels_for(level)->nb_mixture(settings, genes, count);
}
