#include "plugin/inputs.h"

#include "base/system/files.h"
#include "base/system/process.h"
#include "data/cells.h"
#include "io/annotation_file.h"
#include "io/cells/cell_files.h"
#include "io/held/packed.h"
#include "io/study_reader.h"

#include <string.h>

input_cache input_cache_new(arena *memory, const char *data_folder)
{
    return (input_cache){.memory = memory, .data_folder = data_folder};
}

static bool is_input(arena *memory, const char *path)
{
    return file_exists(path) || (folder_exists(path) && path_has_cells(memory, path));
}

static status find_file(input_cache *inputs, const char *folder, option *file, problem *why)
{
    if (table_held(file->text) || cells_held(file->text)) {
        file->path = file->text;
        return STATUS_OK;
    }
    const bool is_absolute = file->text[0] == '/';
    /* No data come with an experiment. */
    if (folder == inputs->shipped_folder) {
        folder = inputs->data_folder ? inputs->data_folder : ".";
    }
    const char *beside = is_absolute || text_equal(folder, ".")
                             ? file->text
                             : path_join(inputs->memory, folder, file->text);
    const char *in_data = !is_absolute && inputs->data_folder && folder != inputs->data_folder
                              ? path_join(inputs->memory, inputs->data_folder, file->text)
                              : NULL;
    file->path = is_input(inputs->memory, beside) || !in_data ? beside : in_data;
    if (is_input(inputs->memory, file->path)) {
        return STATUS_OK;
    }
    inputs->data_is_missing = true;
    const char *remedy =
        is_absolute ? ""
                    : text_format(inputs->memory,
                                  "; name the folder of data sets with %s or DEBENCH_DATA "
                                  "(debench's scripts/fetch-data downloads the public ones)",
                                  option_name(inputs->memory, "data"));
    return BAD_INPUT(why, file->at, "cannot find %s%s%s%s", beside, in_data ? " or " : "",
                     in_data ? in_data : "", remedy);
}

static status add_input(input_cache *inputs, const char *path, bool may_be_huge, input_file *file,
                        problem *why)
{
    for (size_t i = 0; i < inputs->file_count; i++) {
        if (text_equal(inputs->files[i].path, path)) {
            *file = inputs->files[i];
            return STATUS_OK;
        }
    }
    *file = (input_file){.path = path, .stamp = file_stamp((digest){0}, path)};
    if (table_held(path)) {
        file->content = table_digest(table_held(path));
    } else if (cells_held(path)) {
        file->content = cells_digest(cells_held(path));
    } else {
        TRY((may_be_huge ? file_digest_as_stored : file_digest)(path, &file->content, why));
    }
    APPEND(inputs->memory, input_file, inputs->files, inputs->file_count, *file);
    return STATUS_OK;
}

status inputs_add_file(input_cache *inputs, const char *path, input_file *file, problem *why)
{
    return add_input(inputs, path, false, file, why);
}

status inputs_add_cells(input_cache *inputs, const char *path, digest *content, problem *why)
{
    size_t count = 1;
    const char **paths = cells_held(path) ? &path : cell_files_list(inputs->memory, path, &count);
    *content = (digest){0};
    for (size_t i = 0; i < count; i++) {
        input_file file;
        TRY(add_input(inputs, paths[i], true, &file, why));
        *content = digest_add_digest(*content, file.content);
        /* These name the samples. */
        if (count > 1 && folder_exists(path)) {
            *content = digest_add_text(*content, paths[i] + strlen(path) +
                                                     strspn(paths[i] + strlen(path), "/"));
        }
    }
    return STATUS_OK;
}

static status digest_option(input_cache *inputs, option *file, problem *why)
{
    if (cells_held(file->path) || path_has_cells(inputs->memory, file->path)) {
        file->has_cells = true;
        return inputs_add_cells(inputs, file->path, &file->content, why);
    }
    input_file found;
    TRY(inputs_add_file(inputs, file->path, &found, why));
    file->content = found.content;
    return STATUS_OK;
}

