#include "analysis/enrichment/collection.h"

#include "data/identifiers.h"
#include "io/gene_set_file.h"
#include "io/left_out.h"
#include "io/sheet_file.h"

#include <string.h>
#include <xxhash.h>

static void add_note(arena *memory, set_collection *all, const char *note)
{
    APPEND(memory, const char *, all->notes, all->note_count, note);
}

static identifier_table known_genes(arena *memory, const gene_evidence *results, const sheet *map)
{
    identifier_table known = {.memory = memory};
    for (size_t i = 0; i < results->all_genes; i++) {
        identifiers_add(&known, identifier_of(results->all_names[i]));
    }
    for (size_t i = 0; map && i < map->rows * map->columns; i++) {
        identifiers_add(&known, identifier_of(map->fields[i]));
    }
    return known;
}

static size_t count_genes(const char *genes)
{
    size_t count = 0;
    for (identifier next; identifier_next(&genes, "\t", &next);) {
        count++;
    }
    return count;
}

static bool is_one_word(const char *field)
{
    return *field && !strchr(field, ' ');
}

/* "na", the set's name and its size are usual descriptions, and each is also some gene's name. */
static bool may_start_undescribed(const sheet *sets, size_t set)
{
    const char *description = sheet_field(sets, set, SET_DESCRIPTION);
    double number = 0;
    const bool is_size = text_to_number(description, &number) &&
                         number == (double)count_genes(sheet_field(sets, set, SET_GENES));
    return is_one_word(description) && !is_size && !text_equal_ignoring_case(description, "na") &&
           !text_equal(description, sheet_field(sets, set, SET_NAME));
}

static void add_if_known(const identifier_table *known, identifier name, identifier_table *found)
{
    if (identifiers_find_in_any_case(known, name) != NO_IDENTIFIER) {
        identifiers_add(found, name);
    }
}

/* Whether the file's second column names about as many different genes as its third. */
static bool lacks_descriptions(arena *memory, const sheet *sets, const identifier_table *known)
{
    identifier_table second = {.memory = memory};
    identifier_table third = {.memory = memory};
    for (size_t set = 0; set < sets->rows; set++) {
        const char *genes = sheet_field(sets, set, SET_GENES);
        identifier first;
        if (identifier_next(&genes, "\t", &first)) {
            add_if_known(known, first, &third);
        }
        if (may_start_undescribed(sets, set)) {
            add_if_known(known, identifier_of(sheet_field(sets, set, SET_DESCRIPTION)), &second);
        }
    }
    return second.count > 0 && 2 * second.count >= third.count;
}

static void add_file(arena *memory, const sheet *file, const identifier_table *known,
                     set_collection *all)
{
    const bool is_undescribed = lacks_descriptions(memory, file, known);
    for (size_t set = 0; set < file->rows; set++) {
        const char **fields = all->sets.fields + all->sets.rows++ * SET_COLUMNS;
        memcpy(fields, file->fields + set * SET_COLUMNS, SET_COLUMNS * sizeof *fields);
        if (is_undescribed && is_one_word(fields[SET_DESCRIPTION])) {
            fields[SET_GENES] =
                text_format(memory, "%s\t%s", fields[SET_DESCRIPTION], fields[SET_GENES]);
            fields[SET_DESCRIPTION] = "";
        }
    }
    if (is_undescribed) {
        add_note(memory, all,
                 text_format(memory,
                             "%s has no descriptions, so its genes start in the second column",
                             file->path));
    }
}

/* The same for the same genes in any order. */
static uint64_t fingerprint_of(const char *genes)
{
    uint64_t sum = 0;
    for (identifier next; identifier_next(&genes, "\t", &next);) {
        sum += XXH3_64bits(next.chars, next.length);
    }
    return sum;
}

/* `number` is the last that this name has had. */
static const char *next_free_name(arena *memory, const name_index *taken, const char *name,
                                  size_t *number)
{
    const size_t *places = NULL;
    const char *numbered = NULL;
    do {
        numbered = text_format(memory, "%s (%zu)", name, ++*number);
    } while (name_index_find(taken, numbered, &places) > 0);
    return numbered;
}

typedef struct {
    const char **names;
    size_t count;
} name_list;

static void tell(arena *memory, const char *fate, name_list sets, set_collection *all)
{
    if (sets.count > 0) {
        add_note(
            memory, all,
            text_format(memory, "%s: %s", fate, names_in_brief(memory, sets.names, sets.count)));
    }
}

static void settle_repeats(arena *memory, set_collection *all)
{
    sheet *sets = &all->sets;
    const name_index names = sheet_index(memory, sets, SET_NAME);
    uint64_t *fingerprints = NEW(memory, uint64_t, sets->rows);
    size_t *last_number = NEW(memory, size_t, sets->rows); /* by the first set of each name */
    size_t *kept = NEW(memory, size_t, sets->rows);
    size_t kept_count = 0;
    name_list copies = {0};
    name_list renamed = {0};
    for (size_t set = 0; set < sets->rows; set++) {
        const char **name = &sets->fields[set * SET_COLUMNS + SET_NAME];
        const size_t *namesakes = NULL;
        if (name_index_find(&names, *name, &namesakes) > 1) {
            fingerprints[set] = fingerprint_of(sheet_field(sets, set, SET_GENES));
        }
        const size_t *twin = namesakes;
        while (fingerprints[*twin] != fingerprints[set]) {
            twin++;
        }
        if (*twin < set) {
            APPEND(memory, const char *, copies.names, copies.count, *name);
            continue;
        }
        if (*namesakes < set) {
            *name = next_free_name(memory, &names, *name, &last_number[*namesakes]);
            APPEND(memory, const char *, renamed.names, renamed.count, *name);
        } else {
            last_number[set] = 1;
        }
        kept[kept_count++] = set;
    }
    *sets = sheet_select(memory, sets, kept, kept_count);
    tell(memory, "a set that is listed again is tested once", copies, all);
    tell(memory, "a set that has an earlier one's name, but other genes, gets a number", renamed,
         all);
}

set_collection collection_join(arena *memory, const sheet *files, size_t file_count,
                               const gene_evidence *results, const sheet *map)
{
    size_t total = 0;
    for (size_t i = 0; i < file_count; i++) {
        total += files[i].rows;
    }
    set_collection all = {.sets = sheet_new(memory, total, gene_set_columns, SET_COLUMNS)};
    all.sets.rows = 0;
    const identifier_table known = known_genes(memory, results, map);
    for (size_t i = 0; i < file_count; i++) {
        add_file(memory, &files[i], &known, &all);
    }
    settle_repeats(memory, &all);
    return all;
}
