/* The reports' sentences, from the templates in reports/wording. A template starts at a line
 * [NAME]. Its spaces and line ends count as one space, and none before punctuation. A line that
 * starts with # is a comment.
 *
 *     {field}              its text, or its number
 *     {field:FORM}         %  a share, to two digits    %1  to a decimal    %g  as it was given
 *                          %-  rounded down, so that a miss does not read as the target
 *                          .0 to .9  with so many decimals    ,  with commas    4  to four digits
 *     {field:one|many}     the first if it is 1
 *     {if TEST}...{else}...{end}    TEST is `field`, `not field`, or `field` with =, < or > and a
 *                                   field, a number or a word. NULL, 0 and "" are false.
 *     {each}...{end}       for each row. {each and} makes a list that names at most five, and
 *                          {each ;} joins them with semicolons. `rows` counts them, and `row` is
 * from 1. {use NAME}           another template {line}               a line end
 *
 * A field's text is never read as a template. */
#ifndef DEBENCH_REPORTS_SAY_H
#define DEBENCH_REPORTS_SAY_H

#include "store/database.h"

typedef struct {
    const char *name;
    sql_value value;
} said_field;

#define WORDS(name, words)                                                                         \
    {                                                                                              \
#name, sql_text(words)                                                                     \
    }
#define NUMBER(name, number)                                                                       \
    {                                                                                              \
#name, sql_real((double)(number))                                                          \
    }

/* A field is one of `fields`, which ends with {0}, or else a column of `rows`, whose first row
 * stands outside {each}. Either may be NULL. With a table of no rows it says nothing. */
const char *say(arena *memory, const char *name, const sql_table *rows, const said_field *fields);

#define FIELDS(...) ((const said_field[]){__VA_ARGS__, {0}})
#define SAY(memory, name, ...) say(memory, name, NULL, FIELDS(__VA_ARGS__))
#define SAY_ROWS(memory, name, rows, ...) say(memory, name, rows, FIELDS(__VA_ARGS__))

const char *say_row(arena *memory, const char *name, const sql_table *rows, size_t row);

/* A value in one of the forms above. */
const char *value_as(arena *memory, const sql_value *shown, const char *form);

#endif
