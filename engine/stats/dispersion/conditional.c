#include "stats/dispersion/conditional.h"

#include "base/parallel.h"
#include "numeric/distributions/special.h"
#include "numeric/fitting/condensed.h"
#include "numeric/fitting/maximize.h"
#include "numeric/order.h"
#include "stats/dispersion/shrinkage.h"
#include "stats/glm/abundance.h"

#include <string.h>

/* The part of a gene's conditional log-likelihood that depends only on the size, 1/dispersion. */
static double shared_term(const grouping *layout, double size)
{
    double sum = -(double)layout->samples * log_gamma(size);
    for (size_t group = 0; group < layout->groups; group++) {
        sum += log_gamma((double)grouping_size(layout, group) * size);
    }
    return sum;
}

/* Over all genes the likelihood needs only sums over the counts, and over each group's totals. */
typedef struct {
    const grouping *layout;
    size_t genes;
    condensed_values counts;
    condensed_values *totals; /* by group */
} pooled_counts;

static double pooled_likelihood(void *context, double delta)
{
    const pooled_counts *pool = context;
    const grouping *layout = pool->layout;
    const double size = (1 - delta) / delta;
    double sum = (double)pool->genes * shared_term(layout, size) +
                 condensed_log_gamma_sum(&pool->counts, size);
    for (size_t group = 0; group < layout->groups; group++) {
        sum -= condensed_log_gamma_sum(&pool->totals[group],
                                       (double)grouping_size(layout, group) * size);
    }
    return sum;
}

double conditional_dispersion_of_equalized(double *equalized, size_t genes, const grouping *layout,
                                           const bool *is_used)
{
    const double most_dispersion = 100;
    const size_t samples = layout->samples;
    arena scratch = {0};
    pooled_counts pool = {.layout = layout,
                          .totals = NEW(&scratch, condensed_values, layout->groups)};
    for (size_t gene = 0; gene < genes; gene++) {
        if (!is_used || is_used[gene]) {
            memmove(equalized + pool.genes++ * samples, equalized + gene * samples,
                    samples * sizeof *equalized);
        }
    }
    pool.counts = condense(&scratch, equalized, pool.genes * samples, 1 / most_dispersion);
    for (size_t group = 0; group < layout->groups; group++) {
        double *totals = NEW(&scratch, double, pool.genes);
        for (size_t gene = 0; gene < pool.genes; gene++) {
            totals[gene] = sum_of(equalized + gene * samples + layout->starts[group],
                                  grouping_size(layout, group));
        }
        pool.totals[group] = condense(&scratch, totals, pool.genes, 1 / most_dispersion);
    }
    const double delta = maximize_within(pooled_likelihood, &pool, 1e-4,
                                         most_dispersion / (1 + most_dispersion), 1e-6);
    arena_free(&scratch);
    return delta / (1 - delta);
}

double conditional_common_dispersion(const one_way_data *data)
{
    const count_table *counts = data->counts;
    arena scratch = {0};
    bool *is_informative = NEW(&scratch, bool, counts->genes);
    bool any = false;
    for (size_t gene = 0; gene < counts->genes; gene++) {
        is_informative[gene] = sum_of(counts_row(counts, gene), counts->samples) > 5;
        any |= is_informative[gene];
    }
    const count_table equalized = counts_like(&scratch, counts);
    /* The adjustment needs the dispersion that it serves to estimate; two rounds settle it. */
    double dispersion = 0.01;
    for (int round = 0; round < 2; round++) {
        equalize_libraries(data, NULL, dispersion, equalized.values);
        dispersion = conditional_dispersion_of_equalized(
            equalized.values, counts->genes, &data->layout, any ? is_informative : NULL);
    }
    arena_free(&scratch);
    return dispersion;
}

enum {
    POINTS = 11
};

typedef struct {
    const grouping *layout;
    double *equalized;
    double sizes[POINTS], shared_terms[POINTS];
    double *likelihoods; /* genes x points */
} grid_job;

