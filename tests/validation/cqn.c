/* No gene differs, but one group has a planted GC bias, which no per-sample factor can remove. */
#include "support/fixture.h"

#include "base/stream.h"
#include "io/annotation_file.h"
#include "methods/registry.h"
#include "numeric/distributions/draw.h"
#include "numeric/order.h"

#include <gsl/gsl_randist.h>

enum {
    GENES = 3000
};

/* The second group's depth is `relative_depth` times the first's. */
static workspace *biased_study(size_t group_size, double log_mean, double relative_depth)
{
    text counts = text_start(test_memory);
    text traits = text_start(test_memory);
    text samples = text_start(test_memory);
    text_add(&counts, "gene");
    text_add(&samples, "sample,group\n");
    for (size_t i = 0; i < 2 * group_size; i++) {
        text_add_format(&counts, ",s%zu", i);
        text_add_format(&samples, "s%zu,%s\n", i, i < group_size ? "a" : "b");
    }
    text_add(&counts, "\n");
    text_add(&traits, "gene,length,gc\n");
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "cqn", 0);
    for (size_t gene = 0; gene < GENES; gene++) {
        const double gc = gsl_ran_flat(random, 0.3, 0.7);
        const double mean = gsl_ran_lognormal(random, log_mean, 1);
        text_add_format(&traits, gene == 0 ? "g%zu,NA,NA\n" : "g%zu,%.0f,%.2f\n", gene,
                        gsl_ran_lognormal(random, 7.5, 0.7), 100 * gc);
        text_add_format(&counts, "g%zu", gene);
        for (size_t i = 0; i < 2 * group_size; i++) {
            const double expected = mean * (double)(1 + i % 2) *
                                    (i < group_size ? 1 : relative_depth * exp2(5 * (gc - 0.5)));
            text_add_format(&counts, ",%.0f",
                            draw_gamma_poisson(random, expected, 0.02 * expected));
        }
        text_add(&counts, "\n");
    }
    workspace *shared = workspace_from_text(counts.chars, samples.chars, "~ group");
    gene_annotation *annotation = NEW(test_memory, gene_annotation, 1);
    assert_ok(annotation_read(test_memory, test_file(traits.chars), annotation, test_why));
    shared->annotation = annotation;
    return shared;
}

static double share_called(const gene_results *results)
{
    double called = 0;
    for (size_t gene = 0; gene < GENES; gene++) {
        called += results_is_called(results, gene);
    }
    return called / (double)GENES;
}

TEST(cqn_offsets_remove_a_gc_bias_for_every_model)
{
    workspace *shared = biased_study(4, 6, 1);
    const method *const methods[] = {&edger_lrt_method, &edger_ql_method, &edger_exact_method,
                                     &deseq_method, &voom_method};
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        const gene_results plain = run_method(methods[i], "{normalization: tmm}", shared);
        const gene_results corrected = run_method(methods[i], "{normalization: cqn}", shared);
        assert_true(share_called(&plain) > 0.4);
        assert_close(share_called(&corrected), 0, 0.01);
        assert_string_equal(corrected.status[0], "not-annotated");
    }
}

TEST(cqn_equalises_depth_for_every_method)
{
    workspace *shared = biased_study(15, 4, 0.5);
    for (const method *const *entry = all_methods; *entry; entry++) {
        /* DEGseq takes no account of biological variation, so it calls null genes at any depth. */
        if ((*entry)->only_describes || (*entry)->takes_cells || *entry == &degseq_method) {
            continue;
        }
        const gene_results results = run_method(*entry, "{normalization: cqn}", shared);
        if (share_called(&results) > 0.02) {
            fail_msg("%s calls %.3f of the genes", (*entry)->name, share_called(&results));
        }
    }
}

TEST(the_papers_counts_keep_their_depths)
{
    workspace *shared = biased_study(4, 6, 0.5);
    const gene_results results = run_method(&deseq_method, "{normalization: cqn-unequal}", shared);
    const double *totals = workspace_totals(shared);
    const double depth_ratio = sum_of(totals + 4, 4) / sum_of(totals, 4);
    assert_close(mean_of(results.log2fc + 1, GENES - 1), log2(depth_ratio), 0.15);
}

RUN_TESTS(CASE(cqn_offsets_remove_a_gc_bias_for_every_model),
          CASE(cqn_equalises_depth_for_every_method), CASE(the_papers_counts_keep_their_depths))
