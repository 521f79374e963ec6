#include "reports/members.h"

#include "reports/index.h"
#include "store/store.h"

#include <string.h>

/* Each name stands between slashes, the one character that it cannot hold. */
#define MEMBERS_FILE ".debench-experiments"

status members_record(arena *memory, const char *folder, const char *const *names, size_t count,
                      problem *why)
{
    text list = text_start(memory);
    for (size_t i = 0; i < count; i++) {
        text_add_format(&list, "/%s/\n", names[i]);
    }
    TRY(folder_create(memory, folder, why));
    return file_write(memory, path_join(memory, folder, MEMBERS_FILE), &list, why);
}

void members_forget(arena *memory, const char *folder)
{
    remove(path_join(memory, folder, MEMBERS_FILE));
}

const char **members_find(arena *memory, const char *folder, size_t *count)
{
    text list;
    problem absent;
    const bool has_list =
        file_read(memory, path_join(memory, folder, MEMBERS_FILE), &list, &absent) == STATUS_OK;
    *count = 0;
    if (!has_list && folder_has_store(memory, folder)) {
        return NULL;
    }
    /* A copy may lack the hidden list. Its index then tells, or else every subfolder counts. */
    size_t candidates = 0;
    const char **names = has_list ? NULL : index_members(memory, folder, &candidates);
    if (candidates == 0) {
        names = folder_list(memory, folder, &candidates);
    }
    for (size_t i = 0; i < candidates; i++) {
        const bool is_listed =
            !has_list || strstr(list.chars, text_format(memory, "/%s/", names[i]));
        if (is_listed && folder_has_store(memory, path_join(memory, folder, names[i]))) {
            names[(*count)++] = names[i];
        }
    }
    return names;
}
