/* Whole-file input, and output that appears whole or not at all. */
#ifndef DEBENCH_BASE_FILES_H
#define DEBENCH_BASE_FILES_H

#include "base/text.h"

#include <stdio.h>

/* Reads a plain or gzipped file. Unreadable or truncated files are bad input. */
MUST_CHECK status file_read(arena *memory, const char *path, text *contents, problem *why);

bool file_exists(const char *path);
bool file_is_regular(const char *path); /* not a device or a pipe */
bool folder_exists(const char *path);

/* The names in a folder that do not start with a dot, sorted; none if it cannot be read. */
const char **folder_list(arena *memory, const char *path, size_t *count);

/* Whether both paths name one existing file. */
bool file_is_same(const char *first, const char *second);

/* Everything before the last slash, or ".". */
char *path_folder(arena *memory, const char *path);

/* The last part, whatever slashes follow it. */
char *path_name(arena *memory, const char *path);
char *path_join(arena *memory, const char *folder, const char *name);

char *path_absolute(arena *memory, const char *path);

/* Creates a folder and its parents, if they are missing. */
MUST_CHECK status folder_create(arena *memory, const char *path, problem *why);

typedef struct {
    FILE *file;
    const char *path;
    const char *draft; /* renamed to `path` on success; NULL when writing in place */
} output;

/* Starts writing `path`, or stdout if that is NULL or "-". Follow with output_close or
 * output_discard; write errors need no checking until then. */
MUST_CHECK status output_open(arena *memory, const char *path, output *out, problem *why);
MUST_CHECK status output_close(output *out, problem *why);
void output_discard(output *out);

/* For a signal handler: removes the unfinished output that was opened last. */
void output_abandon(void);

MUST_CHECK status file_write(arena *memory, const char *path, const text *contents, problem *why);

#endif
