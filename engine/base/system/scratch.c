/* A folder is locked for as long as it is in use, so one whose lock is free was left by a process
 * that was killed. Only the kernel that holds a lock is sure to know of it, and TMPDIR may be
 * shared between hosts. So a folder's name says which kernel's it is, and others leave it alone.
 * Where there are no locks, a lock file within it stands in, and its name says that instead. */
#include "base/system/scratch.h"

#include "base/system/files.h"
#include "base/system/lock_files.h"
#include "base/system/own_descriptor.h"
#include "base/system/platform.h"

#include <errno.h>
#include <ftw.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define WORK_FOLDER "work"
#define LOCK_FILE_PREFIX "debench-with-lock-file-"

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts, (void)kind, (void)place;
    remove(path);
    return 0;
}

static int remove_inner_entry(const char *path, const struct stat *facts, int kind,
                              struct FTW *place)
{
    (void)facts, (void)kind;
    return place->level > 0 ? remove(path) : 0;
}

bool scratch_empty(const char *path)
{
    return nftw(path, remove_inner_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT) == 0;
}

typedef struct {
    const char *path; /* NULL unless it is ours to remove */
    own_descriptor lock;
} held_folder;

/* Links are removed, never followed. */
static void remove_tree(void *object)
{
    held_folder *folder = object;
    /* The walk allocates, and memory may be short just as a call is being given up. */
    for (int tries = 0; folder->path && tries < 2; tries++) {
        if (nftw(folder->path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT) == 0) {
            break;
        }
    }
    own_descriptor_close(&folder->lock);
}

static const char *parent_folder(arena *memory)
{
    const char *parent = getenv("TMPDIR");
    /* A job may inherit the TMPDIR of another host, and a bare container has no /tmp. */
    const char *usual = folder_exists(P_tmpdir) ? P_tmpdir : ".";
    return path_absolute(memory, parent && folder_exists(parent) ? parent : usual);
}

/* How the names of this kernel's folders start; NULL if the system does not tell. */
static const char *local_prefix(arena *memory)
{
    char boot[BOOT_ID_SIZE];
    platform_boot_id(boot);
    return *boot ? text_format(memory, "debench-%.13s-", boot) : NULL;
}

static lock_holder *holder_in(arena *memory, const char *folder)
{
    return lock_holder_new(memory, path_join(memory, folder, WORK_FOLDER));
}

static void remove_if_abandoned(arena *memory, const char *path, bool has_lock_file)
{
    struct stat facts;
    held_folder folder = {0};
    if (lstat(path, &facts) == 0 && S_ISDIR(facts.st_mode) && facts.st_uid == geteuid()) {
        const int cause = has_lock_file ? lock_look_for(holder_in(memory, path), LOCK_WORKING)
                                        : own_descriptor_lock(&folder.lock, path);
        folder.path = cause == 0 ? path : NULL;
    }
    remove_tree(&folder);
}

void scratch_sweep(void)
{
    arena memory = {0};
    const char *parent = parent_folder(&memory);
    const char *prefix = local_prefix(&memory);
    size_t count = 0;
    const char **names = folder_list(&memory, parent, &count);
    for (size_t i = 0; prefix && i < count; i++) {
        const bool has_lock_file = text_starts_with(names[i], LOCK_FILE_PREFIX);
        if (has_lock_file || text_starts_with(names[i], prefix)) {
            remove_if_abandoned(&memory, path_join(&memory, parent, names[i]), has_lock_file);
        }
    }
    arena_free(&memory);
}

status scratch_create(arena *memory, const char **path, problem *why)
{
    static atomic_flag has_swept = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&has_swept)) {
        scratch_sweep();
    }
    const char *parent = parent_folder(memory);
    held_folder *made = GUARDED(memory, held_folder, remove_tree);
    made->path = mkdtemp(path_join(memory, parent, "debench-XXXXXX"));
    if (!made->path) {
        return FAILURE(why, "cannot create a folder in %s: %s", parent, strerror(errno));
    }
    /* It takes a name that a sweep looks at only once it is locked. */
    const char *prefix = local_prefix(memory);
    if (prefix && own_descriptor_lock(&made->lock, made->path) != 0) {
        prefix =
            lock_show(holder_in(memory, made->path), LOCK_WORKING) == 0 ? LOCK_FILE_PREFIX : NULL;
    }
    if (prefix) {
        const char *name = text_format(memory, "%s%s", prefix, strrchr(made->path, '-') + 1);
        const char *marked = path_join(memory, parent, name);
        made->path = rename(made->path, marked) == 0 ? marked : made->path;
    }
    /* The caller may want the lock of its own folder, for a store. */
    *path = path_join(memory, made->path, WORK_FOLDER);
    return mkdir(*path, S_IRWXU) == 0
               ? STATUS_OK
               : FAILURE(why, "cannot create the folder %s: %s", *path, strerror(errno));
}
