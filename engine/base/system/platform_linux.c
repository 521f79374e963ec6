#include "base/system/platform.h"

#ifdef __linux__

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/vfs.h>
#include <sys/wait.h>
#include <unistd.h>

void platform_prepare_heap(void)
{
#ifdef M_MMAP_THRESHOLD
    enum {
        LARGE_BLOCK = 32 << 20
    };
    /* glibc would raise its thresholds to these itself, but only after freeing so large a block. */
    mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK);
    mallopt(M_TRIM_THRESHOLD, 2 * LARGE_BLOCK);
#endif
}

void platform_use_large_pages(void *block, size_t bytes)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t skipped = page - (uintptr_t)block % page;
    madvise((char *)block + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
}

long platform_processors(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                               : sysconf(_SC_NPROCESSORS_ONLN);
}

struct timespec platform_change_time(const struct stat *facts)
{
    return facts->st_ctim;
}

bool platform_pipe(int ends[2])
{
    return pipe2(ends, O_CLOEXEC) == 0;
}

bool platform_await(struct pollfd wanted, int milliseconds)
{
    return poll(&wanted, 1, milliseconds) > 0;
}

/* Linux never signals another. */
void platform_confine_sigpipe(int descriptor)
{
    (void)descriptor;
}

static ssize_t write_to_sink(void *cookie, const char *bytes, size_t count)
{
    byte_sink *sink = cookie;
    return (ssize_t)sink->take(sink, bytes, count);
}

static int close_sink(void *cookie)
{
    free(cookie);
    return 0;
}

FILE *platform_open_sink(byte_sink *sink)
{
    return fopencookie(sink, "w",
                       (cookie_io_functions_t){.write = write_to_sink, .close = close_sink});
}

const char *const *platform_environment(void)
{
    return (const char *const *)environ;
}

/* A bare container has no /dev. A folder, too, gives nothing and keeps nothing. */
static int open_nothing(void)
{
    const int null = open("/dev/null", O_RDWR | O_CLOEXEC);
    return null >= 0 ? null : open("/", O_RDONLY | O_CLOEXEC);
}

/* Through copies, as a host without a stdin may have given a pipe one of these numbers. */
static bool take_streams(const int streams[3])
{
    int copies[3];
    for (int i = 0; i < 3; i++) {
        const int source = streams[i] >= 0 ? streams[i] : open_nothing();
        copies[i] = source < 0 ? -1 : fcntl(source, F_DUPFD_CLOEXEC, 3);
        if (copies[i] < 0) {
            return false;
        }
    }
    return dup2(copies[0], 0) == 0 && dup2(copies[1], 1) == 1 && dup2(copies[2], 2) == 2;
}

/* The host's handlers must not run in a child that shares its memory. */
static void release_signals(void)
{
    for (int number = 1; number < NSIG; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN &&
            action.sa_handler != SIG_DFL) {
            sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
        }
    }
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

/* It runs in the parent's memory, so it makes only system calls. A failure is written to `report`.
 */
static _Noreturn void become(const launch *program, int report)
{
    if (setpgid(0, program->group) == 0 && chdir(program->folder) == 0 &&
        take_streams(program->streams)) {
        release_signals();
        execve(program->path, (char *const *)program->words, (char *const *)program->environment);
    }
    const int cause = errno;
    const ssize_t written = write(report, &cause, sizeof cause);
    (void)written;
    /* Not _exit: CRAN takes any use of it for a way to end the host. */
    for (;;) {
        kill(getpid(), SIGKILL);
    }
}

/* 0 if the child has become its program. An emulator gives it memory of its own and does not wait
 * for it, hence the pipe. The wait is limited, as a fork of the host may hold that open. */
static int await_start(int report)
{
    enum {
        MOST_MILLISECONDS = 2000
    };
    int cause = 0;
    const bool has_news =
        poll(&(struct pollfd){.fd = report, .events = POLLIN}, 1, MOST_MILLISECONDS) == 1;
    return has_news && read(report, &cause, sizeof cause) == (ssize_t)sizeof cause ? cause : 0;
}

/* These are the steps of posix_spawn, which can change the folder only from glibc 2.29. A shell in
 * between would drop part of the environment, and fork takes longer the more memory is in use. */
