/* The experiments that are compiled in. Their names are their paths in the source's folder. */
#ifndef DEBENCH_API_SHIPPED_H
#define DEBENCH_API_SHIPPED_H

#include "base/arena.h"

/* Those of the files and folders at the top, sorted. */
const char **shipped_names(arena *memory, size_t *count);

/* Writes the file or the folder that `name` starts with into `folder`, if there is one. A file may
 * be named without .yaml. It refuses to replace any file, and then writes none. */
MUST_CHECK status shipped_write(arena *memory, const char *name, const char *folder,
                                size_t *written, problem *why);

#endif
