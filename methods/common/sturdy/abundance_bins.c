#include "methods/common/sturdy/abundance_bins.h"

#include "numeric/distributions/special.h"
#include "numeric/order.h"

enum {
    MOST_BINS = 8,
    FEWEST_IN_BIN = 300
};

abundance_bins bins_of_genes(arena *memory, const gene_results *results)
{
    abundance_bins made = {.genes = NEW(memory, size_t, results->genes),
                           .abundance = NEW(memory, double, results->genes),
                           .bin_of = NEW(memory, size_t, results->genes),
                           .centres = NEW(memory, double, MOST_BINS),
                           .sizes = NEW(memory, double, MOST_BINS)};
    for (size_t gene = 0; gene < results->genes; gene++) {
        if (!results->status[gene]) {
            made.abundance[made.count] = results->mean[gene] + 0.5;
            made.genes[made.count++] = gene;
        }
    }
    take_logs(made.abundance, made.count);
    const size_t wanted =
        made.count / FEWEST_IN_BIN < MOST_BINS ? made.count / FEWEST_IN_BIN : MOST_BINS;
    double edges[MOST_BINS];
    size_t edge_count = 0;
    double last = made.count ? order_statistic(made.abundance, made.count, 0) : 0;
    for (size_t i = 1; i < wanted; i++) {
        const double edge = order_statistic(made.abundance, made.count, i * made.count / wanted);
        if (edge > last) {
            last = edges[edge_count++] = edge;
        }
    }
    made.bins = edge_count + 1;
    for (size_t i = 0; i < made.count; i++) {
        const size_t bin = made.bin_of[i] = count_up_to(edges, edge_count, made.abundance[i]);
        made.centres[bin] += made.abundance[i];
        made.sizes[bin]++;
    }
    for (size_t bin = 0; bin < made.bins; bin++) {
        made.centres[bin] /= made.sizes[bin];
    }
    return made;
}
