#include "stats/normalize/poisson_fit.h"

#include "numeric/order.h"

#include <string.h>

static void find_misfits(const count_table *counts, const double *totals, const double *shares,
                         double *inverses, double *misfits)
{
    for (size_t i = 0; i < counts->samples; i++) {
        inverses[i] = shares[i] > 0 ? 1 / shares[i] : 0;
    }
    KERNEL_FOR(poisson_misfits, simd_active())(counts, totals, shares, inverses, misfits);
}

/* From the genes whose misfits lie in [low, high]; unchanged if that leaves a sample no reads. */
static void set_shares(const count_table *counts, const double *misfits, double low, double high,
                       uint32_t *genes, double *sums, double *shares)
{
    const range_count found = find_between(misfits, counts->genes, low, high, genes);
    KERNEL_FOR(sum_listed_genes, simd_active())(counts, genes, found.within, sums);
    for (size_t i = 0; i < counts->samples; i++) {
        if (sums[i] == 0 && high < HUGE_VAL) {
            return;
        }
    }
    const double total = sum_of(sums, counts->samples);
    for (size_t i = 0; i < counts->samples; i++) {
        shares[i] = sums[i] / total;
    }
}

double poisson_fit(const count_table *counts, double *shares)
{
    enum {
        ROUNDS = 5
    };
    arena scratch = {0};
    double *by_sample = NEW(&scratch, double, counts->samples);
    double *misfits = NEW(&scratch, double, counts->genes);
    double *reordered = NEW(&scratch, double, counts->genes);
    uint32_t *genes = NEW_UNSET(&scratch, uint32_t, counts->genes);
    double *totals = NEW_UNSET(&scratch, double, counts->genes);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        totals[gene] = sum_of(counts_row(counts, gene), counts->samples);
    }
    set_shares(counts, misfits, 0, HUGE_VAL, genes, by_sample, shares);
    for (int round = 0; round < ROUNDS; round++) {
        find_misfits(counts, totals, shares, by_sample, misfits);
        memcpy(reordered, misfits, counts->genes * sizeof *misfits);
        const double low = quantile_of(reordered, counts->genes, 0.25);
        const double high = quantile_of(reordered, counts->genes, 0.75);
        set_shares(counts, misfits, low, high, genes, by_sample, shares);
    }
    find_misfits(counts, totals, shares, by_sample, misfits);
    const double middle = trimmed_mean_of(misfits, counts->genes, 0.25);
    arena_free(&scratch);
    return middle;
}
