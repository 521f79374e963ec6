/* Which experiments a folder of results stands for. Its subfolders may also hold the results of
 * experiments that have since been deleted or renamed, or that lack their data. */
#ifndef DEBENCH_REPORTS_MEMBERS_H
#define DEBENCH_REPORTS_MEMBERS_H

#include "base/system/output_folder.h"

/* Call before a folder of experiments is run into `folder`, with the subfolders of its results. */
MUST_CHECK status members_record(arena *memory, const char *folder, const char *const *names,
                                 size_t count, problem *why);

/* Call when a single experiment is run into it. */
void members_forget(arena *memory, const char *folder);

/* The subfolders that hold those experiments' stores, sorted. There are none if the folder stands
 * for a store of its own. */
const char **members_find(arena *memory, const char *folder, size_t *count);

#endif
