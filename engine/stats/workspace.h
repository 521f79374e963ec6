/* One dataset, and the work on it that its methods share. A workspace belongs to one thread. */
#ifndef DEBENCH_STATS_WORKSPACE_H
#define DEBENCH_STATS_WORKSPACE_H

#include "base/memo.h"
#include "data/annotation.h"
#include "data/cells.h"
#include "data/counts.h"
#include "design/design.h"

typedef struct workspace {
    arena *memory;
    count_table counts;   /* after filtering */
    const sheet *samples; /* row i describes column i of the counts */
    const design *model;
    const gene_annotation *annotation; /* may be NULL */
    bool has_cells;                    /* the counts are sums of single cells */
    const cell_table *cells;           /* those, for a method that takes them */
    bool log_scale;                    /* the "counts" are log2 values */
    const double *totals;              /* see workspace_totals */
    struct workspace *same_counts;     /* another, whose normalisations it takes; may be NULL */
    work_clock *clock;                 /* may be NULL */
    memo kept;                         /* see DEFINE_SHARED_WORK */
} workspace;

static inline memo_access workspace_memo(workspace *shared)
{
    return (memo_access){&shared->kept, shared->memory, shared->clock};
}

/* Declares a kind of work that is done once a workspace for each key. It defines name_find and
 * name_keep, as base/memo.h describes. Results belong in the workspace's arena. */
#define DEFINE_SHARED_WORK(name, key_type, same_key, result_type)                                  \
    DEFINE_MEMO(workspace, workspace_memo, name, key_type, same_key, result_type)

/* The library sizes: the sums of the counts, unless `totals` was set to others. */
const double *workspace_totals(workspace *shared);

#endif
