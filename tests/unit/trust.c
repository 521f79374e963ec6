/* The shuffles that each kind of design allows, cancelling them, and the map of many samples. */
#include "analysis/shuffles.h"
#include "base/stream.h"
#include "stats/describe/distances.h"
#include "support/check.h"

#include <debench.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_randist.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const char *formula;
    const char *test;
    const char *contrast;
    const char *x, *block, *subject; /* a character for each sample; the last two may be NULL */
} layout;

typedef struct {
    sheet samples;
    exchange rule;
    shuffle_list list;
} drawn;

static const value *optional(arena *memory, const char *words)
{
    return words ? value_scalar(memory, words, NOWHERE) : NULL;
}

static drawn draw(arena *memory, layout plan, size_t wanted)
{
    const size_t count = strlen(plan.x);
    const char *const columns[] = {plan.x, plan.block, plan.subject};
    drawn made = {.samples = sheet_new(memory, count,
                                       (const char *[]){"sample", "x", "block", "subject"}, 4)};
    for (size_t i = 0; i < count; i++) {
        made.samples.fields[4 * i] = text_format(memory, "s%zu", i);
        for (size_t j = 0; j < COUNT_OF(columns); j++) {
            made.samples.fields[4 * i + 1 + j] =
                text_format(memory, "%c", columns[j] ? columns[j][i] : 'z');
        }
    }
    const design_request request = {.formula = optional(memory, plan.formula),
                                    .test = optional(memory, plan.test),
                                    .contrast = optional(memory, plan.contrast)};
    design model;
    assert_ok(design_build(memory, &made.samples, request, &model, test_why));
    assert_ok(exchange_find(memory, &made.samples, &model, &made.rule, test_why));
    made.list = shuffles_draw(memory, &made.samples, &model, &made.rule, (digest){0}, wanted);
    return made;
}

/* Each count is the arrangements, over those that only rename the levels, less the true one. */
TEST(each_design_has_its_number_of_shuffles)
{
    static const struct {
        layout plan;
        size_t expected;
    } cases[] = {{{"~ x", .x = "aaabbb"}, 20 / 2 - 1},
                 {{"~ x", .x = "aaabbbb"}, 35 - 1},
                 {{"~ x", .x = "aabbcc"}, 90 / 6 - 1},
                 {{"~ block + x", .x = "ababab", .block = "112233"}, 8 / 2 - 1},
                 {{"~ x + block", "x", .x = "aabbaab", .block = "ppppqqq"}, 6 * 3 - 1},
                 {{"~ block + x", .x = "aabbaa", .block = "ppppqq"}, 6 / 2 - 1},
                 {{"~ numeric(x)", .x = "1248"}, 24 - 1},
                 {{"~ numeric(x)", .x = "1234"}, 24 / 2 - 1},
                 {{"~ log(block) + x", .x = "aaabbb", .block = "152739"}, 20 / 2 - 1},
                 {{"~ x", .contrast = "x[b] - x[a]", .x = "aabbccc"}, 6 / 2 - 1},
                 {{"~ block * x", .x = "aabbaabb", .block = "ppppqqqq"}, 6 * 6 / 2 - 1},
                 {{"~ x + (1 | subject)", .x = "aaaabbbbb", .subject = "ppqqrrsss"}, 6 / 2 - 1},
                 {{"~ x + (1 | subject)", .x = "abababab", .subject = "ppqqrrss"}, 16 / 2 - 1},
                 {{"~ block + x + (1 | subject)", .x = "aaaabbbb", .block = "uvuvuvuv",
                   .subject = "ppqqrrss"},
                  6 / 2 - 1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const shuffle_list list = draw(test_memory, cases[i].plan, 1000).list;
        assert_int_equal(1000 * i + list.count, 1000 * i + cases[i].expected);
        assert_true(list.is_complete);
    }
}

/* With k of the three a's in place, the labels' correlation is (7k - 9)/12. */
TEST(overlap_is_the_squared_correlation)
{
    const drawn made = draw(test_memory, (layout){"~ x", .x = "aaabbbb"}, 1000);
    assert_int_equal(made.list.count, 34);
    for (size_t i = 0; i < made.list.count; i++) {
        const shuffle *own = &made.list.items[i];
        const int in_place = (own->donors[0] < 3) + (own->donors[1] < 3) + (own->donors[2] < 3);
        assert_close(own->overlap, pow((7 * in_place - 9) / 12.0, 2), 1e-12);
        assert_int_equal(own->is_close, in_place == 0);
    }
}

/* Turning one block's labels round makes the main effect of x look like an interaction. */
TEST(a_shuffle_that_shows_an_untested_effect_is_close)
{
    const drawn made =
        draw(test_memory, (layout){"~ block * x", .x = "aabbaabb", .block = "ppppqqqq"}, 1000);
    size_t whole = 0;
    for (size_t i = 0; i < made.list.count; i++) {
        whole += made.list.items[i].overlap > 1 - 1e-12 && made.list.items[i].is_close;
    }
    assert_int_equal(whole, 1);
}

static void note_progress(void *has_started, size_t done, size_t total)
{
    *(bool *)has_started |= done < total;
}

static bool has_started_checks(void *has_started)
{
    return *(bool *)has_started;
}

TEST(the_checks_can_be_cancelled)
{
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "test", 0);
    text counts = text_start(test_memory);
    text_add(&counts, "gene,s,t,u,v,w,x,y,z");
    for (size_t gene = 0; gene < 2000; gene++) {
        text_add_format(&counts, "\ng%zu", gene);
        for (size_t i = 0; i < 8; i++) {
            text_add_format(&counts, ",%u", gsl_ran_negative_binomial(random, 0.1, 10));
        }
    }
    const char *page = test_file("");
    const debench_option given[] = {
        {"counts", test_file(counts.chars)},
        {"samples", test_file("sample,group\ns,a\nt,a\nu,a\nv,a\nw,b\nx,b\ny,b\nz,b\n")},
        {"method", "pt"},
        {"report", page},
        {0}};
    bool has_started = false;
    const debench_context settings = {.threads = 2,
                                      .user = &has_started,
                                      .progress = note_progress,
                                      .is_cancelled = has_started_checks};
    const debench_result *result = NULL;
    assert_int_equal(debench_analyze(&settings, NULL, given, &result), DEBENCH_CANCELLED);
    debench_free(result);
    struct stat written;
    assert_true(stat(page, &written) == 0 && written.st_size == 0);
}

