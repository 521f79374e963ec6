/* Private folders under TMPDIR, which go with all that is in them. */
#ifndef DEBENCH_BASE_SCRATCH_H
#define DEBENCH_BASE_SCRATCH_H

#include "base/arena.h"

typedef struct scratch_folder {
    const char *path; /* absolute */
    struct scratch_folder *older;
} scratch_folder;

/* After success, `folder` must stay in place until scratch_remove. */
MUST_CHECK status scratch_create(arena *memory, scratch_folder *folder, problem *why);
void scratch_remove(scratch_folder *folder);

/* For a process that is about to end: removes every thread's folders, and blocks new ones. */
void scratch_remove_all(void);

#endif
