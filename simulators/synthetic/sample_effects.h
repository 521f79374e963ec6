/* What moves a gene's log2 mean from sample to sample besides the group and the block: the rest of
 * the sheet, and hidden factors and outlying samples, which no sheet shows. */
#ifndef DEBENCH_SIMULATORS_SAMPLE_EFFECTS_H
#define DEBENCH_SIMULATORS_SAMPLE_EFFECTS_H

#include "simulators/synthetic/sample_structure.h"

/* clang-format off */
#define HIDDEN_EFFECT_OPTIONS                                                                      \
    {.name = "hidden_sd", .type = OPTION_REAL, .most = 5,                                          \
     .help = "correlates the genes through hidden factors, whose log2 effects have this sd"},      \
    {.name = "hidden_factors", .type = OPTION_INTEGER, .least = 1, .most = 100,                    \
     .help = "how many hidden factors (default: 2)"},                                              \
    {.name = "outlier_sd", .type = OPTION_REAL, .most = 5,                                         \
     .help = "gives outlying samples extra log2 noise of this sd in every gene"},                  \
    {.name = "outlier_samples", .type = OPTION_INTEGER, .most = MOST_SAMPLES,                      \
     .help = "how many outlying samples, chosen anew in each dataset (default: 1)"}
/* clang-format on */

typedef struct {
    size_t samples;
    sample_structure structure;
    size_t hidden_factors;
    double hidden_sd; /* of their sum */
    size_t outlier_samples;
    double outlier_sd;
    /* Whether the design has a term for each. The truth ignores the others, or a design that leaves
     * out a confounder would be right to call its effects. */
    struct {
        bool blocks, batches, covariate, subjects;
    } is_modelled;
} effect_model;

/* Reads HIDDEN_EFFECT_OPTIONS. */
MUST_CHECK status effects_read(arena *memory, const options *given,
                               const sample_structure *structure, const design *tested,
                               effect_model *model, problem *why);

/* Whether there are any. */
bool effects_exist(const effect_model *model);

/* Whether some would add to any method's dispersions, which then have no true value. */
bool effects_add_noise(const effect_model *model);

/* What one dataset's genes share. */
typedef struct {
    const effect_model *model;
    digest key;
    const double *scores;   /* hidden factors x samples */
    const size_t *outliers; /* the first `outlier_samples` */
} sample_draws;

sample_draws effects_draw_samples(arena *memory, const effect_model *model, digest key);

typedef struct {
    double *total;    /* in each sample */
    double *modelled; /* the part of it that counts in the truth */
    double *by_level; /* scratch */
} gene_effects;

/* Zeros, for one thread to draw its genes into. */
gene_effects effects_new(arena *memory, const effect_model *model);

void effects_draw_gene(const sample_draws *draws, size_t gene, gene_effects effects);

#endif
