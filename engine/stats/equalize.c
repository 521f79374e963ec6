#include "stats/equalize.h"

#include "base/parallel.h"
#include "numeric/order.h"
#include "numeric/special.h"
#include "stats/abundance.h"

/* The mean of two maps between continuous laws with the negative binomials' means and variances:
 * normal to normal, which errs one way in the tails, and gamma to gamma, which errs the other. */
static double move_count(double count, double from_mean, double to_mean, double dispersion)
{
    const double from_scale = 1 + dispersion * from_mean;
    const double to_scale = 1 + dispersion * to_mean;
    const double normal =
        to_mean + (count - from_mean) * sqrt(to_mean * to_scale / (from_mean * from_scale));
    const double gamma = to_scale * gamma_match_quantile(count / from_scale, from_mean / from_scale,
                                                         to_mean / to_scale);
    return 0.5 * (normal + gamma);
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
                counts[i] = move_count(counts[i], mean * sizes[i], mean, dispersion);
                counts[i] = job->data->keeps_negatives ? counts[i] : fmax(counts[i], 0);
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
