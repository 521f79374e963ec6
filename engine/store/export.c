#include "store/export.h"

#include "base/system/files.h"
#include "base/utf8.h"
#include "io/tsv.h"

#include <ctype.h>

#define NAME_OF(view, row) #view,
const char *const exported_views[] = {EXPORTED_VIEWS(NAME_OF) NULL};

typedef struct {
    FILE *file;
    sql_table heading;
    size_t rows;
    bool is_for_people;
} row_writer;

/* Exact, so that an export can stand for the store. */
static void write_number(FILE *file, const sql_value *field)
{
    arena scratch = {0};
    fputs(text_from_number(&scratch, field->real), file);
    arena_free(&scratch);
}

static void write_tsv_row(void *context, const sql_value *row)
{
    const row_writer *writer = context;
    context_check();
    for (size_t i = 0; i < writer->heading.columns; i++) {
        if (isfinite(row[i].real)) {
            write_number(writer->file, &row[i]);
        } else if (row[i].type == SQL_NULL) {
            fputs("NA", writer->file);
        } else if (row[i].type == SQL_REAL) {
            fputs(row[i].real > 0 ? "Inf" : "-Inf", writer->file);
        } else if (writer->is_for_people) {
            tsv_write_for_people(writer->file, row[i].text);
        } else {
            tsv_write_text(writer->file, row[i].text);
        }
        fputc(i + 1 < writer->heading.columns ? '\t' : '\n', writer->file);
    }
}

/* SQLite passes on bytes that are not UTF-8. */
static void write_valid_text(FILE *file, const char *string)
{
    arena scratch = {0};
    fputs(utf8_is_valid(string) ? string : utf8_repair(&scratch, string), file);
    arena_free(&scratch);
}

/* Its texts are JSON already. */
static void write_json_row(void *context, const sql_value *row)
{
    row_writer *writer = context;
    context_check();
    fputs(writer->rows++ ? ",\n{" : "\n{", writer->file);
    for (size_t i = 0; i < writer->heading.columns; i++) {
        fprintf(writer->file, "%s\"%s\": ", i ? ", " : "", writer->heading.names[i]);
        if (isfinite(row[i].real)) {
            write_number(writer->file, &row[i]);
        } else if (row[i].type == SQL_TEXT) {
            write_valid_text(writer->file, row[i].text);
        } else {
            fputs("null", writer->file);
        }
    }
    fputc('}', writer->file);
}

static row_writer writer_for(arena *memory, database *db, const char *sql, sql_arguments arguments,
                             FILE *file)
{
    return (row_writer){
        .file = file,
        .heading = database_query(
            memory, db, text_format(memory, "SELECT * FROM (%s) LIMIT 0", sql), arguments)};
}

typedef struct {
    const char *sql;
    sql_arguments arguments;
    bool is_for_people;
} table_query;

static status write_table(arena *memory, const store *results, table_query query, output *out,
                          problem *why)
{
    row_writer writer = writer_for(memory, results->db, query.sql, query.arguments, out->file);
    writer.is_for_people = query.is_for_people;
    tsv_write_row(out->file, writer.heading.names, writer.heading.columns);
    database_visit(results->db, query.sql, query.arguments, write_tsv_row, &writer);
    return database_check(results->db, why);
}

static status write_into(output_folder *folder, const char *name, const store *results,
                         table_query query, problem *why)
{
    output *out = NULL;
    TRY(output_folder_start(folder, name, &out, why));
    TRY(write_table(folder->memory, results, query, out, why));
    return output_folder_finish(folder, name, out, why);
}

static table_query query_of_view(arena *memory, const char *view)
{
    return (table_query){.sql = text_format(memory, "SELECT * FROM main.%s", view),
                         .is_for_people = true};
}

status export_view(arena *memory, const store *results, const char *view, const char *path,
                   problem *why)
{
    output *out = NULL;
    TRY(output_open(memory, path, &out, why));
    TRY(write_table(memory, results, query_of_view(memory, view), out, why));
    return output_close(out, why);
}

status export_tables(const store *results, output_folder *folder, problem *why)
{
    arena *memory = folder->memory;
    for (const char *const *view = exported_views; *view; view++) {
        TRY(output_folder_check(folder, text_format(memory, "%s.tsv", *view), why));
    }
    for (const char *const *view = exported_views; *view; view++) {
        TRY(write_into(folder, text_format(memory, "%s.tsv", *view), results,
                       query_of_view(memory, *view), why));
    }
    return STATUS_OK;
}

/* SQLite quotes the texts. Numbers stay numbers, as its JSON would round them to 15 digits. */
static const char *json_query_of_view(arena *memory, database *db, const char *view)
{
    const sql_table columns = database_query(
        memory, db,
        "SELECT printf('iif(typeof(\"%w\") = ''text'', json_quote(\"%w\"), \"%w\") AS \"%w\"',"
        "  name, name, name, name) AS term FROM pragma_table_info(?, 'main') ORDER BY cid",
        BIND(sql_text(view)));
    text sql = text_start(memory);
    for (size_t i = 0; i < columns.rows; i++) {
        text_add_format(&sql, "%s %s", i ? "," : "SELECT", sql_get(&columns, i, "term")->text);
    }
    text_add_format(&sql, " FROM main.%s", view);
    return sql.chars;
}

