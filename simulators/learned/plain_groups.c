#include "simulators/learned/plain_groups.h"

#include "base/text.h"
#include "numeric/order.h"
#include "stats/describe/log_values.h"
#include "stats/normalize/scaling.h"

#include <gsl/gsl_math.h>

enum {
    MOST_USED_SAMPLES = 200,
    MOST_CLUSTERS = 8,
    MOST_LISTED_SAMPLES = 4,
    LEAST_GENES = 50,
    VARIANCE_PRIOR_DF = 4
};
#define LEAST_MEAN 20.0
#define PRIOR_COUNT 5.0
#define LEAST_DEVIATIONS 3.0
#define LEAST_SHARE_APART 0.03
/* Among samples of one condition, two often resemble each other. */
#define LEAST_SHARE_APART_FOR_A_PAIR 0.1

/* The well-expressed genes, as logs of normalised counts. */
static status log_expression(arena *memory, const count_table *counts, count_table *logs,
                             problem *why)
{
    const size_t samples = GSL_MIN(counts->samples, MOST_USED_SAMPLES);
    size_t *used = NEW(memory, size_t, samples);
    for (size_t i = 0; i < samples; i++) {
        used[i] = i * counts->samples / samples;
    }
    workspace shared = {.memory = memory,
                        .counts = counts_select_samples(memory, counts, used, samples)};
    const scaling *scaled = NULL;
    TRY(scaling_of(&shared, NORMALIZATION_TMM, &scaled, why));
    *logs = counts_like(memory, &shared.counts);
    logs->genes = 0;
    for (size_t gene = 0; gene < counts->genes; gene++) {
        double *row = counts_row(logs, logs->genes);
        scaling_normalize(scaled, &shared.counts, gene, row);
        if (mean_of(row, samples) >= LEAST_MEAN) {
            for (size_t i = 0; i < samples; i++) {
                row[i] = log(row[i] + PRIOR_COUNT);
            }
            logs->genes++;
        }
    }
    return STATUS_OK;
}

/* A cluster goes by its first sample. */
typedef struct {
    size_t samples;
    size_t *cluster_of;
    size_t *sizes;     /* 0 for a sample that is not the first of its cluster */
    double *distances; /* samples x samples: summed over the pairs of two clusters' samples */
} clustering;

static clustering start_clustering(arena *memory, const count_table *logs)
{
    const size_t samples = logs->samples;
    const clustering tree = {samples, all_positions(memory, samples), NEW(memory, size_t, samples),
                             squared_distances(memory, logs)};
    for (size_t i = 0; i < samples; i++) {
        tree.sizes[i] = 1;
    }
    return tree;
}

static void join_nearest(clustering *tree)
{
    const size_t samples = tree->samples;
    size_t kept = 0;
    size_t joined = 0;
    double least = HUGE_VAL;
    for (size_t i = 0; i < samples; i++) {
        for (size_t j = i + 1; j < samples; j++) {
            const double pairs = (double)(tree->sizes[i] * tree->sizes[j]);
            if (pairs > 0 && tree->distances[i * samples + j] / pairs < least) {
                least = tree->distances[i * samples + j] / pairs;
                kept = i;
                joined = j;
            }
        }
    }
    for (size_t i = 0; i < samples; i++) {
        tree->distances[kept * samples + i] += tree->distances[joined * samples + i];
        tree->distances[i * samples + kept] = tree->distances[kept * samples + i];
        tree->cluster_of[i] = tree->cluster_of[i] == joined ? kept : tree->cluster_of[i];
    }
    tree->sizes[kept] += tree->sizes[joined];
    tree->sizes[joined] = 0;
}

/* The clusters that are large enough to be groups; the others are outliers. */
typedef struct {
    size_t count;
    size_t samples;
    bool has_a_pair;
    size_t clusters[MOST_CLUSTERS];
} group_list;

static group_list large_clusters(const clustering *tree)
{
    group_list groups = {0};
    for (size_t i = 0; i < tree->samples; i++) {
        if (tree->sizes[i] >= 2 && 10 * tree->sizes[i] >= tree->samples) {
            groups.clusters[groups.count++] = i;
            groups.samples += tree->sizes[i];
            groups.has_a_pair |= tree->sizes[i] == 2;
        }
    }
    return groups;
}

