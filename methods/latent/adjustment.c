#include "methods/latent/adjustment.h"

#include "numeric/fitting/cholesky.h"

#include <math.h>

/* Pooling the groups' variances may misstate the comparison's variance by up to this share. */
#define POOLING_TOLERANCE 0.05

/* The fitted k errs low, as DE genes claim some of the null's tails. It is truly least when the
 * groups are alike in every factor. */
static double bounded_inflation(const hidden_factors *factors, const null_model *fitted)
{
    const double least = 1 / (1 + factors->unevenness);
    return fmin(fmax(fitted->inflation, least), null_model_most_inflation(factors, fitted));
}

void adjust_fits(const design *model, const stratum *layer, const hidden_factors *factors,
                 const null_model *fitted, const linear_fits *fits, double *numerator_df)
{
    const size_t tested = model->tested;
    const size_t last = tested * tested - 1;
    const double inflation = bounded_inflation(factors, fitted);
    for (size_t place = 0; place < layer->size; place++) {
        const size_t gene = layer->genes[place];
        double *adjusted = fits->coefficients + gene * tested;
        for (size_t j = 0; j < tested; j++) {
            adjusted[j] = gene_matrix_row(fitted->adjusted, j)[place];
        }
        fits->explained[gene] = dot(adjusted, adjusted, tested);
        cholesky_backward(layer->factor, tested, adjusted);
        design_to_coefficients(model, adjusted);
        fits->unit_error[gene] = 1 / (layer->factor[last] * model->triangle[last]);
        fits->variance[gene] = inflation * factors->noise.variances[place];
        fits->df[gene] = factors->noise.df[place];
        numerator_df[gene] = fitted->numerator_df;
    }
}

/* Groups of one size can pool their variances, however these differ. Pooling is then the better
 * way, as it does not take the variances' ratio to be the same in every gene. */
static bool can_pool(const design *model, const double *group_weights)
{
    double tested = 0;
    double pooled = 0;
    for (size_t i = 0; i < model->samples; i++) {
        tested += tested_share(model, i) / group_weights[i];
        pooled += (1 - blocked_influence(&model->blocked, i, i)) / group_weights[i];
    }
    return fabs(tested * (double)design_residual_df(model) / pooled - 1) < POOLING_TOLERANCE;
}

const double *const *unpooled_weights(arena *memory, const design *model, const stratum *strata,
                                      size_t count, size_t genes)
{
    const double **by_gene = NEW(memory, const double *, genes);
    for (const stratum *layer = strata; layer < strata + count; layer++) {
        if (!can_pool(model, layer->group_weights)) {
            for (size_t place = 0; place < layer->size; place++) {
                by_gene[layer->genes[place]] = layer->group_weights;
            }
        }
    }
    return by_gene;
}
