/* SQLite's SHARED, RESERVED and EXCLUSIVE are the lock files for reading, changing and saving. A
 * writer that waits for readers keeps the last, which holds off new ones as PENDING does. */
#include "store/stand_in_locks.h"

#include "base/system/files.h"
#include "base/system/lock_files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Places in the header of a database. */
enum {
    JOURNAL_KIND_PLACE = 18, /* two bytes, which are 2 for a write-ahead log and otherwise 1 */
    CHANGE_COUNTER_PLACE = 24
};

struct stand_in_locks {
    sqlite3_io_methods methods; /* first, so that a file's methods lead here */
    const sqlite3_io_methods *system;
    bool system_locks; /* as it may on a login node, while a run goes on where it does not */
    sqlite3_file *file;
    const char *path;
    bool meets_log;
    lock_holder *holder;
    bool reads_unseen; /* it could make no lock file */
    digest first_state;
    bool was_overrun;
};

static stand_in_locks *locks_of(const sqlite3_file *file)
{
    return (stand_in_locks *)file->pMethods;
}

/* The stamp alone would do, but some file systems keep times only to the second. */
static digest state_of(const stand_in_locks *locks)
{
    char counter[4] = {0};
    locks->system->xRead(locks->file, counter, sizeof counter, CHANGE_COUNTER_PLACE);
    return file_stamp(digest_add_bytes((digest){0}, counter, sizeof counter), locks->path);
}

static void notice_overrun(stand_in_locks *locks)
{
    locks->was_overrun |= lock_was_taken(locks->holder, LOCK_READING);
    locks->was_overrun |=
        locks->reads_unseen && (lock_look_for(locks->holder, LOCK_SAVING) != 0 ||
                                !digest_equal(state_of(locks), locks->first_state));
}

static int start_reading(stand_in_locks *locks)
{
    const bool is_unseen = lock_show(locks->holder, LOCK_READING) != 0;
    if (is_unseen) {
        locks->first_state = state_of(locks);
    }
    const int cause = lock_look_for(locks->holder, LOCK_SAVING);
    locks->reads_unseen = is_unseen && cause == 0;
    /* Without a lock, NFS checks the pages that it has cached only when a file is opened. */
    const int again = locks->system_locks ? -1 : open(locks->path, O_RDONLY | O_CLOEXEC);
    if (again >= 0) {
        close(again);
    }
    return cause;
}

/* Returns 0 or an errno. */
static int take_lock_file(stand_in_locks *locks, int level)
{
    if (level == SQLITE_LOCK_SHARED) {
        return start_reading(locks);
    }
    if (locks->reads_unseen) {
        return EACCES;
    }
    const bool saves = level > SQLITE_LOCK_RESERVED;
    const int cause = lock_show(locks->holder, saves ? LOCK_SAVING : LOCK_CHANGING);
    return cause ? cause : lock_look_for(locks->holder, saves ? LOCK_READING : LOCK_CHANGING);
}

static int unlock(sqlite3_file *file, int level)
{
    stand_in_locks *locks = locks_of(file);
    lock_drop(locks->holder, LOCK_SAVING);
    lock_drop(locks->holder, LOCK_CHANGING);
    if (level == SQLITE_LOCK_NONE) {
        notice_overrun(locks);
        lock_drop(locks->holder, LOCK_READING);
        locks->reads_unseen = false;
    }
    return locks->system_locks ? locks->system->xUnlock(file, level) : SQLITE_OK;
}

static int lock(sqlite3_file *file, int level)
{
    stand_in_locks *locks = locks_of(file);
    const int code = locks->system_locks ? locks->system->xLock(file, level) : SQLITE_OK;
    const int cause = code == SQLITE_OK ? take_lock_file(locks, level) : 0;
    if (cause == 0) {
        return code;
    }
    if (level <= SQLITE_LOCK_RESERVED) {
        unlock(file, level - 1);
    }
    errno = cause;
    return cause == EWOULDBLOCK ? SQLITE_BUSY : SQLITE_IOERR_LOCK;
}

