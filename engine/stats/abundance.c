#include "stats/abundance.h"

#include "base/parallel.h"
#include "numeric/order.h"

double nb_rate(const double *counts, const double *sizes, size_t samples, double dispersion)
{
    /* The score is convex and falling in the rate, so Newton's method never overshoots from below,
     * and from above lands below the root, or is cut back. */
    double rate = sum_of(counts, samples) / sum_of(sizes, samples);
    for (int iteration = 0; iteration < 200 && rate > 0; iteration++) {
        double score = 0;
        double information = 0;
        for (size_t i = 0; i < samples; i++) {
            const double mean = rate * sizes[i];
            const double damping = 1 / (1 + dispersion * mean);
            score += (counts[i] - mean) * damping;
            information += mean * (1 + dispersion * counts[i]) * damping * damping;
        }
        const double change = score / information;
        rate *= fmax(1 + change, 0.1);
        if (fabs(change) < 1e-6) {
            break;
        }
    }
    return rate;
}

typedef struct {
    const count_table *counts;
    const double *priors;
    const double *sizes;
    double dispersion;
    double *log_cpm;
} abundance_job;

static void fit_abundances(void *context, size_t begin, size_t end)
{
    const abundance_job *job = context;
    const size_t samples = job->counts->samples;
    arena scratch = {0};
    double *raised = NEW(&scratch, double, samples);
    for (size_t gene = begin; gene < end; gene++) {
        for (size_t i = 0; i < samples; i++) {
            raised[i] = counts_row(job->counts, gene)[i] + job->priors[i];
        }
        job->log_cpm[gene] = log2(1e6 * nb_rate(raised, job->sizes, samples, job->dispersion));
    }
    arena_free(&scratch);
}

double *average_log_cpm(arena *memory, const count_table *counts, const double *library_sizes,
                        double dispersion)
{
    const double typical = mean_of(library_sizes, counts->samples);
    double *priors = NEW(memory, double, counts->samples);
    double *sizes = NEW(memory, double, counts->samples);
    for (size_t i = 0; i < counts->samples; i++) {
        priors[i] = 2 * library_sizes[i] / typical;
        sizes[i] = library_sizes[i] + 2 * priors[i];
    }
    abundance_job job = {counts, priors, sizes, dispersion, NEW(memory, double, counts->genes)};
    parallel_for(counts->genes, fit_abundances, &job);
    return job.log_cpm;
}
