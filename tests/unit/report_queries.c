#include "support/check.h"

#include "base/system/files.h"
#include "reports/experiment/finding.h"
#include "reports/experiment/queries.h"
#include "reports/experiment/standard_figures.h"
#include "store/schema.h"

#include <string.h>

static database *empty_store(void)
{
    database *db = database_open(test_memory, NULL);
    assert_ok(schema_prepare(db, "an empty store", test_why));
    assert_ok(finding_record(db, test_why));
    database_script(db, tables_points_sql);
    assert_ok(database_check(db, test_why));
    return db;
}

static void assert_sound(const database *db, const char *query_name)
{
    if (database_check(db, test_why) != STATUS_OK) {
        test_fail(__FILE__, __LINE__, "%s: %s", query_name, test_why->message);
    }
}

TEST(every_query_runs_on_an_empty_store)
{
    database *db = empty_store();
    assert_non_null(reports_experiment_queries[0].path);
    for (size_t i = 0; reports_experiment_queries[i].path; i++) {
        database_script(db, reports_experiment_queries[i].contents);
        assert_sound(db, reports_experiment_queries[i].path);
    }
    /* A slip does show, although there are no rows to read. */
    database_script(db, "SELECT treshold FROM points");
    assert_int_not_equal(database_check(db, test_why), STATUS_OK);
    assert_non_null(strstr(test_why->message, "treshold"));
}

/* A figure takes a missing column for NULL, so a misspelt one would only leave it out. */
TEST(every_standard_figure_gets_columns_that_it_knows)
{
    static const char *const known[] = {"panel", "series",    "x",     "y",     "low",
                                        "high",  "mark",      "tick",  "label", "value",
                                        "id",    "method_id", "hollow"};
    database *db = empty_store();
    for (const standard_figure *standard = standard_figures; standard->name; standard++) {
        const sql_table points = standard_figure_points(test_memory, db, standard, "");
        assert_sound(db, standard->name);
        assert_true(text_find("x", points.names, points.columns) < points.columns);
        assert_true(text_find("y", points.names, points.columns) < points.columns);
        for (size_t i = 0; i < points.columns; i++) {
            if (text_find(points.names[i], known, COUNT_OF(known)) == COUNT_OF(known)) {
                test_fail(__FILE__, __LINE__, "%s has a column %s", standard->name,
                          points.names[i]);
            }
        }
    }
}

TEST(queries_are_embedded_byte_for_byte)
{
    for (size_t i = 0; reports_experiment_queries[i].path; i++) {
        const char *path =
            path_join(test_memory, FIXTURES "/../..", reports_experiment_queries[i].path);
        text contents;
        assert_ok(file_read(test_memory, path, &contents, test_why));
        assert_string_equal(reports_experiment_queries[i].contents, contents.chars);
    }
}

RUN_TESTS(CASE(every_query_runs_on_an_empty_store),
          CASE(every_standard_figure_gets_columns_that_it_knows),
          CASE(queries_are_embedded_byte_for_byte))
