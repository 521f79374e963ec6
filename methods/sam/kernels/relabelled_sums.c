#include "methods/sam/relabelled.h"
#include "numeric/lanes/lanes.h"

/* A lane is an order. The samples are added as the layout lists them, whatever their columns. */
void KERNEL(relabelled_sums)(const relabelled *test, size_t group, const double *values,
                             double *sums)
{
    const size_t orders = test->permutations + 1;
    for (size_t order = 0; order < orders; order += LANES) {
        lanes sum = {0};
        for (size_t place = 0; place < test->layout.samples; place++) {
            const size_t i = test->layout.members[place];
            const lanes groups =
                lanes_load_some(test->groups + i * orders + order, orders - order, 0);
            sum += lanes_select(groups == (double)group, lanes_fill(values[i]), lanes_fill(0));
        }
        lanes_store_some(sums + order, orders - order, sum);
    }
}
