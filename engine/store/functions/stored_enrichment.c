#include "store/functions/stored_enrichment.h"

#include "config/yaml_tree.h"
#include "io/gene_set_file.h"

#include <string.h>

/* With the details that a gene-set test reads in analyze's table. */
static const char results_sql[] =
    "SELECT * FROM gene_results LEFT JOIN ("
    "  SELECT gene, max(iif(name = 'call', value, NULL)) AS call,"
    "         min(iif(name = 'call', NULL, value)) AS log2fc_least,"
    "         max(iif(name = 'call', NULL, value)) AS log2fc_most"
    "  FROM gene_details WHERE scenario = ?1 AND method = ?2 AND replicate = CAST(?3 AS INTEGER)"
    "    AND (name = 'call' OR name GLOB 'log2fc_*') GROUP BY gene) USING (gene)"
    " WHERE scenario = ?1 AND method = ?2 AND replicate = CAST(?3 AS INTEGER)";

static void finalize(void *held)
{
    sqlite3_stmt **statement = held;
    sqlite3_finalize(*statement);
    *statement = NULL;
}

/* SQLite's own text for a number drops its last digits. */
static const char *field_text(arena *memory, sqlite3_stmt *statement, int column)
{
    const int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_NULL) {
        return "";
    }
    if (type == SQLITE_FLOAT) {
        return text_format(memory, "%.17g", sqlite3_column_double(statement, column));
    }
    return text_copy(memory, memory_require((void *)sqlite3_column_text(statement, column)));
}

/* `values` are bound in order, and end with NULL. `name` stands for the rows in messages. */
static status select_sheet(arena *memory, sqlite3 *handle, const char *name, const char *sql,
                           const char *const *values, sheet *rows, problem *why)
{
    sqlite3_stmt **statement = GUARDED(memory, sqlite3_stmt *, finalize);
    int code = sqlite3_prepare_v2(handle, sql, -1, statement, NULL);
    for (int i = 0; code == SQLITE_OK && values && values[i]; i++) {
        code = sqlite3_bind_text(*statement, i + 1, values[i], -1, SQLITE_STATIC);
    }
    *rows = (sheet){.path = name};
    const int columns = sqlite3_column_count(*statement);
    for (int i = 0; i < columns; i++) {
        const char *heading = memory_require((void *)sqlite3_column_name(*statement, i));
        APPEND(memory, const char *, rows->column_names, rows->columns, text_copy(memory, heading));
    }
    size_t fields = 0;
    while ((code == SQLITE_OK || code == SQLITE_ROW) &&
           (code = sqlite3_step(*statement)) == SQLITE_ROW) {
        for (int i = 0; i < columns; i++) {
            APPEND(memory, const char *, rows->fields, fields, field_text(memory, *statement, i));
        }
        rows->rows++;
    }
    if (code == SQLITE_NOMEM) {
        context_abandon(STATUS_NO_MEMORY);
    }
    rows->lines = NEW(memory, size_t, rows->rows);
    const status outcome =
        code == SQLITE_DONE ? STATUS_OK : BAD_INPUT(why, NOWHERE, "%s", sqlite3_errmsg(handle));
    finalize(statement);
    return outcome;
}

/* Refuses a name that is not among those that `sql` gives. An empty store knows none yet. */
static status check_name(arena *memory, sqlite3 *handle, const char *kind, const char *name,
                         const char *sql, problem *why)
{
    sheet known;
    TRY(select_sheet(memory, handle, NULL, sql, NULL, &known, why));
    if (known.rows == 0 || text_find(name, known.fields, known.rows) < known.rows) {
        return STATUS_OK;
    }
    return BAD_INPUT(why, NOWHERE, "the experiment has no %s '%s'; %s", kind, name,
                     text_suggest(memory, name, known.fields, known.rows));
}

static status read_input(arena *memory, sqlite3 *handle, const char *name, sheet *rows,
                         problem *why)
{
    TRY(check_name(memory, handle, "table", name,
                   "SELECT substr(name, 7) FROM sqlite_master"
                   " WHERE type = 'table' AND name GLOB 'input_*'",
                   why));
    char sql[256];
    sqlite3_snprintf(sizeof sql, sql, "SELECT * FROM \"input_%w\" ORDER BY rowid", name);
    return select_sheet(memory, handle, text_format(memory, "the table '%s'", name), sql, NULL,
                        rows, why);
}

static status read_sets(arena *memory, sqlite3 *handle, const char *name, sheet *sets, problem *why)
{
    TRY(read_input(memory, handle, name, sets, why));
    bool is_sets = sets->columns == SET_COLUMNS;
    for (size_t i = 0; is_sets && i < SET_COLUMNS; i++) {
        is_sets = text_equal(sets->column_names[i], gene_set_columns[i]);
    }
    return is_sets ? STATUS_OK
                   : BAD_INPUT(why, NOWHERE,
                               "the table '%s' holds no gene sets; a file of them has a name that "
                               "ends in .gmt or .gmt.gz",
                               name);
}

static status read_genes(arena *memory, sqlite3 *handle, stored_question asked, sheet *genes,
                         problem *why)
{
    TRY(check_name(memory, handle, "scenario", asked.scenario, "SELECT name FROM plan_scenarios",
                   why));
    TRY(check_name(memory, handle, "method", asked.method, "SELECT label FROM plan_methods", why));
    TRY(select_sheet(
        memory, handle, text_format(memory, "%s on %s", asked.method, asked.scenario), results_sql,
        (const char *const[]){asked.scenario, asked.method, asked.replicate, NULL}, genes, why));
    genes->key = sheet_column(genes, "gene");
    return STATUS_OK;
}

status stored_enrichment(arena *memory, sqlite3 *handle, stored_question asked, enrichment *found,
                         problem *why)
{
    const char *braced = asked.options[strspn(asked.options, " \n")] == '{'
                             ? asked.options
                             : text_format(memory, "{%s}", asked.options);
    const value *written = NULL;
    enrichment_settings settings;
    TRY(yaml_tree_parse(memory, "its options", braced, &written, why));
    TRY(enrichment_settings_read(memory, written, SETS_ON_STORE, "", &settings, why));
    sheet genes;
    sheet sets;
    sheet map;
    TRY(read_sets(memory, handle, asked.sets, &sets, why));
    if (settings.map) {
        TRY(read_input(memory, handle, settings.map->text, &map, why));
    }
    TRY(read_genes(memory, handle, asked, &genes, why));
    *found = (enrichment){0};
    if (genes.rows == 0) {
        return STATUS_OK;
    }
    gene_evidence tested;
    TRY(evidence_read(memory, &genes, &settings, &tested, why));
    return enrichment_run(memory, &tested, (set_files){&sets, 1, settings.map ? &map : NULL},
                          &settings, found, why);
}
