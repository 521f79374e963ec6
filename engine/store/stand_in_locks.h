/* SQLite's locks by way of lock files, for a file system that has no locks, such as Lustre mounted
 * without `flock`. SQLite then waits, saves and recovers from a kill as it does anywhere. */
#ifndef DEBENCH_STORE_STAND_IN_LOCKS_H
#define DEBENCH_STORE_STAND_IN_LOCKS_H

#include "base/arena.h"

#include <sqlite3.h>

typedef struct stand_in_locks stand_in_locks;

/* Call it before the connection's first statement. Returns NULL, and changes nothing, if the file
 * system has locks and no other process uses lock files. The connection must be closed before the
 * arena's memory goes. */
stand_in_locks *stand_in_locks_install(arena *memory, sqlite3 *handle, const char *path);

/* Whether part of the database is in a write-ahead log, which cannot be read without true locks. */
bool stand_in_locks_meet_log(const stand_in_locks *locks);

/* A reader that may not write in the folder cannot make a writer wait. This tells whether the file
 * has changed under such a reader during any of its transactions. */
bool stand_in_locks_were_overrun(stand_in_locks *locks);

/* As lock_advice. */
const char *stand_in_locks_advice(const stand_in_locks *locks);

#endif
