/* Private folders under the first that exists of TMPDIR, /tmp and the current folder. */
#ifndef DEBENCH_BASE_SYSTEM_SCRATCH_H
#define DEBENCH_BASE_SYSTEM_SCRATCH_H

#include "base/arena.h"

/* The path is absolute. The folder goes, with all that is in it, when the arena is freed. */
MUST_CHECK status scratch_create(arena *memory, const char **path, problem *why);

/* Removes the folders that this user's killed processes left on this host. A process's first
 * scratch_create does so too. */
void scratch_sweep(void);

/* Removes all that is in such a folder, and returns whether it could. */
MUST_CHECK bool scratch_empty(const char *path);

#endif
