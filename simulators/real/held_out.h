/* What the samples that a split left out say of each gene. */
#ifndef DEBENCH_SIMULATORS_HELD_OUT_H
#define DEBENCH_SIMULATORS_HELD_OUT_H

#include "simulators/real/dealing.h"

/* log2(count / size factor + 1/2), with TMM factors, as a mean for each of the units. Refuses a
 * sample with no reads. */
MUST_CHECK status held_out_log_counts(arena *memory, const count_table *counts,
                                      const grouping *units, count_table *logs, problem *why);

/* Compares the deck's second condition with its first, within blocks, and sets a number per gene
 * in each of the last two arguments.
 *
 * The p-value is that of the aligned rank test of Hodges and Lehmann (1962), from the normal law
 * with the permutations' variance; with one block it is Wilcoxon's rank-sum test. The fold change
 * is the blocks' weighted mean difference of 20% trimmed means. Where the two disagree on the
 * direction, the p-value is 1. */
void held_out_compare(arena *memory, const count_table *logs, const sample_deck *deck,
                      const left_out_units *left, double *log2fc, double *pvalue);

#endif