static void evaluate_genes(void *context, size_t begin, size_t end)
{
    const grid_job *job = context;
    const grouping *layout = job->layout;
    for (size_t gene = begin; gene < end; gene++) {
        const double *counts = job->equalized + gene * layout->samples;
        double *likelihoods = job->likelihoods + gene * POINTS;
        for (size_t point = 0; point < POINTS; point++) {
            likelihoods[point] = job->shared_terms[point] +
                                 log_gamma_sum(counts, layout->samples, job->sizes[point]);
        }
        for (size_t group = 0; group < layout->groups; group++) {
            const size_t members = grouping_size(layout, group);
            const double total = sum_of(counts + layout->starts[group], members);
            for (size_t point = 0; point < POINTS; point++) {
                likelihoods[point] -= log_gamma(total + (double)members * job->sizes[point]);
            }
        }
    }
}

double *conditional_gene_dispersions(arena *memory, const one_way_data *data, double common,
                                     double prior_df)
{
    const dispersion_grid grid = {.points = POINTS, .reach = 6};
    const count_table *counts = data->counts;
    arena scratch = {0};
    grid_job job = {.layout = &data->layout,
                    .equalized = NEW(&scratch, double, (counts->genes * counts->samples)),
                    .likelihoods = NEW(&scratch, double, (counts->genes * POINTS))};
    for (size_t point = 0; point < POINTS; point++) {
        job.sizes[point] = 1 / (common * grid_factor(grid, (double)point));
        job.shared_terms[point] = shared_term(job.layout, job.sizes[point]);
    }
    equalize_libraries(data, NULL, common, job.equalized);
    parallel_for(counts->genes, evaluate_genes, &job);

    const double *abundance = average_log_cpm(&scratch, counts, data->scaled, common);
    const double *shared = moving_average(&scratch, job.likelihoods, counts->genes, POINTS,
                                          abundance, counts->genes > 10 ? 0.3 : 1);
    const double weight = prior_df / (double)(counts->samples - data->layout.groups);
    double *dispersions = NEW(memory, double, counts->genes);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        dispersions[gene] = common * grid_best_factor(grid, job.likelihoods + gene * POINTS,
                                                      shared + gene * POINTS, weight);
    }
    arena_free(&scratch);
    return dispersions;
}

DEFINE_SHARED_WORK(adjusted_tables, normalization, normalization_equal, count_table);

status adjusted_counts_of(workspace *shared, normalization kind, const count_table **adjusted,
                          problem *why)
{
    arena *memory = shared->memory;
    *adjusted = adjusted_tables_find(shared, kind);
    if (*adjusted) {
        return STATUS_OK;
    }
    const scaling *scaled = NULL;
    TRY(scaling_of(shared, kind, &scaled, why));
    const count_table *counts = &shared->counts;
    count_table *result = NEW(memory, count_table, 1);
    *result = counts_like(memory, counts);
    const double *unrounded = result->values;
    if (kind == NORMALIZATION_NONE || counts->samples == 1) {
        unrounded = counts->values;
    } else if (kind == NORMALIZATION_CQN_UNEQUAL) {
        const double *totals = workspace_totals(shared);
        for (size_t i = 0; i < counts->genes * counts->samples; i++) {
            result->values[i] =
                (counts->values[i] + 1) / scaled->library_sizes[i] * totals[i % counts->samples];
        }
    } else {
        const one_way_data data = {.counts = counts,
                                   .scaled = scaled,
                                   .layout = grouping_new(memory, counts->samples, 1, NULL)};
        const double *dispersions =
            conditional_gene_dispersions(memory, &data, conditional_common_dispersion(&data), 8);
        equalize_libraries(&data, dispersions, 0, result->values);
    }
    for (size_t i = 0; i < counts->genes * counts->samples; i++) {
        /* Halves round down, and a negative zero loses its sign. */
        result->values[i] = fabs(ceil(unrounded[i] - 0.5));
    }
    adjusted_tables_keep(shared, kind, result);
    *adjusted = result;
    return STATUS_OK;
}
