#include "api/experiments.h"
#include "judge/judge.h"
#include "reports/index.h"
#include "reports/members.h"

static status report_one(const request *call, const char *folder, problem *why)
{
    arena *memory = call->memory;
    store results;
    TRY(store_open(memory, folder, STORE_UPDATE, &results, why));
    TRY(judge_refresh(&results, why));
    TRY(experiment_present(call, &results, why));
    output_folder parent = output_folder_open(memory, path_join(memory, folder, ".."));
    return index_relink(&parent, why);
}

/* Each member's store is closed before the next is opened. */
static status report_member(const request *call, const char *folder, problem *why)
{
    arena own = {0};
    request member = *call;
    member.memory = &own;
    const status outcome = report_one(&member, folder, why);
    arena_free(&own);
    return outcome;
}

static status run(const request *call, problem *why)
{
    arena *memory = call->memory;
    const char *folder = call->operand;
    size_t count = 0;
    const char **members = members_find(memory, folder, &count);
    if (count == 0) {
        return report_one(call, folder, why);
    }
    for (size_t i = 0; i < count; i++) {
        request_print("%s== %s\n", i ? "\n" : "", members[i]);
        TRY(report_member(call, path_join(memory, folder, members[i]), why));
    }
    const char *index = path_join(memory, folder, INDEX_FILE);
    if (file_exists(index)) {
        request_print("\nIndex: %s\n", index);
    }
    return STATUS_OK;
}

debench_status debench_report(const debench_context *settings, const char *folder,
                              const debench_option *given, const debench_result **result)
{
    return request_serve(&report_command, run, settings,
                         (request){.operand = folder, .given = given}, result);
}
