#include "simulators/real/resampling.h"

#include "base/stream.h"
#include "design/formula.h"
#include "numeric/distributions/draw.h"
#include "simulators/real/real_columns.h"

/* A scenario is accepted if 5 of 100 trial draws can be used. A replicate then all but surely finds
 * one within its attempts. */
enum {
    TRIAL_DRAWS = 100,
    LEAST_USABLE_TRIALS = 5,
    MOST_ATTEMPTS = 2000
};

typedef struct {
    size_t *rows;     /* in the pool */
    simulation shape; /* only its sheet, its design if that varies, and `is_beyond_table` */
} attempt;

static size_t *draw_freely(arena *memory, const resampler *state, gsl_rng *random)
{
    const size_t pool = state->deck.units.samples;
    const size_t wanted = state->layout.samples;
    const size_t count = state->pool.replace ? wanted : pool;
    size_t *rows = NEW(memory, size_t, count);
    for (size_t i = 0; i < count; i++) {
        rows[i] = state->pool.replace ? draw_index(random, pool) : i;
    }
    if (!state->pool.replace) {
        draw_without_replacement(random, rows, pool, wanted);
    }
    return rows;
}

static status check_left_out(arena *memory, const resampler *state, const size_t *rows,
                             problem *why)
{
    const covariate *conditions = state->pool.conditions;
    const group_layout *layout = &state->layout;
    const left_out_units left = deck_left_out(memory, &state->deck, rows, layout->samples);
    for (size_t group = layout->groups; group-- > 0;) {
        const size_t least = state->pool.least_left_out;
        const size_t needed = left.dealt[group] > least ? left.dealt[group] : least;
        const size_t count = deck_count_left_out(&state->deck, &left, group);
        if (count < needed) {
            return BAD_INPUT(
                why, options_get(&state->given, "group_sizes")->at,
                "these groups leave %zu %s of %s to judge the calls "
                "by, but that takes %zu; make them smaller, or use a larger study",
                count,
                deck_has_subjects(&state->deck)
                    ? "subjects"
                    : text_format(memory, "of the %zu samples", conditions->level_sizes[group]),
                conditions->level_names[group], needed);
        }
    }
    return STATUS_OK;
}

static status deal(arena *memory, const resampler *state, gsl_rng *random, size_t **rows,
                   problem *why)
{
    const covariate *conditions = state->pool.conditions;
    *rows = NEW(memory, size_t, state->layout.samples);
    if (!deck_deal(memory, &state->deck, &state->layout, random, *rows)) {
        const char *blocks = state->block_column;
        return BAD_INPUT(
            why, options_get(&state->given, "group_sizes")->at,
            "there are too few samples for these groups%s%s%s; make them smaller",
            deck_has_subjects(&state->deck)
                ? text_format(memory, ", as no '%s' may be in two", state->subject_column)
                : "",
            blocks ? text_format(memory, ", if each '%s' is to give to all alike", blocks) : "",
            conditions
                ? text_format(memory, " (%s)",
                              covariate_describe(memory, conditions, state->deck.units.samples))
                : "");
    }
    return conditions ? check_left_out(memory, state, *rows, why) : STATUS_OK;
}

static status try_draw(arena *memory, const resampler *state, digest key, size_t number,
                       attempt *made, problem *why)
{
    stream source;
    gsl_rng *random = stream_open(&source, key, "samples", number);
    *made = (attempt){0};
    if (state->deck.blocks == 1 && !state->pool.conditions && !deck_has_subjects(&state->deck)) {
        made->rows = draw_freely(memory, state, random);
    } else if (deal(memory, state, random, &made->rows, why) != STATUS_OK) {
        made->shape.is_beyond_table = true;
        return STATUS_BAD_INPUT;
    }
    made->shape.samples = real_columns_select(memory, &state->extended, made->rows, &state->groups);
    if (!state->design_varies) {
        return STATUS_OK;
    }
    TRY(layout_design(memory, &state->given, state->formula, &made->shape, why));
    if (design_residual_df(&made->shape.model) == 0) {
        return BAD_INPUT(why, options_get(&state->given, "design")->at,
                         "the design has as many coefficients as there are samples");
    }
    return STATUS_OK;
}

/* Takes the scenario's sheet and design from a trial draw. */
static status run_trials(arena *memory, const resampler *state, simulation *prepared, problem *why)
{
    size_t usable = 0;
    bool is_beyond_table = false;
    problem obstacle = {""};
    for (size_t number = 0; number < TRIAL_DRAWS && usable < LEAST_USABLE_TRIALS; number++) {
        attempt made;
        if (try_draw(memory, state, (digest){0}, number, &made, &obstacle) == STATUS_OK) {
            prepared->samples = made.shape.samples;
            usable++;
        } else {
            is_beyond_table = made.shape.is_beyond_table;
        }
    }
    if (usable < LEAST_USABLE_TRIALS) {
        prepared->is_beyond_table = is_beyond_table;
        return BAD_INPUT(why, NOWHERE, "%s%s", obstacle.message,
                         is_beyond_table ? ""
                                         : " (nearly every draw of these groups fails like this)");
    }
    return layout_design(memory, &state->given, state->formula, prepared, why);
}

