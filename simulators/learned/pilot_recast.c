#include "simulators/learned/pilot_recast.h"

#include "design/formula.h"
#include "simulators/common/layout.h"
#include "stats/review/libraries.h"

DEFINE_DERIVED_INPUT(recast_tables, study_change, is_one_change, study);

typedef struct {
    const study *kept;
    const char *failed;
} sound_libraries;

DEFINE_DERIVED_INPUT(sound_tables, const study *, is_one_study, sound_libraries);

/* The noise of one would pass for that of all, and no planned study is meant to have one. */
static sound_libraries without_failed(const study *source, input_cache *inputs)
{
    const sound_libraries *known = sound_tables_find(inputs, source);
    /* A sum of few cells is small, but has not failed. */
    if (known || source->cells.type) {
        return known ? *known : (sound_libraries){.kept = source};
    }
    arena *memory = inputs->memory;
    const count_table *counts = &source->counts;
    fault_list faults = {.memory = memory};
    find_failed_libraries(counts_totals(memory, counts), counts->samples, &faults);
    size_t *rows = NEW(memory, size_t, counts->samples);
    const char **names = NEW(memory, const char *, faults.count);
    for (size_t i = 0, failed = 0; i < counts->samples; i++) {
        if (is_accused(&faults, i)) {
            names[failed++] = counts->sample_names[i];
        } else {
            rows[i - failed] = i;
        }
    }
    sound_libraries found = {.kept = source};
    if (faults.count > 0) {
        const study rest = study_select(memory, source, rows, counts->samples - faults.count);
        found = (sound_libraries){COPY(memory, study, &rest, 1),
                                  text_join(memory, names, faults.count, ", ")};
        notice("left out %s, with under a twentieth of the typical sample's reads", found.failed);
    }
    sound_tables_keep(inputs, source, COPY(memory, sound_libraries, &found, 1));
    return found;
}

/* Each subject keeps the row of its first sample. */
static const study *add_up(const study *source, const covariate *subjects, input_cache *inputs)
{
    const study_change key = {source, text_format(inputs->memory, "sums by %s", subjects->name)};
    const study *known = recast_tables_find(inputs, key);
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
    sums->cells = study_cells_move(memory, source->cells, subjects->level_of);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        for (size_t i = 0; i < counts->samples; i++) {
            const size_t subject = subjects->level_of[i];
            counts_row(&sums->counts, gene)[subject] +=
                i == firsts[subject] ? 0 : counts_row(counts, gene)[i];
        }
    }
    notice("the samples of each %s were added up, and count as one with all their reads",
           subjects->name);
    recast_tables_keep(inputs, key, sums);
    return sums;
}

/* Its levels are the numbers of the combinations. */
static const study *add_combinations(const study *source, const pilot_crossing *crossing,
                                     const char *name, input_cache *inputs)
{
    const study_change key = {source, name};
    const study *known = recast_tables_find(inputs, key);
    if (known) {
        return known;
    }
    study *wider = COPY(inputs->memory, study, source, 1);
    const char **fields = sheet_add_column(inputs->memory, &wider->samples, name);
    for (size_t i = 0; i < wider->samples.rows; i++) {
        const size_t combination =
            crossing->outer.level_of[i] * crossing->inner.levels + crossing->inner.level_of[i];
        fields[i * wider->samples.columns] = text_format(inputs->memory, "%zu", combination + 1);
    }
    recast_tables_keep(inputs, key, wider);
    return wider;
}

typedef struct {
    input_cache *inputs;
    origin at;
    formula *parsed; /* as it is being recast */
    recast_pilot *pilot;
    problem *why;
} recasting;

static term tested_term(const formula *parsed)
{
    return parsed->terms.items[parsed->terms.count - 1];
}

static void drop_terms_with(formula *parsed, term variables)
{
    size_t kept = 0;
    for (size_t i = 0; i < parsed->terms.count; i++) {
        if (!(parsed->terms.items[i] & variables)) {
            parsed->terms.items[kept++] = parsed->terms.items[i];
        }
    }
    parsed->terms.count = kept;
}

