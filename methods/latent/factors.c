#include "methods/latent/factors.h"

#include "methods/latent/directions.h"
#include "numeric/fitting/eigen.h"
#include "numeric/order.h"
#include "stats/testing/moderation.h"

enum {
    MOST_FACTORS = 20,
    SUBSPACE_ROUNDS = 2,
    SCATTER_ROUNDS = 4
};

/* A gene's noise in one direction among real samples says only this much about that in another. */
#define MOST_DF 100.0

/* The residuals in the eigenvectors of S. */
typedef struct {
    const stratum *layer;
    gene_matrix scores;                   /* z */
    double *rest;                         /* each gene's sum of squares in the other directions */
    double *distances;                    /* each gene's r' S^-1 r */
    double rest_df;                       /* their number */
    double eigenvalues[MOST_FACTORS + 1]; /* the factors', and then the one of the rest */
} spectrum;

/* Sets the genes' weights in a fit of the t, with a sum of 1, from their squared distances. */
static void weigh_genes(size_t genes, const double *distances, double unit, double *weights)
{
    for (size_t gene = 0; gene < genes; gene++) {
        weights[gene] = 1 / (TAIL_DF * unit + distances[gene]);
    }
    const double share = 1 / sum_of(weights, genes);
    for (size_t gene = 0; gene < genes; gene++) {
        weights[gene] *= share;
    }
}

/* Takes out of each sample what all genes share, which is an error of normalisation. */
static void centre(gene_matrix residuals, gene_matrix weights)
{
    for (size_t i = 0; i < residuals.rows; i++) {
        double mean = 0;
        gene_matrix_cross(gene_matrix_part(residuals, i, 1), weights, &mean);
        double *row = gene_matrix_row(residuals, i);
        for (size_t gene = 0; gene < residuals.genes; gene++) {
            row[gene] -= mean;
        }
    }
}

/* The genes' coordinates in a subspace near the leading one, by subspace iteration. With few
 * residual directions it holds them all. */
static gene_matrix leading_scores(arena *scratch, const stratum *layer, gene_matrix residuals,
                                  const double *weights)
{
    const bool is_whole = layer->residual_df <= MOST_FACTORS;
    gene_matrix scores =
        gene_matrix_new(scratch, is_whole ? layer->residual_df : MOST_FACTORS, layer->size);
    /* The start, cos(1000 k x abundance) in row k, is as good as random, but does not depend on the
     * order of genes or samples. */
    for (size_t gene = 0; gene < layer->size; gene++) {
        const double twice_cosine = 2 * cos(1000 * layer->abundance[gene]);
        double wave = twice_cosine / 2;
        double before = 1;
        for (size_t k = 0; k < scores.rows; k++) {
            gene_matrix_row(scores, k)[gene] = wave;
            const double next = twice_cosine * wave - before;
            before = wave;
            wave = next;
        }
    }
    double *products = NEW(scratch, double, (residuals.rows * scores.rows));
    for (int round = 0; round < (is_whole ? 1 : 1 + SUBSPACE_ROUNDS); round++) {
        gene_matrix_scale(scores, weights, scores);
        gene_matrix_cross(residuals, scores, products);
        double *directions = transposed(scratch, products, residuals.rows, scores.rows);
        scores.rows = orthonormalize(directions, scores.rows, residuals.rows);
        gene_matrix_clear(scores);
        gene_matrix_mix(directions, residuals, scores);
    }
    return scores;
}

static void measure_distances(const spectrum *fit)
{
    const double *eigenvalues = fit->eigenvalues;
    double *distances = fit->distances;
    const double rest_precision = 1 / eigenvalues[fit->scores.rows];
    for (size_t gene = 0; gene < fit->scores.genes; gene++) {
        distances[gene] = rest_precision * fit->rest[gene];
    }
    for (size_t k = 0; k < fit->scores.rows; k++) {
        const double *scores = gene_matrix_row(fit->scores, k);
        const double precision = 1 / eigenvalues[k];
        for (size_t gene = 0; gene < fit->scores.genes; gene++) {
            distances[gene] += precision * scores[gene] * scores[gene];
        }
    }
}

/* The mean, over all residual directions, of an eigenvalue to a power. */
static double mean_power(const spectrum *fit, double power)
{
    double sum = fit->rest_df * pow(fit->eigenvalues[fit->scores.rows], power);
    for (size_t k = 0; k < fit->scores.rows; k++) {
        sum += pow(fit->eigenvalues[k], power);
    }
    return sum / (double)fit->layer->residual_df;
}