status export_json(arena *memory, const store *results, const char *view, const char *path,
                   problem *why)
{
    const char *const *views = view ? (const char *const[]){view, NULL} : exported_views;
    output *out = NULL;
    TRY(output_open(memory, path, &out, why));
    for (size_t i = 0; views[i]; i++) {
        const char *sql = json_query_of_view(memory, results->db, views[i]);
        row_writer writer = writer_for(memory, results->db, sql, BIND_NOTHING, out->file);
        fprintf(out->file, "%s\"%s\": [", i ? ",\n" : "{", views[i]);
        database_visit(results->db, sql, BIND_NOTHING, write_json_row, &writer);
        fputs("\n]", out->file);
    }
    fputs("}\n", out->file);
    TRY(database_check(results->db, why));
    return output_close(out, why);
}

static const char *folder_name(arena *memory, const sql_value *id, const char *scenario_name)
{
    char *name = text_format(memory, "%s-%.200s", id->text, scenario_name);
    for (char *c = name; *c; c++) {
        *c = isalnum((unsigned char)*c) || *c == '.' || *c == '=' || *c == '_' ? *c : '-';
    }
    return name;
}

/* iCOBRA needs names that differ, so a repeated one gets its row number. */
#define FEATURE                                                                                    \
    "coalesce(cell_type || ':', '') || gene || iif(row_number() OVER"                              \
    " (PARTITION BY cell_type, gene ORDER BY position) > 1, '#' || position, '') AS feature"

/* iCOBRA's three columns of each method that has them. It takes a method's name to end at the first
 * colon. */
static const char icobra_columns[] =
    "SELECT printf(', (SELECT %s FROM task_genes WHERE task = %d AND position = g.position)'"
    "    || ' AS \"%w:%s\"', column1, task, replace(method, ':', ';'), column2) AS term"
    "  FROM kept_tasks JOIN plan_methods ON label = method,"
    "    (VALUES ('pvalue', 'P', 1), ('padj', 'adjP', 2), ('score', 'score', 3))"
    "  WHERE scenario = ? AND replicate = ?"
    "    AND EXISTS (SELECT 1 FROM task_genes t WHERE t.task = kept_tasks.task"
    "      AND CASE column3 WHEN 1 THEN pvalue WHEN 2 THEN padj ELSE score END NOT NULL)"
    "  ORDER BY id, column3";

static status export_dataset(const store *results, output_folder *root, const sql_table *datasets,
                             size_t row, problem *why)
{
    arena *memory = root->memory;
    const sql_value *scenario_name = sql_get(datasets, row, "scenario");
    const sql_value *replicate = sql_get(datasets, row, "replicate");
    const sql_value *any_task = sql_get(datasets, row, "task");
    const char *folder = text_format(
        memory, "%s/replicate-%s",
        folder_name(memory, sql_get(datasets, row, "id"), scenario_name->text), replicate->text);
    const sql_table columns =
        database_query(memory, results->db, icobra_columns, BIND(*scenario_name, *replicate));
    text sql = text_start(memory);
    text_add(&sql, "SELECT " FEATURE);
    for (size_t i = 0; i < columns.rows; i++) {
        text_add(&sql, sql_get(&columns, i, "term")->text);
    }
    text_add(&sql, " FROM task_genes g WHERE task = ? ORDER BY position");
    const table_query answers = {.sql = sql.chars, .arguments = BIND(*any_task)};
    const table_query truth = {
        .sql =
            "SELECT " FEATURE
            ", de AS status, true_log2fc AS logFC FROM task_genes WHERE task = ? ORDER BY position",
        .arguments = BIND(*any_task)};
    TRY(write_into(root, path_join(memory, folder, "results.tsv"), results, answers, why));
    return write_into(root, path_join(memory, folder, "truth.tsv"), results, truth, why);
}

status export_icobra(const store *results, output_folder *folder, problem *why)
{
    arena *memory = folder->memory;
    const sql_table datasets = database_query(
        memory, results->db,
        "SELECT s.id, scenario, replicate, min(task) AS task"
        "  FROM kept_tasks JOIN plan_scenarios s ON name = scenario GROUP BY s.id, replicate",
        BIND_NOTHING);
    const int64_t all =
        database_run(results->db, "SELECT sum(replicates) FROM plan_scenarios", BIND_NOTHING);
    TRY(database_check(results->db, why));
    if (datasets.rows == 0) {
        return BAD_INPUT(why, IN_FILE(results->folder),
                         "no replicate kept its genes; run it again with %s keep_replicates=N",
                         option_name(memory, "set"));
    }
    for (size_t i = 0; i < datasets.rows; i++) {
        TRY(export_dataset(results, folder, &datasets, i, why));
    }
    TRY(output_folder_remove_old(folder, "*/replicate-*/*.tsv", why));
    notice("exported %zu of %jd datasets%s", datasets.rows, (intmax_t)all,
           (int64_t)datasets.rows < all
               ? "; the experiment's keep_replicates says how many keep their genes"
               : "");
    return STATUS_OK;
}
