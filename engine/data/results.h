/* What a method says about each gene. */
#ifndef DEBENCH_DATA_RESULTS_H
#define DEBENCH_DATA_RESULTS_H

#include "base/arena.h"

#include <stdio.h>

/* The statuses that methods share. */
#define GENE_FILTERED "filtered"
#define GENE_NOT_ANNOTATED "not-annotated"
#define GENE_ALL_ZERO "all-zero"
#define GENE_ZERO_WHERE_COMPARED "zero-where-compared"
#define GENE_CONSTANT "constant"
#define GENE_NO_RESIDUAL_DF "no-residual-df"
#define GENE_NO_FIT "no-convergence"

/* The columns that all methods share, each with the traits of a standard_column. A line here makes
 * a field of gene_results, and a column of the analysis's table, of the store and of its exports.
 * `mean` is of the normalised counts, and a higher `score` is more evidence. `se` is the
 * standard error of `log2fc`, and `ci_low` to `ci_high` its 95% interval. */
#define STANDARD_COLUMNS(COLUMN)                                                                   \
    COLUMN(mean, .describes_untested = true)                                                       \
    COLUMN(log2fc,                                                                                 \
           IMPORTED_AS("logFC", "log2FoldChange", "", "lfc", "log2FoldChanges", "logFoldChange",   \
                       "avg_log2FC", "logfoldchanges", "log2(fold_change)", "log2(FC)",            \
                       "log2_ratio", "summary.logFC", "lfc_mean"))                                 \
    COLUMN(statistic, .is_imported = false)                                                        \
    COLUMN(pvalue, .is_probability = true,                                                         \
           IMPORTED_AS("pval", "pvals", "Pr(>Chisq)", "Pr..Chisq."))                               \
    COLUMN(padj, .is_probability = true,                                                           \
           IMPORTED_AS("FDR", "adj.P.Val", "p_val_adj", "pvals_adj", "p.adjust", "adj_pvalue",     \
                       "qvalue", "qval"))                                                          \
    COLUMN(score, .is_imported = true)                                                             \
    COLUMN(se, .comes_last = true, IMPORTED_AS("lfcSE", "std.error", "stderr"))                    \
    COLUMN(ci_low, .comes_last = true, IMPORTED_AS("CI.L", "conf.low"))                            \
    COLUMN(ci_high, .comes_last = true, IMPORTED_AS("CI.R", "conf.high"))

#define IMPORTED_AS(...)                                                                           \
    .is_imported = true, .other_names = ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    const char *name;
    size_t field;            /* its offset in gene_results */
    bool describes_untested; /* otherwise it is cleared for a gene that has a status */
    bool is_probability;
    /* After the status and the method's own columns. A new column does, so that none moves. */
    bool comes_last;
    bool is_imported;               /* an external method may give it */
    const char *const *other_names; /* for it in R's and Python's packages; NULL, or ends with it */
    /* Those after a "" are used only by a table that has none of those before it. */
} standard_column;

#define COLUMN_INDEX(column, ...) COLUMN_##column,
enum {
    STANDARD_COLUMNS(COLUMN_INDEX) STANDARD_COLUMN_COUNT
};
#undef COLUMN_INDEX

/* Indexed by COLUMN_pvalue and the like. */
extern const standard_column standard_columns[STANDARD_COLUMN_COUNT];

typedef struct {
    const char *name;
    double *values;
} result_column;

/* One of the top genes, sample by sample. */
typedef struct {
    const char *gene;
    double *counts;     /* normalised */
    size_t *conditions; /* 1 is the major condition */
} gene_profile;

/* Every number starts as NaN, which is written NA. */
typedef struct {
    size_t genes;
#define COLUMN_FIELD(column, ...) double *column;
    STANDARD_COLUMNS(COLUMN_FIELD)
#undef COLUMN_FIELD
    const char **status; /* why a gene has no result, or NULL if it has one */
    result_column *extras;
    size_t extra_count;
    bool has_own_fdr; /* `padj` came from the method, not from Benjamini and Hochberg */
    /* With no `padj`, genes are called when their score is above a cutoff. The first is the
     * method's choice. */
    const double *cutoffs;
    size_t cutoff_count;
    gene_profile *profiles; /* of a method that finds conditions, the best first */
    size_t profile_count;
} gene_results;

gene_results results_new(arena *memory, size_t genes);

/* The values of standard_columns[column]. */
double *results_standard(const gene_results *results, size_t column);

/* Adds a column of the method's own. */
double *results_add_column(arena *memory, gene_results *results, const char *name);

/* The same, filled from `values`, or if that is NULL with `otherwise`. */
const double *results_add_copy(arena *memory, gene_results *results, const char *name,
                               const double *values, double otherwise);

/* A column of the method's own, or NULL. */
double *results_column(const gene_results *results, const char *name);

/* The genes from the highest score down, and then those with no result. */
size_t *results_ranking(arena *memory, const gene_results *results);

/* Whether the gene is called at an FDR of 5%, or above the method's own cutoff. */
static inline bool results_is_called(const gene_results *results, size_t gene)
{
    return results->cutoffs ? results->score[gene] > results->cutoffs[0]
                            : results->padj[gene] <= 0.05;
}

/* Spreads results for the genes at `positions` over a table of `genes`; the rest get `status`. */
gene_results results_spread(arena *memory, const gene_results *some, const size_t *positions,
                            size_t genes, const char *status_of_rest);

/* One method's results on several tables, one under another. The profiles are the first's. */
gene_results results_stack(arena *memory, const gene_results *parts, size_t count);

/* `count` NaNs. */
double *missing_values(arena *memory, size_t count);

bool all_missing(const double *values, size_t count);

#endif
