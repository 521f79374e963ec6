#include "reports/experiment/facts.h"

#include "reports/experiment/queries.h"

word_list column_words(arena *memory, const sql_table *rows, const char *column)
{
    const char **words = NEW(memory, const char *, rows->rows);
    for (size_t row = 0; row < rows->rows; row++) {
        words[row] = sql_get(rows, row, column)->text;
    }
    return (word_list){words, rows->rows};
}

const char *list_in_words(arena *memory, word_list list, const char *conjunction)
{
    if (list.count < 2) {
        return text_join(memory, list.words, list.count, "");
    }
    return text_format(memory, "%s %s %s", text_join(memory, list.words, list.count - 1, ", "),
                       conjunction, list.words[list.count - 1]);
}

bool list_has(word_list list, const char *word)
{
    return text_find(word, list.words, list.count) < list.count;
}

known_series methods_as_series(arena *memory, database *db)
{
    const sql_table methods = database_query(memory, db, method_labels_sql, BIND_NOTHING);
    return (known_series){.names = column_words(memory, &methods, "label").words,
                          .count = methods.rows,
                          .methods = column_words(memory, &methods, "name").words};
}
