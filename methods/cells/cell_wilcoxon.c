#include "methods/registry.h"

#include "base/parallel.h"
#include "methods/common/rank_sums.h"
#include "numeric/order.h"

typedef struct {
    const cell_table *cells;
    const bool *is_second; /* by cell */
    size_t sizes[2];
    gene_results *results;
} comparison;

/* The log keeps the order, so the cells are ranked by the gene's share of their reads. */
static void test_gene(const comparison *compared, size_t gene)
{
    const double scale = 1e4;
    const gene_cells *seen = &compared->cells->genes[gene];
    arena scratch = {0};
    double *shares = NEW_UNSET(&scratch, double, seen->cells);
    double sums[2] = {0};
    size_t zeros[2] = {compared->sizes[0], compared->sizes[1]};
    for (size_t i = 0; i < seen->cells; i++) {
        const cell_count own = seen->counts[i];
        shares[i] = own.count / compared->cells->totals[own.cell];
        sums[compared->is_second[own.cell]] += shares[i];
        zeros[compared->is_second[own.cell]]--;
    }
    const size_t *order = order_of(&scratch, shares, seen->cells);
    rank_sum ranks = {0};
    rank_sum_add(&ranks, zeros[0], zeros[1]);
    for (size_t begin = 0, end = 0; begin < seen->cells; begin = end) {
        size_t seconds = 0;
        do {
            seconds += compared->is_second[seen->counts[order[end++]].cell];
        } while (end < seen->cells && shares[order[end]] == shares[order[begin]]);
        rank_sum_add(&ranks, end - begin - seconds, seconds);
    }
    arena_free(&scratch);

    gene_results *results = compared->results;
    const double sizes[] = {(double)compared->sizes[0], (double)compared->sizes[1]};
    results->mean[gene] = cells_mean(compared->cells, gene);
    results->log2fc[gene] =
        log2((scale * sums[1] + 1) / sizes[1]) - log2((scale * sums[0] + 1) / sizes[0]);
    results->statistic[gene] = ranks.u;
    results->pvalue[gene] = rank_sum_pvalue(&ranks);
    results->extras[0].values[gene] = ranks.u / (sizes[0] * sizes[1]);
}

static void test_genes(void *argument, size_t begin, size_t end)
{
    for (size_t gene = begin; gene < end; gene++) {
        test_gene(argument, gene);
    }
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
