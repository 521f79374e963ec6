/* A descriptor whose being open says that this process is at work, such as a lock. A child that the
 * host forks, as R's mclapply and Python's multiprocessing do, must not keep it open. */
#ifndef DEBENCH_BASE_SYSTEM_OWN_DESCRIPTOR_H
#define DEBENCH_BASE_SYSTEM_OWN_DESCRIPTOR_H

#include <stdbool.h>

/* It starts as {0}, and must not move while it is open. */
typedef struct own_descriptor {
    int number;
    bool is_open;
    struct own_descriptor *older;
} own_descriptor;

/* Opens a folder and takes its lock, without waiting. Returns 0, or else an errno: EWOULDBLOCK if
 * another holds the lock. It is open unless the folder itself was the trouble. The kernel drops
 * the lock however the process ends. */
int own_descriptor_lock(own_descriptor *own, const char *folder);

/* Keeps the writing end of a new pipe, and returns the reading end, or -1. */
int own_descriptor_pipe(own_descriptor *own);

/* Takes an own_descriptor, open or not, so that an arena can call it. */
void own_descriptor_close(void *object);

#endif
