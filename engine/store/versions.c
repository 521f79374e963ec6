/* The current version is numbered 0. An earlier one is a hidden copy of each record of the fit,
 * with a number that no other version has; `version_of` is the record that it was. */
#include "store/versions.h"

enum {
    CURRENT = 0,
    NO_VERSION = -1
};

/* In these, ?1 is a record. */
#define ITS_FIT "(SELECT fit FROM records WHERE id = ?1)"
#define CURRENT_RECORDS "(SELECT id FROM records WHERE fit = " ITS_FIT " AND version = 0)"
#define ANSWERED_TASKS                                                                             \
    "records c CROSS JOIN tasks t ON t.record = c.id WHERE fit = " ITS_FIT " AND answer NOT NULL"
#define IS_CONFIRMED "t.id NOT IN (SELECT task FROM unconfirmed)"
/* The latest that is confirmed, or else the first that was asked for. */
#define MOST_TYPICAL                                                                               \
    " ORDER BY version = 0 DESC,"                                                                  \
    "  coalesce((SELECT max(turn) FROM unconfirmed WHERE task = t.id), -t.id), t.id LIMIT 1"
/* ?2 is a kind of work. */
#define UNCONFIRMED_WORK                                                                           \
    "kind = ?2 AND task IN (SELECT id FROM tasks WHERE record IN " CURRENT_RECORDS ")"

static sql_value name_of(work_kind kind)
{
    return sql_text(kind == WORK_DATASET ? "dataset" : "answer");
}

const char *versions_typical_answer(arena *memory, store *results, int64_t record,
                                    size_t *replicate)
{
    const sql_table typical = database_query(
        memory, results->db, "SELECT replicate, answer FROM " ANSWERED_TASKS MOST_TYPICAL,
        BIND(sql_integer(record)));
    if (typical.rows == 0) {
        return NULL;
    }
    *replicate = (size_t)sql_get(&typical, 0, "replicate")->integer;
    return sql_get(&typical, 0, "answer")->text;
}

static void set_aside(database *db, int64_t record)
{
    const int64_t version = database_run(db, "SELECT max(id) FROM records", BIND_NOTHING);
    const sql_arguments arguments = BIND(sql_integer(record), sql_integer(version));
    database_run(
        db,
        "INSERT INTO records (identity, fit, version, version_of)"
        "  SELECT identity || '/' || ?2, fit, ?2, id FROM records WHERE id IN " CURRENT_RECORDS,
        arguments);
    database_run(db,
                 "UPDATE tasks SET record = hidden.id FROM records hidden WHERE fit = " ITS_FIT
                 "  AND version = ?2 AND tasks.record = version_of",
                 arguments);
}

static void restore(database *db, int64_t record, int64_t version)
{
    database_run(db,
                 "UPDATE tasks SET record = version_of FROM records hidden WHERE fit = " ITS_FIT
                 "  AND version = ?2 AND tasks.record = hidden.id",
                 BIND(sql_integer(record), sql_integer(version)));
}

/* An unconfirmed answer says nothing of the confirmed ones that were set aside with it. */
static int64_t version_with(database *db, int64_t record, size_t replicate, const char *answer)
{
    return database_run(
        db,
        "SELECT coalesce((SELECT version FROM " ANSWERED_TASKS
        "  AND replicate = ?2 AND answer = ?3 AND (" IS_CONFIRMED " OR version NOT IN"
        "    (SELECT version FROM " ANSWERED_TASKS " AND " IS_CONFIRMED "))" MOST_TYPICAL "), ?4)",
        BIND(sql_integer(record), sql_size(replicate), sql_text(answer), sql_integer(NO_VERSION)));
}

bool versions_choose(store *results, int64_t record, size_t replicate, const char *answer)
{
    database *db = results->db;
    const int64_t fitting = version_with(db, record, replicate, answer);
    if (fitting == CURRENT) {
        return false;
    }
    const sql_arguments own = BIND(sql_integer(record));
    database_script(db, "BEGIN IMMEDIATE");
    const bool has_results =
        database_run(db, "SELECT 1 FROM " ANSWERED_TASKS " AND version = 0", own);
    if (has_results) {
        set_aside(db, record);
    }
    /* Any tasks that are left have no answer. */
    database_run(db, "DELETE FROM tasks WHERE record IN " CURRENT_RECORDS, own);
    database_run(db, "DELETE FROM summaries WHERE record IN " CURRENT_RECORDS, own);
    if (fitting != NO_VERSION) {
        restore(db, record, fitting);
    }
    database_script(db, "COMMIT");
    return has_results;
}

