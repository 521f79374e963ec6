/* The counts and the groups of a call, in the forms that several families need. */
#ifndef DEBENCH_METHODS_COMMON_PREPARED_H
#define DEBENCH_METHODS_COMMON_PREPARED_H

#include "plugin/method.h"
#include "stats/grouping.h"

/* adjusted_counts_of, with a note if the counts were not whole. */
MUST_CHECK status method_adjusted_counts(const method_call *call, normalization kind,
                                         const count_table **adjusted, problem *why);

/* The counts, rounded with a note if they are not whole. */
MUST_CHECK status method_whole_counts(const method_call *call, const count_table **whole,
                                      problem *why);

/* Whole counts and one size factor a sample, for a method that cannot take offsets. Under cqn the
 * counts are the adjusted ones, and the factors are 1. */
MUST_CHECK status method_sized_counts(const method_call *call, const count_table **whole,
                                      const scaling **scaled, problem *why);

/* The design's groups, with the samples of each in an order that their counts decide. A method that
 * draws for the samples in this order does not depend on the order of the columns. */
grouping method_groups(const method_call *call);

#endif