/* One EM step: sets S to the weighted scatter, and turns the scores to its eigenvectors. */
static void update_scatter(arena *scratch, const double *weights, gene_matrix *spare, spectrum *fit)
{
    const size_t count = fit->scores.rows;
    double scatter[MOST_FACTORS * MOST_FACTORS];
    gene_matrix_scale(fit->scores, weights, *spare);
    gene_matrix_cross(fit->scores, *spare, scatter);
    if (count > 0) {
        diagonalize(scratch, scatter, count, fit->eigenvalues);
    }
    const gene_matrix turned = *spare;
    gene_matrix_clear(turned);
    gene_matrix_mix(scatter, fit->scores, turned);
    *spare = fit->scores;
    fit->scores = turned;

    double rest = 0;
    for (size_t gene = 0; gene < turned.genes; gene++) {
        rest += weights[gene] * fit->rest[gene];
    }
    fit->eigenvalues[count] = fit->rest_df > 0 ? rest / fit->rest_df : 1;
    /* Copies of a sample leave directions with no variance at all. */
    const double least = 1e-3 * mean_power(fit, 1) + 1e-12;
    for (size_t k = 0; k <= count; k++) {
        fit->eigenvalues[k] = fmax(fit->eigenvalues[k], least);
    }
}

static spectrum fit_spectrum(arena *scratch, const stratum *layer, gene_matrix residuals)
{
    const gene_matrix weights = gene_matrix_new(scratch, 1, layer->size);
    const double typical = stratum_typical(scratch, layer, layer->variances);
    weigh_genes(layer->size, layer->variances, typical / (double)layer->residual_df,
                weights.values);
    centre(residuals, weights);
    spectrum fit = {.layer = layer,
                    .scores = leading_scores(scratch, layer, residuals, weights.values),
                    .rest = NEW(scratch, double, layer->size),
                    .distances = NEW(scratch, double, layer->size)};
    fit.rest_df = (double)(layer->residual_df - fit.scores.rows);
    if (fit.rest_df > 0) {
        double *leading = NEW(scratch, double, layer->size);
        gene_matrix_squares(residuals, fit.rest);
        gene_matrix_squares(fit.scores, leading);
        for (size_t gene = 0; gene < layer->size; gene++) {
            fit.rest[gene] = fmax(fit.rest[gene] - leading[gene], 0);
        }
    }
    gene_matrix spare = gene_matrix_new(scratch, fit.scores.rows, layer->size);
    for (int round = 0; round < SCATTER_ROUNDS; round++) {
        update_scatter(scratch, weights.values, &spare, &fit);
        measure_distances(&fit);
        weigh_genes(layer->size, fit.distances, 1, weights.values);
    }
    return fit;
}

/* Moderates towards a trend in abundance (Smyth 2004). Genes that follow factors do so unequally,
 * which that law does not allow for. So with one strong factor or more, a gene x times above the
 * trend has the prior's df divided by x, each gene loses a df, and 1 / MOST_DF is added to its 1 /
 * df. */
static gene_noise moderate(arena *memory, const stratum *layer, const double *variances,
                           double strong_factors)
{
    const double own_df = (double)layer->residual_df;
    double *df = repeated(memory, own_df, layer->size);
    const moderated_variances moderated =
        moderate_variances(memory, variances, df, layer->abundance, layer->size);
    const double common_df = fmin(moderated.prior_df, own_df * (double)layer->size);
    const double doubt = fmin(strong_factors, 1);
    double *posterior = moderated.posterior;
    for (size_t gene = 0; gene < layer->size; gene++) {
        const double own = variances[gene];
        const double trend =
            posterior[gene] + own_df * (posterior[gene] - own) / moderated.prior_df;
        const double prior_df = common_df / (1 + doubt * fmax(own / trend - 1, 0));
        posterior[gene] = (own_df * own + prior_df * trend) / (own_df + prior_df);
        df[gene] = 1 / (1 / (own_df + prior_df - doubt) + doubt / MOST_DF);
    }
    return (gene_noise){posterior, df};
}

hidden_factors factors_learn(arena *memory, arena *scratch, const stratum *layer,
                             gene_matrix residuals)
{
    const spectrum fit = fit_spectrum(scratch, layer, residuals);
    const size_t count = fit.scores.rows;
    const double harmonic_mean = 1 / mean_power(&fit, -1);
    const gene_matrix predictors = gene_matrix_new(memory, 1 + count, layer->size);
    double *variances = NEW(scratch, double, layer->size);
    for (size_t gene = 0; gene < layer->size; gene++) {
        gene_matrix_row(predictors, 0)[gene] = 1;
        variances[gene] = harmonic_mean * fit.distances[gene] / (double)layer->residual_df;
    }
    gene_matrix_copy(fit.scores, gene_matrix_part(predictors, 1, count));
    const double unevenness = fmax(mean_power(&fit, -2) * harmonic_mean * harmonic_mean - 1, 0);
    const double strong = factors_strong(unevenness, layer->residual_df);
    return (hidden_factors){.count = count,
                            .predictors = predictors,
                            .noise = moderate(memory, layer, variances, strong),
                            .unevenness = unevenness,
                            .explained = fmax(1 - harmonic_mean / mean_power(&fit, 1), 0)};
}
