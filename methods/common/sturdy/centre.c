#include "methods/common/sturdy/centre.h"

#include "numeric/distributions/special.h"
#include "numeric/order.h"

/* The variance of a gene's kernel, in that of its estimate. */
#define KERNEL_WIDTH 1.5
/* The precision with which the slope is taken to be 1, as the theory has it. It is no more than
 * that, or real changes in the noisier genes would be taken for bias. */
#define SLOPE_PRIOR 4.0
/* In squared standard errors: the mean bias that is worth a correction, and the total that is no
 * chance. */
#define LEAST_BIAS 0.01
#define LEAST_EVIDENCE 25.0

enum {
    ROUNDS = 12
};

typedef struct {
    double weight, x, y, xx, xy;
} weighted_sums;

/* One step uphill in the density of the genes around the line. `blur` widens each kernel. */
static weighted_sums climb(centre_data genes, double blur, double *weights, centre_line *line)
{
    for (size_t i = 0; i < genes.count; i++) {
        const double gap = genes.estimates[i] - line->shift - line->slope * genes.leans[i];
        weights[i] = fmax(-0.5 * gap * gap / (KERNEL_WIDTH * genes.variances[i] + blur), -50);
    }
    take_exponentials(weights, genes.count);
    weighted_sums sums = {0};
    for (size_t i = 0; i < genes.count; i++) {
        const double weight = weights[i] / (genes.variances[i] + blur);
        sums.weight += weight;
        sums.x += weight * genes.leans[i];
        sums.y += weight * genes.estimates[i];
        sums.xx += weight * genes.leans[i] * genes.leans[i];
        sums.xy += weight * genes.leans[i] * genes.estimates[i];
    }
    const double spread = sums.xx - sums.x * sums.x / sums.weight;
    const double slope =
        (sums.xy - sums.x * sums.y / sums.weight + SLOPE_PRIOR) / (spread + SLOPE_PRIOR);
    line->slope = fmin(fmax(slope, 0), 1);
    line->shift = (sums.y - line->slope * sums.x) / sums.weight;
    return sums;
}

centre_line centre_find(centre_data genes)
{
    arena scratch = {0};
    double *weights = NEW(&scratch, double, genes.count);
    for (size_t i = 0; i < genes.count; i++) {
        weights[i] = genes.estimates[i] * genes.estimates[i];
    }
    double blur = quantile_of(weights, genes.count, 0.5);
    centre_line line = {0};
    weighted_sums sums = {0};
    for (int round = 0; round < ROUNDS; round++) {
        sums = climb(genes, blur, weights, &line);
        blur /= 4;
    }
    arena_free(&scratch);
    line.variance = 1 / sums.weight;
    line.shift = genes.keeps_scale ? 0 : line.shift;
    double size = 0;
    for (size_t i = 0; i < genes.count; i++) {
        const double bias = line.shift + line.slope * genes.leans[i];
        size += bias * bias / genes.variances[i];
    }
    const bool matters = size > fmax(LEAST_BIAS * (double)genes.count, LEAST_EVIDENCE);
    return matters ? line : (centre_line){0};
}
