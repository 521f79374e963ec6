/* The store's views as files for other programs. */
#ifndef DEBENCH_STORE_EXPORT_H
#define DEBENCH_STORE_EXPORT_H

#include "store/store.h"

/* The views that are exported, ending with NULL. */
extern const char *const exported_views[];

/* One view as a table, with no field that a spreadsheet would take for a formula. */
MUST_CHECK status export_view(arena *memory, const store *results, const char *view,
                              const char *path, problem *why);

/* A folder with a table for each view. */
MUST_CHECK status export_tables(const store *results, output_folder *folder, problem *why);

/* One object, with an array of rows for each view, or for `view` if that is not NULL. */
MUST_CHECK status export_json(arena *memory, const store *results, const char *view,
                              const char *path, problem *why);

/* FOLDER/SCENARIO/replicate-N/ with truth.tsv and results.tsv, for each kept replicate. */
MUST_CHECK status export_icobra(const store *results, output_folder *folder, problem *why);

#endif
