#include "cli/tables.h"

static status protect_inputs(const invocation *call, problem *why)
{
    const char *inputs[] = {call->operands[0], flag_text(call, "samples", ""),
                            flag_text(call, "genes", "")};
    const char *outputs[] = {flag_text(call, "output", ""), flag_text(call, "report", "")};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        for (size_t j = 0; j < COUNT_OF(outputs); j++) {
            if (file_is_same(inputs[i], outputs[j])) {
                return BAD_INPUT(why, IN_FILE(outputs[j]),
                                 "this is an input; write to another file");
            }
        }
    }
    return STATUS_OK;
}

/* A sheet with one column besides the names needs no formula. */
static const char *guess_formula(arena *memory, const sheet *samples)
{
    return samples->columns == 2
               ? text_format(memory, "~ `%s`", samples->column_names[!samples->key])
               : "~ group";
}

status table_load(const invocation *call, table_needs needs, loaded_table *loaded, problem *why)
{
    arena *memory = call->memory;
    gene_filter filter;
    design_request request = {.test = flag_value(call, "test", NULL),
                              .contrast = flag_value(call, "contrast", NULL)};
    TRY(protect_inputs(call, why));
    TRY(filter_parse(memory, flag_value(call, "filter", needs.default_filter), &filter, why));
    TRY(flag_map(call, "baseline", &request.baselines, why));
    const study_files files = {call->operands[0], flag_text(call, "samples", NULL),
                               needs.log_scale};
    TRY(study_read(memory, files, &loaded->whole, why));

    const sheet *samples = &loaded->whole.samples;
    request.formula =
        flag_value(call, "design", needs.has_design ? guess_formula(memory, samples) : "~ 1");
    TRY(design_build(memory, samples, request, &loaded->model, why));
    TRY(filter_apply(memory, filter, &loaded->whole.counts, &loaded->model, &loaded->kept, why));
    if (loaded->kept.positions) {
        notice("the filter '%s' keeps %zu of %zu genes", filter.text, loaded->kept.counts.genes,
               loaded->kept.all_genes);
    }
    loaded->shared = (workspace){.memory = memory,
                                 .counts = loaded->kept.counts,
                                 .samples = samples,
                                 .model = &loaded->model};
    return STATUS_OK;
}
