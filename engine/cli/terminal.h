/* The program as the library's host: messages and progress on stderr, and signals as cancelling. */
#ifndef DEBENCH_CLI_TERMINAL_H
#define DEBENCH_CLI_TERMINAL_H

#include <debench.h>

/* Progress is a bar with the time left on a terminal, and a line now and then elsewhere. */
typedef struct {
    bool is_interactive;
    bool is_counting;
    size_t done;
    double started;
    double last_done; /* when `done` last rose */
    double last_line;
} terminal;

/* From now on the first SIGINT, SIGTERM or SIGHUP cancels the work, and a second ends the process.
 */
debench_context terminal_open(terminal *screen);

/* Once there is no work to save, the first signal ends the process again. */
void terminal_close(void);

/* Writes a line to stderr. After a signal it does not wait for a pipe that nobody reads. */
void terminal_say(const char *start, const char *end);

/* Ends the process by the signal that cancelled the work, or by SIGPIPE if nobody reads stdout any
 * more, as a shell expects. Otherwise it returns. */
void terminal_end_if_signalled(void);
void terminal_end_if_unread(void);

#endif
