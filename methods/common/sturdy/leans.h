/* The bias that unequal variances give a difference between means of logs. The mean of the logs is
 * under the log of the mean by half of the variance that counting does not explain. */
#ifndef DEBENCH_METHODS_COMMON_STURDY_LEANS_H
#define DEBENCH_METHODS_COMMON_STURDY_LEANS_H

#include "methods/common/sturdy/part_trends.h"

/* For one tested coefficient, by gene of the bins. `means` are the genes' mean counts, by row. */
double *leans_of(arena *memory, const gene_residuals *genes, const part_trends *trends,
                 const double *means, size_t coefficient);

#endif
