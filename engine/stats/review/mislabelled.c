#include "stats/review/mislabelled.h"

#include "numeric/distributions/special.h"
#include "numeric/order.h"
#include "numeric/running_mean.h"
#include "stats/describe/log_values.h"
#include "stats/describe/residuals.h"
#include "stats/review/other_columns.h"
#include "stats/review/placing.h"
#include "stats/testing/adjust.h"
#include "stats/testing/squeeze.h"

#include <string.h>

enum {
    CANDIDATE_GENES = 2000,
    MOST_COMBINED = 4
};

#define LEAST_MIXED 0.2

static const double suspect_beyond = 2.0 / 3;
static const double at_home_within = 1.0 / 3;

/* Whether nine in ten samples of the two labels, and at least four, lie by their own. */
static bool are_apart(const exchange *rule, const size_t *rows, const placing *placings,
                      size_t first, size_t second)
{
    size_t placed = 0;
    size_t at_home = 0;
    for (size_t i = 0; i < rule->samples; i++) {
        const size_t own = rule->label_of[rows[i]];
        if (own == first || own == second) {
            const double position =
                placings[i * rule->labels + (own == first ? second : first)].position;
            placed += isnan(position) ? 0U : 1U;
            at_home += position < at_home_within;
        }
    }
    return at_home >= 4 && 10 * at_home >= 9 * placed;
}

/* Each sample's best other label, with no gain if it is not suspect. */
static placing *find_suspects(arena *memory, const exchange *rule, const placing *placings)
{
    placing *best = NEW(memory, placing, rule->samples);
    for (size_t i = 0; i < rule->samples * rule->labels; i++) {
        placing *own = &best[i / rule->labels];
        if (placings[i].position > suspect_beyond && placings[i].gain > own->gain) {
            *own = placings[i];
        }
    }
    return best;
}

/* Each gene's residual sum of squares. */
static double *squares_left(arena *memory, const count_table *logs, const design *model,
                            const size_t *rows)
{
    arena scratch = {0};
    const residual_table fit = residuals_of(&scratch, logs, NULL, model, rows, logs->samples);
    double *squares = COPY(memory, double, fit.squares, logs->genes);
    arena_free(&scratch);
    return squares;
}

/* Gives back their own labels to the samples that do not clearly belong with those of `rows`.
 * Returns the residual sum of squares then, or infinity if every sample has its own again. */
static double confirm(const count_table *logs, const design *model, const exchange *rule,
                      size_t *rows)
{
    arena scratch = {0};
    const placing *placings = place_all(&scratch, logs, model, rule, rows);
    const size_t *tried = COPY(&scratch, size_t, rows, rule->samples);
    bool has_any = false;
    for (size_t i = 0; i < rule->samples; i++) {
        const size_t written = rule->label_of[i];
        if (tried[i] != i && placings[i * rule->labels + written].position < at_home_within &&
            are_apart(rule, tried, placings, written, rule->label_of[tried[i]])) {
            has_any = true;
        } else {
            rows[i] = i;
        }
    }
    const double squares =
        has_any ? sum_of(squares_left(&scratch, logs, model, rows), logs->genes) : (double)INFINITY;
    arena_free(&scratch);
    return squares;
}

/* One wrong label can make right ones suspect. So it tries all suspects together and each
 * combination of the likeliest few, and sets `rows` to the confirmed labels that fit best. */
static bool relabel(arena *memory, const count_table *logs, const design *model,
                    const exchange *rule, const placing *suspects, size_t *rows)
{
    const size_t samples = rule->samples;
    double *losses = NEW(memory, double, samples);
    size_t count = 0;
    for (size_t i = 0; i < samples; i++) {
        losses[i] = -suspects[i].gain;
        count += suspects[i].gain > 0;
    }
    const size_t *likeliest = order_of(memory, losses, samples);
    const size_t *written = COPY(memory, size_t, rows, samples);
    const size_t combined = count < MOST_COMBINED ? count : MOST_COMBINED;
    double best = HUGE_VAL;
    /* Bit i of `choice` takes the ith suspect, and a choice of 0 takes them all. */
    for (unsigned choice = count > combined ? 0 : 1; choice < 1U << combined; choice++) {
        size_t *tried = COPY(memory, size_t, written, samples);
        size_t moved = 0;
        for (size_t i = 0; i < (choice ? combined : count); i++) {
            if (!choice || choice >> i & 1) {
                tried[likeliest[i]] = suspects[likeliest[i]].example;
                moved++;
            }
        }
        const double squares =
            moved <= samples / 3 ? confirm(logs, model, rule, tried) : (double)INFINITY;
        if (squares < best) {
            best = squares;
            memcpy(rows, tried, samples * sizeof *rows);
        }
    }
    return best < (double)INFINITY;
}

