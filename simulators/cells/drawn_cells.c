#include "simulators/cells/drawn_cells.h"

#include "base/parallel.h"
#include "base/stream.h"
#include "numeric/distributions/draw.h"
#include "numeric/order.h"
#include "simulators/cells/read_dealing.h"
#include "simulators/cells/real_cells.h"
#include "simulators/learned/levelling.h"

#include <string.h>

#define NO_CELL UINT32_MAX

static void count_taken(arena *memory, const study *source, const double *all_cells, double wanted,
                        cell_pool *pool)
{
    size_t *taken = NEW(memory, size_t, source->counts.samples);
    for (size_t i = 0; i < source->counts.samples; i++) {
        const double own = (double)grouping_size(&pool->by_column, i);
        taken[i] = (size_t)fmax(round(own * fmin(wanted / all_cells[i], 1)), 1);
        pool->takes_fewer |= (double)taken[i] < own;
    }
    pool->taken = taken;
}

status cell_pool_prepare(arena *memory, const options *given, const study *source, cell_pool *pool,
                         simulation *prepared, problem *why)
{
    const study_cells *summed = &source->cells;
    const option *fewer = options_get(given, "cells_per_sample");
    const double wanted = fewer->given ? fewer->number : HUGE_VAL;
    *pool = (cell_pool){0};
    if (!summed->type) {
        return fewer->given
                   ? BAD_INPUT(why, fewer->at, "'cells_per_sample' needs counts of single cells")
                   : STATUS_OK;
    }
    const size_t columns = source->counts.samples;
    const double *all_cells = real_cells_in_samples(memory, source, summed->all_cells);
    double taken = 0;
    for (size_t i = 0; i < columns; i++) {
        taken += fmin(all_cells[i], wanted) / (double)columns;
    }
    prepared->cells = real_cells_facts(source, fewer->given ? fmin(taken, summed->usual_cells) : 0);
    prepared->cells.are_dealt = summed->type->kept && !summed->type->is_kept_in_part;
    if (!prepared->cells.are_dealt) {
        return STATUS_OK;
    }
    const cell_table *cells = pool->cells = summed->type->kept;
    size_t *column_of = NEW(memory, size_t, cells->cells);
    for (size_t i = 0; i < cells->cells; i++) {
        const size_t own = summed->column_of[cells->column_of[i]];
        column_of[i] = own == NO_COLUMN ? columns : own;
    }
    pool->column_of = column_of;
    pool->by_column = grouping_new(memory, cells->cells, columns + 1, column_of);
    count_taken(memory, source, all_cells, wanted, pool);
    return STATUS_OK;
}

const char *cell_pool_account(const options *given)
{
    return options_has_given(given, "cells_per_sample")
               ? " At most {cells_per_sample} cells were taken from each sample, at random."
               : "";
}

/* A real cell is taken twice if its sample is. */
typedef struct {
    const cell_pool *pool;
    const size_t *rows;
    count_table sums;
    digest key;
    size_t *starts;       /* by sample, as is the next */
    double *size_shares;  /* that the taken cells have of their real sample's reads */
    uint32_t *first_copy; /* by real cell, or NO_CELL */
    uint32_t *next_copy;  /* by taken cell, as are the next two */
    uint32_t *sample_of;
    double *sizes;
} taken_cells;

static size_t list_held(const void *state, size_t gene, cell_count *counts)
{
    const taken_cells *taken = state;
    const gene_cells *seen = &taken->pool->cells->genes[gene];
    size_t count = 0;
    for (size_t i = 0; i < seen->cells; i++) {
        for (uint32_t copy = taken->first_copy[seen->counts[i].cell]; copy != NO_CELL;
             copy = taken->next_copy[copy]) {
            counts[count++] = (cell_count){copy, seen->counts[i].count};
        }
    }
    return count;
}

static const cell_table *deal(arena *memory, const void *state)
{
    const taken_cells *taken = state;
    return reads_deal(memory, &(read_deal){.sums = &taken->sums,
                                           .key = taken->key,
                                           .starts = taken->starts,
                                           .sizes = taken->sizes,
                                           .list_held = list_held,
                                           .state = taken});
}

/* Of `wanted` reads that are kept among `all`, those that are of the `own` first. */
static double draw_own_reads(gsl_rng *random, double own, double all, double wanted)
{
    const bool counts_lost = all - wanted < wanted;
    const size_t picks = (size_t)(counts_lost ? all - wanted : wanted);
    double left = own;
    for (size_t i = 0; i < picks && left > 0; i++) {
        left -= gsl_rng_uniform(random) * (all - (double)i) < left;
    }
    return counts_lost ? left : own - left;
}

