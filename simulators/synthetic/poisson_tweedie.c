#include "simulators/registry.h"

#include "numeric/poisson_tweedie/pt_law.h"
#include "simulators/synthetic/synthetic.h"

static status prepare(arena *memory, const options *given, input_cache *inputs,
                      simulation *prepared, problem *why)
{
    const parameter_range shapes = {"shape", PT_LEAST_SHAPE, PT_MOST_SHAPE};
    law_spec laws = {0};
    TRY(synthetic_mean_and_dispersion(memory, given, &laws, why));
    TRY(synthetic_parameter(memory, given, shapes, &laws.shape, why));
    laws.fits_shape = !laws.shape;
    return synthetic_prepare(memory, given, inputs, laws, prepared, why);
}

static const option_spec poisson_tweedie_options[] = {
    MEAN_AND_DISPERSION_OPTIONS,
    {.name = "shape",
     .type = OPTION_TEXTS,
     .fallback = "uniform(-1, 0.75)",
     .yields_to = (const char *const[]){"counts", NULL},
     .help = "each gene's shape, from -50 to 0.999; above 0 its tail is heavier than the NB's"},
    PARAMETRIC_OPTIONS("0"),
    {0}};

const simulator poisson_tweedie_simulator = {
    .name = "poisson-tweedie",
    .summary = "Counts from zero-inflated to heavy-tailed",
    .citation = "Esnaola, Puig, Gonzalez, Castelo and Gonzalez 2013, BMC Bioinformatics 14:254",
    .revision = 1,
    .options = poisson_tweedie_options,
    .prepare = prepare,
    .generate = synthetic_generate};
