#include "base/system/process.h"

#include "base/clock.h"
#include "base/system/descendants.h"
#include "base/system/files.h"
#include "base/system/own_descriptor.h"
#include "base/system/platform.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    TAIL_BYTES = 4000,
    QUOTED_BYTES = 600 /* of them, in the message of a failure */
};

/* The descriptors are open only while `id` is not 0. */
struct process {
    pid_t id;
    pid_t watchdog; /* leads its process group; 0 if it leads that itself */
    own_descriptor lifeline;
    int errors; /* the pipe from its stderr */
    bool errors_have_ended;
    char name[256];
    char tail[2 * TAIL_BYTES + 1];
    size_t tail_length;
    double peak_bytes;
};

static void end_group(const process *running)
{
    const pid_t leader = running->watchdog ? running->watchdog : running->id;
    if (leader) {
        kill(-leader, SIGKILL);
    }
    if (running->watchdog) {
        waitpid(running->watchdog, NULL, 0);
    }
}

/* The watchdog waits on `lifeline`, a pipe that only this process could write to. However this
 * process ends, the pipe then closes, and the watchdog kills its group: the program and its
 * children. A bare container has no shell for it, and goes without. */
static int start_guarded(launch program, int lifeline, process *started)
{
    static const char *const watchdog[] = {
        "/bin/sh", "-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0", NULL};
    const launch watch = {watchdog[0],        watchdog, "/", platform_environment(),
                          {lifeline, -1, -1}, 0};
    int code = file_exists(watch.path) ? platform_spawn(&watch, &started->watchdog) : 0;
    if (code == 0) {
        program.group = started->watchdog;
        code = platform_spawn(&program, &started->id);
        if (code != 0) {
            end_group(started);
        }
    }
    return code;
}

/* Returns whether there was more on its stderr. It does not wait. */
static bool read_errors(process *running)
{
    struct pollfd source = {.fd = running->errors, .events = POLLIN};
    if (running->errors_have_ended || poll(&source, 1, 0) <= 0) {
        return false;
    }
    const ssize_t got = read(running->errors, running->tail + running->tail_length, TAIL_BYTES);
    if (got <= 0) {
        running->errors_have_ended = true;
        return false;
    }
    running->tail_length += (size_t)got;
    if (running->tail_length > TAIL_BYTES) {
        memmove(running->tail, running->tail + running->tail_length - TAIL_BYTES, TAIL_BYTES);
        running->tail_length = TAIL_BYTES;
    }
    return true;
}

/* A pipe holds only so much; more would be from a stray that goes on writing. */
static void read_last_errors(process *running)
{
    for (int reads = 0; reads < 300 && read_errors(running);) {
        reads++;
    }
}

/* Returns how it ended, as waitpid tells it. */
static int reap(process *running)
{
    end_group(running);
    kill(running->id, SIGKILL); /* in case it left the group */
    int ending = 0;
    struct rusage usage = {0};
    wait4(running->id, &ending, 0, &usage);
    running->peak_bytes = fmax(running->peak_bytes, platform_peak_of_ended(&usage));
    read_last_errors(running);
    close(running->errors);
    own_descriptor_close(&running->lifeline);
    running->id = 0;
    return ending;
}

void process_stop(process *running)
{
    if (running->id != 0) {
        reap(running);
    }
}

static void release(void *object)
{
    process_stop(object);
}

process *process_new(arena *memory)
{
    return GUARDED(memory, process, release);
}

bool process_is_started(const process *running)
{
    return running->id != 0;
}

/* Returns 0 or an errno. */
static int start(process *idle, launch program)
{
    int errors[2] = {-1, -1};
    const int lifeline = platform_pipe(errors) ? own_descriptor_pipe(&idle->lifeline) : -1;
    program.streams[STDERR_FILENO] = errors[1];
    const int code = lifeline >= 0 ? start_guarded(program, lifeline, idle) : EMFILE;
    const int unneeded[] = {errors[1], lifeline, code == 0 ? -1 : errors[0]};
    for (size_t i = 0; i < COUNT_OF(unneeded); i++) {
        if (unneeded[i] >= 0) {
            close(unneeded[i]);
        }
    }
    if (code != 0) {
        own_descriptor_close(&idle->lifeline);
        idle->id = 0;
    }
    idle->errors = errors[0];
    return code;
}

status process_start(process *idle, const char *const *words, const char *folder,
                     const char *const *environment, problem *why)
{
    *idle = (process){0};
    snprintf(idle->name, sizeof idle->name, "%s", words[0]);
    environment = environment ? environment : platform_environment();
    arena scratch = {0};
    const char *path = strchr(words[0], '/') ? words[0] : process_find(&scratch, words[0]);
    const int code =
        path
            ? start(idle,
                    (launch){
                        path_absolute(&scratch, path), words, folder, environment, {-1, -1, -1}, 0})
            : ENOENT;
    arena_free(&scratch);
    return code == 0
               ? STATUS_OK
               : FAILURE(why, "cannot run %s: %s", words[0],
                         code == ENOENT ? "it is not installed, or not on PATH" : strerror(code));
}

