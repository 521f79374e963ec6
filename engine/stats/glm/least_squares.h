/* One gene's weighted least squares in a design, at a cost that is linear in the samples. Samples
 * may be left out, and those of one subject may be correlated. */
#ifndef DEBENCH_STATS_GLM_LEAST_SQUARES_H
#define DEBENCH_STATS_GLM_LEAST_SQUARES_H

#include "design/design.h"

/* Sums over each subject's samples, of each sample's row or value times the root of its weight. */
typedef struct {
    size_t count;
    double *sizes; /* the samples that are not left out */
    double *rows;  /* subjects x coordinates */
    double *values;
} subject_sums;

/* Belongs to one thread. For each gene, call `start`, set the weights, perhaps call `leave_out`,
 * and then call `fit`. Coordinates are those of the design's blocked model. */
typedef struct {
    const design *model;
    double *weights; /* by sample */
    double *fitted;  /* likewise */
    double *spare;   /* room by pattern, for the caller's own use */
    size_t observed; /* samples */
    size_t rank;
    subject_sums subjects;

    struct block_system *system;
    double *pattern_weights, *pattern_values, *shares, *row;
} least_squares;

least_squares least_squares_new(arena *memory, const design *model);

/* Takes every sample, with a weight of 1. */
void least_squares_start(least_squares *work);

/* Sets the flagged samples' weights to 0, and finds the rank that is left. */
void least_squares_leave_out(least_squares *work, const bool *is_left_out);

/* Sets `fitted`. */
void least_squares_predict(const least_squares *work, const double *coordinates);

/* The design's tested coefficients. */
void least_squares_coefficients(const design *model, const double *coordinates,
                                double *coefficients);

/* In a design with subjects, a pattern's row by coordinate, with 0 in each that the observed
 * samples cannot determine. It lasts until the next call on the work. */
const double *least_squares_row(const least_squares *work, size_t pattern);

/* Sets `subjects`. The design must have some. */
void least_squares_sum_subjects(const least_squares *work, const double *y);

/* The inverse of a subject's correlation matrix is I - share x 11', over 1 - correlation. */
static inline double subject_share(double correlation, double size)
{
    return size > 0 ? correlation / (1 + (size - 1) * correlation) : 0;
}

/* Sets the coordinates and `fitted`, and returns the residual sum of squares. `correlation` is that
 * of any two samples of one subject, and is 0 if the design has none. */
double least_squares_fit(const least_squares *work, const double *y, double correlation,
                         double *coordinates);

/* Quicker, and takes every weight as 1. Neither of the two functions below may follow it. */
double least_squares_fit_plain(const least_squares *work, const double *y, double *coordinates);

/* Of a tested coefficient of the last fit, with its correlation, at a residual variance of 1. */
double least_squares_variance(const least_squares *work, size_t tested, double correlation);

/* Sets a number for each pattern, which times a sample's weight is its leverage in the last fit. */
void least_squares_reaches(const least_squares *work, double *reaches);

#endif