/* Sets each group's mean, and returns the sum of squares about them. */
static double fit_means(const double *row, const clustering *tree, const group_list *groups,
                        double *means)
{
    double squares = 0;
    for (size_t group = 0; group < groups->count; group++) {
        const size_t cluster = groups->clusters[group];
        double sum = 0;
        for (size_t i = 0; i < tree->samples; i++) {
            const double own = tree->cluster_of[i] == cluster ? row[i] : 0;
            sum += own;
            squares += own * own;
        }
        means[group] = sum / (double)tree->sizes[cluster];
        squares -= sum * means[group];
    }
    return squares;
}

static double least_share_apart(arena *memory, const count_table *logs, const clustering *tree,
                                const group_list *groups)
{
    const size_t count = groups->count;
    const double df = (double)(groups->samples - count);
    double *means = NEW(memory, double, logs->genes *count);
    double *squares = NEW(memory, double, logs->genes);
    for (size_t gene = 0; gene < logs->genes; gene++) {
        squares[gene] = fit_means(counts_row(logs, gene), tree, groups, means + gene * count);
    }
    const double prior_squares = (double)VARIANCE_PRIOR_DF * mean_of(squares, logs->genes) / df;
    double least = 1;
    for (size_t first = 0; first < count; first++) {
        for (size_t second = first + 1; second < count; second++) {
            double apart = 0;
            for (size_t gene = 0; gene < logs->genes; gene++) {
                const double sd =
                    sqrt((squares[gene] + prior_squares) / (df + (double)VARIANCE_PRIOR_DF));
                const double gap = fabs(means[gene * count + first] - means[gene * count + second]);
                apart += gap > fmax(log(2), LEAST_DEVIATIONS * sd);
            }
            least = fmin(least, apart / (double)logs->genes);
        }
    }
    return least;
}

static const char *list_samples(arena *memory, const count_table *logs, const clustering *tree,
                                size_t cluster)
{
    const char *names[MOST_LISTED_SAMPLES];
    size_t listed = 0;
    for (size_t i = 0; i < tree->samples && listed < MOST_LISTED_SAMPLES; i++) {
        if (tree->cluster_of[i] == cluster) {
            names[listed++] = logs->sample_names[i];
        }
    }
    const char *list = text_join(memory, names, listed, ", ");
    const size_t more = tree->sizes[cluster] - listed;
    return more > 0 ? text_format(memory, "%s and %zu more", list, more) : list;
}

/* Of the cuts that give plain groups, takes the finest that leaves out fewest samples. */
static void search_cuts(arena *memory, arena *scratch, const count_table *logs, plain_groups *found)
{
    clustering tree = start_clustering(scratch, logs);
    size_t grouped = 0;
    for (size_t clusters = logs->samples - 1; clusters >= 2; clusters--) {
        join_nearest(&tree);
        const group_list groups =
            clusters <= MOST_CLUSTERS ? large_clusters(&tree) : (group_list){0};
        if (groups.count < 2 || 4 * groups.samples < 3 * logs->samples ||
            groups.samples <= grouped) {
            continue;
        }
        const double share = least_share_apart(scratch, logs, &tree, &groups);
        if (share >= (groups.has_a_pair ? LEAST_SHARE_APART_FOR_A_PAIR : LEAST_SHARE_APART)) {
            grouped = groups.samples;
            *found = (plain_groups){groups.count, NEW(memory, const char *, groups.count), share};
            for (size_t group = 0; group < groups.count; group++) {
                found->lists[group] = list_samples(memory, logs, &tree, groups.clusters[group]);
            }
        }
    }
}

status plain_groups_find(arena *memory, const count_table *counts, plain_groups *found,
                         problem *why)
{
    *found = (plain_groups){0};
    arena scratch = {0};
    count_table logs = {0};
    const status result = log_expression(&scratch, counts, &logs, why);
    if (result == STATUS_OK && logs.genes >= LEAST_GENES) {
        search_cuts(memory, &scratch, &logs, found);
    }
    arena_free(&scratch);
    return result;
}
