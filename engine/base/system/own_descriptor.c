#include "base/system/own_descriptor.h"

#include "base/system/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/file.h>
#include <unistd.h>

/* A fork waits for the guard, so that the list is exactly what the child would inherit. */
static pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;
static own_descriptor *newest;

static void take_guard(void)
{
    pthread_mutex_lock(&guard);
}

static void leave_guard(void)
{
    pthread_mutex_unlock(&guard);
}

static void close_all_in_child(void)
{
    for (; newest; newest = newest->older) {
        close(newest->number);
        newest->is_open = false;
    }
    leave_guard();
}

static void watch_forks(void)
{
    pthread_atfork(take_guard, leave_guard, close_all_in_child);
}

static void start_opening(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);
    take_guard();
}

static void finish_opening(own_descriptor *own, int number)
{
    if (number >= 0) {
        *own = (own_descriptor){.number = number, .is_open = true, .older = newest};
        newest = own;
    }
    leave_guard();
}

int own_descriptor_lock(own_descriptor *own, const char *folder)
{
    start_opening();
    const int number = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const int cause = number >= 0 && flock(number, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    finish_opening(own, number);
    return cause;
}

int own_descriptor_pipe(own_descriptor *own)
{
    int ends[2] = {-1, -1};
    start_opening();
    const bool is_made = platform_pipe(ends);
    finish_opening(own, is_made ? ends[1] : -1);
    return is_made ? ends[0] : -1;
}

void own_descriptor_close(void *object)
{
    own_descriptor *own = object;
    if (!own->is_open) {
        return;
    }
    take_guard();
    own_descriptor **link = &newest;
    while (*link != own) {
        link = &(*link)->older;
    }
    *link = own->older;
    /* A program that another thread is just starting has a copy for a moment. */
    flock(own->number, LOCK_UN);
    close(own->number);
    own->is_open = false;
    leave_guard();
}
