#include "io/sheet_file.h"
#include "numeric/fitting/cholesky.h"
#include "support/fixture.h"

#include <string.h>

static status build(const char *formula, const char *test, const char *contrast, design *model)
{
    const design_request request = {test_scalar(formula), test_scalar(test), test_scalar(contrast),
                                    NULL};
    return design_build(test_memory, &fixture_study()->samples, request, model, test_why);
}

/* The least-squares coefficient of the last column. */
static double last_coefficient(const design *model, const double *y)
{
    double *coordinates = NEW(test_memory, double, model->tested);
    for (size_t j = 0; j < model->tested; j++) {
        coordinates[j] = dot(design_tested_vector(model, j), y, model->samples);
    }
    design_to_coefficients(model, coordinates);
    return coordinates[model->tested - 1];
}

TEST(formulas_expand_to_the_columns_that_r_gives)
{
    const char *const cases[][3] = {
        {"~ batch + group", NULL, "intercept batch[y] batch[z] group[b]"},
        {"Batch+GROUP", "batch", "intercept GROUP[b] Batch[y] Batch[z]"},
        {"~ 0 + `arm`", NULL, "intercept arm[low] arm[none]"},
        {"~ batch * group", NULL,
         "intercept batch[y] batch[z] group[b] batch[y]:group[b] batch[z]:group[b]"},
        {"~ batch + batch:group", "group:batch",
         "intercept batch[y] batch[z] batch[x]:group[b] batch[y]:group[b] batch[z]:group[b]"},
        {"~ (numeric(age) + batch) * group", "age",
         "intercept batch[y] batch[z] group[b] age:group[b] batch[y]:group[b] batch[z]:group[b] "
         "age"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        design model;
        assert_ok(build(cases[i][0], cases[i][1], NULL, &model));
        assert_string_equal(text_join(test_memory, model.column_names, model.columns, " "),
                            cases[i][2]);
    }
}

TEST(contrasts_and_baselines_estimate_what_they_say)
{
    /* The arms high, low and none take turns. */
    const double y[] = {10, 4, 1, 10, 4, 1, 10, 4, 1, 10, 4, 1};
    const struct {
        const char *contrast;
        double expected;
    } cases[] = {{"arm[low] - arm[none]", 3},
                 {"arm[low]", -6},
                 {"arm[high] - (arm[low] + arm[none]) / 2", 7.5},
                 {"-2*arm[none] + 2 * arm[low]", 6}};
    design model;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(build("~ batch + arm", NULL, cases[i].contrast, &model));
        assert_close(last_coefficient(&model, y), cases[i].expected, 1e-12);
    }
    const design_request request = {.formula = test_scalar("~ arm"),
                                    .baselines = test_yaml("{arm: none}")};
    assert_close(last_coefficient(workspace_of(fixture_study(), request)->model, y), 3, 1e-12);
}

static status build_on(const char *sheet_text, design_request request, design *model)
{
    sheet samples;
    assert_ok(sheet_read(test_memory, test_file(sheet_text), (const char *const[]){"sample", NULL},
                         &samples, test_why));
    return design_build(test_memory, &samples, request, model, test_why);
}

static design_request written(const char *formula)
{
    return (design_request){.formula = test_scalar(formula)};
}