/* The adjusted p-values of a moderated F test of these labels, from the lowest. */
static double *test_labels(arena *memory, const count_table *logs, const design *model,
                           const size_t *rows)
{
    const size_t genes = logs->genes;
    design null_model = *model;
    null_model.columns -= model->tested;
    const double *before = squares_left(memory, logs, &null_model, rows);
    const double *after = squares_left(memory, logs, model, rows);
    const double df = (double)design_residual_df(model);
    const double tested = (double)model->tested;
    double *variances = NEW(memory, double, genes);
    for (size_t gene = 0; gene < genes; gene++) {
        variances[gene] = fmax(after[gene] / df, 1e-8);
    }
    const squeezed_variances squeezed =
        squeeze_variances(memory, (squeeze_request){.genes = genes,
                                                    .variances = variances,
                                                    .df = repeated(memory, df, genes),
                                                    .covariate = gene_means(memory, logs),
                                                    .by_moments_if_equal = true});
    double *pvalues = NEW(memory, double, genes);
    for (size_t gene = 0; gene < genes; gene++) {
        const double explained = fmax(before[gene] - after[gene], 0) / tested;
        pvalues[gene] =
            f_upper(explained / squeezed.posterior[gene], tested, df + squeezed.prior_df[gene]);
    }
    double *adjusted = NEW(memory, double, genes);
    adjust_benjamini_hochberg(pvalues, genes, adjusted);
    sort_numbers(adjusted, genes);
    return adjusted;
}

static bool has_replicated_labels(const exchange *rule)
{
    if (rule->labels > MOST_LABELS) {
        return false;
    }
    size_t sizes[MOST_LABELS] = {0};
    size_t replicated = 0;
    for (size_t i = 0; i < rule->samples; i++) {
        replicated += ++sizes[rule->label_of[i]] == 2;
    }
    return replicated == rule->labels;
}

static bool has_pairs(const exchange *rule)
{
    return rule->samples == 2 * rule->blocks;
}

static size_t count_moved(const exchange *rule, const size_t *rows)
{
    size_t moved = 0;
    for (size_t i = 0; i < rule->samples; i++) {
        moved += rows[i] != i;
    }
    return moved;
}

/* The chance that labels which mean nothing would miss the samples' own clusters in so few places.
 */
static double chance_of_agreement(const exchange *rule, const size_t *rows)
{
    const double places = (double)rule->samples;
    const size_t moved = count_moved(rule, rows);
    double chance = 0;
    for (size_t misses = 0; misses <= moved; misses++) {
        chance += 2 * exp(log_choose(places, (double)misses) - places * M_LN2);
    }
    return chance;
}

/* The root mean square of the samples' positions. */
static double looseness(const exchange *rule, const placing *placings)
{
    running_mean squares = {0};
    for (size_t i = 0; i < rule->samples * rule->labels; i++) {
        if (!isnan(placings[i].position)) {
            running_mean_add(&squares, placings[i].position * placings[i].position);
        }
    }
    return sqrt(squares.mean);
}

/* A hidden factor sorts the samples too, and among few it often nearly matches the labels. The more
 * easily it could, the more plainly the corrected labels must differ. Such a factor is seldom all
 * or nothing, so its clusters are loose. */
static bool is_convincing(arena *memory, const count_table *logs, const count_table *varied,
                          const design *model, const exchange *rule, const size_t *rows)
{
    const double *adjusted = test_labels(memory, logs, model, rows);
    const double calls = (double)count_below(adjusted, logs->genes, 0.01);
    const double chance = chance_of_agreement(rule, rows);
    const bool has_calls = calls >= 10 || adjusted[0] < 1e-6;
    const bool is_broad = calls > 0.08 * (double)logs->genes;
    /* Most hidden factors cancel within pairs. */
    if (!has_calls || chance < 0.01 || has_pairs(rule)) {
        return has_calls;
    }
    return count_moved(rule, rows) <= 2 &&
           (is_broad || ((chance < 0.5 || adjusted[0] < 2e-4) &&
                         looseness(rule, place_all(memory, varied, model, rule, rows)) < 0.13));
}

