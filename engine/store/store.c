#include "store/store.h"

#include "base/system/files.h"
#include "base/system/lock_files.h"
#include "base/system/own_descriptor.h"
#include "base/system/scratch.h"
#include "store/schema.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

/* The last thing that a run does is to note this. */
static bool has_run_ended(const store *results)
{
    return database_run(results->db, "SELECT 1 FROM experiment WHERE key = 'scoring_seconds'",
                        BIND_NOTHING);
}

status store_work_on_copy(store *results, problem *why)
{
    arena *memory = results->memory;
    database *original = results->db;
    const char *folder = NULL;
    TRY(scratch_create(memory, &folder, why));
    results->open_path = path_join(memory, folder, STORE_FILE);
    results->db = database_open(memory, results->open_path);
    database_copy(original, results->db);
    database_script(original, "COMMIT");
    TRY(database_check(original, why));
    return schema_prepare(results->db, results->path, why);
}

/* Reading must neither change a store nor hold up a run. So one that is older, or whose run goes on
 * or was killed, is brought up to date in a copy. Any other is read in one transaction. */
static status open_for_reading(store *results, problem *why)
{
    bool is_current = false;
    results->db = database_open(results->memory, results->path);
    database_script(results->db, "BEGIN");
    TRY(schema_is_current(results->db, results->path, &is_current, why));
    const bool has_ended = has_run_ended(results);
    if (is_current && has_ended && store_is_summarized(results)) {
        return database_check(results->db, why);
    }
    TRY(store_work_on_copy(results, why));
    return has_ended && store_is_summarized(results) ? STATUS_OK : store_summarize(results, why);
}

static status check_alone(const store *results, int cause, const char *advice, problem *why)
{
    if (cause == EWOULDBLOCK) {
        return FAILURE(why,
                       "another debench is working in %s; wait for it, or use another folder%s",
                       results->folder, advice);
    }
    return cause == 0
               ? STATUS_OK
               : FAILURE(why, "cannot work in the folder %s: %s", results->folder, strerror(cause));
}

/* Lustre without locks does grant one on a folder, which no other host sees. */
static status open_for_writing(store *results, problem *why)
{
    arena *memory = results->memory;
    own_descriptor *lock = GUARDED(memory, own_descriptor, own_descriptor_close);
    const int cause = own_descriptor_lock(lock, results->folder);
    if (!lock->is_open || cause == EWOULDBLOCK) {
        return check_alone(results, cause, "", why);
    }
    scratch_sweep();
    results->db = database_open(memory, results->path);
    if (cause != 0 || database_uses_lock_files(results->db)) {
        lock_holder *holder = lock_holder_new(memory, results->path);
        if (cause == 0 && database_has_system_locks(results->db)) {
            lock_holder_back(holder);
        }
        const int file_cause = lock_work_alone(memory, holder);
        TRY(check_alone(results, file_cause, lock_advice(holder), why));
    }
    return schema_prepare(results->db, results->path, why);
}

status store_open(arena *memory, const char *folder, store_access access, store *results,
                  problem *why)
{
    const char *path = path_join(memory, folder, STORE_FILE);
    *results = (store){.memory = memory, .folder = folder, .path = path, .open_path = path};
    if (access == STORE_CREATE) {
        TRY(folder_create(memory, folder, why));
    } else if (!file_exists(path)) {
        return BAD_INPUT(why, IN_FILE(folder),
                         "there is no results.sqlite here; 'debench run' makes one");
    }
    return access == STORE_READ ? open_for_reading(results, why) : open_for_writing(results, why);
}

/* NULL if nothing is lacking. */
static const char *describe_unfinished(arena *memory, database *db)
{
    const int64_t planned =
        database_run(db, "SELECT sum(replicates) FROM current_records", BIND_NOTHING);
    const int64_t logged = database_run(db, "SELECT count(*) FROM task_log", BIND_NOTHING);
    if (planned == 0) {
        return "no task has run here yet";
    }
    if (logged == planned) {
        return database_run(db, "SELECT 1 FROM current_tasks JOIN waiting_tasks USING (task)",
                            BIND_NOTHING)
                   ? "this run is not finished, as it has yet to confirm that its programs did not "
                     "change"
                   : NULL;
    }
    const bool is_shard =
        database_run(db, "SELECT 1 FROM experiment WHERE key = 'shard'", BIND_NOTHING);
    return text_format(memory, "%s, so it has only %jd of the %jd tasks",
                       is_shard ? "this is one shard" : "this run is not finished",
                       (intmax_t)logged, (intmax_t)planned);
}

