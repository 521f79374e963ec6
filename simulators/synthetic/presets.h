/* Summaries of real tables, which give a simulated gene a realistic mean and dispersion. */
#ifndef DEBENCH_SIMULATORS_PRESETS_H
#define DEBENCH_SIMULATORS_PRESETS_H

#include "base/options.h"
#include "numeric/smoothing/local_fit.h"

#include <gsl/gsl_rng.h>

/* clang-format off */
#define PRESET_OPTION                                                                              \
    {.name = "preset", .type = OPTION_CHOICE,                                                      \
     .choices = (const char *const[]){"cell-culture", "inbred-animals", "human-cohort", NULL},     \
     .help = "a summary of a real table, which gives the parameters that are not set"}

#define CELL_PRESET_OPTION                                                                         \
    {.name = "preset", .type = OPTION_CHOICE, .fallback = "brain-nuclei",                          \
     .choices = (const char *const[]){"brain-nuclei", "blood-cells", NULL},                        \
     .yields_to = (const char *const[]){"counts", NULL},                                           \
     .help = "a summary of real cells, which gives the parameters that are not set"}
/* clang-format on */

typedef struct preset {
    polyline log_means; /* their quantiles */
    polyline log_bcvs;  /* the first decile, the median and the ninth decile, by log mean */
    double library_sd;  /* of the log2 size factors */

    /* Only of single cells, whose means and library factors are those of one cell. */
    const struct preset *of_cells; /* has the BCVs among the cells of a sample */
    double cells_sd;               /* of the samples' log2 numbers of cells */
    double total_sd;               /* of the log2 totals of a sample's cells */
} preset;

/* The one that PRESET_OPTION names, or NULL if it is not given. */
const preset *preset_read(arena *memory, const options *given);

/* Likewise of CELL_PRESET_OPTION. */
const preset *preset_of_cells(arena *memory, const options *given);

double preset_draw_mean(const preset *source, gsl_rng *random);

/* The phi of a gene with this mean. */
double preset_draw_phi(const preset *source, double mean, gsl_rng *random);

#endif
