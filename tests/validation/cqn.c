/* One group has a planted GC bias, which no per-sample factor can remove. */
#include "support/fixture.h"

#include "base/stream.h"
#include "methods/registry.h"
#include "numeric/draw.h"

#include <gsl/gsl_randist.h>

enum {
    GENES = 3000
};

static workspace *biased_study(void)
{
    text counts = text_start(test_memory);
    text traits = text_start(test_memory);
    text_add(&counts, "gene,a1,a2,a3,a4,b1,b2,b3,b4\n");
    text_add(&traits, "gene,length,gc\n");
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "cqn", 0);
    for (size_t gene = 0; gene < GENES; gene++) {
        const double gc = gsl_ran_flat(random, 0.3, 0.7);
        const double mean = gsl_ran_lognormal(random, 6, 1);
        text_add_format(&traits, gene == 0 ? "g%zu,NA,NA\n" : "g%zu,%.0f,%.2f\n", gene,
                        gsl_ran_lognormal(random, 7.5, 0.7), 100 * gc);
        text_add_format(&counts, "g%zu", gene);
        for (size_t i = 0; i < 8; i++) {
            const double expected = mean * (double)(1 + i % 2) * (i < 4 ? 1 : exp2(5 * (gc - 0.5)));
            text_add_format(&counts, ",%.0f",
                            draw_gamma_poisson(random, expected, 0.02 * expected));
        }
        text_add(&counts, "\n");
    }
    workspace *shared = workspace_from_text(
        counts.chars, "sample,group\na1,a\na2,a\na3,a\na4,a\nb1,b\nb2,b\nb3,b\nb4,b\n", "~ group");
    gene_annotation *annotation = NEW(test_memory, gene_annotation, 1);
    assert_ok(annotation_read(test_memory, test_file(traits.chars), annotation, test_why));
    shared->annotation = annotation;
    return shared;
}

static double share_called(const gene_results *results)
{
    double called = 0;
    for (size_t gene = 0; gene < GENES; gene++) {
        called += results->padj[gene] <= 0.05;
    }
    return called / GENES;
}

TEST(cqn_offsets_remove_a_gc_bias_for_every_model)
{
    workspace *shared = biased_study();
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

RUN_TESTS(CASE(cqn_offsets_remove_a_gc_bias_for_every_model))
