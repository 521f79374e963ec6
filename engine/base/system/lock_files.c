/* A name is FILE-lock_HOST_PROCESS_SPACE_START_HOLDER.KIND. The host is there for the user. SPACE
 * stands for the boot and the container, within which a process id and a start time mean one
 * process. HOLDER ends in L if the system's locks back it. */
#include "base/system/lock_files.h"

#include "base/system/files.h"
#include "base/system/platform.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define MARK "-lock_"

static const char *const kind_names[LOCK_KINDS] = {"working", "reading", "changing", "saving"};

struct lock_holder {
    const char *folder;
    const char *prefix; /* of all holders' names */
    const char *own;    /* what follows it in this one's, up to the kind */
    uint64_t space;     /* 0 if it is not known */
    arena *memory;
    bool is_backed;
    const char *paths[LOCK_KINDS];
    bool is_shown[LOCK_KINDS];
    char advice[PATH_MAX + 2 * NAME_MAX];
};

static uint64_t own_space(void)
{
    char boot[BOOT_ID_SIZE];
    platform_boot_id(boot);
    return *boot ? digest_add_integer(digest_add_text((digest){0}, boot), platform_id_space()).low
                 : 0;
}

static const char *own_host(arena *memory)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-";
    char host[NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    host[strspn(host, plain)] = '\0';
    return text_format(memory, "%.63s", *host ? host : "unnamed");
}

static void name_files(lock_holder *holder)
{
    for (size_t kind = 0; kind < LOCK_KINDS; kind++) {
        holder->paths[kind] = text_format(holder->memory, "%s/%s%s%s", holder->folder,
                                          holder->prefix, holder->own, kind_names[kind]);
    }
}

lock_holder *lock_holder_new(arena *memory, const char *guarded_path)
{
    static atomic_uint holders;
    const char *path = path_resolve(memory, guarded_path);
    lock_holder *holder = NEW(memory, lock_holder, 1);
    holder->folder = path_folder(memory, path);
    holder->prefix = text_format(memory, "%s" MARK, path_name(memory, path));
    holder->space = own_space();
    holder->own = text_format(memory, "%s_%d_%" PRIx64 "_%" PRIx64 "_%u.", own_host(memory),
                              getpid(), holder->space, platform_process_state(getpid()).start,
                              atomic_fetch_add(&holders, 1));
    holder->memory = memory;
    name_files(holder);
    return holder;
}

void lock_holder_back(lock_holder *holder)
{
    holder->is_backed = true;
    holder->own = text_format(holder->memory, "%.*sL.", (int)strlen(holder->own) - 1, holder->own);
    name_files(holder);
}

bool lock_files_are_needed(arena *memory, const char *guarded_path)
{
    const char *path = path_resolve(memory, guarded_path);
    const char *prefix = text_format(memory, "%s" MARK, path_name(memory, path));
    size_t count = 0;
    const char **names = folder_list(memory, path_folder(memory, path), &count);
    bool is_found = platform_locks_vary(path_folder(memory, path));
    for (size_t i = 0; i < count; i++) {
        is_found |= text_starts_with(names[i], prefix);
    }
    return is_found;
}

int lock_show(lock_holder *holder, lock_kind kind)
{
    if (!holder->is_shown[kind]) {
        const int file = open(holder->paths[kind], O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0) {
            return errno;
        }
        close(file);
        holder->is_shown[kind] = true;
    }
    return 0;
}

void lock_drop(lock_holder *holder, lock_kind kind)
{
    if (holder->is_shown[kind]) {
        unlink(holder->paths[kind]);
        holder->is_shown[kind] = false;
    }
}

bool lock_is_shown(const lock_holder *holder, lock_kind kind)
{
    return holder->is_shown[kind];
}

bool lock_was_taken(const lock_holder *holder, lock_kind kind)
{
    return holder->is_shown[kind] && !file_exists(holder->paths[kind]);
}

