#include "simulators/registry.h"

#include "simulators/synthetic/synthetic.h"

static status prepare(arena *memory, const options *given, input_cache *inputs,
                      simulation *prepared, problem *why)
{
    return synthetic_prepare(memory, given, inputs, (law_spec){.has_real_effects = true}, prepared,
                             why);
}

static const option_spec like_pilot_options[] = {
    SOURCE_OPTIONS(true, "a real table of two conditions"),
    GROUP_COLUMN_OPTION("auto"),
    GROUP_SIZES_OPTION,
    SAMPLE_OPTIONS("counts", "0"),
    {0}};

const simulator like_pilot_simulator = {
    .name = "like-pilot",
    .summary = "Negative binomial counts with a real table's own fold changes, shrunk",
    .citation = "Stephens 2017, Biostatistics 18:275",
    .revision = 1,
    .options = like_pilot_options,
    .prepare = prepare,
    .generate = synthetic_generate};
