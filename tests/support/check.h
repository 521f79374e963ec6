/* What every C test needs: cmocka, an arena that lasts one test, and a few assertions. */
#ifndef DEBENCH_TESTS_CHECK_H
#define DEBENCH_TESTS_CHECK_H

#include "base/value.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

/* Both are reset for each test. */
extern arena *const test_memory;
extern problem *const test_why;

int test_set_up(void **state);
int test_tear_down(void **state);

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define CASE(name) cmocka_unit_test_setup_teardown(name, test_set_up, test_tear_down)
#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

/* Ends the test, as the analyser can tell. */
__attribute__((noreturn))
PRINTF_LIKE(3) void test_fail(const char *file, int line, const char *format, ...);

/* NaN is close to nothing, and a tolerance that is not finite allows nothing. */
bool is_close(double actual, double expected, double tolerance);

void check_close(double actual, double expected, double tolerance, const char *what,
                 const char *file, int line);

static inline void check_ok(status outcome, const char *file, int line)
{
    if (outcome != STATUS_OK) {
        test_fail(file, line, "%s", test_why->message);
    }
}

void check_refused(status outcome, const char *words, const char *file, int line);

/* Where NaN is the right answer, use assert_nan. */
#define assert_close(actual, expected, tolerance)                                                  \
    check_close(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_nan(actual) assert_true(isnan(actual))
/* For a recorded value, which may be NA. */
#define assert_as_recorded(actual, recorded, tolerance)                                            \
    (isnan(recorded) ? assert_nan(actual) : assert_close(actual, recorded, tolerance))
/* From `least` to `most`. cmocka 1 and 2 have no such assertion in common. */
#define assert_between(actual, least, most)                                                        \
    assert_close((double)(actual), (double)((least) + (most)) / 2, (double)((most) - (least)) / 2)
#define assert_ok(call) check_ok(call, __FILE__, __LINE__)
/* The call gives bad input, with these words in test_why. */
#define assert_refused(call, words) check_refused(call, words, __FILE__, __LINE__)

/* A file that is removed after the test. */
const char *test_file(const char *contents);

const value *test_scalar(const char *string);

/* A value written in YAML's flow style, such as "{genes: 10}". */
const value *test_yaml(const char *flow);

#endif
