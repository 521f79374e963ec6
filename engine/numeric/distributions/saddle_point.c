#include "numeric/distributions/saddle_point.h"

#include "numeric/distributions/special.h"
#include "numeric/lanes/single_lane.h"
#include "numeric/lanes/stirling.h"

#include <math.h>

double stirling_error(double x)
{
    return x < STIRLING_EXACT ? log_gamma(x) - (x - 0.5) * log(x) + x - HALF_LOG_TWO_PI
                              : log_gamma_remainder(1 / x);
}

double half_deviance(double count, double mean, double excess)
{
    const double s = excess / (count + mean);
    if (!(fabs(s) < 0.2)) {
        const double ratio = count / mean;
        return count * (isnormal(ratio) ? log(ratio) : log(count) - log(mean)) - excess;
    }
    /* The log is 2 atanh(s), whose first term all but cancels the excess. */
    double sum = excess * s;
    double power = 2 * count * s;
    for (int n = 3; fabs(power) > 1e-15 * sum; n += 2) {
        power *= s * s;
        sum += power / n;
    }
    return sum;
}

double poisson_log_density_at(double count, double mean, double excess)
{
    if (count == 0) {
        return -mean;
    }
    return -0.5 * log(count) - HALF_LOG_TWO_PI - stirling_error(count) -
           half_deviance(count, mean, excess);
}

double poisson_log_density(double count, double mean)
{
    return poisson_log_density_at(count, mean, count - mean);
}
