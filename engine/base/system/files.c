#include "base/system/files.h"

#include "base/system/pipes.h"
#include "base/system/platform.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum {
    CHUNK_BYTES = 1 << 16
};

static status add_chunk(text *contents, const char *chunk, size_t size, const char *path,
                        problem *why)
{
    const size_t before = contents->capacity;
    text_add_bytes(contents, chunk, size);
    /* Small files are also read while a cancelled call tidies up. */
    if (contents->length > 16 * (size_t)CHUNK_BYTES) {
        context_check();
    }
    return contents->capacity == before || memory_can_hold(4. * (double)contents->length)
               ? STATUS_OK
               : BAD_INPUT(why, IN_FILE(path), "it is too large for this machine's memory");
}

static void close_descriptor(void *object)
{
    const int *descriptor = object;
    if (*descriptor >= 0) {
        close(*descriptor);
    }
}

/* It never blocks, so that the wait for a pipe's writer can be cancelled. */
static status read_bytes(arena *scratch, const char *path, text *contents, problem *why)
{
    enum {
        SPARE = 64 /* for what the caller adds */
    };
    int *file = GUARDED(scratch, int, close_descriptor);
    *file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (*file < 0) {
        return BAD_INPUT(why, IN_FILE(path), "cannot open it: %s", strerror(errno));
    }
    /* Growing by steps would copy the text, and touch twice the pages. */
    struct stat facts;
    if (fstat(*file, &facts) == 0 && S_ISREG(facts.st_mode) &&
        memory_can_hold(4. * (double)facts.st_size)) {
        text_reserve(contents, (size_t)facts.st_size + SPARE);
    }
    char chunk[CHUNK_BYTES];
    while (pipe_await_input(*file, context_is_cancelled)) {
        const ssize_t got = read(*file, chunk, sizeof chunk);
        if (got == 0) {
            return STATUS_OK;
        }
        if (got < 0 && errno != EAGAIN) {
            return BAD_INPUT(why, IN_FILE(path), "cannot read it: %s", strerror(errno));
        }
        TRY(add_chunk(contents, chunk, got > 0 ? (size_t)got : 0, path, why));
    }
    context_abandon(STATUS_CANCELLED);
}

static bool is_gzip(const void *bytes)
{
    return text_starts_with(bytes, "\x1F\x8B");
}

static void end_inflating(void *stream)
{
    inflateEnd(stream);
}

/* A gzip file may hold several members, as bgzip's do. Whatever else follows one is padding. */
static status inflate_all(arena *scratch, const text *packed, const char *path, text *contents,
                          problem *why)
{
    enum {
        GZIP_WINDOW = 16 + MAX_WBITS
    };
    z_stream *stream = GUARDED(scratch, z_stream, end_inflating);
    int code = inflateInit2(stream, GZIP_WINDOW);
    stream->next_in = (Bytef *)packed->chars;
    char chunk[CHUNK_BYTES];
    while (code == Z_OK) {
        const size_t left = packed->length - (size_t)((char *)stream->next_in - packed->chars);
        stream->avail_in = left < UINT_MAX ? (uInt)left : UINT_MAX;
        stream->next_out = (Bytef *)chunk;
        stream->avail_out = sizeof chunk;
        code = inflate(stream, Z_NO_FLUSH);
        TRY(add_chunk(contents, chunk, sizeof chunk - stream->avail_out, path, why));
        if (code == Z_STREAM_END && is_gzip(stream->next_in)) {
            code = inflateReset(stream);
        }
    }
    if (code == Z_MEM_ERROR) {
        context_abandon(STATUS_NO_MEMORY);
    }
    return code == Z_STREAM_END
               ? STATUS_OK
               : BAD_INPUT(why, IN_FILE(path),
                           "cannot read it: the gzip data is cut short or damaged");
}

status file_read(arena *memory, const char *path, text *contents, problem *why)
{
    *contents = text_start(memory);
    arena scratch = {0};
    status outcome = read_bytes(&scratch, path, contents, why);
    if (outcome == STATUS_OK && is_gzip(contents->chars)) {
        text packed = text_start(&scratch);
        text_add_bytes(&packed, contents->chars, contents->length);
        contents->length = 0;
        outcome = inflate_all(&scratch, &packed, path, contents, why);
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

bool path_is_descriptor(arena *memory, const char *path)
{
    const char *folder = resolve_existing_part(memory, path_folder(memory, path));
    return text_starts_with(folder, "/proc/") || text_equal(folder, "/dev/fd");
}

const char *path_follow_links(arena *memory, const char *path)
{
    enum {
        MOST_LINKS = 40
    };
    path = path_absolute(memory, path);
    for (int links = 0; links < MOST_LINKS; links++) {
        char target[PATH_MAX] = "";
        if (readlink(path, target, sizeof target - 1) < 0 || path_is_descriptor(memory, path)) {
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
    return strcasecmp(path_resolve(memory, first), path_resolve(memory, second)) == 0;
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

status file_digest_as_stored(const char *path, digest *content, problem *why)
{
    char piece[1 << 15];
    FILE *file = fopen(path, "rbe");
    *content = (digest){0};
    for (size_t size = sizeof piece; file && size == sizeof piece && !context_is_cancelled();) {
        size = fread(piece, 1, sizeof piece, file);
        *content = digest_add_bytes(*content, piece, size);
    }
    const int cause = !file || ferror(file) ? errno : 0;
    if (file) {
        fclose(file);
    }
    context_check();
    return cause ? BAD_INPUT(why, IN_FILE(path), "cannot read it: %s", strerror(cause)) : STATUS_OK;
}

digest file_stamp(digest so_far, const char *path)
{
    struct stat facts = {0};
    stat(path, &facts);
    const struct timespec changed = platform_change_time(&facts);
    const int64_t fields[] = {(int64_t)facts.st_ino, facts.st_size, changed.tv_sec,
                              changed.tv_nsec};
    return digest_add_bytes(so_far, fields, sizeof fields);
}
