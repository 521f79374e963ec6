#include "stats/describe/mislabelled.h"

#include "numeric/distributions/special.h"
#include "numeric/order.h"
#include "stats/describe/log_values.h"
#include "stats/describe/residuals.h"
#include "stats/testing/adjust.h"
#include "stats/testing/squeeze.h"

#include <string.h>

enum {
    MOST_LABELS = 12,
    CANDIDATE_GENES = 2000,
    MARKER_GENES = 50,
    MOST_EXAMPLES = 100,
    MOST_COMBINED = 4,
    /* Heavy, as a wrong label inflates the variance of the very genes that show it. */
    PRIOR_DF = 20
};

static const double suspect_beyond = 2.0 / 3;
static const double at_home_within = 1.0 / 3;

/* A sample, as seen from its own label towards another. */
typedef struct {
    double position; /* NaN if it cannot be placed */
    double gain;     /* in fit, if it had the other label */
    size_t example;  /* of that label in its block */
} placing;

/* The samples, each in the place that sample `rows[i]` has in the design. */
typedef struct {
    const exchange *rule;
    const size_t *rows;
    residual_table fit;
    double prior_squares;
    double *shifts, *weights, *evidence, *spare; /* by gene */
} labelling;

static size_t label_in(const labelling *now, size_t sample)
{
    return now->rule->label_of[now->rows[sample]];
}

static placing place(const labelling *now, size_t sample, size_t example)
{
    const residual_table *fit = &now->fit;
    const size_t genes = fit->genes;
    const double freedom = residuals_freedom(fit, sample);
    const double shared = blocked_influence(&fit->model.blocked, sample, example);
    const double *residuals = fit->residuals + sample * genes;
    for (size_t gene = 0; gene < genes; gene++) {
        /* The usual updates of least squares give the fit without the sample. */
        const double error = residuals[gene] / freedom;
        const double squares = fmax(fit->squares[gene] - residuals[gene] * error, 0);
        now->shifts[gene] = fit->fitted[example * genes + gene] -
                            fit->fitted[sample * genes + gene] - (shared - 1 + freedom) * error;
        now->weights[gene] = 1 / (squares + now->prior_squares);
        now->evidence[gene] = now->weights[gene] * now->shifts[gene] * now->shifts[gene];
    }
    memcpy(now->spare, now->evidence, genes * sizeof(double));
    const double least =
        select_smallest(now->spare, genes, genes > MARKER_GENES ? genes - MARKER_GENES : 0);
    double along = 0;
    double length = 0;
    for (size_t gene = 0; gene < genes; gene++) {
        if (now->evidence[gene] >= least) {
            along += now->weights[gene] * now->shifts[gene] * residuals[gene] / freedom;
            length += now->evidence[gene];
        }
    }
    /* Within a pair each is measured from the other, so a swap moves it twice as far. */
    const bool is_pair = residuals_freedom(fit, example) - shared * shared / freedom < 1e-8;
    const double position = along / length / (is_pair ? 2 : 1);
    return (placing){position, length * (2 * position - 1), example};
}

/* For each other label, the sample of this one's block that is most like it in the rest of the
 * design, or else this one. It looks at a bounded number of each label, to keep the cost linear. */
static void find_examples(const labelling *now, const grouping *kinds, size_t sample,
                          size_t examples[MOST_LABELS])
{
    const blocked_model *model = &now->fit.model.blocked;
    const exchange *rule = now->rule;
    for (size_t label = 0; label < rule->labels; label++) {
        const size_t kind = rule->block_of[sample] * rule->labels + label;
        const size_t size = label == label_in(now, sample) ? 0 : grouping_size(kinds, kind);
        double nearest = HUGE_VAL;
        examples[label] = sample;
        for (size_t i = 0; i < size; i += 1 + size / MOST_EXAMPLES) {
            const size_t other = kinds->members[kinds->starts[kind] + i];
            const double distance = blocked_influence(model, other, other) -
                                    2 * blocked_influence(model, sample, other);
            if (distance < nearest) {
                nearest = distance;
                examples[label] = other;
            }
        }
    }
}

static grouping group_by_block_and_label(arena *memory, const labelling *now)
{
    const exchange *rule = now->rule;
    size_t *kind_of = NEW(memory, size_t, rule->samples);
    for (size_t i = 0; i < rule->samples; i++) {
        kind_of[i] = rule->block_of[i] * rule->labels + label_in(now, i);
    }
    return grouping_new(memory, rule->samples, rule->blocks * rule->labels, kind_of);
}

/* Samples x labels. */
static placing *place_all(arena *memory, const count_table *logs, const design *model,
                          const exchange *rule, const size_t *rows)
{
    arena scratch = {0};
    const size_t genes = logs->genes;
    labelling now = {.rule = rule,
                     .rows = rows,
                     .fit = residuals_of(&scratch, logs, NULL, model, rows, rule->samples),
                     .shifts = NEW(&scratch, double, genes),
                     .weights = NEW(&scratch, double, genes),
                     .evidence = NEW(&scratch, double, genes),
                     .spare = NEW(&scratch, double, genes)};
    const double typical = quantile_of(COPY(&scratch, double, now.fit.squares, genes), genes, 0.5);
    now.prior_squares =
        fmax((double)PRIOR_DF * typical / (double)design_residual_df(&now.fit.model), 1e-8);
    const grouping kinds = group_by_block_and_label(&scratch, &now);
    placing *placings = NEW(memory, placing, rule->samples * rule->labels);
    for (size_t i = 0; i < rule->samples; i++) {
        context_check();
        size_t examples[MOST_LABELS] = {0};
        find_examples(&now, &kinds, i, examples);
        for (size_t label = 0; label < rule->labels; label++) {
            placings[i * rule->labels + label] =
                examples[label] != i && residuals_freedom(&now.fit, i) > 0
                    ? place(&now, i, examples[label])
                    : (placing){.position = NOT_AVAILABLE, .example = i};
        }
    }
    arena_free(&scratch);
    return placings;
}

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

/* Among few samples, chance and hidden factors often make some other labelling fit better. So the
 * new labels must also give ten calls at an FDR of 1%, or one beyond all doubt, in a moderated F
 * test. */
static bool gives_calls(arena *memory, const count_table *logs, const design *model,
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
    return count_below(adjusted, genes, 0.01) >= 10 || adjusted[0] < 1e-6;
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

label_review review_labels(arena *memory, const count_table *logs, const design *model,
                           const exchange *rule)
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
    if (relabel(memory, &varied, model, rule, suspects, corrected)) {
        review.can_tell = gives_calls(memory, logs, model, corrected);
        review.resembles = review.can_tell ? corrected : review.resembles;
    }
    return review;
}
