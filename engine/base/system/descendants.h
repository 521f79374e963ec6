/* What the processes that this one started, and those that they started, are doing. */
#ifndef DEBENCH_BASE_SYSTEM_DESCENDANTS_H
#define DEBENCH_BASE_SYSTEM_DESCENDANTS_H

#include <stdbool.h>
#include <sys/types.h>

/* Whether any of them has the file open for writing. False where that cannot be told. */
bool descendants_are_writing(const char *path);

/* The most memory, in bytes, that a running child or any one of its descendants has held; 0 where
 * that cannot be told. */
double descendants_peak_bytes(pid_t child);

#endif
