/* The law of the ratio of two gamma variables of mean 1. It is the F law on twice their shapes, and
 * a change of variable makes it the beta law or Student's. If the second shape is infinite, it is
 * the gamma law or chi-square. So this is the one place where their tails are found. */
#ifndef DEBENCH_NUMERIC_DISTRIBUTIONS_GAMMA_RATIO_H
#define DEBENCH_NUMERIC_DISTRIBUTIONS_GAMMA_RATIO_H

#include <stdbool.h>

/* The shapes of the numerator and of the denominator. */
typedef struct {
    double above, below;
} gamma_ratio;

/* The log of a tail, which is concave in the log of the ratio. */
typedef struct {
    double value;
    double slope; /* in the log of the ratio */
    double bend;  /* the second derivative over the first */
} log_tail;

/* At the ratio x/unit, which is given in two parts so as to keep the digits of its distance from 1.
 * NaN unless both shapes are positive. Logs below -1e40 are only rough. */
log_tail gamma_ratio_tail(gamma_ratio law, double x, double unit, bool upper);

#endif
