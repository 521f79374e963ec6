#include "stats/review/libraries.h"

#include "numeric/order.h"

#define LEAST_SHARE 0.05

void find_failed_libraries(const double *reads, size_t samples, fault_list *faults)
{
    const double typical = quantile_of(COPY(faults->memory, double, reads, samples), samples, 0.5);
    for (size_t i = 0; i < samples; i++) {
        if (reads[i] < LEAST_SHARE * typical) {
            faults_add(faults, (sample_fault){FAULT_FAILED_LIBRARY, i, .size = reads[i] / typical});
        }
    }
}
