#include "run/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

char *duration_text(arena *memory, double seconds)
{
    const long whole = lround(seconds);
    if (whole < 60) {
        return text_format(memory, "%ld s", whole);
    }
    return whole < 3600 ? text_format(memory, "%ld min %02ld s", whole / 60, whole % 60)
                        : text_format(memory, "%ld h %02ld min", whole / 3600, whole / 60 % 60);
}

progress progress_start(size_t total)
{
    const double now = clock_seconds();
    return (progress){
        .total = total, .started = now, .last_line = now, .on_terminal = isatty(STDERR_FILENO)};
}

void progress_advance(progress *shown)
{
    shown->done++;
    shown->last_done = clock_seconds();
}

void progress_draw(progress *shown)
{
    enum {
        BAR_WIDTH = 24,
        SECONDS_BETWEEN_LINES = 30
    };
    const double now = clock_seconds();
    if (!shown->on_terminal && now - shown->last_line < SECONDS_BETWEEN_LINES) {
        return;
    }
    shown->last_line = now;
    arena scratch = {0};
    text line = text_start(&scratch);
    if (shown->on_terminal) {
        text_add(&line, "\r[");
        for (size_t i = 0; i < BAR_WIDTH; i++) {
            text_add(&line, i * shown->total < shown->done * BAR_WIDTH ? "#" : "-");
        }
        text_add(&line, "] ");
    }
    text_add_format(&line, "%zu/%zu tasks", shown->done, shown->total);
    if (shown->done > 0) {
        const double expected =
            (shown->last_done - shown->started) * (double)shown->total / (double)shown->done;
        text_add_format(&line, ", %s left",
                        duration_text(&scratch, fmax(expected - (now - shown->started), 1)));
    }
    fprintf(stderr, "%s%s", line.chars, shown->on_terminal ? "\033[K" : "\n");
    arena_free(&scratch);
}

void progress_clear(const progress *shown)
{
    if (shown->on_terminal) {
        fputs("\r\033[K", stderr);
    }
}
