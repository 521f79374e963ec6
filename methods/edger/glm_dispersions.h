/* The dispersion options that the negative binomial GLM methods share. */
#ifndef DEBENCH_METHODS_EDGER_GLM_DISPERSIONS_H
#define DEBENCH_METHODS_EDGER_GLM_DISPERSIONS_H

#include "plugin/method.h"
#include "stats/glm/glm.h"

/* clang-format off */
#define GLM_DISPERSION_OPTIONS(default_dispersion)                                                 \
    NORMALIZATION_OPTION("tmm"),                                                                   \
    {.name = "dispersion", .type = OPTION_CHOICE, .fallback = (default_dispersion),                \
     .choices = (const char *const[]){"common", "trended", "tagwise", NULL},                       \
     .help = "one for all genes, a function of abundance, or each gene's own"},                    \
    {.name = "trend", .type = OPTION_CHOICE, .fallback = "local",                                  \
     .choices = (const char *const[]){"local", "bins", "none", NULL},                              \
     .help = "how the dispersion follows abundance"},                                              \
    {.name = "prior_df", .type = OPTION_REAL, .most = 1e9, .keyword = "auto", .fallback = "auto",  \
     .help = "how strongly tagwise dispersions lean on the trend"},                                \
    {.name = "estimator", .type = OPTION_CHOICE, .fallback = "cox-reid",                           \
     .choices = (const char *const[]){"cox-reid", "conditional", "pearson", "deviance", NULL},     \
     .help = "how a common dispersion is estimated"},                                              \
    {.name = "dispersion_from", .type = OPTION_TEXT,                                               \
     .help = "estimate from only the samples with COLUMN=LEVEL"},                                  \
    {.name = "dispersion_design", .type = OPTION_TEXT,                                             \
     .help = "estimate under this formula instead"}
/* clang-format on */

method_validator glm_dispersions_validate;

/* Normalises, describes the genes, and estimates their dispersions as the options say. Adds the
 * columns `abundance`, `dispersion`, `trended_dispersion` and `common_dispersion`. */
typedef struct {
    glm_data data;
    const double *abundance;
    const double *dispersions;
} dispersed_genes;

MUST_CHECK status glm_dispersions_estimate(const method_call *call, gene_results *results,
                                           dispersed_genes *genes, problem *why);

#endif
