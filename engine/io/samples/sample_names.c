#include "io/samples/sample_names.h"

#include "base/utf8.h"
#include "data/name_index.h"
#include "io/counts/count_headings.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* Longer names are not taken apart, which would cost the square of their length. */
enum {
    LONGEST_NAME = 256
};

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

static const char *first_bytes(arena *memory, const char *string, size_t length)
{
    return text_format(memory, "%.*s", (int)length, string);
}

static const char *cut_endings(arena *memory, const char *name, const char *const *endings,
                               size_t count)
{
    size_t length = strlen(name);
    for (size_t i = 0; i < count;) {
        const bool is_cut = ends_with(name, length, endings[i]);
        length -= is_cut ? strlen(endings[i]) : 0;
        i = is_cut ? 0 : i + 1;
    }
    return first_bytes(memory, name, length);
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
                                          ".isoforms",
                                          ".rna_seq.augmented_star_gene",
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
    const char *bare = cut_endings(memory, name, endings, COUNT_OF(endings));
    static const char *const stock_names[] = {"", "quant", "abundance", "rsem"};
    const bool says_nothing =
        heading_find(bare, stock_names, COUNT_OF(stock_names)) < COUNT_OF(stock_names);
    if (says_nothing && name > path + 1) {
        return last_part(first_bytes(memory, path, (size_t)(name - path - 1)));
    }
    return *bare ? bare : name;
}

static bool is_path(const char *name)
{
    const size_t length = strlen(name);
    return last_part(name) != name || ends_with(name, length, ".bam") ||
           ends_with(name, length, ".sam") || ends_with(name, length, ".cram");
}

void samples_name_by_folder(arena *memory, count_column *columns, size_t count)
{
    count_column **samples = NEW(memory, count_column *, count);
    const char **folders = NEW(memory, const char *, count);
    const char **names = NEW(memory, const char *, count);
    size_t found = 0;
    for (count_column *column = columns; column < columns + count; column++) {
        if (column->is_annotation) {
            continue;
        }
        if (!column->path || (found > 0 && !text_equal(column->name, samples[0]->name))) {
            return;
        }
        samples[found] = column;
        folders[found++] = column->path;
    }
    for (bool are_alike = found > 1; are_alike;) {
        for (size_t i = 0; i < found; i++) {
            const size_t length = (size_t)(last_part(folders[i]) - folders[i]);
            if (length < 2) {
                return;
            }
            folders[i] = first_bytes(memory, folders[i], length - 1);
            names[i] = last_part(folders[i]);
        }
        are_alike = name_repeated(memory, names, found) != NULL;
    }
    for (size_t i = 0; found > 1 && i < found; i++) {
        samples[i]->name = utf8_repair(memory, names[i]);
    }
}

/* What R's make.names gives, and so read.table and data.frame: X4h.KO for 4h-KO. */
static const char *as_r_names(arena *memory, const char *name)
{
    const unsigned char first = (unsigned char)name[0];
    const bool starts_well =
        isalpha(first) || first >= 0x80 || (first == '.' && !isdigit((unsigned char)name[1]));
    char *changed = text_format(memory, "%s%s", starts_well ? "" : "X", name);
    for (unsigned char *c = (unsigned char *)changed; *c; c++) {
        *c = isalnum(*c) || *c == '_' || *c >= 0x80 ? *c : '.';
    }
    return changed;
}

