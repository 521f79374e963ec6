#include "stats/review/near_duplicates.h"

#include "numeric/order.h"
#include "stats/describe/log_values.h"

enum {
    GENES_USED = 500,
    FEWEST_GENES = 100
};

/* Of the variance between a typical sample and its nearest, beyond counting. */
#define MOST_SHARE 0.1

/* Samples x samples: the variance of the log2 ratios beyond what counting gives, and the error with
 * which that is known. */
static double *excess_variances(arena *memory, const workspace *shared, const count_table *logs)
{
    const size_t samples = logs->samples;
    const double *abundance = gene_means(memory, logs);
    const count_table top = genes_with_highest(memory, logs, abundance, GENES_USED);
    const count_table counts = genes_with_highest(memory, &shared->counts, abundance, GENES_USED);
    const double genes = (double)top.genes;
    double *means = NEW(memory, double, samples);
    double *counting = NEW(memory, double, samples);
    for (size_t i = 0; i < top.genes * samples; i++) {
        means[i % samples] += top.values[i] / genes;
        counting[i % samples] +=
            shared->log_scale ? 0 : M_LOG2E * M_LOG2E / (counts.values[i] + 1) / genes;
    }
    double *excess = squared_distances(memory, &top);
    for (size_t i = 0; i < samples * samples; i++) {
        const double shift = means[i / samples] - means[i % samples];
        const double expected = counting[i / samples] + counting[i % samples];
        excess[i] = fmax(excess[i] / genes - shift * shift - expected, 0) + 0.2 * expected;
    }
    return excess;
}

void find_near_duplicates(const workspace *shared, const count_table *logs, fault_list *faults)
{
    const size_t samples = logs->samples;
    if (samples < 4 || logs->genes < FEWEST_GENES) {
        return;
    }
    arena scratch = {0};
    const double *excess = excess_variances(&scratch, shared, logs);
    size_t *nearest = NEW(&scratch, size_t, samples);
    double *gaps = repeated(&scratch, HUGE_VAL, samples);
    for (size_t i = 0; i < samples; i++) {
        for (size_t j = 0; j < samples; j++) {
            if (j != i && excess[i * samples + j] < gaps[i]) {
                gaps[i] = excess[i * samples + j];
                nearest[i] = j;
            }
        }
    }
    /* The median of those that are left without the nearest two. */
    const double typical = order_statistic(gaps, samples, (samples + 1) / 2);
    for (size_t i = 0; i < samples; i++) {
        if (gaps[i] < MOST_SHARE * typical) {
            faults_add(faults,
                       (sample_fault){FAULT_DUPLICATE, i, nearest[i], .size = gaps[i] / typical});
        }
    }
    arena_free(&scratch);
}
