#include "methods/sam/sam_fdr.h"

#include "base/parallel.h"
#include "numeric/order.h"

typedef struct {
    size_t genes;
    size_t permutations;
    const double *observed; /* rising, as is each permutation's run of */
    double *permuted;
} ordered;

static void sort_permutations(void *context, size_t begin, size_t end)
{
    const ordered *all = context;
    for (size_t turn = begin; turn < end; turn++) {
        sort_numbers(all->permuted + turn * all->genes, all->genes);
    }
}

/* Twice the share of genes in the half of the null distribution that is least extreme. */
static double null_share(arena *memory, const ordered *all, bool is_signed)
{
    const size_t count = all->genes * all->permutations;
    double *pooled = COPY(memory, double, all->permuted, count);
    const double low =
        is_signed ? nextafter(quantile_of(pooled, count, 0.25), HUGE_VAL) : -HUGE_VAL;
    const double high = quantile_of(pooled, count, is_signed ? 0.75 : 0.5);
    const double inside = (double)count_below(all->observed, all->genes, high) -
                          (double)count_below(all->observed, all->genes, low);
    /* None inside says nothing, and would make every FDR 0. */
    return inside > 0 ? fmin(2 * inside / (double)all->genes, 1) : 1;
}

/* The largest margin at which each rank is called: a gene is once any nearer the centre is. */
static double *entry_margins(arena *memory, const ordered *all, size_t *centre)
{
    double *margins = NEW(memory, double, all->genes);
    for (size_t turn = 0; turn < all->permutations; turn++) {
        for (size_t rank = 0; rank < all->genes; rank++) {
            margins[rank] += all->permuted[turn * all->genes + rank] / (double)all->permutations;
        }
    }
    *centre = count_below(margins, all->genes, 0);
    for (size_t rank = *centre; rank < all->genes; rank++) {
        margins[rank] =
            fmax(all->observed[rank] - margins[rank], rank > *centre ? margins[rank - 1] : 0);
    }
    for (size_t rank = *centre; rank-- > 0;) {
        margins[rank] =
            fmax(margins[rank] - all->observed[rank], rank + 1 < *centre ? margins[rank + 1] : 0);
    }
    return margins;
}

/* A permutation's ranks from `low` up to `high` are not as extreme as the calls. */
typedef struct {
    size_t low, high;
} uncalled;

/* The median number of permuted statistics as extreme as those under `low` or from `high` on. Those
 * two only move apart, so each permutation's `inside` goes on from where it was. */
static double false_calls(const ordered *all, size_t low, size_t high, uncalled *inside,
                          double *counts)
{
    const double top_of_low = low > 0 ? all->observed[low - 1] : -HUGE_VAL;
    const double foot_of_high = high < all->genes ? all->observed[high] : HUGE_VAL;
    for (size_t turn = 0; turn < all->permutations; turn++) {
        const double *sorted = all->permuted + turn * all->genes;
        uncalled own = inside[turn];
        while (own.low > 0 && sorted[own.low - 1] > top_of_low) {
            own.low--;
        }
        while (own.high < all->genes && sorted[own.high] < foot_of_high) {
            own.high++;
        }
        inside[turn] = own;
        counts[turn] = (double)(own.low + all->genes - own.high);
    }
    return quantile_of(counts, all->permutations, 0.5);
}

double *sam_qvalues(arena *memory, double *statistics, size_t genes, size_t permutations,
                    bool is_signed)
{
    arena scratch = {0};
    const size_t *order = order_of(&scratch, statistics, genes);
    double *observed = NEW(&scratch, double, genes);
    gather_numbers(statistics, order, genes, observed);
    ordered all = {genes, permutations, observed, statistics + genes};
    parallel_for(permutations, sort_permutations, &all);
    const double pi0 = null_share(&scratch, &all, is_signed);
    size_t low = 0;
    const double *margins = entry_margins(&scratch, &all, &low);
    double *counts = NEW(&scratch, double, permutations);
    uncalled *inside = NEW(&scratch, uncalled, permutations);
    for (size_t turn = 0; turn < permutations; turn++) {
        inside[turn].low = genes;
    }
    double *qvalues = NEW(memory, double, genes);
    double least = 1;
    /* The margin widens step by step, and the ranks from `low` up to `high` are no longer called.
     */
    for (size_t high = low; low > 0 || high < genes;) {
        const double margin =
            fmin(low > 0 ? margins[low - 1] : HUGE_VAL, high < genes ? margins[high] : HUGE_VAL);
        if (margin > 0) {
            least = fmin(least, pi0 * false_calls(&all, low, high, inside, counts) /
                                    (double)(low + genes - high));
        }
        while (low > 0 && margins[low - 1] == margin) {
            qvalues[order[--low]] = least;
        }
        while (high < genes && margins[high] == margin) {
            qvalues[order[high++]] = least;
        }
    }
    arena_free(&scratch);
    return qvalues;
}
