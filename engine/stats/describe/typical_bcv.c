#include "stats/describe/typical_bcv.h"

#include "numeric/distributions/special.h"
#include "numeric/order.h"
#include "stats/describe/log_values.h"
#include "stats/glm/linear_model.h"
#include "stats/normalize/scaling.h"

enum {
    HIGH_MEAN = 100,
    LEAST_MEAN = 10, /* under it, the logs' variance is mostly that of counting */
    FEWEST_GENES = 10
};

static count_table well_expressed(arena *memory, const count_table *counts)
{
    const double ninth_decile = quantile_of(gene_means(memory, counts), counts->genes, 0.9);
    const double least = fmax(fmin(HIGH_MEAN, ninth_decile), LEAST_MEAN);
    size_t count = 0;
    const size_t *kept = genes_with_mean(memory, counts, least, &count);
    return counts_select_genes(memory, counts, kept, count);
}

double typical_bcv(arena *memory, const count_table *counts, const design *model)
{
    const double df = (double)design_residual_df(model);
    workspace high = {.memory = memory, .counts = well_expressed(memory, counts)};
    const size_t genes = high.counts.genes;
    const scaling *scaled = NULL;
    problem empty_sample;
    if (df == 0 || genes < FEWEST_GENES ||
        scaling_of(&high, NORMALIZATION_TMM, &scaled, &empty_sample) != STATUS_OK) {
        return NOT_AVAILABLE;
    }
    const count_table logs = counts_like(memory, &high.counts);
    double *counting_noise = NEW(memory, double, genes);
    for (size_t gene = 0; gene < genes; gene++) {
        for (size_t i = 0; i < logs.samples; i++) {
            const double count = counts_row(&high.counts, gene)[i] + 0.5;
            counts_row(&logs, gene)[i] = log(count / scaled->size_factors[i]);
            counting_noise[gene] += 1 / (count * (double)logs.samples);
        }
    }
    double *variances = linear_model_fit(memory, &logs, model, NULL).variance;
    /* The median of variances on few degrees of freedom lies under their mean. */
    const double shortfall = chi_square_quantile(0.5, df) / df;
    for (size_t gene = 0; gene < genes; gene++) {
        variances[gene] = variances[gene] / shortfall - counting_noise[gene];
    }
    const double variance = quantile_of(variances, genes, 0.5);
    /* The log of a gamma variable has the variance trigamma(1 / phi). */
    return variance > 0 ? 1 / sqrt(log_gamma_curvature_inverse(variance)) : 0;
}
