/* A whole dataset as a folder of files. What is written reads back as the same dataset. */
#ifndef DEBENCH_SIMULATORS_OUTSIDE_DATASET_FOLDER_H
#define DEBENCH_SIMULATORS_OUTSIDE_DATASET_FOLDER_H

#include "base/system/output_folder.h"
#include "simulators/common/layout.h"
#include "simulators/common/source.h"

#define DATASET_FOLDER_OPTIONS REAL_GENE_OPTIONS, DESIGN_OPTIONS("that of design.tsv, or ~ group")

enum {
    DATASET_COUNTS,
    DATASET_SAMPLES,
    DATASET_TRUTH,
    DATASET_DESIGN,
    DATASET_CELLS, /* their annotation */
    DATASET_FILE_COUNT
};

/* Those that are read. Only the counts, the samples and the truth are needed; with single cells,
 * only the truth. */
extern const char *const dataset_files[DATASET_FILE_COUNT];

/* The file of single cells that stands for the folder's counts, or NULL. */
const char *dataset_folder_cells(arena *memory, const char *folder);

/* `counts` and any `cells` are the dataset's, or those of them that pass a filter. The sums of
 * several cell types are not written. */
MUST_CHECK status dataset_folder_write(output_folder *folder, const dataset *data,
                                       const count_table *counts, const debench_cells *cells,
                                       problem *why);

/* `given` has DATASET_FOLDER_OPTIONS. Whatever the readers leave out is told in `notes`, and not in
 * notices, as a run reads many such folders. */
MUST_CHECK status dataset_folder_read(arena *memory, const char *folder, const options *given,
                                      dataset *loaded, text *notes, problem *why);

/* The same from a file of typed tables. */
MUST_CHECK status dataset_tables_read(arena *memory, const char *path, const options *given,
                                      dataset *loaded, text *notes, problem *why);

#endif
