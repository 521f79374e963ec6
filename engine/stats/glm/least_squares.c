#include "stats/glm/least_squares.h"

#include "numeric/fitting/cholesky.h"
#include "numeric/lanes/single_lane.h"
#include "numeric/order.h"
#include "stats/glm/block_system.h"

#include <math.h>
#include <string.h>

least_squares least_squares_new(arena *memory, const design *model)
{
    const size_t subjects = model->subjects ? model->subjects->levels : 0;
    const block_system system = system_new(memory, &model->blocked, 0);
    ENSURE(subjects == 0 || model->blocked.blocks == 1);
    return (least_squares){.model = model,
                           .weights = NEW(memory, double, model->samples),
                           .fitted = NEW(memory, double, model->samples),
                           .spare = NEW(memory, double, model->blocked.patterns),
                           .rank = model->columns,
                           .subjects = {.count = subjects,
                                        .sizes = NEW(memory, double, subjects),
                                        .rows = NEW(memory, double, (subjects * model->columns)),
                                        .values = NEW(memory, double, subjects)},
                           .system = COPY(memory, block_system, &system, 1),
                           .pattern_weights = NEW(memory, double, model->blocked.patterns),
                           .pattern_values = NEW(memory, double, model->blocked.patterns),
                           .shares = NEW(memory, double, subjects),
                           .row = NEW(memory, double, model->columns)};
}

void least_squares_start(least_squares *work)
{
    for (size_t i = 0; i < work->model->samples; i++) {
        work->weights[i] = 1;
    }
    if (work->rank < work->model->columns) {
        system_keep_all(work->system);
    }
    work->observed = work->model->samples;
    work->rank = work->model->columns;
}

void least_squares_leave_out(least_squares *work, const bool *is_left_out)
{
    const blocked_model *model = &work->model->blocked;
    double *members = work->pattern_weights;
    memset(members, 0, model->patterns * sizeof *members);
    for (size_t i = 0; i < model->samples; i++) {
        if (is_left_out[i]) {
            work->weights[i] = 0;
            work->observed--;
        } else {
            members[model->pattern_of[i]]++;
        }
    }
    work->rank = (size_t)system_find_rank(work->system, members);
}

void least_squares_predict(const least_squares *work, const double *coordinates)
{
    const blocked_model *model = &work->model->blocked;
    blocked_predict(model, coordinates, work->pattern_values);
    gather_numbers(work->pattern_values, model->pattern_of, model->samples, work->fitted);
}

void least_squares_coefficients(const design *model, const double *coordinates,
                                double *coefficients)
{
    for (size_t j = 0; j < model->tested; j++) {
        coefficients[j] = blocked_coefficient_at(&model->blocked, j, coordinates);
    }
}

const double *least_squares_row(const least_squares *work, size_t pattern)
{
    const blocked_model *model = &work->model->blocked;
    const double *kept = work->system->kept;
    work->row[0] = kept[0];
    for (size_t j = 0; j < model->slopes; j++) {
        work->row[1 + j] = kept[1 + j] * blocked_row(model, pattern)[j];
    }
    return work->row;
}

void least_squares_sum_subjects(const least_squares *work, const double *y)
{
    const design *model = work->model;
    const size_t columns = model->columns;
    const subject_sums *sums = &work->subjects;
    memset(sums->sizes, 0, sums->count * sizeof(double));
    memset(sums->rows, 0, sums->count * columns * sizeof(double));
    memset(sums->values, 0, sums->count * sizeof(double));
    const grouping *by_pattern = &model->blocked.by_pattern;
    for (size_t pattern = 0, k = 0; pattern < by_pattern->groups; pattern++) {
        const double *row = least_squares_row(work, pattern);
        for (; k < by_pattern->starts[pattern + 1]; k++) {
            const size_t i = by_pattern->members[k];
            const size_t subject = model->subjects->level_of[i];
            const double root = sqrt(work->weights[i]);
            sums->sizes[subject] += root > 0;
            sums->values[subject] += root * y[i];
            for (size_t j = 0; j < columns; j++) {
                sums->rows[subject * columns + j] += root * row[j];
            }
        }
    }
}

