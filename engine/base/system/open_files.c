#include "base/system/open_files.h"

#include "base/system/files.h"

#include <string.h>
#include <sys/stat.h>

/* Linux shows each descriptor as a link, with the permissions that it was opened for. */
static bool process_writes(arena *memory, const char *id, const char *path)
{
    const char *folder = text_format(memory, "/proc/%s/fd", id);
    size_t count = 0;
    const char **descriptors = folder_list(memory, folder, &count);
    for (size_t i = 0; i < count; i++) {
        const char *link = path_join(memory, folder, descriptors[i]);
        struct stat facts;
        if (lstat(link, &facts) == 0 && (facts.st_mode & S_IWUSR) && file_is_same(link, path)) {
            return true;
        }
    }
    return false;
}

static void add_children(arena *memory, const char *id, name_set *all)
{
    const char *folder = text_format(memory, "/proc/%s/task", id);
    size_t count = 0;
    const char **threads = folder_list(memory, folder, &count);
    for (size_t i = 0; i < count; i++) {
        const char *path = text_format(memory, "%s/%s/children", folder, threads[i]);
        text listed;
        problem ignored;
        char *rest = file_read(memory, path, &listed, &ignored) == STATUS_OK ? listed.chars : NULL;
        for (const char *child; (child = strsep(&rest, " ")) && *child;) {
            name_set_add(memory, all, child);
        }
    }
}

bool file_is_open_for_writing(const char *path)
{
    arena scratch = {0};
    name_set all = {0};
    add_children(&scratch, "self", &all);
    bool is_open = false;
    for (size_t i = 0; i < all.count && !is_open; i++) {
        is_open = process_writes(&scratch, all.names[i], path);
        add_children(&scratch, all.names[i], &all);
    }
    arena_free(&scratch);
    return is_open;
}
