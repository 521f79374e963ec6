/* Runs another program, with no shell in between. */
#ifndef DEBENCH_BASE_SYSTEM_PROCESS_H
#define DEBENCH_BASE_SYSTEM_PROCESS_H

#include "base/text.h"

/* Runs words[0], found on PATH, in `folder`, and waits. `words` ends with NULL. If it cannot start
 * or does not exit with 0, the message ends with the last of its stderr; otherwise it is just that.
 * An `environment` of NULL is this process's. It heeds cancelling. Whatever it started ends with
 * it, and all of it ends with this process, even after kill -9 if there is a /bin/sh. */
MUST_CHECK status process_run(const char *const *words, const char *folder,
                              const char *const *environment, problem *why);

/* The same in steps, for a program that stays. It is stopped when the arena is freed, and can be
 * started again once it has ended. */
typedef struct process process;
process *process_new(arena *memory);

MUST_CHECK status process_start(process *idle, const char *const *words, const char *folder,
                                const char *const *environment, problem *why);

/* Waits until it ends, or until there is something to read from the descriptor `channel`, which may
 * be -1. Only in the second case is it still started. Fails as process_run does, or after `timeout`
 * seconds unless that is 0. */
MUST_CHECK status process_wait(process *running, int channel, double timeout, problem *why);

bool process_is_started(const process *running);
void process_stop(process *running);

/* The end of what it wrote to stderr during the last wait: some lines, or none; and fewer, which
 * fit in a message and are never empty. Both last until the next wait. */
const char *process_errors(process *running);
const char *process_last_words(process *running);

/* Since it was started, as base/system/descendants.h defines it; 0 if it is not known. */
double process_peak_bytes(const process *running);

/* An environment, or this process's if `base` is NULL, with these settings, each NAME=VALUE. It
 * ends with NULL. */
const char **process_environment(arena *memory, const char *const *base,
                                 const char *const *settings, size_t count);

/* The path of the program of this name, or NULL if there is none. */
const char *process_find(arena *memory, const char *name);

/* The words as a shell would need them typed. */
char *process_quote(arena *memory, const char *const *words, size_t count);

#endif