void versions_await(store *results, int64_t task, work_kind kind, unconfirmed_work work)
{
    if (work.digest) {
        database_run(
            results->db, "INSERT INTO unconfirmed VALUES (?, ?, ?, ?)",
            BIND(sql_integer(task), name_of(kind), sql_text(work.digest), sql_size(work.turn)));
    }
}

sql_table versions_unconfirmed(arena *memory, store *results, int64_t record, work_kind kind)
{
    return database_query(
        memory, results->db,
        "WITH new AS (SELECT replicate, digest, min(turn) AS turn, min(task) AS task"
        "    FROM unconfirmed JOIN tasks ON id = task WHERE " UNCONFIRMED_WORK " GROUP BY 1, 2),"
        "  old AS (SELECT replicate, answer, -1, t.id FROM " ANSWERED_TASKS
        "    AND version = 0 AND " IS_CONFIRMED " ORDER BY t.id DESC LIMIT 1)"
        "SELECT * FROM new"
        "  UNION ALL SELECT * FROM old WHERE ?2 = 'answer' AND EXISTS (SELECT 1 FROM new)"
        "  ORDER BY turn, task",
        BIND(sql_integer(record), name_of(kind)));
}

void versions_confirm(store *results, int64_t record, work_kind kind)
{
    database_run(results->db, "DELETE FROM unconfirmed WHERE " UNCONFIRMED_WORK,
                 BIND(sql_integer(record), name_of(kind)));
}

void versions_stop_waiting(store *results, int64_t record, work_kind kind)
{
    database_run(results->db, "UPDATE unconfirmed SET turn = 0 WHERE " UNCONFIRMED_WORK,
                 BIND(sql_integer(record), name_of(kind)));
}

void versions_drop_unconfirmed(store *results, int64_t record, work_kind kind)
{
    database *db = results->db;
    database_run(db, "DELETE FROM summaries WHERE record IN " CURRENT_RECORDS,
                 BIND(sql_integer(record)));
    database_run(
        db,
        "DELETE FROM tasks WHERE id IN (SELECT task FROM unconfirmed WHERE " UNCONFIRMED_WORK ")",
        BIND(sql_integer(record), name_of(kind)));
    answers_drop_unused(db);
}

version_witness versions_witness(arena *memory, const store *results, int64_t record)
{
    const sql_table found = database_query(
        memory, results->db,
        "SELECT max(is_waiting) AS has_waiting,"
        "    max(answer NOT NULL AND NOT is_waiting) AS has_answers,"
        "    max(replicate = 1 AND answer NOT NULL AND NOT is_waiting) AS has_first,"
        "    max(replicate = 1 AND answer NOT NULL AND is_confirmed) AS is_first_confirmed,"
        "    max(replicate = 1 AND status = 'failed') AS lacks_first"
        "  FROM (SELECT *, " IS_CONFIRMED " AS is_confirmed,"
        "      EXISTS (SELECT 1 FROM unconfirmed WHERE task = t.id AND turn > 0) AS is_waiting"
        "    FROM tasks t WHERE record IN " CURRENT_RECORDS ")",
        BIND(sql_integer(record)));
    if (found.rows == 0) {
        return (version_witness){0};
    }
    version_witness witness = {.is_confirmed = sql_get(&found, 0, "is_first_confirmed")->integer,
                               .has_waiting = sql_get(&found, 0, "has_waiting")->integer};
    if (sql_get(&found, 0, "has_first")->integer) {
        witness.state = WITNESS_ANSWERED;
        witness.answer = answers_find(memory, results->db, record, 1).answer;
    } else if (sql_get(&found, 0, "has_answers")->integer) {
        witness.state =
            sql_get(&found, 0, "lacks_first")->integer ? WITNESS_FAILED : WITNESS_UNKNOWN;
    }
    return witness;
}
