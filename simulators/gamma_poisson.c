#include "simulators/registry.h"

#include "simulators/synthetic.h"

static status prepare(arena *memory, const options *given, input_cache *inputs,
                      simulation *prepared, problem *why)
{
    law_spec laws = {0};
    TRY(synthetic_parameter(memory, given, (parameter_range){"mean", 0, HUGE_VAL}, &laws.mean,
                            why));
    const option *phi = options_get(given, "phi");
    if (phi->given && options_get(given, "dispersion")->given) {
        return BAD_INPUT(why, phi->at, "give 'dispersion' or 'phi', not both");
    }
    const parameter_range spread = phi->given ? (parameter_range){"phi", 0, HUGE_VAL}
                                              : (parameter_range){"dispersion", 1, HUGE_VAL};
    TRY(synthetic_parameter(memory, given, spread, phi->given ? &laws.phi : &laws.dispersion, why));
    return synthetic_prepare(memory, given, inputs, laws, prepared, why);
}

static const option_spec gamma_poisson_options[] = {
    MEAN_AND_DISPERSION_OPTIONS,
    {.name = "phi",
     .type = OPTION_TEXTS,
     .help = "instead of dispersion: the variance is mean + phi x mean^2"},
    PARAMETRIC_OPTIONS,
    {0}};

const simulator gamma_poisson_simulator = {
    .name = "gamma-poisson",
    .summary = "Negative binomial counts",
    .citation = "Esnaola et al. 2013, BMC Bioinformatics 14:254; McCarthy, Chen and Smyth 2012, "
                "Nucleic Acids Research 40:4288",
    .revision = 1,
    .options = gamma_poisson_options,
    .prepare = prepare,
    .generate = synthetic_generate};
