#include "base/system/files.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

static void close_gzip(void *object)
{
    gzFile *file = object;
    if (*file) {
        gzclose(*file);
    }
}

static status read_all(gzFile file, const char *path, text *contents, problem *why)
{
    enum {
        SPARE = 64 /* for what the caller adds */
    };
    char chunk[1 << 16];
    /* Growing by steps would copy the text, and touch twice the pages. */
    struct stat facts;
    if (stat(path, &facts) == 0 && S_ISREG(facts.st_mode) &&
        memory_can_hold(4. * (double)facts.st_size)) {
        text_reserve(contents, (size_t)facts.st_size + SPARE);
    }
    for (int got; (got = gzread(file, chunk, sizeof chunk)) > 0;) {
        const size_t before = contents->capacity;
        text_add_bytes(contents, chunk, (size_t)got);
        if (contents->capacity > before && !memory_can_hold(4. * (double)contents->length)) {
            return BAD_INPUT(why, IN_FILE(path), "it is too large for this machine's memory");
        }
    }
    int code = Z_OK;
    gzerror(file, &code);
    if (code == Z_MEM_ERROR) {
        context_abandon(STATUS_NO_MEMORY);
    }
    const char *cause = code == Z_ERRNO ? strerror(errno) : "the gzip data is cut short or damaged";
    return code == Z_OK ? STATUS_OK : BAD_INPUT(why, IN_FILE(path), "cannot read it: %s", cause);
}

status file_read(arena *memory, const char *path, text *contents, problem *why)
{
    *contents = text_start(memory);
    arena scratch = {0};
    gzFile *file = GUARDED(&scratch, gzFile, close_gzip);
    *file = gzopen(path, "rbe");
    if (!*file && errno == ENOMEM) {
        context_abandon(STATUS_NO_MEMORY);
    }
    status outcome = STATUS_BAD_INPUT;
    if (*file) {
        outcome = read_all(*file, path, contents, why);
    } else {
        problem_describe(why, IN_FILE(path), "cannot open it: %s", strerror(errno));
    }
    arena_free(&scratch);
    return outcome;
}

bool file_exists(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && !S_ISDIR(facts.st_mode);
}

bool file_is_regular(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISREG(facts.st_mode);
}

bool folder_exists(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 && S_ISDIR(facts.st_mode);
}

static void close_folder(void *object)
{
    DIR **folder = object;
    if (*folder) {
        closedir(*folder);
    }
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

const char **folder_list(arena *memory, const char *path, size_t *count)
{
    const char **names = NULL;
    *count = 0;
    arena scratch = {0};
    DIR **folder = GUARDED(&scratch, DIR *, close_folder);
    *folder = opendir(path);
    if (!*folder && errno == ENOMEM) {
        context_abandon(STATUS_NO_MEMORY);
    }
    for (const struct dirent *entry; *folder && (entry = readdir(*folder));) {
        if (entry->d_name[0] != '.') {
            APPEND(memory, const char *, names, *count, text_copy(memory, entry->d_name));
        }
    }
    arena_free(&scratch);
    if (names) {
        qsort(names, *count, sizeof *names, compare_names);
    }
    return names;
}

char *path_name(arena *memory, const char *path)
{
    size_t end = strlen(path);
    while (end > 0 && path[end - 1] == '/') {
        end--;
    }
    const char *start = path + end;
    while (start > path && start[-1] != '/') {
        start--;
    }
    return text_format(memory, "%.*s", (int)(path + end - start), start);
}

bool file_is_same(const char *first, const char *second)
{
    struct stat one;
    struct stat other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && S_ISREG(one.st_mode) &&
           one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

char *path_folder(arena *memory, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return text_copy(memory, ".");
    }
    return text_format(memory, "%.*s", slash == path ? 1 : (int)(slash - path), path);
}

char *path_join(arena *memory, const char *folder, const char *name)
{
    const bool has_slash = *folder && folder[strlen(folder) - 1] == '/';
    return text_format(memory, "%s%s%s", folder, has_slash ? "" : "/", name);
}

char *path_absolute(arena *memory, const char *path)
{
    char here[PATH_MAX];
    return path[0] == '/' || !getcwd(here, sizeof here) ? text_copy(memory, path)
                                                        : path_join(memory, here, path);
}

status folder_create(arena *memory, const char *path, problem *why)
{
    char *partial = path_join(memory, path, "");
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (file_exists(partial)) {
            return BAD_INPUT(why, IN_FILE(partial), "a folder is needed, but this is a file");
        }
        if (mkdir(partial, 0777) != 0 && errno != EEXIST) {
            return FAILURE(why, "cannot create the folder %s: %s", partial, strerror(errno));
        }
        *slash = '/';
    }
    return STATUS_OK;
}

/* Of an absolute path. As realpath, but the last parts need not exist. */
static const char *resolve_existing_part(arena *memory, const char *path)
{
    char found[PATH_MAX];
    if (realpath(path, found)) {
        return text_copy(memory, found);
    }
    const char *name = path_name(memory, path);
    if (!*name) {
        return path;
    }
    const size_t folder_length =
        (size_t)(strrchr(path, name[strlen(name) - 1]) + 1 - path) - strlen(name);
    const char *folder =
        resolve_existing_part(memory, text_format(memory, "%.*s", (int)folder_length, path));
    if (text_equal(name, "..")) {
        return path_folder(memory, folder);
    }
    return text_equal(name, ".") ? folder : path_join(memory, folder, name);
}

/* A link such as /proc/self/fd/1 stands for an open file, which may have no name at all. */
static bool is_descriptor_link(arena *memory, const char *path)
{
    return text_starts_with(resolve_existing_part(memory, path_folder(memory, path)), "/proc/");
}

const char *path_follow_links(arena *memory, const char *path)
{
    enum {
        MOST_LINKS = 40
    };
    path = path_absolute(memory, path);
    for (int links = 0; links < MOST_LINKS; links++) {
        char target[PATH_MAX] = "";
        if (readlink(path, target, sizeof target - 1) < 0 || is_descriptor_link(memory, path)) {
            break;
        }
        path = target[0] == '/' ? text_copy(memory, target)
                                : path_join(memory, path_folder(memory, path), target);
    }
    return path;
}

const char *path_resolve(arena *memory, const char *path)
{
    return resolve_existing_part(memory, path_follow_links(memory, path));
}

bool path_is_same(arena *memory, const char *first, const char *second)
{
    if (file_exists(first) || file_exists(second)) {
        return file_is_same(first, second);
    }
    return text_equal(path_resolve(memory, first), path_resolve(memory, second));
}

status file_digest(const char *path, digest *content, problem *why)
{
    arena scratch = {0};
    text contents;
    const status outcome = file_read(&scratch, path, &contents, why);
    if (outcome == STATUS_OK) {
        *content = digest_add_bytes((digest){0}, contents.chars, contents.length);
    }
    arena_free(&scratch);
    return outcome;
}

digest file_stamp(digest so_far, const char *path)
{
    struct stat facts = {0};
    stat(path, &facts);
    const int64_t fields[] = {(int64_t)facts.st_ino, facts.st_size, facts.st_ctim.tv_sec,
                              facts.st_ctim.tv_nsec};
    return digest_add_bytes(so_far, fields, sizeof fields);
}
