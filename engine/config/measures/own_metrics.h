/* The section `metrics`. Private to engine/config. */
#ifndef DEBENCH_CONFIG_MEASURES_OWN_METRICS_H
#define DEBENCH_CONFIG_MEASURES_OWN_METRICS_H

#include "config/builder.h"

/* It does not check their SQL. */
MUST_CHECK status own_metrics_read(const plan_builder *builder);

/* Among debench's metrics of a dataset and the user's own. Refuses an unknown name, suggesting the
 * nearest. */
MUST_CHECK status metric_find(const plan_builder *builder, const value *name,
                              const metric_kind **found);

#endif
