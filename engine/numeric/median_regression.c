/* The dual is a linear programme: maximise y . a over 0 <= a <= 1 with X' a = X' 1/2. At its
 * optimum the residual is `above` - `below`, both at least 0, with a x below = 0 and
 * (1 - a) x above = 0. An interior-point method shrinks those products together (Portnoy and
 * Koenker 1997), with Mehrotra's predictor and corrector. */
#include "numeric/median_regression.h"

#include "base/arena.h"
#include "numeric/cholesky.h"

typedef struct {
    double a, above, below;
} dual_point;

typedef struct {
    const double *x;
    size_t rows, columns;
    dual_point *at, *step;
    double *weights, *pulls, *weighted_pulls;
    double *gram, *direction;
} programme;

/* Newton's direction towards products equal to `target`, corrected by the step now held. */
static void find_direction(const programme *lp, double target)
{
    for (size_t i = 0; i < lp->rows; i++) {
        const dual_point at = lp->at[i];
        dual_point *step = &lp->step[i];
        step->below = (target - step->a * step->below) / at.a - at.below;
        step->above = (target + step->a * step->above) / (1 - at.a) - at.above;
        lp->pulls[i] = step->below - step->above;
        lp->weighted_pulls[i] = lp->weights[i] * lp->pulls[i];
    }
    transpose_times(lp->x, lp->weighted_pulls, lp->rows, lp->columns, lp->direction);
    cholesky_forward(lp->gram, lp->columns, lp->direction);
    cholesky_backward(lp->gram, lp->columns, lp->direction);
    for (size_t i = 0; i < lp->rows; i++) {
        const dual_point at = lp->at[i];
        dual_point *step = &lp->step[i];
        step->a = lp->weights[i] *
                  (lp->pulls[i] - dot(lp->x + i * lp->columns, lp->direction, lp->columns));
        step->below -= at.below / at.a * step->a;
        step->above += at.above / (1 - at.a) * step->a;
    }
}

typedef struct {
    double of_a, of_residuals;
} step_shares;

static double shorten(double share, double value, double change)
{
    return value + share * change < 0 ? -value / change : share;
}

/* Nearly as far as stays inside the bounds. */
static step_shares longest_shares(const programme *lp)
{
    const double margin = 0.9995;
    step_shares most = {1 / margin, 1 / margin};
    for (size_t i = 0; i < lp->rows; i++) {
        const dual_point at = lp->at[i];
        const dual_point step = lp->step[i];
        most.of_a = shorten(shorten(most.of_a, at.a, step.a), 1 - at.a, -step.a);
        most.of_residuals =
            shorten(shorten(most.of_residuals, at.above, step.above), at.below, step.below);
    }
    return (step_shares){margin * most.of_a, margin * most.of_residuals};
}

static dual_point moved(const programme *lp, size_t i, step_shares shares)
{
    return (dual_point){lp->at[i].a + shares.of_a * lp->step[i].a,
                        lp->at[i].above + shares.of_residuals * lp->step[i].above,
                        lp->at[i].below + shares.of_residuals * lp->step[i].below};
}

static double mean_product(const programme *lp, step_shares shares)
{
    double sum = 0;
    for (size_t i = 0; i < lp->rows; i++) {
        const dual_point to = moved(lp, i, shares);
        sum += to.a * to.below + (1 - to.a) * to.above;
    }
    return sum / (double)(2 * lp->rows);
}

void median_regression(const double *x, const double *y, size_t rows, size_t columns,
                       double *coefficients)
{
    arena scratch = {0};
    const programme lp = {.x = x,
                          .rows = rows,
                          .columns = columns,
                          .at = NEW(&scratch, dual_point, rows),
                          .step = NEW(&scratch, dual_point, rows),
                          .weights = NEW(&scratch, double, rows),
                          .pulls = NEW(&scratch, double, rows),
                          .weighted_pulls = NEW(&scratch, double, rows),
                          .gram = NEW(&scratch, double, columns *columns),
                          .direction = NEW(&scratch, double, columns)};
    const double scale = sqrt(dot(y, y, rows) / (double)rows) + 1e-100;
    for (size_t i = 0; i < rows; i++) {
        lp.at[i] = (dual_point){0.5, fmax(y[i], 0) + scale, fmax(-y[i], 0) + scale};
    }
    for (size_t j = 0; j < columns; j++) {
        coefficients[j] = 0;
    }
    for (int steps = 0; steps < 100; steps++) {
        const double gap = mean_product(&lp, (step_shares){0, 0});
        if (gap < 1e-11 * scale) {
            break;
        }
        for (size_t i = 0; i < rows; i++) {
            lp.weights[i] = 1 / (lp.at[i].above / (1 - lp.at[i].a) + lp.at[i].below / lp.at[i].a);
            lp.step[i] = (dual_point){0, 0, 0};
        }
        gram_matrix(x, lp.weights, rows, columns, lp.gram);
        cholesky_factor(lp.gram, columns);
        find_direction(&lp, 0);
        find_direction(&lp, gap * pow(mean_product(&lp, longest_shares(&lp)) / gap, 3));
        const step_shares shares = longest_shares(&lp);
        for (size_t i = 0; i < rows; i++) {
            lp.at[i] = moved(&lp, i, shares);
        }
        for (size_t j = 0; j < columns; j++) {
            coefficients[j] += shares.of_residuals * lp.direction[j];
        }
    }
    arena_free(&scratch);
}