int platform_spawn(const launch *program, pid_t *id)
{
    int report[2];
    if (pipe2(report, O_CLOEXEC) != 0) {
        return errno;
    }
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    /* NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork, clang-analyzer-unix.Vfork) */
    const pid_t child = vfork();
    if (child == 0) {
        become(program, report[1]);
    }
    /* NOLINTEND(clang-analyzer-security.insecureAPI.vfork, clang-analyzer-unix.Vfork) */
    const int refusal = child < 0 ? errno : 0;
    close(report[1]);
    const int cause = child < 0 ? refusal : await_start(report[0]);
    close(report[0]);
    if (cause == 0) {
        *id = child;
    } else if (child > 0) {
        waitpid(child, NULL, 0);
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}

enum {
    PATH_ROOM = 320,
    MOST_BYTES = 4096
};

/* Gives an empty text if the file cannot be read. */
static void read_start(const char *path, char *contents, size_t size)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    const ssize_t got = file < 0 ? 0 : read(file, contents, size - 1);
    contents[got > 0 ? got : 0] = '\0';
    if (file >= 0) {
        close(file);
    }
}

static void read_about(pid_t id, const char *name, char contents[MOST_BYTES])
{
    char path[2 * PATH_ROOM];
    snprintf(path, sizeof path, "/proc/%d/%s", id, name);
    read_start(path, contents, MOST_BYTES);
}

static DIR *list_about(pid_t id, const char *name)
{
    char path[PATH_ROOM];
    snprintf(path, sizeof path, "/proc/%d/%s", id, name);
    return opendir(path);
}

size_t platform_children(pid_t parent, pid_t *children, size_t room)
{
    DIR *threads = list_about(parent, "task");
    if (!threads) {
        return 0;
    }
    size_t count = 0;
    for (const struct dirent *thread; (thread = readdir(threads));) {
        if (thread->d_name[0] == '.') {
            continue;
        }
        char name[PATH_ROOM];
        char listed[MOST_BYTES];
        snprintf(name, sizeof name, "task/%s/children", thread->d_name);
        read_about(parent, name, listed);
        char *rest = listed;
        for (long child; count < room && (child = strtol(rest, &rest, 10)) > 0;) {
            children[count++] = (pid_t)child;
        }
    }
    closedir(threads);
    return count;
}

/* Each descriptor shows as a link, with the permissions that it was opened for. */
bool platform_is_writing(pid_t id, const struct stat *file)
{
    DIR *descriptors = list_about(id, "fd");
    if (!descriptors) {
        return false;
    }
    bool is_writing = false;
    for (const struct dirent *link; !is_writing && (link = readdir(descriptors));) {
        struct stat facts;
        is_writing = fstatat(dirfd(descriptors), link->d_name, &facts, AT_SYMLINK_NOFOLLOW) == 0 &&
                     (facts.st_mode & S_IWUSR) &&
                     fstatat(dirfd(descriptors), link->d_name, &facts, 0) == 0 &&
                     facts.st_dev == file->st_dev && facts.st_ino == file->st_ino;
    }
    closedir(descriptors);
    return is_writing;
}

double platform_peak_of_running(pid_t id)
{
    static const char heading[] = "VmHWM:";
    char contents[MOST_BYTES];
    read_about(id, "status", contents);
    const char *line = strstr(contents, heading);
    return line ? 1024 * strtod(line + strlen(heading), NULL) : 0;
}

/* A child's count starts at its parent's peak, so only a higher figure is the child's own. */
double platform_peak_of_ended(const struct rusage *usage)
{
    struct rusage own = {0};
    getrusage(RUSAGE_SELF, &own);
    return usage->ru_maxrss > own.ru_maxrss ? 1024 * (double)usage->ru_maxrss : 0;
}

process_state platform_process_state(pid_t id)
{
    /* Counted from the end of the program's name, which may hold any character. */
    enum {
        STATE = 1,
        THREADS = 18,
        START = 20
    };
    char contents[MOST_BYTES];
    read_about(id, "stat", contents);
    char *rest = strrchr(contents, ')');
    const char *fields[START + 1];
    for (size_t i = 0; i <= START; i++) {
        fields[i] = strsep(&rest, " ");
        if (!fields[i]) {
            return (process_state){0};
        }
    }
    /* The first thread shows as ended while others may still be writing. */
    return (process_state){.start = strtoull(fields[START], NULL, 10),
                           .has_ended = *fields[STATE] == 'Z' && strcmp(fields[THREADS], "1") == 0};
}

void platform_boot_id(char id[BOOT_ID_SIZE])
{
    read_start("/proc/sys/kernel/random/boot_id", id, BOOT_ID_SIZE);
}

bool platform_locks_vary(const char *folder)
{
    const long lustre = 0x0BD00BD0;
    struct statfs facts;
    return statfs(folder, &facts) == 0 && facts.f_type == lustre;
}

uint64_t platform_id_space(void)
{
    struct stat space;
    return stat("/proc/self/ns/pid", &space) == 0 ? space.st_ino : 0;
}

#endif
