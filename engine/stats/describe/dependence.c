#include "stats/describe/dependence.h"

#include "data/cell.h"
#include "design/exchange.h"
#include "design/formula.h"
#include "numeric/distributions/special.h"
#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"
#include "stats/describe/log_values.h"
#include "stats/describe/residuals.h"
#include "stats/grouping.h"

enum {
    FEWEST_STEPS = 20,
    MOST_GENES_USED = 2000,
    MOST_SAMPLES_PAIRED = 100
};

/* A column is refused if the genes' effects would vary this many times more than the test allows
 * for, and chance would show so much this seldom. */
#define LEAST_INFLATION 1.1
#define MOST_CHANCE 0.01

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

/* The samples by their value in a column. One with no value stands alone. */
static grouping group_by_column(arena *memory, const sheet *samples, size_t column)
{
    const name_index values = sheet_index(memory, samples, column);
    size_t *class_of = NEW(memory, size_t, samples->rows);
    size_t classes = 0;
    for (size_t i = 0; i < samples->rows; i++) {
        const char *cell = values.names[values.order[i]];
        classes +=
            i == 0 || cell_is_missing(cell) || !text_equal(cell, values.names[values.order[i - 1]]);
        class_of[values.order[i]] = classes - 1;
    }
    return grouping_new(memory, samples->rows, classes, class_of);
}

/* A column such as genotype_time only names the combinations of the design's own factors. */
static bool names_combinations(const grouping *classes, const exchange *rule, const design *model)
{
    const bool tests_levels = model->tested_factor || model->request.contrast;
    return tests_levels && classes->groups <= rule->labels * rule->blocks &&
           grouping_is_within(classes, rule->block_of);
}

static bool may_name_subjects(const workspace *shared, size_t column, const grouping *classes,
                              const exchange *rule)
{
    const sheet *samples = shared->samples;
    bool is_tested = false;
    for (size_t i = 0; i < rule->column_count; i++) {
        is_tested |= rule->columns[i] == column;
    }
    return !is_tested && !(samples->faults && samples->faults[column]) &&
           classes->groups < samples->rows && grouping_is_within(classes, rule->label_of) &&
           !names_combinations(classes, rule, shared->model);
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
                                       const residual_table *plain, const grouping *classes)
{
    const size_t samples = logs->samples;
    const size_t genes = logs->genes;
    const design fuller = with_classes(memory, model, classes);
    const residual_table fit = residuals_of(memory, logs, NULL, &fuller, NULL, samples);
    const double between_df = (double)(fit.model.columns - model->columns);
    const double within_df = (double)(samples - fit.model.columns);
    if (between_df == 0 || within_df == 0) {
        return (resemblance){.chance = 1};
    }
    double *within = fit.residuals;
    double *between = NEW(memory, double, samples *genes);
    for (size_t i = 0; i < samples * genes; i++) {
        const double squares = plain->squares[i % genes];
        const double scale = squares > 1e-12 ? 1 / sqrt(squares) : 0;
        between[i] = (plain->residuals[i] - within[i]) * scale;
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
    double *means = NEW(memory, double, logs->genes);
    for (size_t gene = 0; gene < logs->genes; gene++) {
        means[gene] = mean_of(counts_row(logs, gene), logs->samples);
    }
    *logs = genes_with_highest(memory, logs, means, MOST_GENES_USED);
    return STATUS_OK;
}

status repeated_measures_find(arena *memory, workspace *shared, repeated_measures *found,
                              problem *why)
{
    const sheet *samples = shared->samples;
    const design *model = shared->model;
    *found = (repeated_measures){0};
    if (model->subjects) {
        return STATUS_OK;
    }
    exchange rule;
    TRY(exchange_find(memory, samples, model, &rule, why));
    count_table logs = {0};
    residual_table plain;
    double worst = LEAST_INFLATION;
    for (size_t column = 0; column < samples->columns; column++) {
        const grouping classes = group_by_column(memory, samples, column);
        if (!may_name_subjects(shared, column, &classes, &rule)) {
            continue;
        }
        if (!logs.values) {
            TRY(best_measured_genes(memory, shared, &logs, why));
            plain = residuals_of(memory, &logs, NULL, model, NULL, logs.samples);
        }
        arena scratch = {0};
        const resemblance alike = measure_resemblance(&scratch, &logs, model, &plain, &classes);
        arena_free(&scratch);
        if (alike.chance < MOST_CHANCE && alike.inflation > worst) {
            const char *name = samples->column_names[column];
            worst = alike.inflation;
            *found = (repeated_measures){
                name,
                text_format(memory,
                            "each %s lies within one %s, and its samples are correlated (%.2f), so "
                            "they are not independent replicates",
                            name, rule.label_words, alike.correlation),
                text_format(memory, "%s + (1 | %s)", model->formula, formula_quote(memory, name))};
        }
    }
    return STATUS_OK;
}
