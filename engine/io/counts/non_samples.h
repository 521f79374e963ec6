/* With no sheet to name the samples, the values must tell them from the other columns of numbers.
 * Private to engine/io. */
#ifndef DEBENCH_IO_COUNTS_NON_SAMPLES_H
#define DEBENCH_IO_COUNTS_NON_SAMPLES_H

#include "io/counts/count_grid.h"

/* Marks as annotation, with a remark, the columns that are foreign to the counts or were computed
 * from them: sums, means and scaled copies. */
void count_file_mark_non_samples(arena *memory, count_file *file);

#endif