/* SQLite rolls a journal back only if this says that no writer lives. */
static int check_reserved(sqlite3_file *file, int *is_reserved)
{
    stand_in_locks *locks = locks_of(file);
    if (locks->system_locks) {
        const int code = locks->system->xCheckReservedLock(file, is_reserved);
        if (code != SQLITE_OK || *is_reserved) {
            return code;
        }
    }
    const int cause = lock_look_for(locks->holder, LOCK_CHANGING);
    *is_reserved = cause != 0 || lock_is_shown(locks->holder, LOCK_CHANGING);
    return cause == 0 || cause == EWOULDBLOCK ? SQLITE_OK : SQLITE_IOERR_CHECKRESERVEDLOCK;
}

/* A file that has used a write-ahead log is whole once the log is gone. Unless it is read as one
 * with a journal, SQLite starts a new log, which needs the system's locks. */
static int read_without_log(sqlite3_file *file, void *bytes, int count, sqlite3_int64 place)
{
    const int code = locks_of(file)->system->xRead(file, bytes, count, place);
    char *header = bytes;
    if (place == 0 && count > JOURNAL_KIND_PLACE + 1 && header[JOURNAL_KIND_PLACE] == 2) {
        memset(header + JOURNAL_KIND_PLACE, 1, 2);
    }
    return code;
}

/* Through SQLite's own descriptor, as closing another would drop all this process's locks on the
 * file. Its codes do not tell ENOLCK from a lock that is taken. */
static bool has_system_locks(sqlite3_file *file)
{
    static const int lacks[] = {ENOSYS, ENOLCK, EOPNOTSUPP, ENOTSUP, EINVAL};
    errno = 0;
    if (file->pMethods->xLock(file, SQLITE_LOCK_SHARED) == SQLITE_OK) {
        file->pMethods->xUnlock(file, SQLITE_LOCK_NONE);
        return true;
    }
    bool has_locks = true;
    for (size_t i = 0; i < COUNT_OF(lacks); i++) {
        has_locks &= errno != lacks[i];
    }
    return has_locks;
}

/* The methods of this one file are replaced. To register a VFS would change the host's SQLite. */
stand_in_locks *stand_in_locks_install(arena *memory, sqlite3 *handle, const char *path)
{
    sqlite3_file *file = NULL;
    sqlite3_file_control(handle, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    const bool system_locks = has_system_locks(file);
    if (system_locks && !lock_files_are_needed(memory, path)) {
        return NULL;
    }
    stand_in_locks *locks = NEW(memory, stand_in_locks, 1);
    *locks = (stand_in_locks){.methods = *file->pMethods,
                              .system = file->pMethods,
                              .system_locks = system_locks,
                              .file = file,
                              .path = path,
                              .holder = lock_holder_new(memory, path)};
    locks->methods.xLock = lock;
    locks->methods.xUnlock = unlock;
    locks->methods.xCheckReservedLock = check_reserved;
    if (system_locks) {
        lock_holder_back(locks->holder);
    } else {
        struct stat log;
        locks->meets_log =
            stat(text_format(memory, "%s-wal", path_resolve(memory, path)), &log) == 0 &&
            log.st_size > 0;
        locks->methods.xRead = read_without_log;
    }
    file->pMethods = &locks->methods;
    return locks;
}

bool stand_in_locks_meet_log(const stand_in_locks *locks)
{
    return locks->meets_log;
}

bool stand_in_locks_were_overrun(stand_in_locks *locks)
{
    notice_overrun(locks);
    return locks->was_overrun;
}

bool stand_in_locks_are_backed(const stand_in_locks *locks)
{
    return locks->system_locks;
}

const char *stand_in_locks_advice(const stand_in_locks *locks)
{
    return lock_advice(locks->holder);
}
