#include "stats/describe/distances.h"

#include "base/parallel.h"
#include "base/stream.h"
#include "numeric/fitting/cholesky.h"
#include "numeric/fitting/eigen.h"
#include "numeric/order.h"
#include "stats/describe/log_values.h"
#include "stats/dispersion/conditional.h"
#include "stats/glm/glm.h"

#include <gsl/gsl_randist.h>
#include <gsl/gsl_statistics_double.h>

typedef struct {
    count_table genes;
    const double *sizes;
    double *distances;
} pair_job;

static double pair_bcv(arena *memory, const pair_job *job, size_t first, size_t second)
{
    const count_table pair =
        counts_select_samples(memory, &job->genes, (const size_t[]){first, second}, 2);
    bool *is_used = NEW(memory, bool, pair.genes);
    const double ratio = sqrt(job->sizes[second] / job->sizes[first]);
    for (size_t gene = 0; gene < pair.genes; gene++) {
        double *counts = counts_row(&pair, gene);
        is_used[gene] = counts[0] + counts[1] > 5;
        counts[0] *= ratio;
        counts[1] /= ratio;
    }
    const grouping both = grouping_new(memory, 2, 1, NULL);
    return sqrt(conditional_dispersion_of_equalized(pair.values, pair.genes, &both, is_used));
}

static void measure_pairs(void *context, size_t begin, size_t end)
{
    const pair_job *job = context;
    const size_t samples = job->genes.samples;
    for (size_t first = begin; first < end; first++) {
        for (size_t second = 0; second < first; second++) {
            arena scratch = {0};
            const double bcv = pair_bcv(&scratch, job, first, second);
            job->distances[first * samples + second] = bcv;
            job->distances[second * samples + first] = bcv;
            arena_free(&scratch);
        }
    }
}

/* A few stray reads look like endless variation, and would fill the list. */
static count_table well_covered(arena *memory, const count_table *counts)
{
    size_t count = 0;
    const size_t *genes =
        glm_informative_genes(memory, counts, 5 * (double)counts->samples, &count);
    return counts_select_genes(memory, counts, genes, count);
}

static double *bcv_distances(arena *memory, const count_table *table, const scaling *scaled)
{
    const count_table covered = well_covered(memory, table);
    const count_table *counts = &covered;
    const one_way_data all = {.counts = counts,
                              .scaled = scaled,
                              .layout = grouping_new(memory, counts->samples, 1, NULL)};
    const double *dispersions =
        conditional_gene_dispersions(memory, &all, conditional_common_dispersion(&all), 10);
    pair_job job = {genes_with_highest(memory, counts, dispersions, DISTANCE_GENES),
                    scaled->library_sizes, NEW(memory, double, counts->samples * counts->samples)};
    parallel_for(counts->samples, measure_pairs, &job);
    return job.distances;
}

static double *log_distances(arena *memory, const count_table *logs)
{
    const size_t samples = logs->samples;
    const count_table top = genes_that_vary_most(memory, logs, DISTANCE_GENES);
    double *distances = squared_distances(memory, &top);
    for (size_t i = 0; i < samples * samples; i++) {
        distances[i] = sqrt(distances[i] / (double)top.genes);
    }
    return distances;
}

/* The inner products about the centroid that would give these distances. */
static double *inner_products(arena *memory, const double *distances, size_t samples)
{
    double *products = NEW(memory, double, samples *samples);
    double *row_means = NEW(memory, double, samples);
    for (size_t i = 0; i < samples * samples; i++) {
        products[i] = -0.5 * distances[i] * distances[i];
        row_means[i / samples] += products[i] / (double)samples;
    }
    const double grand_mean = mean_of(row_means, samples);
    for (size_t i = 0; i < samples * samples; i++) {
        products[i] += grand_mean - row_means[i / samples] - row_means[i % samples];
    }
    return products;
}

/* `direction` has length 1. */
static void set_axis(const double *direction, size_t samples, double spread, size_t axis,
                     double *places)
{
    const double lean = gsl_stats_max(direction, 1, samples) + gsl_stats_min(direction, 1, samples);
    for (size_t i = 0; i < samples; i++) {
        places[2 * i + axis] = copysign(sqrt(spread), lean) * direction[i];
    }
}

