#include "reports/experiment/labels.h"

#include "base/system/files.h"
#include "reports/experiment/facts.h"
#include "reports/experiment/queries.h"

#include <ctype.h>
#include <string.h>

/* An option that is not listed is called by its name, with spaces. */
typedef struct {
    const char *option;
    const char *title;          /* of an axis */
    const char *before, *after; /* a value, in a label */
} wording;

static const wording wordings[] = {
    {"group_sizes", "Samples in each group", "", ""},
    {"genes", "Genes", "", " genes"},
    {"de_genes", "DE genes", "", " DE genes"},
    {"de_share", "Share of DE genes", "DE share ", ""},
    {"de_above", "Least |log2 fold change| of a DE gene", "DE above ", ""},
    {"up_share", "Share of DE genes that go up", "share up ", ""},
    {"phi", "Dispersion φ", "φ ", ""},
    {"phi_ratio", "Dispersion in group A, relative to the others", "φ ratio ", ""},
    {"depth", "Depth, relative to the table's", "", "× depth"},
    {"counts", "Table", "", ""},
    {"preset", "Preset", "", ""},
    {"within", "Samples", "", ""}};

static wording wording_of(arena *memory, const char *option)
{
    for (size_t i = 0; i < COUNT_OF(wordings); i++) {
        if (text_equal(wordings[i].option, option)) {
            return wordings[i];
        }
    }
    char *name = text_copy(memory, option);
    for (char *gap = strchr(name, '_'); gap; gap = strchr(gap, '_')) {
        *gap = ' ';
        if (text_equal(gap, " sd")) {
            gap[1] = 'S';
            gap[2] = 'D';
        }
    }
    const char *before = text_format(memory, "%s ", name);
    name[0] = (char)toupper((unsigned char)name[0]);
    return (wording){option, name, before, ""};
}

/* These take a number or a distribution, and all but the fold change one for each group. */
static bool is_law(const char *option)
{
    static const char *const laws[] = {"mean", "dispersion", "phi", "shape", "fold_change", NULL};
    return text_is_among(option, laws);
}

static bool is_number(const char *written)
{
    double number = 0;
    return text_to_number(written, &number);
}

/* The store joins a list's items with x, which is in no number and no distribution's name. */
static word_list items_of(arena *memory, const char *option, const char *stored)
{
    word_list items = {0};
    bool are_numbers = true;
    for (const char *rest = stored; rest;) {
        const char *end = strchr(rest, 'x');
        const char *item = text_format(memory, "%.*s", (int)strcspn(rest, "x"), rest);
        APPEND(memory, const char *, items.words, items.count, item);
        are_numbers = are_numbers && is_number(item);
        rest = end ? end + 1 : NULL;
    }
    if (!are_numbers && !is_law(option)) {
        items.words[0] = stored;
        items.count = 1;
    }
    return items;
}

/* The store writes a map as sex:female,site:2. */
static const char *map_in_words(arena *memory, const char *stored)
{
    text words = text_start(memory);
    for (const char *c = stored; *c; c++) {
        text_add_bytes(&words, c, 1);
        text_add(&words, strchr(":,", *c) ? " " : "");
    }
    return words.chars;
}

const char *value_in_words(arena *memory, const char *option, const char *stored)
{
    static const char *const maps[] = {"within", "reference_within", "baseline", NULL};
    static const char *const files[] = {"counts", "samples", "reference", "annotation", NULL};
    if (text_is_among(option, maps)) {
        return map_in_words(memory, stored);
    }
    if (text_is_among(option, files)) {
        return stored[0] == '/' ? path_name(memory, stored) : stored;
    }
    const word_list items = items_of(memory, option, stored);
    const bool is_by_group = text_equal(option, "group_sizes") || is_law(option);
    return is_by_group ? text_join(memory, items.words, items.count, " v ")
                       : list_in_words(memory, items, "and");
}

const char *value_in_prose(arena *memory, const char *option, const char *stored)
{
    if (!is_law(option)) {
        return value_in_words(memory, option, stored);
    }
    const word_list laws = items_of(memory, option, stored);
    for (size_t group = 0; group < laws.count; group++) {
        const char *law = laws.words[group];
        law = is_number(law) ? law : text_format(memory, "drawn from %s", law);
        laws.words[group] =
            laws.count > 1 ? text_format(memory, "%s in group %c", law, 'A' + (int)group) : law;
    }
    return list_in_words(memory, laws, "and");
}

void labels_prepare(arena *memory, database *db)
{
    database_script(db, tables_value_words_sql);
    const sql_table values = database_query(memory, db, distinct_values_sql, BIND_NOTHING);
    for (size_t row = 0; row < values.rows; row++) {
        const char *option = sql_get(&values, row, "name")->text;
        const sql_value *stored = sql_get(&values, row, "value");
        const wording said = wording_of(memory, option);
        const char *words = value_in_words(memory, option, stored->text);
        database_run(db, "INSERT INTO value_words VALUES (?, ?, ?, ?, ?)",
                     BIND(sql_text(option), *stored, sql_text(said.title), sql_text(words),
                          sql_text(text_format(memory, "%s%s%s", said.before, words, said.after))));
    }
    database_script(db, tables_scenario_labels_sql);
}
