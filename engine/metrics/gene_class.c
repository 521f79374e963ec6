#include "metrics/gene_class.h"

#include "numeric/order.h"

/* Moves the genes that have scores to the front, from the highest down. */
static void rank_members(const double *scores, size_t *genes, size_t count)
{
    arena scratch = {0};
    size_t *scored = NEW_UNSET(&scratch, size_t, count);
    double *keys = NEW_UNSET(&scratch, double, count);
    size_t scored_count = 0;
    size_t rest = count;
    for (size_t i = count; i-- > 0;) {
        const size_t gene = genes[i];
        const bool has_score = !isnan(scores[gene]);
        keys[scored_count] = -scores[gene];
        scored[scored_count] = genes[rest - 1] = gene;
        scored_count += has_score;
        rest -= !has_score;
    }
    const size_t *order = order_of(&scratch, keys, scored_count);
    for (size_t i = 0; i < scored_count; i++) {
        genes[i] = scored[order[i]];
    }
    arena_free(&scratch);
}

static class_members list_members(arena *memory, const gene_truth *truth, bool is_de,
                                  const gene_results *results)
{
    size_t *genes = NEW_UNSET(memory, size_t, results->genes);
    size_t count = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        genes[count] = gene;
        count += truth_is_known(truth, gene) && truth->is_de[gene] == is_de;
    }
    rank_members(results->score, genes, count);
    return (class_members){genes, count};
}

known_genes known_genes_of(arena *memory, const gene_truth *truth, const gene_results *results)
{
    return (known_genes){.null = list_members(memory, truth, false, results),
                         .de = list_members(memory, truth, true, results)};
}

static void reverse(double *x, size_t count)
{
    for (size_t i = 0; i < count / 2; i++) {
        SWAP(double, x[i], x[count - 1 - i]);
    }
}

gene_class gene_class_of(arena *memory, class_members members, const double *values)
{
    double *sorted = NEW_UNSET(memory, double, members.count);
    size_t count = 0;
    for (size_t i = 0; i < members.count; i++) {
        const double value = values[members.genes[i]];
        sorted[count] = value;
        count += isnan(value) ? 0 : 1;
    }
    if (count > 0 && sorted[0] > sorted[count - 1]) {
        reverse(sorted, count);
    }
    sort_numbers(sorted, count);
    return (gene_class){sorted, count, members.count};
}

size_t gene_class_at_most(const gene_class *genes, double factor, double limit)
{
    size_t count = 0;
    for (size_t end = genes->count; count < end;) {
        const size_t middle = count + (end - count) / 2;
        if (factor * genes->sorted[middle] <= limit) {
            count = middle + 1;
        } else {
            end = middle;
        }
    }
    return count;
}
