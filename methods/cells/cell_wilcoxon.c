#include "methods/registry.h"

#include "base/parallel.h"
#include "methods/common/rank_sums.h"
#include "numeric/order.h"

/* Nearly all counts are this low. Their shares of each cell's reads are put in order once, so that
 * a gene needs to sort only its few others. */
enum {
    LOW_COUNTS = 6,
    WORD_BITS = 64
};

typedef struct {
    const cell_table *cells;
    const bool *is_second; /* by cell */
    size_t sizes[2];
    double *shares; /* the distinct ones of low counts, rising */
    size_t share_count;
    uint32_t *place_of; /* among those; by count less 1, and then by cell */
    gene_results *results;
} comparison;

typedef struct {
    uint32_t place;
    uint32_t is_second;
} low_share;

/* One thread's. The first three are zeros between genes. */
typedef struct {
    uint32_t (*tallies)[2]; /* of each group's cells, by place */
    uint64_t *taken;        /* a bit a place */
    uint64_t *taken_words;  /* a bit for each word of those */
    low_share *lows;
    double *high_shares;
    bool *high_is_second;
    size_t high_count;
} share_tally;

static void order_low_shares(arena *memory, comparison *compared)
{
    const size_t cells = compared->cells->cells;
    const size_t count = LOW_COUNTS * cells;
    arena scratch = {0};
    double *shares = NEW_UNSET(&scratch, double, count);
    for (size_t i = 0; i < count; i++) {
        const size_t reads = 1 + i / cells;
        shares[i] = (double)reads / compared->cells->totals[i % cells];
    }
    const size_t *order = order_of(&scratch, shares, count);
    compared->shares = NEW_UNSET(memory, double, count);
    compared->place_of = NEW_UNSET(memory, uint32_t, count);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || shares[order[i]] > shares[order[i - 1]]) {
            compared->shares[compared->share_count++] = shares[order[i]];
        }
        compared->place_of[order[i]] = (uint32_t)compared->share_count - 1;
    }
    arena_free(&scratch);
}

/* It takes two loops, so that no read waits for a write. */
static void tally_shares(const comparison *compared, const gene_cells *seen, share_tally *tally)
{
    const cell_table *cells = compared->cells;
    size_t lows = 0;
    tally->high_count = 0;
    for (size_t i = 0; i < seen->cells; i++) {
        const cell_count own = seen->counts[i];
        const bool is_second = compared->is_second[own.cell];
        if (own.count > LOW_COUNTS) {
            tally->high_shares[tally->high_count] = own.count / cells->totals[own.cell];
            tally->high_is_second[tally->high_count++] = is_second;
        } else {
            tally->lows[lows++] = (low_share){
                compared->place_of[(own.count - 1) * cells->cells + own.cell], is_second};
        }
    }
    for (size_t i = 0; i < lows; i++) {
        const low_share own = tally->lows[i];
        const size_t word = own.place / WORD_BITS;
        tally->tallies[own.place][own.is_second]++;
        tally->taken[word] |= UINT64_C(1) << own.place % WORD_BITS;
        tally->taken_words[word / WORD_BITS] |= UINT64_C(1) << word % WORD_BITS;
    }
}

/* Clears the lowest bit that is set, and returns its number. */
static size_t take_lowest(uint64_t *bits)
{
    const size_t lowest = (size_t)__builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return lowest;
}

/* A gene's shares, as they are added from the lowest. */
typedef struct {
    rank_sum ranks;
    double sums[2];
    const size_t *high_order;
    size_t high_added;
} ranking;

static inline void add_share(ranking *sofar, double share, const uint32_t tied[2])
{
    rank_sum_add(&sofar->ranks, tied[0], tied[1]);
    sofar->sums[0] += share * tied[0];
    sofar->sums[1] += share * tied[1];
}

/* Adds the shares of high counts that are under `limit`, and counts those that equal it in `tied`.
 */
static inline void add_high_shares(const share_tally *tally, double limit, uint32_t tied[2],
                                   ranking *sofar)
{
    uint32_t own[2] = {0};
    for (; sofar->high_added < tally->high_count; sofar->high_added++) {
        const size_t *next = sofar->high_order + sofar->high_added;
        const double share = tally->high_shares[*next];
        if (share > limit) {
            return;
        }
        (share == limit ? tied : own)[tally->high_is_second[*next]]++;
        if (share < limit &&
            (sofar->high_added + 1 == tally->high_count || tally->high_shares[next[1]] > share)) {
            add_share(sofar, share, own);
            own[0] = own[1] = 0;
        }
    }
}

