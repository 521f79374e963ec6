#include "base/system/pipes.h"

#include "base/system/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PAUSE_MILLISECONDS = 50
};

static bool await(struct pollfd wanted, gives_up_waiting *gives_up)
{
    for (int pause = 0; !platform_await(wanted, pause); pause = PAUSE_MILLISECONDS) {
        if (gives_up()) {
            errno = EINTR;
            return false;
        }
    }
    return true;
}

bool pipe_await_input(int descriptor, gives_up_waiting *gives_up)
{
    return await((struct pollfd){.fd = descriptor, .events = POLLIN}, gives_up);
}

static bool await_room(int descriptor, gives_up_waiting *gives_up)
{
    return await((struct pollfd){.fd = descriptor, .events = POLLOUT}, gives_up);
}

FILE *pipe_open(const char *path, gives_up_waiting *gives_up)
{
    int descriptor;
    while ((descriptor = open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC)) < 0) {
        if (errno != ENXIO || gives_up()) {
            return NULL;
        }
        poll(NULL, 0, PAUSE_MILLISECONDS);
    }
    platform_confine_sigpipe(descriptor);
    FILE *file = fcntl(descriptor, F_SETFL, 0) == 0 ? fdopen(descriptor, "w") : NULL;
    if (!file) {
        close(descriptor);
    }
    return file;
}

typedef struct {
    byte_sink sink;
    FILE *target;
    gives_up_waiting *gives_up;
} wrapping;

/* A pipe that has any room takes PIPE_BUF bytes without waiting. */
static size_t pass_on(byte_sink *sink, const char *bytes, size_t count)
{
    const wrapping *own = (const wrapping *)sink;
    for (size_t done = 0; done < count; done += PIPE_BUF) {
        const size_t piece = count - done < PIPE_BUF ? count - done : PIPE_BUF;
        if (!await_room(fileno(own->target), own->gives_up) ||
            fwrite(bytes + done, 1, piece, own->target) < piece || fflush(own->target) != 0) {
            return done;
        }
    }
    return count;
}

FILE *pipe_wrap(FILE *target, gives_up_waiting *gives_up)
{
    struct stat facts;
    if (!target || fstat(fileno(target), &facts) != 0 ||
        !(S_ISFIFO(facts.st_mode) || S_ISSOCK(facts.st_mode))) {
        return NULL;
    }
    wrapping *own = malloc(sizeof *own);
    if (!own) {
        return NULL;
    }
    *own = (wrapping){{pass_on}, target, gives_up};
    FILE *wrapped = platform_open_sink(&own->sink);
    if (!wrapped) {
        free(own);
    }
    return wrapped;
}
