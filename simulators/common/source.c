#include "simulators/common/source.h"

#include "design/covariate.h"
#include "io/study_source.h"
#include "numeric/order.h"
#include "stats/describe/dependence.h"

static status select_samples(arena *memory, const study *whole, const value *within,
                             study *selected, problem *why)
{
    size_t count = whole->samples.rows;
    size_t *rows = all_positions(memory, count);
    for (const value_entry *rule = within->entries; rule < within->entries + within->count;
         rule++) {
        TRY(covariate_keep_level(memory, &whole->samples, rule->key->text, rule->item->text,
                                 rule->key->at, rows, &count, why));
    }
    if (count == 0) {
        return BAD_INPUT(why, within->at, "no sample has all of these values");
    }
    *selected = study_select(memory, whole, rows, count);
    return STATUS_OK;
}

DEFINE_DERIVED_INPUT(selections, study_change, is_one_change, study);

static status read_whole(const options *given, study_files files, input_cache *inputs,
                         const study **whole, problem *why)
{
    if (!source_has_cells(given)) {
        TRY(real_cells_refuse_options(given, why));
        TRY(cell_types_choose(inputs->memory, given, &(cell_census){0}, why));
        return inputs_read_study(inputs, files, whole, why);
    }
    TRY(files.log_scale ? real_cells_refuse_logs(given, why) : STATUS_OK);
    return real_cells_read(given, inputs, whole, why);
}

static status read_selection(const options *given, bool log_scale, input_cache *inputs,
                             const study **selected, problem *why)
{
    const option *within = options_get(given, "within");
    const study_files files = {.counts = &options_get(given, "counts")->path,
                               .count_files = 1,
                               .samples = options_get(given, "samples")->path,
                               .log_scale = log_scale};
    if (within->given && !source_has_sheet(given)) {
        return BAD_INPUT(why, within->at, "'within' needs 'samples', the sample sheet");
    }
    const study *whole = NULL;
    TRY(read_whole(given, files, inputs, &whole, why));
    if (!within->given) {
        *selected = whole;
        return STATUS_OK;
    }
    const study_change key = {whole, within->text};
    *selected = selections_find(inputs, key);
    if (!*selected) {
        study *some = NEW(inputs->memory, study, 1);
        TRY(select_samples(inputs->memory, whole, within->written, some, why));
        selections_keep(inputs, key, some);
        *selected = some;
    }
    return STATUS_OK;
}

status source_read(const options *given, bool log_scale, input_cache *inputs,
                   const study **selected, problem *why)
{
    TRY(read_selection(given, log_scale, inputs, selected, why));
    if (!source_is_independent(given)) {
        TRY_AT(why, IN_FILE(options_get(given, "counts")->path),
               refuse_copied_samples(inputs->memory, &(*selected)->counts,
                                     "'independent_samples: true'", why));
    }
    return STATUS_OK;
}
