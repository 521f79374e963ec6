#include "cli/terminal.h"

#include "base/clock.h"
#include "base/system/pipes.h"
#include "base/text.h"

#include <poll.h>
#include <signal.h>
#include <unistd.h>

static volatile sig_atomic_t caught;

static void note_signal(int number)
{
    caught = number;
}

static bool is_signalled(void)
{
    return caught != 0;
}

static bool is_cancelled(void *user)
{
    (void)user;
    return is_signalled();
}

void terminal_say(const char *start, const char *end)
{
    FILE *wrapped = pipe_wrap(stderr, is_signalled);
    fprintf(wrapped ? wrapped : stderr, "%s%s\n", start, end);
    if (wrapped) {
        fclose(wrapped);
    }
}

static void clear_bar(const terminal *screen)
{
    if (screen->is_interactive && screen->is_counting) {
        fputs("\r\033[K", stderr);
    }
}

static void show_message(void *user, const char *message)
{
    clear_bar(user);
    terminal_say("", message);
}

static void draw(const terminal *screen, size_t total, double now)
{
    enum {
        BAR_WIDTH = 24
    };
    arena scratch = {0};
    text line = text_start(&scratch);
    if (screen->is_interactive) {
        text_add(&line, "\r[");
        for (size_t i = 0; i < BAR_WIDTH; i++) {
            text_add(&line, i * total < screen->done * BAR_WIDTH ? "#" : "-");
        }
        text_add(&line, "] ");
    }
    text_add_format(&line, "%zu/%zu tasks", screen->done, total);
    if (screen->done > 0) {
        const double expected =
            (screen->last_done - screen->started) * (double)total / (double)screen->done;
        const double left = fmax(expected - (now - screen->started), 1);
        text_add_format(&line, ", %s left", text_from_duration(&scratch, left));
    }
    if (screen->is_interactive) {
        fprintf(stderr, "%s\033[K", line.chars);
    } else {
        terminal_say("", line.chars);
    }
    arena_free(&scratch);
}

static void show_progress(void *user, size_t done, size_t total)
{
    enum {
        SECONDS_BETWEEN_LINES = 30
    };
    terminal *screen = user;
    const double now = clock_seconds();
    if (total == 0) {
        clear_bar(screen);
        screen->is_counting = false;
        return;
    }
    if (!screen->is_counting) {
        *screen = (terminal){.is_interactive = screen->is_interactive,
                             .is_counting = true,
                             .started = now,
                             .last_line = now};
    }
    if (done > screen->done) {
        screen->done = done;
        screen->last_done = now;
    }
    if (screen->is_interactive || now - screen->last_line >= (double)SECONDS_BETWEEN_LINES) {
        screen->last_line = now;
        draw(screen, total, now);
    }
}

static void handle_signals(void (*handler)(int number))
{
    /* Schedulers end a job with any of these. */
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU, SIGPIPE};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        /* A second signal ends the program at once, but these two come again by themselves. */
        const bool recurs = numbers[i] == SIGXCPU || numbers[i] == SIGPIPE;
        const struct sigaction once = {.sa_handler = handler,
                                       .sa_flags = (recurs ? 0 : (int)SA_RESETHAND) | SA_RESTART};
        /* One that was ignored at the start stays so, as SIGHUP is under nohup. */
        struct sigaction before;
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(numbers[i], &once, NULL);
        }
    }
}

debench_context terminal_open(terminal *screen)
{
    handle_signals(note_signal);
    /* A file-size limit then fails the write, which is reported, and does not end the process. */
    signal(SIGXFSZ, SIG_IGN);
    *screen = (terminal){.is_interactive = isatty(STDERR_FILENO)};
    return (debench_context){.option_prefix = "--",
                             .output = stdout,
                             .user = screen,
                             .message = show_message,
                             .progress = show_progress,
                             .is_cancelled = is_cancelled};
}

void terminal_close(void)
{
    handle_signals(SIG_DFL);
}

void terminal_end_if_signalled(void)
{
    if (caught != 0) {
        raise(caught);
    }
}

void terminal_end_if_unread(void)
{
    struct pollfd reader = {.fd = STDOUT_FILENO, .events = POLLOUT};
    if (ferror(stdout) && poll(&reader, 1, 0) == 1 && (reader.revents & (POLLERR | POLLHUP))) {
        raise(SIGPIPE);
    }
}
