#include "methods/sam/relabelled.h"

#include "base/stream.h"
#include "methods/common/means.h"
#include "methods/common/prepared.h"
#include "numeric/distributions/draw.h"

#include <string.h>

status relabelled_start(const method_call *call, gene_results *results, relabelled *test,
                        problem *why)
{
    arena *memory = call->memory;
    const count_table *counts = NULL;
    *test = (relabelled){.layout = method_groups(call),
                         .permutations = options_size(call->options, "permutations")};
    TRY(method_sized_counts(call, &counts, &test->scaled, why));
    method_describe_genes(counts, test->scaled, results);
    method_compare_means(call, counts, test->scaled, results);
    size_t *genes = NEW(memory, size_t, counts->genes);
    size_t count = 0;
    for (size_t gene = 0; gene < counts->genes; gene++) {
        if (!results->status[gene]) {
            genes[count++] = gene;
        }
    }
    if (count == 0) {
        return BAD_INPUT(why, NOWHERE, "no gene has any reads");
    }
    const size_t samples = counts->samples;
    const size_t orders = test->permutations + 1;
    double *groups = NEW(memory, double, (samples * orders));
    size_t *members = NEW(memory, size_t, samples);
    for (size_t order = 0; order < orders; order++) {
        memcpy(members, test->layout.members, samples * sizeof *members);
        if (order > 0) {
            stream source;
            gsl_rng *random = stream_open(&source, call->stream_key, "relabelling", order);
            draw_without_replacement(random, members, samples, samples);
        }
        for (size_t group = 0, i = 0; group < test->layout.groups; group++) {
            for (; i < test->layout.starts[group + 1]; i++) {
                groups[members[i] * orders + order] = (double)group;
            }
        }
    }
    test->genes = genes;
    test->groups = groups;
    test->counts = counts_select_genes(memory, counts, genes, count);
    test->statistics = NEW(memory, double, (test->permutations + 1) * count);
    return STATUS_OK;
}

void relabelled_sums(const relabelled *test, const double *values, double *sums)
{
    enum {
        FEW_GROUPS = 4 /* for which a pass each with vectors is quicker than one for all */
    };
    const size_t orders = test->permutations + 1;
    const size_t groups = test->layout.groups;
    if (groups <= FEW_GROUPS) {
        for (size_t group = groups == 2; group < groups; group++) {
            KERNEL_FOR(relabelled_sums, simd_active())(test, group, values, sums + group * orders);
        }
        return;
    }
    memset(sums, 0, groups * orders * sizeof *sums);
    for (size_t place = 0; place < test->layout.samples; place++) {
        const size_t i = test->layout.members[place];
        for (size_t order = 0; order < orders; order++) {
            sums[(size_t)(int)test->groups[i * orders + order] * orders + order] += values[i];
        }
    }
}
