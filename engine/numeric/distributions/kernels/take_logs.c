#include "numeric/distributions/special.h"
#include "numeric/lanes/lanes_exp_log.h"

void KERNEL(take_logs)(double *x, size_t count)
{
    for (size_t i = 0; i < count; i += LANES) {
        lanes_store_some(x + i, count - i, lanes_log(lanes_load_some(x + i, count - i, 1)));
    }
}

void KERNEL(take_exponentials)(double *x, size_t count)
{
    for (size_t i = 0; i < count; i += LANES) {
        lanes_store_some(x + i, count - i, lanes_exp(lanes_load_some(x + i, count - i, 0)));
    }
}
