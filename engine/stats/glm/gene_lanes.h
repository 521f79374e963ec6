/* Moves genes between tables and lanes, a gene to a lane. For kernel files only. */
#ifndef DEBENCH_STATS_GLM_GENE_LANES_H
#define DEBENCH_STATS_GLM_GENE_LANES_H

#include "numeric/lanes/lanes.h"
#include "stats/glm/gene_rows.h"

/* The genes of a job that are in the lanes. Spare lanes repeat the last. */
typedef struct {
    size_t first;
    size_t used;
    size_t positions[LANES]; /* in the job */
    size_t genes[LANES];     /* in the table of counts */
} lane_genes;

static inline lane_genes lane_genes_from(const gene_rows *rows, size_t first, size_t end)
{
    lane_genes held = {.first = first, .used = end - first < LANES ? end - first : LANES};
    for (size_t lane = 0; lane < LANES; lane++) {
        held.positions[lane] = first + (lane < held.used ? lane : held.used - 1);
        held.genes[lane] = gene_rows_gene(rows, held.positions[lane]);
    }
    return held;
}

/* Loads `width` columns from rows that are `stride` apart, in the order given unless that is NULL.
 */
static inline void load_columns(const double *table, size_t stride, const size_t rows[LANES],
                                const size_t *order, size_t width, lanes *columns)
{
    const double *starts[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        starts[lane] = table + rows[lane] * stride;
    }
    for (size_t k = 0; k < width; k++) {
        const size_t column = order ? order[k] : k;
        lanes values = {0};
#pragma GCC unroll 8
        for (size_t lane = 0; lane < LANES; lane++) {
            values[lane] = starts[lane][column];
        }
        columns[k] = values;
    }
}

/* From a table of `width` values for each gene of the job. */
static inline void load_by_position(const lane_genes *held, const double *table, size_t width,
                                    lanes *columns)
{
    load_columns(table, width, held->positions, NULL, width, columns);
}

/* Into one column of such a table, unless that is NULL. */
static inline void store_column(const lane_genes *held, lanes values, double *table, size_t width,
                                size_t column)
{
    for (size_t lane = 0; table && lane < held->used; lane++) {
        table[(held->first + lane) * width + column] = values[lane];
    }
}

static inline void store_by_position(const lane_genes *held, const lanes *columns, size_t width,
                                     double *table)
{
    for (size_t k = 0; table && k < width; k++) {
        store_column(held, columns[k], table, width, k);
    }
}

/* Loads the counts and sizes pattern by pattern, so that sums over a pattern stay in registers. */
static inline void load_samples(const gene_rows *rows, const lane_genes *held,
                                const grouping *by_pattern, lanes *counts, lanes *sizes)
{
    const size_t samples = by_pattern->samples;
    load_columns(rows->counts, samples, held->genes, by_pattern->members, samples, counts);
    /* The processor does not foresee rows that are read side by side. */
    for (size_t next = held->first + LANES; next < held->first + 2 * LANES && next < rows->count;
         next++) {
        for (size_t i = 0; i < samples; i += 8) {
            __builtin_prefetch(rows->counts + gene_rows_gene(rows, next) * samples + i);
        }
    }
    if (rows->size_stride > 0) {
        load_columns(rows->sizes, rows->size_stride, held->genes, by_pattern->members, samples,
                     sizes);
    }
    for (size_t k = 0; rows->size_stride == 0 && k < samples; k++) {
        sizes[k] = lanes_fill(rows->sizes[by_pattern->members[k]]);
    }
}

#endif
