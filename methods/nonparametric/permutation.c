/* A random relabelling is a bit mask of the samples in the second group. A gene's sum over any mask
 * is a few look-ups in tables of its sums over each eight samples. */
#include "methods/registry.h"

#include "base/stream.h"
#include "methods/nonparametric/subset_sums.h"
#include "methods/nonparametric/two_groups.h"
#include "numeric/distributions/draw.h"
#include "numeric/distributions/special.h"
#include "numeric/order.h"
#include "stats/normalize/scaling.h"

enum {
    /* A gene is looked at after each batch, and dropped once it has this many hits. Its p-value is
     * then known to about 10%, and is far from the least that the permutations can give. */
    BATCH = 1000,
    ENOUGH_HITS = 100
};

typedef struct {
    size_t bytes; /* in one mask */
    size_t count;
    uint8_t *masks;
} relabellings;

static void set_mask(const relabellings *all, size_t index, const size_t *members, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        all->masks[index * all->bytes + members[i] / 8] |= (uint8_t)(1U << (members[i] % 8));
    }
}

static relabellings draw_relabellings(const method_call *call)
{
    const size_t samples = call->shared->model->samples;
    const size_t size = call->shared->model->group_sizes[1];
    relabellings all = {.bytes = (samples + 7) / 8,
                        .count = options_size(call->options, "permutations")};
    all.masks = NEW(call->memory, uint8_t, all.count * all.bytes);
    size_t *members = all_positions(call->memory, samples);
    stream source;
    gsl_rng *random = stream_open(&source, call->stream_key, "permutations", 0);
    for (size_t i = 0; i < all.count; i++) {
        draw_without_replacement(random, members, samples, size);
        set_mask(&all, i, members, size);
    }
    return all;
}

static void tabulate_sums(const double *values, size_t size, double *tables)
{
    for (size_t i = 0; i < size; i++) {
        double *table = tables + 256 * (i / 8);
        const size_t bit = (size_t)1 << (i % 8);
        for (size_t mask = 0; mask < bit; mask++) {
            table[bit + mask] = table[mask] + values[i];
        }
    }
}

typedef struct {
    double statistic;
    double bar; /* the size of a group's sum that makes a hit */
} observation;

/* Centres the gene's values, so that the two groups' sums differ only in sign. */
static observation observe(const two_group_gene *gene)
{
    const double mean = mean_of(gene->values, gene->size);
    for (size_t i = 0; i < gene->size; i++) {
        gene->values[i] -= mean;
    }
    const size_t second_size = gene->size - gene->first_size;
    const double sum = sum_of(gene->values + gene->first_size, second_size);
    /* Sums that are equal but for rounding are hits. */
    return (observation){.statistic =
                             sum * (1 / (double)gene->first_size + 1 / (double)second_size),
                         .bar = fabs(sum) - 1e-12 * mean * (double)gene->size};
}

static test_outcome test_all_relabellings(const void *context, const two_group_gene *gene)
{
    const observation seen = observe(gene);
    return (test_outcome){seen.statistic,
                          subset_share_beyond(context, gene->values, seen.bar, gene->scratch)};
}

static test_outcome test_random_relabellings(const void *context, const two_group_gene *gene)
{
    const relabellings *all = context;
    const observation seen = observe(gene);
    double *tables = gene->scratch;
    tabulate_sums(gene->values, gene->size, tables);

    size_t hits = 0;
    size_t tried = 0;
    while (tried < all->count && hits < ENOUGH_HITS) {
        const size_t end = tried + BATCH < all->count ? tried + BATCH : all->count;
        for (; tried < end; tried++) {
            double sum = 0;
            for (size_t byte = 0; byte < all->bytes; byte++) {
                sum += tables[256 * byte + all->masks[tried * all->bytes + byte]];
            }
            hits += fabs(sum) >= seen.bar ? 1 : 0;
        }
    }
    return (test_outcome){seen.statistic, (double)(hits + 1) / (double)(tried + 1)};
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    const design *model = call->shared->model;
    const size_t *sizes = model->group_sizes;
    const size_t smaller = sizes[0] < sizes[1] ? sizes[0] : sizes[1];
    const double possible = round(exp(log_choose((double)model->samples, (double)smaller)));
    if (possible <= options_number(call->options, "permutations")) {
        const subset_plan plan = subset_plan_new(call->memory, model->samples, smaller);
        const two_group_test complete = {test_all_relabellings, &plan, plan.scratch_bytes};
        return two_groups_run(call, complete, results, why);
    }
    const relabellings all = draw_relabellings(call);
    const two_group_test test = {.test = test_random_relabellings,
                                 .context = &all,
                                 .scratch_bytes = 256 * all.bytes * sizeof(double)};
    return two_groups_run(call, test, results, why);
}

static const option_spec permutation_options[] = {
    NORMALIZATION_OPTION("tmm"),
    {.name = "permutations",
     .type = OPTION_INTEGER,
     .fallback = "100000",
     .least = 1,
     .most = 1e7,
     .help = "the most relabellings tried; if there are no more than this, all are"},
    {0}};

const method permutation_method = {.name = "permutation",
                                   .cost = 10,
                                   .summary =
                                       "Permutation test of the difference of normalised means",
                                   .citation = "Besag and Clifford 1991, Biometrika 78:301",
                                   .revision = 2,
                                   .options = permutation_options,
                                   .designs = TAKES_TWO_GROUPS,
                                   .least_group_size = 1,
                                   .draws_at_random = true,
                                   .run = run};
