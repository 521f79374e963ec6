#include "simulators/learned/pilot_design.h"

#include "design/formula.h"
#include "numeric/order.h"
#include "simulators/common/source.h"
#include "stats/describe/log_values.h"
#include "stats/glm/linear_model.h"

/* Under this mean count, the logs say more of counting than of the samples. */
#define LEAST_MEAN_FOR_EFFECTS 20.0

static bool is_column(const sheet *samples, const char *name)
{
    return sheet_column(samples, name) < samples->columns;
}

static const char *spell_factor(arena *memory, const char *column)
{
    return text_format(memory, "factor(%s)", formula_quote(memory, column));
}

/* The terms before the last, and then `last` unless it is NULL. Factors are spelled out, as a draw
 * may hold a single sample of a numbered batch. */
static const char *spell_formula(arena *memory, const formula *parsed, const char *last,
                                 bool is_drawn)
{
    formula *others = COPY(memory, formula, parsed, 1);
    others->terms.count--;
    others->drops_intercept = false;
    for (size_t i = 0; is_drawn && i < others->variable_count; i++) {
        if (text_equal_ignoring_case(others->variables[i].column, "group")) {
            others->variables[i].column = "real_group";
        }
    }
    const char *spelled = formula_spell(memory, others);
    if (!last) {
        return spelled;
    }
    return others->terms.count > 0 ? text_format(memory, "%s + %s", spelled, last)
                                   : text_format(memory, "~ %s", last);
}

/* The variable that is the last term by itself, if it is a factor and in no other term. */
static const formula_variable *lone_last_factor(const formula *parsed)
{
    term earlier = 0;
    for (size_t i = 0; i + 1 < parsed->terms.count; i++) {
        earlier |= parsed->terms.items[i];
    }
    for (size_t i = 0; parsed->terms.count > 0 && i < parsed->variable_count; i++) {
        if (parsed->terms.items[parsed->terms.count - 1] == (term)1 << i && !term_has(earlier, i) &&
            variable_is_factor(&parsed->variables[i])) {
            return &parsed->variables[i];
        }
    }
    return NULL;
}

static bool rows_agree(const sheet *samples, const char *name, size_t first, size_t second)
{
    const size_t column = sheet_column(samples, name);
    return text_equal(sheet_field(samples, first, column), sheet_field(samples, second, column));
}

/* How many different rows the sheet has in these columns. */
static size_t count_combinations(const sheet *samples, const char *const *columns, size_t count)
{
    size_t combinations = 0;
    for (size_t row = 0; row < samples->rows; row++) {
        bool is_repeat = false;
        for (size_t earlier = 0; earlier < row && !is_repeat; earlier++) {
            is_repeat = true;
            for (size_t i = 0; i < count && is_repeat; i++) {
                is_repeat = rows_agree(samples, columns[i], row, earlier);
            }
        }
        combinations += !is_repeat;
    }
    return combinations;
}

/* A larger study has more samples in each batch, even if the pilot has one of each condition. */
static bool is_headed_as_batches(const char *heading)
{
    static const char *const patterns[] = {"*batch*", "*lane*", "*plate*", "*flowcell*", "run",
                                           "*date",   "day",    "site",    "sex"};
    return text_matches_any(heading, patterns, COUNT_OF(patterns));
}

static void find_blocks(const formula *parsed, const sheet *samples, pilot_design *read)
{
    const char *factors[MOST_VARIABLES];
    size_t factor_count = 0;
    size_t most_levels = 0;
    for (size_t i = 0; i < parsed->variable_count; i++) {
        const char *column = parsed->variables[i].column;
        if (!variable_is_factor(&parsed->variables[i])) {
            read->covariate_column = read->covariate_column ? read->covariate_column : column;
        } else if (!text_equal(column, read->group_column)) {
            factors[factor_count++] = column;
            const size_t levels = count_combinations(samples, &column, 1);
            read->block_column = levels > most_levels ? column : read->block_column;
            most_levels = levels > most_levels ? levels : most_levels;
        }
    }
    if (read->block_column) {
        const char *const with_group[] = {read->block_column, read->group_column};
        read->is_paired = count_combinations(samples, with_group, 2) == samples->rows &&
                          !is_headed_as_batches(read->block_column);
        read->blocks =
            read->is_paired ? most_levels : count_combinations(samples, factors, factor_count);
    }
}