typedef struct {
    char host[64];
    int id;
    uint64_t space;
    uint64_t start;
    char holder[16];
    char kind[16];
} owner;

/* Returns false unless it is the name of another holder's file. */
static bool read_name(const lock_holder *holder, const char *name, owner *found)
{
    if (!text_starts_with(name, holder->prefix)) {
        return false;
    }
    name += strlen(holder->prefix);
    return !text_starts_with(name, holder->own) &&
           sscanf(name, "%63[^_]_%9d_%16" SCNx64 "_%16" SCNx64 "_%15[0-9L].%15s", found->host,
                  &found->id, &found->space, &found->start, found->holder, found->kind) == 6 &&
           found->id > 0;
}

static bool has_ended(const owner *neighbour)
{
    const process_state now = platform_process_state(neighbour->id);
    const bool is_another = now.start && neighbour->start && now.start != neighbour->start;
    return now.has_ended || is_another || (kill(neighbour->id, 0) != 0 && errno == ESRCH);
}

/* Of a file of the kind that is looked for, whose owner cannot be seen from here. */
static bool is_forfeit(const lock_holder *holder, lock_kind kind, const owner *other, int folder,
                       const char *name)
{
    struct stat facts;
    return (holder->is_backed && strchr(other->holder, 'L')) ||
           (kind == LOCK_READING && fstatat(folder, name, &facts, 0) == 0 &&
            time(NULL) - facts.st_mtime > MOST_READING_SECONDS);
}

int lock_look_for(lock_holder *holder, lock_kind kind)
{
    holder->advice[0] = '\0';
    DIR *folder = opendir(holder->folder);
    if (!folder) {
        return errno;
    }
    int cause = 0;
    for (const struct dirent *entry; errno = 0, (entry = readdir(folder));) {
        owner other;
        if (!read_name(holder, entry->d_name, &other)) {
            continue;
        }
        const bool is_neighbour = holder->space != 0 && other.space == holder->space;
        const bool is_sought = text_equal(other.kind, kind_names[kind]);
        if (is_neighbour
                ? has_ended(&other)
                : is_sought && is_forfeit(holder, kind, &other, dirfd(folder), entry->d_name)) {
            unlinkat(dirfd(folder), entry->d_name, 0);
        } else if (is_sought) {
            cause = EWOULDBLOCK;
            if (!is_neighbour) {
                snprintf(holder->advice, sizeof holder->advice,
                         "\nIf process %d on %s has ended, which cannot be told from here, remove "
                         "the files %s/%s%s_%d_*",
                         other.id, other.host, holder->folder, holder->prefix, other.host,
                         other.id);
            }
        }
    }
    cause = cause ? cause : errno;
    closedir(folder);
    return cause;
}

const char *lock_advice(const lock_holder *holder)
{
    return holder->advice;
}

static void stop_working(void *object)
{
    lock_holder **holder = object;
    if (*holder) {
        lock_drop(*holder, LOCK_WORKING);
    }
}

int lock_work_alone(arena *memory, lock_holder *holder)
{
    enum {
        MOST_TRIES = 4,
        LONGEST_PAUSE_MILLISECONDS = 50
    };
    *GUARDED(memory, lock_holder *, stop_working) = holder;
    for (uint64_t tries = 1;; tries++) {
        int cause = lock_show(holder, LOCK_WORKING);
        cause = cause ? cause : lock_look_for(holder, LOCK_WORKING);
        if (cause != 0) {
            lock_drop(holder, LOCK_WORKING);
        }
        if (cause != EWOULDBLOCK || tries == MOST_TRIES) {
            return cause;
        }
        /* Two that come at once may each see the other, so they step back for different times. */
        const digest chance = digest_add_text((digest){.low = tries}, holder->own);
        poll(NULL, 0, (int)(chance.low % LONGEST_PAUSE_MILLISECONDS));
    }
}
