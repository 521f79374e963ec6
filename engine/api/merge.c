#include "api/experiments.h"

#include "base/system/files.h"
#include "reports/members.h"
#include "reports/report_files.h"
#include "store/merge.h"

typedef struct {
    sql_table signature;
    const char *first_folder;
    size_t shards; /* that the parts say there are; 0 if they do not agree */
    bool *is_seen;
} survey;

static status look_at(arena *memory, const store *part, survey *seen, problem *why)
{
    const sql_table signature = merge_signature(memory, part);
    const sql_table shard =
        database_query(memory, part->db,
                       "SELECT CAST(value AS INTEGER) AS number,"
                       "  CAST(substr(value, instr(value, '/') + 1) AS INTEGER) AS shards"
                       "  FROM experiment WHERE key = 'shard'",
                       BIND_NOTHING);
    TRY(database_check(part->db, why));
    if (signature.rows == 0) {
        return BAD_INPUT(why, IN_FILE(part->folder), "nothing has run here");
    }
    const size_t index = shard.rows ? (size_t)sql_get(&shard, 0, "number")->integer : 0;
    const size_t shards = shard.rows ? (size_t)sql_get(&shard, 0, "shards")->integer : 0;
    if (!seen->first_folder) {
        *seen = (survey){signature, part->folder, shards <= MOST_REPLICATES ? shards : 0,
                         NEW(memory, bool, MOST_REPLICATES + 1)};
    }
    seen->shards = shards == seen->shards && index <= shards ? shards : 0;
    seen->is_seen[seen->shards ? index : 0] = true;
    return merge_check(&seen->signature, seen->first_folder, &signature, part->folder, why);
}

static const char *absent_shards(arena *memory, const survey *seen)
{
    text words = text_start(memory);
    for (size_t shard = 1; shard <= seen->shards && words.length < 200; shard++) {
        if (!seen->is_seen[shard]) {
            text_add_format(&words, "%s%zu/%zu",
                            words.length ? ", " : "\nShards not given: ", shard, seen->shards);
        }
    }
    return words.chars;
}

static status merge_into(const request *call, const survey *seen, store *merged, problem *why)
{
    arena *memory = call->memory;
    TRY(store_open(call->memory, request_text(call, "out", NULL), STORE_CREATE, merged, why));
    const sql_table signature = merge_signature(memory, merged);
    if (signature.rows > 0) {
        TRY(merge_check(&seen->signature, seen->first_folder, &signature, merged->folder, why));
    }
    members_forget(memory, merged->folder);
    output_folder files = output_folder_open(memory, merged->folder);
    TRY(report_files_withdraw(&files, REPORT_FILE, !request_switch(call, "no-report"), why));
    const request_values parts = request_all(call, "part");
    for (size_t i = 0; i < parts.count; i++) {
        if (file_is_same(merged->path, path_join(memory, parts.values[i], STORE_FILE))) {
            continue;
        }
        arena own = {0};
        store part;
        status outcome = store_open(&own, parts.values[i], STORE_READ, &part, why);
        outcome = outcome == STATUS_OK ? merge_store(merged, &part, why) : outcome;
        arena_free(&own);
        TRY(outcome);
    }
    TRY(store_summarize(merged, why));
    TRY(experiment_present(call, merged, why));
    const char *missing = merge_describe_missing(memory, merged);
    if (missing) {
        return FAILURE(why, "%.700s%s\nThe rest is merged.", missing, absent_shards(memory, seen));
    }
    const int64_t failed = database_run(
        merged->db, "SELECT count(*) FROM task_log WHERE status = 'failed'", BIND_NOTHING);
    return failed == 0 ? STATUS_OK
                       : FAILURE(why, "%jd tasks failed; task_log in the store has the causes",
                                 (intmax_t)failed);
}

static status run(const request *call, problem *why)
{
    const request_values parts = request_all(call, "part");
    if (parts.count == 0) {
        return BAD_INPUT(why, NOWHERE, "there is no part to merge");
    }
    survey seen = {0};
    for (size_t i = 0; i < parts.count; i++) {
        arena own = {0};
        store part;
        status outcome = store_open(&own, parts.values[i], STORE_READ, &part, why);
        outcome = outcome == STATUS_OK ? look_at(call->memory, &part, &seen, why) : outcome;
        arena_free(&own);
        TRY(outcome);
    }
    store merged;
    return merge_into(call, &seen, &merged, why);
}

static const accepted_option accepted[] = {{"part", ACCEPTS_MANY},
                                           {"out", ACCEPTS_REQUIRED},
                                           {"no-report", ACCEPTS_SWITCH},
                                           FORMAT_OPTIONS,
                                           {0}};

debench_status debench_merge(const debench_context *settings, const debench_option *given,
                             const debench_result **result)
{
    static const verb wanted = {"merge", NULL, accepted, run};
    return request_serve(&wanted, settings, (request){.given = given}, result);
}