/* As the last term, or the first. */
static status add_factor_term(const recasting *state, const char *column, bool is_last)
{
    formula *parsed = state->parsed;
    const size_t variable = formula_find_column(parsed, column);
    if (variable == MOST_VARIABLES || parsed->terms.count == MOST_TERMS) {
        return BAD_INPUT(state->why, state->at, "this design has too many terms to plan from");
    }
    parsed->variables[variable] = (formula_variable){column, column, VARIABLE_FACTOR, 0};
    parsed->variable_count += variable == parsed->variable_count;
    size_t place = parsed->terms.count++;
    for (; !is_last && place > 0; place--) {
        parsed->terms.items[place] = parsed->terms.items[place - 1];
    }
    parsed->terms.items[place] = (term)1 << variable;
    return STATUS_OK;
}

static status read_factor(const recasting *state, const char *column, covariate *factor)
{
    return covariate_read_factor(state->inputs->memory, &state->pilot->source->samples, column,
                                 NULL, state->at, factor, state->why);
}

/* Spelling a column as a factor must not hide a slip. It may have one level, as under `within`. */
static status refuse_doubtful_factors(const recasting *state)
{
    for (size_t v = 0; v < state->parsed->variable_count; v++) {
        covariate factor;
        if (state->parsed->variables[v].kind == VARIABLE_PLAIN &&
            read_factor(state, state->parsed->variables[v].column, &factor) == STATUS_OK) {
            TRY(covariate_refuse_doubtful(state->inputs->memory, &state->pilot->source->samples,
                                          &factor, state->at, state->why));
        }
    }
    return STATUS_OK;
}

static bool tests_two_factors(const formula *parsed)
{
    const term tested = tested_term(parsed);
    return __builtin_popcount(tested) == 2 &&
           variable_is_factor(&parsed->variables[__builtin_ctz(tested)]) &&
           variable_is_factor(&parsed->variables[31 - __builtin_clz(tested)]);
}

/* `inner` is one of the tested term's two variables. */
static status read_crossing(const recasting *state, term inner)
{
    const formula *parsed = state->parsed;
    pilot_crossing *crossing = &state->pilot->crossing;
    TRY(read_factor(state, parsed->variables[__builtin_ctz(tested_term(parsed) & ~inner)].column,
                    &crossing->outer));
    TRY(read_factor(state, parsed->variables[__builtin_ctz(inner)].column, &crossing->inner));
    return crossing_groups(crossing) > MOST_GROUPS
               ? BAD_INPUT(state->why, state->at,
                           "%s and %s have %zu combinations, and at most %d can be planned",
                           crossing->outer.name, crossing->inner.name, crossing_groups(crossing),
                           MOST_GROUPS)
               : STATUS_OK;
}

static term varying_within(arena *memory, const formula *parsed, const sheet *samples,
                           const covariate *subjects)
{
    size_t *seen_in = NEW(memory, size_t, subjects->levels);
    for (size_t i = 0; i < samples->rows; i++) {
        seen_in[subjects->level_of[i]] = i;
    }
    term varying = 0;
    for (size_t v = 0; v < parsed->variable_count; v++) {
        const size_t column = sheet_column(samples, parsed->variables[v].column);
        for (size_t i = 0; i < samples->rows; i++) {
            const char *elsewhere = sheet_field(samples, seen_in[subjects->level_of[i]], column);
            varying |= text_equal(sheet_field(samples, i, column), elsewhere) ? 0 : (term)1 << v;
        }
    }
    return varying;
}

/* A subject's samples of one condition become one, so that a larger study has more subjects. */
static status add_up_repeats(const recasting *state, const covariate *subjects, term conditions)
{
    arena *memory = state->inputs->memory;
    const size_t samples = state->pilot->source->samples.rows;
    partition visits = {COPY(memory, size_t, subjects->level_of, samples), subjects->levels};
    const char *name = subjects->name;
    for (size_t v = 0; v < state->parsed->variable_count; v++) {
        covariate factor;
        if (term_has(conditions, v)) {
            TRY(read_factor(state, state->parsed->variables[v].column, &factor));
            visits = partition_refine(memory, visits, factor.level_of, samples);
            name = text_format(memory, "%s and %s", name, factor.name);
        }
    }
    if (visits.count < samples) {
        const covariate visit = {.name = name, .level_of = visits.class_of, .levels = visits.count};
        state->pilot->source = add_up(state->pilot->source, &visit, state->inputs);
    }
    return STATUS_OK;
}

