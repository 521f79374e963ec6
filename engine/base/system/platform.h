/* All that Linux and macOS do in different ways. Each has a file of its own that defines every
 * function here. None allocates in an arena, or ends the work early. */
#ifndef DEBENCH_BASE_SYSTEM_PLATFORM_H
#define DEBENCH_BASE_SYSTEM_PLATFORM_H

#include <poll.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/types.h>

/* Makes the allocator keep large blocks for reuse. Only a program may decide that, never a library.
 */
void platform_prepare_heap(void);

/* Asks for large pages behind a block that will be filled, which spares faults and misses. */
void platform_use_large_pages(void *block, size_t bytes);

/* How many processors this process is allowed on. */
long platform_processors(void);

struct timespec platform_change_time(const struct stat *facts);

/* As pipe(), with ends that no program of platform_spawn inherits. */
bool platform_pipe(int ends[2]);

/* Whether the descriptor becomes ready for POLLIN or POLLOUT in that time, or has ended. */
bool platform_await(struct pollfd wanted, int milliseconds);

/* Keeps a write to this pipe from signalling any thread but the one that writes. */
void platform_confine_sigpipe(int descriptor);

/* `take` returns how many of the bytes it took. */
typedef struct byte_sink {
    size_t (*take)(struct byte_sink *sink, const char *bytes, size_t count);
} byte_sink;

/* A stream that writes to a sink from malloc, and frees it when closed. NULL without memory. */
FILE *platform_open_sink(byte_sink *sink);

const char *const *platform_environment(void);

typedef struct {
    const char *path; /* absolute */
    const char *const *words;
    const char *folder;
    const char *const *environment;
    int streams[3]; /* its stdin, stdout and stderr; -1 is /dev/null */
    pid_t group;    /* 0 starts a new one */
} launch;

/* Starts a program with no signal blocked. Returns 0, or the errno of why it could not. */
int platform_spawn(const launch *program, pid_t *id);

/* Gives up to `room` of them, and returns how many. */
size_t platform_children(pid_t parent, pid_t *children, size_t room);

/* Whether the process has that file open for writing. */
bool platform_is_writing(pid_t id, const struct stat *file);

/* The most memory, in bytes, that one process has held; 0 where that cannot be told. `usage` is
 * from wait4. */
double platform_peak_of_running(pid_t id);
double platform_peak_of_ended(const struct rusage *usage);

typedef struct {
    uint64_t start; /* tells it from others that had its id; 0 if the system does not say */
    bool has_ended; /* and only waits to be reaped */
} process_state;

process_state platform_process_state(pid_t id);

enum {
    BOOT_ID_SIZE = 37
};

/* The UUID of this boot of this machine, or "" if the system does not say. */
void platform_boot_id(char id[BOOT_ID_SIZE]);

/* Whether other hosts may have this folder's file system without locks, as those of Lustre may. */
bool platform_locks_vary(const char *folder);

/* The same for all processes of this boot that know each other by the same ids. */
uint64_t platform_id_space(void);

#endif
