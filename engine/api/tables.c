#include "api/tables.h"

#include "api/cell_input.h"
#include "api/output_guard.h"
#include "design/formula.h"
#include "design/group_column.h"
#include "io/annotation_file.h"
#include "io/study_reader.h"

/* A sheet with one column besides the names needs no formula. */
static const char *guess_formula(arena *memory, const sheet *samples)
{
    return text_format(memory, "~ %s", formula_quote(memory, default_group_column(samples)));
}

static status check_sources(const request *call, bool uses_cqn, problem *why)
{
    const char *const names[] = {"counts", "samples", "genes"};
    const void *const in_memory[] = {call->data.counts, call->data.samples, call->data.genes};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (in_memory[i] && request_text(call, names[i], NULL)) {
            return BAD_INPUT(why, NOWHERE, "the %s are given both in memory and as a file",
                             names[i]);
        }
    }
    if (!call->data.counts && !call->data.cells && !request_text(call, "counts", NULL)) {
        return BAD_INPUT(why, NOWHERE, "there are no counts");
    }
    const char *genes = option_name(call->memory, "genes");
    const bool has_genes = call->data.genes || request_text(call, "genes", NULL);
    if (uses_cqn && !has_genes) {
        return BAD_INPUT(
            why, NOWHERE,
            "cqn needs the genes' lengths and GC contents: give %s, a table of gene, length and gc",
            genes);
    }
    if (has_genes && !uses_cqn) {
        return BAD_INPUT(why, NOWHERE, "%s has no effect unless the normalization is cqn", genes);
    }
    return STATUS_OK;
}

static status read_study(const request *call, bool log_scale, study *whole, problem *why)
{
    arena *memory = call->memory;
    const debench_counts *held = call->data.counts;
    if (call->part) {
        *whole = call->part->type->sums;
        if (whole->counts.samples < 2) {
            return BAD_INPUT(why, NOWHERE, "%s sample has enough cells",
                             whole->counts.samples ? "only one" : "no");
        }
        return log_scale
                   ? BAD_INPUT(why, NOWHERE, "the sums of cells are counts, and not on a log scale")
                   : STATUS_OK;
    }
    if (request_has_cells(call)) {
        return BAD_INPUT(
            why, NOWHERE,
            "%s takes a table of samples, not single cells; pseudobulk makes one of them",
            call->command->name);
    }
    option strand;
    TRY(request_choice(call, "strand", NULL, &strand, why));
    if (strand.text && (held || table_held(request_text(call, "counts", NULL)))) {
        return BAD_INPUT(why, request_origin(call, "strand"),
                         "it has no effect on counts in memory");
    }
    const request_values paths = request_all(call, "counts");
    study_files files = {.counts = paths.values,
                         .count_files = paths.count,
                         .strand = strand.text,
                         .samples = request_text(call, "samples", NULL),
                         .sheet = call->data.samples,
                         .log_scale = log_scale,
                         .ignores_lengths = request_switch(call, "ignore-lengths"),
                         .lengths = call->data.lengths,
                         .library_sizes = call->data.library_sizes};
    count_table counts;
    if (held) {
        /* The values are only read. */
        counts = (count_table){held->genes, held->samples, held->gene_names, held->sample_names,
                               (double *)held->values};
        files.table = &counts;
    }
    return study_read(memory, files, whole, why);
}

static status read_annotation(const request *call, gene_annotation *annotation, problem *why)
{
    if (!call->data.genes) {
        return annotation_read(call->memory, request_text(call, "genes", NULL), annotation, why);
    }
    row_list rows;
    TRY(rows_of_table(call->memory, call->data.genes, true, &rows, why));
    return annotation_from_rows(call->memory, &rows, annotation, why);
}

status table_design_request(const request *call, const sheet *samples, bool has_design,
                            design_request *asked, problem *why)
{
    *asked = (design_request){
        .formula = request_value(call, "design",
                                 has_design ? guess_formula(call->memory, samples) : "~ 1"),
        .test = request_value(call, table_term_option(call), NULL),
        .contrast = request_value(call, "contrast", NULL)};
    return request_map(call, "baseline", &asked->baselines, why);
}

static status build_design(const request *call, const sheet *samples, bool has_design,
                           design *model, problem *why)
{
    if (call->part) {
        return cell_part_design(call->memory, call->part, model, why);
    }
    design_request asked;
    TRY(table_design_request(call, samples, has_design, &asked, why));
    return design_build(call->memory, samples, asked, model, why);
}

status table_load(const request *call, table_needs needs, loaded_table *loaded, problem *why)
{
    arena *memory = call->memory;
    pipeline_input input = {
        .samples = &loaded->whole.samples, .model = &loaded->model, .log_scale = needs.log_scale};
    TRY(check_sources(call, needs.uses_cqn, why));
    TRY(table_check_outputs(call, why));
    TRY(filter_parse(memory, request_value(call, "filter", needs.default_filter), &input.filter,
                     why));
    if (needs.log_scale && input.filter.kind != FILTER_NONE) {
        return BAD_INPUT(why, request_origin(call, "filter"),
                         "a filter needs counts, not a table on a log scale");
    }

    TRY(read_study(call, needs.log_scale, &loaded->whole, why));
    input.counts = loaded->whole.counts;
    input.library_sizes = loaded->whole.library_sizes;
    if (needs.uses_cqn) {
        TRY(read_annotation(call, &loaded->annotation, why));
        input.annotation = &loaded->annotation;
    }
    input.cells = cells_at_hand(call->part ? call->part->type->kept : NULL);
    TRY(build_design(call, input.samples, needs.has_design, &loaded->model, why));
    TRY(pipeline_start(memory, input, &loaded->table, why));
    const filtered_counts *kept = &loaded->table.kept;
    if (kept->positions) {
        notice("the filter '%s' keeps %zu of %zu genes", input.filter.text, kept->counts.genes,
               kept->all_genes);
    }
    return STATUS_OK;
}

status table_stream_key(const request *call, digest *key, problem *why)
{
    size_t seed = 1;
    TRY(request_count(call, "seed", 0x1p53 - 1, &seed, why));
    *key = digest_add_integer((digest){0}, seed);
    return STATUS_OK;
}

status table_apply(const request *call, loaded_table *loaded, const method *chosen,
                   const options *given, pipeline_output *done, problem *why)
{
    pipeline_request asked = {.wants_sample_columns = true};
    TRY(table_stream_key(call, &asked.stream_key, why));
    if (chosen->designs != TAKES_NO_DESIGN) {
        notice("the model is %s", loaded->model.description);
    }
    method_session session = {.memory = call->memory, .chosen = chosen, .given = given};
    TRY(pipeline_run(call->memory, &loaded->table, &session, asked, done, why));
    if (loaded->model.tested > 0 && !chosen->only_describes) {
        notice("%s tests %s", chosen->name, loaded->model.hypothesis);
    }
    if (*done->notes) {
        notice("%s: %s", chosen->name, done->notes);
    }
    return STATUS_OK;
}

const char **table_statuses(arena *memory, const gene_results *results, const char *tested)
{
    const char **statuses = NEW(memory, const char *, results->genes);
    for (size_t gene = 0; gene < results->genes; gene++) {
        statuses[gene] = results->status[gene] ? results->status[gene] : tested;
    }
    return statuses;
}
