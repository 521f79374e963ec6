#include "store/merge.h"

#include "base/system/files.h"
#include "store/gene_table.h"

sql_table merge_signature(arena *memory, const store *results)
{
    return database_query(
        memory, results->db,
        "SELECT method || ' on ' || scenario AS pair, identity,"
        "  replicates || ' replicates' AS replicates,"
        "  keep_replicates || ' kept, gene_metrics '"
        "    || (SELECT value FROM experiment WHERE key = 'gene_metrics') AS kept,"
        "  coalesce((SELECT 'the search ' || substr(value, 1, 8) FROM experiment"
        "    WHERE key = 'search'), 'no search') AS search"
        "  FROM current_records JOIN records ON id = record ORDER BY pair",
        BIND_NOTHING);
}

sql_table merge_records(arena *memory, const store *results)
{
    return database_query(memory, results->db,
                          "SELECT method || ' on ' || scenario AS pair, record"
                          "  FROM current_records ORDER BY pair",
                          BIND_NOTHING);
}

static const char *entry_of(const sql_table *signature, size_t row, const char *column)
{
    return row < signature->rows ? sql_get(signature, row, column)->text : "nothing more";
}

status merge_check(const sql_table *first, const char *first_folder, const sql_table *second,
                   const char *second_folder, problem *why)
{
    for (size_t row = 0; row < first->rows || row < second->rows; row++) {
        for (size_t column = 0; column < first->columns; column++) {
            const char *name = first->names[column];
            const char *one = entry_of(first, row, name);
            const char *other = entry_of(second, row, name);
            if (text_equal(one, other)) {
                continue;
            }
            return text_equal(name, "identity")
                       ? BAD_INPUT(why, NOWHERE,
                                   "%s and %s hold different experiments: the seed, an option, an "
                                   "input file or the version differs for %s",
                                   first_folder, second_folder, entry_of(first, row, "pair"))
                       : BAD_INPUT(why, NOWHERE,
                                   "%s and %s hold different experiments: one has %s, the other %s",
                                   first_folder, second_folder, one, other);
        }
    }
    return STATUS_OK;
}

static const char copy_plan[] =
    "INSERT INTO main.experiment SELECT * FROM part.experiment WHERE key != 'shard';"
    "INSERT INTO main.inputs SELECT * FROM part.inputs;"
    "INSERT INTO main.plan_scenarios SELECT * FROM part.plan_scenarios;"
    "INSERT INTO main.plan_parameters SELECT * FROM part.plan_parameters;"
    "INSERT INTO main.plan_points SELECT * FROM part.plan_points;"
    "INSERT INTO main.plan_methods SELECT * FROM part.plan_methods;"
    "INSERT INTO main.function_sources SELECT * FROM part.function_sources;"
    "INSERT INTO main.search_keys SELECT * FROM part.search_keys;"
    "INSERT INTO main.gene_counts SELECT * FROM part.gene_counts;"
    "INSERT INTO main.sample_map SELECT * FROM part.sample_map;"
    "INSERT INTO main.dataset_quantiles SELECT * FROM part.dataset_quantiles;"
    "INSERT OR IGNORE INTO main.records (identity, fit)"
    "  SELECT identity, fit FROM part.plan_records JOIN part.records ON id = record;"
    "INSERT INTO main.plan_records SELECT scenario, method, ours.id, left_out FROM "
    "part.plan_records"
    "  LEFT JOIN part.records theirs ON theirs.id = record LEFT JOIN main.records ours USING "
    "(identity);";

#define WITH_OUR_MEASURES                                                                          \
    "  CROSS JOIN part.measures m ON m.id = measure"                                               \
    "  CROSS JOIN main.measures ours ON ours.metric = m.metric AND ours.threshold IS m.threshold;"

