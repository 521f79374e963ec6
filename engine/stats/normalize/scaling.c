#include "stats/normalize/scaling.h"

#include "base/parallel.h"
#include "numeric/order.h"
#include "stats/grouping.h"
#include "stats/normalize/cqn.h"
#include "stats/normalize/poisson_fit.h"
#include "stats/normalize/trimmed_mean.h"

#include <float.h>

const char *const normalization_names[] = {NORMALIZATION_NAMES, "cqn-unequal", NULL};

/* The estimators give each sample's depth up to one common factor. */
typedef struct {
    const count_table *counts;
    const double *totals;
    const size_t *seen; /* the genes with any reads */
    size_t seen_count;
    reference_sample reference;  /* TMM's */
    const double *log_reference; /* per seen gene, for the medians of ratios */
    double *depths;
} estimate;

/* The seen genes' counts in some neighbouring samples, one sample after another. */
static double *seen_counts(arena *memory, const estimate *job, size_t first, size_t samples)
{
    const size_t genes = job->seen_count;
    double *columns = NEW_UNSET(memory, double, genes *samples);
    for (size_t i = 0; i < genes; i++) {
        const double *counts = counts_row(job->counts, job->seen[i]) + first;
        /* The processor does not foresee rows that are far apart. */
        const double *later =
            counts_row(job->counts, job->seen[i + 16 < genes ? i + 16 : i]) + first;
        __builtin_prefetch(later);
        __builtin_prefetch(later + samples - 1);
        for (size_t sample = 0; sample < samples; sample++) {
            columns[sample * genes + i] = counts[sample];
        }
    }
    return columns;
}

/* May overwrite the sample's seen counts. */
typedef double depth_finder(const estimate *job, size_t sample, double *counts);

typedef struct {
    const estimate *job;
    depth_finder *find;
} depth_search;

/* Samples are taken in batches, as one alone uses little of each cache line that it reads. */
enum {
    BATCH = 6
};

static void find_some_depths(void *context, size_t begin, size_t end)
{
    const depth_search *search = context;
    const estimate *job = search->job;
    for (size_t first = begin * BATCH; first < end * BATCH; first += BATCH) {
        const size_t left = job->counts->samples - first;
        const size_t samples = left < BATCH ? left : BATCH;
        arena scratch = {0};
        double *columns = seen_counts(&scratch, job, first, samples);
        for (size_t i = 0; i < samples; i++) {
            job->depths[first + i] = search->find(job, first + i, columns + i * job->seen_count);
        }
        arena_free(&scratch);
    }
}

static void find_depths(const estimate *job, depth_finder *find)
{
    parallel_for((job->counts->samples + BATCH - 1) / BATCH, find_some_depths,
                 &(depth_search){job, find});
}

static double upper_quartile(const estimate *job, size_t sample, double *counts)
{
    (void)sample;
    return quantile_of(counts, job->seen_count, 0.75);
}

static double sum_of_roots(const count_table *counts, size_t sample)
{
    double sum = 0;
    for (size_t gene = 0; gene < counts->genes; gene++) {
        sum += sqrt(counts_row(counts, gene)[sample]);
    }
    return sum;
}

/* The sample with the most typical upper quartile or, in a sparse table, the richest one. Ties are
 * settled by the counts, not by the order of the columns. */
static size_t tmm_reference(arena *memory, const estimate *job)
{
    const size_t samples = job->counts->samples;
    find_depths(job, upper_quartile);
    const size_t *order = samples_by_content(memory, job->counts);
    double *shares = NEW(memory, double, samples);
    for (size_t i = 0; i < samples; i++) {
        shares[i] = job->depths[order[i]] / job->totals[order[i]];
    }
    const double typical = mean_of(shares, samples);
    const bool is_sparse = quantile_of(COPY(memory, double, shares, samples), samples, 0.5) == 0;
    size_t best = 0;
    double best_merit = -HUGE_VAL;
    for (size_t i = 0; i < samples; i++) {
        const double merit =
            is_sparse ? sum_of_roots(job->counts, order[i]) : -fabs(shares[i] - typical);
        if (merit > best_merit) {
            best = order[i];
            best_merit = merit;
        }
    }
    return best;
}

static double tmm_depth(const estimate *job, size_t sample, double *counts)
{
    const double total = job->totals[sample];
    return total * exp2(trimmed_mean_of_m(&job->reference, counts, total));
}

