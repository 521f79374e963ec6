#include "store/gene_table.h"

static bool has_column(database *db, const char *name)
{
    return database_run(db, "SELECT 1 FROM pragma_table_info('task_genes', 'main') WHERE name = ?",
                        BIND(sql_text(name)));
}

bool gene_table_is_current(database *db)
{
    bool has_all = true;
    for (size_t i = 0; i < STANDARD_COLUMN_COUNT; i++) {
        has_all = has_all && has_column(db, standard_columns[i].name);
    }
    return has_all;
}

size_t gene_table_slots(database *db)
{
    return (size_t)database_run(
        db,
        "SELECT count(*) FROM pragma_table_info('task_genes', 'main') WHERE name GLOB 'd[1-9]*'",
        BIND_NOTHING);
}

static void add_standard_names(text *sql, bool those_last)
{
    for (size_t i = 0; i < STANDARD_COLUMN_COUNT; i++) {
        if (standard_columns[i].comes_last == those_last) {
            text_add_format(sql, ", %s", standard_columns[i].name);
        }
    }
}

static void add_results_view(text *sql, const char *name)
{
    text_add_format(
        sql, "CREATE VIEW %s AS SELECT scenario, replicate, method, gene, de, true_log2fc", name);
    add_standard_names(sql, false);
    text_add(sql, ", status");
    add_standard_names(sql, true);
    text_add(sql, ", cell_type FROM kept_tasks JOIN task_genes USING (task);");
}

void gene_table_make_views(arena *memory, database *db)
{
    text sql = text_start(memory);
    text_add(&sql, "DROP VIEW IF EXISTS main.gene_results;");
    add_results_view(&sql, "gene_results");
    text_add(&sql, "DROP VIEW IF EXISTS main.gene_details; CREATE VIEW gene_details AS"
                   " SELECT scenario, replicate, method, gene, name, CASE slot");
    const size_t slots = gene_table_slots(db);
    for (size_t slot = 1; slot <= slots; slot++) {
        text_add_format(&sql, " WHEN %zu THEN d%zu", slot, slot);
    }
    text_add(&sql, " END AS value, cell_type"
                   " FROM kept_tasks JOIN task_details USING (task) JOIN task_genes USING (task)");
    database_script(db, sql.chars);
}

void gene_table_grow(database *db, size_t slots)
{
    arena scratch = {0};
    text sql = text_start(&scratch);
    for (size_t i = 0; i < STANDARD_COLUMN_COUNT; i++) {
        const char *name = standard_columns[i].name;
        if (!has_column(db, name)) {
            text_add_format(&sql, "ALTER TABLE main.task_genes ADD COLUMN %s REAL;", name);
        }
    }
    for (size_t slot = gene_table_slots(db) + 1; slot <= slots; slot++) {
        text_add_format(&sql, "ALTER TABLE main.task_genes ADD COLUMN d%zu REAL;", slot);
    }
    if (sql.length > 0) {
        database_script(db, sql.chars);
        gene_table_make_views(&scratch, db);
    }
    arena_free(&scratch);
}

const char *gene_table_columns(arena *memory, size_t slots)
{
    text names = text_start(memory);
    text_add(&names, "position, gene, cell_type, de, true_log2fc, status");
    for (size_t i = 0; i < STANDARD_COLUMN_COUNT; i++) {
        text_add_format(&names, ", %s", standard_columns[i].name);
    }
    for (size_t slot = 1; slot <= slots; slot++) {
        text_add_format(&names, ", d%zu", slot);
    }
    return names.chars;
}

static void name_slots(database *db, int64_t task, const gene_results *genes)
{
    if (genes->extra_count > gene_table_slots(db)) {
        gene_table_grow(db, genes->extra_count);
    }
    for (size_t i = 0; i < genes->extra_count; i++) {
        database_run(db, "INSERT INTO task_details VALUES (?, ?, ?)",
                     BIND(sql_integer(task), sql_size(i + 1), sql_text(genes->extras[i].name)));
    }
}

static const char *insertion(arena *memory, size_t slots, size_t values)
{
    text sql = text_start(memory);
    text_add_format(&sql, "INSERT INTO task_genes (task, %s) VALUES (?",
                    gene_table_columns(memory, slots));
    for (size_t i = 1; i < values; i++) {
        text_add(&sql, ",?");
    }
    text_add(&sql, ")");
    return sql.chars;
}

static void add_rows(database *db, int64_t task, const scored_genes *scored,
                     const gene_results *genes, size_t slots)
{
    /* In the order of gene_table_columns. */
    enum {
        TASK,
        POSITION,
        GENE,
        CELL_TYPE,
        DE,
        TRUE_LOG2FC,
        GENE_STATUS,
        FIRST_STANDARD,
        FIRST_SLOT = FIRST_STANDARD + STANDARD_COLUMN_COUNT
    };
    arena scratch = {0};
    const size_t count = FIRST_SLOT + slots;
    const char *sql = insertion(&scratch, slots, count);
    const gene_truth *truth = &scored->truth;
    sql_value *row = NEW(&scratch, sql_value, count);
    row[TASK] = sql_integer(task);
    for (size_t gene = 0; gene < genes->genes; gene++) {
        row[POSITION] = sql_size(gene + 1);
        row[GENE] = sql_text(scored->names[gene]);
        row[CELL_TYPE] = sql_text(scored->cell_types[gene]);
        row[DE] = sql_real(truth_de(truth, gene));
        row[TRUE_LOG2FC] = sql_real(truth_log2fc(truth, gene));
        row[GENE_STATUS] = sql_text(genes->status[gene] ? genes->status[gene] : "ok");
        for (size_t i = 0; i < STANDARD_COLUMN_COUNT; i++) {
            row[FIRST_STANDARD + i] = sql_real(results_standard(genes, i)[gene]);
        }
        for (size_t i = 0; i < slots; i++) {
            row[FIRST_SLOT + i] = sql_real(genes->extras[i].values[gene]);
        }
        database_run(db, sql, (sql_arguments){row, count});
    }
    arena_free(&scratch);
}

void gene_table_add(database *db, int64_t task, const scored_genes *scored,
                    const gene_results *genes)
{
    name_slots(db, task, genes);
    add_rows(db, task, scored, genes, genes->extra_count);
}

void gene_table_of_one_task(arena *memory, database *db, scored_task task)
{
    text sql = text_start(memory);
    /* The column `de` is whole numbers, as in the store. */
    text_add(&sql, "BEGIN; CREATE TABLE kept_tasks (scenario, replicate, method, task);"
                   "CREATE TABLE task_genes (task, position, gene, cell_type, de INTEGER, "
                   "true_log2fc, status");
    add_standard_names(&sql, false);
    add_standard_names(&sql, true);
    text_add(&sql, ");");
    add_results_view(&sql, "genes");
    database_script(db, sql.chars);
    database_run(db, "INSERT INTO kept_tasks VALUES (?, ?, ?, 1)",
                 BIND(sql_text(task.scenario), sql_size(task.replicate), sql_text(task.method)));
    add_rows(db, 1, task.genes, task.results, 0);
}
