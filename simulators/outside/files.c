#include "simulators/outside/outside.h"

#include "base/system/files.h"
#include "io/cells/cell_files.h"
#include "simulators/outside/dataset_folder.h"
#include "simulators/outside/first_dataset.h"

#include <string.h>

#define REPLICATE "{replicate}"

/* Numbering ends after this many missing folders in a row. */
enum {
    LONGEST_GAP = 100
};

typedef struct {
    const char *path;
    input_file files[DATASET_FILE_COUNT]; /* with no path if it was missing, or could not be read */
    digest cell_stamp;                    /* of any matrix of cells, with the files beside it */
} known_folder;

typedef struct {
    options given;
    known_folder *folders;
    size_t count;
} collection;

static const char *numbered(arena *memory, const char *pattern, size_t replicate)
{
    text path = text_start(memory);
    for (const char *place; (place = strstr(pattern, REPLICATE));
         pattern = place + strlen(REPLICATE)) {
        text_add_format(&path, "%.*s%zu", (int)(place - pattern), pattern, replicate);
    }
    text_add(&path, pattern);
    return path.chars;
}

static status prepare(arena *memory, const options *given, input_cache *inputs,
                      simulation *prepared, problem *why)
{
    (void)memory;
    const bool is_fixed = !strstr(options_get(given, "folder")->text, REPLICATE);
    *prepared = (simulation){
        .is_fixed = is_fixed,
        .account = is_fixed ? NULL : "Datasets that were made earlier were read from {folder}."};
    return first_dataset_prepare(given, inputs, prepared, why);
}

/* As for other files: beside the experiment, and then among the data sets. */
static status locate(input_cache *inputs, const char *beside, option *pattern, problem *why)
{
    arena *memory = inputs->memory;
    const bool is_as_typed =
        pattern->text[0] == '/' || !pattern->at.line || text_equal(beside, ".");
    const char *places[] = {
        is_as_typed ? pattern->text : path_join(memory, beside, pattern->text),
        inputs->data_folder ? path_join(memory, inputs->data_folder, pattern->text) : NULL};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (places[i] && folder_exists(numbered(memory, places[i], 1))) {
            pattern->path = places[i];
            return STATUS_OK;
        }
    }
    inputs->data_is_missing = true;
    return BAD_INPUT(
        why, pattern->at, "cannot find the folder %s%s", numbered(memory, places[0], 1),
        strstr(pattern->text, REPLICATE) ? "; replicates are numbered 1, 2, 3 and so on" : "");
}

static size_t count_folders(const char *pattern)
{
    size_t last = 1;
    for (size_t replicate = 2; replicate <= last + LONGEST_GAP; replicate++) {
        arena scratch = {0};
        last = folder_exists(numbered(&scratch, pattern, replicate)) ? replicate : last;
        arena_free(&scratch);
    }
    return last;
}

static digest stamp_cells(arena *memory, const char *folder)
{
    const char *cells = dataset_folder_cells(memory, folder);
    size_t count = 0;
    const char **paths = cells ? cell_files_list(memory, cells, &count) : NULL;
    digest stamp = {0};
    for (size_t i = 0; i < count; i++) {
        stamp = file_stamp(stamp, paths[i]);
    }
    return stamp;
}

/* A file that cannot be read fails only its own tasks. */
static digest add_folder(input_cache *inputs, known_folder *folder, digest content)
{
    const char *cells = dataset_folder_cells(inputs->memory, folder->path);
    for (size_t i = 0; i < DATASET_FILE_COUNT; i++) {
        const char *path = path_join(inputs->memory, folder->path, dataset_files[i]);
        problem unread;
        if (!file_is_regular(path) ||
            inputs_add_file(inputs, path, &folder->files[i], &unread) != STATUS_OK) {
            folder->files[i] = (input_file){0};
        }
        if (i != DATASET_CELLS || cells) {
            content = digest_add_digest(content, folder->files[i].content);
        }
    }
    folder->cell_stamp = stamp_cells(inputs->memory, folder->path);
    digest of_cells = {0};
    problem ignored;
    if (cells && inputs_add_cells(inputs, cells, &of_cells, &ignored) == STATUS_OK) {
        content = digest_add_digest(content, of_cells);
    }
    return content;
}

static status survey(arena *memory, options *given, input_cache *inputs, const char *beside,
                     digest stream_key, simulation *prepared, problem *why)
{
    option *pattern = &given->items[0];
    TRY(locate(inputs, beside, pattern, why));
    const char *zeroth = numbered(memory, pattern->path, 0);
    if (!prepared->is_fixed && folder_exists(zeroth)) {
        notice("%s is left out, as replicates are numbered from 1", zeroth);
    }
    collection *all = NEW(memory, collection, 1);
    all->given = *given;
    all->count = prepared->is_fixed ? 1 : count_folders(pattern->path);
    all->folders = NEW(memory, known_folder, all->count);
    for (size_t i = 0; i < all->count; i++) {
        context_check();
        all->folders[i].path = numbered(memory, pattern->path, i + 1);
        pattern->content = add_folder(inputs, &all->folders[i], pattern->content);
    }
    prepared->state = all;
    prepared->most_replicates = all->count;
    return first_dataset_survey(memory, &files_simulator, stream_key, prepared, why);
}

static status check_unchanged(arena *memory, const known_folder *folder, digest *stamp,
                              problem *why)
{
    *stamp = (digest){0};
    for (size_t i = 0; i < DATASET_FILE_COUNT; i++) {
        const char *path = path_join(memory, folder->path, dataset_files[i]);
        if (folder->files[i].path) {
            TRY(input_check_unchanged(&folder->files[i], stamp, why));
        } else if (file_is_regular(path)) {
            digest content;
            TRY(file_digest(path, &content, why));
            return FAILURE(why, "%s was made during the run; run again", path);
        }
    }
    return digest_equal(folder->cell_stamp, stamp_cells(memory, folder->path))
               ? STATUS_OK
               : FAILURE(why, "the cells in %s were changed during the run; run again",
                         folder->path);
}

static status generate(arena *memory, const simulation *prepared, digest key, dataset *drawn,
                       problem *why)
{
    (void)key;
    const collection *all = prepared->state;
    dataset_order order;
    TRY(first_dataset_unless_ordered(memory, &files_simulator, prepared, &order, why));
    if (order.replicate > all->count) {
        return BAD_INPUT(why, NOWHERE, "there is no replicate %zu; the last is %zu",
                         order.replicate, all->count);
    }
    const known_folder *folder = &all->folders[order.replicate - 1];
    digest before;
    digest after;
    TRY(check_unchanged(memory, folder, &before, why));
    TRY(dataset_folder_read(memory, folder->path, &all->given, drawn, order.notes, why));
    TRY(check_unchanged(memory, folder, &after, why));
    return digest_equal(before, after)
               ? STATUS_OK
               : FAILURE(why, "a file in %s was written to while it was read; run again",
                         folder->path);
}

/* `folder` comes first. */
static const option_spec files_options[] = {
    {.name = "folder",
     .type = OPTION_TEXT,
     .required = true,
     .help = "each dataset's folder, such as sets/" REPLICATE},
    DATASET_FOLDER_OPTIONS,
    {0}};

const simulator files_simulator = {.name = "files",
                                   .summary = "Datasets that were made earlier",
                                   .revision = 2,
                                   .options = files_options,
                                   .prepare = prepare,
                                   .generate = generate,
                                   .survey = survey};
