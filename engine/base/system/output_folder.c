/* A line of the ledger is a digest, a space and a name. A line is added before its file is renamed
 * into place, so after a kill both the old and the new contents are known. */
#include "base/system/output_folder.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *path_of(const output_folder *folder, const char *name)
{
    return path_join(folder->memory, folder->path, name);
}

output_folder output_folder_open(arena *memory, const char *path)
{
    output_folder folder = {.memory = memory, .path = path};
    text ledger;
    problem absent;
    if (file_read(memory, path_of(&folder, LEDGER_FILE), &ledger, &absent) != STATUS_OK) {
        return folder;
    }
    for (char *line; (line = strsep(&ledger.chars, "\n"));) {
        const char *content = strsep(&line, " ");
        if (line && !strstr(line, "../")) {
            APPEND(memory, ledger_entry, folder.entries, folder.entry_count,
                   ((ledger_entry){.name = line, .content = content}));
        }
    }
    return folder;
}

void output_folder_protect(output_folder *folder, const char *input_path)
{
    APPEND(folder->memory, const char *, folder->inputs, folder->input_count, input_path);
}

/* "" unless it is a plain file that can be read: debench writes no links. */
static const char *content_of(const output_folder *folder, const char *path)
{
    struct stat facts;
    digest content;
    problem unread;
    const bool is_plain = lstat(path, &facts) == 0 && S_ISREG(facts.st_mode);
    return is_plain && file_digest(path, &content, &unread) == STATUS_OK
               ? digest_to_text(folder->memory, content)
               : "";
}

/* With any contents if `content` is NULL. */
static bool is_listed(const output_folder *folder, const char *name, const char *content)
{
    for (size_t i = 0; i < folder->entry_count; i++) {
        const ledger_entry *entry = &folder->entries[i];
        if (text_equal(entry->name, name) && (!content || text_equal(entry->content, content))) {
            return true;
        }
    }
    return false;
}

bool output_folder_lists(const output_folder *folder, const char *name)
{
    return is_listed(folder, name, NULL);
}

void output_folder_adopt(output_folder *folder, const char *name)
{
    const char *content =
        is_listed(folder, name, NULL) ? "" : content_of(folder, path_of(folder, name));
    if (*content) {
        APPEND(folder->memory, ledger_entry, folder->entries, folder->entry_count,
               ((ledger_entry){.name = name, .content = content}));
    }
}

/* Why the file must stay as it is, or NULL. */
static const char *reason_to_keep(const output_folder *folder, const char *name)
{
    const char *path = path_of(folder, name);
    struct stat facts;
    if (lstat(path, &facts) != 0) {
        return NULL;
    }
    for (size_t i = 0; i < folder->input_count; i++) {
        if (file_is_same(path, folder->inputs[i])) {
            return "this is an input of the experiment";
        }
    }
    if (!is_listed(folder, name, NULL)) {
        return "debench has no record of writing this file";
    }
    return is_listed(folder, name, content_of(folder, path))
               ? NULL
               : "this file was changed after debench wrote it";
}

bool output_folder_may_write(const output_folder *folder, const char *name)
{
    return !reason_to_keep(folder, name);
}

status output_folder_check(const output_folder *folder, const char *name, problem *why)
{
    const char *reason = reason_to_keep(folder, name);
    if (reason) {
        return BAD_INPUT(why, IN_FILE(path_of(folder, name)),
                         "%s, so it is not replaced; move it away, or write to another folder",
                         reason);
    }
    return STATUS_OK;
}

status output_folder_start(output_folder *folder, const char *name, output **out, problem *why)
{
    const char *path = path_of(folder, name);
    TRY(output_folder_check(folder, name, why));
    TRY(folder_create(folder->memory, path_folder(folder->memory, path), why));
    return output_open(folder->memory, path, out, why);
}

static status add_to_ledger(output_folder *folder, ledger_entry entry, problem *why)
{
    const char *path = path_of(folder, LEDGER_FILE);

    APPEND(folder->memory, ledger_entry, folder->entries, folder->entry_count, entry);

    output ledger = {.file = fopen(path, "ae"), .path = path};
    if (!ledger.file) {
        return FAILURE(why, "cannot write %s: %s", path, strerror(errno));
    }
    fprintf(ledger.file, "%s %s\n", entry.content, entry.name);
    return output_close(&ledger, why);
}

status output_folder_finish(output_folder *folder, const char *name, output *out, problem *why)
{
    fflush(out->file);
    const ledger_entry entry = {.name = text_copy(folder->memory, name),
                                .content = content_of(folder, out->draft),
                                .is_fresh = true};
    TRY(add_to_ledger(folder, entry, why));
    return output_close(out, why);
}

status output_folder_write(output_folder *folder, const char *name, const text *contents,
                           problem *why)
{
    output *out = NULL;
    TRY(output_folder_start(folder, name, &out, why));
    fwrite(contents->chars, 1, contents->length, out->file);
    return output_folder_finish(folder, name, out, why);
}

static bool is_fresh(const output_folder *folder, const char *name)
{
    bool found = false;
    for (size_t i = 0; i < folder->entry_count; i++) {
        found |= folder->entries[i].is_fresh && text_equal(folder->entries[i].name, name);
    }
    return found;
}

status output_folder_remove_old(output_folder *folder, const char *pattern, problem *why)
{
    text ledger = text_start(folder->memory);
    for (size_t i = 0; i < folder->entry_count; i++) {
        const ledger_entry *entry = &folder->entries[i];
        const char *path = path_of(folder, entry->name);
        const bool is_old =
            fnmatch(pattern, entry->name, FNM_PATHNAME) == 0 && !is_fresh(folder, entry->name);
        if (is_old && output_folder_may_write(folder, entry->name) && unlink(path) != 0 &&
            errno != ENOENT) {
            return FAILURE(why, "cannot remove the outdated %s: %s", path, strerror(errno));
        }
        if (entry->is_fresh || (file_exists(path) && !is_fresh(folder, entry->name))) {
            text_add_format(&ledger, "%s %s\n", entry->content, entry->name);
        }
    }
    return folder->entry_count > 0
               ? file_write(folder->memory, path_of(folder, LEDGER_FILE), &ledger, why)
               : STATUS_OK;
}