static status recast_subjects(const recasting *state)
{
    formula *parsed = state->parsed;
    recast_pilot *pilot = state->pilot;
    covariate subjects;
    TRY(read_factor(state, parsed->subject, &subjects));
    const term varying =
        varying_within(state->inputs->memory, parsed, &pilot->source->samples, &subjects);
    const term tested = parsed->terms.count > 0 ? tested_term(parsed) : 0;
    parsed->subject = NULL;
    if (!varying) {
        pilot->source = add_up(pilot->source, &subjects, state->inputs);
        pilot->subject = subjects.name;
        return STATUS_OK;
    }
    if (!(tested & varying)) {
        return BAD_INPUT(state->why, state->at,
                         "the samples of each %s are added up to compare them, but they differ in "
                         "'%s'; leave that term out",
                         subjects.name, parsed->variables[__builtin_ctz(varying)].column);
    }
    TRY(add_up_repeats(state, &subjects, tested & varying));
    if (tested & ~varying) {
        if (!tests_two_factors(parsed)) {
            return BAD_INPUT(state->why, state->at,
                             "with subjects, an interaction can be planned only of two factors");
        }
        TRY(read_crossing(state, tested & varying));
        pilot->crossing.is_repeated = true;
        drop_terms_with(parsed, tested);
        TRY(add_factor_term(state, pilot->crossing.inner.name, true));
    }
    drop_terms_with(parsed, ~varying);
    return add_factor_term(state, subjects.name, false);
}

static status recast_interaction(const recasting *state)
{
    arena *memory = state->inputs->memory;
    recast_pilot *pilot = state->pilot;
    const term tested = tested_term(state->parsed);
    TRY(read_crossing(state, (term)1 << (31 - __builtin_clz(tested))));
    const char *name =
        text_format(memory, "%s by %s", pilot->crossing.outer.name, pilot->crossing.inner.name);
    pilot->source = add_combinations(pilot->source, &pilot->crossing, name, state->inputs);
    drop_terms_with(state->parsed, tested);
    return add_factor_term(state, name, true);
}

static bool is_in_own_columns(const formula *parsed, const sheet *samples)
{
    bool are_all_real =
        !parsed->subject || sheet_column(samples, parsed->subject) < samples->columns;
    for (size_t i = 0; i < parsed->variable_count; i++) {
        are_all_real &= sheet_column(samples, parsed->variables[i].column) < samples->columns;
    }
    return are_all_real;
}

status pilot_recast(const options *given, const study *source, input_cache *inputs,
                    recast_pilot *recast, problem *why)
{
    arena *memory = inputs->memory;
    const value *written = options_get(given, "design")->written;
    const sound_libraries sound = without_failed(source, inputs);
    *recast = (recast_pilot){.source = sound.kept, .given = *given, .failed = sound.failed};
    if (!written || !text_equal(options_get(given, "group_column")->text, "auto") ||
        options_has_given(given, "subject_sd")) {
        return STATUS_OK;
    }
    const recasting state = {inputs, written->at, NEW(memory, formula, 1), recast, why};
    formula *parsed = state.parsed;
    TRY(formula_parse(memory, written->text, written->at, parsed, why));
    const bool tests_last =
        !options_has_given(given, "test") && !options_has_given(given, "contrast");
    const bool is_crossed = tests_last && parsed->terms.count > 0 && tests_two_factors(parsed);
    if (!(parsed->subject || is_crossed || sound.failed) ||
        !is_in_own_columns(parsed, &source->samples)) {
        return STATUS_OK;
    }
    /* On the whole sheet, as a failed library may leave its partner alone. */
    recast->source = source;
    TRY(refuse_doubtful_factors(&state));
    recast->source = sound.kept;
    TRY(parsed->subject ? recast_subjects(&state) : STATUS_OK);
    TRY(is_crossed && !recast->crossing.is_repeated ? recast_interaction(&state) : STATUS_OK);
    recast->given = layout_replace_option(memory, given, "design", formula_spell(memory, parsed));
    return STATUS_OK;
}