/* Of two records of a task, the first stays unless the second succeeded and holds more. */
static const char copy_tasks[] =
    "CREATE TEMP TABLE taken AS SELECT t.id AS theirs, ours.id AS record, t.replicate, NULL AS task"
    "  FROM (SELECT record, max(replicates) AS replicates FROM part.current_records GROUP BY "
    "record) c"
    "  JOIN part.tasks t ON t.record = c.record AND t.replicate <= c.replicates"
    "  JOIN part.records p ON p.id = c.record JOIN main.records ours USING (identity)"
    "  LEFT JOIN main.tasks had ON had.record = ours.id AND had.replicate = t.replicate"
    "  WHERE t.id NOT IN (SELECT task FROM part.waiting_tasks)"
    "  AND (had.id IS NULL OR (t.status = 'ok' AND (had.status != 'ok'"
    "    OR t.has_genes > had.has_genes"
    "    OR (t.id IN (SELECT task FROM part.task_pvalues)"
    "      AND had.id NOT IN (SELECT task FROM main.task_pvalues)))));"
    "DELETE FROM main.tasks WHERE (record, replicate) IN (SELECT record, replicate FROM taken);"
    "INSERT INTO main.tasks"
    "  SELECT NULL, k.record, k.replicate, status, message, seconds, has_genes, answer,"
    "    program_version, peak_bytes"
    "  FROM taken k JOIN part.tasks ON id = theirs;"
    "UPDATE taken SET task ="
    "  (SELECT id FROM main.tasks t WHERE t.record = taken.record AND t.replicate = "
    "taken.replicate);"
    "UPDATE main.records SET gene_names ="
    "  (SELECT gene_names FROM part.records p WHERE p.identity = records.identity)"
    "  WHERE gene_names IS NULL;"
    "INSERT INTO main.measures (metric, threshold) SELECT metric, threshold FROM part.measures"
    "  EXCEPT SELECT metric, threshold FROM main.measures;"
    "INSERT INTO main.task_values SELECT k.task, ours.id, value FROM taken k"
    "  CROSS JOIN part.task_values v ON v.task = theirs" WITH_OUR_MEASURES
    "INSERT INTO main.task_type_values SELECT k.task, cell_type, ours.id, value FROM taken k"
    "  CROSS JOIN part.task_type_values v ON v.task = theirs" WITH_OUR_MEASURES
    "INSERT OR IGNORE INTO main.answers SELECT * FROM part.answers"
    "  WHERE digest IN (SELECT answer FROM taken JOIN part.tasks ON id = theirs);"
    "INSERT INTO main.unconfirmed SELECT k.task, kind, digest, turn"
    "  FROM taken k JOIN part.unconfirmed u ON u.task = theirs;"
    /* Without an answer to the first replicate, nothing showed the part's version. */
    "INSERT OR IGNORE INTO main.unconfirmed SELECT k.task, 'answer', answer, 0"
    "  FROM taken k JOIN part.tasks t ON id = theirs WHERE answer NOT NULL AND NOT EXISTS"
    "    (SELECT 1 FROM part.tasks WHERE record = t.record AND replicate = 1 AND answer NOT NULL);"
    "INSERT INTO main.task_details SELECT k.task, slot, name"
    "  FROM taken k JOIN part.task_details d ON d.task = theirs;"
    "INSERT INTO main.task_profiles SELECT k.task, rank, gene, position, sample, count, condition"
    "  FROM taken k JOIN part.task_profiles p ON p.task = theirs;"
    "INSERT INTO main.task_pvalues SELECT k.task, pvalues, calls"
    "  FROM taken k JOIN part.task_pvalues p ON p.task = theirs;";

/* A shard's findings replace its earlier ones. Probes stay behind, as a search that is not sharded
 * would ask for others. */
#define OF_ENDED_SHARDS " WHERE (shard, shards) IN (SELECT * FROM part.search_ended);"
static const char copy_search[] =
    "DELETE FROM main.search_failures" OF_ENDED_SHARDS
    "DELETE FROM main.search_efforts" OF_ENDED_SHARDS
    "DELETE FROM main.search_onsets WHERE failure NOT IN (SELECT id FROM main.search_failures);"
    "INSERT OR IGNORE INTO main.search_failures SELECT * FROM part.search_failures;"
    "INSERT OR IGNORE INTO main.search_onsets SELECT * FROM part.search_onsets;"
    "INSERT OR IGNORE INTO main.search_efforts SELECT * FROM part.search_efforts;"
    "INSERT OR IGNORE INTO main.search_ended SELECT * FROM part.search_ended;";

