/* The law of a negative binomial count's unit deviance d, which is chi-square on 1 degree of
 * freedom only when the mean is large and the dispersion small. Elsewhere `scale` x d has the mean
 * and the variance of a chi-square on `df` (Chen et al. 2024). */
#ifndef DEBENCH_STATS_GLM_DEVIANCE_MOMENTS_H
#define DEBENCH_STATS_GLM_DEVIANCE_MOMENTS_H

#include "base/arena.h"

#include <math.h>

typedef struct {
    double scale; /* 2 E(d)/Var(d) */
    double df;    /* 2 E(d)^2/Var(d) */
} deviance_law;

/* The table has knots at these natural logs of the mean, and is level beyond them. */
enum {
    DEVIANCE_LEAST_LOG_MEAN = -32,
    DEVIANCE_MOST_LOG_MEAN = 18,
    DEVIANCE_KNOTS_PER_UNIT = 8,
    DEVIANCE_PIECES = (DEVIANCE_MOST_LOG_MEAN - DEVIANCE_LEAST_LOG_MEAN) * DEVIANCE_KNOTS_PER_UNIT
};

typedef struct {
    double dispersion;
    /* From each knot, a cubic in the share of the way to the next; lowest power first. */
    deviance_law cubics[DEVIANCE_PIECES + 1][4];
} deviance_table;

/* For a dispersion from 1e-7 to 4. Its values are within 0.1% of the exact sums. */
const deviance_table *deviance_table_new(arena *memory, double dispersion);

/* How many pieces into the table a log mean lies; a macro, so that it takes vectors too. */
#define DEVIANCE_PLACE(log_mean)                                                                   \
    (((log_mean) - (double)DEVIANCE_LEAST_LOG_MEAN) * (double)DEVIANCE_KNOTS_PER_UNIT)

/* For a place from 0 to DEVIANCE_PIECES. */
static inline deviance_law deviance_law_in(const deviance_table *table, double place)
{
    const int piece = (int)place;
    const double t = place - piece;
    const deviance_law *c = table->cubics[piece];
    return (deviance_law){c[0].scale + t * (c[1].scale + t * (c[2].scale + t * c[3].scale)),
                          c[0].df + t * (c[1].df + t * (c[2].df + t * c[3].df))};
}

#endif
