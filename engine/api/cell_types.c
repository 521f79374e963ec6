#include "api/cell_types.h"

#include "api/output_guard.h"
#include "api/tables.h"
#include "design/formula.h"
#include "stats/testing/adjust.h"

/* Takes a number that varies within samples out of the formula, in which it must be a term of its
 * own, and not the tested one. */
static status take_covariate(const request *call, formula *parsed, size_t variable,
                             const char *example, problem *why)
{
    const variable_kind kind = parsed->variables[variable].kind;
    const char *named = request_text(call, table_term_option(call), NULL);
    const bool tests_last = !named && !request_text(call, "contrast", NULL);
    term_list *terms = &parsed->terms;
    bool is_plain =
        (kind == VARIABLE_NUMERIC || kind == VARIABLE_LOG) &&
        !(tests_last && terms->count > 0 && term_has(terms->items[terms->count - 1], variable));
    size_t kept = 0;
    for (size_t i = 0; i < terms->count; i++) {
        is_plain &= !term_has(terms->items[i], variable) || terms->items[i] == (term)1 << variable;
        terms->items[kept] = terms->items[i];
        kept += !term_has(terms->items[i], variable);
    }
    terms->count = kept;
    return is_plain ? STATUS_OK
                    : BAD_INPUT(why, request_origin(call, "design"),
                                "%s. Such a number can only be adjusted for: give it or its log a "
                                "term of its own, before the tested one",
                                example);
}

/* Sorts out the columns of the formula that vary within a sample. */
static status sort_variables(const request *call, const method *chosen,
                             const annotated_cells *opened, formula *parsed, sum_request *asked,
                             problem *why)
{
    arena *memory = call->memory;
    for (size_t i = 0; i < parsed->variable_count + (parsed->subject != NULL); i++) {
        const bool is_subject = i == parsed->variable_count;
        const char *example = NULL;
        const debench_column *column = cells_varying_column(
            memory, opened, is_subject ? parsed->subject : parsed->variables[i].column, &example);
        if (!column) {
            continue;
        }
        if (!chosen->takes_cells) {
            return BAD_INPUT(why, request_origin(call, "design"),
                             "%s, but %s works on the sum of a sample's cells. A sample is one "
                             "donor under one condition; name such a column by %s",
                             example, chosen->name, option_name(memory, "sample-column"));
        }
        if (is_subject || variable_is_factor(&parsed->variables[i])) {
            APPEND(memory, const debench_column *, asked->factors, asked->factor_count, column);
        } else {
            TRY(take_covariate(call, parsed, i, example, why));
            APPEND(memory, cell_covariate, asked->covariates, asked->covariate_count,
                   ((cell_covariate){column, parsed->variables[i].kind == VARIABLE_LOG}));
            notice("%s adjusts for each cell's %s", chosen->name, parsed->variables[i].label);
        }
    }
    return STATUS_OK;
}

/* The design is tried on all the samples, so that a slip in it is told once. */
static status lay_out(const request *call, const method *chosen, const annotated_cells *opened,
                      cell_layout *layout, cell_part *shared, problem *why)
{
    arena *memory = call->memory;
    sum_request asked = {.least_cells = chosen->takes_cells ? 1 : LEAST_SUMMED_CELLS,
                         .keeps_cells = chosen->takes_cells};
    TRY(request_count(call, "min-cells", MOST_BARCODES, &asked.least_cells, why));
    design_request wanted;
    TRY(table_design_request(call, &opened->described, chosen->designs != TAKES_NO_DESIGN, &wanted,
                             why));
    const origin at = wanted.formula->at;
    formula *parsed = NEW(memory, formula, 1);
    TRY(formula_parse(memory, wanted.formula->text, at, parsed, why));
    TRY(sort_variables(call, chosen, opened, parsed, &asked, why));
    TRY(cell_layout_make(memory, opened, asked, layout, why));
    /* Spelled out, a factor stays one in a type that has few of its samples. */
    shared->formula = value_scalar(memory, formula_spell(memory, parsed), at);
    wanted.formula = asked.covariate_count > 0 ? shared->formula : wanted.formula;
    design *whole = NEW(memory, design, 1);
    TRY(design_build(memory, &layout->described, wanted, whole, why));
    shared->whole = whole;
    shared->splits_samples = asked.factor_count > 0;
    return STATUS_OK;
}

status typed_calls_make(const request *call, const method *chosen, typed_calls *made, problem *why)
{
    arena *memory = call->memory;
    annotated_cells opened;
    cell_layout layout;
    cell_part shared = {0};
    TRY(table_check_outputs(call, why));
    TRY(request_open_cells(call, &opened, why));
    TRY(lay_out(call, chosen, &opened, &layout, &shared, why));
    *made = (typed_calls){.count = opened.types.count,
                          .calls = NEW(memory, request, opened.types.count),
                          .refusals = NEW(memory, const char *, opened.types.count)};
    TRY(cells_sum(memory, &layout, &made->types, why));
    for (size_t i = 0; i < made->count; i++) {
        shared.type = &made->types[i];
        made->calls[i] = *call;
        made->calls[i].part = COPY(memory, cell_part, &shared, 1);
    }
    return STATUS_OK;
}

status typed_calls_serve(const typed_calls *made, type_work *work, void *context, problem *why)
{
    arena *memory = made->calls->memory;
    size_t served = 0;
    size_t largest = 0;
    for (size_t i = 0; i < made->count; i++) {
        const cell_type *type = &made->types[i];
        notice("%s", cell_type_describe(memory, type));
        const status outcome = work(&made->calls[i], i, context, why);
        if (outcome != STATUS_OK && (made->count == 1 || outcome != STATUS_BAD_INPUT)) {
            return outcome;
        }
        if (outcome != STATUS_OK) {
            made->refusals[i] = text_copy(memory, why->message);
            notice("%s is not tested: %s", type->name, why->message);
        }
        served += outcome == STATUS_OK;
        largest = type->cells > made->types[largest].cells ? i : largest;
    }
    return served > 0 ? STATUS_OK
                      : BAD_INPUT(why, NOWHERE, "no cell type can be tested. Of %s: %s",
                                  made->types[largest].name, made->refusals[largest]);
}

const char **typed_calls_names(arena *memory, const typed_calls *made)
{
    const char **names = NEW(memory, const char *, made->count);
    for (size_t i = 0; i < made->count; i++) {
        names[i] = made->types[i].name;
    }
    return names;
}

static void add_adjustment(frame *built)
{
    const debench_column *pvalues = debench_find_column(&built->table, "pvalue");
    const debench_column *within = debench_find_column(&built->table, "padj");
    if (!pvalues || !within) {
        return;
    }
    double *adjusted = NEW(built->memory, double, built->table.rows);
    adjust_over_types(pvalues->numbers, within->numbers, built->table.rows, adjusted);
    frame_add_numbers(built, ALL_TYPES_COLUMN, adjusted);
}

debench_table stack_types(arena *memory, const debench_table *tables, const char *const *names,
                          size_t count)
{
    if (!*names) {
        return *tables;
    }
    frame built = tables_stack(memory, tables, count);
    const char **types = NEW(memory, const char *, built.table.rows);
    for (size_t i = 0, first = 0; i < count; first += tables[i++].rows) {
        for (size_t row = 0; row < tables[i].rows; row++) {
            types[first + row] = names[i];
        }
    }
    frame_add_texts(&built, CELL_TYPE_COLUMN, types);
    add_adjustment(&built);
    return built.table;
}
