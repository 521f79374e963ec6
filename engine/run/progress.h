/* Progress on stderr: a bar with the time left on a terminal, and a line now and then elsewhere. */
#ifndef DEBENCH_RUN_PROGRESS_H
#define DEBENCH_RUN_PROGRESS_H

#include "base/process.h"

/* Such as "42 s", "3 min 05 s" or "1 h 12 min". */
char *duration_text(arena *memory, double seconds);

typedef struct {
    size_t total;
    size_t done;
    double started;
    double last_done; /* when `done` last rose */
    double last_line;
    bool on_terminal;
} progress;

progress progress_start(size_t total);
void progress_advance(progress *shown);
void progress_draw(progress *shown);

/* Takes the bar off the screen, before a message or at the end. */
void progress_clear(const progress *shown);

#endif
