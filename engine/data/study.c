#include "data/study.h"

study study_select(arena *memory, const study *whole, const size_t *samples, size_t count)
{
    double *sizes = whole->library_sizes ? NEW(memory, double, count) : NULL;
    for (size_t i = 0; sizes && i < count; i++) {
        sizes[i] = whole->library_sizes[samples[i]];
    }
    return (study){counts_select_samples(memory, &whole->counts, samples, count),
                   sheet_select(memory, &whole->samples, samples, count), sizes};
}
