#include "simulators/learned/pilot_subjects.h"

#include "design/formula.h"
#include "simulators/common/layout.h"

typedef struct {
    const study *source;
    size_t column;
} pooling_key;

static bool same_pooling(pooling_key first, pooling_key second)
{
    return first.source == second.source && first.column == second.column;
}

DEFINE_DERIVED_INPUT(poolings, pooling_key, same_pooling, study);

/* Each subject keeps the row of its first sample. */
static const study *add_up(const study *source, const covariate *subjects, input_cache *inputs)
{
    const pooling_key key = {source, sheet_column(&source->samples, subjects->name)};
    const study *known = poolings_find(inputs, key);
    if (known) {
        return known;
    }
    arena *memory = inputs->memory;
    const count_table *counts = &source->counts;
    size_t *firsts = NEW(memory, size_t, subjects->levels);
    for (size_t i = counts->samples; i-- > 0;) {
        firsts[subjects->level_of[i]] = i;
    }
    study *sums = NEW(memory, study, 1);
    *sums = study_select(memory, source, firsts, subjects->levels);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        for (size_t i = 0; i < counts->samples; i++) {
            const size_t subject = subjects->level_of[i];
            counts_row(&sums->counts, gene)[subject] +=
                i == firsts[subject] ? 0 : counts_row(counts, gene)[i];
        }
    }
    notice("the samples of each %s were added up, so a sample of this study is one %s, with all "
           "its reads",
           subjects->name, subjects->name);
    poolings_keep(inputs, key, sums);
    return sums;
}

static status check_terms(arena *memory, const formula *parsed, const sheet *samples,
                          const covariate *subjects, origin at, problem *why)
{
    size_t *seen_in = NEW(memory, size_t, subjects->levels);
    for (size_t i = 0; i < samples->rows; i++) {
        seen_in[subjects->level_of[i]] = i;
    }
    for (size_t v = 0; v < parsed->variable_count; v++) {
        const char *name = parsed->variables[v].column;
        const size_t column = sheet_column(samples, name);
        covariate factor;
        /* Spelling it as a factor must not hide a slip. It may have one level, as under `within`.
         */
        if (parsed->variables[v].kind == VARIABLE_PLAIN &&
            covariate_read_factor(memory, samples, name, NULL, at, &factor, why) == STATUS_OK) {
            TRY(covariate_refuse_doubtful(memory, samples, &factor, at, why));
        }
        for (size_t i = 0; i < samples->rows; i++) {
            const size_t subject = subjects->level_of[i];
            if (!text_equal(sheet_field(samples, i, column),
                            sheet_field(samples, seen_in[subject], column))) {
                return BAD_INPUT(
                    why, at,
                    "the samples of each %s are added up, but those of %s differ in '%s'; "
                    "leave that term out or, if it is the conditions, plan pairs with ~ %s + %s",
                    subjects->name, subjects->level_names[subject], name,
                    formula_quote(memory, subjects->name), formula_quote(memory, name));
            }
        }
    }
    return STATUS_OK;
}

static bool is_in_own_columns(const formula *parsed, const sheet *samples)
{
    bool are_all_real = sheet_column(samples, parsed->subject) < samples->columns;
    for (size_t i = 0; i < parsed->variable_count; i++) {
        are_all_real &= sheet_column(samples, parsed->variables[i].column) < samples->columns;
    }
    return are_all_real;
}

status pilot_subjects_pool(const options *given, const study *source, input_cache *inputs,
                           pilot_subjects *pooled, problem *why)
{
    arena *memory = inputs->memory;
    const value *written = options_get(given, "design")->written;
    *pooled = (pilot_subjects){source, *given, NULL};
    if (!written || !text_equal(options_get(given, "group_column")->text, "auto") ||
        options_has_given(given, "subject_sd")) {
        return STATUS_OK;
    }
    formula *parsed = NEW(memory, formula, 1);
    TRY(formula_parse(memory, written->text, written->at, parsed, why));
    if (!parsed->subject || !is_in_own_columns(parsed, &source->samples)) {
        return STATUS_OK;
    }
    covariate subjects;
    TRY(covariate_read_factor(memory, &source->samples, parsed->subject, NULL, written->at,
                              &subjects, why));
    TRY(check_terms(memory, parsed, &source->samples, &subjects, written->at, why));
    pooled->source = add_up(source, &subjects, inputs);
    pooled->subject = parsed->subject;
    parsed->subject = NULL;
    pooled->given = layout_replace_option(memory, given, "design", formula_spell(memory, parsed));
    return STATUS_OK;
}
