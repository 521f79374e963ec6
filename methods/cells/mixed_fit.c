#include "methods/cells/mixed_fit.h"

#include "numeric/distributions/special.h"
#include "numeric/fitting/cholesky.h"

#include <string.h>

enum {
    MOST_STEPS = 200,
    TALLIED_COUNTS = 128
};

/* The precision of a faint prior on each coefficient. Without it, a gene that has no reads in one
 * group has no fit. */
static const double ridge = 1e-4;

struct mixed_fitter {
    const cell_nodes *nodes;
    double subject_shape;
    double cell_shape;
    double rate; /* the gene's share of all reads */
    double *coefficients;
    double *effects; /* their logs, by subject */

    double *reads; /* by node, as are the next two */
    double *means;
    double *logs;

    /* The distinct counts, and the cells of each. The first is 0, whose cells are less the others'.
     */
    size_t distinct;
    double *counts;
    double *repeats;
    double *points;
    double *slopes;
    double *curvatures;

    /* Newton's equations: by column, by subject, and subjects x columns. */
    double *factor;
    double *step;
    double *scores;
    double *informations;
    double *crossed;
};

mixed_fitter *mixed_fitter_new(arena *memory, const cell_nodes *nodes, size_t cells)
{
    const size_t node_count = nodes->blocks * nodes->block_nodes;
    const size_t points = TALLIED_COUNTS + cells;
    const mixed_fitter made = {.nodes = nodes,
                               .coefficients = NEW(memory, double, nodes->columns),
                               .effects = NEW(memory, double, nodes->subjects),
                               .reads = NEW(memory, double, node_count),
                               .means = NEW(memory, double, node_count),
                               .logs = NEW(memory, double, node_count),
                               .counts = NEW_UNSET(memory, double, points),
                               .repeats = NEW_UNSET(memory, double, points),
                               .points = NEW_UNSET(memory, double, points),
                               .slopes = NEW_UNSET(memory, double, points),
                               .curvatures = NEW_UNSET(memory, double, points),
                               .factor = NEW(memory, double, nodes->columns * nodes->columns),
                               .step = NEW(memory, double, nodes->columns),
                               .scores = NEW(memory, double, nodes->subjects),
                               .informations = NEW(memory, double, nodes->subjects),
                               .crossed = NEW(memory, double, nodes->subjects * nodes->columns)};
    return COPY(memory, mixed_fitter, &made, 1);
}

static void add_distinct(mixed_fitter *fit, double count, double cells)
{
    fit->counts[fit->distinct] = count;
    fit->repeats[fit->distinct++] = cells;
}

static void tally_counts(mixed_fitter *fit, const gene_cells *seen)
{
    size_t tallies[TALLIED_COUNTS] = {0};
    fit->distinct = 0;
    add_distinct(fit, 0, -(double)seen->cells);
    for (size_t i = 0; i < seen->cells; i++) {
        if (seen->counts[i].count < TALLIED_COUNTS) {
            tallies[seen->counts[i].count]++;
        } else {
            add_distinct(fit, seen->counts[i].count, 1);
        }
    }
    for (size_t count = 1; count < TALLIED_COUNTS; count++) {
        if (tallies[count] > 0) {
            add_distinct(fit, (double)count, (double)tallies[count]);
        }
    }
    fit->rate = dot(fit->counts, fit->repeats, fit->distinct) / fit->nodes->reads;
}

static void add_outer_product(double weight, const double *row, size_t columns, double *lower)
{
    for (size_t i = 0; i < columns; i++) {
        add_multiple(weight * row[i], row, i + 1, lower + i * columns);
    }
}

