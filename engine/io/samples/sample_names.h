/* Which column of the counts each sample of a sheet means. Private to engine/io. */
#ifndef DEBENCH_IO_SAMPLES_SAMPLE_NAMES_H
#define DEBENCH_IO_SAMPLES_SAMPLE_NAMES_H

#include "data/counts.h"
#include "io/counts/count_grid.h"

/* The file's name without what tools add to it, or its folder's name if nothing else is left. */
const char *sample_name_of_path(arena *memory, const char *path);

/* If each sample has a file of its own and all are named alike, names them after the nearest
 * folders that differ. */
void samples_name_by_folder(arena *memory, count_column *columns, size_t count);

typedef struct sample_matcher sample_matcher;

typedef struct {
    enum {
        MATCH_NONE,
        MATCH_ONE,
        MATCH_SEVERAL
    } outcome;
    size_t column;
    size_t rival; /* another column that fits as well */
} sample_match;

sample_matcher *sample_matcher_new(arena *memory, const count_column *columns, size_t count);

/* The column of the sample's file, which may be ""; or else the column of its name; or else the one
 * whose name a path, R or a counting tool made of it. Takes logarithmic time. */
sample_match sample_matcher_find(const sample_matcher *matcher, const char *name, const char *file);

#endif
