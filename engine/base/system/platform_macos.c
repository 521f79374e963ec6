#include "base/system/platform.h"

#ifdef __APPLE__

#include <crt_externs.h>
#include <errno.h>
#include <fcntl.h>
#include <libproc.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/proc.h>
#include <sys/select.h>
#include <sys/sysctl.h>
#include <unistd.h>

/* The allocator keeps large blocks by itself. */
void platform_prepare_heap(void)
{
}

/* It has no such request. */
void platform_use_large_pages(void *block, size_t bytes)
{
    (void)block;
    (void)bytes;
}

long platform_processors(void)
{
    return sysconf(_SC_NPROCESSORS_ONLN);
}

struct timespec platform_change_time(const struct stat *facts)
{
    return facts->st_ctimespec;
}

/* Another thread may start a program before the flags are set, so platform_spawn does not rely on
 * them. They are for the programs that the host starts. */
bool platform_pipe(int ends[2])
{
    if (pipe(ends) != 0) {
        return false;
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

/* poll serves no terminals here, and misses the end of a named pipe. */
bool platform_await(struct pollfd wanted, int milliseconds)
{
    if (wanted.fd >= FD_SETSIZE) {
        return poll(&wanted, 1, milliseconds) > 0;
    }
    fd_set watched;
    FD_ZERO(&watched);
    FD_SET(wanted.fd, &watched);
    struct timeval patience = {milliseconds / 1000, milliseconds % 1000 * 1000};
    const bool reads = wanted.events == POLLIN;
    const int ready =
        select(wanted.fd + 1, reads ? &watched : NULL, reads ? NULL : &watched, NULL, &patience);
    return ready > 0 || (ready < 0 && errno != EINTR);
}

/* The signal would go to the whole process, and so to the host's thread. */
void platform_confine_sigpipe(int descriptor)
{
    fcntl(descriptor, F_SETNOSIGPIPE, 1);
}

static int write_to_sink(void *cookie, const char *bytes, int count)
{
    byte_sink *sink = cookie;
    return sink->take(sink, bytes, (size_t)count) == (size_t)count ? count : -1;
}

static int close_sink(void *cookie)
{
    free(cookie);
    return 0;
}

FILE *platform_open_sink(byte_sink *sink)
{
    return funopen(sink, NULL, write_to_sink, NULL, close_sink);
}

/* A shared library has no `environ`. */
const char *const *platform_environment(void)
{
    return (const char *const *)*_NSGetEnviron();
}

static int spawn_with(const launch *program, posix_spawn_file_actions_t *actions, pid_t *id)
{
    int cause = posix_spawn_file_actions_addchdir_np(actions, program->folder);
    /* The given ones first, as a host without a stdin may have given a pipe one of these numbers.
     */
    for (int i = 0; i < 3 && cause == 0; i++) {
        if (program->streams[i] >= 0) {
            cause = posix_spawn_file_actions_adddup2(actions, program->streams[i], i);
        }
    }
    for (int i = 0; i < 3 && cause == 0; i++) {
        if (program->streams[i] < 0) {
            cause = posix_spawn_file_actions_addopen(actions, i, "/dev/null", O_RDWR, 0);
        }
    }
    posix_spawnattr_t attributes;
    if (cause != 0 || (cause = posix_spawnattr_init(&attributes)) != 0) {
        return cause;
    }
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setpgroup(&attributes, program->group);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETPGROUP |
                                              POSIX_SPAWN_CLOEXEC_DEFAULT);
    cause = posix_spawn(id, program->path, actions, &attributes, (char *const *)program->words,
                        (char *const *)program->environment);
    posix_spawnattr_destroy(&attributes);
    return cause;
}

int platform_spawn(const launch *program, pid_t *id)
{
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause == 0) {
        cause = spawn_with(program, &actions, id);
        posix_spawn_file_actions_destroy(&actions);
    }
    return cause;
}

size_t platform_children(pid_t parent, pid_t *children, size_t room)
{
    const int bytes =
        proc_listpids(PROC_PPID_ONLY, (uint32_t)parent, children, (int)(room * sizeof *children));
    return bytes > 0 ? (size_t)bytes / sizeof *children : 0;
}

static bool descriptor_writes(pid_t id, struct proc_fdinfo descriptor, const struct stat *file)
{
    struct vnode_fdinfo facts;
    return descriptor.proc_fdtype == PROX_FDTYPE_VNODE &&
           proc_pidfdinfo(id, descriptor.proc_fd, PROC_PIDFDVNODEINFO, &facts, sizeof facts) ==
               (int)sizeof facts &&
           (facts.pfi.fi_openflags & FWRITE) &&
           facts.pvi.vi_stat.vst_dev == (uint32_t)file->st_dev &&
           facts.pvi.vi_stat.vst_ino == file->st_ino;
}

bool platform_is_writing(pid_t id, const struct stat *file)
{
    struct proc_fdinfo descriptors[4096];
    const int bytes = proc_pidinfo(id, PROC_PIDLISTFDS, 0, descriptors, sizeof descriptors);
    for (int i = 0; i < bytes / (int)sizeof *descriptors; i++) {
        if (descriptor_writes(id, descriptors[i], file)) {
            return true;
        }
    }
    return false;
}

double platform_peak_of_running(pid_t id)
{
    struct rusage_info_v4 usage;
    return proc_pid_rusage(id, RUSAGE_INFO_V4, (rusage_info_t *)&usage) == 0
               ? (double)usage.ri_lifetime_max_phys_footprint
               : 0;
}

/* It is counted in bytes, and from nothing. */
double platform_peak_of_ended(const struct rusage *usage)
{
    return (double)usage->ru_maxrss;
}

/* Unlike libproc, sysctl also tells of ended processes, and of other users'. */
process_state platform_process_state(pid_t id)
{
    int question[] = {CTL_KERN, KERN_PROC, KERN_PROC_PID, id};
    struct kinfo_proc facts;
    size_t size = sizeof facts;
    if (sysctl(question, 4, &facts, &size, NULL, 0) != 0 || size < sizeof facts) {
        return (process_state){0};
    }
    const struct timeval start = facts.kp_proc.p_starttime;
    return (process_state){.start = (uint64_t)start.tv_sec * 1000000 + (uint64_t)start.tv_usec,
                           .has_ended = facts.kp_proc.p_stat == SZOMB};
}

void platform_boot_id(char id[BOOT_ID_SIZE])
{
    size_t size = BOOT_ID_SIZE;
    if (sysctlbyname("kern.bootsessionuuid", id, &size, NULL, 0) != 0) {
        id[0] = '\0';
    }
}

/* There is only one. */
/* It has no Lustre. */
bool platform_locks_vary(const char *folder)
{
    (void)folder;
    return false;
}

uint64_t platform_id_space(void)
{
    return 0;
}

#endif