/* Sets the means, and the slopes and the curvatures of the joint density. */
static void set_equations(mixed_fitter *fit)
{
    const cell_nodes *nodes = fit->nodes;
    const size_t columns = nodes->columns;
    memset(fit->factor, 0, columns * columns * sizeof(double));
    memset(fit->crossed, 0, nodes->subjects * columns * sizeof(double));
    for (size_t j = 0; j < columns; j++) {
        fit->factor[j * columns + j] = ridge;
        fit->step[j] = -ridge * fit->coefficients[j];
    }
    for (size_t subject = 0; subject < nodes->subjects; subject++) {
        fit->informations[subject] = fit->subject_shape * exp(fit->effects[subject]);
        fit->scores[subject] = fit->subject_shape - fit->informations[subject];
    }
    for (size_t block = 0; block < nodes->blocks; block++) {
        const size_t subject = nodes->subject_of[block];
        const double *row = nodes->rows + block * columns;
        const double rate =
            fit->rate * exp(dot(row, fit->coefficients, columns) + fit->effects[subject]);
        double score = 0;
        double information = 0;
        for (size_t i = block * nodes->block_nodes; i < (block + 1) * nodes->block_nodes; i++) {
            fit->means[i] = rate * nodes->totals[i];
            const double part = fit->means[i] / (fit->cell_shape + fit->means[i]);
            const double expected = (fit->reads[i] + fit->cell_shape * nodes->cells[i]) * part;
            score += fit->reads[i] - expected;
            information += expected * (1 - part);
        }
        information = information > 0 ? information : 0;
        fit->scores[subject] += score;
        fit->informations[subject] += information;
        add_multiple(score, row, columns, fit->step);
        add_multiple(information, row, columns, fit->crossed + subject * columns);
        add_outer_product(information, row, columns, fit->factor);
    }
}

/* Turns `step` and `scores` into Newton's steps of the coefficients and the effects. Returns the
 * square of their length, in standard errors. */
static double solve_equations(mixed_fitter *fit)
{
    const size_t columns = fit->nodes->columns;
    double squares = 0;
    for (size_t i = 0; i < fit->nodes->subjects; i++) {
        const double *crossed = fit->crossed + i * columns;
        const double own_step = fit->scores[i] / fit->informations[i];
        add_multiple(-own_step, crossed, columns, fit->step);
        add_outer_product(-1 / fit->informations[i], crossed, columns, fit->factor);
        squares += own_step * fit->scores[i];
    }
    cholesky_factor(fit->factor, columns);
    cholesky_forward(fit->factor, columns, fit->step);
    squares += dot(fit->step, fit->step, columns);
    cholesky_backward(fit->factor, columns, fit->step);
    for (size_t i = 0; i < fit->nodes->subjects; i++) {
        fit->scores[i] = (fit->scores[i] - dot(fit->crossed + i * columns, fit->step, columns)) /
                         fit->informations[i];
    }
    return squares;
}

static double largest_size(const double *x, size_t count)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        largest = fabs(x[i]) > largest ? fabs(x[i]) : largest;
    }
    return largest;
}

/* Leaves the equations as they are at the fit. Returns whether it reached that. */
static bool fit_means(mixed_fitter *fit)
{
    const double tolerance = 1e-7;
    const cell_nodes *nodes = fit->nodes;
    double longest = 2;
    double before = HUGE_VAL;
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        set_equations(fit);
        const double squares = solve_equations(fit);
        if (!(squares > tolerance)) {
            return !isnan(squares);
        }
        /* Far from the fit the density is flat, and full steps would swing from side to side. */
        longest *= squares < before ? 1 : 0.7;
        before = squares;
        const double length = fmax(largest_size(fit->step, nodes->columns),
                                   largest_size(fit->scores, nodes->subjects));
        const double taken = length > longest ? longest / length : 1;
        add_multiple(taken, fit->step, nodes->columns, fit->coefficients);
        add_multiple(taken, fit->scores, nodes->subjects, fit->effects);
    }
    return false;
}

/* Of the log likelihood, by a shape. */
typedef struct {
    double slope;
    double curvature;
} derivatives;

static derivatives by_subject_shape(mixed_fitter *fit)
{
    const size_t subjects = fit->nodes->subjects;
    const double shape = fit->subject_shape;
    derivatives sum = {(double)subjects * (log(shape) + 1 - log_gamma_slope(shape)),
                       (double)subjects * (1 / shape - log_gamma_curvature(shape))};
    log_gamma_derivatives(fit->informations, subjects, fit->slopes, fit->curvatures);
    for (size_t i = 0; i < subjects; i++) {
        const double effect = exp(fit->effects[i]);
        const double information = fit->informations[i];
        sum.slope += fit->effects[i] - effect + fit->slopes[i] - log(information);
        sum.curvature += fit->curvatures[i] + effect * (effect - 2) / information;
    }
    return sum;
}

