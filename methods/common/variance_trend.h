/* voom's log counts, and the precision weights that their mean-variance trend gives them (Law et
 * al. 2014). */
#ifndef DEBENCH_METHODS_COMMON_VARIANCE_TREND_H
#define DEBENCH_METHODS_COMMON_VARIANCE_TREND_H

#include "plugin/method.h"
#include "stats/glm/linear_model.h"

#define VOOM_SPAN "0.5"

/* The entries of the option table that voom_prepare reads, if the method has them. */
/* clang-format off */
#define VOOM_OPTIONS                                                                               \
    NORMALIZATION_OPTION("tmm"),                                                                   \
    {.name = "span", .type = OPTION_REAL, .fallback = VOOM_SPAN, .least = 0.05, .most = 1,         \
     .help = "the share of the genes that smooth each point of the mean-variance trend"},          \
    {.name = "f_test", .type = OPTION_CHOICE, .fallback = "limma",                                 \
     .choices = (const char *const[]){"limma", "exact", NULL},                                     \
     .help = "on several degrees of freedom: limma's approximation, or the weighted sum of squares"}
/* clang-format on */

typedef struct {
    const design *model;
    const scaling *scaled;
    count_table log_cpm;
    const double *log_millions; /* log2 of each library size in millions, laid out like the sizes */
    const char *const *status;  /* a gene that has one counts in nothing that the genes share */
    double span;
    bool as_limma;
} voom_data;

/* The genes must have been described, as by method_scale_genes. */
voom_data voom_prepare(const method_call *call, const scaling *scaled, const gene_results *results);

/* Fits with `earlier`, and returns the weights that the trend of that fit gives, in place of any
 * others. They keep its uninformative samples. It is NULL for plain voom. */
weighting voom_weights(arena *memory, const voom_data *data, const weighting *earlier);

#endif
