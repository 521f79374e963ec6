/* Numbers, sentences and pictures, as they go into a page. */
#include "reports/plot/svg.h"
#include "reports/say.h"
#include "reports/wording.h"

#include "support/check.h"

#include <limits.h>
#include <string.h>

TEST(a_table_shows_a_whole_number_however_it_was_made)
{
    assert_string_equal(value_as(test_memory, (sql_value[]){sql_size(12345)}, "4"), "12345");
    assert_string_equal(value_as(test_memory, (sql_value[]){sql_integer(-3)}, "4"), "-3");
}

TEST(a_template_follows_its_tests_and_keeps_a_field_as_text)
{
    sql_table names = sql_table_new(test_memory, (const char *const[]){"name"}, 1);
    const char *const lists[] = {"{a}", "{a} and {a}",
                                 "{a}, {a} and {a}", [5] = "{a}, {a}, {a}, {a} and 2 others"};
    assert_string_equal(say(test_memory, "names", &names, NULL), "");
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        sql_table_add(test_memory, &names, BIND(sql_text("{a}")));
        assert_true(!lists[i] || text_equal(say(test_memory, "names", &names, NULL), lists[i]));
    }
    assert_string_equal(SAY(test_memory, "share of calls", NUMBER(some, 602), NUMBER(calls, 1204),
                            NUMBER(percent, 50)),
                        "602 of the 1,204 calls (50%)");
    assert_string_equal(
        SAY(test_memory, "share of depth", NUMBER(depth, 0.5), NUMBER(pilot_samples, 0)),
        "half the scenario's depth");
    assert_string_equal(
        SAY(test_memory, "share of depth", NUMBER(depth, 3), NUMBER(pilot_samples, 6)),
        "3 times the pilot's depth");
}

static size_t count_in(const char *words, const char *wanted)
{
    size_t count = 0;
    for (const char *found = strstr(words, wanted); found; found = strstr(found + 1, wanted)) {
        count++;
    }
    return count;
}

/* A slip in a branch that no other test takes would otherwise first show to a user. */
TEST(every_template_closes_what_it_opens_and_uses_only_templates_that_exist)
{
    text all = text_start(test_memory);
    for (size_t i = 0; reports_wording[i].path; i++) {
        text_add(&all, reports_wording[i].contents);
    }
    assert_true(count_in(all.chars, "\n[") > 50);
    for (const char *start = strstr(all.chars, "\n["); start; start = strstr(start + 1, "\n[")) {
        const char *end = strstr(start + 1, "\n[");
        const char *own =
            text_format(test_memory, "%.*s", end ? (int)(end - start) : INT_MAX, start);
        assert_int_equal(count_in(own, "{"), count_in(own, "}"));
        assert_int_equal(count_in(own, "{if ") + count_in(own, "{each"), count_in(own, "{end}"));
        assert_int_equal(
            count_in(all.chars, text_format(test_memory, "%.*s]", (int)strcspn(own, "]"), own)), 1);
        for (const char *use = strstr(own, "{use "); use; use = strstr(use + 1, "{use ")) {
            const char *name = use + strlen("{use ");
            assert_non_null(strstr(
                all.chars, text_format(test_memory, "\n[%.*s]\n", (int)strcspn(name, "}"), name)));
        }
    }
}

TEST(a_slim_picture_keeps_all_that_is_drawn)
{
#define DEFAULTS " stroke-linecap=\"butt\" stroke-linejoin=\"miter\""
    const char *whole = "<svg><g fill=\"none\"" DEFAULTS ">\n</g>\n"
                        "<g fill=\"red\"" DEFAULTS "><text>a" DEFAULTS "> b</text></g>"
                        "<g fill=\"none\" stroke-linecap=\"round\"><path/></g></svg>\n";
    assert_string_equal(svg_slim(test_memory, whole).chars,
                        "<svg><g fill=\"red\"><text>a" DEFAULTS "> b</text></g>"
                        "<g fill=\"none\" stroke-linecap=\"round\"><path/></g></svg>\n");
}

RUN_TESTS(CASE(a_table_shows_a_whole_number_however_it_was_made),
          CASE(a_template_follows_its_tests_and_keeps_a_field_as_text),
          CASE(every_template_closes_what_it_opens_and_uses_only_templates_that_exist),
          CASE(a_slim_picture_keeps_all_that_is_drawn))
