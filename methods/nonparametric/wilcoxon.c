#include "methods/registry.h"

#include "methods/common/rank_sums.h"
#include "methods/nonparametric/two_groups.h"
#include "numeric/order.h"
#include "stats/normalize/scaling.h"

enum {
    EXACT_BELOW = 50
};

/* P(U <= u) for u up to m n, from the number of ways that each u arises:
 * ways(i, j, u) = ways(i - 1, j, u - j) + ways(i, j - 1, u). */
static double *exact_cdf(arena *memory, size_t m, size_t n)
{
    const size_t width = m * n + 1;
    double *ways = NEW(memory, double, (m + 1) * width);
    for (size_t i = 0; i <= m; i++) {
        ways[i * width] = 1;
    }
    for (size_t j = 1; j <= n; j++) {
        for (size_t i = 1; i <= m; i++) {
            for (size_t u = j; u <= i * j; u++) {
                ways[i * width + u] += ways[(i - 1) * width + u - j];
            }
        }
    }
    double *cdf = ways + m * width;
    const double total = sum_of(cdf, width);
    double below = 0;
    for (size_t u = 0; u < width; u++) {
        below += cdf[u];
        cdf[u] = below / total;
    }
    return cdf;
}

static test_outcome rank_sum_test(const void *context, const two_group_gene *gene)
{
    const double *cdf = context;
    double *first = gene->values;
    double *second = first + gene->first_size;
    const size_t second_size = gene->size - gene->first_size;
    sort_numbers(first, gene->first_size);
    sort_numbers(second, second_size);

    rank_sum ranks = {0};
    for (size_t i = 0, j = 0; i < gene->first_size || j < second_size;) {
        const bool from_first = j == second_size || (i < gene->first_size && first[i] < second[j]);
        const double least = from_first ? first[i] : second[j];
        const size_t i_start = i;
        const size_t j_start = j;
        while (i < gene->first_size && first[i] == least) {
            i++;
        }
        while (j < second_size && second[j] == least) {
            j++;
        }
        rank_sum_add(&ranks, i - i_start, j - j_start);
    }
    if (cdf && ranks.tie_term == 0) {
        const double nearer_tail = fmin(ranks.u, ranks.sizes[0] * ranks.sizes[1] - ranks.u);
        return (test_outcome){ranks.u, fmin(2 * cdf[(size_t)nearer_tail], 1)};
    }
    return (test_outcome){ranks.u, rank_sum_pvalue(&ranks)};
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    const size_t *sizes = call->shared->model->group_sizes;
    const bool is_exact = sizes[0] < EXACT_BELOW && sizes[1] < EXACT_BELOW;
    const two_group_test test = {.test = rank_sum_test,
                                 .context =
                                     is_exact ? exact_cdf(call->memory, sizes[0], sizes[1]) : NULL};
    return two_groups_run(call, test, results, why);
}

const method wilcoxon_method = {
    .name = "wilcoxon",
    .summary = "Wilcoxon rank-sum test on normalised counts",
    .citation = "Mann and Whitney 1947, Annals of Mathematical Statistics 18:50",
    .follows = "R 4.2.2",
    .revision = 2,
    .options = (const option_spec[]){NORMALIZATION_OPTION("tmm"), {0}},
    .designs = TAKES_TWO_GROUPS,
    .least_group_size = 1,
    .run = run};