/* The blocks become part of the default design. */
static status read_blocks(arena *memory, resampler *state, covariate *blocks, problem *why)
{
    const option *named = options_get(&state->given, "block_column");
    const sheet *real = &state->pool.source->samples;
    if (!source_has_sheet(&state->given)) {
        return BAD_INPUT(why, named->at, "'block_column' needs 'samples', the sample sheet");
    }
    if (state->pool.replace) {
        return BAD_INPUT(why, named->at, "give 'block_column' or 'replace: true', not both");
    }
    size_t column = 0;
    TRY(sheet_find_column(memory, real, named->text, named->at, &column, why));
    TRY(covariate_read_factor(memory, real, named->text, NULL, named->at, blocks, why));
    state->block_column = real_columns_name(real, &state->extended, column);
    if (state->layout.groups > 1) {
        state->formula =
            text_format(memory, "~ factor(%s) + group", formula_quote(memory, state->block_column));
    }
    return STATUS_OK;
}

static const value *written_design(arena *memory, const resampler *state)
{
    const option *own = options_get(&state->given, "design");
    return own->given ? own->written : value_scalar(memory, state->formula, own->at);
}

/* A subject that is split between the groups makes them alike, which hides what a method does with
 * repeated samples. So it is drawn whole, unless it is a block. */
static status read_subjects(arena *memory, resampler *state, const char *name, origin at,
                            const covariate **subjects, problem *why)
{
    if (!name || (state->block_column && text_equal_ignoring_case(name, state->block_column))) {
        return STATUS_OK;
    }
    if (state->pool.replace) {
        return BAD_INPUT(
            why, at,
            "subjects are drawn whole and only once, so give (1 | %s) or 'replace: true', not both",
            name);
    }
    covariate *read = NEW(memory, covariate, 1);
    TRY(covariate_read_factor(memory, &state->extended, name, NULL, at, read, why));
    state->subject_column = name;
    *subjects = read;
    return STATUS_OK;
}

static status build_deck(arena *memory, resampler *state, problem *why)
{
    const size_t samples = state->pool.counts->samples;
    const covariate *conditions = state->pool.conditions;
    covariate *blocks = NULL;
    if (options_get(&state->given, "block_column")->given) {
        blocks = NEW(memory, covariate, 1);
        TRY(read_blocks(memory, state, blocks, why));
    }
    const value *written = written_design(memory, state);
    const char *subject = NULL;
    const covariate *subjects = NULL;
    TRY(real_columns_check(memory, &state->extended, written, &state->design_varies, &subject,
                           why));
    TRY(read_subjects(memory, state, subject, written->at, &subjects, why));
    if (deck_new(memory, samples, subjects, blocks, conditions, &state->deck)) {
        return STATUS_OK;
    }
    /* Subjects with samples of both conditions are pairs. */
    if (!blocks && deck_new(memory, samples, NULL, subjects, conditions, &state->deck)) {
        state->block_column = subject;
        state->subject_column = NULL;
        return STATUS_OK;
    }
    return BAD_INPUT(why, written->at,
                     "each '%s' must be drawn whole, but the samples of one differ in '%s'%s; "
                     "leave out 'block_column', or set it to %s",
                     subject, state->block_column, conditions ? " or in their condition" : "",
                     subject);
}

double resampler_doubling(arena *memory, const resampler *state, const design *model, size_t group)
{
    double *log2_means = NEW(memory, double, state->layout.samples);
    for (size_t i = 0; i < state->layout.samples; i++) {
        log2_means[i] = state->layout.group_of[i] == group;
    }
    double log2fc = 0;
    layout_true_effect(model, log2_means, NEW(memory, double, model->columns), &log2fc);
    return log2fc;
}

static status refuse_real_hypothesis(arena *memory, const resampler *state, const value *written,
                                     const design *model, problem *why)
{
    const value *test = options_get(&state->given, "test")->written;
    const value *contrast = options_get(&state->given, "contrast")->written;
    const value *blamed = test ? test : written;
    bool is_of_groups = false;
    if (contrast) {
        blamed = contrast;
        for (size_t group = 0; group < state->layout.groups; group++) {
            is_of_groups |= resampler_doubling(memory, state, model, group) != 0;
        }
    } else {
        TRY(real_columns_test_is_of_groups(memory, written, test, &is_of_groups, why));
    }
    return is_of_groups
               ? STATUS_OK
               : BAD_INPUT(
                     why, blamed->at,
                     "this tests a column of the real sheet, whose truth is unknown; test the "
                     "drawn groups, as ~ batch + group does");
}

