#include "stats/review/suspects.h"

#include "data/results.h"
#include "design/formula.h"
#include "numeric/order.h"
#include "stats/describe/log_values.h"
#include "stats/describe/residuals.h"
#include "stats/review/exchanged_donors.h"
#include "stats/review/libraries.h"
#include "stats/review/near_duplicates.h"

enum {
    MOST_CHECKED_LEVELS = 4 /* of a factor that is not the tested one */
};

/* Fits all samples but `left_out`, which may be none of them, and sets the scatter of each that has
 * residuals. Returns their median, or NaN if under three have. */
static double measure_scatter(const count_table *logs, const design *model, const size_t *resembles,
                              size_t left_out, double *scatter)
{
    arena scratch = {0};
    size_t *columns = NEW(&scratch, size_t, logs->samples);
    size_t *rows = NEW(&scratch, size_t, logs->samples);
    size_t count = 0;
    for (size_t i = 0; i < logs->samples; i++) {
        if (i != left_out) {
            columns[count] = i;
            rows[count++] = resembles[i];
        }
    }
    const residual_table fit = residuals_of(&scratch, logs, columns, model, rows, count);
    double *measured = NEW(&scratch, double, count);
    size_t measured_count = 0;
    for (size_t i = 0; i < count; i++) {
        const double freedom = residuals_freedom(&fit, i);
        double *sizes = fit.residuals + i * fit.genes;
        for (size_t gene = 0; gene < fit.genes; gene++) {
            sizes[gene] = fabs(sizes[gene]);
        }
        if (freedom > 0) {
            scatter[columns[i]] = quantile_of(sizes, fit.genes, 0.5) / sqrt(freedom);
            measured[measured_count++] = scatter[columns[i]];
        }
    }
    const double median =
        measured_count < 3 ? NOT_AVAILABLE : quantile_of(measured, measured_count, 0.5);
    arena_free(&scratch);
    return median;
}

/* In a small group an outlier shows in its fellows' residuals too, so theirs are taken again
 * without the worst sample. */
static double *relative_scatter(arena *memory, const count_table *logs, const design *model,
                                const size_t *resembles)
{
    const size_t samples = logs->samples;
    double *scatter = missing_values(memory, samples);
    measure_scatter(logs, model, resembles, samples, scatter);
    size_t worst = 0;
    for (size_t i = 1; i < samples; i++) {
        worst = scatter[i] > scatter[worst] || isnan(scatter[worst]) ? i : worst;
    }
    const double typical = measure_scatter(logs, model, resembles, worst, scatter);
    for (size_t i = 0; i < samples; i++) {
        scatter[i] = typical > 1e-9 ? scatter[i] / typical : NOT_AVAILABLE;
    }
    return scatter;
}

typedef struct {
    arena *memory;
    workspace *shared;
    const exchange *rule;
    count_table logs;
    formula *written;
    sample_review *review;
    size_t faults_before_labels;
} reviewer;

/* The design of the main effects alone, without one variable or else with it last. Returns false if
 * the samples cannot fit that. */
static bool main_effects(const reviewer *state, size_t variable, bool keeps_it, design *built)
{
    formula *plain = COPY(state->memory, formula, state->written, 1);
    plain->terms.count = 0;
    plain->drops_intercept = false;
    plain->subject = NULL;
    for (size_t v = 0; v < plain->variable_count; v++) {
        if (v != variable) {
            plain->terms.items[plain->terms.count++] = (term)1 << v;
        }
    }
    if (keeps_it) {
        plain->terms.items[plain->terms.count++] = (term)1 << variable;
    }
    const design_request request = {
        .formula = value_scalar(state->memory, formula_spell(state->memory, plain), NOWHERE)};
    problem unfit;
    return design_build(state->memory, state->shared->samples, request, built, &unfit) == STATUS_OK;
}

static bool are_donors(const covariate *factor)
{
    bool are_small = factor->levels >= 3;
    size_t samples = 0;
    for (size_t level = 0; level < factor->levels; level++) {
        are_small &= factor->level_sizes[level] >= 2;
        samples += factor->level_sizes[level];
    }
    return are_small && (factor->levels > MOST_CHECKED_LEVELS || samples == 2 * factor->levels);
}