/* Log geometric means of the genes with no zero; NaN for the rest. If every gene has a zero, the
 * means of all genes' positive counts. */
static double *rle_reference(arena *memory, const estimate *job)
{
    const size_t samples = job->counts->samples;
    double *log_means = NEW(memory, double, job->seen_count);
    bool *is_complete = NEW(memory, bool, job->seen_count);
    bool any_complete = false;
    for (size_t i = 0; i < job->seen_count; i++) {
        const double *counts = counts_row(job->counts, job->seen[i]);
        size_t positive = 0;
        for (size_t sample = 0; sample < samples; sample++) {
            if (counts[sample] > 0) {
                positive++;
                log_means[i] += log(counts[sample]);
            }
        }
        log_means[i] /= (double)positive;
        is_complete[i] = positive == samples;
        any_complete |= is_complete[i];
    }
    for (size_t i = 0; any_complete && i < job->seen_count; i++) {
        log_means[i] = is_complete[i] ? log_means[i] : NOT_AVAILABLE;
    }
    return log_means;
}

/* The logs of the smallest library's counts; NaN for its zeros. */
static double *least_library_reference(arena *memory, const estimate *job)
{
    const size_t *order = samples_by_content(memory, job->counts);
    size_t least = order[0];
    for (size_t i = 1; i < job->counts->samples; i++) {
        least = job->totals[order[i]] < job->totals[least] ? order[i] : least;
    }
    double *logs = seen_counts(memory, job, least, 1);
    for (size_t i = 0; i < job->seen_count; i++) {
        logs[i] = logs[i] > 0 ? log(logs[i]) : NOT_AVAILABLE;
    }
    return logs;
}

static double median_ratio(const estimate *job, size_t sample, double *counts)
{
    (void)sample;
    double *ratios = counts;
    size_t count = 0;
    for (size_t i = 0; i < job->seen_count; i++) {
        if (counts[i] > 0 && !isnan(job->log_reference[i])) {
            ratios[count++] = log(counts[i]) - job->log_reference[i];
        }
    }
    return count ? exp(quantile_of(ratios, count, 0.5)) : 0;
}

static void estimate_depths(normalization kind, estimate *job)
{
    const count_table *counts = job->counts;
    arena scratch = {0};
    size_t *seen = NEW(&scratch, size_t, counts->genes);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        if (sum_reaches(counts_row(counts, gene), counts->samples, DBL_TRUE_MIN)) {
            seen[job->seen_count++] = gene;
        }
    }
    job->seen = seen;
    if (kind == NORMALIZATION_TMM) {
        const size_t reference = tmm_reference(&scratch, job);
        job->reference = reference_sample_new(&scratch, seen_counts(&scratch, job, reference, 1),
                                              job->seen_count, job->totals[reference]);
        find_depths(job, tmm_depth);
    } else if (kind == NORMALIZATION_RLE) {
        job->log_reference = rle_reference(&scratch, job);
        find_depths(job, median_ratio);
    } else if (kind == NORMALIZATION_UPPER_QUARTILE) {
        find_depths(job, upper_quartile);
    } else if (kind == NORMALIZATION_LEAST_LIBRARY) {
        job->log_reference = least_library_reference(&scratch, job);
        find_depths(job, median_ratio);
    } else if (kind == NORMALIZATION_POISSON_FIT) {
        const count_table with_reads = counts_select_genes(&scratch, counts, seen, job->seen_count);
        poisson_fit(&with_reads, job->depths);
    }
    arena_free(&scratch);
}

static status refuse_zeros(const count_table *counts, const double *sizes, const char *cause,
                           problem *why)
{
    for (size_t i = 0; i < counts->samples; i++) {
        if (sizes[i] == 0) {
            return BAD_INPUT(why, NOWHERE, "sample '%s' cannot be normalised: %s",
                             counts->sample_names[i], cause);
        }
    }
    return STATUS_OK;
}

