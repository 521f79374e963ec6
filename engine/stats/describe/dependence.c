#include "stats/describe/dependence.h"

#include "design/exchange.h"
#include "design/formula.h"
#include "numeric/order.h"
#include "stats/describe/log_values.h"
#include "stats/describe/resemblance.h"
#include "stats/grouping.h"

#include <string.h>
#include <strings.h>

enum {
    FEWEST_STEPS = 20
};

/* A column is refused if the genes' effects would vary this many times more than the test allows
 * for, and chance would show so much this seldom. */
#define LEAST_INFLATION 1.1
#define MOST_CHANCE 0.01
#define LEAST_ONE_SIDED 0.75
#define LEAST_BETWEEN_CLASSES 0.9

/* Columns that are all but constant may agree by chance, or by design in a made-up table. */
static bool are_copies(const count_table *counts, size_t first, size_t second)
{
    size_t steps = 0;
    for (size_t gene = 0; gene < counts->genes; gene++) {
        const double *row = counts_row(counts, gene);
        if (row[first] != row[second]) {
            return false;
        }
        steps += gene > 0 && row[first] != counts_row(counts, gene - 1)[first];
    }
    return steps >= FEWEST_STEPS;
}

status refuse_copied_samples(arena *memory, const count_table *counts, const char *switch_name,
                             problem *why)
{
    const size_t *order = samples_by_content(memory, counts);
    for (size_t i = 1; i < counts->samples; i++) {
        const size_t first = order[i - 1] < order[i] ? order[i - 1] : order[i];
        const size_t second = order[i - 1] + order[i] - first;
        if (are_copies(counts, first, second)) {
            return BAD_INPUT(
                why, NOWHERE,
                "samples '%s' and '%s' have the same value for every gene, so one is a "
                "copy of the other; correct the table or leave one out of the sheet. If "
                "they were drawn with replacement, set %s",
                counts->sample_names[first], counts->sample_names[second], switch_name);
        }
    }
    return STATUS_OK;
}

static bool tests_levels(const design *model)
{
    return model->tested_factor || model->request.contrast;
}

/* Whether the samples of a class nearly all weigh in the test with one sign. What they share then
 * adds up, whereas it cancels in a class that is spread over the groups. A tested measurement must
 * be the class's own, as a donor's age is, and so vary little within it. */
static bool lies_on_one_side(const grouping *classes, const design *model)
{
    double net = 0;
    double gross = 0;
    double between = 0;
    double total = 0;
    for (size_t class = 0; class < classes->groups; class ++) {
        for (size_t j = 0; grouping_size(classes, class) > 1 && j < model->tested; j++) {
            double sum = 0;
            double size = 0;
            for (size_t i = classes->starts[class]; i < classes->starts[class + 1]; i++) {
                const double weight = design_tested_vector(model, j)[classes->members[i]];
                sum += weight;
                size += fabs(weight);
                total += weight * weight;
            }
            net += sum * sum;
            gross += size * size;
            between += sum * sum / (double)grouping_size(classes, class);
        }
    }
    return gross > 1e-9 && net >= LEAST_ONE_SIDED * gross &&
           (tests_levels(model) || between >= LEAST_BETWEEN_CLASSES * total);
}

/* A column such as genotype_time only names the combinations of the design's own factors. */
static bool repeats_design(size_t column, const grouping *classes, const exchange *rule,
                           const design *model)
{
    bool is_tested = false;
    for (size_t i = 0; i < rule->column_count; i++) {
        is_tested |= rule->columns[i] == column;
    }
    /* Against a measurement, a few classes are its ranges, such as young and old. */
    return is_tested || (!tests_levels(model) && classes->groups < 4) ||
           (tests_levels(model) && classes->groups <= rule->labels * rule->blocks &&
            grouping_is_within(classes, rule->label_of) &&
            grouping_is_within(classes, rule->block_of));
}

