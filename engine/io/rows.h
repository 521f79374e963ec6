/* Splits delimited text into rows, as people and their tools save it: plain or gzipped; tabs,
 * commas, semicolons or spaces; quotes; a byte-order mark; any line end; trailing separators;
 * spaces round fields. Only empty rows are skipped: what the others mean is for the caller to
 * decide. */
#ifndef DEBENCH_IO_ROWS_H
#define DEBENCH_IO_ROWS_H

#include "data/field.h"
#include "data/table.h"

#include <stdint.h>

typedef struct {
    char **fields;
    size_t count;  /* up to the last field that is not empty; at least 1 */
    size_t filled; /* the fields that are not empty */
    /* NULL, or for each field its value if the scanner saw that it is only digits, and else -1. */
    const int32_t *plain_counts;
    const typed_number *numbers; /* for each field of a table in memory; otherwise NULL */
    origin at;
    bool ends_empty;     /* there are empty fields after `count` */
    bool decimal_commas; /* the file's separator is a semicolon */
} file_row;

typedef struct {
    file_row *rows;
    size_t count;
    size_t width; /* the fields that a full row of this file fills */
} row_list;

/* Reads every row of the file, or of the table that stands for it. An empty one is refused. */
MUST_CHECK status rows_read(arena *memory, const char *path, row_list *all, problem *why);

/* Its header and its rows, after labels_as_genes. Unless it `spells_numbers`, their text is "#". */
MUST_CHECK status rows_of_table(arena *memory, const debench_table *given, bool spells_numbers,
                                row_list *all, problem *why);

enum {
    TOP_ROWS = 30
};

typedef struct {
    /* Sees the top of the file, which stays valid, and says which row to visit first. */
    status (*start)(void *context, const row_list *top, size_t *first, problem *why);
    /* The row is valid only during the visit. */
    status (*visit)(void *context, const file_row *current, problem *why);
    void *context;
} row_visitor;

/* As rows_read, for a file too large to keep as fields. Stops at the first failure. */
MUST_CHECK status rows_stream(arena *memory, const char *path, row_visitor visitor, problem *why);

/* The same for a table with no labels. Only the numbers at its top are spelled. */
MUST_CHECK status rows_stream_table(arena *memory, const debench_table *table, row_visitor visitor,
                                    problem *why);

/* The first row at or after `from` that looks like neither a comment nor a title, or the count. */
size_t rows_skip_titles(const row_list *list, size_t from);

/* Whether their first fields count up from 0 or 1, as pandas and R number rows. */
bool rows_are_numbered(const file_row *rows, size_t count);

/* It starts with #, with ! or with the ` of a Markdown fence, which a header or a name may do too.
 */
bool row_is_comment(const file_row *current);

/* The row without that mark, as the header of rows that have `width` fields. */
file_row row_uncommented(arena *memory, const file_row *current, size_t width);

/* In any field but the first. */
bool row_has_number(const file_row *current);

/* The field in that column, or "" past the end of the row. */
const char *row_field(const file_row *current, size_t column);

/* Refuses a field that is not UTF-8. */
MUST_CHECK status field_check_encoding(arena *memory, const char *field, origin at, problem *why);

#endif
