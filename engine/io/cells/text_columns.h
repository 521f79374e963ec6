/* Keeps the streamed rows of a file that may have millions, with little memory for each. Private to
 * engine/io. */
#ifndef DEBENCH_IO_CELLS_TEXT_COLUMNS_H
#define DEBENCH_IO_CELLS_TEXT_COLUMNS_H

#include "io/rows.h"

/* Starts as {.memory = ...}. */
typedef struct {
    arena *memory;
    size_t skipped; /* fields at the start of each row, which are not kept */
    size_t width;
    size_t rows;
    const char ***columns;
    char *room; /* for more texts */
    size_t room_left;
} text_columns;

void text_columns_start(text_columns *kept, size_t width);

/* A row_visitor's `visit`, whose context is a text_columns. Refuses text that is not UTF-8. */
MUST_CHECK status text_columns_add(void *context, const file_row *current, problem *why);

#endif
