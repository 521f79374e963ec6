#include "numeric/lanes/lanes.h"
#include "numeric/order.h"

/* A lane is a column. */
void KERNEL(count_lower_rows)(const double *values, size_t rows, size_t columns, double *lower)
{
    for (size_t j = 0; j < columns; j += LANES) {
        for (size_t i = 0; i < rows; i++) {
            const lanes own = lanes_load_some(values + i * columns + j, columns - j, 0);
            lane_mask count = {0};
            for (size_t k = 0; k < rows; k++) {
                count -= lanes_load_some(values + k * columns + j, columns - j, 0) < own;
            }
            lanes_store_some(lower + i * columns + j, columns - j,
                             __builtin_convertvector(count, lanes));
        }
    }
}
