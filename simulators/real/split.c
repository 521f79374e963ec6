#include "simulators/registry.h"

#include "simulators/real/conditions.h"
#include "simulators/real/held_out.h"
#include "simulators/real/resampling.h"

/* Of each condition. With fewer pairs, no exact rank test can reach a p-value of 0.05. */
enum {
    LEAST_LEFT_OUT = 6
};

typedef struct {
    study source;
    covariate conditions;
    resampler groups;
    count_table log_counts;
} splitter;

static status read_conditions(arena *memory, const options *given, input_cache *inputs,
                              splitter *state, problem *why)
{
    const option *column = options_get(given, "group_column");
    const option *sizes = options_get(given, "group_sizes");
    if (!source_has_sheet(given)) {
        return BAD_INPUT(why, column->at, "split needs 'samples', a sheet of the conditions");
    }
    if (sizes->given && sizes->count != 2) {
        return BAD_INPUT(why, sizes->at, "split draws two groups, so give two sizes");
    }
    TRY(conditions_read(memory, given, false, inputs, &state->source, why));
    const sheet *samples = &state->source.samples;
    if (!column->given && sheet_column(samples, column->text) == samples->columns) {
        return BAD_INPUT(why, column->at,
                         "the sheet has no column 'group'; set 'group_column' to the one of %s "
                         "that holds the conditions",
                         text_join(memory, samples->column_names, samples->columns, ", "));
    }
    covariate *conditions = &state->conditions;
    TRY(covariate_read_factor(memory, samples, column->text, NULL, column->at, conditions, why));
    TRY(covariate_refuse_slips(samples, conditions, why));
    if (conditions->levels != 2) {
        return BAD_INPUT(why, column->at,
                         "split compares two conditions, but '%s' has %zu; choose two, as in "
                         "'conditions: [%s, %s]'",
                         column->text, conditions->levels, conditions->level_names[0],
                         conditions->level_names[1]);
    }
    return STATUS_OK;
}

static status prepare(arena *memory, const options *given, input_cache *inputs,
                      simulation *prepared, problem *why)
{
    splitter *state = NEW(memory, splitter, 1);
    prepared->state = state;
    TRY(read_conditions(memory, given, inputs, state, why));
    const sample_pool pool = {.counts = &state->source.counts,
                              .source = &state->source,
                              .conditions = &state->conditions,
                              .least_left_out = LEAST_LEFT_OUT};
    TRY(resampler_prepare(memory, given, pool, inputs, &state->groups, prepared, why));
    if (prepared->model.tested != 1 ||
        resampler_doubling(memory, &state->groups, &prepared->model, 1) == 0) {
        return BAD_INPUT(why, options_get(given, "design")->at,
                         "the samples left out judge only the difference between the two groups, "
                         "so the design must test that, as ~ batch + group does");
    }
    TRY_AT(why, options_get(given, "counts")->at,
           held_out_log_counts(memory, pool.counts, &state->groups.deck.units, &state->log_counts,
                               why));
    prepared->account = text_format(
        memory,
        "%s Group A was drawn from %s and group B from %s. The calls were judged against the "
        "samples left out, by %s on log counts after TMM normalisation.",
        prepared->account, state->conditions.level_names[0], state->conditions.level_names[1],
        state->groups.deck.blocks > 1
            ? text_format(memory, "an aligned rank test within each %s (Hodges and Lehmann 1962)",
                          state->groups.block_column)
            : "Wilcoxon's rank-sum test");
    return STATUS_OK;
}

static status generate(arena *memory, const simulation *prepared, digest key, dataset *drawn,
                       problem *why)
{
    const splitter *state = prepared->state;
    const resampler *groups = &state->groups;
    const size_t *rows = NULL;
    TRY(resampler_draw(memory, groups, prepared, key, drawn, &rows, why));
    const left_out_units left = deck_left_out(memory, &groups->deck, rows, groups->layout.samples);
    double *log2fc = NEW(memory, double, prepared->genes);
    double *pvalue = NEW(memory, double, prepared->genes);
    held_out_compare(memory, &state->log_counts, &groups->deck, &left, log2fc, pvalue);
    /* This is -1 if B is the baseline. */
    const double scale = resampler_doubling(memory, groups, drawn->model, 1);
    for (size_t gene = 0; gene < prepared->genes; gene++) {
        log2fc[gene] *= scale;
    }
    drawn->truth = (gene_truth){.held_out_log2fc = log2fc, .held_out_pvalue = pvalue};
    return STATUS_OK;
}

static const option_spec split_options[] = {
    DRAWING_OPTIONS, CONDITION_OPTIONS, ANNOTATION_OPTION, {0}};

const simulator split_simulator = {
    .name = "split",
    .summary = "Small groups from a real study of two conditions, judged by the samples left out",
    .revision = 1,
    .options = split_options,
    .prepare = prepare,
    .generate = generate,
    .census = real_cells_census};
