/* voom-lmfit against edgeR's voomLmFit, in every mode. */
#include "support/fixture.h"

#include "methods/registry.h"
#include "numeric/distributions/special.h"

#include <stdlib.h>
#include <string.h>

/* The fixture as tests/fixtures/make-voom-lmfit.R changes it. */
static study *repeated_study(void)
{
    static const size_t subjects[] = {1, 1, 2, 2, 3, 3, 3, 4, 5, 5, 6, 6};
    static const char *const columns[] = {"sample", "group", "batch", "arm", "age", "subject"};
    const study *plain = fixture_study();
    study *made = NEW(test_memory, study, 1);
    *made = (study){.counts = plain->counts,
                    .samples = sheet_new(test_memory, 12, columns, COUNT_OF(columns))};
    for (size_t i = 0; i < COUNT_OF(subjects); i++) {
        const char **fields = made->samples.fields + i * COUNT_OF(columns);
        for (size_t j = 0; j < plain->samples.columns; j++) {
            fields[j] = sheet_field(&plain->samples, i, j);
        }
        fields[5] = text_format(test_memory, "p%zu", subjects[i]);
        for (size_t row = 1; row <= made->counts.genes; row++) {
            const bool is_zero = (row > 10 && row <= 30 && text_equal(fields[1], "a")) ||
                                 (row > 30 && row <= 40 && text_equal(fields[3], "none"));
            const size_t factor = (2 + row * subjects[i] % 7 % 4) * (i == 4 ? 1 + row % 3 : 1);
            counts_row(&made->counts, row - 1)[i] *= is_zero ? 0 : (double)factor;
        }
    }
    return made;
}

static workspace *repeated_workspace(const char *formula)
{
    return workspace_of(repeated_study(), (design_request){.formula = test_scalar(formula)});
}

static const double *recorded(const char *name, const char *column)
{
    return fixture_column("voom-lmfit", text_format(test_memory, "%s_%s", name, column), NULL);
}

TEST(every_mode_matches_the_package)
{
    /* Sample weights and correlations are found by other steps than the package's. */
    const struct {
        const char *name, *formula, *settings;
        double tolerance;
    } cases[] = {{"plain", "~ group", "{}", 2e-3},
                 {"batch", "~ batch + group", "{}", 2e-3},
                 {"arm", "~ group + arm", "{}", 2e-3},
                 {"age", "~ numeric(age)", "{}", 2e-3},
                 {"robust", "~ group", "{robust: true}", 2e-3},
                 {"age_robust", "~ numeric(age)", "{robust: true}", 2e-3},
                 {"treat", "~ group", "{least_log2fc: 0.5}", 2e-3},
                 {"each", "~ batch + group", "{sample_weights: each}", 0.01},
                 {"groups", "~ group", "{sample_weights: arm}", 0.01},
                 {"repeated", "~ group + (1 | subject)", "{}", 0.01},
                 {"repeated_arm", "~ arm + (1 | subject)", "{}", 0.01},
                 {"combined", "~ group + (1 | subject)",
                  "{robust: true, least_log2fc: 0.5, sample_weights: each}", 0.01}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        workspace *shared = repeated_workspace(cases[i].formula);
        const gene_results results = run_method(&voom_lmfit_method, cases[i].settings, shared);
        const double *pvalues = recorded(cases[i].name, "pvalue");
        const double agreeing =
            share_agreeing(results.pvalue, pvalues, results.genes, cases[i].tolerance);
        if (agreeing != 1) {
            fail_msg("%s: only %.4f of the p-values agree", cases[i].name, agreeing);
        }
        if (shared->model->tested > 1) {
            assert_true(all_missing(results.se, results.genes));
            continue;
        }
        const double *se = recorded(cases[i].name, "se");
        const double *ci_high = recorded(cases[i].name, "ci_high");
        for (size_t gene = 0; gene < results.genes; gene++) {
            assert_as_recorded(results.se[gene], se[gene], cases[i].tolerance * se[gene]);
            assert_as_recorded(results.ci_high[gene], ci_high[gene],
                               2 * cases[i].tolerance * se[gene] + 1e-5);
        }
    }
}

