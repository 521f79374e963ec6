#include "methods/latent/stratum.h"

#include "methods/latent/directions.h"
#include "numeric/distributions/special.h"
#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"

#include <string.h>

enum {
    STRATUM_SIZE = 1500,
    MOST_STRATA = 10,
    GROUP_ROUNDS = 3
};

/* A group with fewer residual degrees of freedom than this keeps the pooled variance. */
#define LEAST_GROUP_DF 0.75
/* So that copies of one sample cannot take all the weight. */
#define LEAST_CHANGE 0.1

stratum *strata_divide(arena *memory, const gene_results *results, size_t *count)
{
    size_t *tested = NEW(memory, size_t, results->genes);
    double *means = NEW(memory, double, results->genes);
    size_t total = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        if (!results->status[gene] && !stratum_is_too_rare(results, gene)) {
            means[total] = results->mean[gene];
            tested[total++] = gene;
        }
    }
    size_t *genes = order_of(memory, means, total);
    double *abundance = NEW(memory, double, total);
    for (size_t i = 0; i < total; i++) {
        abundance[i] = log2(means[genes[i]] + 0.5);
        genes[i] = tested[genes[i]];
    }
    const size_t share = total / MOST_STRATA > STRATUM_SIZE ? total / MOST_STRATA : STRATUM_SIZE;
    const size_t size = total > share ? total / (total / share) : total;
    stratum *strata = NEW(memory, stratum, MOST_STRATA);
    *count = 0;
    for (size_t begin = 0, end = 0; begin < total; begin = end) {
        /* Tied genes stay together, so that their order cannot matter. */
        end = begin + size;
        while (end < total && abundance[end] - abundance[end - 1] < 1e-12) {
            end++;
        }
        end = end + size / 2 >= total ? total : end;
        strata[(*count)++] =
            (stratum){.size = end - begin, .genes = genes + begin, .abundance = abundance + begin};
    }
    return strata;
}

double stratum_typical(arena *scratch, const stratum *layer, const double *values)
{
    return fmax(quantile_of(COPY(scratch, double, values, layer->size), layer->size, 0.5), 1e-12);
}

static gene_matrix log_counts(arena *scratch, const count_table *counts, const scaling *scaled,
                              const stratum *layer)
{
    const gene_matrix logs = gene_matrix_new(scratch, counts->samples, layer->size);
    double *row = NEW(scratch, double, counts->samples);
    for (size_t gene = 0; gene < layer->size; gene++) {
        scaling_normalize(scaled, counts, layer->genes[gene], row);
        for (size_t i = 0; i < counts->samples; i++) {
            gene_matrix_row(logs, i)[gene] = row[i] + 0.5;
        }
    }
    for (size_t i = 0; i < counts->samples; i++) {
        double *own = gene_matrix_row(logs, i);
        take_logs(own, layer->size);
        for (size_t gene = 0; gene < layer->size; gene++) {
            own[gene] *= M_LOG2E;
        }
    }
    return logs;
}

stratum_basis strata_basis(arena *memory, const design *model)
{
    const blocked_model null = design_under_null(memory, model).blocked;
    const size_t columns = null.slopes + model->tested;
    double *rows = NEW(memory, double, (model->samples * columns));
    size_t *block_of = NEW(memory, size_t, model->samples);
    for (size_t i = 0; i < model->samples; i++) {
        double *row = rows + i * columns;
        block_of[i] = null.block_of[null.pattern_of[i]];
        memcpy(row, blocked_row(&null, null.pattern_of[i]), null.slopes * sizeof *row);
        for (size_t j = 0; j < model->tested; j++) {
            row[null.slopes + j] = design_tested_vector(model, j)[i];
        }
    }
    return (stratum_basis){grouping_new(memory, model->samples, null.blocks, block_of), columns,
                           rows};
}

typedef struct {
    const design *model;
    const stratum_basis *basis;
    gene_matrix logs;
    double *sample_variances; /* relative */
    gene_matrix coordinates;
    gene_matrix residuals;
    double *factor; /* Cholesky's, of the weighted basis */
    double *leverages;
} weighted_fit;

