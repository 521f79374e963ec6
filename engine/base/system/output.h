/* Output that appears whole or not at all. */
#ifndef DEBENCH_BASE_SYSTEM_OUTPUT_H
#define DEBENCH_BASE_SYSTEM_OUTPUT_H

#include "base/system/files.h"

#include <stdio.h>

typedef struct {
    FILE *file;
    FILE *pipe; /* if `file` only passes its bytes on to one */
    const char *path;
    const char *target; /* where any symbolic links lead from `path` */
    const char *draft;  /* renamed to `target` on success; NULL when writing in place */
} output;

/* Starts writing `path`, or the context's output if that is "-". A file that is replaced keeps its
 * mode, and the symbolic links to it. Write errors need no checking until output_close. Unless that
 * succeeds, the arena discards what was written. */
MUST_CHECK status output_open(arena *memory, const char *path, output **out, problem *why);
MUST_CHECK status output_close(output *out, problem *why);

MUST_CHECK status file_write(arena *memory, const char *path, const text *contents, problem *why);

#endif
