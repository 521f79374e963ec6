/* From a file's rows to a sheet: which row is the header, and which are data.  */
#ifndef DEBENCH_IO_SHEET_FILE_H
#define DEBENCH_IO_SHEET_FILE_H

#include "data/sheet.h"
#include "io/rows.h"

typedef struct {
    const char *const *key_names; /* headings of the column of names; ends with NULL */
    /* Whether a field names something in the other file, which makes its row data. May be NULL. */
    bool (*is_known)(const void *context, const char *field);
    const void *context;
    bool may_lack_header; /* its columns are then "column 1", "column 2", ... */
    bool has_totals;      /* a row named Total, or the like, is no data */
} sheet_clues;

/* The key is the column with the first of the key names, or else the first column. Row numbers that
 * could be mistaken for names are dropped. A caller that knows better changes the key, and then
 * calls sheet_check_names. */
MUST_CHECK status sheet_from_rows(arena *memory, const row_list *rows, sheet_clues clues,
                                  sheet *table, problem *why);

/* The key column is the first that has one of `key_names` (which ends with NULL) in any letter
 * case, or else the first. Rows with no name, and repeated column names, are refused. Text that is
 * not UTF-8 is repaired, and its column has a fault. */
MUST_CHECK status sheet_read(arena *memory, const char *path, const char *const *key_names,
                             sheet *table, problem *why);

/* Refuses a key that is empty or not UTF-8. */
MUST_CHECK status sheet_check_names(const sheet *table, problem *why);

#endif
