#include "api/experiments.h"

#include "base/system/files.h"
#include "judge/judge.h"
#include "reports/members.h"
#include "reports/report_files.h"
#include "search/search.h"
#include "store/merge.h"
#include "store/merge_versions.h"

typedef struct {
    sql_table signature;
    const char *first_folder;
    size_t shards; /* that the parts say there are; 0 if they do not agree */
    bool *is_seen;
    version_survey versions;
    bool has_target; /* the folder that is merged into is one of the parts */
} survey;

static bool is_target(const request *call, const char *folder)
{
    return file_is_same(path_join(call->memory, request_text(call, "out", NULL), STORE_FILE),
                        path_join(call->memory, folder, STORE_FILE));
}

static status look_at(const request *call, const store *part, survey *seen, problem *why)
{
    arena *memory = call->memory;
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
        *seen = (survey){.signature = signature,
                         .first_folder = part->folder,
                         .shards = shards <= MOST_REPLICATES ? shards : 0,
                         .is_seen = NEW(memory, bool, MOST_REPLICATES + 1),
                         .versions = {.memory = memory}};
    }
    seen->shards = shards == seen->shards && index <= shards ? shards : 0;
    seen->is_seen[seen->shards ? index : 0] = true;
    TRY(merge_check(&seen->signature, seen->first_folder, &signature, part->folder, why));
    if (is_target(call, part->folder)) {
        seen->has_target = true;
        return version_survey_add_target(&seen->versions, part, why);
    }
    TRY(version_survey_add(&seen->versions, part, why));
    const int64_t waiting =
        database_run(part->db, "SELECT count(*) FROM current_tasks JOIN waiting_tasks USING (task)",
                     BIND_NOTHING);
    if (waiting > 0) {
        notice("%s was stopped before it had confirmed %jd tasks, which are left out; resume it",
               part->folder, (intmax_t)waiting);
    }
    return STATUS_OK;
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

static status take_plan(const survey *seen, store *merged, problem *why)
{
    arena own = {0};
    store first;
    status outcome = store_open(&own, seen->first_folder, STORE_READ, &first, why);
    outcome = outcome == STATUS_OK ? merge_plan(merged, &first, why) : outcome;
    arena_free(&own);
    TRY(outcome);
    version_survey_clear_target(&seen->versions, merged);
    return STATUS_OK;
}

/* Leaves the store with the parts' plan, and with nothing in view that does not fit them. */
static status open_target(const request *call, survey *seen, store *merged, problem *why)
{
    arena *memory = call->memory;
    TRY(store_open(memory, request_text(call, "out", NULL), STORE_CREATE, merged, why));
    const sql_table signature = merge_signature(memory, merged);
    const bool takes_plan =
        !seen->has_target && (signature.rows == 0 || request_switch(call, "replace"));
    if (!takes_plan && !seen->has_target) {
        TRY(merge_check(&seen->signature, seen->first_folder, &signature, merged->folder, why));
        TRY(version_survey_add_target(&seen->versions, merged, why));
    }
    output_folder files = output_folder_open(memory, merged->folder);
    TRY(report_files_withdraw(&files, REPORT_FILE, !request_switch(call, "no-report"), why));
    members_forget(memory, merged->folder);
    TRY(output_folder_remove_old(&files, FAILURES_FILE, why));
    return takes_plan ? take_plan(seen, merged, why) : STATUS_OK;
}

static status merge_into(const request *call, survey *seen, store *merged, problem *why)
{
    arena *memory = call->memory;
    TRY(open_target(call, seen, merged, why));
    version_survey_tell(&seen->versions);
    const request_values parts = request_all(call, "part");
    for (size_t i = 0; i < parts.count; i++) {
        if (is_target(call, parts.values[i])) {
            continue;
        }
        arena own = {0};
        store part;
        status outcome = store_open(&own, parts.values[i], STORE_READ, &part, why);
        outcome = outcome == STATUS_OK ? merge_store(merged, &part, why) : outcome;
        arena_free(&own);
        TRY(outcome);
    }
    TRY(judge_refresh(merged, why));
    const bool is_search = *store_fact(memory, merged->db, "search");
    const status presented = is_search ? experiment_present_search(call, merged, why)
                                       : experiment_present(call, merged, why);
    TRY(is_search && presented != STATUS_CANCELLED ? STATUS_OK : presented);
    const char *missing = merge_describe_missing(memory, merged);
    if (missing) {
        return FAILURE(why, "%.700s%s\nThe rest is merged.", missing, absent_shards(memory, seen));
    }
    if (is_search) {
        return presented;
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
        outcome = outcome == STATUS_OK ? look_at(call, &part, &seen, why) : outcome;
        arena_free(&own);
        TRY(outcome);
    }
    store merged;
    return merge_into(call, &seen, &merged, why);
}

debench_status debench_merge(const debench_context *settings, const debench_option *given,
                             const debench_result **result)
{
    return request_serve(&merge_command, run, settings, (request){.given = given}, result);
}
