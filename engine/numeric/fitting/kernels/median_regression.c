/* The dual is a linear programme: maximise y . a over 0 <= a <= 1 with X' a = X' 1/2. At its
 * optimum the residual is `above` - `below`, both at least 0, with a x below = 0 and
 * (1 - a) x above = 0. An interior-point method shrinks those products together (Portnoy and
 * Koenker 1997), with Mehrotra's predictor and corrector. A lane is a row; spare ones are all 0. */
#include "numeric/fitting/median_regression.h"

#include "numeric/fitting/cholesky.h"
#include "numeric/lanes/lanes.h"

enum {
    ROUGH_STEPS = 10
};

typedef struct {
    lanes a, above, below;
} dual_point;

typedef struct {
    lanes *x; /* by column, then block of rows */
    size_t blocks, columns;
    dual_point *at, *step;
    lanes *weights, *pulls, *weighted;
    lanes *over_a, *over_rest; /* 1/a and 1/(1 - a) */
    double *gram, *direction;
} programme;

/* Of a value for each row with one of the columns. Four sums, so that none waits for the last. */
static inline double column_product(const programme *lp, const lanes *values, size_t column)
{
    const lanes *x = lp->x + column * lp->blocks;
    lanes sums[4] = {0};
    size_t i = 0;
    for (; i + 4 <= lp->blocks; i += 4) {
#pragma GCC unroll 4
        for (size_t part = 0; part < 4; part++) {
            sums[part] += values[i + part] * x[i + part];
        }
    }
    for (; i < lp->blocks; i++) {
        sums[0] += values[i] * x[i];
    }
    return lanes_sum((sums[0] + sums[1]) + (sums[2] + sums[3]));
}

static void factor_gram(const programme *lp)
{
    for (size_t j = 0; j < lp->columns; j++) {
        for (size_t i = 0; i < lp->blocks; i++) {
            lp->weighted[i] = lp->weights[i] * lp->x[j * lp->blocks + i];
        }
        for (size_t k = 0; k <= j; k++) {
            lp->gram[j * lp->columns + k] = column_product(lp, lp->weighted, k);
        }
    }
    cholesky_factor(lp->gram, lp->columns);
}

/* Solves the factored equations for X' times these values, into `direction`. */
static void project(const programme *lp, const lanes *values)
{
    for (size_t j = 0; j < lp->columns; j++) {
        lp->direction[j] = column_product(lp, values, j);
    }
    cholesky_solve(lp->gram, lp->columns, lp->direction);
}

/* Newton's direction towards products equal to `target`, corrected by the step now held. */
static void find_direction(const programme *lp, double target)
{
    const size_t columns = lp->columns;
    for (size_t i = 0; i < lp->blocks; i++) {
        const dual_point *at = &lp->at[i];
        dual_point *step = &lp->step[i];
        step->below = (target - step->a * step->below) * lp->over_a[i] - at->below;
        step->above = (target + step->a * step->above) * lp->over_rest[i] - at->above;
        lp->pulls[i] = step->below - step->above;
        lp->weighted[i] = lp->weights[i] * lp->pulls[i];
    }
    project(lp, lp->weighted);
    for (size_t i = 0; i < lp->blocks; i++) {
        const dual_point *at = &lp->at[i];
        dual_point *step = &lp->step[i];
        lanes left = lp->pulls[i];
        for (size_t j = 0; j < columns; j++) {
            left -= lp->direction[j] * lp->x[j * lp->blocks + i];
        }
        step->a = lp->weights[i] * left;
        step->below -= at->below * lp->over_a[i] * step->a;
        step->above += at->above * lp->over_rest[i] * step->a;
    }
}

typedef struct {
    double of_a, of_residuals;
} step_shares;

/* Nearly as far as stays inside the bounds. */
static step_shares longest_shares(const programme *lp)
{
    const double margin = 0.9995;
    lanes of_a = lanes_fill(margin);
    lanes of_residuals = of_a;
    for (size_t i = 0; i < lp->blocks; i++) {
        const dual_point *at = &lp->at[i];
        const dual_point *step = &lp->step[i];
        of_a =
            lanes_max(of_a, step->a * lanes_select(step->a < 0, -lp->over_a[i], lp->over_rest[i]));
        of_residuals =
            lanes_max(of_residuals, lanes_max(-step->above / at->above, -step->below / at->below));
    }
    return (step_shares){margin / lanes_largest(of_a), margin / lanes_largest(of_residuals)};
}

static dual_point moved(const programme *lp, size_t i, step_shares shares)
{
    return (dual_point){lp->at[i].a + shares.of_a * lp->step[i].a,
                        lp->at[i].above + shares.of_residuals * lp->step[i].above,
                        lp->at[i].below + shares.of_residuals * lp->step[i].below};
}

static double mean_product(const programme *lp, step_shares shares)
{
    lanes sum = {0};
    for (size_t i = 0; i < lp->blocks; i++) {
        const dual_point to = moved(lp, i, shares);
        sum += to.a * to.below + (1 - to.a) * to.above;
    }
    return lanes_sum(sum) / (double)(2 * lp->blocks * LANES);
}

