#include "reports/search/search_words.h"

#include "reports/experiment/labels.h"
#include "reports/say.h"
#include "reports/search/queries.h"

static void add_sentence(arena *memory, word_list *list, const char *words)
{
    if (*words) {
        APPEND(memory, const char *, list->words, list->count, words);
    }
}

static void add_each(arena *memory, word_list *list, const char *name, const sql_table *rows)
{
    for (size_t row = 0; row < rows->rows; row++) {
        add_sentence(memory, list, say_row(memory, name, rows, row));
    }
}

sql_table failure_onsets(arena *memory, database *db, const sql_table *failure)
{
    return database_query(memory, db, search_onsets_sql, BIND(*sql_get(failure, 0, "id")));
}

/* Such as "30% of the genes change". */
static const char *cause_in_words(arena *memory, const char *key, const char *stored)
{
    double number = NOT_AVAILABLE;
    const said_field *fields =
        FIELDS(WORDS(key, key), WORDS(value, value_in_prose(memory, key, stored)),
               NUMBER(number, text_to_number(stored, &number) ? number : NOT_AVAILABLE));
    const char *known = text_equal(stored, "unset") ? "" : say(memory, "known cause", NULL, fields);
    return *known ? known : say(memory, "other cause", NULL, fields);
}

const char *failure_in_words(arena *memory, database *db, const sql_table *failure)
{
    const sql_table onsets = failure_onsets(memory, db, failure);
    word_list causes = {0};
    for (size_t row = 0; row < onsets.rows; row++) {
        if (sql_get(&onsets, row, "is_reported")->integer) {
            add_sentence(memory, &causes,
                         cause_in_words(memory, sql_get(&onsets, row, "key")->text,
                                        sql_get(&onsets, row, "value")->text));
        }
    }
    return SAY_ROWS(memory, "failure", failure,
                    WORDS(when, causes.count ? list_in_words(memory, causes, "and") : ""));
}

word_list search_answers(arena *memory, database *db)
{
    const sql_table failures = database_query(memory, db, search_failures_sql, BIND_NOTHING);
    const sql_table efforts = database_query(memory, db, search_efforts_sql, BIND_NOTHING);
    word_list answers = {0};
    for (size_t row = 0; row < failures.rows; row++) {
        const sql_table failure = sql_rows(&failures, row, 1);
        add_sentence(memory, &answers, failure_in_words(memory, db, &failure));
    }
    add_each(memory, &answers, "search effort", &efforts);
    return answers;
}

word_list search_doubts(arena *memory, database *db)
{
    const sql_table state = database_query(memory, db, search_state_sql, BIND_NOTHING);
    const sql_table efforts = database_query(memory, db, search_efforts_sql, BIND_NOTHING);
    word_list doubts = {0};
    add_each(memory, &doubts, "search unfinished", &state);
    add_each(memory, &doubts, "search doubt", &efforts);
    return doubts;
}