static void copy_genes(arena *memory, database *db, size_t slots)
{
    gene_table_grow(db, slots);
    const char *columns = gene_table_columns(memory, slots);
    database_script(db,
                    text_format(memory,
                                "INSERT INTO main.task_genes (task, %s) SELECT k.task, %s"
                                "  FROM taken k CROSS JOIN part.task_genes g ON g.task = theirs",
                                columns, columns));
}

static void copy_input_tables(arena *memory, database *db)
{
    const sql_table tables = database_query(
        memory, db,
        "SELECT sql || iif(type = 'table',"
        "    printf('; INSERT INTO main.\"%w\" SELECT * FROM part.\"%w\"', name, name), '') AS "
        "script"
        "  FROM part.sqlite_master WHERE tbl_name GLOB 'input_*' AND type IN ('table', 'index')"
        "  ORDER BY type DESC",
        BIND_NOTHING);
    for (size_t i = 0; i < tables.rows; i++) {
        database_script(db, sql_get(&tables, i, "script")->text);
    }
}

static void begin_with(database *db, const store *part)
{
    database_attach(db, part->db, "part");
    database_script(db, "BEGIN");
}

static status finish_with(database *db, const store *part, problem *why)
{
    TRY(database_check(part->db, why));
    database_script(db, "COMMIT; DETACH part");
    return database_check(db, why);
}

status merge_plan(store *merged, const store *part, problem *why)
{
    database *db = merged->db;
    arena scratch = {0};
    begin_with(db, part);
    store_clear_plan(merged);
    database_script(db, copy_plan);
    copy_input_tables(&scratch, db);
    arena_free(&scratch);
    return finish_with(db, part, why);
}

status merge_store(store *merged, const store *part, problem *why)
{
    database *db = merged->db;
    arena scratch = {0};
    begin_with(db, part);
    database_script(db, copy_tasks);
    database_script(db, copy_search);
    copy_genes(&scratch, db, gene_table_slots(part->db));
    database_script(db, "DROP TABLE taken; DELETE FROM main.check_results;"
                        "DELETE FROM main.experiment WHERE key = 'shard'");
    arena_free(&scratch);
    return finish_with(db, part, why);
}

const char *merge_describe_missing(arena *memory, const store *merged)
{
    enum {
        MOST_LINES = 8,
        MOST_NUMBERS = 60
    };
    const sql_table missing = database_query(
        memory, merged->db,
        "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers"
        "    WHERE n < (SELECT max(replicates) FROM plan_scenarios))"
        "SELECT scenario, group_concat(n, ', ') AS replicates, sum(sum(tasks)) OVER () AS all_tasks"
        "  FROM (SELECT scenario, scenario_id, n, count(*) AS tasks"
        "    FROM current_records c JOIN numbers ON n <= replicates"
        "    WHERE NOT EXISTS (SELECT 1 FROM tasks t WHERE t.record = c.record AND replicate = n)"
        "    GROUP BY scenario_id, n)"
        "  GROUP BY scenario_id",
        BIND_NOTHING);
    if (missing.rows == 0) {
        return NULL;
    }
    text words = text_start(memory);
    text_add_format(&words, "%s tasks are missing:", sql_get(&missing, 0, "all_tasks")->text);
    for (size_t i = 0; i < missing.rows && i < MOST_LINES; i++) {
        const sql_value *numbers = sql_get(&missing, i, "replicates");
        text_add_format(&words, "\n  %s, replicates %.*s%s", sql_get(&missing, i, "scenario")->text,
                        MOST_NUMBERS, numbers->text, numbers->bytes > MOST_NUMBERS ? "..." : "");
    }
    text_add(&words, missing.rows > MOST_LINES ? "\n  and more scenarios" : "");
    return words.chars;
}
