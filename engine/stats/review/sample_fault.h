/* What may be wrong with one sample. */
#ifndef DEBENCH_STATS_REVIEW_SAMPLE_FAULT_H
#define DEBENCH_STATS_REVIEW_SAMPLE_FAULT_H

#include "base/arena.h"

typedef enum {
    FAULT_FAILED_LIBRARY, /* `size` is its depth over the typical one */
    FAULT_DUPLICATE,      /* of sample `other` */
    FAULT_MISLABELLED,    /* it is `written` in `column`, and looks like `seen` */
    FAULT_MIXTURE,        /* likewise, with a share `size` of `seen` */
    FAULT_EXCHANGED,      /* likewise, where the column is of donors; `other` has the reverse */
    FAULT_OUTLIER,        /* `size` is its scatter */
    FAULT_KINDS
} fault_kind;

typedef struct {
    fault_kind kind;
    size_t sample, other;
    const char *column, *written, *seen;
    double size;
} sample_fault;

typedef struct {
    arena *memory;
    sample_fault *items;
    size_t count;
} fault_list;

static inline void faults_add(fault_list *faults, sample_fault found)
{
    APPEND(faults->memory, sample_fault, faults->items, faults->count, found);
}

static inline bool is_accused(const fault_list *faults, size_t sample)
{
    for (size_t i = 0; i < faults->count; i++) {
        if (faults->items[i].sample == sample) {
            return true;
        }
    }
    return false;
}

#endif
