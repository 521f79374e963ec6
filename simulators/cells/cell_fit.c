#include "simulators/cells/cell_fit.h"

#include "numeric/order.h"
#include "numeric/running_mean.h"
#include "simulators/cells/real_cells.h"
#include "stats/describe/cell_spread.h"

enum {
    GENES_IN_TREND = 200
};

/* The trend counts for so many pairs of reads. A gene's own estimate then has a standard error of
 * about a third, which is how much real genes differ from it. */
static const double pairs_of_trend = 10;

/* Each gene's ratio of pairs, shrunk to that of the genes with about as many expected. */
static double *shrunk_dispersions(arena *memory, const read_pairs *pairs, size_t genes)
{
    arena scratch = {0};
    double *expected = NEW(&scratch, double, genes);
    for (size_t gene = 0; gene < genes; gene++) {
        expected[gene] = pairs[gene].expected;
    }
    const size_t *order = order_of(&scratch, expected, genes);
    double *dispersions = NEW(memory, double, genes);
    for (size_t end = genes, begin = 0; end > 0; end = begin) {
        double ratios = 0;
        double weights = 0;
        /* The rarest genes take more to make a trend, and a few common ones must not make it. */
        for (begin = end;
             begin > 0 && (end - begin < GENES_IN_TREND || weights < (double)GENES_IN_TREND);) {
            const read_pairs own = pairs[order[--begin]];
            ratios += own.seen / (own.expected + pairs_of_trend);
            weights += own.expected / (own.expected + pairs_of_trend);
        }
        const double trend = weights > 0 ? ratios / weights : 1;
        for (size_t i = begin; i < end; i++) {
            read_pairs own = pairs[order[i]];
            own.seen += pairs_of_trend * trend;
            own.expected += pairs_of_trend;
            dispersions[order[i]] = read_pairs_dispersion(own);
        }
    }
    arena_free(&scratch);
    return dispersions;
}

static double spread_of_totals(const cell_table *cells, size_t samples)
{
    arena scratch = {0};
    running_mean *logs = NEW(&scratch, running_mean, samples);
    for (size_t i = 0; i < cells->cells; i++) {
        running_mean_add(&logs[cells->column_of[i]], log2(cells->totals[i]));
    }
    double squares = 0;
    double df = 0;
    for (size_t i = 0; i < samples; i++) {
        squares += logs[i].squares;
        df += fmax((double)logs[i].count - 1, 0);
    }
    arena_free(&scratch);
    return df > 0 ? sqrt(squares / df) : 0;
}

DEFINE_DERIVED_INPUT(cell_fits, const study *, is_one_study, cell_fit);

const cell_fit *cell_fit_of(const study *source, input_cache *inputs)
{
    if (!cell_fits_find(inputs, source)) {
        arena *memory = inputs->memory;
        const study_cells *summed = &source->cells;
        const cell_table *kept = summed->type->kept;
        const size_t genes = source->counts.genes;
        const double *cells = real_cells_in_samples(memory, source, summed->type->cells_in);
        const cell_fit fit = {shrunk_dispersions(memory, read_pairs_of(memory, kept, genes), genes),
                              spread_of_totals(kept, summed->sums), cells};
        cell_fits_keep(inputs, source, COPY(memory, cell_fit, &fit, 1));
    }
    return cell_fits_find(inputs, source);
}
