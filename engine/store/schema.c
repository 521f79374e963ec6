#include "store/schema.h"

#include "base/system/files.h"
#include "engine/store/format.h"
#include "store/gene_table.h"

#include <arpa/inet.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    APPLICATION_ID = 0x64656265 /* "debe" */
};

/* By the format that each starts from. A released step never changes. */
static const char *const steps[] = {[1] = from_1_sql, [2] = from_2_sql};

static const int64_t latest = (int64_t)COUNT_OF(steps);

static status read_format(database *db, const char *path, int64_t *found, problem *why)
{
    const int64_t format = *found = database_run(db, "PRAGMA user_version", BIND_NOTHING);
    const bool is_ours = database_run(db, "PRAGMA application_id", BIND_NOTHING) == APPLICATION_ID;
    const bool is_empty = !database_run(db, "SELECT count(*) FROM sqlite_master", BIND_NOTHING);
    TRY(database_check(db, why));
    if (is_ours ? format < 1 : !is_empty || format != 0) {
        return BAD_INPUT(why, IN_FILE(path), "this database is not a debench store");
    }
    if (format > latest) {
        return BAD_INPUT(why, IN_FILE(path),
                         "the store has format %" PRId64 ", but this debench reads up to %" PRId64
                         "; use a newer debench",
                         format, latest);
    }
    return STATUS_OK;
}

bool schema_marks_file(const char *path)
{
    /* The start of SQLite's file header, whose numbers are big-endian. */
    struct {
        char magic[16];
        char other_fields[52];
        uint32_t application_id;
    } header;
    FILE *file = file_is_regular(path) ? fopen(path, "re") : NULL;
    if (!file) {
        return false;
    }
    const bool is_whole = fread(&header, sizeof header, 1, file) == 1;
    fclose(file);
    return is_whole && memcmp(header.magic, "SQLite format 3", sizeof header.magic) == 0 &&
           ntohl(header.application_id) == APPLICATION_ID;
}

status schema_is_current(database *db, const char *path, bool *is_current, problem *why)
{
    int64_t format = 0;
    TRY(read_format(db, path, &format, why));
    *is_current = format == latest && gene_table_is_current(db);
    return format > 0 ? STATUS_OK : BAD_INPUT(why, IN_FILE(path), "the store is empty");
}

/* SQLite alters no table while a view is broken, so all views are made anew. Those that are not
 * today's are the user's own, and come back as they were. */
static void upgrade(arena *memory, database *db, int64_t format)
{
    const sql_table views = database_query(memory, db,
                                           "SELECT name, printf('DROP VIEW \"%w\"', name) AS "
                                           "removal, sql FROM sqlite_master WHERE type = 'view'",
                                           BIND_NOTHING);
    for (size_t i = 0; i < views.rows; i++) {
        database_script(db, sql_get(&views, i, "removal")->text);
    }
    for (int64_t from = format; from > 0 && from < latest; from++) {
        database_script(db, steps[from]);
    }
    database_script(db, tables_sql);
    database_script(db, views_sql);
    gene_table_make_views(memory, db);
    for (size_t i = 0; i < views.rows; i++) {
        if (database_run(
                db, "SELECT ?1 != 'current_cells' AND ?1 NOT IN (SELECT name FROM sqlite_master)",
                BIND(*sql_get(&views, i, "name")))) {
            database_script(db, sql_get(&views, i, "sql")->text);
        }
    }
    database_script(db, text_format(memory,
                                    "PRAGMA application_id = %d; PRAGMA user_version = %" PRId64,
                                    APPLICATION_ID, latest));
}

status schema_prepare(database *db, const char *path, problem *why)
{
    int64_t format = 0;
    TRY(read_format(db, path, &format, why));
    database_prepare_writing(db);
    database_script(db, "BEGIN");
    if (format < latest) {
        arena scratch = {0};
        upgrade(&scratch, db, format);
        arena_free(&scratch);
    }
    gene_table_grow(db, 0);
    database_script(db, "COMMIT");
    /* The experiment's own queries do not pass through R, and sort and plot numbers as numbers. */
    database_script(
        db, "CREATE TEMP VIEW scenario_parameters AS SELECT s.name AS scenario, p.name, p.value"
            "  FROM plan_parameters p JOIN plan_scenarios s ON s.id = p.scenario;"
            "CREATE TEMP VIEW method_parameters AS SELECT m.label AS method, p.key AS name, p.value"
            "  FROM plan_methods m, json_each(m.parameters) p");
    return database_check(db, why);
}
