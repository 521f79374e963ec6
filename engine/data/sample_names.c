#include "data/sample_names.h"

#include "data/name_index.h"

#include <string.h>
#include <strings.h>

static bool ends_with(const char *string, size_t length, const char *ending)
{
    return length >= strlen(ending) &&
           strncasecmp(string + length - strlen(ending), ending, strlen(ending)) == 0;
}

static const char *last_part(const char *path)
{
    const char *start = path + strlen(path);
    while (start > path && start[-1] != '/' && start[-1] != '\\') {
        start--;
    }
    return start;
}

const char *sample_name_of_path(arena *memory, const char *path)
{
    static const char *const endings[] = {".gz",
                                          ".txt",
                                          ".tsv",
                                          ".csv",
                                          ".tab",
                                          ".out",
                                          ".gct",
                                          ".sf",
                                          ".bam",
                                          ".sam",
                                          ".cram",
                                          ".results",
                                          ".genes",
                                          ".sortedByCoord",
                                          ".sorted",
                                          "_sorted",
                                          ".markdup",
                                          ".htseq",
                                          "_htseq",
                                          ".counts",
                                          "_counts",
                                          ".count",
                                          ".featureCounts",
                                          "_featureCounts",
                                          "_feature",
                                          ".gene_reads",
                                          "ReadsPerGene",
                                          "Aligned",
                                          "accepted_hits",
                                          ".",
                                          "_",
                                          "-"};
    const char *name = last_part(path);
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(endings);) {
        const bool is_cut = ends_with(name, length, endings[i]);
        length -= is_cut ? strlen(endings[i]) : 0;
        i = is_cut ? 0 : i + 1;
    }
    const char *bare = text_format(memory, "%.*s", (int)length, name);
    const bool says_nothing = !*bare || text_equal(bare, "quant") || text_equal(bare, "abundance");
    if (says_nothing && name > path + 1) {
        return last_part(text_format(memory, "%.*s", (int)(name - path - 1), path));
    }
    return *bare ? bare : name;
}

static bool is_path(const char *name)
{
    const size_t length = strlen(name);
    return last_part(name) != name || ends_with(name, length, ".bam") ||
           ends_with(name, length, ".sam") || ends_with(name, length, ".cram");
}

static bool has_folder(const char *path, const char *name)
{
    for (const char *part = path; *part; part += strcspn(part, "/\\"), part += *part != '\0') {
        if (strcspn(part, "/\\") == strlen(name) && text_starts_with(part, name) &&
            part[strlen(name)]) {
            return true;
        }
    }
    return false;
}

typedef enum {
    FIT_NONE,
    FIT_FOLDER_OR_START,
    FIT_OTHER_CASE,
    FIT_BARE_NAME,
    FIT_FILE_NAME,
    FIT_PATH
} fit;

typedef struct {
    const char *path; /* NULL if there is none */
    const char *bare;
} path_facts;

static fit fit_of(path_facts column, const char *name, const char *file)
{
    if (!column.path) {
        return FIT_NONE;
    }
    const char *last = last_part(column.path);
    if (text_equal(column.path, file) || text_equal(column.path, name)) {
        return FIT_PATH;
    }
    if ((*file && text_equal(last, last_part(file))) || text_equal(last, name)) {
        return FIT_FILE_NAME;
    }
    if (text_equal(column.bare, name)) {
        return FIT_BARE_NAME;
    }
    /* S1 is not S1.2, whose second part is a number. */
    const char *rest = text_starts_with(last, name) ? last + strlen(name) : "";
    return (rest[0] == '.' && !strchr("0123456789", rest[1])) || has_folder(column.path, name)
               ? FIT_FOLDER_OR_START
               : FIT_NONE;
}

typedef struct {
    const sheet *listed;
    size_t file_column;
    const char **names;
    path_facts *paths; /* two a column: its heading's, and its file's */
    size_t count;
    const char *source;
} matcher;

static status match_by_path(arena *memory, const matcher *all, size_t sample, size_t *found,
                            problem *why)
{
    const sheet *listed = all->listed;
    const char *name = sheet_name(listed, sample);
    const char *file =
        all->file_column < listed->columns ? sheet_cell(listed, sample, all->file_column) : "";
    fit best = FIT_NONE;
    size_t rival = 0;
    for (size_t i = 0; i < 2 * all->count; i++) {
        fit tried = fit_of(all->paths[i], name, file);
        tried = tried < FIT_OTHER_CASE && text_equal_ignoring_case(all->names[i / 2], name)
                    ? FIT_OTHER_CASE
                    : tried;
        *found = tried > best ? i / 2 : *found;
        rival = tried >= best ? i / 2 : rival;
        best = tried > best ? tried : best;
    }
    if (best == FIT_NONE) {
        return BAD_INPUT(
            why, sheet_origin(listed, sample),
            "sample '%s' is not a column of %s, and samples match by name, never by position; %s",
            name, all->source, text_suggest(memory, name, all->names, all->count));
    }
    return rival == *found ? STATUS_OK
                           : BAD_INPUT(why, sheet_origin(listed, sample),
                                       "sample '%s' could be '%s' or '%s'; give its full name",
                                       name, all->names[*found], all->names[rival]);
}

static matcher matcher_new(arena *memory, const sheet *listed, const count_column *columns,
                           size_t count)
{
    static const char *const file_headings[] = {"file",      "files", "filename",
                                                "file_name", "path",  "bam"};
    matcher all = {.listed = listed,
                   .file_column = listed->columns,
                   .names = NEW(memory, const char *, count),
                   .paths = NEW(memory, path_facts, 2 * count),
                   .count = count};
    for (size_t i = 0; i < COUNT_OF(file_headings) && all.file_column == listed->columns; i++) {
        all.file_column = sheet_column(listed, file_headings[i]);
    }
    for (size_t i = 0; i < 2 * count; i++) {
        const count_column *column = &columns[i / 2];
        const char *path = i % 2 ? column->path : is_path(column->name) ? column->name : NULL;
        all.names[i / 2] = column->name;
        all.paths[i] = (path_facts){path, path ? sample_name_of_path(memory, path) : NULL};
    }
    return all;
}

status samples_match(arena *memory, const sheet *listed, const count_column *columns, size_t count,
                     const char *source, size_t *row_of, problem *why)
{
    matcher all = matcher_new(memory, listed, columns, count);
    all.source = source;
    const name_index by_name = name_index_new(memory, all.names, count);
    for (size_t i = 0; i < count; i++) {
        row_of[i] = listed->rows;
    }
    for (size_t sample = 0; sample < listed->rows; sample++) {
        const char *name = sheet_name(listed, sample);
        const size_t *same = NULL;
        const size_t namesakes = name_index_find(&by_name, name, &same);
        size_t found = namesakes ? same[0] : 0;
        if (namesakes > 1 && !columns[found].path) {
            return BAD_INPUT(why, IN_FILE(source), "two columns are named '%s'", name);
        }
        /* Where a sheet gives a sample's file, that outranks a name made from another file's. */
        if (namesakes != 1 || (columns[found].path && all.file_column < listed->columns)) {
            const status matched = match_by_path(memory, &all, sample, &found, why);
            TRY(namesakes == 1 ? STATUS_OK : matched);
        }
        if (row_of[found] < listed->rows) {
            return BAD_INPUT(why, sheet_origin(listed, sample),
                             "samples '%s' and '%s' both mean the column '%s'",
                             sheet_name(listed, row_of[found]), name, all.names[found]);
        }
        row_of[found] = sample;
    }
    return STATUS_OK;
}
