#include "simulators/registry.h"

#include "base/stream.h"
#include "numeric/draw.h"
#include "simulators/layout.h"
#include "simulators/source.h"

typedef struct {
    const count_table *pool;
    bool replace;
} resampler;

static status prepare(arena *memory, const options *given, input_cache *inputs,
                      simulation *prepared, problem *why)
{
    const study *source = NULL;
    group_layout layout;
    prepared->log_scale = options_number(given, "log_scale") != 0;
    TRY(source_read(given, prepared->log_scale, inputs, &source, why));
    TRY(inputs_read_annotation(inputs, options_get(given, "annotation")->path,
                               &prepared->annotation, why));
    TRY(layout_groups(memory, given, false, &layout, &prepared->samples, why));
    resampler *state = NEW(memory, resampler, 1);
    *state = (resampler){&source->counts, options_number(given, "replace") != 0};
    if (!state->replace && layout.samples > source->counts.samples) {
        return BAD_INPUT(why, options_get(given, "group_sizes")->at,
                         "the groups need %zu samples, but there are %zu to draw from; make them "
                         "smaller, or set 'replace: true'",
                         layout.samples, source->counts.samples);
    }
    prepared->state = state;
    prepared->genes = source->counts.genes;
    return layout_design(memory, given, layout.groups > 1 ? "~ group" : "~ 1", prepared, why);
}

static status generate(arena *memory, const simulation *prepared, digest key, dataset *drawn,
                       problem *why)
{
    (void)why;
    const resampler *state = prepared->state;
    const size_t pool = state->pool->samples;
    const size_t wanted = prepared->samples.rows;
    stream source;
    gsl_rng *random = stream_open(&source, key, "samples", 0);
    const size_t count = state->replace ? wanted : pool;
    size_t *chosen = NEW(memory, size_t, count);
    for (size_t i = 0; i < count; i++) {
        chosen[i] = state->replace ? gsl_rng_uniform_int(random, pool) : i;
    }
    if (!state->replace) {
        draw_without_replacement(random, chosen, pool, wanted);
    }
    drawn->counts = counts_select_samples(memory, state->pool, chosen, wanted);
    if (state->replace) {
        /* A sample may be drawn twice, and names must differ. */
        const char **names = NEW(memory, const char *, wanted);
        for (size_t i = 0; i < wanted; i++) {
            names[i] = text_format(memory, "%s.%s", drawn->counts.sample_names[i],
                                   sheet_name(&prepared->samples, i));
        }
        drawn->counts.sample_names = names;
    }
    drawn->truth = truth_all_null(memory, prepared->genes);
    return STATUS_OK;
}

static const option_spec resample_options[] = {
    SOURCE_OPTIONS(true, "the real count table"),
    REAL_GENE_OPTIONS,
    GROUP_SIZES_OPTION,
    {.name = "replace",
     .type = OPTION_FLAG,
     .fallback = "false",
     .help = "draw with replacement, rather than disjoint groups"},
    DESIGN_OPTIONS("~ group"),
    {0}};

const simulator resample_simulator = {
    .name = "resample",
    .summary = "Groups drawn at random from real samples, so that every gene is null",
    .citation = "Esnaola, Puig, Gonzalez, Castelo and Gonzalez 2013, BMC Bioinformatics 14:254",
    .revision = 1,
    .options = resample_options,
    .prepare = prepare,
    .generate = generate};
