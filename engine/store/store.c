#include "store/store.h"

#include "base/files.h"
#include "store/schema.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

status store_open(const char *folder, store_access access, store *results, problem *why)
{
    *results = (store){.folder = folder, .lock = -1};
    arena *memory = &results->memory;
    results->path = path_join(memory, folder, STORE_FILE);
    if (access == STORE_CREATE) {
        TRY(folder_create(memory, folder, why));
    } else if (!file_exists(results->path)) {
        return BAD_INPUT(why, IN_FILE(folder),
                         "there is no results.sqlite here; 'debench run' makes one");
    }
    /* The kernel drops the lock however the process ends. A file system that has no locks gives
     * another error, and SQLite's own locking still keeps the store whole. */
    results->lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (results->lock < 0) {
        return FAILURE(why, "cannot open the folder %s: %s", folder, strerror(errno));
    }
    if (flock(results->lock, (access == STORE_READ ? LOCK_SH : LOCK_EX) | LOCK_NB) != 0 &&
        errno == EWOULDBLOCK) {
        return FAILURE(why, "another debench is working in %s; wait for it, or use another folder",
                       folder);
    }
    results->db = database_open(memory, results->path);
    return (access == STORE_READ ? schema_require_current : schema_prepare)(results->db,
                                                                            results->path, why);
}

void store_close(store *results)
{
    if (results->db) {
        database_close(results->db);
    }
    if (results->lock >= 0) {
        close(results->lock);
    }
    arena_free(&results->memory);
    *results = (store){.lock = -1};
}

static void take_estimate(void *context, const sql_value *row)
{
    *(estimate *)context = (estimate){row[0].real, row[1].real, row[2].real};
}

estimate store_estimate(database *db, const char *scenario_name, const char *label,
                        const char *metric, double threshold)
{
    estimate found = {NOT_AVAILABLE, NOT_AVAILABLE, 0};
    database_visit(
        db,
        "SELECT mean, mcse, replicates FROM metric_summary"
        "  WHERE scenario = ? AND method = ? AND metric = ? AND threshold IS ?",
        BIND(sql_text(scenario_name), sql_text(label), sql_text(metric), sql_real(threshold)),
        take_estimate, &found);
    return found;
}

int64_t store_measure(store *results, const char *metric, double threshold)
{
    for (size_t i = 0; i < results->measure_count; i++) {
        const known_measure *known = &results->measures[i];
        if ((known->threshold == threshold || (isnan(threshold) && isnan(known->threshold))) &&
            text_equal(known->metric, metric)) {
            return known->id;
        }
    }
    const sql_arguments key = BIND(sql_text(metric), sql_real(threshold));
    int64_t id = database_run(results->db,
                              "SELECT id FROM measures WHERE metric = ? AND threshold IS ?", key);
    if (id == 0) {
        id = database_run(results->db,
                          "INSERT INTO measures (metric, threshold) VALUES (?, ?) RETURNING id",
                          key);
    }
    APPEND(&results->memory, known_measure, results->measures, results->measure_count,
           ((known_measure){metric, threshold, id}));
    return id;
}