/* Of the cells that have reads. */
static ranking rank_shares(const comparison *compared, share_tally *tally)
{
    arena scratch = {0};
    ranking sofar = {.high_order = tally->high_count
                                       ? order_of(&scratch, tally->high_shares, tally->high_count)
                                       : NULL};
    for (size_t i = 0; i <= compared->share_count / WORD_BITS / WORD_BITS; i++) {
        while (tally->taken_words[i]) {
            const size_t word = i * WORD_BITS + take_lowest(&tally->taken_words[i]);
            while (tally->taken[word]) {
                const size_t place = word * WORD_BITS + take_lowest(&tally->taken[word]);
                uint32_t *tied = tally->tallies[place];
                add_high_shares(tally, compared->shares[place], tied, &sofar);
                add_share(&sofar, compared->shares[place], tied);
                tied[0] = tied[1] = 0;
            }
        }
    }
    add_high_shares(tally, HUGE_VAL, (uint32_t[2]){0}, &sofar);
    arena_free(&scratch);
    return sofar;
}

/* The log keeps the order, so the cells are ranked by the gene's share of their reads. */
static void test_gene(const comparison *compared, size_t gene, share_tally *tally)
{
    const double scale = 1e4;
    tally_shares(compared, &compared->cells->genes[gene], tally);
    const ranking seen = rank_shares(compared, tally);
    const double sizes[] = {(double)compared->sizes[0], (double)compared->sizes[1]};
    rank_sum ranks = {0};
    rank_sum_add(&ranks, compared->sizes[0] - (size_t)seen.ranks.sizes[0],
                 compared->sizes[1] - (size_t)seen.ranks.sizes[1]);
    rank_sum_join(&ranks, &seen.ranks);

    gene_results *results = compared->results;
    results->mean[gene] = cells_mean(compared->cells, gene);
    results->log2fc[gene] =
        log2((scale * seen.sums[1] + 1) / sizes[1]) - log2((scale * seen.sums[0] + 1) / sizes[0]);
    results->statistic[gene] = ranks.u;
    results->pvalue[gene] = rank_sum_pvalue(&ranks);
    results->extras[0].values[gene] = ranks.u / (sizes[0] * sizes[1]);
}

static void test_genes(void *argument, size_t begin, size_t end)
{
    const comparison *compared = argument;
    const size_t words = compared->share_count / WORD_BITS + 1;
    arena scratch = {0};
    share_tally tally = {.tallies =
                             arena_allocate(&scratch, compared->share_count, sizeof *tally.tallies),
                         .taken = NEW(&scratch, uint64_t, words),
                         .taken_words = NEW(&scratch, uint64_t, words / WORD_BITS + 1),
                         .lows = NEW_UNSET(&scratch, low_share, compared->cells->cells),
                         .high_shares = NEW_UNSET(&scratch, double, compared->cells->cells),
                         .high_is_second = NEW_UNSET(&scratch, bool, compared->cells->cells)};
    for (size_t gene = begin; gene < end; gene++) {
        test_gene(compared, gene, &tally);
    }
    arena_free(&scratch);
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    const cell_table *cells = call->shared->cells;
    if (cells->covariate_count > 0) {
        return BAD_INPUT(why, NOWHERE, "cell-wilcoxon compares two groups, with no covariates");
    }
    bool *is_second = NEW(call->memory, bool, cells->cells);
    comparison compared = {.cells = cells, .is_second = is_second, .results = results};
    for (size_t i = 0; i < cells->cells; i++) {
        is_second[i] = call->shared->model->group_of[cells->column_of[i]] == 1;
        compared.sizes[is_second[i]]++;
    }
    order_low_shares(call->memory, &compared);
    results_add_column(call->memory, results, "auc");
    parallel_for(results->genes, test_genes, &compared);
    method_note(call, "it takes the cells for independent replicates, so it calls genes that "
                      "differ only from sample to sample, and its FDR does not hold");
    return STATUS_OK;
}

const method cell_wilcoxon_method = {
    .name = "cell-wilcoxon",
    .summary = "Wilcoxon rank-sum test on single cells, which ignores their samples",
    .citation = "Mann and Whitney 1947, Annals of Mathematical Statistics 18:50",
    .follows = "presto 1.0.0",
    .revision = 1,
    .options = (const option_spec[]){{0}},
    .designs = TAKES_TWO_GROUPS,
    .least_group_size = 1,
    .takes_cells = true,
    .run = run};
