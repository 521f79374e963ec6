/* One column of a sample sheet, read as a factor or as numbers. */
#ifndef DEBENCH_DESIGN_COVARIATE_H
#define DEBENCH_DESIGN_COVARIATE_H

#include "data/sheet.h"

typedef struct {
    const char *name;
    const double *values;      /* per sample; NULL for a factor */
    const size_t *level_of;    /* per sample */
    const char **level_names;  /* the baseline, then the others as declared, by number or by name */
    const size_t *level_sizes; /* the samples of each */
    size_t levels;
} covariate;

/* Missing values are refused, as is a factor with one level. `at` is where the user named it. */
MUST_CHECK status covariate_read_factor(arena *memory, const sheet *samples, const char *name,
                                        const char *baseline, origin at, covariate *factor,
                                        problem *why);
MUST_CHECK status covariate_read_numbers(arena *memory, const sheet *samples, const char *name,
                                         origin at, covariate *numbers, problem *why);

/* Refuses a level that only one sample has, and that is one keystroke from another. */
MUST_CHECK status covariate_refuse_slips(const sheet *samples, const covariate *factor,
                                         problem *why);

/* For a column that a design names without factor(). Refuses such slips, and numbers that were more
 * likely meant as measurements: one has a fraction or only one sample, and no levels are declared.
 */
MUST_CHECK status covariate_refuse_doubtful(arena *memory, const sheet *samples,
                                            const covariate *factor, origin at, problem *why);

/* Such as "group: a (baseline, 3 samples), b (4)" or "age: numeric, from 20 to 64". */
char *covariate_describe(arena *memory, const covariate *described, size_t samples);

/* Keeps those of `rows` whose field in the named column is `level`, which some row must have. */
MUST_CHECK status covariate_keep_level(arena *memory, const sheet *samples, const char *name,
                                       const char *level, origin at, size_t *rows, size_t *count,
                                       problem *why);

#endif
