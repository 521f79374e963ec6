/* A design's tested vectors are the weights that least squares gives each sample in the
 * tested coefficients. A sample with none is not compared. Nor is one whose weight only adjusts for
 * another term, as a third group's does for the batches: such weights cancel within the group. */
#include "design/compared_samples.h"

#include "design/groups.h"
#include "numeric/fitting/cholesky.h"

#include <math.h>

static const double rounding = 1e-8;

/* The variables of the tested terms, and of the interactions that say where those are tested. */
static term variables_in_play(const formula *written, const term_list *tested)
{
    term variables = 0;
    for (size_t i = 0; i < written->terms.count; i++) {
        for (size_t j = 0; j < tested->count; j++) {
            if ((written->terms.items[i] & tested->items[j]) == tested->items[j]) {
                variables |= written->terms.items[i];
            }
        }
    }
    return variables;
}

/* Numbers the groups of samples that have the same levels of `variables`, a factor at a time. */
static size_t *find_groups(arena *memory, const model_matrix *matrix, term variables)
{
    partition groups = {NEW(memory, size_t, matrix->samples), 1};
    for (size_t variable = 0; variable < matrix->written.variable_count; variable++) {
        const size_t *level_of = matrix->covariates[variable].level_of;
        if (term_has(variables, variable) && level_of) {
            groups = partition_refine(memory, groups, level_of, matrix->samples);
        }
    }
    return groups.class_of;
}

/* Marks the groups in which the weights, times a column, do not cancel. `net_weights`, by group, is
 * 0 between calls. */
static void mark_groups(const sparse_column *column, const double *weights, const size_t *group_of,
                        double *net_weights, bool *group_counts)
{
    for (size_t k = 0; k < column->count; k++) {
        const size_t i = column->samples[k];
        net_weights[group_of[i]] += weights[i] * column->values[k];
    }
    const double least = rounding * length_of(column->values, column->count);
    for (size_t k = 0; k < column->count; k++) {
        const size_t group = group_of[column->samples[k]];
        group_counts[group] |= fabs(net_weights[group]) > least;
        net_weights[group] = 0;
    }
}

bool *compared_samples(arena *memory, const model_matrix *matrix, const term_list *tested,
                       const sparse_column *columns, const double *basis, size_t df)
{
    const size_t samples = matrix->samples;
    const term variables = variables_in_play(&matrix->written, tested);
    arena scratch = {0};
    const size_t *group_of = find_groups(&scratch, matrix, variables);
    bool *group_counts = NEW(&scratch, bool, samples);
    double *net_weights = NEW(&scratch, double, samples);
    bool *is_compared = NEW(memory, bool, samples);
    bool has_all = false;
    for (size_t k = 0; k < df && !has_all; k++) {
        const double *weights = basis + k * samples;
        for (size_t i = 0; i < samples; i++) {
            is_compared[i] |= fabs(weights[i]) > rounding;
        }
        for (size_t j = 0; j < matrix->count; j++) {
            if (!(matrix->columns[j].source & ~variables)) {
                mark_groups(&columns[j], weights, group_of, net_weights, group_counts);
            }
        }
        has_all = true;
        for (size_t i = 0; i < samples; i++) {
            has_all &= is_compared[i] && group_counts[group_of[i]];
        }
    }
    for (size_t i = 0; i < samples; i++) {
        is_compared[i] &= group_counts[group_of[i]];
    }
    arena_free(&scratch);
    return is_compared;
}