/* Turns the gathered equations of independent samples into those of correlated ones, times
 * 1 - correlation. Each subject's mean row is taken away with a share of its weight. */
static void allow_for_subjects(const least_squares *work, const double *y, double correlation,
                               double *sums)
{
    const size_t columns = work->model->columns;
    const subject_sums *subjects = &work->subjects;
    least_squares_sum_subjects(work, y);
    for (size_t subject = 0; subject < subjects->count; subject++) {
        const double *row = subjects->rows + subject * columns;
        const double share = subject_share(correlation, subjects->sizes[subject]);
        work->shares[subject] = share;
        if (row[0] > 0) {
            for (size_t j = 0; j < columns; j++) {
                sums[j] -= share * subjects->values[subject] * row[j];
                work->row[j] = row[j] / row[0];
            }
            system_add_row(work->system, 0, work->row + 1, -share * row[0] * row[0]);
        }
    }
}

/* The part of the residuals' squares that the samples of each subject have in common. */
static double shared_squares(const least_squares *work, const double *coordinates)
{
    const size_t columns = work->model->columns;
    const subject_sums *subjects = &work->subjects;
    double squares = 0;
    for (size_t subject = 0; subject < subjects->count; subject++) {
        const double residual = subjects->values[subject] -
                                dot(subjects->rows + subject * columns, coordinates, columns);
        squares += work->shares[subject] * residual * residual;
    }
    return squares;
}

double least_squares_fit(const least_squares *work, const double *y, double correlation,
                         double *coordinates)
{
    const blocked_model *model = &work->model->blocked;
    for (size_t pattern = 0, k = 0; pattern < model->patterns; pattern++) {
        double weight = 0, sum = 0;
        for (; k < model->by_pattern.starts[pattern + 1]; k++) {
            const size_t i = model->by_pattern.members[k];
            weight += work->weights[i];
            sum += work->weights[i] * y[i];
        }
        work->pattern_weights[pattern] = weight;
        work->pattern_values[pattern] = sum;
    }
    blocked_project(model, work->pattern_values, coordinates);
    system_gather(work->system, work->pattern_weights);
    if (correlation != 0) {
        allow_for_subjects(work, y, correlation, coordinates);
    }
    system_factor(work->system);
    system_solve(work->system, coordinates);
    least_squares_predict(work, coordinates);
    double squares = 0;
    for (size_t i = 0; i < model->samples; i++) {
        squares += work->weights[i] * (y[i] - work->fitted[i]) * (y[i] - work->fitted[i]);
    }
    return correlation == 0
               ? squares
               : fmax(squares - shared_squares(work, coordinates), 0) / (1 - correlation);
}

double least_squares_fit_plain(const least_squares *work, const double *y, double *coordinates)
{
    const blocked_model *model = &work->model->blocked;
    for (size_t pattern = 0, k = 0; pattern < model->patterns; pattern++) {
        double sum = 0;
        for (; k < model->by_pattern.starts[pattern + 1]; k++) {
            sum += y[model->by_pattern.members[k]];
        }
        work->pattern_values[pattern] = sum;
    }
    blocked_fit_plain(model, work->pattern_values, coordinates);
    least_squares_predict(work, coordinates);
    double squares = 0;
    for (size_t i = 0; i < model->samples; i++) {
        squares += (y[i] - work->fitted[i]) * (y[i] - work->fitted[i]);
    }
    return squares;
}

double least_squares_variance(const least_squares *work, size_t tested, double correlation)
{
    return (1 - correlation) * system_variance(work->system, tested);
}

void least_squares_reaches(const least_squares *work, double *reaches)
{
    system_reaches(work->system, reaches);
}