static const char *describe(arena *memory, const resampler *state)
{
    const options *given = &state->given;
    text words = text_start(memory);
    text_add_format(&words,
                    "Groups of %s samples were drawn at random, %s replacement, "
                    "from the %zu samples of {counts}%s.",
                    layout_sizes_in_words(given), state->pool.replace ? "with" : "without",
                    state->deck.units.samples,
                    options_get(given, "within")->given ? " ({within})" : "");
    if (state->deck.blocks > 1) {
        text_add_format(&words, " Each %s in turn gave one %s to every group.", state->block_column,
                        deck_has_subjects(&state->deck) ? state->subject_column : "sample");
    }
    if (deck_has_subjects(&state->deck)) {
        text_add_format(&words, " The samples of one %s were drawn together, into one group.",
                        state->subject_column);
    }
    if (state->design_varies) {
        text_add(&words, " A draw on which the design could not be fitted was made again.");
    }
    text_add(&words, cell_pool_account(given));
    text_add(&words, depth_account(given));
    return words.chars;
}

static options options_for_pool(arena *memory, const options *given, const sample_pool *pool)
{
    const options own = layout_replace_option(memory, given, "design", pool->formula);
    return layout_replace_option(memory, &own, "block_column", pool->block_column);
}

status resampler_prepare(arena *memory, const options *given, sample_pool pool, input_cache *inputs,
                         resampler *state, simulation *prepared, problem *why)
{
    const size_t samples = pool.counts->samples;
    pool.block_column = options_get(given, "block_column")->given ? NULL : pool.block_column;
    *state = (resampler){.pool = pool,
                         .given = options_for_pool(memory, given, &pool),
                         .extended = real_columns_extend(memory, &pool.source->samples)};
    TRY(inputs_read_annotation(inputs, options_get(given, "annotation")->path,
                               &prepared->annotation, why));
    TRY(layout_groups(memory, given, &state->layout, &state->groups, why));
    if (!pool.replace && !pool.conditions && state->layout.samples > samples) {
        prepared->is_beyond_table = true;
        return BAD_INPUT(why, options_get(given, "group_sizes")->at,
                         "the groups need %zu samples, but there are %zu to draw from; make them "
                         "smaller, or set 'replace: true'",
                         state->layout.samples, samples);
    }
    state->formula = state->layout.groups > 1 ? "~ group" : "~ 1";
    TRY(build_deck(memory, state, why));
    TRY(run_trials(memory, state, prepared, why));
    if (state->design_varies) {
        TRY(refuse_real_hypothesis(memory, state, written_design(memory, state), &prepared->model,
                                   why));
    }
    TRY(depth_read(given, pool.counts, pool.fitted, inputs, &state->depth, why));
    TRY(cell_pool_prepare(memory, given, pool.source, &state->cells, prepared, why));
    prepared->account = describe(memory, state);
    prepared->genes = pool.counts->genes;
    prepared->draws_real_samples = true;
    prepared->drawn_by = state->subject_column ? state->subject_column : state->block_column;
    return STATUS_OK;
}

static count_table drawn_counts(arena *memory, const resampler *state, const size_t *rows)
{
    count_table counts =
        counts_select_samples(memory, state->pool.counts, rows, state->layout.samples);
    if (state->pool.replace) {
        /* A sample may be drawn twice, and names must differ. */
        const char **names = NEW(memory, const char *, counts.samples);
        for (size_t i = 0; i < counts.samples; i++) {
            names[i] =
                text_format(memory, "%s.%s", counts.sample_names[i], state->layout.sample_names[i]);
        }
        counts.sample_names = names;
    }
    return counts;
}

status resampler_draw(arena *memory, const resampler *state, const simulation *prepared, digest key,
                      dataset *drawn, const size_t **rows, problem *why)
{
    attempt *made = NEW(memory, attempt, 1);
    status outcome = STATUS_BAD_INPUT;
    for (size_t number = 0; outcome != STATUS_OK && number < MOST_ATTEMPTS; number++) {
        outcome = try_draw(memory, state, key, number, made, why);
    }
    TRY(outcome);
    *drawn = (dataset){.counts = drawn_counts(memory, state, made->rows),
                       .samples = &made->shape.samples,
                       .model = state->design_varies ? &made->shape.model : &prepared->model};
    const digest gene_key = simulation_gene_key(prepared, key);
    depth_apply(&state->depth, made->rows, gene_key, &drawn->counts);
    cell_pool_draw(memory, &state->cells, made->rows, gene_key, drawn);
    if (rows) {
        *rows = made->rows;
    }
    return STATUS_OK;
}