TEST(numbers_are_levels_only_if_whole_and_repeated_or_marked)
{
    const char *const sheet_text = "sample,patient,dose (mg),age,lane\n"
                                   "a,8,0.5,30,1\nb,8,0.5,30,1\nc,33,1,41,2\n"
                                   "d,33,1,41,2\ne,51,2,52,3\nf,51,2,60,x\n";
    design model = {0};
    assert_refused(build_on(sheet_text, written("~ age"), &model),
                   "write numeric(age) to fit a slope, or factor(age)");
    assert_refused(build_on(sheet_text, written("~ `dose (mg)`"), &model), "numeric(`dose (mg)`)");
    const struct {
        const char *formula;
        size_t columns;
    } cases[] = {{"~ patient", 3},
                 {"~ factor(age)", 4},
                 {"~ numeric(age)", 2},
                 {"~ factor(`dose (mg)`)", 3},
                 {"~ lane", 4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(build_on(sheet_text, written(cases[i].formula), &model));
        assert_int_equal(model.columns, cases[i].columns);
    }
}

TEST(a_design_says_what_it_fits_and_tests)
{
    design model = {0};
    design_request request = written("~ numeric(age) + group");
    request.baselines = test_yaml("{group: b}");
    assert_ok(build_on("sample,age,group\na,30,a\nb,61.5,a\nc,41,a\nd,20,b\n", request, &model));
    assert_string_equal(model.description, "~ numeric(age) + group; age: numeric, from 20 to 61.5; "
                                           "group: b (baseline, 1 sample), a (3)");
    assert_string_equal(model.hypothesis, "group: log2fc is a over b");
    assert_ok(build("~ factor(age)", NULL, NULL, &model));
    assert_non_null(strstr(model.description, "(1) and 8 more levels"));
}

TEST(a_hypothesis_compares_only_the_samples_that_it_is_about)
{
    /* The batches are unbalanced, so least squares gives every sample some weight. */
    const char *const sheet_text =
        "sample,group,batch,sex,dose,pair\n"
        "a1,A,x,f,1,p\na2,A,x,f,2,q\na3,A,y,f,4,r\na4,A,x,m,3,s\na5,A,y,m,7,t\n"
        "b1,B,x,f,2,p\nb2,B,y,f,3,q\nb3,B,y,f,9,r\nb4,B,y,m,1,u\nb5,B,y,m,4,v\n"
        "c1,C,x,f,5,p\nc2,C,y,f,1,q\nc3,C,x,f,2,r\nc4,C,x,m,8,w\nc5,C,y,m,3,z\n";
    const char *const cases[][4] = {
        {"~ batch + group", NULL, NULL, "111111111111111"},
        {"~ group", NULL, "group[B] - group[A]", "111111111100000"},
        {"~ batch + numeric(dose) + group", NULL, "group[C] - group[B]", "000001111111111"},
        {"~ batch + group", NULL, "group[C] - (group[A] + group[B])/2", "111111111111111"},
        {"~ batch + group * sex", "sex", NULL, "111110000000000"},
        {"~ batch + group * sex", NULL, "group[C]:sex[m]", "111110000011111"},
        {"~ batch + group * sex", NULL, "group[B]", "111001110000000"},
        {"~ batch + group * numeric(dose)", NULL, "group[B]:dose", "111111111100000"},
        {"~ numeric(dose)", NULL, NULL, "111111111111111"},
        /* The mean dose of batch y is 4, and a sample at the mean says nothing about a slope. */
        {"~ batch + numeric(dose)", NULL, NULL, "110111111011111"},
        {"~ pair + group", NULL, NULL, "111001110011100"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        design model = {0};
        const design_request request = {test_scalar(cases[i][0]), test_scalar(cases[i][1]),
                                        test_scalar(cases[i][2]), NULL};
        assert_ok(build_on(sheet_text, request, &model));
        text marks = text_start(test_memory);
        for (size_t sample = 0; sample < model.samples; sample++) {
            text_add(&marks, model.is_compared[sample] ? "1" : "0");
        }
        assert_string_equal(marks.chars, cases[i][3]);
    }
}

static const char *names_of(const design *model)
{
    return text_join(test_memory, model->column_names, model->columns, " ");
}

static double matrix_entry(const design *model, size_t sample, size_t column)
{
    double *values = NEW(test_memory, double, model->samples);
    sparse_column_expand(&model->matrix.columns[column], model->samples, values);
    return values[sample];
}

TEST(curves_are_those_of_r)
{
    const char *const sheet_text = "sample,time\na,1\nb,2\nc,4\nd,8\ne,12\nf,24\ng,3\n";
    /* Rows 3 and 6 of splines::ns(time, df = 3), and of poly(time, 2). */
    const double spline[2][3] = {{-0.1776122667, 0.5930265034, -0.3363252098},
                                 {-0.1626331075, 0.3760890610, 0.7865440465}};
    const double polynomial[2][2] = {{-0.1863141181, -0.0616212270}, {0.8169157486, 0.4260594060}};
    design model;
    assert_ok(build_on(sheet_text, written("~ splines::ns(time, df = 3)"), &model));
    assert_string_equal(names_of(&model), "intercept ns(time, 3)[1] ns(time, 3)[2] ns(time, 3)[3]");
    for (size_t i = 0; i < 6; i++) {
        assert_close(matrix_entry(&model, 2 + i / 3 * 3, 1 + i % 3), spline[i / 3][i % 3], 1e-9);
    }
    design_request request = written("~ poly(time, 2) + log2(time)");
    request.test = test_scalar("log2(time)");
    assert_ok(build_on(sheet_text, request, &model));
    for (size_t i = 0; i < 4; i++) {
        assert_close(matrix_entry(&model, 2 + i / 2 * 3, 1 + i % 2), polynomial[i / 2][i % 2],
                     1e-9);
    }
    assert_close(matrix_entry(&model, 3, 3), 3, 1e-12);
    assert_refused(build_on(sheet_text, written("~ poly(time, 7)"), &model),
                   "too few distinct values");
    assert_refused(build_on("sample,x\na,0\nb,1\nc,2\n", written("~ log(x)"), &model),
                   ":2: sample 'a' has x = 0");
}

/* Two subjects in one group and three in the other, named both within the groups and across them.
 */
static const char nested_sheet[] =
    "sample,group,within,across,time\n"
    "a,ctl,p1,q1,t0\nb,ctl,p1,q1,t1\nc,ctl,p2,q2,t0\nd,ctl,p2,q2,t1\ne,dis,p1,q3,t0\n"
    "f,dis,p1,q3,t1\ng,dis,p2,q4,t0\nh,dis,p2,q4,t1\ni,dis,p3,q5,t0\nj,dis,p3,q5,t1\n";

TEST(nested_subjects_and_combinations_estimate_what_they_say)
{
    /* Time adds 1 in the first group and 4 in the second, whatever the subject. */
    const double y[] = {3, 4, 7, 8, 0, 4, 5, 9, 10, 14};
    const struct {
        const char *formula;
        const char *contrast;
        size_t columns;
        double expected;
    } cases[] = {
        {"~ group + group:within + group:time", "group[dis]:time[t1] - group[ctl]:time[t1]", 7, 3},
        {"~ group / (across + time)", "group[dis]:time[t1] - group[ctl]:time[t1]", 7, 3},
        {"~ group / (across + time)", "group[dis]:across[q5] - group[dis]:across[q3]", 7, 10},
        {"~ 0 + group:time", "group[dis]:time[t1] - group[dis]:time[t0]", 4, 4},
        {"~ -1 + group:time", "`group`[ctl]:time[t1] - `group[ctl]:time[t0]`", 4, 1}};
    design model;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const design_request request = {.formula = test_scalar(cases[i].formula),
                                        .contrast = test_scalar(cases[i].contrast)};
        assert_ok(build_on(nested_sheet, request, &model));
        assert_int_equal(model.columns, cases[i].columns);
        assert_close(last_coefficient(&model, y), cases[i].expected, 1e-12);
    }
    const char *const refused[][3] = {
        {"~ group / across", "group[dis]:across[q5]", "weights of group[dis]:across[q3]"},
        {"~ group / within", "group[ctl]:within[p3] - group[ctl]:within[p2]",
         "no sample has group[ctl]:within[p3]"},
        {"~ 0 + group:time", "group[dis]:time[t1]", "add up to 0"},
        {"~ across + group", NULL,
         "group[dis] is confounded with across[q3], across[q4], across[q5]"},
        {"~ group + (1 | sample)", NULL, "no repeated measures"},
        {"~ across + (1 | across)", NULL, "both a term and"},
        {"~ group + (time | across)", NULL, "the only random effect"},
        {"~ group + (1 | across) + (1 | within)", NULL, "only one"},
        {"~ group + bs(time, 3)", NULL, "'bs' is no function"}};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        const design_request request = {.formula = test_scalar(refused[i][0]),
                                        .contrast = test_scalar(refused[i][1])};
        assert_refused(build_on(nested_sheet, request, &model), refused[i][2]);
    }
}

