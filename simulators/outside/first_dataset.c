#include "simulators/outside/first_dataset.h"

#include "io/study_files.h"
#include "simulators/common/given_truth.h"
#include "simulators/common/layout.h"

enum {
    MOST_TRIES = 3
};

status first_dataset_prepare(const options *given, input_cache *inputs, simulation *prepared,
                             problem *why)
{
    prepared->log_scale = options_number(given, "log_scale") != 0;
    return inputs_read_annotation(inputs, options_get(given, "annotation")->path,
                                  &prepared->annotation, why);
}

status first_dataset_unless_ordered(arena *memory, const simulator *source,
                                    const simulation *prepared, dataset_order *order, problem *why)
{
    if (prepared->order) {
        *order = *prepared->order;
        return STATUS_OK;
    }
    *order = (dataset_order){
        .replicate = 1, .notes = NEW(memory, text, 1), .replay = NEW(memory, text, 1)};
    *order->notes = text_start(memory);
    *order->replay = text_start(memory);
    return source->open ? source->open(memory, prepared, &order->state, why) : STATUS_OK;
}

static const char **copy_texts(arena *memory, const char *const *texts, size_t count)
{
    const char **copies = NEW(memory, const char *, count);
    for (size_t i = 0; i < count; i++) {
        copies[i] = texts[i] ? text_copy(memory, texts[i]) : NULL;
    }
    return copies;
}

static const value *copy_value(arena *memory, const value *original)
{
    if (!original) {
        return NULL;
    }
    value *copy = value_new(memory, original->kind, NOWHERE);
    copy->text = text_copy(memory, original->text);
    for (size_t i = 0; i < original->count; i++) {
        const value_entry entry = original->entries[i];
        value_append(memory, copy, copy_value(memory, entry.key), copy_value(memory, entry.item));
    }
    return copy;
}

/* Without the counts, which a plan with many scenarios has no room for. */
static status keep_layout(arena *memory, const dataset *first, simulation *prepared, problem *why)
{
    const sheet *read = first->samples;
    sheet_factor *factors = NEW(memory, sheet_factor, read->factor_count);
    for (size_t i = 0; i < read->factor_count; i++) {
        const debench_column factor = {.levels = read->factors[i].levels};
        factors[i] =
            (sheet_factor){text_copy(memory, read->factors[i].column),
                           copy_texts(memory, factor.levels, column_level_count(&factor) + 1)};
    }
    prepared->samples =
        (sheet){.path = SAMPLES_FILE,
                .rows = read->rows,
                .columns = read->columns,
                .column_names = copy_texts(memory, read->column_names, read->columns),
                .fields = copy_texts(memory, read->fields, read->rows * read->columns),
                .lines = COPY(memory, size_t, read->lines, read->rows),
                .key = read->key,
                .decimal_commas = read->decimal_commas,
                .factors = factors,
                .factor_count = read->factor_count};
    prepared->genes = first->counts.genes;
    prepared->cells.are_dealt = first->cells.deal != NULL;
    prepared->first_genes = dataset_gene_digest(first);
    prepared->first_content = dataset_digest(first);
    const design_request *asked = &first->model->request;
    const design_request request = {
        copy_value(memory, asked->formula), copy_value(memory, asked->test),
        copy_value(memory, asked->contrast), copy_value(memory, asked->baselines)};
    return design_build(memory, &prepared->samples, request, &prepared->model, why);
}

static status try_replicate(arena *memory, const simulator *source, digest stream_key,
                            size_t replicate, simulation *prepared, bool *is_reversed, problem *why)
{
    arena scratch = {0};
    dataset_order order;
    dataset first;
    status outcome = first_dataset_unless_ordered(&scratch, source, prepared, &order, why);
    order.replicate = replicate;
    simulation ordered = *prepared;
    ordered.order = &order;
    if (outcome == STATUS_OK) {
        outcome = source->generate(&scratch, &ordered, digest_add_integer(stream_key, replicate),
                                   &first, why);
    }
    if (outcome == STATUS_OK && prepared->first_readable == 0) {
        outcome = keep_layout(memory, &first, prepared, why);
    }
    *is_reversed =
        outcome == STATUS_OK && given_truth_check_direction(&scratch, &first, prepared->log_scale,
                                                            TRUTH_FILE, why) != STATUS_OK;
    arena_free(&scratch);
    return outcome;
}

static status use_stand_in(arena *memory, simulation *prepared, problem *why)
{
    static const option_spec table[] = {GROUP_SIZES_OPTION, DESIGN_OPTIONS(""), {0}};
    options defaults;
    group_layout layout;
    TRY(options_resolve(memory, table, value_new(memory, VALUE_MAP, NOWHERE), NULL, "", &defaults,
                        why));
    TRY(layout_groups(memory, &defaults, &layout, &prepared->samples, why));
    return layout_design(memory, &defaults, "~ group", prepared, why);
}

status first_dataset_survey(arena *memory, const simulator *source, digest stream_key,
                            simulation *prepared, problem *why)
{
    const size_t most = prepared->most_replicates;
    const size_t tries = most > 0 && most < MOST_TRIES ? most : MOST_TRIES;
    problem reversal = {""};
    for (size_t replicate = 1; replicate <= tries; replicate++) {
        bool is_reversed = false;
        if (try_replicate(memory, source, stream_key, replicate, prepared, &is_reversed, why) !=
            STATUS_OK) {
            continue;
        }
        prepared->first_readable = prepared->first_readable ? prepared->first_readable : replicate;
        /* Chance may turn one dataset's effects round, but not those of all. */
        if (!is_reversed) {
            return STATUS_OK;
        }
        reversal = *why;
    }
    if (prepared->first_readable) {
        return BAD_INPUT(why, NOWHERE, "%s", reversal.message);
    }
    notice("the simulator %s gave none of its first datasets: %s", source->name, why->message);
    return use_stand_in(memory, prepared, why);
}
