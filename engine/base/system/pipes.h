/* Waiting on a pipe, which may last for ever, in a way that can be given up. */
#ifndef DEBENCH_BASE_SYSTEM_PIPES_H
#define DEBENCH_BASE_SYSTEM_PIPES_H

#include <stdbool.h>
#include <stdio.h>

/* It is asked twenty times a second, and only while the other end does nothing. */
typedef bool gives_up_waiting(void);

/* Returns whether there is something to read, or an end or an error to learn of. */
bool pipe_await_input(int descriptor, gives_up_waiting *gives_up);

/* As fopen(path, "w") for a named pipe, which waits for a reader. */
FILE *pipe_open(const char *path, gives_up_waiting *gives_up);

/* A stream that passes everything on to `target`, and fails rather than wait on. Closing it leaves
 * `target` open. It is NULL if `target` is no pipe or socket, or if there is no memory. */
FILE *pipe_wrap(FILE *target, gives_up_waiting *gives_up);

#endif