/* The eigenvalues, none under 0, of a matrix that its eigenvectors replace. */
static double *spreads_of(arena *memory, double *products, size_t size)
{
    double *spreads = NEW(memory, double, size);
    diagonalize(memory, products, size, spreads);
    for (size_t i = 0; i < size; i++) {
        spreads[i] = fmax(spreads[i], 0);
    }
    return spreads;
}

static double *map_distances(arena *memory, const double *distances, size_t samples,
                             double shares[2])
{
    double *axes = inner_products(memory, distances, samples);
    const double *spreads = spreads_of(memory, axes, samples);
    double *places = NEW(memory, double, 2 * samples);
    for (size_t axis = 0; axis < 2; axis++) {
        set_axis(axes + axis * samples, samples, spreads[axis], axis, places);
        shares[axis] = spreads[axis] / fmax(sum_of(spreads, samples), 1e-300);
    }
    return places;
}

/* Centres each gene, and scales all so that the distances are root mean squares. */
static void centre(count_table *logs)
{
    for (size_t gene = 0; gene < logs->genes; gene++) {
        double *values = counts_row(logs, gene);
        const double mean = mean_of(values, logs->samples);
        for (size_t i = 0; i < logs->samples; i++) {
            values[i] = (values[i] - mean) / sqrt((double)logs->genes);
        }
    }
}

/* Classical scaling of Euclidean distances gives the principal components. Lanczos's method finds
 * the first two from products with the table, and so needs no matrix of samples by samples. */
static double *map_components(arena *memory, const count_table *logs, double shares[2])
{
    const size_t steps = 80;
    const size_t samples = logs->samples;
    count_table top = genes_that_vary_most(memory, logs, DISTANCE_GENES);
    centre(&top);
    double *basis = NEW(memory, double, (steps + 1) * samples);
    double *images = NEW(memory, double, steps *top.genes);
    double *products = NEW(memory, double, steps *steps);
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "map of samples", 0);
    for (size_t i = 0; i < samples; i++) {
        basis[i] = gsl_ran_ugaussian(random);
    }
    for (size_t step = 0; step < steps; step++) {
        context_check();
        orthonormalize_last(basis, step + 1, samples);
        double *image = images + step * top.genes;
        for (size_t gene = 0; gene < top.genes; gene++) {
            image[gene] = dot(counts_row(&top, gene), basis + step * samples, samples);
        }
        transpose_times(top.values, image, top.genes, samples, basis + (step + 1) * samples);
        for (size_t earlier = 0; earlier <= step; earlier++) {
            products[step * steps + earlier] = dot(image, images + earlier * top.genes, top.genes);
        }
    }
    const double *spreads = spreads_of(memory, products, steps);
    const double total = dot(top.values, top.values, top.genes * samples);
    double *places = NEW(memory, double, 2 * samples);
    double *direction = NEW(memory, double, samples);
    for (size_t axis = 0; axis < 2; axis++) {
        transpose_times(basis, products + axis * steps, steps, samples, direction);
        set_axis(direction, samples, spreads[axis], axis, places);
        shares[axis] = spreads[axis] / fmax(total, 1e-300);
    }
    return places;
}

status map_samples(arena *memory, workspace *shared, sample_map *map, problem *why)
{
    const size_t samples = shared->counts.samples;
    const bool takes_pairs = samples <= MOST_SAMPLES_BY_PAIRS;
    *map = (sample_map){.samples = samples < 3 ? 0 : samples,
                        .is_by_bcv = !shared->log_scale && takes_pairs};
    if (map->samples == 0) {
        return STATUS_OK;
    }
    if (map->is_by_bcv) {
        const scaling *scaled = NULL;
        TRY(scaling_of(shared, NORMALIZATION_TMM, &scaled, why));
        map->places = map_distances(memory, bcv_distances(memory, &shared->counts, scaled), samples,
                                    map->shares);
        return STATUS_OK;
    }
    count_table logs;
    TRY(log_values_of(memory, shared, &logs, why));
    map->places = takes_pairs
                      ? map_distances(memory, log_distances(memory, &logs), samples, map->shares)
                      : map_components(memory, &logs, map->shares);
    return STATUS_OK;
}
