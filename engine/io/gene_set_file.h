/* Gene sets in the GMT format: on each line a name, a description and the genes, between tabs. */
#ifndef DEBENCH_IO_GENE_SET_FILE_H
#define DEBENCH_IO_GENE_SET_FILE_H

#include "data/sheet.h"

/* The columns of a sheet of sets, which has a row for each. The genes are between tabs. */
enum {
    SET_NAME,
    SET_DESCRIPTION,
    SET_GENES,
    SET_COLUMNS
};
extern const char *const gene_set_columns[SET_COLUMNS];

/* Whether it ends in .gmt or .gmt.gz, in any letter case. */
bool path_names_gene_sets(const char *path);

/* Reads each plain or gzipped file, or the table of set and gene that stands for it, into a sheet
 * of its own, without the genes' weights. The sets are as they were written: names may repeat, and
 * what stands for a description may be a gene. */
MUST_CHECK status gene_sets_read(arena *memory, const char *const *paths, size_t count, sheet *sets,
                                 problem *why);

#endif