status store_open_to_show(arena *memory, const char *folder, store *results, problem *why)
{
    TRY(store_open(memory, folder, STORE_READ, results, why));
    const char *shortfall = describe_unfinished(memory, results->db);
    TRY(database_check(results->db, why));
    if (shortfall) {
        notice("%s: %s", folder, shortfall);
    }
    return STATUS_OK;
}

/* A file system may ignore the case of a name. */
static bool is_store(arena *memory, const char *path)
{
    return strcasecmp(path_name(memory, path), STORE_FILE) == 0 || schema_marks_file(path);
}

bool store_needs_path(arena *memory, const char *path)
{
    static const char *const endings[] = {"-journal", "-wal", "-shm"};
    const char *const names[] = {path, path_resolve(memory, path)};
    bool is_needed = false;
    for (size_t i = 0; i < COUNT_OF(names) && !is_needed; i++) {
        char *main_file = text_copy(memory, names[i]);
        char *ending = strrchr(main_file, '-');
        for (size_t j = 0; ending && j < COUNT_OF(endings); j++) {
            if (strcasecmp(ending, endings[j]) == 0) {
                *ending = '\0';
            }
        }
        is_needed = is_store(memory, names[i]) || is_store(memory, main_file);
    }
    return is_needed;
}

bool folder_has_store(arena *memory, const char *folder)
{
    return file_exists(path_join(memory, folder, STORE_FILE));
}

bool store_has_input(store *results, const char *path)
{
    digest content;
    problem unread;
    if (!file_is_regular(path) || file_digest(path, &content, &unread) != STATUS_OK) {
        return false;
    }
    /* By contents too, as the paths are relative to wherever the run was started. */
    arena *memory = results->memory;
    const sql_table inputs = database_query(memory, results->db,
                                            "SELECT path, hash FROM inputs UNION ALL SELECT '', "
                                            "value FROM experiment WHERE key = 'file_hash'",
                                            BIND_NOTHING);
    const char *hash = digest_to_text(memory, content);
    bool is_input = false;
    for (size_t i = 0; i < inputs.rows; i++) {
        is_input |= file_is_same(path, sql_get(&inputs, i, "path")->text) ||
                    text_equal(hash, sql_get(&inputs, i, "hash")->text);
    }
    return is_input;
}

void store_protect_inputs(store *results, output_folder *folder)
{
    const sql_table inputs =
        database_query(folder->memory, results->db, "SELECT path FROM inputs", BIND_NOTHING);
    for (size_t i = 0; i < inputs.rows; i++) {
        output_folder_protect(folder, sql_get(&inputs, i, "path")->text);
    }
}

const char *store_fact(arena *memory, database *db, const char *key)
{
    const sql_table found = database_query(memory, db, "SELECT value FROM experiment WHERE key = ?",
                                           BIND(sql_text(key)));
    return found.rows ? sql_get(&found, 0, "value")->text : "";
}

estimate store_estimate(database *db, const char *scenario_name, const char *label,
                        const char *metric, double threshold)
{
    arena scratch = {0};
    const sql_table rows = database_query(
        &scratch, db,
        "SELECT mean, mcse, replicates FROM metric_summary"
        "  WHERE scenario = ? AND method = ? AND metric = ? AND threshold IS ?",
        BIND(sql_text(scenario_name), sql_text(label), sql_text(metric), sql_real(threshold)));
    estimate found = {NOT_AVAILABLE, NOT_AVAILABLE, 0};
    if (rows.rows > 0) {
        found = (estimate){.mean = sql_get(&rows, 0, "mean")->real,
                           .mcse = sql_get(&rows, 0, "mcse")->real,
                           .replicates = sql_get(&rows, 0, "replicates")->real};
    }
    arena_free(&scratch);
    return found;
}

int64_t store_measure(store *results, const char *metric, double threshold)
{
    for (size_t i = 0; i < results->measure_count; i++) {
        const known_measure *known = &results->measures[i];
        const bool is_at_threshold =
            known->threshold == threshold || (isnan(threshold) && isnan(known->threshold));
        if (known->metric == metric && is_at_threshold) {
            return known->id;
        }
    }
    const sql_arguments key = BIND(sql_text(metric), sql_real(threshold));
    int64_t id = database_run(results->db,
                              "SELECT id FROM measures WHERE metric = ? AND threshold IS ?", key);
    if (id == 0) {
        id = database_insert(results->db, "INSERT INTO measures (metric, threshold) VALUES (?, ?)",
                             key);
    }
    APPEND(results->memory, known_measure, results->measures, results->measure_count,
           ((known_measure){metric, threshold, id}));
    return id;
}
