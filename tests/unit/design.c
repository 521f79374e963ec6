#include "support/fixture.h"

static status build(const char *formula, const char *test, const char *contrast, design *model)
{
    const design_request request = {test_scalar(formula), test_scalar(test), test_scalar(contrast),
                                    NULL};
    return design_build(test_memory, &fixture_study()->samples, request, model, test_why);
}

/* The least-squares coefficient of the last column. */
static double last_coefficient(const design *model, const double *y)
{
    double *coordinates = NEW(test_memory, double, model->columns);
    for (size_t i = 0; i < model->samples * model->columns; i++) {
        coordinates[i % model->columns] += model->basis[i] * y[i / model->columns];
    }
    design_to_coefficients(model, coordinates);
    return coordinates[model->columns - 1];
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

TEST(numbers_are_levels_unless_marked)
{
    design model;
    assert_ok(build("~ age", NULL, NULL, &model));
    assert_int_equal(model.groups, 12);
    assert_ok(build("~ numeric(age)", NULL, NULL, &model));
    assert_int_equal(model.columns, 2);
    assert_ok(build("~ group", NULL, NULL, &model));
    assert_string_equal(model.hypothesis, "group: log2fc is b over a");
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
        {"sample,lane,group\na,1,x\nb,1,x\nc,2,y\nd,3,y\n",
         "group[y] is confounded with lane[2], lane[3]"},
        {"sample,lane,group\na,1,x\nb,2,X\nc,1,y\n", ":3: 'group' has both 'x' and 'X'"},
        {"sample,lane,group\na,1,x\nb,2,NA\nc,1,y\n", ":3: sample 'b' has no value for 'group'"}};
    for (size_t i = 0; i < COUNT_OF(sheets); i++) {
        sheet samples;
        assert_ok(sheet_read_samples(test_memory, test_file(sheets[i][0]), &samples, test_why));
        assert_refused(design_build(test_memory, &samples,
                                    (design_request){.formula = test_scalar("~ lane + group")},
                                    &model, test_why),
                       sheets[i][1]);
    }
}

RUN_TESTS(CASE(formulas_expand_to_the_columns_that_r_gives),
          CASE(contrasts_and_baselines_estimate_what_they_say),
          CASE(numbers_are_levels_unless_marked), CASE(bad_designs_are_refused_by_name))