TEST(random_shuffles_stay_within_pairs)
{
    const drawn made = draw(test_memory,
                            (layout){"~ block + x", .x = "abababababababababababab",
                                     .block = "ccddeeffgghhiijjkkllmmnn"},
                            39);
    assert_int_equal(made.list.count, 39);
    assert_false(made.list.is_complete);
    for (size_t i = 0; i < made.list.count; i++) {
        const sheet changed =
            exchange_apply(test_memory, &made.rule, &made.samples, made.list.items[i].donors);
        for (size_t first = 0; first < changed.rows; first += 2) {
            assert_string_not_equal(sheet_field(&changed, first, 1),
                                    sheet_field(&changed, first + 1, 1));
        }
    }
}

/* Pure noise is the hard case, as its leading components are nearly alike in size. */
static void compare_map_with_singular_vectors(size_t genes)
{
    const size_t samples = 150;
    stream source;
    gsl_rng *random = stream_open(&source, (digest){0}, "test", 0);
    workspace shared = {.memory = test_memory,
                        .counts = {genes, samples, NEW(test_memory, const char *, genes), NULL,
                                   NEW(test_memory, double, genes *samples)},
                        .log_scale = true};
    gsl_matrix *centred = gsl_matrix_alloc(samples, genes);
    for (size_t gene = 0; gene < genes; gene++) {
        double *values = counts_row(&shared.counts, gene);
        double mean = 0;
        for (size_t i = 0; i < samples; i++) {
            values[i] = 5 + gsl_ran_ugaussian(random);
            mean += values[i] / (double)samples;
        }
        for (size_t i = 0; i < samples; i++) {
            gsl_matrix_set(centred, i, gene, (values[i] - mean) / sqrt((double)genes));
        }
    }
    gsl_matrix *right = gsl_matrix_alloc(genes, genes);
    gsl_vector *sizes = gsl_vector_alloc(genes);
    gsl_vector_view work = gsl_vector_view_array(NEW(test_memory, double, genes), genes);
    gsl_linalg_SV_decomp(centred, right, sizes, &work.vector);
    sample_map map;
    assert_ok(map_samples(test_memory, &shared, &map, test_why));
    for (size_t axis = 0; axis < 2; axis++) {
        const double size = gsl_vector_get(sizes, axis);
        const double length = copysign(size, map.places[axis] * gsl_matrix_get(centred, 0, axis));
        assert_close(map.shares[axis], pow(size / gsl_blas_dnrm2(sizes), 2), 1e-9);
        for (size_t i = 0; i < samples; i++) {
            assert_close(map.places[2 * i + axis], length * gsl_matrix_get(centred, i, axis), 1e-6);
        }
    }
    gsl_vector_free(sizes);
    gsl_matrix_free(right);
    gsl_matrix_free(centred);
}

TEST(many_samples_are_mapped_by_their_components)
{
    compare_map_with_singular_vectors(120);
    compare_map_with_singular_vectors(3);
}

RUN_TESTS(CASE(each_design_has_its_number_of_shuffles), CASE(overlap_is_the_squared_correlation),
          CASE(a_shuffle_that_shows_an_untested_effect_is_close), CASE(the_checks_can_be_cancelled),
          CASE(random_shuffles_stay_within_pairs),
          CASE(many_samples_are_mapped_by_their_components))