TEST(terms_are_tested_together_and_subjects_are_no_term)
{
    design model;
    design_request request = written("~ group * time + (1 | across)");
    request.test = test_scalar("group + time:group");
    assert_ok(build_on(nested_sheet, request, &model));
    assert_string_equal(names_of(&model), "intercept time[t1] group[dis] group[dis]:time[t1]");
    assert_string_equal(model.hypothesis, "group and group:time together, on 2 degrees of freedom");
    assert_int_equal(model.subjects->levels, 5);
    assert_ok(build_on(nested_sheet, written("~ time + (1 | across)"), &model));
    assert_string_equal(model.hypothesis, "time: log2fc is t1 over t0");
    assert_refused(build_on("sample,a,b\n1,x,p\n2,x,q\n3,y,p\n4,y,p\n", written("~ a * b"), &model),
                   "a:b cannot be tested: no sample has a[y]:b[q]");
}

TEST(bad_designs_are_refused_by_name)
{
    const char *const cases[][4] = {
        {"~ grop", NULL, NULL, "did you mean 'group'?"},
        {"~ group +", NULL, NULL, "expected a column's name at its end"},
        {"~ group batch", NULL, NULL, "expected +, * or : at 'batch'"},
        {"~ numeric(group)", NULL, NULL, "samples.tsv:2: 'a' in column 'group' is not a number"},
        {"~ group", "batch", NULL, "'batch' is not a term"},
        {"~ 0 + numeric(age)", NULL, NULL, "no intercept"},
        {"~ arm", NULL, "arm[lo]", "did you mean 'arm[low]'?"},
        {"~ arm", NULL, "arm[low] + arm[high]", "add up to 0"},
        {"~ 0 + arm", NULL, "arm[low]", "add up to 0"},
        {"~ arm", NULL, "arm[low] * arm[none]", "only by numbers"},
        {"~ arm", NULL, "arm[low] / 0", "must weigh"}};
    design model;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_refused(build(cases[i][0], cases[i][1], cases[i][2], &model), cases[i][3]);
    }
    const char *const sheets[][2] = {
        {"sample,lane,group\na,1,x\nb,1,x\nc,2,y\nd,z,y\n",
         "group[y] is confounded with lane[2], lane[z]"},
        {"sample,lane,group\na,1,x\nb,z,X\nc,1,y\n", ":3: 'group' has both 'x' and 'X'"},
        {"sample,lane,group\na,1,x\nb,z,NA\nc,1,y\n", ":3: sample 'b' has no value for 'group'"}};
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        assert_refused(build_on(sheets[i][0], written("~ lane + group"), &model), sheets[i][1]);
    }
}

RUN_TESTS(CASE(formulas_expand_to_the_columns_that_r_gives),
          CASE(contrasts_and_baselines_estimate_what_they_say),
          CASE(numbers_are_levels_only_if_whole_and_repeated_or_marked),
          CASE(a_design_says_what_it_fits_and_tests),
          CASE(a_hypothesis_compares_only_the_samples_that_it_is_about),
          CASE(curves_are_those_of_r),
          CASE(nested_subjects_and_combinations_estimate_what_they_say),
          CASE(terms_are_tested_together_and_subjects_are_no_term),
          CASE(bad_designs_are_refused_by_name))