static const char *in_lower_case(arena *memory, const char *name)
{
    char *changed = text_copy(memory, name);
    for (char *c = changed; *c; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    return changed;
}

static const char *as_it_is(arena *memory, const char *name)
{
    (void)memory;
    return name;
}

static const char *as_file_name(arena *memory, const char *path)
{
    (void)memory;
    return last_part(path);
}

/* The ways in which a column can be called. */
typedef enum {
    ALIAS_HEADING,
    ALIAS_PATH,
    ALIAS_FILE_NAME,
    ALIAS_BARE_NAME,
    ALIAS_R_NAME,
    ALIAS_LOWER_CASE,
    ALIAS_TRIMMED,
    ALIAS_PATH_PART,
    ALIAS_KINDS
} alias_kind;

/* The first of these that finds a column decides. Only one side is ever changed as R would, so that
 * CD4+ is never taken for CD4-. */
static const struct {
    alias_kind among;
    bool of_file; /* looks for the sample's file, not its name */
    const char *(*spell)(arena *memory, const char *name);
} searches[] = {{ALIAS_PATH, true, as_it_is},
                {ALIAS_FILE_NAME, true, as_file_name},
                {ALIAS_HEADING, false, as_it_is},
                {ALIAS_PATH, false, as_it_is},
                {ALIAS_FILE_NAME, false, as_it_is},
                {ALIAS_BARE_NAME, false, as_it_is},
                {ALIAS_LOWER_CASE, false, in_lower_case},
                {ALIAS_PATH_PART, false, as_it_is},
                {ALIAS_HEADING, false, as_r_names},
                {ALIAS_R_NAME, false, as_it_is},
                {ALIAS_TRIMMED, false, as_it_is},
                {ALIAS_TRIMMED, false, as_r_names}};

typedef struct {
    const char **names;
    size_t *columns;
    size_t count;
    name_index index;
} alias_list;

struct sample_matcher {
    arena *memory;
    alias_list aliases[ALIAS_KINDS];
};

static void add_alias(sample_matcher *matcher, alias_kind kind, const char *name, size_t column)
{
    double number = 0;
    /* What is left of sample_1 could be any replicate's or row's number. */
    if (!*name || (kind == ALIAS_TRIMMED && text_to_number(name, &number))) {
        return;
    }
    alias_list *list = &matcher->aliases[kind];
    list->columns = arena_extend(matcher->memory, list->columns, list->count, sizeof(size_t));
    list->columns[list->count] = column;
    APPEND(matcher->memory, const char *, list->names, list->count, name);
}

static void add_path(sample_matcher *matcher, const char *path, size_t column)
{
    arena *memory = matcher->memory;
    const char *last = last_part(path);
    add_alias(matcher, ALIAS_PATH, path, column);
    add_alias(matcher, ALIAS_FILE_NAME, last, column);
    add_alias(matcher, ALIAS_BARE_NAME, sample_name_of_path(memory, path), column);
    for (const char *part = path; part < last; part += strcspn(part, "/\\") + 1) {
        add_alias(matcher, ALIAS_PATH_PART, first_bytes(memory, part, strcspn(part, "/\\")),
                  column);
    }
    /* S1 is not S1.2, whose second part is a number. */
    for (const char *dot = strchr(last, '.'); dot && dot - last < LONGEST_NAME;
         dot = strchr(dot + 1, '.')) {
        if (dot[1] && !isdigit((unsigned char)dot[1])) {
            add_alias(matcher, ALIAS_PATH_PART, first_bytes(memory, last, (size_t)(dot - last)),
                      column);
        }
    }
}

static bool is_separator(char character)
{
    return character && strchr("._- :/\\|", character);
}

/* How many bytes all the samples' headings start with, and end with. */
typedef struct {
    size_t start;
    size_t end;
} shared_text;

static shared_text find_shared_text(const count_column *columns, size_t count)
{
    const char *first = NULL;
    shared_text shared = {0};
    size_t samples = 0;
    for (const count_column *column = columns; column < columns + count; column++) {
        if (column->is_annotation) {
            continue;
        }
        const char *name = column->name;
        const size_t length = strlen(name);
        if (samples++ == 0) {
            first = name;
            shared = (shared_text){length, length};
        }
        shared_text own = {0};
        while (own.start < shared.start && name[own.start] == first[own.start]) {
            own.start++;
        }
        const char *first_end = first + strlen(first) - 1;
        while (own.end < shared.end && own.end < length &&
               name[length - 1 - own.end] == *(first_end - own.end)) {
            own.end++;
        }
        shared = own;
    }
    return samples > 1 ? shared : (shared_text){0};
}

/* Illumina's software makes WT_S3_L001_R1_001 of WT. */
static const char *without_illumina_ending(arena *memory, const char *name)
{
    for (const char *mark = strstr(name, "_S"); mark; mark = strstr(mark + 1, "_S")) {
        const char *rest = mark + 2 + strspn(mark + 2, "0123456789");
        if (rest > mark + 2 &&
            (!*rest || text_starts_with(rest, "_L0") || text_starts_with(rest, "_R"))) {
            return first_bytes(memory, name, (size_t)(mark - name));
        }
    }
    return name;
}

/* The heading without what a tool added: known endings, or whole words that all samples share. */
static void add_trimmed(sample_matcher *matcher, const char *name, shared_text shared,
                        size_t column)
{
    static const char *const endings[] = {"_count",     "_counts", "_reads",    "_read",
                                          "_readcount", "_raw",    "_expected", "_quant",
                                          "_trimmed",   ".dedup",  ".fastq",    ".fq"};
    arena *memory = matcher->memory;
    const char *bare =
        cut_endings(memory, sample_name_of_path(memory, name), endings, COUNT_OF(endings));
    add_alias(matcher, ALIAS_TRIMMED, bare, column);
    add_alias(matcher, ALIAS_TRIMMED, without_illumina_ending(memory, bare), column);
    const size_t length = strlen(name);
    for (size_t start = 0; start <= shared.start && length < LONGEST_NAME; start++) {
        if (start > 0 && !is_separator(name[start - 1])) {
            continue;
        }
        for (size_t end = length - shared.end; end <= length; end++) {
            if (end > start && (end == length || is_separator(name[end]))) {
                add_alias(matcher, ALIAS_TRIMMED, first_bytes(memory, name + start, end - start),
                          column);
            }
        }
    }
}

sample_matcher *sample_matcher_new(arena *memory, const count_column *columns, size_t count)
{
    sample_matcher *matcher = NEW(memory, sample_matcher, 1);
    matcher->memory = memory;
    const shared_text shared = find_shared_text(columns, count);
    for (size_t i = 0; i < count; i++) {
        const char *name = columns[i].name;
        add_alias(matcher, ALIAS_HEADING, name, i);
        add_alias(matcher, ALIAS_LOWER_CASE, in_lower_case(memory, name), i);
        if (columns[i].is_annotation) {
            continue;
        }
        add_alias(matcher, ALIAS_R_NAME, as_r_names(memory, name), i);
        add_trimmed(matcher, name, shared, i);
        if (is_path(name)) {
            add_path(matcher, name, i);
        }
        if (columns[i].path) {
            add_path(matcher, columns[i].path, i);
        }
    }
    for (alias_list *list = matcher->aliases; list < matcher->aliases + ALIAS_KINDS; list++) {
        list->index = name_index_new(memory, list->names, list->count);
    }
    return matcher;
}

static sample_match look_up(const alias_list *list, const char *name)
{
    const size_t *positions = NULL;
    const size_t count = name_index_find(&list->index, name, &positions);
    if (count == 0) {
        return (sample_match){.outcome = MATCH_NONE};
    }
    sample_match found = {.outcome = MATCH_ONE, .column = list->columns[positions[0]]};
    for (size_t i = 1; i < count && found.outcome == MATCH_ONE; i++) {
        found.rival = list->columns[positions[i]];
        found.outcome = found.rival == found.column ? MATCH_ONE : MATCH_SEVERAL;
    }
    return found;
}

sample_match sample_matcher_find(const sample_matcher *matcher, const char *name, const char *file)
{
    arena scratch = {0};
    sample_match found = {.outcome = MATCH_NONE};
    for (size_t i = 0; i < COUNT_OF(searches) && found.outcome == MATCH_NONE; i++) {
        const char *sought = searches[i].of_file ? file : name;
        if (*sought) {
            found =
                look_up(&matcher->aliases[searches[i].among], searches[i].spell(&scratch, sought));
        }
        /* Every sample's file may be called quant.sf, and then its name must tell. */
        if (searches[i].of_file && found.outcome == MATCH_SEVERAL) {
            found.outcome = MATCH_NONE;
        }
    }
    arena_free(&scratch);
    return found;
}
