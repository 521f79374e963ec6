/* How far apart the samples are, and a map of them. Matrices are samples x samples. */
#ifndef DEBENCH_STATS_DISTANCES_H
#define DEBENCH_STATS_DISTANCES_H

#include "stats/scaling.h"

enum {
    DISTANCE_GENES = 500
};

/* The biological coefficient of variation of each pair (McCarthy, Chen and Smyth 2012), over the
 * DISTANCE_GENES genes that vary most among those with a mean count of 5. Needs two samples, and
 * one size for each. */
double *bcv_distances(arena *memory, const count_table *table, const scaling *scaled);

/* The root mean square difference of each pair, over the genes that vary most. */
double *log_distances(arena *memory, const count_table *logs);

/* Classical scaling: two coordinates for each sample, and each axis's share of the spread. An axis
 * points so that its farthest sample is positive. */
double *map_in_two_dimensions(arena *memory, const double *distances, size_t samples,
                              double shares[2]);

#endif