static status scale_samples(workspace *shared, scaling *scaled, problem *why)
{
    arena *memory = shared->memory;
    const count_table *counts = &shared->counts;
    const size_t samples = counts->samples;
    const double *totals = workspace_totals(shared);
    const normalization kind = scaled->kind;
    estimate job = {
        .counts = counts, .totals = totals, .depths = COPY(memory, double, totals, samples)};
    if (kind != NORMALIZATION_NONE) {
        estimate_depths(kind, &job);
        TRY(refuse_zeros(counts, job.depths,
                         kind == NORMALIZATION_UPPER_QUARTILE
                             ? "its upper quartile is 0; filter the genes first"
                             : "it has no reads in the genes that set the scale",
                         why));
    }
    const double typical_depth = geometric_mean_of(job.depths, samples);
    const double typical_total = kind == NORMALIZATION_NONE ? mean_of(totals, samples) + 1
                                                            : geometric_mean_of(totals, samples);
    double *library_sizes = NEW(memory, double, samples);
    double *size_factors = NEW(memory, double, samples);
    for (size_t i = 0; i < samples; i++) {
        const double relative = kind == NORMALIZATION_NONE ? 1 : job.depths[i] / typical_depth;
        library_sizes[i] = relative * typical_total;
        size_factors[i] = kind == NORMALIZATION_RLE ? job.depths[i] : relative;
    }
    scaled->library_sizes = library_sizes;
    scaled->size_factors = size_factors;
    return STATUS_OK;
}

static status scale_entries(workspace *shared, scaling *scaled, problem *why)
{
    const count_table *counts = &shared->counts;
    double *sizes = NULL;
    TRY(cqn_library_sizes(shared, workspace_totals(shared), &sizes, why));
    const double typical_total = geometric_mean_of(workspace_totals(shared), counts->samples);
    double *factors = counts_like(shared->memory, counts).values;
    for (size_t i = 0; i < counts->genes * counts->samples; i++) {
        factors[i] = sizes[i] / typical_total;
    }
    *scaled = (scaling){scaled->kind, sizes, factors, counts->samples};
    return STATUS_OK;
}

DEFINE_SHARED_WORK(scalings, normalization, normalization_equal, scaling);

status scaling_of(workspace *shared, normalization kind, const scaling **scaled, problem *why)
{
    shared = shared->same_counts ? shared->same_counts : shared;
    /* The two forms of cqn differ only in their adjusted counts. */
    kind = normalization_is_cqn(kind) ? NORMALIZATION_CQN : kind;
    *scaled = scalings_find(shared, kind);
    if (*scaled) {
        return STATUS_OK;
    }
    if (kind != NORMALIZATION_NONE) {
        TRY(refuse_zeros(&shared->counts, workspace_totals(shared),
                         "it has no reads in the genes to test", why));
    }
    scaling *result = NEW(shared->memory, scaling, 1);
    result->kind = kind;
    TRY(kind == NORMALIZATION_CQN ? scale_entries(shared, result, why)
                                  : scale_samples(shared, result, why));
    scalings_keep(shared, kind, result);
    *scaled = result;
    return STATUS_OK;
}

void scaling_normalize(const scaling *scaled, const count_table *counts, size_t gene,
                       double *normalized)
{
    for (size_t i = 0; i < counts->samples; i++) {
        normalized[i] = counts_row(counts, gene)[i] / scaling_factors(scaled, gene)[i];
    }
}

scaling scaling_select_samples(arena *memory, const scaling *scaled, const count_table *counts,
                               const size_t *samples, size_t count)
{
    const size_t rows = scaled->stride ? counts->genes : 1;
    double *sizes = NEW(memory, double, rows *count);
    double *factors = NEW(memory, double, rows *count);
    for (size_t i = 0; i < rows * count; i++) {
        sizes[i] = scaling_sizes(scaled, i / count)[samples[i % count]];
        factors[i] = scaling_factors(scaled, i / count)[samples[i % count]];
    }
    return (scaling){scaled->kind, sizes, factors, scaled->stride ? count : 0};
}

count_table scaling_log_cpm(arena *memory, const scaling *scaled, const count_table *counts,
                            double prior, bool in_proportion)
{
    const size_t samples = counts->samples;
    const count_table logs = counts_unset_like(memory, counts);
    log_ratios_kernel *const take_log_ratios = KERNEL_FOR(log_ratios, simd_active());
    double *added = NEW(memory, double, samples);
    double *millions = NEW(memory, double, samples);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        if (gene == 0 || scaled->stride) {
            const double *sizes = scaling_sizes(scaled, gene);
            const double prior_rate = prior / mean_of(sizes, samples);
            for (size_t i = 0; i < samples; i++) {
                added[i] = in_proportion ? prior_rate * sizes[i] : prior;
                millions[i] = (sizes[i] + 2 * added[i]) / 1e6;
            }
        }
        take_log_ratios(counts_row(counts, gene), added, millions, samples,
                        counts_row(&logs, gene));
    }
    return logs;
}
