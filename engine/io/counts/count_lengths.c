#include "io/counts/count_lengths.h"

#include <math.h>

static bool is_known(double length)
{
    return length > 0 && isfinite(length);
}

static bool scale_gene(double *counts, const double *lengths, size_t samples)
{
    double sum = 0;
    double known = 0;
    double shortest = HUGE_VAL;
    double longest = 0;
    for (size_t i = 0; i < samples; i++) {
        if (is_known(lengths[i])) {
            sum += lengths[i];
            known++;
            shortest = fmin(shortest, lengths[i]);
            longest = fmax(longest, lengths[i]);
        }
    }
    const bool varies = longest > shortest;
    for (size_t i = 0; varies && i < samples; i++) {
        counts[i] *= is_known(lengths[i]) ? sum / known / lengths[i] : 1;
    }
    return varies;
}

bool counts_scale_by_length(arena *memory, const count_table *counts, const count_table *lengths)
{
    const double *before = counts_totals(memory, counts);
    bool is_changed = false;
    for (size_t gene = 0; gene < counts->genes; gene++) {
        is_changed |=
            scale_gene(counts_row(counts, gene), counts_row(lengths, gene), counts->samples);
    }
    const double *after = counts_totals(memory, counts);
    for (size_t gene = 0; is_changed && gene < counts->genes; gene++) {
        for (size_t i = 0; i < counts->samples; i++) {
            counts_row(counts, gene)[i] *= before[i] / after[i];
        }
    }
    return is_changed;
}
