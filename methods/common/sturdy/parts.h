/* How a gene's residual sum of squares is split. A unit is a sample, or what a subject's samples
 * have in common. A part is the units that share a source of noise: those of one level of the
 * design's conditions, with samples and subjects apart. */
#ifndef DEBENCH_METHODS_COMMON_STURDY_PARTS_H
#define DEBENCH_METHODS_COMMON_STURDY_PARTS_H

#include "stats/glm/linear_model.h"

/* With fewer degrees of freedom, residuals say nothing of their source. Limits on what a design
 * gives avoid simple fractions, where rounding, and so the order of the samples, would decide. */
#define LEAST_DF 0.301

/* What some units give on average, if the fit's model holds with a variance of 1. */
typedef struct {
    size_t count;
    double *df;     /* their squares */
    double *shares; /* their noise's share in the variance of the tested estimates */
} noise_budget;

typedef struct {
    const design *model;
    double correlation;  /* that the fit takes two samples of a subject to have */
    grouping by_level;   /* a single level if there are no conditions */
    grouping by_subject; /* with no groups if there are no subjects */
    noise_budget units;  /* the samples, then the subjects */
    noise_budget parts;  /* the levels' samples, then their subjects */
    size_t *part_of;     /* by unit */
    double *mixing;      /* the df that part k has from source l, at [k * count + l] */
} residual_split;

/* Whether an outlier in the sample gives an F of 4 or more, with no noise besides. */
static inline bool is_leant_on(const residual_split *split, size_t sample)
{
    const double df = split->units.df[sample];
    return df > 0.051 &&
           split->units.shares[sample] / df * (double)design_residual_df(split->model) > 3.99;
}

residual_split split_of_design(arena *memory, const design *model, double correlation);

/* The degrees of freedom between subjects, if the test compares subjects; otherwise infinite. */
double subject_df_of_test(const residual_split *split);

/* Sets each unit's square, from the fit in `work`. */
void split_residuals(const residual_split *split, const double *y, const least_squares *work,
                     double *squares);

/* The sources' variances that give the parts these mean squares. Sources that the residuals cannot
 * tell apart, as with pairs, stay alike. */
void split_unmix(const residual_split *split, const double *mean_squares, double *variances);

#endif
