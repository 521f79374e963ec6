/* A folder in which debench names the files, and which may hold the user's own too. A hidden ledger
 * lists what debench wrote there. Only a file that still holds exactly that is replaced or removed.
 * Names are relative to the folder, and may lead into subfolders. */
#ifndef DEBENCH_BASE_SYSTEM_OUTPUT_FOLDER_H
#define DEBENCH_BASE_SYSTEM_OUTPUT_FOLDER_H

#include "base/system/output.h"

#define LEDGER_FILE ".debench-files"

typedef struct {
    const char *name;
    const char *content; /* a digest, as text */
    bool is_fresh;       /* written since the folder was opened */
} ledger_entry;

typedef struct {
    arena *memory;
    const char *path;
    ledger_entry *entries;
    size_t entry_count;
    const char **inputs;
    size_t input_count;
} output_folder;

/* Reads the ledger, if there is one. Creates nothing. */
output_folder output_folder_open(arena *memory, const char *path);

/* Keeps a file from being replaced or removed, even if debench wrote it. */
void output_folder_protect(output_folder *folder, const char *input_path);

/* Takes a file that the ledger does not list for debench's, as the caller knows it by its contents.
 */
void output_folder_adopt(output_folder *folder, const char *name);

/* Whether debench wrote a file of that name, whatever has become of it. */
bool output_folder_lists(const output_folder *folder, const char *name);

/* Whether the name is free, or debench's to replace. */
bool output_folder_may_write(const output_folder *folder, const char *name);

/* The same, as a refusal that says what to do. */
MUST_CHECK status output_folder_check(const output_folder *folder, const char *name, problem *why);

/* As output_open and output_close, after that check, and making any missing folders. */
MUST_CHECK status output_folder_start(output_folder *folder, const char *name, output **out,
                                      problem *why);
MUST_CHECK status output_folder_finish(output_folder *folder, const char *name, output *out,
                                       problem *why);

MUST_CHECK status output_folder_write(output_folder *folder, const char *name, const text *contents,
                                      problem *why);

/* Removes debench's files whose names match a shell pattern, except those written since the folder
 * was opened. */
MUST_CHECK status output_folder_remove_old(output_folder *folder, const char *pattern,
                                           problem *why);

#endif
