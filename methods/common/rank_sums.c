#include "methods/common/rank_sums.h"

#include "numeric/distributions/special.h"

#include <math.h>

double rank_sum_pvalue(const rank_sum *ranks)
{
    const double pairs = ranks->sizes[0] * ranks->sizes[1];
    const double size = ranks->sizes[0] + ranks->sizes[1];
    const double deviation = sqrt(pairs / 12 * (size + 1 - ranks->tie_term / (size * (size - 1))));
    const double excess = fabs(ranks->u - 0.5 * pairs) - 0.5;
    return excess > 0 ? normal_two_sided(excess / deviation) : 1;
}
