#include "methods/registry.h"

#include "base/parallel.h"
#include "base/stream.h"
#include "methods/sam/relabelled.h"
#include "methods/sam/sam_fdr.h"
#include "numeric/distributions/draw.h"
#include "numeric/order.h"

#include <string.h>

typedef struct {
    relabelled test;
    size_t resamples;
    digest key;
} resampling;

/* Adds the rank, less the mean rank, of each of some values that all differ. */
static void add_centred_ranks(const double *values, size_t count, double *ranks)
{
    enum {
        FEW = 48
    };
    const double centre = 0.5 * (double)(count - 1);
    if (count <= FEW) {
        for (size_t i = 0; i < count; i++) {
            size_t below = 0;
            for (size_t j = 0; j < count; j++) {
                below += values[j] < values[i] ? 1 : 0;
            }
            ranks[i] += (double)below - centre;
        }
        return;
    }
    arena scratch = {0};
    const size_t *order = order_of(&scratch, values, count);
    for (size_t rank = 0; rank < count; rank++) {
        ranks[order[rank]] += (double)rank - centre;
    }
    arena_free(&scratch);
}

/* Wilcoxon's rank sum, or Kruskal and Wallis's statistic. */
static void add_statistics(const relabelled *test, size_t gene, const double *ranks, double weight)
{
    const double samples = (double)test->layout.samples;
    for (size_t order = 0; order <= test->permutations; order++) {
        double statistic = test->layout.groups == 2 ? relabelled_sum(test, order, 1, ranks) : 0;
        for (size_t group = 0; test->layout.groups > 2 && group < test->layout.groups; group++) {
            const double sum = relabelled_sum(test, order, group, ranks);
            statistic += 12 * sum * sum /
                         ((double)grouping_size(&test->layout, group) * samples * (samples + 1));
        }
        test->statistics[order * test->counts.genes + gene] += statistic / weight;
    }
}

static void resample_genes(void *context, size_t begin, size_t end)
{
    const resampling *job = context;
    const relabelled *test = &job->test;
    const size_t samples = test->counts.samples;
    const double *factors = test->scaled->size_factors;
    const double typical = geometric_mean_of(factors, samples);
    arena scratch = {0};
    double *drawn = NEW(&scratch, double, samples);
    double *ranks = NEW(&scratch, double, samples);
    for (size_t gene = begin; gene < end; gene++) {
        stream source;
        gsl_rng *random = stream_open(&source, job->key, "resampling", test->genes[gene]);
        for (size_t turn = 1; turn <= job->resamples; turn++) {
            for (size_t place = 0; place < samples; place++) {
                const size_t i = test->layout.members[place];
                drawn[i] =
                    draw_poisson(random, counts_row(&test->counts, gene)[i] * typical / factors[i]);
                drawn[i] += 0.5 * gsl_rng_uniform(random);
            }
            add_centred_ranks(drawn, samples, ranks);
            /* A rank sum is linear, so the ranks of all resamples can be added first. */
            if (test->layout.groups > 2 || turn == job->resamples) {
                add_statistics(test, gene, ranks, (double)job->resamples);
                memset(ranks, 0, samples * sizeof *ranks);
            }
        }
    }
    arena_free(&scratch);
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    resampling job = {.resamples = options_size(call->options, "resamples"),
                      .key = call->stream_key};
    const relabelled *test = &job.test;
    TRY(relabelled_start(call, results, &job.test, why));
    parallel_for(test->counts.genes, resample_genes, &job);
    const double *qvalues = sam_qvalues(call->memory, test->statistics, test->counts.genes,
                                        test->permutations, test->layout.groups == 2);
    for (size_t i = 0; i < test->counts.genes; i++) {
        results->statistic[test->genes[i]] = test->statistics[i];
        results->score[test->genes[i]] = fabs(test->statistics[i]);
        results->padj[test->genes[i]] = qvalues[i];
    }
    return STATUS_OK;
}

static const option_spec samseq_options[] = {
    NORMALIZATION_OPTION("poisson-fit"),
    RELABELLINGS_OPTION,
    {.name = "resamples",
     .type = OPTION_INTEGER,
     .fallback = "20",
     .least = 1,
     .most = 10000,
     .help = "Poisson resamples at one depth, over which the statistic is averaged"},
    {0}};

const method samseq_method = {
    .name = "samseq",
    .cost = 10,
    .summary = "Rank statistic over Poisson resamples, with a permutation FDR",
    .citation = "Li and Tibshirani 2013, Statistical Methods in Medical Research 22:519",
    .follows = "samr 3.0",
    .revision = 2,
    .options = samseq_options,
    .designs = TAKES_GROUPS,
    .least_group_size = 2,
    .draws_at_random = true,
    .run = run};
