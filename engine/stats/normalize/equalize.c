#include "stats/normalize/equalize.h"

#include "base/parallel.h"
#include "numeric/distributions/special.h"
#include "numeric/order.h"
#include "stats/glm/abundance.h"

/* Counts that wait for their gamma quantiles, which are matched many at a time. */
enum {
    QUEUE_LENGTH = 256
};

typedef struct {
    size_t count;
    double points[QUEUE_LENGTH], from_shapes[QUEUE_LENGTH], to_shapes[QUEUE_LENGTH],
        weights[QUEUE_LENGTH];
    double *entries[QUEUE_LENGTH];
} match_queue;

static void flush(match_queue *queue)
{
    gamma_match_quantiles(queue->points, queue->from_shapes, queue->to_shapes, queue->count);
    for (size_t i = 0; i < queue->count; i++) {
        *queue->entries[i] += queue->weights[i] * queue->points[i];
    }
    queue->count = 0;
}

static bool is_moderate(double shape)
{
    return shape >= GAMMA_MATCH_LEAST_SHAPE && shape <= GAMMA_MATCH_MOST_SHAPE;
}

/* The mean of two maps between continuous laws with the negative binomials' means and variances:
 * normal to normal, which errs one way in the tails, and gamma to gamma, which errs the other. */
static void move_count(match_queue *queue, double *entry, double from_mean, double to_mean,
                       double dispersion)
{
    const double from_unit = 1 / (1 + dispersion * from_mean);
    const double to_scale = 1 + dispersion * to_mean;
    const double point = *entry * from_unit;
    const double from_shape = from_mean * from_unit;
    const double to_shape = to_mean / to_scale;
    *entry =
        0.5 * (to_mean + (*entry - from_mean) * sqrt(to_mean * to_scale * from_unit / from_mean));
    if (point > 0 && is_moderate(from_shape) && is_moderate(to_shape)) {
        const size_t place = queue->count++;
        queue->points[place] = point;
        queue->from_shapes[place] = from_shape;
        queue->to_shapes[place] = to_shape;
        queue->weights[place] = 0.5 * to_scale;
        queue->entries[place] = entry;
    } else if (point > 0) {
        *entry += 0.5 * to_scale * gamma_match_quantile(point, from_shape, to_shape);
    }
    if (queue->count == QUEUE_LENGTH) {
        flush(queue);
    }
}

typedef struct {
    const one_way_data *data;
    const double *dispersions;
    double common;
    double *equalized;
} equalize_job;

static void equalize_genes(void *context, size_t begin, size_t end)
{
    const equalize_job *job = context;
    const grouping *layout = &job->data->layout;
    arena scratch = {0};
    match_queue *queue = NEW(&scratch, match_queue, 1);
    double *relative_sizes = NEW(&scratch, double, layout->samples);
    for (size_t gene = begin; gene < end; gene++) {
        if (gene == begin || job->data->scaled->stride > 0) {
            grouping_gather(layout, scaling_sizes(job->data->scaled, gene), relative_sizes);
            const double common_size = geometric_mean_of(relative_sizes, layout->samples);
            for (size_t i = 0; i < layout->samples; i++) {
                relative_sizes[i] /= common_size;
            }
        }
        const double dispersion = job->dispersions ? job->dispersions[gene] : job->common;
        double *row = job->equalized + gene * layout->samples;
        grouping_gather(layout, counts_row(job->data->counts, gene), row);
        for (size_t group = 0; group < layout->groups; group++) {
            const size_t size = grouping_size(layout, group);
            double *counts = row + layout->starts[group];
            const double *sizes = relative_sizes + layout->starts[group];
            const double mean = nb_rate(counts, sizes, size, dispersion);
            for (size_t i = 0; mean > 0 && i < size; i++) {
                move_count(queue, &counts[i], mean * sizes[i], mean, dispersion);
            }
        }
        /* Gene by gene, as a lane's last bits depend on its neighbours, and so would on the
         * threads. */
        flush(queue);
        if (!job->data->keeps_negatives) {
            for (size_t i = 0; i < layout->samples; i++) {
                row[i] = row[i] > 0 ? row[i] : 0;
            }
        }
    }
    arena_free(&scratch);
}

void equalize_libraries(const one_way_data *data, const double *dispersions, double common,
                        double *equalized)
{
    equalize_job job = {data, dispersions, common, equalized};
    parallel_for(data->counts->genes, equalize_genes, &job);
}
