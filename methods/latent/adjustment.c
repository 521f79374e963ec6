#include "methods/latent/adjustment.h"

#include "numeric/fitting/cholesky.h"

#include <math.h>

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