static const char *notes_of(const char *formula, const char *settings)
{
    options given;
    assert_ok(options_resolve(test_memory, voom_lmfit_method.options, test_yaml(settings), NULL,
                              "voom-lmfit", &given, test_why));
    text notes = text_start(test_memory);
    const method_call call = {.memory = test_memory,
                              .shared = repeated_workspace(formula),
                              .options = &given,
                              .notes = &notes};
    gene_results results = results_new(test_memory, call.shared->counts.genes);
    assert_ok(voom_lmfit_method.run(&call, &results, test_why));
    return notes.chars;
}

static double number_after(const char *notes, const char *words)
{
    const char *found = strstr(notes, words);
    if (!found) {
        test_fail(__FILE__, __LINE__, "'%s' is not in '%s'", words, notes);
    }
    return strtod(found + strlen(words), NULL);
}

TEST(the_notes_give_the_correlation_and_the_weights)
{
    const char *notes = notes_of("~ group + (1 | subject)", "{sample_weights: each}");
    const double *shared = recorded("combined", "shared");
    assert_close(number_after(notes, "within each subject is "), shared[0], 0.005);
    for (size_t i = 1; i <= 12; i++) {
        assert_close(number_after(notes, text_format(test_memory, "s%02zu ", i)) / shared[i], 1,
                     0.02);
    }
    assert_close(number_after(notes_of("~ group", "{sample_weights: arm}"), "low "),
                 recorded("groups", "shared")[1], 0.01);
    assert_string_equal(notes_of("~ group", "{}"), "");
}

TEST(subjects_that_the_design_absorbs_change_nothing)
{
    const char *const formula = "~ batch + group + (1 | twin)";
    study *twinned = repeated_study();
    twinned->samples.column_names[5] = "twin";
    for (size_t i = 0; i < twinned->samples.rows; i++) {
        twinned->samples.fields[6 * i + 5] = sheet_field(&twinned->samples, i, 2);
    }
    const gene_results with =
        run_method(&voom_lmfit_method, "{}",
                   workspace_of(twinned, (design_request){.formula = test_scalar(formula)}));
    const gene_results without =
        run_method(&voom_lmfit_method, "{}", repeated_workspace("~ batch + group"));
    for (size_t gene = 1; gene < with.genes; gene++) {
        assert_close(with.log2fc[gene], without.log2fc[gene], 1e-11);
    }
    /* The two designs round differently, and the prior's df is a maximum, which is found to only
     * half the digits. */
    assert_close(share_agreeing(with.pvalue, without.pvalue, with.genes, 1e-8), 1, 0);
}

TEST(the_released_methods_give_the_error_behind_their_t)
{
    const gene_results both[] = {
        run_method(&voom_method, "{}", fixture_workspace("~ batch + group")),
        run_method(&limma_method, "{normalization: tmm}",
                   fixture_contrast("~ arm", "arm[low] - 2 * arm[none] + arm[high]"))};
    for (const gene_results *results = both; results < both + COUNT_OF(both); results++) {
        const double *df = extra_column(results, "df");
        for (size_t gene = 1; gene < results->genes; gene++) {
            assert_close(results->se[gene] * results->statistic[gene], results->log2fc[gene], 1e-9);
            const double reach =
                (results->ci_high[gene] - results->log2fc[gene]) / results->se[gene];
            assert_close(f_upper(reach * reach, 1, df[gene]), 0.05, 1e-7);
        }
    }
}

TEST(options_that_cannot_be_honoured_are_refused)
{
    gene_results results;
    assert_refused(
        try_method(&voom_lmfit_method, "{least_log2fc: 1}", fixture_workspace("~ arm"), &results),
        "test one contrast");
    assert_refused(try_method(&voom_lmfit_method, "{sample_weights: lane}",
                              fixture_workspace("~ group"), &results),
                   "lane");
    assert_refused(try_method(&voom_lmfit_method, "{sample_weights: age}",
                              fixture_workspace("~ group"), &results),
                   "sample_weights=each");
    workspace *three = workspace_from_text("gene,a1,a2,b1\nx,5,9,20\ny,30,21,25\n",
                                           "sample,group\na1,a\na2,a\nb1,b\n", "~ group");
    assert_refused(try_method(&voom_lmfit_method, "{sample_weights: each}", three, &results),
                   "at least 2 residual");
}

RUN_TESTS(CASE(every_mode_matches_the_package),
          CASE(the_notes_give_the_correlation_and_the_weights),
          CASE(subjects_that_the_design_absorbs_change_nothing),
          CASE(the_released_methods_give_the_error_behind_their_t),
          CASE(options_that_cannot_be_honoured_are_refused))