static void review_donors(const reviewer *state, size_t variable, const covariate *donors)
{
    design rest;
    /* A wrong label makes its sample unlike its donor's others too. */
    const bool has_wrong_label = state->review->faults.count > state->faults_before_labels;
    if (!has_wrong_label && are_donors(donors) && main_effects(state, variable, false, &rest)) {
        find_exchanged_donors(&state->logs, &rest, state->rule, donors, &state->review->faults);
    }
}

static bool tests_interaction(const reviewer *state)
{
    const design *model = state->shared->model;
    return model->conditions && model->conditions->levels > state->rule->labels;
}

static bool is_label(const reviewer *state, const char *name)
{
    bool found = false;
    for (size_t i = 0; i < state->rule->column_count; i++) {
        found |= state->rule->columns[i] == sheet_column(state->shared->samples, name);
    }
    return found;
}

/* A sample may also be wrong in a factor that the test adjusts for, or crosses with another. */
static status review_factor(const reviewer *state, size_t variable, problem *why)
{
    arena *memory = state->memory;
    const char *name = state->written->variables[variable].column;
    if (!variable_is_factor(&state->written->variables[variable]) ||
        (is_label(state, name) && !tests_interaction(state))) {
        return STATUS_OK;
    }
    covariate factor;
    design model;
    TRY(covariate_read_factor(memory, state->shared->samples, name, NULL, NOWHERE, &factor, why));
    if (are_donors(&factor)) {
        review_donors(state, variable, &factor);
    } else if (factor.levels <= MOST_CHECKED_LEVELS &&
               main_effects(state, variable, true, &model)) {
        exchange rule;
        TRY(exchange_find(memory, state->shared->samples, &model, &rule, why));
        const label_review seen = review_labels(memory, state->shared, &state->logs, &model, &rule,
                                                is_label(state, name), &state->review->faults);
        state->review->labels = is_label(state, name) ? seen : state->review->labels;
    }
    return STATUS_OK;
}

static status review_design(reviewer *state, problem *why)
{
    const design *model = state->shared->model;
    sample_review *review = state->review;
    TRY(formula_parse(state->memory, model->formula, NOWHERE, state->written, why));
    state->faults_before_labels = review->faults.count;
    review->labels = tests_interaction(state)
                         ? (label_review){.resembles = all_positions(state->memory, model->samples)}
                         : review_labels(state->memory, state->shared, &state->logs, model,
                                         state->rule, true, &review->faults);
    for (size_t v = 0; v < state->written->variable_count; v++) {
        TRY(review_factor(state, v, why));
    }
    if (model->subjects) {
        review_donors(state, MOST_VARIABLES, model->subjects);
    }
    return STATUS_OK;
}

sample_review review_at_a_glance(arena *memory, workspace *shared, const exchange *rule)
{
    sample_review review = {.faults.memory = memory,
                            .columns = review_columns(memory, shared, rule, NULL)};
    if (!shared->log_scale) {
        review.reads = counts_totals(memory, &shared->counts);
        find_failed_libraries(review.reads, shared->counts.samples, &review.faults);
    }
    return review;
}

status review_samples(arena *memory, workspace *shared, const exchange *rule, sample_review *review,
                      problem *why)
{
    *review = review_at_a_glance(memory, shared, rule);
    reviewer state = {memory, shared, rule, .written = NEW(memory, formula, 1), .review = review};
    count_table abundant;
    TRY(log_values_of(memory, shared, &state.logs, why));
    TRY(best_measured_genes(memory, shared, &abundant, why));
    find_near_duplicates(shared, &state.logs, &review->faults);
    TRY(review_design(&state, why));
    review->scatter = relative_scatter(memory, &abundant, shared->model, review->labels.resembles);
    for (size_t i = 0; i < abundant.samples; i++) {
        if (review->scatter[i] > OUTLYING_SCATTER && !is_accused(&review->faults, i)) {
            faults_add(&review->faults,
                       (sample_fault){FAULT_OUTLIER, i, .size = review->scatter[i]});
        }
    }
    review->columns = review_columns(memory, shared, rule, &abundant);
    return STATUS_OK;
}