static status build_adjusted(arena *memory, const formula *parsed, const value *written,
                             const sheet *samples, pilot_design *read, problem *why)
{
    const bool has_conditions = count_combinations(samples, &read->group_column, 1) > 1;
    design *adjusted = NEW(memory, design, 1);
    /* As it is written first, so that a number is not taken for a factor without a word. */
    if (has_conditions) {
        TRY(design_build(memory, samples, (design_request){.formula = written}, adjusted, why));
    }
    const char *last = has_conditions ? spell_factor(memory, read->group_column) : NULL;
    const value *spelled =
        value_scalar(memory, spell_formula(memory, parsed, last, false), written->at);
    TRY(design_build(memory, samples, (design_request){.formula = spelled}, adjusted, why));
    if (design_residual_df(adjusted) == 0) {
        return BAD_INPUT(why, written->at,
                         "this design has as many coefficients as the table has samples, so the "
                         "noise cannot be measured; leave out a term");
    }
    read->adjusted = adjusted;
    return STATUS_OK;
}

/* A misspelled column would otherwise be looked for among those of the simulated samples. */
static status check_columns(arena *memory, const formula *parsed, const sheet *samples, origin at,
                            bool *are_all_real, problem *why)
{
    static const char *const simulated[] = {"group",     "real_group", "block", "batch",
                                            "covariate", "subject",    NULL};
    *are_all_real = true;
    for (size_t i = 0; i < parsed->variable_count; i++) {
        const char *name = parsed->variables[i].column;
        size_t column = 0;
        if (!text_is_among(name, simulated)) {
            TRY(sheet_find_column(memory, samples, name, at, &column, why));
        }
        *are_all_real &= is_column(samples, name);
    }
    return STATUS_OK;
}

status pilot_design_read(arena *memory, const options *given, const sheet *samples,
                         pilot_design *read, problem *why)
{
    *read = (pilot_design){0};
    const value *written = options_get(given, "design")->written;
    const char *named = options_get(given, "group_column")->text;
    if (!written || !source_has_sheet(given) || text_equal(named, "none")) {
        return STATUS_OK;
    }
    formula *parsed = NEW(memory, formula, 1);
    TRY(formula_parse(memory, written->text, written->at, parsed, why));
    const formula_variable *last = lone_last_factor(parsed);
    const bool is_auto = text_equal(named, "auto");
    if (!is_auto && !(last && text_equal_ignoring_case(named, last->column))) {
        return STATUS_OK;
    }
    bool are_all_real = false;
    TRY(check_columns(memory, parsed, samples, written->at, &are_all_real, why));
    if (!are_all_real || parsed->variable_count == 0) {
        return STATUS_OK;
    }
    const bool tests_last_term =
        last && !parsed->subject &&
        (text_equal_ignoring_case(last->column, "group") ||
         !(options_get(given, "test")->given || options_get(given, "contrast")->given));
    if (!tests_last_term) {
        /* `group` is then the simulated groups, of which anything may be asked. */
        return formula_find_column(parsed, "group") < parsed->variable_count
                   ? STATUS_OK
                   : BAD_INPUT(why, written->at,
                               "a design in the table's own columns must end with the column of "
                               "conditions, as in ~ patient + tissue, or with the interaction of "
                               "two; it takes no other term with "
                               "those columns, and no 'test' or 'contrast'");
    }
    read->group_column = last->column;
    read->drawn_formula = spell_formula(memory, parsed, "group", true);
    if (parsed->terms.count == 1) {
        return STATUS_OK;
    }
    find_blocks(parsed, samples, read);
    return build_adjusted(memory, parsed, written, samples, read, why);
}

