/* The ROC curve of the scores, and the area under it. Untested genes tie for last. */
#include "metrics/families.h"

static const double roc_rates[] = {1e-4, 2e-4, 5e-4, 0.001, 0.002, 0.005, 0.01, 0.02,
                                   0.05, 0.1,  0.2,  0.3,   0.5,   0.7,   1};

/* Lowers the cut to `top`, and returns the share of the class at or above it. */
static double take_ties(const gene_class *genes, size_t *left, double top)
{
    while (*left > 0 && genes->sorted[*left - 1] >= top) {
        --*left;
    }
    return top == -HUGE_VAL ? 1 : (double)(genes->count - *left) / (double)genes->genes;
}

void measure_ranking(const gene_truth *truth, const gene_results *results, measurements *scores)
{
    if (!truth->is_de) {
        return;
    }
    const gene_class de =
        gene_class_of(scores->memory, truth, true, results->score, results->genes);
    if (de.genes == 0 || de.genes == results->genes) {
        return;
    }
    const gene_class null =
        gene_class_of(scores->memory, truth, false, results->score, results->genes);
    size_t null_left = null.count;
    size_t de_left = de.count;
    size_t next_rate = 0;
    double area = 0;
    for (double x = 0, y = 0; x < 1 || y < 1;) {
        const double top = fmax(null_left ? null.sorted[null_left - 1] : -HUGE_VAL,
                                de_left ? de.sorted[de_left - 1] : -HUGE_VAL);
        const double next_x = take_ties(&null, &null_left, top);
        const double next_y = take_ties(&de, &de_left, top);
        area += 0.5 * (next_x - x) * (y + next_y);
        for (; roc_rates[next_rate] < next_x; next_rate++) {
            const double rate = roc_rates[next_rate];
            measurements_add(scores, "roc", rate, y + (next_y - y) * (rate - x) / (next_x - x));
        }
        x = next_x;
        y = next_y;
    }
    measurements_add(scores, "roc", 1, 1);
    measurements_add(scores, "auc", NOT_AVAILABLE, area);
}
