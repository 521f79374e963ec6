#include "config/margins.h"

#include "base/options.h"
#include "config/builder.h"

status margins_read(arena *memory, const value *experiment, baseline_margins *margins, problem *why)
{
    static const option_spec keys[] = {
        {.name = "calibration", .type = OPTION_REAL, .fallback = "0.005", .most = 1},
        {.name = "power", .type = OPTION_REAL, .fallback = "0.01", .most = 1},
        {.name = "tail", .type = OPTION_REAL, .fallback = "0.5", .most = 1e6},
        {.name = "estimates", .type = OPTION_REAL, .fallback = "0.05", .most = 1e6},
        {0}};
    const value *written = value_get(experiment, "baseline_margins");
    options given;
    TRY(resolve_map(memory, keys, written ? written : value_new(memory, VALUE_MAP, NOWHERE),
                    "baseline_margins", "{calibration: 0.005, power: 0.01}", &given, why));
    *margins = (baseline_margins){.calibration = options_number(&given, "calibration"),
                                  .power = options_number(&given, "power"),
                                  .tail = options_number(&given, "tail"),
                                  .estimates = options_number(&given, "estimates")};
    return STATUS_OK;
}
