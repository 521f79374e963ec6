#include "api/shipped.h"

#include "base/system/output.h"

#include <experiments.h>
#include <string.h>

static const char *name_of(const struct experiments_file *file)
{
    return strchr(file->path, '/') + 1;
}

static const char *first_part(arena *memory, const char *name)
{
    return text_format(memory, "%.*s", (int)strcspn(name, "/"), name);
}

const char **shipped_names(arena *memory, size_t *count)
{
    const char **names = NULL;
    *count = 0;
    for (const struct experiments_file *file = experiments; file->path; file++) {
        const char *name = first_part(memory, name_of(file));
        if (text_find(name, names, *count) == *count) {
            APPEND(memory, const char *, names, *count, name);
        }
    }
    return names;
}

status shipped_write(arena *memory, const char *name, const char *folder, size_t *written,
                     problem *why)
{
    const char *top = first_part(memory, name);
    const char *wanted[] = {top, text_format(memory, "%s.yaml", top)};
    struct experiments_file *chosen = NULL;
    *written = 0;
    for (const struct experiments_file *file = experiments; file->path; file++) {
        if (text_find(first_part(memory, name_of(file)), wanted, 2) == 2) {
            continue;
        }
        const struct experiments_file copy = {path_join(memory, folder, name_of(file)),
                                              file->contents};
        if (file_exists(copy.path)) {
            return BAD_INPUT(why, IN_FILE(copy.path), "it exists already, and is left as it is");
        }
        APPEND(memory, struct experiments_file, chosen, *written, copy);
    }
    for (size_t i = 0; i < *written; i++) {
        text contents = text_start(memory);
        text_add(&contents, chosen[i].contents);
        TRY(folder_create(memory, path_folder(memory, chosen[i].path), why));
        TRY(file_write(memory, chosen[i].path, &contents, why));
    }
    return STATUS_OK;
}
