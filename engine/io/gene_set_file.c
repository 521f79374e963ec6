#include "io/gene_set_file.h"

#include "base/system/files.h"
#include "base/utf8.h"
#include "io/held/labels.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

const char *const gene_set_columns[SET_COLUMNS] = {"gene_set", "description", "genes"};

typedef struct {
    const char *fields[SET_COLUMNS];
    origin at;
} written_set;

typedef struct {
    arena *memory;
    written_set *sets;
    size_t count;
    bool has_weights;
} collection;

bool path_names_gene_sets(const char *path)
{
    return fnmatch("*.gmt", path, FNM_CASEFOLD) == 0 ||
           fnmatch("*.gmt.gz", path, FNM_CASEFOLD) == 0;
}

/* Takes off the spaces round a field, and the quotes that a spreadsheet adds. */
static char *bare(char *field)
{
    field += strspn(field, " ");
    size_t length = strlen(field);
    while (length > 0 && field[length - 1] == ' ') {
        length--;
    }
    field[length] = '\0';
    if (length < 2 || field[0] != '"' || field[length - 1] != '"') {
        return field;
    }
    char *to = field;
    for (size_t i = 1; i + 1 < length; i++) {
        *to++ = field[i];
        i += field[i] == '"' && field[i + 1] == '"';
    }
    *to = '\0';
    return field;
}

/* No identifier holds a space or a quote, so those that are round them part them as tabs do. */
static const char *between_tabs(char *genes)
{
    for (char *c = genes; (c = strpbrk(c, " \"\xC2")); c++) {
        if (*c != '\xC2') {
            *c = '\t';
        } else if (c[1] == '\xA0') {
            c[0] = c[1] = '\t';
        }
    }
    return genes;
}

static const char *valid(arena *memory, const char *field)
{
    return utf8_is_valid(field) ? field : utf8_repair(memory, field);
}

/* The comma before the weight in the field that starts here, as in "TP53,0.8"; or NULL. */
static char *find_weight(char *field)
{
    size_t start = strcspn(field, "\t");
    while (start > 0 && strchr("0123456789.eE+- \"", field[start - 1])) {
        start--;
    }
    const char *number = field + start + strspn(field + start, " +-.");
    return start > 1 && field[start - 1] == ',' && isdigit((unsigned char)*number)
               ? field + start - 1
               : NULL;
}

static char *next_field(char *field)
{
    field += strcspn(field, "\t");
    return field + strspn(field, "\t ");
}

/* A name may end as a weight does, so they are blanked only if every gene has one. */
static bool remove_weights(char *genes)
{
    genes += strspn(genes, "\t ");
    for (char *field = genes; *field; field = next_field(field)) {
        if (!find_weight(field)) {
            return false;
        }
    }
    for (char *field = genes; *field; field = next_field(field)) {
        char *weight = find_weight(field);
        memset(weight, ' ', strcspn(weight, "\t"));
    }
    return *genes != '\0';
}

/* A set's name may start with # too, as "#1" does. A comment lists no genes, or else is a set with
 * a description that was switched off by "# ". */
static bool is_comment(const char *line)
{
    const char *description = strchr(line, '\t');
    const char *genes = description ? strchr(description + 1, '\t') : NULL;
    if (!genes || !genes[strspn(genes, " \t")]) {
        return *line == '#';
    }
    return *line == '#' && line[strspn(line, "#")] == ' ' && genes > description + 1;
}

static status read_line(collection *all, char *line, origin at, problem *why)
{
    if (!line[strspn(line, " \t")] || is_comment(line)) {
        return STATUS_OK;
    }
    const char *name = bare(strsep(&line, "\t"));
    if (!line || !*name) {
        return BAD_INPUT(why, at,
                         "this line has no %s; a GMT file has a set on each line: its name, a "
                         "description and its genes, with tabs between them all",
                         line ? "name" : "tab");
    }
    char *description = strsep(&line, "\t");
    if (line && remove_weights(line)) {
        all->has_weights = true;
        remove_weights(description);
    }
    const written_set set = {.fields = {valid(all->memory, name),
                                        valid(all->memory, bare(description)),
                                        line ? valid(all->memory, between_tabs(line)) : ""},
                             .at = at};
    APPEND(all->memory, written_set, all->sets, all->count, set);
    return STATUS_OK;
}

