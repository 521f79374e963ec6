/* Allows for a gene's effective length, which differs between samples that use other isoforms. A
 * longer gene gets more reads from as many molecules. Private to engine/io. */
#ifndef DEBENCH_IO_COUNTS_COUNT_LENGTHS_H
#define DEBENCH_IO_COUNTS_COUNT_LENGTHS_H

#include "data/counts.h"

/* Turns counts into those that each gene would have at its mean length, and keeps each sample's
 * total: the length-scaled counts of Soneson, Love and Robinson (2015). A length that is not above
 * 0 is unknown. Returns false, and changes nothing, if no gene's length differs between samples. */
bool counts_scale_by_length(arena *memory, const count_table *counts, const count_table *lengths);

#endif
