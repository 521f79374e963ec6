#include "api/tables.h"

#include "base/system/output.h"
#include "io/writers.h"
#include "stats/dispersion/conditional.h"
#include "stats/normalize/cqn.h"

/* A table of cqn counts is what tweeDEseq means by one, so here the equalised form has its own
 * name. */
static status choose_normalization(const request *call, normalization *kind, problem *why)
{
    option chosen;
    TRY(request_choice(call, "method", "tmm", &chosen, why));
    if (text_equal(chosen.text, "cqn-equal")) {
        *kind = NORMALIZATION_CQN;
    } else if (text_equal(chosen.text, "cqn")) {
        *kind = NORMALIZATION_CQN_UNEQUAL;
    } else {
        *kind = (normalization)chosen.number;
    }
    return STATUS_OK;
}

static status run(const request *call, problem *why)
{
    normalization kind = NORMALIZATION_NONE;
    loaded_table loaded;
    const count_table *adjusted = NULL;
    TRY(choose_normalization(call, &kind, why));
    const table_needs needs = {.default_filter = "none", .uses_cqn = normalization_is_cqn(kind)};
    TRY(table_load(call, needs, &loaded, why));
    annotated_genes used = {.shared = &loaded.table.shared};
    if (needs.uses_cqn) {
        TRY(cqn_select_genes(&loaded.table.shared, &used, why));
        notice("%zu of %zu genes have a length and a GC content", used.shared->counts.genes,
               loaded.table.kept.counts.genes);
    }
    TRY(adjusted_counts_of(used.shared, kind, &adjusted, why));
    if (kind == NORMALIZATION_CQN_UNEQUAL) {
        notice("these counts keep their library sizes, so whatever reads them must still correct "
               "for depth; the method cqn-equal gives counts of one depth");
    }
    if (!counts_are_whole(&loaded.table.kept.counts)) {
        notice("fractional counts were rounded");
    }
    const char *path = request_text(call, "output", NULL);
    if (!path) {
        result_set_counts(call->result, adjusted);
        return STATUS_OK;
    }
    output *out = NULL;
    TRY(output_open(call->memory, path, &out, why));
    counts_write(adjusted, out->file);
    return output_close(out, why);
}

debench_status debench_normalize(const debench_context *settings, const debench_data *data,
                                 const debench_option *given, const debench_result **result)
{
    return request_serve(&normalize_command, run, settings,
                         (request){.data = data ? *data : (debench_data){0}, .given = given},
                         result);
}
