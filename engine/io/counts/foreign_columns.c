#include "io/counts/foreign_columns.h"

#include "numeric/order.h"

enum {
    MOST_VOTERS = 15,
    MOST_GENES_USED = 2000,
    FEWEST_GENES = 40,
    PAIRINGS = 8
};

/* An even sample of the genes, by their expression in a typical column. */
typedef struct {
    const count_file *file;
    const size_t *rising;
    size_t count;
    size_t silent; /* the first this many have no reads there */
} ranked_genes;

static ranked_genes rank_genes(arena *memory, const count_file *file, const size_t *positions,
                               size_t columns)
{
    const size_t voters = columns < MOST_VOTERS ? columns : MOST_VOTERS;
    const size_t count = file->genes < MOST_GENES_USED ? file->genes : MOST_GENES_USED;
    double *typical = NEW(memory, double, count);
    size_t silent = 0;
    for (size_t i = 0; i < count; i++) {
        double votes[MOST_VOTERS];
        for (size_t voter = 0; voter < voters; voter++) {
            votes[voter] = count_file_value(file, i * file->genes / count,
                                            positions[voter * columns / voters]);
        }
        typical[i] = select_smallest(votes, voters, (voters - 1) / 2);
        silent += typical[i] == 0;
    }
    size_t *rising = order_of(memory, typical, count);
    for (size_t i = 0; i < count; i++) {
        rising[i] = rising[i] * file->genes / count;
    }
    return (ranked_genes){file, rising, count, silent};
}

/* Of the pairs of a weakly and a strongly expressed gene that the column tells apart, the share
 * that it puts in that order. It is about 1 for a sample, and a half for what is unrelated. */
static double agreement(const ranked_genes *genes, size_t position)
{
    const size_t quarter = (genes->count - genes->silent) / 4;
    const size_t *weak = genes->rising + genes->silent;
    const size_t *strong = genes->rising + genes->count - quarter;
    double agreeing = 0;
    double differing = 0;
    for (size_t shift = 0; shift < PAIRINGS; shift++) {
        for (size_t i = 0; i < quarter; i++) {
            const double low = count_file_value(genes->file, weak[i], position);
            const double high =
                count_file_value(genes->file, strong[(i + shift) % quarter], position);
            agreeing += high > low;
            differing += high != low;
        }
    }
    return differing > 0 ? agreeing / differing : 0.5;
}

typedef struct {
    double agreement;
    double spread; /* the log of the ratio of the upper and the lower decile, in expressed genes */
    double zeros;  /* their share */
} column_profile;

static column_profile profile_column(const ranked_genes *genes, size_t position, double *scratch)
{
    column_profile profile = {.agreement = agreement(genes, position)};
    for (size_t i = 0; i < genes->count; i++) {
        scratch[i] = count_file_value(genes->file, genes->rising[i], position);
        profile.zeros += (scratch[i] == 0) / (double)genes->count;
    }
    double *expressed = scratch + genes->silent;
    const size_t count = genes->count - genes->silent;
    profile.spread =
        log1p(quantile_of(expressed, count, 0.9)) - log1p(quantile_of(expressed, count, 0.1));
    return profile;
}

/* A sample of another tissue agrees in about 0.8 of the pairs, and so may the genes' lengths. But
 * lengths are never 0, and span far less. */
static column_likeness judge(column_profile own, double typical_spread)
{
    const bool is_failed_library = own.zeros > 0.9;
    const bool is_narrow = own.zeros == 0 && own.spread < 0.6 * typical_spread;
    if (own.agreement >= 0.95) {
        return COLUMN_LIKE_OTHERS;
    }
    return !is_failed_library && (is_narrow || own.agreement < 0.65) ? COLUMN_FOREIGN
                                                                     : COLUMN_DISTANT;
}

const column_likeness *foreign_columns_find(arena *memory, const count_file *file,
                                            const size_t *positions, size_t count)
{
    if (count < 3) {
        return NULL;
    }
    const ranked_genes genes = rank_genes(memory, file, positions, count);
    if (genes.count - genes.silent < FEWEST_GENES) {
        return NULL;
    }
    column_profile *profiles = NEW(memory, column_profile, count);
    double *agreements = NEW(memory, double, count);
    double *spreads = NEW(memory, double, count);
    double *scratch = NEW(memory, double, genes.count);
    for (size_t i = 0; i < count; i++) {
        profiles[i] = profile_column(&genes, positions[i], scratch);
        agreements[i] = profiles[i].agreement;
        spreads[i] = profiles[i].spread;
    }
    if (quantile_of(agreements, count, 0.5) < 0.97) {
        return NULL;
    }
    const double typical_spread = quantile_of(spreads, count, 0.5);
    column_likeness *judged = NEW(memory, column_likeness, count);
    for (size_t i = 0; i < count; i++) {
        judged[i] = judge(profiles[i], typical_spread);
    }
    return judged;
}
