#include "numeric/fitting/normal_mixture.h"

#include "numeric/distributions/special.h"
#include "numeric/order.h"

#include <math.h>

enum {
    BATCH = 256
};

typedef struct {
    double weight, sum, squares;
} moments;

static void add_value(moments *part, double weight, double x)
{
    part->weight += weight;
    part->sum += weight * x;
    part->squares += weight * x * x;
}

static normal_mixture from_moments(const moments *parts, size_t count, double least_deviation)
{
    normal_mixture mixture;
    for (size_t k = 0; k < MIXTURE_PARTS; k++) {
        const double weight = fmax(parts[k].weight, 1e-100);
        const double mean = parts[k].sum / weight;
        mixture.parts[k] = (normal_part){
            weight / (double)count, mean,
            sqrt(fmax(parts[k].squares / weight - mean * mean, least_deviation * least_deviation))};
    }
    return mixture;
}

static double part_density(const normal_part *part, double x)
{
    const double z = (x - part->mean) / part->deviation;
    return part->weight / (part->deviation * sqrt(2 * M_PI)) * exp(-0.5 * z * z);
}

/* The E step on a few values, whose exponentials are taken together. Returns their log-likelihood.
 */
static double add_values(const normal_mixture *mixture, const double *x, size_t count,
                         moments *parts)
{
    double densities[MIXTURE_PARTS][BATCH];
    double totals[BATCH] = {0};
    for (size_t k = 0; k < MIXTURE_PARTS; k++) {
        const normal_part part = mixture->parts[k];
        const double curvature = 0.5 / (part.deviation * part.deviation);
        const double log_peak = log(part_density(&part, part.mean));
        for (size_t i = 0; i < count; i++) {
            const double log_density =
                log_peak - curvature * (x[i] - part.mean) * (x[i] - part.mean);
            densities[k][i] = log_density > -690 ? log_density : -690;
        }
        take_exponentials(densities[k], count);
        for (size_t i = 0; i < count; i++) {
            totals[i] += densities[k][i];
        }
    }
    for (size_t k = 0; k < MIXTURE_PARTS; k++) {
        moments own = parts[k];
        for (size_t i = 0; i < count; i++) {
            add_value(&own, densities[k][i] / totals[i], x[i]);
        }
        parts[k] = own;
    }
    take_logs(totals, count);
    return sum_of(totals, count);
}

normal_mixture normal_mixture_fit(const double *sorted, size_t count)
{
    const double least_deviation = 1e-4 * (sorted[count - 1] - sorted[0]) + 1e-9;
    moments fifths[MIXTURE_PARTS] = {{0}};
    for (size_t i = 0; i < count; i++) {
        add_value(&fifths[i * MIXTURE_PARTS / count], 1, sorted[i]);
    }
    normal_mixture mixture = from_moments(fifths, count, least_deviation);
    double before = -HUGE_VAL;
    for (int round = 0; round < 1000; round++) {
        moments parts[MIXTURE_PARTS] = {{0}};
        double likelihood = 0;
        for (size_t i = 0; i < count; i += BATCH) {
            likelihood +=
                add_values(&mixture, sorted + i, count - i < BATCH ? count - i : BATCH, parts);
        }
        mixture = from_moments(parts, count, least_deviation);
        if (likelihood - before < 1e-5 * (1 + fabs(likelihood))) {
            break;
        }
        before = likelihood;
    }
    return mixture;
}

double normal_mixture_quantile(const normal_mixture *mixture, double p, double guess)
{
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (const normal_part *part = mixture->parts; part < mixture->parts + MIXTURE_PARTS; part++) {
        low = fmin(low, part->mean - 9 * part->deviation);
        high = fmax(high, part->mean + 9 * part->deviation);
    }
    double x = guess;
    for (int steps = 0; steps < 200; steps++) {
        x = x > low && x < high ? x : 0.5 * (low + high);
        double excess = -p;
        double density = 0;
        for (const normal_part *part = mixture->parts; part < mixture->parts + MIXTURE_PARTS;
             part++) {
            excess += 0.5 * part->weight * erfc((part->mean - x) / part->deviation * M_SQRT1_2);
            density += part_density(part, x);
        }
        if (excess > 0) {
            high = x;
        } else {
            low = x;
        }
        const double step = excess / density;
        if (fabs(step) < 1e-7) {
            return x - step;
        }
        x -= step;
    }
    return 0.5 * (low + high);
}
