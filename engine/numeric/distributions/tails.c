/* The tails of the common laws. */
#include "numeric/distributions/gamma_ratio.h"
#include "numeric/distributions/saddle_point.h"
#include "numeric/distributions/special.h"

#include <math.h>

double normal_two_sided(double z)
{
    return erfc(fabs(z) * M_SQRT1_2);
}

double gamma_log_tail(double x, double shape, bool upper)
{
    return gamma_ratio_tail((gamma_ratio){shape, HUGE_VAL}, x, shape, upper).value;
}

double chi_square_upper(double x, double df)
{
    if (df == 0 && !isnan(x)) {
        return x <= 0;
    }
    /* Most tests are of one coefficient, and this is several times faster. */
    if (df == 1 && x > 0) {
        return normal_two_sided(sqrt(x));
    }
    return exp(gamma_log_tail(x / 2, df / 2, true));
}

double f_upper(double x, double numerator_df, double denominator_df)
{
    const gamma_ratio law = {numerator_df / 2, denominator_df / 2};
    return exp(gamma_ratio_tail(law, x, 1, true).value);
}

/* a d - b c, with the rounding of both products undone. */
static double determinant(double a, double b, double c, double d)
{
    const double product = b * c;
    return fma(a, d, -product) - fma(b, c, -product);
}

/* The chance of the table (a, b; c, d) among those with its margins, none of which is 0. It is that
 * of four Poisson counts with their expected means, given the margins. */
static double table_chance(double a, double b, double c, double d)
{
    const double total = a + b + c + d;
    const double excess = determinant(a, b, c, d) / total;
    double log_chance = poisson_log_density(total, total);
    const double margins[] = {a + b, c + d, a + c, b + d};
    const double fields[] = {a, b, c, d};
    for (size_t i = 0; i < 4; i++) {
        const size_t row = i / 2;
        const size_t column = i % 2;
        const double mean = margins[row] * margins[2 + column] / total;
        log_chance += poisson_log_density_at(fields[i], mean, row == column ? excess : -excess) -
                      poisson_log_density(margins[i], margins[i]);
    }
    return exp(log_chance);
}

/* The chance of that table or one with a larger `a`, where those chances fall. */
static double table_tail(double a, double b, double c, double d)
{
    double sum = 1;
    double term = 1;
    for (size_t step = 0; term > 1e-18 * sum; step++) {
        const double k = (double)step;
        term *= (b - k) * (c - k) / ((a + k + 1) * (d + k + 1));
        sum += term;
    }
    return sum * table_chance(a, b, c, d);
}

double hypergeometric_upper(double seen, double marked, double unmarked, double drawn)
{
    const double missed = marked - seen;
    const double others = drawn - seen;
    const double rest = unmarked - others;
    if (isnan(missed + rest)) {
        return (double)NAN;
    }
    if (seen <= 0 || rest <= 0) {
        return 1;
    }
    if (missed < 0 || others < 0) {
        return 0;
    }
    return seen * rest > missed * others
               ? table_tail(seen, missed, others, rest)
               : 1 - table_tail(missed + 1, seen - 1, rest - 1, others + 1);
}