static sample_fault fault_between(fault_kind kind, const exchange *rule, size_t sample,
                                  size_t example, double size)
{
    return (sample_fault){kind,
                          sample,
                          example,
                          rule->label_words,
                          rule->label_names[rule->label_of[sample]],
                          rule->label_names[rule->label_of[example]],
                          size};
}

/* The largest share of the other label in any other sample of the two, outside this one's pair. */
static double share_in_others(const exchange *rule, const placing *placings, size_t sample,
                              size_t label)
{
    const size_t own = rule->label_of[sample];
    double most = 0;
    size_t count = 0;
    for (size_t i = 0; i < rule->samples; i++) {
        const size_t its = rule->label_of[i];
        const bool is_partner =
            i == sample || (has_pairs(rule) && rule->block_of[i] == rule->block_of[sample]);
        const placing *seen = &placings[i * rule->labels + (its == own ? label : own)];
        if (!is_partner && (its == own || its == label) && !isnan(seen->position)) {
            most = fmax(most, fmin(seen->share_by_higher, seen->position));
            count++;
        }
    }
    return count >= 4 ? most : HUGE_VAL;
}

/* A mixture has much of the other label's genes, and yet keeps its own. Returns whether it found
 * one. */
static bool find_mixture(const exchange *rule, const placing *placings, fault_list *faults)
{
    sample_fault best = {.size = LEAST_MIXED};
    for (size_t i = 0; i < rule->samples * rule->labels; i++) {
        const placing *own = &placings[i];
        const double share = own->share_by_higher;
        if (own->position > LEAST_MIXED && share > best.size && share < 1 - LEAST_MIXED &&
            own->share_by_lower < 0.85 && (has_pairs(rule) || own->share_by_lower > 0.05) &&
            share_in_others(rule, placings, i / rule->labels, i % rule->labels) <
                fmin(share / 2, LEAST_MIXED)) {
            best = fault_between(FAULT_MIXTURE, rule, i / rule->labels, own->example, share);
        }
    }
    if (best.size > LEAST_MIXED) {
        faults_add(faults, best);
    }
    return best.size > LEAST_MIXED;
}

label_review review_labels(arena *memory, const workspace *shared, const count_table *logs,
                           const design *model, const exchange *rule, bool seeks_mixtures,
                           fault_list *faults)
{
    label_review review = {.resembles = all_positions(memory, rule->samples),
                           .was_checked =
                               has_replicated_labels(rule) && design_residual_df(model) >= 2};
    if (!review.was_checked) {
        return review;
    }
    const count_table varied = genes_that_vary_most(memory, logs, CANDIDATE_GENES);
    const placing *placings = place_all(memory, &varied, model, rule, review.resembles);
    for (size_t first = 0; first < rule->labels; first++) {
        for (size_t second = 0; second < first; second++) {
            review.can_tell |= are_apart(rule, review.resembles, placings, first, second);
        }
    }
    const placing *suspects = find_suspects(memory, rule, placings);
    size_t *corrected = COPY(memory, size_t, review.resembles, rule->samples);
    if ((seeks_mixtures && find_mixture(rule, placings, faults)) ||
        !relabel(memory, &varied, model, rule, suspects, corrected)) {
        return review;
    }
    size_t *label_of = NEW(memory, size_t, rule->samples);
    for (size_t i = 0; i < rule->samples; i++) {
        label_of[i] = rule->label_of[corrected[i]];
    }
    review.can_tell = !some_column_matches(shared, rule, label_of) &&
                      is_convincing(memory, logs, &varied, model, rule, corrected);
    for (size_t i = 0; review.can_tell && i < rule->samples; i++) {
        review.resembles[i] = corrected[i];
        if (corrected[i] != i) {
            faults_add(faults, fault_between(FAULT_MISLABELLED, rule, i, corrected[i], 1));
        }
    }
    return review;
}
