#include "io/cells/text_columns.h"

#include <string.h>

void text_columns_start(text_columns *kept, size_t width)
{
    kept->width = width;
    kept->columns = NEW(kept->memory, const char **, width);
}

static const char *keep_text(text_columns *kept, const char *field)
{
    enum {
        BLOCK_BYTES = 1 << 16
    };
    const size_t bytes = strlen(field) + 1;
    if (bytes > kept->room_left) {
        kept->room_left = bytes + BLOCK_BYTES;
        kept->room = NEW_UNSET(kept->memory, char, kept->room_left);
    }
    const char *copy = memcpy(kept->room, field, bytes);
    kept->room += bytes;
    kept->room_left -= bytes;
    return copy;
}

status text_columns_add(void *context, const file_row *current, problem *why)
{
    text_columns *kept = context;
    for (size_t i = 0; i < kept->width; i++) {
        const char *field = row_field(current, kept->skipped + i);
        const char *above = kept->rows > 0 ? kept->columns[i][kept->rows - 1] : NULL;
        if (above && text_equal(field, above)) {
            field = above;
        } else {
            TRY(field_check_encoding(kept->memory, field, current->at, why));
            field = keep_text(kept, field);
        }
        size_t rows = kept->rows;
        APPEND(kept->memory, const char *, kept->columns[i], rows, field);
    }
    kept->rows++;
    return STATUS_OK;
}