static derivatives by_cell_shape(mixed_fitter *fit)
{
    const cell_nodes *nodes = fit->nodes;
    const double shape = fit->cell_shape;
    for (size_t i = 0; i < fit->distinct; i++) {
        fit->points[i] = fit->counts[i] + shape;
    }
    log_gamma_derivatives(fit->points, fit->distinct, fit->slopes, fit->curvatures);
    derivatives sum = {dot(fit->slopes, fit->repeats, fit->distinct),
                       dot(fit->curvatures, fit->repeats, fit->distinct)};
    const size_t count = nodes->blocks * nodes->block_nodes;
    for (size_t i = 0; i < count; i++) {
        fit->logs[i] = 1 + fit->means[i] / shape;
    }
    take_logs(fit->logs, count);
    for (size_t block = 0; block < nodes->blocks; block++) {
        double information_slope = 0;
        for (size_t i = block * nodes->block_nodes; i < (block + 1) * nodes->block_nodes; i++) {
            const double inverse = 1 / (shape + fit->means[i]);
            const double part = fit->means[i] * inverse;
            const double cells = nodes->cells[i];
            const double reads = fit->reads[i];
            sum.slope += cells * (part - fit->logs[i]) - reads * inverse;
            sum.curvature += cells * part * part / shape + reads * inverse * inverse;
            information_slope +=
                part * (cells * (1 - part) - (reads + shape * cells) * (1 - 2 * part) * inverse);
        }
        /* What integrating the subject's effect out adds. */
        sum.slope -= 0.5 * information_slope / fit->informations[nodes->subject_of[block]];
    }
    return sum;
}

/* Newton's method on the log of a shape. */
typedef struct {
    double least;
    double most;
    double longest_step;
    double last_step;
} shape_search;

/* Returns the new shape. */
static double step_shape(shape_search *search, double shape, derivatives at)
{
    const double slope = shape * at.slope;
    const double curvature = shape * shape * at.curvature + slope;
    if (slope * search->last_step < 0) {
        search->longest_step /= 2;
    }
    const double length = curvature < 0 ? fabs(slope / curvature) : HUGE_VAL;
    const double free_shape = shape * exp(copysign(fmin(length, search->longest_step), slope));
    const double next = fmin(fmax(free_shape, search->least), search->most);
    search->last_step = log(next / shape);
    return next;
}

mixed_fit mixed_fit_gene(mixed_fitter *fit, const gene_cells *seen)
{
    const double tolerance = 1e-3;
    /* The authors' bounds. They give the subjects' variance as log(1 + 1 / shape). */
    shape_search subjects = {1 / expm1(10), 1 / expm1(1e-4), 2, 0};
    shape_search cells = {1e-4, 1e3, 2, 0};
    tally_counts(fit, seen);
    cell_nodes_spread(fit->nodes, seen, fit->reads);
    memset(fit->coefficients, 0, fit->nodes->columns * sizeof(double));
    memset(fit->effects, 0, fit->nodes->subjects * sizeof(double));
    fit->subject_shape = 10;
    fit->cell_shape = 1;
    bool has_converged = false;
    for (int steps = 0; steps < MOST_STEPS && !has_converged && fit_means(fit); steps++) {
        const double subject_shape =
            step_shape(&subjects, fit->subject_shape, by_subject_shape(fit));
        const double cell_shape = step_shape(&cells, fit->cell_shape, by_cell_shape(fit));
        has_converged = fabs(subjects.last_step) < tolerance && fabs(cells.last_step) < tolerance;
        fit->subject_shape = subject_shape;
        fit->cell_shape = cell_shape;
    }
    return (mixed_fit){has_converged, fit->subject_shape, fit->cell_shape, fit->coefficients,
                       fit->factor};
}