/* The program on PATH, or the file that a word names, alone or after an =. */
static status locate_word(input_cache *inputs, const char *folder, option *command, size_t position,
                          problem *why)
{
    arena *memory = inputs->memory;
    const char *word = command->words[position] = command->written->entries[position].item->text;
    const char *name = word[0] == '-' && strchr(word, '=') ? strchr(word, '=') + 1 : word;
    const bool may_be_on_path = position == 0 && command->spec->required && !strchr(word, '/');
    const char *path = may_be_on_path ? process_find(memory, word) : NULL;
    if (!path) {
        path = name[0] == '/' || text_equal(folder, ".") ? name : path_join(memory, folder, name);
    }
    if (!file_is_regular(path)) {
        return STATUS_OK;
    }
    input_file file;
    TRY(inputs_add_file(inputs, path, &file, why));
    APPEND(memory, input_file, command->files, command->file_count, file);
    command->content =
        digest_add_digest(digest_add_integer(command->content, position), file.content);
    command->path = path;
    command->words[position] =
        text_format(memory, "%.*s%s", (int)(name - word), word, path_absolute(memory, path));
    return STATUS_OK;
}

status inputs_locate(input_cache *inputs, const char *folder, options *given, problem *why)
{
    for (option *file = given->items; file < given->items + given->count; file++) {
        if (file->spec->type == OPTION_FILE && file->text) {
            /* What was typed on the command line has no line, and is relative to where it was. */
            TRY(find_file(inputs, file->at.line ? folder : ".", file, why));
            TRY(digest_option(inputs, file, why));
        }
        if (file->spec->type == OPTION_COMMAND && file->text) {
            file->words = NEW(inputs->memory, const char *, file->count);
            for (size_t i = 0; i < file->count; i++) {
                TRY(locate_word(inputs, file->at.line ? folder : ".", file, i, why));
            }
        }
    }
    return STATUS_OK;
}

status input_check_unchanged(const input_file *file, digest *stamp, problem *why)
{
    const digest now = file_stamp((digest){0}, file->path);
    digest content = file->content;
    if (!digest_equal(now, file->stamp)) {
        TRY(file_digest(file->path, &content, why));
    }
    *stamp = digest_add_digest(*stamp, now);
    return digest_equal(content, file->content)
               ? STATUS_OK
               : FAILURE(why, "%s was changed during the run; run again", file->path);
}

status inputs_check_unchanged(const options *given, digest *stamp, problem *why)
{
    *stamp = (digest){0};
    for (const option *set = given->items; set < given->items + given->count; set++) {
        for (size_t i = 0; i < set->file_count; i++) {
            TRY(input_check_unchanged(&set->files[i], stamp, why));
        }
    }
    return STATUS_OK;
}

typedef struct {
    const char *counts;
    const char *samples; /* empty if there is no sheet */
    bool log_scale;
} study_key;

static bool same_study(study_key first, study_key second)
{
    return text_equal(first.counts, second.counts) && text_equal(first.samples, second.samples) &&
           first.log_scale == second.log_scale;
}

DEFINE_DERIVED_INPUT(studies, study_key, same_study, study);

status inputs_read_study(input_cache *inputs, study_files files, const study **loaded, problem *why)
{
    const study_key key = {*files.counts, files.samples ? files.samples : "", files.log_scale};
    *loaded = studies_find(inputs, key);
    if (!*loaded) {
        study *fresh = NEW(inputs->memory, study, 1);
        TRY(study_read(inputs->memory, files, fresh, why));
        studies_keep(inputs, key, fresh);
        *loaded = fresh;
    }
    return STATUS_OK;
}

DEFINE_DERIVED_INPUT(annotations, const char *, text_equal, gene_annotation);

status inputs_read_annotation(input_cache *inputs, const char *path, const gene_annotation **loaded,
                              problem *why)
{
    *loaded = path ? annotations_find(inputs, path) : NULL;
    if (path && !*loaded) {
        gene_annotation *fresh = NEW(inputs->memory, gene_annotation, 1);
        TRY(annotation_read(inputs->memory, path, fresh, why));
        annotations_keep(inputs, path, fresh);
        *loaded = fresh;
    }
    return STATUS_OK;
}
