#include "methods/registry.h"

#include "base/parallel.h"
#include "methods/sam/relabelled.h"
#include "numeric/distributions/special.h"
#include "numeric/fitting/maximize.h"
#include "numeric/order.h"
#include "numeric/smoothing/natural_spline.h"
#include "stats/normalize/poisson_fit.h"

#include <float.h>

enum {
    MOST_BINS = 10,
    LEAST_BIN_GENES = 20
};

static const double least_root = 0.5;
static const double most_root = 5.5;

/* Genes of similar totals. */
typedef struct {
    count_table logs;
    count_table transformed;
    double *shares;
    double root;
} gene_bin;

/* The log of the misfit of the counts' nth roots, over the Poisson's. */
static double excess_misfit(void *context, double root)
{
    const gene_bin *bin = context;
    const size_t count = bin->logs.genes * bin->logs.samples;
    for (size_t i = 0; i < count; i++) {
        bin->transformed.values[i] = bin->logs.values[i] * (1 / root);
    }
    take_exponentials(bin->transformed.values, count);
    return log((poisson_fit(&bin->transformed, bin->shares) + 1e-9) /
               (double)(bin->logs.samples - 1));
}

static void find_roots(void *context, size_t begin, size_t end)
{
    gene_bin *bins = context;
    for (gene_bin *bin = bins + begin; bin < bins + end; bin++) {
        take_logs(bin->logs.values, bin->logs.genes * bin->logs.samples);
        bin->root = falling_root(excess_misfit, bin, least_root, most_root, 4e-3);
    }
}

/* The root that makes counts as variable as Poisson ones, as a spline in their log mean. */
static natural_spline fit_roots(arena *memory, const count_table *counts, const double *log_means)
{
    const size_t *order = order_of(memory, log_means, counts->genes);
    const size_t count =
        (size_t)fmin(fmax((double)counts->genes / (double)LEAST_BIN_GENES, 1), MOST_BINS);
    gene_bin bins[MOST_BINS];
    double x[MOST_BINS] = {0};
    double roots[MOST_BINS];
    for (size_t i = 0; i < count; i++) {
        const size_t first = counts->genes * i / count;
        const size_t size = counts->genes * (i + 1) / count - first;
        bins[i].logs = counts_select_genes(memory, counts, order + first, size);
        bins[i].transformed = counts_like(memory, &bins[i].logs);
        bins[i].shares = NEW(memory, double, counts->samples);
        for (size_t j = 0; j < size; j++) {
            x[i] += log_means[order[first + j]] / (double)size;
        }
    }
    parallel_for(count, find_roots, bins);
    double knots[4];
    const size_t knot_count = count < COUNT_OF(knots) ? count : COUNT_OF(knots);
    for (size_t i = 0; i < knot_count; i++) {
        knots[i] = quantile_of_sorted(x, count, (double)i / fmax((double)knot_count - 1, 1));
    }
    for (size_t i = 0; i < count; i++) {
        roots[i] = bins[i].root;
    }
    natural_spline spline = natural_spline_on(knots, knot_count);
    natural_spline_fit(&spline, x, roots, count);
    return spline;
}

/* Replaces the counts by their roots, and returns each gene's. */
static double *transform(arena *memory, const count_table *counts)
{
    double *roots = NEW(memory, double, counts->genes);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        roots[gene] = log(mean_of(counts_row(counts, gene), counts->samples));
    }
    const natural_spline spline = fit_roots(memory, counts, roots);
    take_logs(counts->values, counts->genes * counts->samples);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        roots[gene] = fmin(fmax(natural_spline_at(&spline, roots[gene]), least_root), most_root);
        for (size_t i = 0; i < counts->samples; i++) {
            counts_row(counts, gene)[i] /= roots[gene];
        }
    }
    take_exponentials(counts->values, counts->genes * counts->samples);
    return roots;
}

typedef struct {
    relabelled test;
    const double *roots;
    double *shares; /* NULL if each gene takes its root of the size factors */
} scoring;

