#include "stats/describe/dependence.h"

#include "data/field.h"
#include "design/exchange.h"
#include "design/formula.h"
#include "numeric/distributions/special.h"
#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"
#include "stats/describe/log_values.h"
#include "stats/describe/residuals.h"
#include "stats/grouping.h"

#include <string.h>
#include <strings.h>

enum {
    FEWEST_STEPS = 20,
    MOST_GENES_USED = 2000,
    MOST_SAMPLES_PAIRED = 100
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

/* The samples by their value in a column and, unless it is NULL, by `label_of`. One with no value
 * stands alone. */
static grouping group_by_column(arena *memory, const sheet *samples, size_t column,
                                const size_t *label_of)
{
    const char **keys = NEW(memory, const char *, samples->rows);
    for (size_t i = 0; i < samples->rows; i++) {
        const char *field = sheet_field(samples, i, column);
        keys[i] = field_is_missing(field) ? text_format(memory, "%zu", i)
                  : label_of              ? text_format(memory, "%zu:%s", label_of[i], field)
                                          : text_format(memory, ":%s", field);
    }
    const name_index sorted = name_index_new(memory, keys, samples->rows);
    size_t *class_of = NEW(memory, size_t, samples->rows);
    size_t classes = 0;
    for (size_t i = 0; i < samples->rows; i++) {
        classes += i == 0 || !text_equal(keys[sorted.order[i]], keys[sorted.order[i - 1]]);
        class_of[sorted.order[i]] = classes - 1;
    }
    return grouping_new(memory, samples->rows, classes, class_of);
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

/* Only its matrix is set. */
static design with_classes(arena *memory, const design *model, const grouping *classes)
{
    const size_t count = model->columns + classes->groups;
    sparse_column *columns = NEW(memory, sparse_column, count);
    for (size_t j = 0; j < model->columns; j++) {
        columns[j] = model->matrix.columns[j];
    }
    for (size_t class = 0; class < classes->groups; class ++) {
        columns[model->columns + class] =
            (sparse_column){.count = grouping_size(classes, class),
                            .samples = classes->members + classes->starts[class],
                            .values = model->matrix.columns[0].values};
    }
    return (design){
        .samples = model->samples, .columns = count, .matrix = {model->samples, count, columns}};
}

typedef struct {
    double inflation;
    double correlation;
    double chance;
} resemblance;

/* An analysis of variance of all genes together, each scaled to the same residual variance. Genes
 * vary together, so they count as only so many independent ones. That number is told by
 * how far the differences between the classes lie along those within them. */
static resemblance measure_resemblance(arena *memory, const count_table *logs, const design *model,
                                       const grouping *classes)
{
    const size_t samples = logs->samples;
    const size_t genes = logs->genes;
    const residual_table plain = residuals_of(memory, logs, NULL, model, NULL, samples);
    const design fuller = with_classes(memory, model, classes);
    const residual_table fit = residuals_of(memory, logs, NULL, &fuller, NULL, samples);
    const double between_df = (double)(fit.model.columns - plain.model.columns);
    const double within_df = (double)(samples - fit.model.columns);
    if (between_df == 0 || within_df == 0) {
        return (resemblance){.chance = 1};
    }
    double *within = fit.residuals;
    double *between = NEW(memory, double, samples *genes);
    for (size_t i = 0; i < samples * genes; i++) {
        const double squares = plain.squares[i % genes];
        const double scale = squares > 1e-12 ? 1 / sqrt(squares) : 0;
        between[i] = (plain.residuals[i] - within[i]) * scale;
        within[i] *= scale;
    }
    const double between_square = dot(between, between, samples * genes) / between_df;
    const double within_square = dot(within, within, samples * genes) / within_df;
    const size_t paired = samples < MOST_SAMPLES_PAIRED ? samples : MOST_SAMPLES_PAIRED;
    double overlap = 0;
    for (size_t i = 0; i < paired; i++) {
        const double *own = between + classes->members[i * samples / paired] * genes;
        for (size_t j = 0; j < samples; j++) {
            overlap += pow(dot(own, within + j * genes, genes), 2);
        }
    }
    /* From few samples it may be low by chance, so this is its upper 90% bound. */
    overlap *= (double)samples / (double)paired / chi_square_quantile(0.1, between_df * within_df);
    const double independent = fmin(between_square * within_square / overlap, (double)genes);
    const double ratio = between_square / within_square;
    const double pooled =
        (between_square * between_df + within_square * within_df) / (between_df + within_df);
    return (resemblance){.inflation = between_square / pooled,
                         .correlation = 1 - within_square / pooled,
                         .chance =
                             f_upper(ratio, between_df * independent, within_df * independent)};
}

static status best_measured_genes(arena *memory, workspace *shared, count_table *logs, problem *why)
{
    TRY(log_values_of(memory, shared, logs, why));
    *logs = genes_with_highest(memory, logs, gene_means(memory, logs), MOST_GENES_USED);
    return STATUS_OK;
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
    const resemblance alike = measure_resemblance(&scratch, &state->logs, model, classes);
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
