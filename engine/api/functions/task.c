/* The two ends of a task, for a worker that has this library. */
#include "api/request.h"

#include "base/system/files.h"
#include "external/typed_task.h"
#include "io/held/packed.h"

static status read_task(const request *call, problem *why)
{
    debench_result task;
    count_table counts;
    TRY(typed_task_read(call->memory, call->operand, &counts, &task, why));
    result_set_counts(call->result, &counts);
    result_add_table(call->result, debench_find_table(&task, "samples"));
    result_add_table(call->result, debench_find_table(&task, "design"));
    if (task.cells) {
        debench_cells cells = *task.cells;
        cells.annotation = debench_find_table(&task, "cells");
        result_set_cells(call->result, &cells);
    }
    return STATUS_OK;
}

static status write_answer(const request *call, problem *why)
{
    const char *path = folder_exists(call->operand)
                           ? path_join(call->memory, call->operand, ANSWER_FILE)
                           : call->operand;
    const call_context *given = context_current();
    const debench_result answer = {.tables = given->tables,
                                   .table_count = given->table_count,
                                   .cells = given->cell_count > 0 ? given->cells : NULL};
    return packed_write(call->memory, path, &answer, why);
}

static const command_spec task_command = {"task", .operand = "a path",
                                          .flags = (const flag_spec[]){{0}}};

debench_status debench_task(const debench_context *settings, const char *counts,
                            const debench_option *given, const debench_result **result)
{
    return request_serve(&task_command, read_task, settings,
                         (request){.operand = counts, .given = given}, result);
}

debench_status debench_answer(const debench_context *settings, const char *output,
                              const debench_option *given, const debench_result **result)
{
    return request_serve(&task_command, write_answer, settings,
                         (request){.operand = output, .given = given}, result);
}
