#include "stats/dispersion/common_dispersion.h"

#include "numeric/fitting/maximize.h"
#include "numeric/order.h"
#include "stats/dispersion/conditional.h"

/* Searches run over the fourth root of the dispersion, from nearly Poisson to a dispersion of 4. */
static const double least_root = 0.02;
static const double most_root = M_SQRT2;

static double fourth_power(double root)
{
    return root * root * root * root;
}

static double sum_at(const glm_job *job, double root, const double *per_gene)
{
    const double dispersion = fourth_power(root);
    glm_job fit = *job;
    fit.factors = &dispersion;
    glm_run(&fit);
    return sum_of(per_gene, job->rows.count);
}

static double summed_likelihood(void *context, double root)
{
    glm_job *job = context;
    const double sum = sum_at(job, root, job->adjusted_likelihood);
    /* Each trial of the search starts from the last. */
    job->starts = job->coordinates;
    return sum;
}

double common_dispersion_of(const glm_data *data, const size_t *genes, size_t count)
{
    arena scratch = {0};
    glm_job job = glm_job_for_some(data, NULL, genes, count);
    job.adjusted_likelihood = NEW(&scratch, double, count);
    job.coordinates = NEW(&scratch, double, (count * data->model->columns));
    const double root = maximize_within(summed_likelihood, &job, least_root, most_root, 2e-5);
    arena_free(&scratch);
    return fourth_power(root);
}

/* Minus the squared log of the deviance over its degrees of freedom; the deviance only falls. */
static double deviance_match(void *context, double root)
{
    const glm_job *job = context;
    const double df =
        (double)(job->rows.count * (job->model->samples - blocked_columns(job->model)));
    const double misfit = log((sum_at(job, root, job->deviance) + 1e-100) / df);
    return -misfit * misfit;
}

/* The means are fitted once, at a typical dispersion. The statistic is convex and falling in the
 * dispersion, so Newton's method rises to the root from 0. */
static double pearson_dispersion(arena *memory, glm_job job)
{
    const size_t samples = job.model->samples;
    job.factors = (const double[]){0.1};
    job.means = NEW(memory, double, job.rows.count *samples);
    glm_run(&job);
    const double df_share = 1 - (double)blocked_columns(job.model) / (double)samples;
    double dispersion = 0;
    for (int steps = 0; steps < 200; steps++) {
        double excess = 0;
        double slope = 0;
        for (size_t i = 0; i < job.rows.count * samples; i++) {
            const double mean = job.means[i];
            const size_t gene = job.rows.genes[i / samples];
            const double count = job.rows.counts[gene * samples + i % samples];
            const double residual = (count - mean) / (1 + dispersion * mean);
            excess += mean > 0 ? residual * residual * (1 / mean + dispersion) - df_share : 0;
            slope += residual * residual;
        }
        if (!(excess > 1e-7 * dispersion * slope)) {
            break;
        }
        dispersion += excess / slope;
    }
    /* A count whose fitted mean is nearly 0 can make the statistic as large as it likes. */
    return fmin(dispersion, fourth_power(most_root));
}

double common_dispersion(const glm_data *data, dispersion_estimator estimator)
{
    arena scratch = {0};
    size_t count = 0;
    const size_t *genes = glm_informative_genes(&scratch, data->counts, 5, &count);
    glm_job job = glm_job_for_some(data, NULL, genes, count);
    double dispersion = 0;
    switch (estimator) {
    case ESTIMATOR_COX_REID:
        dispersion = common_dispersion_of(data, genes, count);
        break;
    case ESTIMATOR_CONDITIONAL:
        dispersion = conditional_common_dispersion(
            &(one_way_data){.counts = data->counts,
                            .scaled = data->scaled,
                            .layout = data->model->blocked.by_pattern});
        break;
    case ESTIMATOR_PEARSON:
        dispersion = pearson_dispersion(&scratch, job);
        break;
    case ESTIMATOR_DEVIANCE:
        job.deviance = NEW(&scratch, double, count);
        dispersion =
            fourth_power(maximize_within(deviance_match, &job, least_root, most_root, 2e-5));
        break;
    }
    arena_free(&scratch);
    return dispersion;
}
