#include "base/system/output.h"

#include "base/system/pipes.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A draft is named after its target and its writer's process id, with these around the id. */
#define DRAFT_MARK ".debench-"
#define DRAFT_ENDING ".partial"

static void discard(void *object)
{
    output *out = object;
    if (out->file && out->file != context_current()->output) {
        fclose(out->file);
    }
    if (out->pipe) {
        fclose(out->pipe);
    }
    if (out->draft) {
        unlink(out->draft);
    }
}

static status refuse(const output *out, problem *why)
{
    context_check();
    return FAILURE(why, "cannot write %s: %s", out->path, strerror(errno));
}

/* A user who may not give the draft the old owner or group keeps their own. */
static bool take_over_access(FILE *draft, const struct stat *old)
{
    const int descriptor = fileno(draft);
    const bool has_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                           fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    const mode_t kept = has_group ? 0777 : 0707;
    return fchmod(descriptor, old->st_mode & kept) == 0 || errno == EPERM;
}

static bool is_abandoned_draft(const char *name, const char *start)
{
    if (!text_starts_with(name, start)) {
        return false;
    }
    char *ending = NULL;
    const long writer = strtol(name + strlen(start), &ending, 10);
    return text_equal(ending, DRAFT_ENDING) && writer > 0 && writer <= INT_MAX &&
           kill((pid_t)writer, 0) != 0 && errno == ESRCH;
}

/* Only this target's, as another host may be writing other files in the same folder. */
static void remove_abandoned_drafts(arena *memory, const char *target)
{
    const char *start = text_format(memory, "%s" DRAFT_MARK, path_name(memory, target));
    DIR *folder = opendir(path_folder(memory, target));
    if (!folder) {
        return;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (is_abandoned_draft(entry->d_name, start)) {
            unlinkat(dirfd(folder), entry->d_name, 0);
        }
    }
    closedir(folder);
}

static status open_pipe(output *out, problem *why)
{
    out->pipe = pipe_open(out->path, context_is_cancelled);
    out->file = pipe_wrap(out->pipe, context_is_cancelled);
    return out->file ? STATUS_OK : refuse(out, why);
}

static status open_file(arena *memory, output *out, problem *why)
{
    struct stat old;
    if (stat(out->path, &old) == 0 && S_ISFIFO(old.st_mode)) {
        return open_pipe(out, why);
    }
    out->target = path_follow_links(memory, out->path);
    const bool exists = lstat(out->target, &old) == 0;
    /* Renaming would replace a device or a descriptor instead of writing to it. */
    if (exists && (!S_ISREG(old.st_mode) || path_is_descriptor(memory, out->target))) {
        out->file = fopen(out->path, "we");
        return out->file ? STATUS_OK : refuse(out, why);
    }
    if (exists && access(out->path, W_OK) != 0) {
        return refuse(out, why);
    }
    remove_abandoned_drafts(memory, out->target);
    out->draft =
        text_format(memory, "%s" DRAFT_MARK "%ld" DRAFT_ENDING, out->target, (long)getpid());
    out->file = fopen(out->draft, "we");
    return out->file && (!exists || take_over_access(out->file, &old)) ? STATUS_OK
                                                                       : refuse(out, why);
}

status output_open(arena *memory, const char *path, output **out, problem *why)
{
    *out = GUARDED(memory, output, discard);
    if (text_equal(path, "-")) {
        **out = (output){.file = context_current()->output, .path = "standard output"};
        return (*out)->file
                   ? STATUS_OK
                   : BAD_INPUT(why, NOWHERE, "there is no stream for '-' to mean; name a file");
    }
    (*out)->path = path;
    return open_file(memory, *out, why);
}

status output_close(output *out, problem *why)
{
    bool written = fflush(out->file) == 0 && !ferror(out->file);
    if (out->file != context_current()->output) {
        written = fclose(out->file) == 0 && written;
    }
    out->file = NULL;
    if (out->pipe) {
        written = fclose(out->pipe) == 0 && written;
        out->pipe = NULL;
    }
    if (!written || (out->draft && rename(out->draft, out->target) != 0)) {
        return refuse(out, why);
    }
    out->draft = NULL;
    return STATUS_OK;
}

status file_write(arena *memory, const char *path, const text *contents, problem *why)
{
    output *out = NULL;
    TRY(output_open(memory, path, &out, why));
    fwrite(contents->chars, 1, contents->length, out->file);
    return output_close(out, why);
}
