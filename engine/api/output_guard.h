/* Keeps an output from replacing what the user would miss. Every path that a user names for a file
 * passes through here before any work starts. In a folder, base/system/output_folder.h decides. */
#ifndef DEBENCH_API_OUTPUT_GUARD_H
#define DEBENCH_API_OUTPUT_GUARD_H

#include "api/request.h"

/* What a call knows of its own files. */
typedef struct {
    bool is_input;       /* the path is one of its inputs */
    const char *results; /* the folder that has or will have its report; may be NULL */
} output_setting;

/* Refuses a path that leads to an input, to any store, or to a part of any report. */
MUST_CHECK status output_check(arena *memory, const char *path, output_setting known, problem *why);

/* The same for a call whose options name its inputs. NULL passes. */
MUST_CHECK status table_check_output(const request *call, const char *path, problem *why);

/* The same for the options "output" and "report", which must also differ. */
MUST_CHECK status table_check_outputs(const request *call, problem *why);

#endif
