/* Two samples that each match the other's donor. */
#ifndef DEBENCH_STATS_REVIEW_EXCHANGED_DONORS_H
#define DEBENCH_STATS_REVIEW_EXCHANGED_DONORS_H

#include "data/counts.h"
#include "design/exchange.h"
#include "stats/review/sample_fault.h"

/* `rest` is the design without the donors, and `rule` gives the samples' labels. */
void find_exchanged_donors(const count_table *logs, const design *rest, const exchange *rule,
                           const covariate *donors, fault_list *faults);

#endif
