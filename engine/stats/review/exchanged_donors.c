#include "stats/review/exchanged_donors.h"

#include "numeric/order.h"
#include "stats/describe/log_values.h"
#include "stats/describe/residuals.h"

enum {
    MARKER_GENES = 200
};

/* Of the two samples' distances from their donors, after the exchange over before it. */
#define MOST_RATIO 0.6

typedef struct {
    const covariate *donors;
    grouping by_donor;
    size_t samples;
    const double *squares; /* samples x samples */
} donor_distances;

/* The genes that vary most beyond the rest of the design. They are chosen without the donors'
 * names, which may be wrong. */
static count_table donor_markers(arena *memory, const count_table *logs, const design *rest)
{
    const size_t samples = logs->samples;
    const residual_table fit = residuals_of(memory, logs, NULL, rest, NULL, samples);
    const count_table left = counts_like(memory, logs);
    for (size_t i = 0; i < logs->genes * samples; i++) {
        left.values[i] = fit.residuals[i % samples * fit.genes + i / samples];
    }
    return genes_with_highest(memory, &left, fit.squares, MARKER_GENES);
}

/* From a sample to those of the donor of `place`, but for that one. */
static double distance_in_place(const donor_distances *all, size_t sample, size_t place)
{
    const size_t donor = all->donors->level_of[place];
    double sum = 0;
    for (size_t k = all->by_donor.starts[donor]; k < all->by_donor.starts[donor + 1]; k++) {
        const size_t fellow = all->by_donor.members[k];
        sum += fellow == place ? 0 : all->squares[sample * all->samples + fellow];
    }
    return sum / (double)(grouping_size(&all->by_donor, donor) - 1);
}

/* Of the pairs of samples with one label and two donors, neither of which is accused yet, the one
 * that gains most by an exchange. */
static sample_fault best_exchange(const donor_distances *all, const exchange *rule,
                                  const bool *is_told)
{
    const size_t *donor_of = all->donors->level_of;
    sample_fault best = {.kind = FAULT_EXCHANGED, .column = all->donors->name, .size = HUGE_VAL};
    for (size_t i = 0; i < all->samples; i++) {
        for (size_t j = i + 1; j < all->samples && !is_told[donor_of[i]]; j++) {
            if (rule->label_of[i] != rule->label_of[j] || donor_of[i] == donor_of[j] ||
                is_told[donor_of[j]]) {
                continue;
            }
            const double ratio = (distance_in_place(all, i, j) + distance_in_place(all, j, i)) /
                                 (distance_in_place(all, i, i) + distance_in_place(all, j, j));
            if (ratio < best.size) {
                best.sample = i;
                best.other = j;
                best.size = ratio;
            }
        }
    }
    return best;
}

/* Whether, with the two samples exchanged, two in three samples are nearest to their own donor.
 * Otherwise the donors differ too little, and a hidden factor decides what is alike. */
static bool donors_match(const donor_distances *all, const exchange *rule, sample_fault tried)
{
    const size_t *donor_of = all->donors->level_of;
    size_t at_home = 0;
    for (size_t i = 0; i < all->samples; i++) {
        size_t nearest = i;
        for (size_t j = 0; j < all->samples; j++) {
            const bool is_rival =
                rule->label_of[j] == rule->label_of[i] && donor_of[j] != donor_of[i];
            nearest = is_rival && distance_in_place(all, i, j) < distance_in_place(all, i, nearest)
                          ? j
                          : nearest;
        }
        const size_t first = donor_of[tried.sample];
        const size_t second = donor_of[tried.other];
        const size_t own = donor_of[i] == first    ? second
                           : donor_of[i] == second ? first
                                                   : donor_of[i];
        at_home += donor_of[nearest] == own || nearest == i;
    }
    return 3 * at_home >= 2 * all->samples;
}

void find_exchanged_donors(const count_table *logs, const design *rest, const exchange *rule,
                           const covariate *donors, fault_list *faults)
{
    arena scratch = {0};
    const size_t samples = logs->samples;
    const count_table markers = donor_markers(&scratch, logs, rest);
    const donor_distances all = {donors,
                                 grouping_new(&scratch, samples, donors->levels, donors->level_of),
                                 samples, squared_distances(&scratch, &markers)};
    bool *is_told = NEW(&scratch, bool, donors->levels);
    for (sample_fault found = best_exchange(&all, rule, is_told);
         found.size < MOST_RATIO && donors_match(&all, rule, found);
         found = best_exchange(&all, rule, is_told)) {
        for (int turn = 0; turn < 2; turn++) {
            found.written = donors->level_names[donors->level_of[found.sample]];
            found.seen = donors->level_names[donors->level_of[found.other]];
            is_told[donors->level_of[found.sample]] = true;
            faults_add(faults, found);
            SWAP(size_t, found.sample, found.other);
        }
    }
    arena_free(&scratch);
}
