#include "stats/review/placing.h"

#include "numeric/order.h"
#include "stats/describe/residuals.h"

enum {
    MARKER_GENES = 50,
    MOST_EXAMPLES = 100,
    /* Heavy, as a wrong label inflates the variance of the very genes that show it. */
    PRIOR_DF = 20
};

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

/* On the scale of the counts, the median share of the way to the other label, among the markers
 * that are higher there (1) or lower (-1). NaN if there are none. */
static double share_of_other(const labelling *now, const double *residuals, double freedom,
                             double least, double sign)
{
    size_t count = 0;
    for (size_t gene = 0; gene < now->fit.genes; gene++) {
        if (now->evidence[gene] >= least && sign * now->shifts[gene] > 0) {
            now->spare[count++] =
                expm1(M_LN2 * residuals[gene] / freedom) / expm1(M_LN2 * now->shifts[gene]);
        }
    }
    return count > 0 ? quantile_of(now->spare, count, 0.5) : NOT_AVAILABLE;
}

/* The evidence of the weakest of the best few genes that go in one direction, or with 0 in either.
 */
static double least_evidence(const labelling *now, size_t best, double sign)
{
    const size_t genes = now->fit.genes;
    for (size_t gene = 0; gene < genes; gene++) {
        now->spare[gene] = sign * now->shifts[gene] >= 0 ? now->evidence[gene] : 0;
    }
    return select_smallest(now->spare, genes, genes > best ? genes - best : 0);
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
    const double least = least_evidence(now, MARKER_GENES, 0);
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
    return (placing){
        position, length * (2 * position - 1), example,
        share_of_other(now, residuals, freedom, least_evidence(now, MARKER_GENES / 2, 1), 1),
        share_of_other(now, residuals, freedom, least_evidence(now, MARKER_GENES / 2, -1), -1)};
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

placing *place_all(arena *memory, const count_table *logs, const design *model,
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
