#include "support/simulate.h"

#include "plugin/each_type.h"
#include "support/check.h"

status try_scenario(const simulator *source, const char *settings, simulation *prepared)
{
    options given;
    input_cache inputs = input_cache_new(test_memory, FIXTURES);
    TRY(options_resolve(test_memory, source->options, test_yaml(settings), NULL, "test", &given,
                        test_why));
    TRY(inputs_locate(&inputs, ".", &given, test_why));
    return simulation_prepare(test_memory, source, &given, &inputs, prepared, test_why);
}

dataset simulate(const simulator *source, const char *settings, size_t replicate)
{
    simulation *prepared = NEW(test_memory, simulation, 1);
    dataset data;
    assert_ok(try_scenario(source, settings, prepared));
    assert_ok(simulation_draw(test_memory, source, prepared, NULL,
                              digest_add_integer((digest){0}, replicate), &data, test_why));
    return data;
}
