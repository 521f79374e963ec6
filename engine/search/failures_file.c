#include "search/search.h"

#include "base/system/files.h"
#include "config/yaml_tree.h"

#include <string.h>

/* Both are absolute and free of links. Folders that share only the root do not move together. */
static const char *path_between(arena *memory, const char *start, const char *end)
{
    text path = text_start(memory);
    const char *within = path_join(memory, end, "");
    for (; !text_equal(start, "/"); start = path_folder(memory, start)) {
        if (text_starts_with(within, path_join(memory, start, ""))) {
            text_add_format(&path, "%s%s", path.length ? "" : ".", end + strlen(start));
            return path.chars;
        }
        text_add(&path, path.length ? "/.." : "..");
    }
    return end;
}

static const char *number_in(arena *memory, const sql_table *rows, size_t row, const char *column)
{
    const double number = sql_get(rows, row, column)->real;
    return isnan(number) ? NULL : text_from_number(memory, number);
}

/* A method that gives no result, or neglects most genes, fails any check. */
static const value *check_of(arena *memory, const sql_table *failures, size_t row)
{
    const char *metric = sql_get(failures, row, "metric")->text;
    const bool gave_nothing = metric_is_of_search(metric);
    value *check = value_new(memory, VALUE_MAP, NOWHERE);
    value_add_text(memory, check, "scenario", sql_get(failures, row, "scenario")->text);
    value_add_text(memory, check, "method", sql_get(failures, row, "method")->text);
    value_add_text(memory, check, "metric", gave_nothing ? metric_name(METRIC_untested) : metric);
    value_add_text(memory, check, "threshold", number_in(memory, failures, row, "threshold"));
    value_add_text(memory, check, "at_least", number_in(memory, failures, row, "at_least"));
    value_add_text(memory, check, "at_most",
                   gave_nothing ? "1" : number_in(memory, failures, row, "at_most"));
    return check;
}

/* Failures in one scenario share it. */
static const value *scenario_of(arena *memory, const sql_table *failures, size_t row,
                                const value *entry)
{
    const char *name = sql_get(failures, row, "scenario")->text;
    value *methods = value_new(memory, VALUE_LIST, NOWHERE);
    name_set labels = {0};
    double replicates = 0;
    for (size_t i = row; i < failures->rows; i++) {
        if (text_equal(sql_get(failures, i, "scenario")->text, name)) {
            name_set_add(memory, &labels, sql_get(failures, i, "method")->text);
            replicates = fmax(replicates, sql_get(failures, i, "replicates")->real);
        }
    }
    for (size_t i = 0; i < labels.count; i++) {
        value_append(memory, methods, NULL, value_scalar(memory, labels.names[i], NOWHERE));
    }
    value *whole = value_new(memory, VALUE_MAP, NOWHERE);
    value_add_text(memory, whole, "name", name);
    entry = value_without(memory, entry, "replicates");
    for (size_t i = 0; i < entry->count; i++) {
        value_append(memory, whole, entry->entries[i].key, entry->entries[i].item);
    }
    value_add_text(memory, whole, "replicates", text_format(memory, "%.0f", replicates));
    value_add(memory, whole, "methods", methods);
    return whole;
}

static bool is_first_with(const sql_table *failures, size_t row, const char *column)
{
    size_t first = 0;
    while (
        !text_equal(sql_get(failures, first, column)->text, sql_get(failures, row, column)->text)) {
        first++;
    }
    return first == row;
}

static status add_failures(arena *memory, const sql_table *failures, value *root, problem *why)
{
    value *scenarios = value_new(memory, VALUE_LIST, NOWHERE);
    value *methods = value_new(memory, VALUE_LIST, NOWHERE);
    value *checks = value_new(memory, VALUE_LIST, NOWHERE);
    for (size_t row = 0; row < failures->rows; row++) {
        const value *entries = NULL;
        TRY(yaml_tree_parse(memory, STORE_FILE, sql_get(failures, row, "entries")->text, &entries,
                            why));
        if (is_first_with(failures, row, "scenario")) {
            value_append(memory, scenarios, NULL,
                         scenario_of(memory, failures, row, value_get(entries, "scenario")));
        }
        if (is_first_with(failures, row, "method")) {
            value_append(memory, methods, NULL, value_get(entries, "method"));
        }
        value_append(memory, checks, NULL, check_of(memory, failures, row));
    }
    value_add(memory, root, "scenarios", scenarios);
    value_add(memory, root, "methods", methods);
    value_add(memory, root, "checks", checks);
    return STATUS_OK;
}

static status write_failures(arena *memory, store *results, problem *why)
{
    database *db = results->db;
    const sql_table failures =
        database_query(memory, db, "SELECT * FROM distinct_failures", BIND_NOTHING);
    output_folder folder = output_folder_open(memory, results->folder);
    store_protect_inputs(results, &folder);
    TRY(database_check(db, why));
    if (failures.rows == 0) {
        return STATUS_OK;
    }
    const value *searched = NULL;
    TRY(yaml_tree_parse(memory, STORE_FILE, store_fact(memory, db, "yaml"), &searched, why));
    value *root = value_new(memory, VALUE_MAP, NOWHERE);
    value_add_text(memory, root, "name",
                   text_format(memory, "Failures in %s", store_fact(memory, db, "name")));
    value_add_text(memory, root, "seed", store_fact(memory, db, "seed"));
    value_add_text(memory, root, "keep_replicates", "0");
    value_add_text(memory, root, "relative_to",
                   path_between(memory, path_resolve(memory, results->folder),
                                store_fact(memory, db, "search_folder")));
    value_add(memory, root, "metrics", value_get(searched, "metrics"));
    TRY(add_failures(memory, &failures, root, why));
    text contents = text_start(memory);
    text_add(&contents, "# For 'debench check'. Each check fails until its method is mended.\n");
    text_add(&contents, yaml_tree_write(memory, root));
    return output_folder_write(&folder, FAILURES_FILE, &contents, why);
}

status search_write_failures(store *results, problem *why)
{
    arena scratch = {0};
    const status outcome = write_failures(&scratch, results, why);
    arena_free(&scratch);
    return outcome;
}
