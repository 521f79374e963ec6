/* The mathematical functions of queries, against closed forms. */
#include "support/check.h"

#include "store/database.h"

static sql_value evaluate(const char *expression)
{
    database *db = database_open(test_memory, NULL);
    const sql_table rows = database_query(
        test_memory, db, text_format(test_memory, "SELECT %s", expression), BIND_NOTHING);
    assert_ok(database_check(db, test_why));
    return *sql_row(&rows, 0);
}

TEST(each_function_has_its_value)
{
    static const struct {
        const char *expression;
        double exact;
    } cases[] = {{"pi()", M_PI},          {"acos(0)", M_PI_2},     {"asin(0.5)", M_PI / 6},
                 {"atan(1)", M_PI_4},     {"atan2(1, 0)", M_PI_2}, {"cos(pi() / 3)", 0.5},
                 {"sin(pi() / 6)", 0.5},  {"tan(pi() / 4)", 1},    {"cosh(ln(2))", 1.25},
                 {"sinh(ln(2))", 0.75},   {"tanh(ln(2))", 0.6},    {"acosh(1.25)", M_LN2},
                 {"asinh(0.75)", M_LN2},  {"atanh(0.6)", M_LN2},   {"degrees(pi())", 180},
                 {"radians(90)", M_PI_2}, {"exp(1)", M_E},         {"log(1000)", 3},
                 {"log10(0.01)", -2},     {"log2(8)", 3},          {"log(3, 81)", 4},
                 {"pow(2, -3)", 0.125},   {"power(9, 0.5)", 3},    {"sqrt('2')", M_SQRT2},
                 {"mod(-7.5, 2)", -1.5},  {"ceil(-1.5)", -1},      {"ceiling(1.5)", 2},
                 {"floor(-1.5)", -2},     {"trunc(-1.5)", -1},     {"sign(-0.2)", -1}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        check_close(evaluate(cases[i].expression).real, cases[i].exact, 1e-13, cases[i].expression,
                    __FILE__, __LINE__);
    }
}

TEST(what_has_no_value_is_null)
{
    static const char *const expressions[] = {"sqrt(-1)", "ln(0)",     "log10(0)",     "log(1, 5)",
                                              "exp('a')", "mod(1, 0)", "pow(2, NULL)", "sign('a')"};
    for (size_t i = 0; i < COUNT_OF(expressions); i++) {
        assert_int_equal(evaluate(expressions[i]).type, SQL_NULL);
    }
}

TEST(rounding_keeps_an_integer)
{
    assert_string_equal(evaluate("floor(9007199254740993)").text, "9007199254740993");
    assert_string_equal(evaluate("floor(2.5)").text, "2.0");
}

TEST(a_number_as_text_has_fifteen_digits)
{
    assert_string_equal(evaluate("0.1 + 0.2").text, "0.3");
}

RUN_TESTS(CASE(a_number_as_text_has_fifteen_digits), CASE(each_function_has_its_value),
          CASE(what_has_no_value_is_null), CASE(rounding_keeps_an_integer))
