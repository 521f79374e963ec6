/* A mean and a spread, one value at a time. */
#ifndef DEBENCH_NUMERIC_RUNNING_MEAN_H
#define DEBENCH_NUMERIC_RUNNING_MEAN_H

#include <stddef.h>

/* Starts as {0}. The order of the values can change the last bits. */
typedef struct {
    size_t count;
    double mean;
    double squares; /* about the mean */
} running_mean;

static inline void running_mean_add(running_mean *so_far, double number)
{
    const double gap = number - so_far->mean;
    so_far->count++;
    so_far->mean += gap / (double)so_far->count;
    so_far->squares += gap * (number - so_far->mean);
}

#endif
