/* Groups drawn at random from a real table's samples, which keep their rows of its sheet. */
#ifndef DEBENCH_SIMULATORS_RESAMPLING_H
#define DEBENCH_SIMULATORS_RESAMPLING_H

#include "simulators/cells/drawn_cells.h"
#include "simulators/learned/depth.h"
#include "simulators/real/dealing.h"

/* clang-format off */
#define DRAWING_OPTIONS                                                                            \
    SOURCE_OPTIONS(true, "the real count table"),                                                  \
    DEPTH_OPTION,                                                                                  \
    FEWER_CELLS_OPTION,                                                                                \
    GROUP_SIZES_OPTION,                                                                            \
    {.name = "block_column", .type = OPTION_TEXT,                                                  \
     .help = "the sheet's column of pairs or batches, each of which gives to every group alike"},  \
    DESIGN_OPTIONS("~ group, after any block_column")

#define RESAMPLING_OPTIONS                                                                         \
    DRAWING_OPTIONS,                                                                               \
    {.name = "replace", .type = OPTION_FLAG, .fallback = "false",                                  \
     .help = "draw with replacement, rather than disjoint groups"}
/* clang-format on */

/* What to draw from, and how. */
typedef struct {
    const study *source;
    const count_table *counts; /* its own, or what was made of them */
    bool replace;
    /* If not NULL, each level gives the samples of one group, and must leave out at least as many
     * as it gives, and at least `least_left_out`. */
    const covariate *conditions;
    size_t least_left_out;
    const real_genes *fitted; /* as depth_read takes it */
    /* Unless NULL, these stand for the options `design` and, if it is not given, `block_column`. */
    const char *formula;
    const char *block_column;
} sample_pool;

typedef struct {
    sample_pool pool;
    options given;
    group_layout layout;
    sample_deck deck;
    depth_change depth;
    cell_pool cells;
    sheet groups;               /* the layout's */
    sheet extended;             /* the pool's, as real_columns_extend gives it */
    const char *formula;        /* unless one is given */
    const char *block_column;   /* as the extended sheet names it; may be NULL */
    const char *subject_column; /* likewise, of the subjects that are drawn whole */
    bool design_varies;         /* it uses real columns */
} resampler;

/* Reads DRAWING_OPTIONS and `annotation`. Sets all of `prepared` but `state` and `log_scale`. Its
 * sheet and design are those of a typical draw. */
MUST_CHECK status resampler_prepare(arena *memory, const options *given, sample_pool pool,
                                    input_cache *inputs, resampler *state, simulation *prepared,
                                    problem *why);

/* Sets the counts, any cells, the sheet and the design, but no truth. A draw on which the design
 * cannot be fitted is made again. `rows`, unless NULL, is pointed at the samples' positions in the
 * pool. */
MUST_CHECK status resampler_draw(arena *memory, const resampler *state, const simulation *prepared,
                                 digest key, dataset *drawn, const size_t **rows, problem *why);

/* The log2 fold change that the design reports for a gene that is doubled in this group alone. */
double resampler_doubling(arena *memory, const resampler *state, const design *model, size_t group);

#endif
