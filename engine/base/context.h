/* One call into the library: its threads, its host's callbacks, and how it ends early.
 *
 * The work runs on threads of its own, while the calling thread waits and makes every callback. So
 * a host such as R is entered only from its own thread, and keeps its signals and its locale.
 *
 * Work ends early from any depth if memory runs out, the host cancels, or ENSURE finds a bug.
 * Control then jumps to the nearest context_attempt. Nothing leaks, as arenas own all memory and
 * all other resources, and the call frees every arena that is left when it ends. So code may hold a
 * lock or a raw resource only where it neither allocates nor checks for cancelling, or else inside
 * an attempt. */
#ifndef DEBENCH_BASE_CONTEXT_H
#define DEBENCH_BASE_CONTEXT_H

#include "base/status.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>

/* Any pointer may be NULL. */
typedef struct {
    size_t threads;            /* at least 1 */
    int withheld_kernels;      /* how many of the processor's widest kernel levels not to use */
    const char *option_prefix; /* before an option's name in messages */
    FILE *output;              /* what the path "-" means, and where summaries go */
    void *user;
    void (*message)(void *user, const char *text);
    void (*progress)(void *user, size_t done, size_t total);
    bool (*is_cancelled)(void *user);
    const struct debench_table *tables; /* each stands for the file of its name */
    size_t table_count;
    const struct debench_cells *cells; /* likewise */
    size_t cell_count;
    bool option_underscores; /* the host spells options with _ for - */
} call_context;

typedef status context_work(void *argument, problem *why);

/* Runs the work as one call, and returns its status, STATUS_NO_MEMORY or STATUS_CANCELLED. */
MUST_CHECK status context_run(const call_context *settings, context_work *work, void *argument,
                              problem *why);

/* That of this thread's call. Outside any call, as in tests, it has one thread and no callbacks. */
const call_context *context_current(void);

/* Returns STATUS_OK if `step` ran to its end, or else the status that ended it early. */
MUST_CHECK status context_attempt(void (*step)(void *argument), void *argument);

/* Ends the nearest attempt with STATUS_NO_MEMORY or STATUS_CANCELLED. */
_Noreturn void context_abandon(status cause);

bool context_is_cancelled(void);

/* Abandons the work if the host has cancelled it. */
void context_check(void);

/* Tells the user something that does not stop the work. */
PRINTF_LIKE(1) void notice(const char *format, ...);

/* A total of 0 says that the counted work is over. */
void context_progress(size_t done, size_t total);

/* A further thread of this call. `body` must not be abandoned. It must stay in place until joined.
 */
typedef struct {
    void (*body)(void *argument);
    void *argument;
    struct running_call *call;
    pthread_t id;
} context_thread;

MUST_CHECK bool context_thread_start(context_thread *thread, void (*body)(void *argument),
                                     void *argument);
void context_thread_join(context_thread *thread);

/* Something that the call releases at its end, unless it is forgotten before. All that are left are
 * closed, newest first, before any is freed. */
typedef struct context_item {
    void (*close)(struct context_item *item);
    void (*free)(struct context_item *item);
    struct running_call *call;
    struct context_item *older;
    struct context_item *newer;
} context_item;

void context_remember(context_item *item);
void context_forget(context_item *item);

/* Where parallel.c keeps the call's team; NULL outside any call. */
struct team **context_team(void);

#endif