/* Donors 1, 2 and 3 of each group look just like times 1, 2 and 3, so there the heading must tell.
 */
static bool is_headed_as_subjects(const char *heading)
{
    static const char *const words[] = {"subject",     "donor",  "patient", "individual",
                                        "participant", "animal", "mouse"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        const char *rest = heading + strlen(words[i]);
        found |= strncasecmp(heading, words[i], strlen(words[i])) == 0 &&
                 (!*rest || text_equal_ignoring_case(rest + strspn(rest, " ._-"), "id"));
    }
    return found;
}

typedef struct {
    arena *memory;
    workspace *shared;
    exchange rule;    /* unset if nothing is tested */
    count_table logs; /* once they are needed */
    double worst;     /* correlation so far */
} search;

/* Sets the correlation only if the classes are alike beyond `model`, and more so than any before.
 */
static status try_classes(search *state, const design *model, const grouping *classes,
                          double *correlation, problem *why)
{
    TRY(state->logs.values ? STATUS_OK
                           : best_measured_genes(state->memory, state->shared, &state->logs, why));
    arena scratch = {0};
    const design fuller = with_classes(&scratch, model, classes);
    const resemblance alike = measure_resemblance(&scratch, &state->logs, model, &fuller);
    arena_free(&scratch);
    if (alike.chance < MOST_CHANCE && alike.inflation > LEAST_INFLATION &&
        alike.correlation > state->worst) {
        *correlation = state->worst = alike.correlation;
    }
    return STATUS_OK;
}

static status examine_column(search *state, size_t column, repeated_measures *found, problem *why)
{
    arena *memory = state->memory;
    const sheet *samples = state->shared->samples;
    const design *model = state->shared->model;
    const char *name = samples->column_names[column];
    const grouping classes = group_by_column(memory, samples, column, NULL);
    const bool is_headed = is_headed_as_subjects(name);
    const bool is_nested = model->tested == 0 ? is_headed : lies_on_one_side(&classes, model);
    if ((samples->faults && samples->faults[column]) || classes.groups == samples->rows ||
        (model->tested > 0 && repeats_design(column, &classes, &state->rule, model))) {
        return STATUS_OK;
    }
    double correlation = NOT_AVAILABLE;
    const char *remedy = "";
    if (is_nested) {
        TRY(try_classes(state, model, &classes, &correlation, why));
    } else if (is_headed) {
        const grouping within_labels =
            group_by_column(memory, samples, column, state->rule.label_of);
        const design crossed = with_classes(memory, model, &classes);
        TRY(within_labels.groups < samples->rows
                ? try_classes(state, &crossed, &within_labels, &correlation, why)
                : STATUS_OK);
        remedy = text_format(memory, "; give each %s a name that no other %s has", name,
                             state->rule.label_words);
    }
    if (!isnan(correlation)) {
        found->cause =
            text_format(memory,
                        "the samples of one %s are correlated (%.2f)%s, so they are not "
                        "independent replicates%s",
                        name, correlation,
                        model->tested > 0 ? " and lie on one side of the comparison" : "", remedy);
        found->column = name;
    }
    return STATUS_OK;
}

status repeated_measures_find(arena *memory, workspace *shared, repeated_measures *found,
                              problem *why)
{
    const design *model = shared->model;
    search state = {.memory = memory, .shared = shared};
    *found = (repeated_measures){0};
    if (model->subjects || shared->samples->columns < 3) {
        return STATUS_OK;
    }
    TRY(model->tested > 0 ? exchange_find(memory, shared->samples, model, &state.rule, why)
                          : STATUS_OK);
    for (size_t column = 0; column < shared->samples->columns; column++) {
        TRY(examine_column(&state, column, found, why));
    }
    if (found->column) {
        found->design = text_format(memory, "%s + (1 | %s)", model->formula,
                                    formula_quote(memory, found->column));
    }
    return STATUS_OK;
}
