#include "data/truth.h"

#include "data/results.h"

#include <math.h>
#include <string.h>

gene_truth truth_all_null(arena *memory, size_t genes)
{
    return (gene_truth){.is_de = NEW(memory, bool, genes), .log2fc = NEW(memory, double, genes)};
}

double truth_de(const gene_truth *truth, size_t gene)
{
    return truth_is_known(truth, gene) ? (double)truth->is_de[gene] : NOT_AVAILABLE;
}

double truth_log2fc(const gene_truth *truth, size_t gene)
{
    return truth->log2fc && truth_is_known(truth, gene) ? truth->log2fc[gene] : NOT_AVAILABLE;
}

/* Copies a table's values to their place among all, which are made when the first has any. */
static double *stack_numbers(arena *memory, double *all, size_t total, const double *own,
                             size_t first, size_t genes)
{
    if (own) {
        all = all ? all : missing_values(memory, total);
        memcpy(all + first, own, genes * sizeof *own);
    }
    return all;
}

gene_truth truths_stack(arena *memory, const gene_truth *truths, size_t count, size_t genes)
{
    const size_t total = count * genes;
    bool is_any_known = false;
    bool is_any_deeper = false;
    for (size_t i = 0; i < count; i++) {
        is_any_known |= truths[i].is_de != NULL;
        is_any_deeper |= truths[i].passes_at_depth_1 != NULL;
    }
    gene_truth all = {.is_de = is_any_known ? NEW(memory, bool, total) : NULL,
                      .is_unknown = NEW(memory, bool, total),
                      .passes_at_depth_1 = is_any_deeper ? NEW(memory, bool, total) : NULL};
    for (size_t i = 0, first = 0; i < count; i++, first += genes) {
        const gene_truth *own = &truths[i];
        for (size_t gene = 0; gene < genes; gene++) {
            all.is_unknown[first + gene] = !truth_is_known(own, gene);
        }
        if (all.is_de && own->is_de) {
            memcpy(all.is_de + first, own->is_de, genes * sizeof(bool));
        }
        if (all.passes_at_depth_1 && own->passes_at_depth_1) {
            memcpy(all.passes_at_depth_1 + first, own->passes_at_depth_1, genes * sizeof(bool));
        }
#define STACK(field) all.field = stack_numbers(memory, all.field, total, own->field, first, genes)
        STACK(log2fc);
        STACK(dispersion);
        STACK(mean_count);
        STACK(held_out_log2fc);
        STACK(held_out_pvalue);
#undef STACK
    }
    return all;
}
