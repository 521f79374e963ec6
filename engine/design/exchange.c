#include "design/exchange.h"

#include "design/hypothesis.h"

static const size_t *classes_of(arena *memory, const covariate *variable, size_t samples)
{
    return variable->values ? partition_by(memory, variable->values, samples).class_of
                            : variable->level_of;
}

/* Per sample, the first of its class; or itself, if there are no classes. */
static size_t *first_of_class(arena *memory, const size_t *class_of, size_t samples)
{
    size_t *first = NEW(memory, size_t, samples);
    size_t *leaders = NEW(memory, size_t, samples);
    for (size_t i = samples; class_of && i-- > 0;) {
        first[class_of[i]] = i;
    }
    for (size_t i = 0; i < samples; i++) {
        leaders[i] = class_of ? first[class_of[i]] : i;
    }
    return leaders;
}

static bool follows_leaders(const size_t *class_of, const size_t *leader_of, size_t samples)
{
    for (size_t i = 0; i < samples; i++) {
        if (class_of[i] != class_of[leader_of[i]]) {
            return false;
        }
    }
    return true;
}

static void add_name(text *words, const char *name, const char *separator)
{
    text_add_format(words, "%s%s", words->length ? separator : "", name);
}

static void find_labels(arena *memory, const sheet *samples, const model_matrix *matrix, term moved,
                        exchange *rule)
{
    const size_t count = samples->rows;
    partition labels = {NEW(memory, size_t, count), 1};
    size_t *columns = NEW(memory, size_t, MOST_VARIABLES);
    text words = text_start(memory);
    for (size_t v = 0; v < matrix->written.variable_count; v++) {
        if (term_has(moved, v)) {
            const char *name = matrix->written.variables[v].column;
            labels = partition_refine(memory, labels,
                                      classes_of(memory, &matrix->covariates[v], count), count);
            columns[rule->column_count++] = sheet_column(samples, name);
            add_name(&words, name, " and ");
        }
    }
    rule->label_names = NEW(memory, const char *, labels.count);
    for (size_t i = 0; i < count; i++) {
        text name = text_start(memory);
        for (size_t j = 0; j < rule->column_count; j++) {
            add_name(&name, sheet_field(samples, i, columns[j]), ":");
        }
        rule->label_names[labels.class_of[i]] = name.chars;
    }
    rule->label_of = labels.class_of;
    rule->labels = labels.count;
    rule->columns = columns;
    rule->label_words = words.chars;
}

/* 0 for the samples whose labels may move, and a number of their own for the others. */
static size_t *pin_uncompared(arena *memory, const design *model, const size_t *leader_of)
{
    bool *moves = NEW(memory, bool, model->samples);
    size_t *pins = NEW(memory, size_t, model->samples);
    for (size_t i = 0; i < model->samples; i++) {
        moves[leader_of[i]] |= model->is_compared[i];
    }
    for (size_t i = 0; i < model->samples; i++) {
        pins[i] = moves[leader_of[i]] ? 0 : leader_of[i] + 1;
    }
    return pins;
}

static void find_blocks(arena *memory, const design *model, const model_matrix *matrix, term moved,
                        exchange *rule)
{
    const size_t count = model->samples;
    const covariate *subjects = model->subjects;
    partition blocks = {NEW(memory, size_t, count), 1};
    text words = text_start(memory);
    rule->leader_of = first_of_class(memory, subjects ? subjects->level_of : NULL, count);
    if (subjects && follows_leaders(rule->label_of, rule->leader_of, count)) {
        rule->subject = subjects->name;
    } else if (subjects) {
        rule->leader_of = first_of_class(memory, NULL, count);
        blocks = partition_refine(memory, blocks, subjects->level_of, count);
        add_name(&words, subjects->name, " and ");
    }
    for (size_t v = 0; v < matrix->written.variable_count; v++) {
        const covariate *other = &matrix->covariates[v];
        if (!term_has(moved, v) && !other->values &&
            follows_leaders(other->level_of, rule->leader_of, count)) {
            blocks = partition_refine(memory, blocks, other->level_of, count);
            add_name(&words, other->name, " and ");
        }
    }
    blocks =
        partition_refine(memory, blocks, pin_uncompared(memory, model, rule->leader_of), count);
    rule->block_of = blocks.class_of;
    rule->blocks = blocks.count;
    rule->block_words = words.chars;
}

static exchange exchange_of(arena *memory, const sheet *samples, const design *model,
                            const model_matrix *matrix, const term_list *tested, term moved)
{
    exchange rule = {.samples = samples->rows};
    find_labels(memory, samples, matrix, moved, &rule);
    find_blocks(memory, model, matrix, moved, &rule);
    for (size_t i = 0; i < matrix->written.terms.count; i++) {
        const term other = matrix->written.terms.items[i];
        rule.breaks_untested |= (other & moved) && !term_list_has(tested, other);
    }
    return rule;
}

/* One variable of each tested term: its last, or its first. */
static term one_variable_of_each(const term_list *tested, bool takes_last)
{
    term moved = 0;
    for (size_t i = 0; i < tested->count; i++) {
        const term whole = tested->items[i];
        if (!(whole & moved)) {
            moved |= (term)1 << (takes_last ? 31 - __builtin_clz(whole) : __builtin_ctz(whole));
        }
    }
    return moved;
}

status exchange_find(arena *memory, const sheet *samples, const design *model, exchange *found,
                     problem *why)
{
    const design_request *asked = &model->request;
    model_matrix matrix;
    hypothesis chosen;
    TRY(model_matrix_build(memory, samples, asked->formula, asked->baselines, &matrix, why));
    TRY(hypothesis_choose(memory, asked->test, asked->contrast, asked->formula->at, &matrix,
                          &chosen, why));
    const term_list *tested = &chosen.terms;
    term moved = one_variable_of_each(tested, true);
    /* A contrast compares combinations of levels, which may differ in any of its variables. */
    for (size_t i = 0; asked->contrast && i < tested->count; i++) {
        moved |= tested->items[i];
    }
    *found = exchange_of(memory, samples, model, &matrix, tested, moved);
    const size_t *block_leaders = first_of_class(memory, found->block_of, found->samples);
    if (follows_leaders(found->label_of, block_leaders, found->samples)) {
        moved = one_variable_of_each(tested, false);
        *found = exchange_of(memory, samples, model, &matrix, tested, moved);
    }
    return STATUS_OK;
}

sheet exchange_apply(arena *memory, const exchange *rule, const sheet *samples,
                     const size_t *donors)
{
    sheet changed = *samples;
    changed.fields = COPY(memory, const char *, samples->fields, samples->rows * samples->columns);
    for (size_t i = 0; i < samples->rows; i++) {
        for (size_t j = 0; j < rule->column_count; j++) {
            const size_t column = rule->columns[j];
            changed.fields[i * samples->columns + column] = sheet_field(samples, donors[i], column);
        }
    }
    return changed;
}

status design_on_sheet(arena *memory, const sheet *changed, const design *model, design *built,
                       problem *why)
{
    design_request request = model->request;
    formula written;
    TRY(formula_parse(memory, model->formula, request.formula->at, &written, why));
    request.formula = value_scalar(memory, formula_spell(memory, &written), request.formula->at);
    return design_build(memory, changed, request, built, why);
}
