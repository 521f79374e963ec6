/* SQLite's locks by way of lock files, for a file system that has no locks, such as Lustre mounted
 * without `flock`. SQLite then waits, saves and recovers from a kill as it does anywhere. */
#ifndef DEBENCH_STORE_STAND_IN_LOCKS_H
#define DEBENCH_STORE_STAND_IN_LOCKS_H

#include "base/arena.h"

#include <sqlite3.h>

typedef struct stand_in_locks stand_in_locks;

/* Call it before the connection's first statement. Returns NULL, and changes nothing, if the file
 * system has locks and no other process uses lock files, or may need to. The connection must be
 * closed before the arena's memory goes. */
stand_in_locks *stand_in_locks_install(arena *memory, sqlite3 *handle, const char *path);

/* Whether part of the database is in a write-ahead log, which cannot be read without true locks. */
bool stand_in_locks_meet_log(const stand_in_locks *locks);

/* A reader cannot make a writer wait if it may not write in the folder, nor for long on another
 * host. This tells whether the file has changed under such a reader during any of its transactions.
 */
bool stand_in_locks_were_overrun(stand_in_locks *locks);

/* Whether this host has the system's locks too. */
bool stand_in_locks_are_backed(const stand_in_locks *locks);

/* As lock_advice. */
const char *stand_in_locks_advice(const stand_in_locks *locks);

#endif
