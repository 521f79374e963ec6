#include "analysis/enrichment/gene_map.h"

#include "base/utf8.h"
#include "io/counts/count_headings.h"
#include "io/sheet_file.h"

#include <string.h>

/* What annotation tools put between several identifiers in one field. */
static const char several[] = ",;|/ ";

enum {
    EXAMPLES = 3
};

const char *identifiers_in_brief(arena *memory, const identifier_table *table)
{
    text words = text_start(memory);
    for (size_t i = 0; i < table->count && i < EXAMPLES; i++) {
        const int shown = (int)(table->known[i].length < 40 ? table->known[i].length : 40);
        text_add_format(&words, "%s'%.*s'", i ? ", " : "", shown, table->known[i].chars);
    }
    return utf8_repair(memory, words.chars);
}

/* A header that is taken for data maps no gene, but data taken for the header would be lost. Names
 * of genes cannot be told from headings, so the first row is kept as both. */
static sheet with_header_as_row(arena *memory, const sheet *map)
{
    sheet all = sheet_new(memory, map->rows + 1, map->column_names, map->columns);
    memcpy(all.fields, map->column_names, map->columns * sizeof *all.fields);
    memcpy(all.fields + map->columns, map->fields, map->rows * map->columns * sizeof *all.fields);
    all.path = map->path;
    return all;
}

status gene_map_read(arena *memory, const char *path, sheet *map, problem *why)
{
    static const char *const key_names[] = {"gene", "gene_id", NULL};
    row_list rows;
    sheet read;
    TRY(rows_read(memory, path, &rows, why));
    TRY(sheet_from_rows(
        memory, &rows, (sheet_clues){.key_names = key_names, .may_lack_header = true}, &read, why));
    *map = with_header_as_row(memory, &read);
    return STATUS_OK;
}

/* Lengths, positions and row numbers would match Entrez's numbers by chance. */
static bool may_hold_numbers(const sheet *map, size_t column)
{
    return map->columns == 2 || heading_suggests_identifiers(map->column_names[column]);
}

/* Takes the field whole if that is wanted, and otherwise its parts in turn. */
static bool next_in_field(const char **rest, const identifier_table *wanted, identifier *next)
{
    const bool is_whole =
        !strpbrk(*rest, several) ||
        identifiers_find_in_any_case(wanted, identifier_of(*rest)) != NO_IDENTIFIER;
    return identifier_next(rest, is_whole ? "" : several, next);
}

/* Which of the wanted identifiers a column has. */
typedef struct {
    bool *is_exact; /* by identifier: the column has it in the same letter case */
    size_t in_any_case;
    size_t exactly;
} column_matches;

static column_matches match_column(arena *memory, const sheet *map, size_t column,
                                   bool with_numbers, const identifier_table *wanted)
{
    bool *is_seen = NEW(memory, bool, wanted->count);
    column_matches matches = {.is_exact = NEW(memory, bool, wanted->count)};
    for (size_t i = 0; i < map->rows; i++) {
        const char *rest = sheet_field(map, i, column);
        for (identifier next; !field_is_missing(rest) && next_in_field(&rest, wanted, &next);) {
            const bool is_eligible =
                with_numbers || strspn(next.chars, "0123456789.") < next.length;
            const size_t found =
                is_eligible ? identifiers_find_in_any_case(wanted, next) : NO_IDENTIFIER;
            if (found != NO_IDENTIFIER) {
                is_seen[found] = true;
                matches.is_exact[found] |= identifiers_find(wanted, next) == found;
            }
        }
    }
    for (size_t i = 0; i < wanted->count; i++) {
        matches.in_any_case += is_seen[i];
        matches.exactly += matches.is_exact[i];
    }
    return matches;
}

/* An exact match counts twice, which tells the columns of a table of orthologues apart. */
static size_t merit_of(column_matches matches)
{
    return matches.in_any_case + matches.exactly;
}

/* One end of the translation. */
typedef struct {
    const char *option;
    const value *named; /* its column; may be NULL */
    const char *owner;
    const identifier_table *wanted;
    size_t column;
    column_matches matches;
} map_side;

/* Another letter case will do, unless the column also has the identifier as it is spelled. */
static size_t find_wanted(const map_side *side, identifier name)
{
    const size_t found = identifiers_find_in_any_case(side->wanted, name);
    return found != NO_IDENTIFIER && side->matches.is_exact[found]
               ? identifiers_find(side->wanted, name)
               : found;
}

static status choose_column(arena *memory, const sheet *map, const char *prefix, size_t taken,
                            map_side *side, problem *why)
{
    const char *examples = identifiers_in_brief(memory, side->wanted);
    if (side->named) {
        TRY(sheet_find_column(memory, map, side->named->text, side->named->at, &side->column, why));
        side->matches = match_column(memory, map, side->column, true, side->wanted);
        return side->matches.in_any_case > 0
                   ? STATUS_OK
                   : BAD_INPUT(why, IN_FILE(map->path),
                               "the column '%s' has none of the identifiers of %s, such as %s",
                               map->column_names[side->column], side->owner, examples);
    }
    for (size_t column = 0; column < map->columns; column++) {
        const column_matches matches =
            match_column(memory, map, column, may_hold_numbers(map, column), side->wanted);
        if (column != taken && merit_of(matches) > merit_of(side->matches)) {
            side->matches = matches;
            side->column = column;
        }
    }
    return side->matches.in_any_case > 0
               ? STATUS_OK
               : BAD_INPUT(why, IN_FILE(map->path),
                           "found no column with the identifiers of %s, such as %s; if the "
                           "map has one, name it with %s%s",
                           side->owner, examples, prefix, side->option);
}

static void translate_row(arena *memory, const sheet *map, size_t row, const map_side *from,
                          const map_side *to, translations *found)
{
    const char *sources = sheet_field(map, row, from->column);
    const char *targets = sheet_field(map, row, to->column);
    if (field_is_missing(targets) || text_equal(targets, "-") || text_equal(targets, "---")) {
        return;
    }
    for (identifier source; next_in_field(&sources, from->wanted, &source);) {
        const size_t name = find_wanted(from, source);
        const char *rest = targets;
        for (identifier target;
             name != NO_IDENTIFIER && next_in_field(&rest, to->wanted, &target);) {
            APPEND(memory, translation, found->items, found->count,
                   ((translation){name, find_wanted(to, target)}));
        }
    }
}

status gene_map_apply(arena *memory, const sheet *map, const enrichment_settings *settings,
                      const identifier_table *names, const identifier_table *listed,
                      translations *found, const char **route, problem *why)
{
    if (map->columns < 2) {
        return BAD_INPUT(
            why, IN_FILE(map->path),
            "a map needs two columns: the identifiers of the results, and of the sets");
    }
    map_side from = {
        .option = "from", .named = settings->from, .owner = "the results", .wanted = names};
    map_side to = {.option = "to", .named = settings->to, .owner = "the sets", .wanted = listed};
    TRY(choose_column(memory, map, settings->prefix, map->columns, &from, why));
    TRY(choose_column(memory, map, settings->prefix, from.column, &to, why));
    *found = (translations){0};
    for (size_t row = 0; row < map->rows; row++) {
        translate_row(memory, map, row, &from, &to, found);
    }
    *route = text_format(memory, "from '%s' to '%s'", map->column_names[from.column],
                         map->column_names[to.column]);
    return STATUS_OK;
}
