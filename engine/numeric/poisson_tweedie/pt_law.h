/* The Poisson-Tweedie family. docs/poisson-tweedie.md derives what these files compute.
 *
 * With mean mu, dispersion index D and shape a < 1, put scale = (D - 1)/(1 - a). Then
 *     log G(z) = -(mu/scale) [(1 + scale (1 - z))^a - 1]/a
 * is the log of the probability generating function. */
#ifndef DEBENCH_NUMERIC_POISSON_TWEEDIE_PT_LAW_H
#define DEBENCH_NUMERIC_POISSON_TWEEDIE_PT_LAW_H

#define PT_LEAST_SHAPE (-50.0)
#define PT_MOST_SHAPE 0.999

typedef struct {
    double mean;
    double scale; /* 0 is the Poisson limit */
    double shape;
} pt_law;

static inline pt_law pt_law_from_dispersion(double mean, double dispersion, double shape)
{
    return (pt_law){.mean = mean, .scale = (dispersion - 1) / (1 - shape), .shape = shape};
}

#endif