/* A sum may have lost or gained reads already, as by a depth. */
static void share_sums(void *context, size_t begin, size_t end)
{
    const taken_cells *taken = context;
    const cell_pool *pool = taken->pool;
    arena scratch = {0};
    cell_count *held = NEW_UNSET(&scratch, cell_count, taken->starts[taken->sums.samples]);
    double *real = NEW(&scratch, double, pool->by_column.groups);
    double *own = NEW(&scratch, double, taken->sums.samples);
    for (size_t gene = begin; gene < end; gene++) {
        const gene_cells *seen = &pool->cells->genes[gene];
        memset(real, 0, pool->by_column.groups * sizeof *real);
        memset(own, 0, taken->sums.samples * sizeof *own);
        for (size_t i = 0; i < seen->cells; i++) {
            real[pool->column_of[seen->counts[i].cell]] += seen->counts[i].count;
        }
        for (size_t i = list_held(taken, gene, held); i-- > 0;) {
            own[taken->sample_of[held[i].cell]] += held[i].count;
        }
        stream source;
        gsl_rng *random = stream_open(&source, taken->key, "fewer cells", gene);
        double *sums = counts_row(&taken->sums, gene);
        for (size_t i = 0; i < taken->sums.samples; i++) {
            const double all = real[taken->rows[i]];
            const double cells = (double)grouping_size(&pool->by_column, taken->rows[i]);
            const double chance = (own[i] + cells * taken->size_shares[i]) / (all + cells);
            sums[i] = sums[i] <= all ? draw_own_reads(random, own[i], all, sums[i])
                                     : own[i] + thin_reads(random, sums[i] - all, fmin(chance, 1));
        }
    }
    arena_free(&scratch);
}

static void take_sample(arena *memory, taken_cells *taken, size_t sample)
{
    const cell_pool *pool = taken->pool;
    const size_t column = taken->rows[sample];
    const size_t all = grouping_size(&pool->by_column, column);
    const size_t count = pool->taken[column];
    size_t *real =
        COPY(memory, size_t, pool->by_column.members + pool->by_column.starts[column], all);
    stream source;
    draw_without_replacement(stream_open(&source, taken->key, "cells", sample), real, all,
                             count < all ? count : 0);
    double reads[2] = {0}; /* left and taken */
    for (size_t i = 0; i < all; i++) {
        reads[i < count] += pool->cells->totals[real[i]];
    }
    taken->size_shares[sample] = reads[1] / (reads[0] + reads[1]);
    for (size_t i = 0; i < count; i++) {
        const size_t cell = taken->starts[sample] + i;
        taken->next_copy[cell] = taken->first_copy[real[i]];
        taken->first_copy[real[i]] = (uint32_t)cell;
        taken->sample_of[cell] = (uint32_t)sample;
        taken->sizes[cell] = pool->cells->totals[real[i]];
    }
}

void cell_pool_draw(arena *memory, const cell_pool *pool, const size_t *rows, digest key,
                    dataset *drawn)
{
    if (!pool->cells) {
        return;
    }
    const size_t samples = drawn->counts.samples;
    rows = rows ? rows : all_positions(memory, samples);
    size_t *starts = NEW(memory, size_t, samples + 1);
    for (size_t i = 0; i < samples; i++) {
        starts[i + 1] = starts[i] + pool->taken[rows[i]];
    }
    taken_cells *taken = NEW(memory, taken_cells, 1);
    *taken = (taken_cells){.pool = pool,
                           .rows = rows,
                           .sums = drawn->counts,
                           .key = key,
                           .starts = starts,
                           .size_shares = NEW(memory, double, samples),
                           .first_copy = NEW_UNSET(memory, uint32_t, pool->cells->cells),
                           .next_copy = NEW(memory, uint32_t, starts[samples]),
                           .sample_of = NEW(memory, uint32_t, starts[samples]),
                           .sizes = NEW(memory, double, starts[samples])};
    for (size_t i = 0; i < pool->cells->cells; i++) {
        taken->first_copy[i] = NO_CELL;
    }
    for (size_t i = 0; i < samples; i++) {
        take_sample(memory, taken, i);
    }
    if (pool->takes_fewer) {
        parallel_for(drawn->counts.genes, share_sums, taken);
    }
    drawn->cells = (cell_dealer){deal, taken};
}
