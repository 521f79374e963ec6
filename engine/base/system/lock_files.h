/* Locks for a file system that has none: empty files beside the one that they guard.
 *
 * A holder first makes its own lock file, and then looks for those of others. So of two that come
 * at once, at least one sees the other. A name tells whose it is, and whoever can tell that this
 * process has ended removes the file. */
#ifndef DEBENCH_BASE_SYSTEM_LOCK_FILES_H
#define DEBENCH_BASE_SYSTEM_LOCK_FILES_H

#include "base/arena.h"

typedef enum {
    LOCK_WORKING,
    LOCK_READING,
    LOCK_CHANGING,
    LOCK_SAVING,
    LOCK_KINDS
} lock_kind;

typedef struct lock_holder lock_holder;

/* It holds nothing yet. What it shows stays until it is dropped. */
lock_holder *lock_holder_new(arena *memory, const char *guarded_path);

/* For a holder that takes the system's lock of each kind before it looks for others. Its files only
 * tell the hosts without locks of it. One such holder that finds another's files knows that they
 * were left behind. Call it before any file is shown. */
void lock_holder_back(lock_holder *holder);

/* Whether a process with locks must make lock files too: another has made some, or might. */
bool lock_files_are_needed(arena *memory, const char *guarded_path);

/* Makes the holder's file of that kind, unless it has one. Returns 0 or an errno. */
int lock_show(lock_holder *holder, lock_kind kind);
void lock_drop(lock_holder *holder, lock_kind kind);
bool lock_is_shown(const lock_holder *holder, lock_kind kind);

/* Whether another has removed a file that it shows. */
bool lock_was_taken(const lock_holder *holder, lock_kind kind);

enum {
    MOST_READING_SECONDS = 60
};

/* Returns 0 if no other holder has that kind, EWOULDBLOCK if one may, or else an errno. It takes
 * the file of a reader on another host that has read for longer than that, as it may have been
 * killed. */
int lock_look_for(lock_holder *holder, lock_kind kind);

/* Holds LOCK_WORKING until the arena is freed, unless another does. Returns as lock_look_for. */
int lock_work_alone(arena *memory, lock_holder *holder);

/* If the last look found a holder that may have ended, such as one on another host: a line
 * that says what the user may remove, after a line break. Otherwise "". */
const char *lock_advice(const lock_holder *holder);

#endif
