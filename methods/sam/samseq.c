#include "methods/registry.h"

#include "base/parallel.h"
#include "base/stream.h"
#include "methods/sam/relabelled.h"
#include "methods/sam/sam_fdr.h"
#include "numeric/distributions/draw.h"
#include "numeric/order.h"

typedef struct {
    relabelled test;
    size_t resamples;
    digest key;
} resampling;

/* Of values that all differ, by sample and then by resample. The ranks count from 0. */
static void rank_resamples(const double *values, size_t samples, size_t resamples, double *ranks)
{
    enum {
        FEW = 100
    };
    if (samples <= FEW) {
        KERNEL_FOR(count_lower_rows, simd_active())(values, samples, resamples, ranks);
        return;
    }
    for (size_t turn = 0; turn < resamples; turn++) {
        arena scratch = {0};
        double *own = NEW_UNSET(&scratch, double, samples);
        for (size_t i = 0; i < samples; i++) {
            own[i] = values[i * resamples + turn];
        }
        const size_t *order = order_of(&scratch, own, samples);
        for (size_t rank = 0; rank < samples; rank++) {
            ranks[order[rank] * resamples + turn] = (double)rank;
        }
        arena_free(&scratch);
    }
}

/* Wilcoxon's rank sum, or Kruskal and Wallis's statistic. */
static void add_statistics(const relabelled *test, size_t gene, const double *ranks, double weight,
                           double *sums)
{
    const double samples = (double)test->layout.samples;
    const bool has_two = test->layout.groups == 2;
    relabelled_sums(test, ranks, sums);
    for (size_t group = has_two; group < test->layout.groups; group++) {
        const double scale =
            12 / ((double)grouping_size(&test->layout, group) * samples * (samples + 1));
        const double *own = sums + group * (test->permutations + 1);
        for (size_t order = 0; order <= test->permutations; order++) {
            test->statistics[order * test->counts.genes + gene] +=
                (has_two ? own[order] : scale * own[order] * own[order]) / weight;
        }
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
    double *drawn = NEW(&scratch, double, (job->resamples * samples));
    double *all_ranks = NEW(&scratch, double, (job->resamples * samples));
    double *sums = NEW(&scratch, double, (test->permutations + 1) * test->layout.groups);
    double *ranks = NEW(&scratch, double, samples);
    for (size_t gene = begin; gene < end; gene++) {
        stream source;
        gsl_rng *random = stream_open(&source, job->key, "resampling", test->genes[gene]);
        for (size_t place = 0; place < samples; place++) {
            const size_t i = test->layout.members[place];
            draw_untied_poissons(random, counts_row(&test->counts, gene)[i] * typical / factors[i],
                                 job->resamples, drawn + i * job->resamples);
        }
        rank_resamples(drawn, samples, job->resamples, all_ranks);
        /* A rank sum is linear, so the ranks of all resamples can be added first. */
        const size_t together = test->layout.groups == 2 ? job->resamples : 1;
        for (size_t turn = 0; turn < job->resamples; turn += together) {
            for (size_t i = 0; i < samples; i++) {
                ranks[i] = sum_of(all_ranks + i * job->resamples + turn, together) -
                           0.5 * (double)(together * (samples - 1));
            }
            add_statistics(test, gene, ranks, (double)job->resamples, sums);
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
    .revision = 3,
    .options = samseq_options,
    .designs = TAKES_GROUPS,
    .least_group_size = 2,
    .draws_at_random = true,
    .run = run};
