#include "stats/describe/cell_spread.h"

#include <math.h>

read_pairs *read_pairs_of(arena *memory, const cell_table *cells, size_t genes)
{
    size_t samples = 0;
    for (size_t i = 0; i < cells->cells; i++) {
        samples = cells->column_of[i] < samples ? samples : cells->column_of[i] + 1;
    }
    arena scratch = {0};
    double *totals = NEW(&scratch, double, samples);
    double *chances = NEW(&scratch, double, samples);
    double *sums = NEW(&scratch, double, samples);
    for (size_t i = 0; i < cells->cells; i++) {
        totals[cells->column_of[i]] += cells->totals[i];
    }
    for (size_t i = 0; i < cells->cells; i++) {
        const double share = cells->totals[i] / totals[cells->column_of[i]];
        chances[cells->column_of[i]] += share * share;
    }
    read_pairs *all = NEW(memory, read_pairs, genes);
    for (size_t gene = 0; gene < genes; gene++) {
        const gene_cells *seen = &cells->genes[gene];
        read_pairs *pairs = &all[gene];
        for (size_t i = 0; i < seen->cells; i++) {
            const double count = seen->counts[i].count;
            pairs->seen += count * (count - 1) / 2;
            sums[cells->column_of[seen->counts[i].cell]] += count;
        }
        double within_samples = 0;
        for (size_t i = 0; i < samples; i++) {
            const double own = sums[i] * (sums[i] - 1) / 2;
            within_samples += own;
            pairs->expected += own * chances[i];
            sums[i] = 0;
        }
        pairs->chance = within_samples > 0 ? pairs->expected / within_samples : 0;
    }
    arena_free(&scratch);
    return all;
}

/* A dispersion multiplies the pairs in a cell by 1 + phi, and those in a sample by 1 + phi x
 * chance.
 */
double read_pairs_dispersion(read_pairs pairs)
{
    const double most = 100;
    const double ratio = pairs.seen / pairs.expected;
    const double rest = 1 - ratio * pairs.chance;
    return ratio <= 1 ? 0 : ratio - 1 < most * rest ? (ratio - 1) / rest : most;
}
