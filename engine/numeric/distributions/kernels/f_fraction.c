/* An F tail is an incomplete beta function, which has a continued fraction. */
#include "numeric/distributions/f_tails.h"
#include "numeric/lanes/lanes_exp_log.h"
#include "numeric/lanes/lanes_gamma.h"

#include "numeric/distributions/beta_fraction.h"

/* With more degrees of freedom the log-gammas cancel too many digits, and with fewer 1 - tail does.
 */
static const double most_df = 2000;
static const double least_df = 0.5;

/* The chance that a Beta(a, b) variable is under 1/(1 + odds). */
static lanes beta_lower(lanes odds, lanes a, lanes b)
{
    const lanes x = 1 / (1 + odds);
    const beta_point at = {a, b, x, odds * x, (a * odds - b) * x};
    const lanes log_beta = lanes_log_gamma(a) + lanes_log_gamma(b) - lanes_log_gamma(a + b);
    const lanes front = lanes_exp(b * finite_log(at.y) - a * finite_log1p(odds) - log_beta);
    const lane_mask is_direct = is_low(at);
    const lanes tail = front / beta_fraction(mirrored_unless(is_direct, at), 1e-13);
    return lanes_select(is_direct, tail, 1 - tail);
}

static lanes load_degrees(f_degrees df, size_t first, size_t left)
{
    return df.each ? lanes_load_some(df.each + first, left, 1) : lanes_fill(df.all);
}

void KERNEL(f_fraction)(const f_ratios *ratios, size_t begin, size_t end, double *tails)
{
    const lanes one = lanes_fill(1);
    for (size_t i = begin; i < end; i += LANES) {
        const lanes above = load_degrees(ratios->numerator, i, end - i);
        const lanes below = load_degrees(ratios->denominator, i, end - i);
        const lanes odds = lanes_load_some(ratios->values + i, end - i, 1) * above / below;
        const lane_mask is_served = (odds > 1e-100) & (odds < 1e100) & (above >= least_df) &
                                    (above <= most_df) & (below >= least_df) & (below <= most_df);
        lanes found = lanes_fill((double)NAN);
        if (lanes_any(is_served)) {
            const lanes tail = beta_lower(lanes_select(is_served, odds, one),
                                          lanes_select(is_served, below / 2, one),
                                          lanes_select(is_served, above / 2, one));
            found = lanes_select(is_served, tail, found);
        }
        for (size_t lane = 0; lane < LANES && i + lane < end; lane++) {
            tails[i + lane] = found[lane];
        }
    }
}
