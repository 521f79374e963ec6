/* Each gene moves the groups' log variances by one step of Fisher scoring on its restricted
 * likelihood, with the information of all the genes so far.
 *
 * A gene whose groups have residual df h has the information diag(h) - h h'/sum(h). The sum over
 * genes is taken to have the same form in the summed h, which is exact if their leverages are
 * alike. As a score sums to 0, the step is then each group's score over its own h, up to a
 * constant. */
#include "methods/limma/sample_weights.h"

#include "numeric/order.h"

/* Equal weights start with the information of this many genes. */
static const double prior_genes = 10;

typedef struct {
    const covariate *groups;
    double *log_variances, *information, *scores, *group_weights; /* by group */
    double *weights;                                              /* by sample */
    double *reaches;                                              /* by pattern */
} variance_estimate;

static void learn_from_gene(const variance_estimate *estimate, const least_squares *work,
                            const double *y, double variance)
{
    const design *model = work->model;
    const covariate *groups = estimate->groups;
    least_squares_reaches(work, estimate->reaches);
    for (size_t i = 0; i < model->samples; i++) {
        const double weight = work->weights[i];
        if (weight > 0) {
            const double residual = y[i] - work->fitted[i];
            const double df = 1 - weight * estimate->reaches[model->blocked.pattern_of[i]];
            estimate->information[groups->level_of[i]] += df;
            estimate->scores[groups->level_of[i]] += weight * residual * residual / variance - df;
        }
    }
    for (size_t group = 0; group < groups->levels; group++) {
        estimate->log_variances[group] += estimate->scores[group] / estimate->information[group];
        estimate->scores[group] = 0;
        estimate->group_weights[group] = exp(-estimate->log_variances[group]);
    }
    gather_numbers(estimate->group_weights, groups->level_of, model->samples, estimate->weights);
}

double *sample_weights(arena *memory, const voom_data *data, const weighting *weights,
                       const covariate *groups)
{
    const design *model = data->model;
    arena scratch = {0};
    const variance_estimate estimate = {.groups = groups,
                                        .log_variances = NEW(&scratch, double, groups->levels),
                                        .information = NEW(&scratch, double, groups->levels),
                                        .scores = NEW(&scratch, double, groups->levels),
                                        .group_weights = NEW(&scratch, double, groups->levels),
                                        .weights = NEW(memory, double, model->samples),
                                        .reaches = NEW(&scratch, double, model->blocked.patterns)};
    for (size_t i = 0; i < model->samples; i++) {
        estimate.information[groups->level_of[i]] += prior_genes;
        estimate.weights[i] = 1;
    }
    weighting so_far = *weights;
    so_far.sample_weights = estimate.weights;
    least_squares work = least_squares_new(&scratch, model);
    double *coordinates = NEW(&scratch, double, model->columns);
    for (size_t gene = 0; gene < data->log_cpm.genes; gene++) {
        if (gene % 256 == 0) {
            context_check();
        }
        weighting_apply(&so_far, gene, &work);
        weighting_leave_out(&so_far, gene, &work);
        const double df = (double)(work.observed - work.rank);
        /* One residual cannot tell which sample is the noisy one. */
        if (data->status[gene] || df < 2) {
            continue;
        }
        const double *y = counts_row(&data->log_cpm, gene);
        const double variance = least_squares_fit(&work, y, 0, coordinates) / df;
        if (variance >= 1e-15) {
            learn_from_gene(&estimate, &work, y, variance);
        }
    }
    const double typical = geometric_mean_of(estimate.weights, model->samples);
    for (size_t i = 0; i < model->samples; i++) {
        estimate.weights[i] /= typical;
    }
    arena_free(&scratch);
    return estimate.weights;
}