/* Takes from a block's rows their weighted mean, and multiplies each by its weight's root. `from`
 * and `to` have `stride` between rows, and `mean` has room for one. */
static void centre_rows(const double *roots, const size_t *members, size_t count,
                        const double *from, size_t stride, double *mean, double *to)
{
    double total = 0;
    for (size_t k = 0; k < count; k++) {
        total += roots[members[k]] * roots[members[k]];
    }
    memset(mean, 0, stride * sizeof *mean);
    for (size_t k = 0; k < count; k++) {
        const double share = roots[members[k]] * roots[members[k]] / total;
        for (size_t j = 0; j < stride; j++) {
            mean[j] += share * from[members[k] * stride + j];
        }
    }
    for (size_t k = 0; k < count; k++) {
        const double root = roots[members[k]];
        for (size_t j = 0; j < stride; j++) {
            to[members[k] * stride + j] = root * (from[members[k] * stride + j] - mean[j]);
        }
    }
}

/* Eliminates the blocks from the logs, into the residuals, and from the basis, which it returns.
 * Sets the blocks' part of the leverages. */
static double *centre_blocks(arena *scratch, const weighted_fit *fit)
{
    const size_t samples = fit->model->samples;
    const grouping *blocks = &fit->basis->blocks;
    const double mean_variance = mean_of(fit->sample_variances, samples);
    double *roots = NEW(scratch, double, samples);
    double *basis = NEW(scratch, double, (samples * fit->basis->columns));
    double *mean = NEW(scratch, double, fit->logs.stride + fit->basis->columns);
    for (size_t block = 0; block < blocks->groups; block++) {
        const size_t *members = blocks->members + blocks->starts[block];
        const size_t count = grouping_size(blocks, block);
        double total = 0;
        for (size_t k = 0; k < count; k++) {
            roots[members[k]] = sqrt(mean_variance / fit->sample_variances[members[k]]);
            total += 1 / fit->sample_variances[members[k]];
        }
        for (size_t k = 0; k < count; k++) {
            fit->leverages[members[k]] = 1 / (total * fit->sample_variances[members[k]]);
        }
        centre_rows(roots, members, count, fit->basis->rows, fit->basis->columns, mean, basis);
        centre_rows(roots, members, count, fit->logs.values, fit->logs.stride, mean,
                    fit->residuals.values);
    }
    return basis;
}

/* Fits with the samples' present variances, scaled to a mean of 1, and sets the genes' own. */
static void fit_weighted(arena *scratch, weighted_fit *fit, stratum *layer)
{
    const size_t samples = fit->model->samples;
    const size_t columns = fit->basis->columns;
    double *basis = centre_blocks(scratch, fit);
    gram_matrix(basis, NULL, samples, columns, fit->factor);
    cholesky_factor(fit->factor, columns);
    for (size_t i = 0; i < samples; i++) {
        double *row = basis + i * columns;
        cholesky_forward(fit->factor, columns, row);
        fit->leverages[i] += dot(row, row, columns);
    }
    gene_matrix_clear(fit->coordinates);
    gene_matrix_mix(transposed(scratch, basis, samples, columns), fit->residuals, fit->coordinates);
    for (size_t i = 0; i < samples * columns; i++) {
        basis[i] = -basis[i];
    }
    gene_matrix_mix(basis, fit->coordinates, fit->residuals);
    gene_matrix_squares(fit->residuals, layer->variances);
    for (size_t gene = 0; gene < layer->size; gene++) {
        layer->variances[gene] /= (double)layer->residual_df;
    }
}

/* Counting adds a variance of mean / (mean + 1/2)^2 to the natural log, at a size factor of 1. */
static void allow_for_depth(arena *scratch, const scaling *scaled, const stratum *layer,
                            weighted_fit *fit)
{
    const size_t samples = fit->model->samples;
    const double shifted = exp2(layer->abundance[layer->size / 2]);
    const double counting = (shifted - 0.5) * (M_LOG2E / shifted) * (M_LOG2E / shifted);
    const double share = fmin(counting / stratum_typical(scratch, layer, layer->variances), 1);
    const size_t distinct = scaled->stride ? layer->size : 1;
    for (size_t i = 0; i < samples; i++) {
        double inverse_depth = 0;
        for (size_t gene = 0; gene < distinct; gene++) {
            inverse_depth += 1 / scaling_factors(scaled, layer->genes[gene])[i] / (double)distinct;
        }
        fit->sample_variances[i] = 1 - share + share * inverse_depth;
    }
}

