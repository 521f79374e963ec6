/* Rules that set aside genes with too few reads to test. */
#ifndef DEBENCH_STATS_FILTER_H
#define DEBENCH_STATS_FILTER_H

#include "data/counts.h"
#include "design/design.h"

typedef enum {
    FILTER_NONE,
    FILTER_EXPRESSED,
    FILTER_MEAN_LOG_CPM,
    FILTER_TOTAL
} filter_kind;

typedef struct {
    filter_kind kind;
    double threshold;
    const char *text; /* one spelling for equal rules */
} gene_filter;

/* Reads none, expressed, mean-log-cpm:T or total:N. */
MUST_CHECK status filter_parse(arena *memory, const value *written, gene_filter *filter,
                               problem *why);

typedef struct {
    count_table counts;
    const size_t *positions; /* of the kept genes in the whole table; NULL if all are kept */
    size_t all_genes;
} filtered_counts;

/* Refuses a rule that keeps no gene. If `library_sizes` is NULL, they are the counts' sums. */
MUST_CHECK status filter_apply(arena *memory, gene_filter filter, const count_table *counts,
                               const double *library_sizes, const design *model,
                               filtered_counts *kept, problem *why);

#endif
