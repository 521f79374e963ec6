#include "simulators/registry.h"

#include "simulators/synthetic/synthetic.h"

static status prepare(arena *memory, const options *given, input_cache *inputs,
                      simulation *prepared, problem *why)
{
    law_spec laws = {0};
    TRY(synthetic_mean_and_dispersion(memory, given, &laws, why));
    return synthetic_prepare(memory, given, inputs, laws, prepared, why);
}

static const option_spec gamma_poisson_options[] = {
    MEAN_AND_DISPERSION_OPTIONS, PARAMETRIC_OPTIONS("0"), {0}};

const simulator gamma_poisson_simulator = {
    .name = "gamma-poisson",
    .summary = "Negative binomial counts",
    .citation = "Esnaola et al. 2013, BMC Bioinformatics 14:254; McCarthy, Chen and Smyth 2012, "
                "Nucleic Acids Research 40:4288",
    .revision = 1,
    .options = gamma_poisson_options,
    .prepare = prepare,
    .generate = synthetic_generate};
