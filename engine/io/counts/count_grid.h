/* One file of counts, before it is known which columns are samples. Private to engine/io. */
#ifndef DEBENCH_IO_COUNTS_COUNT_GRID_H
#define DEBENCH_IO_COUNTS_COUNT_GRID_H

#include "io/left_out.h"

typedef struct {
    const char *name;       /* its heading, or one made from the file's name */
    const char *path;       /* of the file, if this is its only sample; otherwise NULL */
    bool is_annotation;     /* so it is a sample only if a sheet says so */
    const char *remark;     /* what it is, such as "of text", if its heading does not settle that */
    const char *unit;       /* such as "TPM", if it is headed so */
    const char *fault;      /* why it cannot be read as counts, with file and line; or NULL */
    size_t file;            /* for the caller to set */
    size_t position;        /* in `values` */
    size_t length_position; /* likewise, of its genes' effective lengths, if the file has those */
} count_column;

typedef struct {
    const char *path;
    const char **gene_names;
    size_t genes;
    size_t width;   /* of `values` */
    double *values; /* gene by gene; only the columns with no fault mean anything */
    count_column *columns;
    size_t column_count;
    bool is_headed_as_genes; /* its names' heading says that they are genes */
    bool has_lengths;
    bool is_stranded; /* the request's strand chose its column */
    left_out left;
} count_file;

static inline double count_file_value(const count_file *file, size_t gene, size_t position)
{
    return file->values[gene * file->width + position];
}

#endif
