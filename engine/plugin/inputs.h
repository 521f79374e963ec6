/* The files that options name: found, hashed and read once, however many scenarios use them. */
#ifndef DEBENCH_PLUGIN_INPUTS_H
#define DEBENCH_PLUGIN_INPUTS_H

#include "base/memo.h"
#include "base/options.h"
#include "data/annotation.h"
#include "data/study.h"
#include "io/study_source.h"

typedef struct input_file {
    const char *path;
    digest content; /* after any gzip is undone */
    digest stamp;   /* from just before it was read */
} input_file;

typedef struct {
    arena *memory;
    const char *data_folder; /* may be NULL */
    const char
        *shipped_folder;  /* the passing copy that a shipped experiment is read from; or NULL */
    bool wants_cells;     /* real cells must be kept, and not only summed */
    bool data_is_missing; /* set when a file is in none of the places */
    input_file *files;
    size_t file_count;
    memo derived; /* what was read or computed from the files */
} input_cache;

static inline memo_access inputs_memo(input_cache *inputs)
{
    return (memo_access){.kept = &inputs->derived, .memory = inputs->memory};
}

/* Declares a kind of result that is derived from the files once for each key. It defines name_find
 * and name_keep, as base/memo.h describes. Results belong in the cache's arena. */
#define DEFINE_DERIVED_INPUT(name, key_type, same_key, result_type)                                \
    DEFINE_MEMO(input_cache, inputs_memo, name, key_type, same_key, result_type)

/* For such results by study. Scenarios that select the same samples get one pointer. */
static inline bool is_one_study(const study *first, const study *second)
{
    return first == second;
}

/* For results by a study and what is done to it, in words. */
typedef struct {
    const study *source;
    const char *change;
} study_change;

static inline bool is_one_change(study_change first, study_change second)
{
    return first.source == second.source && text_equal(first.change, second.change);
}

input_cache input_cache_new(arena *memory, const char *data_folder);

/* Sets the path and content of each file option. A relative name is looked up in `folder`, then in
 * the data folder. */
MUST_CHECK status inputs_locate(input_cache *inputs, const char *folder, options *given,
                                problem *why);

/* Hashes a file or the table that stands for it, unless that is done, and counts it among the
 * inputs. */
MUST_CHECK status inputs_add_file(input_cache *inputs, const char *path, input_file *file,
                                  problem *why);

/* The same for all the files of single cells that a path stands for, or for cells in memory. */
MUST_CHECK status inputs_add_cells(input_cache *inputs, const char *path, digest *content,
                                   problem *why);

/* Fails if the file no longer holds what it did. Adds to `stamp` a digest that changes whenever the
 * file is written. Safe on any thread. */
MUST_CHECK status input_check_unchanged(const input_file *file, digest *stamp, problem *why);

/* Fails if a file of a command no longer holds what inputs_locate found. Sets `stamp` to a digest
 * that changes whenever any of them is written. Safe on any thread. */
MUST_CHECK status inputs_check_unchanged(const options *given, digest *stamp, problem *why);

MUST_CHECK status inputs_read_study(input_cache *inputs, study_files files, const study **loaded,
                                    problem *why);

/* Gives NULL if `path` is. */
MUST_CHECK status inputs_read_annotation(input_cache *inputs, const char *path,
                                         const gene_annotation **loaded, problem *why);

#endif
