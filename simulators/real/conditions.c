#include "simulators/real/conditions.h"

#include "numeric/order.h"

static status mark_condition(arena *memory, const sheet *samples, const char *column,
                             const value *condition, bool *is_kept, problem *why)
{
    size_t count = samples->rows;
    size_t *rows = all_positions(memory, count);
    TRY(covariate_keep_level(memory, samples, column, condition->text, condition->at, rows, &count,
                             why));
    for (size_t i = 0; i < count; i++) {
        is_kept[rows[i]] = true;
    }
    return STATUS_OK;
}

status conditions_read(arena *memory, const options *given, bool log_scale, input_cache *inputs,
                       study *selected, problem *why)
{
    const study *source = NULL;
    TRY(source_read(given, log_scale, inputs, &source, why));
    *selected = *source;
    const value *named = options_get(given, "conditions")->written;
    if (!named) {
        return STATUS_OK;
    }
    if (!source_has_sheet(given)) {
        return BAD_INPUT(why, named->at, "'conditions' needs 'samples', the sample sheet");
    }
    if (named->count < 2) {
        return BAD_INPUT(why, named->at, "'conditions' must list at least two, as in [A, B]");
    }
    const sheet *samples = &source->samples;
    bool *is_kept = NEW(memory, bool, samples->rows);
    for (size_t i = 0; i < named->count; i++) {
        TRY(mark_condition(memory, samples, options_get(given, "group_column")->text,
                           named->entries[i].item, is_kept, why));
    }
    size_t *rows = NULL;
    size_t count = 0;
    for (size_t i = 0; i < samples->rows; i++) {
        if (is_kept[i]) {
            APPEND(memory, size_t, rows, count, i);
        }
    }
    *selected = study_select(memory, source, rows, count);
    return STATUS_OK;
}