static status read_file(collection *all, const char *path, problem *why)
{
    text contents;
    TRY(file_read(all->memory, path, &contents, why));
    if (strlen(contents.chars) != contents.length) {
        return BAD_INPUT(why, IN_FILE(path),
                         "this is UTF-16 or binary; save it as UTF-8 text with tabs");
    }
    char *next = contents.chars + (text_starts_with(contents.chars, "\xEF\xBB\xBF") ? 3 : 0);
    for (origin at = {.file = path, .line = 1}; *next; at.line++) {
        char *line = next;
        char *end = line + strcspn(line, "\r\n");
        next = end + (text_starts_with(end, "\r\n") ? 2 : *end != '\0');
        *end = '\0';
        TRY(read_line(all, line, at, why));
    }
    for (size_t i = 0; i < all->count; i++) {
        const char *genes = all->sets[i].fields[SET_GENES];
        if (genes[strspn(genes, "\t")]) {
            return STATUS_OK;
        }
    }
    return BAD_INPUT(why, IN_FILE(path),
                     "no set has any genes; in a GMT file they start in the third column");
}

/* Adds the set of these rows of a table. */
static status add_set(collection *all, const char *name, const char *const *genes,
                      const size_t *rows, size_t count, origin at, problem *why)
{
    text members = text_start(all->memory);
    for (size_t i = 0; i <= count; i++) {
        const char *word = i < count ? genes[rows[i]] : name;
        if (strpbrk(word, "\t\r\n")) {
            return BAD_INPUT(why, at, "the name '%s' has a tab or a line end", word);
        }
        text_add(&members, i < count ? word : "");
        text_add(&members, "\t");
    }
    const written_set set = {
        .fields = {valid(all->memory, name), "", valid(all->memory, between_tabs(members.chars))},
        .at = at};
    APPEND(all->memory, written_set, all->sets, all->count, set);
    return STATUS_OK;
}

static status read_table(collection *all, const debench_table *held, problem *why)
{
    const debench_table table = table_named_by(all->memory, held, NULL, NULL);
    if (table.column_count != 2) {
        return BAD_INPUT(why, IN_FILE(table.name),
                         "a table of sets has two columns: the set and the gene");
    }
    const char **names = column_names(all->memory, &table.columns[0], table.rows);
    const char **genes = column_names(all->memory, &table.columns[1], table.rows);
    const name_index sets = name_index_new(all->memory, names, table.rows);
    size_t without_set = 0;
    size_t missing = 0;
    for (size_t i = 0; i < table.rows; i++) {
        const size_t *rows = NULL;
        without_set += !*names[i];
        missing += *names[i] && !*genes[i];
        const size_t count = *names[i] && (i == 0 || !text_equal(names[i], names[i - 1]))
                                 ? name_index_find(&sets, names[i], &rows)
                                 : 0;
        if (count > 0 && *rows == i) {
            TRY(add_set(all, names[i], genes, rows, count, (origin){table.name, .line = i + 1},
                        why));
        }
    }
    if (without_set > 0) {
        notice("%s: left out the rows that name no set: %zu", table.name, without_set);
    }
    if (missing > 0) {
        notice("%s: left out the members that are missing: %zu", table.name, missing);
    }
    return without_set + missing < table.rows
               ? STATUS_OK
               : BAD_INPUT(why, IN_FILE(table.name), "no set has any genes");
}

static sheet sheet_of(const collection *all, const char *path)
{
    sheet sets = sheet_new(all->memory, all->count, gene_set_columns, SET_COLUMNS);
    sets.path = path;
    for (size_t i = 0; i < all->count; i++) {
        memcpy(sets.fields + i * SET_COLUMNS, all->sets[i].fields, sizeof all->sets[i].fields);
        sets.lines[i] = all->sets[i].at.line;
    }
    return sets;
}

status gene_sets_read(arena *memory, const char *const *paths, size_t count, sheet *sets,
                      problem *why)
{
    for (size_t i = 0; i < count; i++) {
        collection all = {.memory = memory};
        const debench_table *held = table_held(paths[i]);
        TRY(held ? read_table(&all, held, why) : read_file(&all, paths[i], why));
        if (all.has_weights) {
            notice("%s: its genes have weights, which play no part in the tests", paths[i]);
        }
        sets[i] = sheet_of(&all, paths[i]);
    }
    return STATUS_OK;
}
