/* Mann and Whitney's U of two groups, added up from the lowest value to the highest. */
#ifndef DEBENCH_METHODS_COMMON_RANK_SUMS_H
#define DEBENCH_METHODS_COMMON_RANK_SUMS_H

#include <stddef.h>

/* Starts as {0}. */
typedef struct {
    double u; /* the pairs in which the second group is higher, with ties as half */
    double tie_term;
    double sizes[2];
} rank_sum;

/* The next value, which so many of each group have. */
static inline void rank_sum_add(rank_sum *ranks, size_t in_first, size_t in_second)
{
    const double first = (double)in_first;
    const double second = (double)in_second;
    const double tied = first + second;
    ranks->u += second * (ranks->sizes[0] + 0.5 * first);
    ranks->tie_term += tied * (tied * tied - 1);
    ranks->sizes[0] += first;
    ranks->sizes[1] += second;
}

/* Many next values, which have been added up by themselves. */
static inline void rank_sum_join(rank_sum *ranks, const rank_sum *higher)
{
    ranks->u += higher->u + higher->sizes[1] * ranks->sizes[0];
    ranks->tie_term += higher->tie_term;
    ranks->sizes[0] += higher->sizes[0];
    ranks->sizes[1] += higher->sizes[1];
}

/* Two-sided, by the normal law, with corrections for ties and continuity. */
double rank_sum_pvalue(const rank_sum *ranks);

#endif