/* Leaves it to be reaped. */
static bool has_ended(const process *running)
{
    siginfo_t facts = {0};
    return waitid(P_PID, (id_t)running->id, &facts, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           (facts.si_pid != 0 && facts.si_code != CLD_STOPPED); /* which macOS reports too */
}

typedef enum {
    EVENT_ENDED,
    EVENT_SPOKE,
    EVENT_GAVE_UP
} event;

static event next_event(process *running, int channel, double timeout)
{
    enum {
        PAUSE_MILLISECONDS = 50
    };
    const double deadline = timeout > 0 ? clock_seconds() + timeout : HUGE_VAL;
    double next_look = 0;
    while (clock_seconds() < deadline && !context_is_cancelled()) {
        /* In this order, so that what it said just before its end is heard. */
        const bool is_over = has_ended(running);
        struct pollfd sources[] = {
            {.fd = channel, .events = POLLIN},
            {.fd = running->errors_have_ended ? -1 : running->errors, .events = POLLIN}};
        const int pause = running->errors_have_ended ? 1 : PAUSE_MILLISECONDS;
        poll(sources, COUNT_OF(sources), is_over ? 0 : pause);
        const bool has_spoken = sources[0].revents != 0;
        if (has_spoken || clock_seconds() >= next_look) {
            running->peak_bytes = fmax(running->peak_bytes, descendants_peak_bytes(running->id));
            next_look = clock_seconds() + (double)PAUSE_MILLISECONDS / 1e3;
        }
        if (has_spoken || is_over) {
            return has_spoken ? EVENT_SPOKE : EVENT_ENDED;
        }
        read_errors(running);
    }
    return EVENT_GAVE_UP;
}

/* Without the end of a character that was cut, and without trailing space. */
static const char *last_errors(process *running, size_t most)
{
    while (running->tail_length > 0 && strchr(" \r\n", running->tail[running->tail_length - 1])) {
        running->tail_length--;
    }
    running->tail[running->tail_length] = '\0';
    const char *start =
        running->tail + (running->tail_length > most ? running->tail_length - most : 0);
    while ((*start & 0xC0) == 0x80) {
        start++;
    }
    return start;
}

const char *process_errors(process *running)
{
    return last_errors(running, TAIL_BYTES);
}

const char *process_last_words(process *running)
{
    const char *words = last_errors(running, QUOTED_BYTES);
    return *words ? words : "it printed no error";
}

double process_peak_bytes(const process *running)
{
    return running->peak_bytes;
}

status process_wait(process *running, int channel, double timeout, problem *why)
{
    running->tail_length = 0;
    const event happened = next_event(running, channel, timeout);
    if (happened == EVENT_SPOKE) {
        read_last_errors(running);
        return STATUS_OK;
    }
    const int ending = reap(running);
    context_check();
    const char *name = running->name;
    const char *tail = process_last_words(running);
    if (happened == EVENT_GAVE_UP) {
        return FAILURE(why, "%s timed out after %g s: %s", name, timeout, tail);
    }
    if (WIFSIGNALED(ending)) {
        return FAILURE(why, "%s was ended by signal %d: %s", name, WTERMSIG(ending), tail);
    }
    return WEXITSTATUS(ending) == 0
               ? STATUS_OK
               : FAILURE(why, "%s exited with status %d: %s", name, WEXITSTATUS(ending), tail);
}

status process_run(const char *const *words, const char *folder, const char *const *environment,
                   problem *why)
{
    process running;
    TRY(process_start(&running, words, folder, environment, why));
    TRY(process_wait(&running, -1, 0, why));
    problem_describe(why, NOWHERE, "%s", process_last_words(&running));
    return STATUS_OK;
}

const char **process_environment(arena *memory, const char *const *base,
                                 const char *const *settings, size_t count)
{
    const char **all = NULL;
    size_t total = 0;
    base = base ? base : platform_environment();
    for (const char *const *inherited = base; inherited && *inherited; inherited++) {
        bool is_replaced = false;
        for (size_t i = 0; i < count; i++) {
            is_replaced |= strncmp(*inherited, settings[i], strcspn(settings[i], "=") + 1) == 0;
        }
        if (!is_replaced) {
            APPEND(memory, const char *, all, total, text_copy(memory, *inherited));
        }
    }
    for (size_t i = 0; i < count; i++) {
        APPEND(memory, const char *, all, total, settings[i]);
    }
    APPEND(memory, const char *, all, total, NULL);
    return all;
}

static bool is_executable(const char *path)
{
    return file_exists(path) && access(path, X_OK) == 0;
}

const char *process_find(arena *memory, const char *name)
{
    if (strchr(name, '/')) {
        return is_executable(name) ? name : NULL;
    }
    const char *path = getenv("PATH");
    char *rest = text_copy(memory, path ? path : "/bin:/usr/bin");
    for (const char *folder; (folder = strsep(&rest, ":"));) {
        const char *candidate = path_join(memory, *folder ? folder : ".", name);
        if (is_executable(candidate)) {
            return candidate;
        }
    }
    return NULL;
}

char *process_quote(arena *memory, const char *const *words, size_t count)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_=+./:,";
    text typed = text_start(memory);
    for (size_t i = 0; i < count; i++) {
        const char *quote = *words[i] && !words[i][strspn(words[i], plain)] ? "" : "'";
        text_add_format(&typed, "%s%s", i ? " " : "", quote);
        for (const char *c = words[i]; *c; c++) {
            text_add_bytes(&typed, *c == '\'' ? "'\\''" : c, *c == '\'' ? 4 : 1);
        }
        text_add(&typed, quote);
    }
    return typed.chars;
}
