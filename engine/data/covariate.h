/* One column of a sample sheet, read as a factor or as numbers. */
#ifndef DEBENCH_DATA_COVARIATE_H
#define DEBENCH_DATA_COVARIATE_H

#include "data/sheet.h"

typedef struct {
    const char *name;
    const double *values;     /* per sample; NULL for a factor */
    const size_t *level_of;   /* per sample */
    const char **level_names; /* the baseline, then the others by name */
    size_t levels;
} covariate;

/* Missing values are refused, as is a factor with one level. `at` is where the user named it. */
MUST_CHECK status covariate_read_factor(arena *memory, const sheet *samples, const char *name,
                                        const char *baseline, origin at, covariate *factor,
                                        problem *why);
MUST_CHECK status covariate_read_numbers(arena *memory, const sheet *samples, const char *name,
                                         origin at, covariate *numbers, problem *why);

/* Keeps those of `rows` whose cell in the named column is `level`, which some row must have. */
MUST_CHECK status covariate_keep_level(arena *memory, const sheet *samples, const char *name,
                                       const char *level, origin at, size_t *rows, size_t *count,
                                       problem *why);

#endif
