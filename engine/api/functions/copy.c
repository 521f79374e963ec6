#include "api/offered.h"
#include "api/shipped.h"

#include <string.h>

static status run(const request *call, problem *why)
{
    const char *out = request_text(call, "out", ".");
    size_t written = 0;
    if (strchr(call->operand, '/')) {
        return BAD_INPUT(why, IN_FILE(call->operand),
                         "a folder is copied whole, so give only its name");
    }
    TRY(shipped_write(call->memory, call->operand, out, &written, why));
    if (written == 0) {
        return experiment_refuse_name(call, "not an", why);
    }
    request_print("Wrote %zu file%s in %s\n", written, written == 1 ? "" : "s", out);
    return STATUS_OK;
}

debench_status debench_copy(const debench_context *settings, const char *name,
                            const debench_option *given, const debench_result **result)
{
    return request_serve(&copy_command, run, settings, (request){.operand = name, .given = given},
                         result);
}