static void score_genes(void *context, size_t begin, size_t end)
{
    const scoring *job = context;
    const relabelled *test = &job->test;
    const size_t samples = test->counts.samples;
    arena scratch = {0};
    const size_t orders = test->permutations + 1;
    double *expected = NEW(&scratch, double, samples);
    double *shares = NEW(&scratch, double, (test->layout.groups * orders)); /* by group and order */
    double *sums = NEW(&scratch, double, (test->layout.groups * orders));
    for (size_t gene = begin; gene < end; gene++) {
        const double *values = counts_row(&test->counts, gene);
        const bool has_new_shares = !job->shares || gene == begin;
        for (size_t i = 0; has_new_shares && i < samples; i++) {
            expected[i] = job->shares ? job->shares[i]
                                      : pow(test->scaled->size_factors[i], 1 / job->roots[gene]);
        }
        if (has_new_shares) {
            relabelled_sums(test, expected, shares);
        }
        relabelled_sums(test, values, sums);
        const double total = sum_of(values, samples);
        const double scale = total / sum_of(expected, samples);
        for (size_t order = 0; order < orders; order++) {
            double score = 0;
            double gap_left = 0;
            double wanted_left = total;
            for (size_t group = 1; group < test->layout.groups; group++) {
                const double wanted = scale * shares[group * orders + order];
                const double gap = sums[group * orders + order] - wanted;
                score += gap * gap / wanted;
                gap_left -= gap;
                wanted_left -= wanted;
            }
            test->statistics[order * test->counts.genes + gene] =
                score + gap_left * gap_left / wanted_left;
        }
    }
    arena_free(&scratch);
}

/* The share of null genes, from the permuted scores of the middle half of the genes. */
static double null_share(arena *memory, const relabelled *test, const size_t *order,
                         const double *sorted)
{
    const size_t genes = test->counts.genes;
    double *middle = NEW_UNSET(memory, double, genes * test->permutations);
    size_t count = 0;
    for (size_t turn = 1; turn <= test->permutations; turn++) {
        for (size_t rank = genes / 4; rank < genes - genes / 4; rank++) {
            middle[count++] = test->statistics[turn * genes + order[rank]];
        }
    }
    const double median = quantile_of(middle, count, 0.5);
    return fmin(2 * (double)count_up_to(sorted, genes, median) / (double)genes, 1);
}

/* Permuting a DE gene overdisperses its scores, so only the genes taken for null are pooled. */
static void estimate_fdr(arena *memory, const relabelled *test, gene_results *results)
{
    const size_t genes = test->counts.genes;
    const size_t *order = order_of(memory, test->statistics, genes);
    double *sorted = NEW(memory, double, genes);
    for (size_t rank = 0; rank < genes; rank++) {
        sorted[rank] = test->statistics[order[rank]] * (1 - 1e-9);
    }
    const size_t nulls =
        (size_t)fmax(ceil(null_share(memory, test, order, sorted) * (double)genes), 1);
    double *permuted = NEW(memory, double, nulls);
    size_t *places = NEW(memory, size_t, nulls);
    size_t *beaten = NEW(memory, size_t, genes + 1);
    for (size_t turn = 1; turn <= test->permutations; turn++) {
        for (size_t rank = 0; rank < nulls; rank++) {
            permuted[rank] = test->statistics[turn * genes + order[rank]] + DBL_MIN;
        }
        count_below_each(sorted, genes, permuted, nulls, places);
        for (size_t rank = 0; rank < nulls; rank++) {
            beaten[places[rank]]++;
        }
    }
    const double pooled = (double)(nulls * test->permutations);
    double as_large = pooled;
    double least = 1;
    for (size_t rank = 0; rank < genes; rank++) {
        const size_t gene = test->genes[order[rank]];
        as_large -= (double)beaten[rank];
        least = fmin(least, as_large / (double)(test->permutations * (genes - rank)));
        results->statistic[gene] = test->statistics[order[rank]];
        results->score[gene] = results->statistic[gene];
        results->pvalue[gene] = (as_large + 1) / (pooled + 1);
        results->padj[gene] = least;
    }
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    scoring job = {0};
    TRY(relabelled_start(call, results, &job.test, why));
    const count_table *counts = &job.test.counts;
    job.roots = transform(call->memory, counts);
    if (job.test.scaled->kind == NORMALIZATION_POISSON_FIT) {
        job.shares = NEW(call->memory, double, counts->samples);
        poisson_fit(counts, job.shares);
    }
    parallel_for(counts->genes, score_genes, &job);
    estimate_fdr(call->memory, &job.test, results);
    return STATUS_OK;
}

const method poissonseq_method = {
    .name = "poissonseq",
    .summary = "Poisson score test of power-transformed counts, with a permutation FDR",
    .citation = "Li, Witten, Johnstone and Tibshirani 2012, Biostatistics 13:523",
    .follows = "PoissonSeq 1.1.2",
    .revision = 3,
    .options = (const option_spec[]){NORMALIZATION_OPTION("poisson-fit"), RELABELLINGS_OPTION, {0}},
    .designs = TAKES_GROUPS,
    .least_group_size = 1,
    .needs_residual_df = true,
    .draws_at_random = true,
    .run = run};
