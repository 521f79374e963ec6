/* Paths, folders and whole-file input. */
#ifndef DEBENCH_BASE_SYSTEM_FILES_H
#define DEBENCH_BASE_SYSTEM_FILES_H

#include "base/hash.h"
#include "base/text.h"

#include <stdio.h>

/* Reads a plain or gzipped file, or a pipe. Unreadable or truncated files are bad input. It heeds
 * cancelling. */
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

/* Whether an absolute path, such as /dev/fd/1, stands for an open file, which may have no name. */
bool path_is_descriptor(arena *memory, const char *path);

/* The absolute path that a chain of symbolic links ends in, where there may be no file yet. It is
 * still a link if the chain has no end, and stops at a descriptor, to which /dev/stdout leads. */
const char *path_follow_links(arena *memory, const char *path);

/* The one absolute path, free of links, that the file has or would have. */
const char *path_resolve(arena *memory, const char *path);

/* Whether both paths name one file, or would once it and its folders are made. Until then case does
 * not count, as the file systems of macOS and Windows ignore it. */
bool path_is_same(arena *memory, const char *first, const char *second);

/* Of what file_read gives. */
MUST_CHECK status file_digest(const char *path, digest *content, problem *why);

/* Of its bytes, gzipped or not, in constant memory. */
MUST_CHECK status file_digest_as_stored(const char *path, digest *content, problem *why);

/* Adds a digest that changes whenever the file is written or replaced, without reading it. */
digest file_stamp(digest so_far, const char *path);

#endif
