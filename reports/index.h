/* The page that sums up a folder of experiments, and leads to their reports. */
#ifndef DEBENCH_REPORTS_INDEX_H
#define DEBENCH_REPORTS_INDEX_H

#include "reports/about.h"
#include "reports/report_files.h"
#include "store/database.h"

typedef struct {
    const char *name;
    const char *description;
    const char *subfolder; /* that holds its results; NULL if it did not run */
    const char *trouble;   /* why it did not run, or did not finish; may be NULL */
    sql_table claims;
} index_entry;

/* Call once the reports are written, as it shows the figures that they have. */
MUST_CHECK status index_write(output_folder *folder, const folder_account *about,
                              const index_entry *entries, size_t count, problem *why);

/* The subfolders that the folder's index sums up. There are none if it has no index, or one that is
 * not as debench wrote it. */
const char **index_members(arena *memory, const char *path, size_t *count);

/* Brings the links and thumbnails of such an index up to date with the reports that there are. */
MUST_CHECK status index_relink(output_folder *folder, problem *why);

#endif