const design *pilot_design_of_pairs(arena *memory, const sheet *samples, const char *group_column)
{
    const size_t conditions = count_combinations(samples, &group_column, 1);
    const char *pairs = NULL;
    size_t found = 0;
    for (size_t column = 0; column < samples->columns; column++) {
        const char *const both[] = {samples->column_names[column], group_column};
        if (count_combinations(samples, both, 1) * conditions == samples->rows &&
            count_combinations(samples, both, 2) == samples->rows) {
            pairs = both[0];
            found++;
        }
    }
    if (found != 1) {
        return NULL;
    }
    const char *written = text_format(memory, "~ %s + %s", spell_factor(memory, pairs),
                                      spell_factor(memory, group_column));
    const design_request request = {.formula = value_scalar(memory, written, NOWHERE)};
    design *paired = NEW(memory, design, 1);
    problem unusable;
    return design_build(memory, samples, request, paired, &unusable) == STATUS_OK ? paired : NULL;
}

count_table well_expressed_logs(arena *memory, const count_table *counts,
                                const double *size_factors)
{
    size_t count = 0;
    const size_t *rows = genes_with_mean(memory, counts, LEAST_MEAN_FOR_EFFECTS, &count);
    const count_table logs = counts_select_genes(memory, counts, rows, count);
    for (size_t i = 0; i < logs.genes * logs.samples; i++) {
        logs.values[i] = log2((logs.values[i] + 0.5) / size_factors[i % logs.samples]);
    }
    return logs;
}

/* The residual variance, in the mean over the genes, once `added` joins the terms so far. */
static status add_term(arena *memory, const study *source, const count_table *logs,
                       const char *added, text *terms, double *variance, problem *why)
{
    text_add_format(terms, " + %s", added);
    const design_request request = {.formula = value_scalar(memory, terms->chars, NOWHERE)};
    design model;
    TRY(design_build(memory, &source->samples, request, &model, why));
    *variance = mean_of(linear_model_fit(memory, logs, &model, NULL).variance, logs->genes);
    return STATUS_OK;
}

/* A term's variance is what it takes from the residual variance. */
static status measure_effects(arena *memory, const pilot_design *read, const study *source,
                              const double *size_factors, pilot_effects *measured, problem *why)
{
    const count_table logs = well_expressed_logs(memory, &source->counts, size_factors);
    if (logs.genes == 0) {
        return STATUS_OK;
    }
    text terms = text_start(memory);
    text_add(&terms, "~ 1");
    const bool has_conditions = count_combinations(&source->samples, &read->group_column, 1) > 1;
    double before = 0;
    double after = 0;
    TRY(add_term(memory, source, &logs,
                 has_conditions ? spell_factor(memory, read->group_column) : "1", &terms, &after,
                 why));
    const struct {
        const char *function;
        const char *column;
        double *sd;
    } steps[] = {{"factor", read->block_column, &measured->of_blocks},
                 {"numeric", read->covariate_column, &measured->of_covariate}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (steps[i].column) {
            const char *column = formula_quote(memory, steps[i].column);
            before = after;
            TRY(add_term(memory, source, &logs,
                         text_format(memory, "%s(%s)", steps[i].function, column), &terms, &after,
                         why));
            /* Rounded, so that every processor draws the same counts. */
            *steps[i].sd = round(100 * sqrt(fmax(before - after, 0))) / 100;
        }
    }
    return STATUS_OK;
}

status pilot_effects_measure(const pilot_design *read, const study *source,
                             const double *size_factors, pilot_effects *measured, problem *why)
{
    *measured = (pilot_effects){0};
    arena scratch = {0};
    const status outcome = measure_effects(&scratch, read, source, size_factors, measured, why);
    arena_free(&scratch);
    return outcome;
}
