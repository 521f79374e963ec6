#include "analysis/enrichment/result_table.h"
#include "api/cell_types.h"
#include "api/frames.h"
#include "api/gene_sets.h"
#include "api/output_guard.h"
#include "methods/registry.h"

static status refuse_options_of_counts(const request *call, problem *why)
{
    static const char *const names[] = {"design", "term",   "contrast",      "baseline",
                                        "method", "option", "seed",          "independent-samples",
                                        "strand", "filter", "ignore-lengths"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (request_text(call, names[i], NULL)) {
            return BAD_INPUT(why, NOWHERE, "%s is for counts, which need %s too",
                             option_name(call->memory, names[i]),
                             option_name(call->memory, "samples"));
        }
    }
    return STATUS_OK;
}

/* The program gives its operands as "counts", whichever they are. */
static status read_results(const request *call, result_tables *genes, problem *why)
{
    const request_values operands = request_all(call, "counts");
    const request_values named = request_all(call, "genes");
    const size_t count = operands.count + named.count + (call->data.genes != NULL);
    if (count == 0) {
        return BAD_INPUT(why, NOWHERE,
                         "enrich needs counts, or the genes' results as analyze gives them");
    }
    if (count > 1) {
        return BAD_INPUT(why, NOWHERE, "enrich takes one table of results, not %zu; counts need %s",
                         count, option_name(call->memory, "samples"));
    }
    row_list rows;
    TRY(call->data.genes
            ? rows_of_table(call->memory, call->data.genes, true, &rows, why)
            : rows_read(call->memory, (named.count ? named : operands).values[0], &rows, why));
    return result_tables_from_rows(call->memory, &rows, genes, why);
}

/* Its notes are told too. */
static debench_table table_of(arena *memory, const enrichment *found)
{
    frame built = {.memory = memory, .table = {.name = "sets", .rows = found->rows}};
    for (size_t i = 0; i < ALL_ENRICHMENT_COLUMNS; i++) {
        if (found->columns[i].texts) {
            frame_add_texts(&built, enrichment_column_names[i], found->columns[i].texts);
        } else if (found->columns[i].numbers) {
            frame_add_numbers(&built, enrichment_column_names[i], found->columns[i].numbers);
        }
    }
    for (size_t i = 0; i < found->note_count; i++) {
        notice("%s", found->notes[i]);
    }
    return built.table;
}

static status test_results(const request *call, debench_table *sets, problem *why)
{
    arena *memory = call->memory;
    set_request asked;
    result_tables genes;
    TRY(refuse_options_of_counts(call, why));
    TRY(table_check_outputs(call, why));
    TRY(set_request_read(call, SETS_ON_TABLE, &asked, why));
    TRY(read_results(call, &genes, why));
    debench_table *tables = NEW(memory, debench_table, genes.count);
    for (size_t i = 0; i < genes.count; i++) {
        gene_evidence tested;
        enrichment found;
        if (genes.types[i]) {
            notice("%s:", genes.types[i]);
        }
        status outcome = evidence_read(memory, &genes.tables[i], &asked.settings, &tested, why);
        if (outcome == STATUS_OK) {
            outcome = enrichment_run(memory, &tested, asked.files, &asked.settings, &found, why);
        }
        if (outcome == STATUS_OK) {
            tables[i] = table_of(memory, &found);
        } else if (outcome == STATUS_BAD_INPUT && genes.types[i]) {
            notice("%s is not tested: %s", genes.types[i], why->message);
        } else {
            return outcome;
        }
    }
    *sets = stack_types(memory, tables, genes.types, genes.count);
    /* If no type was tested, the last one's refusal stands. */
    return sets->name ? STATUS_OK : STATUS_BAD_INPUT;
}

typedef struct {
    set_request asked;
    configured_method used;
    debench_table *tables; /* one for each cell type */
} set_task;

static status test_table(const request *call, size_t type, void *context, problem *why)
{
    const set_task *task = context;
    table_analysis analysis = {.used = task->used};
    enrichment found;
    TRY(analysis_load(call, &analysis, why));
    TRY(set_request_check(call, &task->asked, &analysis, why));
    TRY(analysis_run(call, &analysis, why));
    TRY(set_request_answer(call, &task->asked, &analysis, &found, why));
    task->tables[type] = table_of(call->memory, &found);
    return STATUS_OK;
}

static status test_counts(const request *call, debench_table *sets, problem *why)
{
    set_task task = {.tables = sets};
    TRY(set_request_read(call, SETS_ON_COUNTS, &task.asked, why));
    const bool is_limmas =
        task.asked.settings.test == TEST_FRY || task.asked.settings.test == TEST_CAMERA;
    TRY(analysis_choose_method(call, is_limmas ? &voom_method : &sturdy_voom_method, &task.used,
                               why));
    TRY(analysis_check_options(call, task.used.chosen, false, why));
    if (!request_has_cells(call)) {
        return test_table(call, 0, &task, why);
    }
    typed_calls types;
    TRY(typed_calls_make(call, task.used.chosen, &types, why));
    task.tables = NEW(call->memory, debench_table, types.count);
    TRY(typed_calls_serve(&types, test_table, &task, why));
    *sets = stack_types(call->memory, task.tables, typed_calls_names(call->memory, &types),
                        types.count);
    return STATUS_OK;
}

static status run(const request *call, problem *why)
{
    debench_table sets;
    TRY(call->data.counts || table_has_samples(call) || request_has_cells(call)
            ? test_counts(call, &sets, why)
            : test_results(call, &sets, why));
    return frame_deliver(call, &sets, why);
}

debench_status debench_enrich_counts(const debench_context *settings, const debench_data *data,
                                     const debench_option *given, const debench_result **result)
{
    return request_serve(&enrich_command, run, settings,
                         (request){.data = data ? *data : (debench_data){0}, .given = given},
                         result);
}

debench_status debench_enrich(const debench_context *settings, const debench_table *genes,
                              const debench_option *given, const debench_result **result)
{
    return debench_enrich_counts(settings, &(debench_data){.genes = genes}, given, result);
}