/* One step towards the variances at which each group's residuals are as large as their degrees of
 * freedom lead one to expect. Genes are weighted so that the noisiest do not decide. */
static void update_groups(arena *scratch, const covariate *groups, stratum *layer,
                          weighted_fit *fit)
{
    const double typical = stratum_typical(scratch, layer, layer->variances);
    const double own_df = (double)layer->residual_df;
    double *weights = NEW(scratch, double, layer->size);
    for (size_t gene = 0; gene < layer->size; gene++) {
        weights[gene] = 1 / (TAIL_DF * typical + own_df * layer->variances[gene]);
    }
    double *squares = NEW(scratch, double, groups->levels);
    double *df = NEW(scratch, double, groups->levels);
    const gene_matrix weighted = gene_matrix_new(scratch, 1, layer->size);
    for (size_t i = 0; i < fit->model->samples; i++) {
        const gene_matrix own = gene_matrix_part(fit->residuals, i, 1);
        double sum = 0;
        gene_matrix_scale(own, weights, weighted);
        gene_matrix_cross(own, weighted, &sum);
        squares[groups->level_of[i]] += sum;
        df[groups->level_of[i]] += 1 - fit->leverages[i];
    }
    const double pooled = sum_of(squares, groups->levels) / own_df;
    for (size_t i = 0; i < fit->model->samples; i++) {
        const size_t level = groups->level_of[i];
        if (df[level] > LEAST_GROUP_DF && squares[level] > 1e-12) {
            const double change = fmax(squares[level] / df[level] / pooled, LEAST_CHANGE);
            fit->sample_variances[i] *= change;
        }
    }
}

gene_matrix stratum_fit(arena *memory, arena *scratch, const workspace *shared,
                        const scaling *scaled, const stratum_basis *basis, stratum *layer)
{
    const design *model = shared->model;
    const size_t columns = basis->columns;
    weighted_fit fit = {.model = model,
                        .basis = basis,
                        .logs = log_counts(scratch, &shared->counts, scaled, layer),
                        .sample_variances = repeated(scratch, 1, model->samples),
                        .coordinates = gene_matrix_new(scratch, columns, layer->size),
                        .residuals = gene_matrix_new(scratch, model->samples, layer->size),
                        .factor = NEW(scratch, double, (columns * columns)),
                        .leverages = NEW(scratch, double, model->samples)};
    layer->residual_df = design_residual_df(model);
    layer->variances = NEW(memory, double, layer->size);
    fit_weighted(scratch, &fit, layer);
    allow_for_depth(scratch, scaled, layer, &fit);
    fit_weighted(scratch, &fit, layer);
    for (int round = 0; model->conditions && round < GROUP_ROUNDS; round++) {
        update_groups(scratch, model->conditions, layer, &fit);
        fit_weighted(scratch, &fit, layer);
    }

    const size_t first = columns - model->tested;
    layer->tested = gene_matrix_new(memory, model->tested, layer->size);
    gene_matrix_copy(gene_matrix_part(fit.coordinates, first, model->tested), layer->tested);
    layer->factor = NEW(memory, double, (model->tested * model->tested));
    for (size_t j = 0; j < model->tested; j++) {
        memcpy(layer->factor + j * model->tested, fit.factor + (first + j) * columns + first,
               (j + 1) * sizeof(double));
    }
    return fit.residuals;
}

double tested_share(const design *model, size_t sample)
{
    double squares = 0;
    for (size_t j = 0; j < model->tested; j++) {
        const double weight = design_tested_vector(model, j)[sample];
        squares += weight * weight;
    }
    return squares / (double)model->tested;
}
