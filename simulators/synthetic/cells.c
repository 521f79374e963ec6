#include "simulators/registry.h"

#include "plugin/each_type.h"
#include "simulators/cells/cell_model.h"
#include "simulators/synthetic/synthetic.h"
#include "stats/describe/log_values.h"

#include <float.h>

/* Several types must have as many genes, so each gets as many as the first has with reads. */
static status count_shared_genes(arena *memory, const options *given, input_cache *inputs,
                                 size_t *genes, problem *why)
{
    cell_census types;
    const study *first = NULL;
    TRY(real_cells_census(memory, given, inputs, true, &types, why));
    const options of_first =
        layout_replace_option(memory, given, one_type_option.name, *types.names);
    TRY(real_cells_read(&of_first, inputs, &first, why));
    genes_with_mean(memory, &first->counts, DBL_MIN, genes);
    return STATUS_OK;
}

static status prepare(arena *memory, const options *given, input_cache *inputs,
                      simulation *prepared, problem *why)
{
    const option *counts = options_get(given, "counts");
    if (counts->given && !counts->has_cells) {
        return BAD_INPUT(why, counts->at,
                         "this simulator is fitted to single cells; gamma-poisson takes a table");
    }
    TRY(options_refuse_both(given, "preset", "counts", why));
    law_spec laws = {.preset = preset_of_cells(memory, given), .has_cells = true};
    TRY(synthetic_parameter(memory, given, (parameter_range){"mean", 0, HUGE_VAL}, &laws.mean,
                            why));
    TRY(synthetic_parameter(memory, given, (parameter_range){"phi", 0, HUGE_VAL}, &laws.phi, why));
    if (counts->given && options_find(given, one_type_option.name)) {
        TRY(count_shared_genes(memory, given, inputs, &laws.default_genes, why));
    }
    return synthetic_prepare(memory, given, inputs, laws, prepared, why);
}

static const option_spec cells_options[] = {
    CELL_PRESET_OPTION,
    {.name = "mean",
     .type = OPTION_TEXTS,
     .help = "each gene's mean count in a cell: a number or a distribution, or one per group"},
    {.name = "phi",
     .type = OPTION_TEXTS,
     .help = "each gene's dispersion between samples, written as the mean is"},
    CELL_MODEL_OPTIONS,
    PARAMETRIC_OPTIONS(NULL),
    {0}};

const simulator cells_simulator = {
    .name = "cells",
    .summary = "Negative binomial counts of single cells, nested in samples and donors",
    .citation = "He et al. 2021, Communications Biology 4:629",
    .revision = 2,
    .options = cells_options,
    .prepare = prepare,
    .generate = synthetic_generate,
    .census = cell_model_census};
