/* Finds the header and the gene column at the top of a file of counts. Private to engine/io. */
#ifndef DEBENCH_IO_COUNTS_COUNT_HEADER_H
#define DEBENCH_IO_COUNTS_COUNT_HEADER_H

#include "data/sheet.h"
#include "io/counts/count_layouts.h"

typedef struct {
    const count_layout *layout; /* as far as the file's opening tells */
    const char **names;         /* one for each field; NULL if there is no header */
    origin at;                  /* of the header, or else of the first gene */
    size_t fields;              /* in a full row */
    size_t gene_field;
    size_t finer_field;   /* names the rows if the genes repeat, as transcripts do; or `fields` */
    bool may_number_rows; /* the first field holds numbers, which only the whole file tells from ids
                           */
    size_t spare_field;   /* of text that would then name the rows; or `fields` */
    size_t annotations;   /* the fields after the first that the file declares are no samples */
    size_t metadata_rows; /* the rows under the header that it declares are no genes */
    size_t next_row;      /* in `top` */
} count_header;

/* The field of a position, which counts the fields but the gene's. */
static inline size_t count_header_field(const count_header *header, size_t position)
{
    return position + (position >= header->gene_field);
}

static inline size_t count_header_position(const count_header *header, size_t field)
{
    return field - (field > header->gene_field);
}

/* `listed`, the sheet, may be NULL. The rows above the header are added to `left`. */
MUST_CHECK status count_header_find(arena *memory, const row_list *top, const sheet *listed,
                                    count_header *header, left_out *left, problem *why);

#endif
