#include "stats/describe/table_profile.h"

#include "numeric/order.h"
#include "stats/describe/cell_spread.h"

static table_profile in_order(table_profile profile)
{
    for (size_t i = 0; i < COUNT_OF(profile.properties); i++) {
        sort_numbers(profile.properties[i].sorted, profile.properties[i].count);
    }
    return profile;
}

table_profile table_profile_of(arena *memory, const count_table *counts)
{
    const size_t samples = counts->samples;
    double *totals = counts_totals(memory, counts);
    const double typical = mean_of(totals, samples);
    table_property means = {"mean", NEW(memory, double, counts->genes), 0};
    table_property variation = {"bcv", NEW(memory, double, counts->genes), 0};
    table_property zeros = {"zeros", NEW(memory, double, counts->genes), 0};
    for (size_t gene = 0; gene < counts->genes; gene++) {
        double sum = 0, squares = 0, shot_noise = 0, empty = 0;
        for (size_t i = 0; i < samples; i++) {
            const double count = counts_row(counts, gene)[i];
            const double scale = totals[i] > 0 ? typical / totals[i] : 0;
            sum += count * scale;
            squares += count * scale * count * scale;
            shot_noise += scale / (double)samples;
            if (count == 0) {
                empty++;
            }
        }
        const double mean = sum / (double)samples;
        if (mean > 0) {
            means.sorted[means.count++] = log10(mean);
            zeros.sorted[zeros.count++] = empty / (double)samples;
        }
        if (mean >= 10 && samples > 1) {
            const double variance = (squares - sum * mean) / (double)(samples - 1);
            variation.sorted[variation.count++] =
                sqrt(fmax(variance - shot_noise * mean, 0)) / mean;
        }
    }
    for (size_t i = 0; i < samples; i++) {
        totals[i] /= 1e6;
    }
    return in_order((table_profile){{means, variation, zeros, {"library_size", totals, samples}}});
}

table_profile cell_profile_of(arena *memory, const cell_table *cells, size_t genes)
{
    const double enough_pairs = 20;
    table_property reads = {"cell_reads", NEW(memory, double, cells->cells), cells->cells};
    table_property detected = {"cell_genes", NEW(memory, double, cells->cells), cells->cells};
    table_property shares = {"gene_cells", NEW(memory, double, genes), 0};
    table_property variation = {"cell_bcv", NEW(memory, double, genes), 0};
    const read_pairs *pairs = read_pairs_of(memory, cells, genes);
    for (size_t gene = 0; gene < genes; gene++) {
        const gene_cells *seen = &cells->genes[gene];
        for (size_t i = 0; i < seen->cells; i++) {
            detected.sorted[seen->counts[i].cell]++;
        }
        if (seen->cells > 0) {
            shares.sorted[shares.count++] = log10((double)seen->cells / (double)cells->cells);
        }
        if (pairs[gene].expected >= enough_pairs) {
            variation.sorted[variation.count++] = sqrt(read_pairs_dispersion(pairs[gene]));
        }
    }
    for (size_t i = 0; i < cells->cells; i++) {
        reads.sorted[i] = log10(cells->totals[i]);
        detected.sorted[i] = log10(detected.sorted[i]);
    }
    return in_order((table_profile){{reads, detected, shares, variation}});
}
