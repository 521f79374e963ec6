#include "simulators/registry.h"

#include "simulators/real/resampling.h"

static status prepare(arena *memory, const options *given, input_cache *inputs,
                      simulation *prepared, problem *why)
{
    resampler *state = NEW(memory, resampler, 1);
    prepared->state = state;
    prepared->log_scale = options_number(given, "log_scale") != 0;
    const study *source = NULL;
    TRY(source_read(given, prepared->log_scale, inputs, &source, why));
    const sample_pool pool = {.counts = &source->counts,
                              .source = source,
                              .replace = options_number(given, "replace") != 0};
    TRY(resampler_prepare(memory, given, pool, inputs, state, prepared, why));
    prepared->account =
        text_format(memory, "%s No gene differed between the groups.", prepared->account);
    return STATUS_OK;
}

static status generate(arena *memory, const simulation *prepared, digest key, dataset *drawn,
                       problem *why)
{
    TRY(resampler_draw(memory, prepared->state, prepared, key, drawn, NULL, why));
    drawn->truth = truth_all_null(memory, prepared->genes);
    return STATUS_OK;
}

static const option_spec resample_options[] = {RESAMPLING_OPTIONS, REAL_GENE_OPTIONS, {0}};

const simulator resample_simulator = {
    .name = "resample",
    .summary = "Groups drawn at random from real samples, so that every gene is null",
    .citation = "Esnaola, Puig, Gonzalez, Castelo and Gonzalez 2013, BMC Bioinformatics 14:254",
    .revision = 1,
    .options = resample_options,
    .prepare = prepare,
    .generate = generate,
    .census = real_cells_census};