static void fit_least_squares(const programme *lp, const median_problem *given,
                              double *coefficients)
{
    for (size_t i = 0; i < lp->blocks; i++) {
        lp->weights[i] = lanes_fill(1);
    }
    factor_gram(lp);
    transpose_times(given->x, given->y, given->rows, lp->columns, coefficients);
    cholesky_solve(lp->gram, lp->columns, coefficients);
}

static inline lanes residuals_of(const programme *lp, const median_problem *given, size_t block,
                                 const double *coefficients)
{
    lanes residual = lanes_load_some(given->y + block * LANES, given->rows - block * LANES, 0);
    for (size_t j = 0; j < lp->columns; j++) {
        residual -= coefficients[j] * lp->x[j * lp->blocks + block];
    }
    return residual;
}

/* Returns the typical size of the residuals. */
static double start(const programme *lp, const median_problem *given, const double *coefficients)
{
    lanes squares = {0};
    for (size_t i = 0; i < lp->blocks; i++) {
        const lanes residual = residuals_of(lp, given, i, coefficients);
        lp->pulls[i] = residual;
        squares += residual * residual;
    }
    const double scale =
        given->scale > 0 ? given->scale : sqrt(lanes_sum(squares) / (double)given->rows) + 1e-100;
    for (size_t i = 0; i < lp->blocks; i++) {
        lp->at[i] =
            (dual_point){lanes_fill(0.5), lanes_max(lp->pulls[i], lanes_fill(0)) + 0.1 * scale,
                         lanes_max(-lp->pulls[i], lanes_fill(0)) + 0.1 * scale};
    }
    return scale;
}

/* Newton's method for Huber's loss with a narrow bend, whose curvature is taken to be that of least
 * squares, as factored, times the density of the residuals at 0. */
static void approach(const programme *lp, const median_problem *given, double scale,
                     double *coefficients)
{
    const size_t columns = lp->columns;
    double bend = scale;
    for (int steps = 0; steps < ROUGH_STEPS; steps++) {
        lanes within = {0};
        for (size_t i = 0; i < lp->blocks; i++) {
            const lanes residual = residuals_of(lp, given, i, coefficients);
            lp->pulls[i] = lanes_min(lanes_max(residual, lanes_fill(-bend)), lanes_fill(bend));
            within += lanes_select(lp->pulls[i] == residual, lanes_fill(1), lanes_fill(0));
        }
        const double share = fmax(lanes_sum(within) / (double)given->rows, 0.05);
        project(lp, lp->pulls);
        for (size_t j = 0; j < columns; j++) {
            coefficients[j] += lp->direction[j] / share;
        }
        bend *= fmax(0.15 / share, 0.3);
    }
}

void KERNEL(median_regression)(const median_problem *given, double *coefficients)
{
    const size_t rows = given->rows;
    const size_t columns = given->columns;
    arena scratch = {0};
    const size_t blocks = (rows + LANES - 1) / LANES;
    const programme lp = {.x = new_lanes(&scratch, blocks * columns),
                          .blocks = blocks,
                          .columns = columns,
                          .at = (dual_point *)new_lanes(&scratch, 3 * blocks),
                          .step = (dual_point *)new_lanes(&scratch, 3 * blocks),
                          .weights = new_lanes(&scratch, blocks),
                          .pulls = new_lanes(&scratch, blocks),
                          .over_a = new_lanes(&scratch, blocks),
                          .over_rest = new_lanes(&scratch, blocks),
                          .weighted = new_lanes(&scratch, blocks),
                          .gram = NEW(&scratch, double, columns *columns),
                          .direction = NEW(&scratch, double, columns)};
    for (size_t i = 0; i < rows; i++) {
        for (size_t j = 0; j < columns; j++) {
            lp.x[j * blocks + i / LANES][i % LANES] = given->x[i * columns + j];
        }
    }
    if (given->scale == 0) {
        fit_least_squares(&lp, given, coefficients);
    }
    const double scale = start(&lp, given, coefficients);
    if (given->is_rough) {
        approach(&lp, given, scale, coefficients);
    }
    for (int steps = 0; !given->is_rough && steps < 100; steps++) {
        const double gap = mean_product(&lp, (step_shares){0, 0});
        if (gap < 1e-10 * scale) {
            break;
        }
        for (size_t i = 0; i < blocks; i++) {
            lp.over_a[i] = 1 / lp.at[i].a;
            lp.over_rest[i] = 1 / (1 - lp.at[i].a);
            lp.weights[i] = 1 / (lp.at[i].above * lp.over_rest[i] + lp.at[i].below * lp.over_a[i]);
        }
        memset(lp.step, 0, blocks * sizeof *lp.step);
        factor_gram(&lp);
        find_direction(&lp, 0);
        find_direction(&lp, gap * pow(mean_product(&lp, longest_shares(&lp)) / gap, 3));
        const step_shares shares = longest_shares(&lp);
        for (size_t i = 0; i < blocks; i++) {
            lp.at[i] = moved(&lp, i, shares);
        }
        for (size_t j = 0; j < columns; j++) {
            coefficients[j] += shares.of_residuals * lp.direction[j];
        }
    }
    arena_free(&scratch);
}
