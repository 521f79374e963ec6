/* Finds the header and the gene column at the top of a file of counts. Private to engine/io. */
#ifndef DEBENCH_IO_COUNTS_COUNT_HEADER_H
#define DEBENCH_IO_COUNTS_COUNT_HEADER_H

#include "data/sheet.h"
#include "io/counts/count_layouts.h"

typedef struct {
    const count_layout *layout; /* as far as the file's opening tells */
    const char **names;         /* one for each cell; NULL if there is no header */
    origin at;                  /* of the header, or else of the first gene */
    size_t cells;               /* in a full row */
    size_t gene_cell;
    size_t finer_cell;    /* names the rows if the genes repeat, as transcripts do; or `cells` */
    bool may_number_rows; /* the first cell holds numbers, which only the whole file tells from ids
                           */
    size_t spare_cell;    /* of text that would then name the rows; or `cells` */
    size_t annotations;   /* the cells after the first that the file declares are no samples */
    size_t metadata_rows; /* the rows under the header that it declares are no genes */
    size_t next_row;      /* in `top` */
} count_header;

/* The cell of a position, which counts the cells but the gene's. */
static inline size_t count_header_cell(const count_header *header, size_t position)
{
    return position + (position >= header->gene_cell);
}

static inline size_t count_header_position(const count_header *header, size_t cell)
{
    return cell - (cell > header->gene_cell);
}

/* `listed`, the sheet, may be NULL. The rows above the header are added to `left`. */
MUST_CHECK status count_header_find(arena *memory, const row_list *top, const sheet *listed,
                                    count_header *header, left_out *left, problem *why);

#endif
