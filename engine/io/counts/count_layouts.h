/* What sets each tool's counts apart from a plain table. To read another tool's, add a row to the
 * table in count_layouts.c. Private to engine/io. */
#ifndef DEBENCH_IO_COUNTS_COUNT_LAYOUTS_H
#define DEBENCH_IO_COUNTS_COUNT_LAYOUTS_H

#include "io/left_out.h"

enum {
    STRANDS = 3
};

extern const char *const strand_names[]; /* ends with NULL */

/* Whatever a row of the table leaves unset does not apply to that tool. */
typedef struct {
    const char *tool;

    /* A layout is known by one of these three. */
    const char *opening;     /* how the file starts */
    const char *heading;     /* a heading that it has */
    const char *summary_row; /* a row that it has, with no header and a column for each strand */

    const char *file_ending; /* by which its files are found in a folder */
    const char *refusal;     /* why it is not read, and what to do */
    const char *when_empty;  /* where the counts are, if it has no genes */

    /* The line after the opening gives sizes. These are the fields there, from 1, that count... */
    bool has_size_line;
    size_t size_of_annotations; /* the columns between the genes and the samples */
    size_t size_of_metadata;    /* the rows between the header and the genes */

    /* In one sample's file, the heading of the counts; or one for each of strand_names. */
    const char *counts[STRANDS];
    const char *lengths;       /* and that of the effective lengths */
    const char *name_ends_at;  /* what the tool adds to a sample's heading starts so */
    const char *statistics[3]; /* headings that in another table could be samples' */
    const char *sample_rows;   /* how the rows that describe the samples start */
} count_layout;

/* Each of these gives the plain table's layout if no other fits. */
const count_layout *layout_by_opening(const file_row *first);
const count_layout *layout_by_header(const char *const *header, size_t fields);
const count_layout *layout_by_summaries(const left_out *rows, size_t count_columns);

/* The files of one tool that are in a folder or in the folders in it; `count` may be 0. */
const char **layout_find_files(arena *memory, const char *folder, size_t *count);

#endif
