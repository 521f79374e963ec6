/* The section `methods`. Private to engine/config. */
#ifndef DEBENCH_CONFIG_METHODS_H
#define DEBENCH_CONFIG_METHODS_H

#include "config/builder.h"

/* `methods` as a list of maps, whether it was written so, as names, or as `all`. */
MUST_CHECK status methods_as_list(const plan_builder *builder, const value *written,
                                  const value **list);
MUST_CHECK status methods_read(const plan_builder *builder, const value *written);

/* Sets the scenario's `left_out`. */
MUST_CHECK status methods_match(const plan_builder *builder, scenario *setup);

#endif
