#include "analysis/enrichment/result_table.h"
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
static status read_results(const request *call, sheet *genes, problem *why)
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
    return result_table_from_rows(call->memory, &rows, genes, why);
}

static status test_results(const request *call, enrichment *found, problem *why)
{
    set_request asked;
    sheet genes;
    gene_evidence tested;
    TRY(refuse_options_of_counts(call, why));
    TRY(table_check_outputs(call, why));
    TRY(set_request_read(call, SETS_ON_TABLE, &asked, why));
    TRY(read_results(call, &genes, why));
    TRY(evidence_read(call->memory, &genes, &asked.settings, &tested, why));
    return enrichment_run(call->memory, &tested, asked.files, &asked.settings, found, why);
}

static status test_counts(const request *call, enrichment *found, problem *why)
{
    set_request asked;
    table_analysis analysis;
    TRY(set_request_read(call, SETS_ON_COUNTS, &asked, why));
    const bool is_limmas = asked.settings.test == TEST_FRY || asked.settings.test == TEST_CAMERA;
    TRY(analysis_choose_method(call, is_limmas ? &voom_method : &sturdy_voom_method, &analysis,
                               why));
    TRY(analysis_check_options(call, analysis.used.chosen, false, why));
    TRY(analysis_load(call, &analysis, why));
    TRY(set_request_check(call, &asked, &analysis, why));
    TRY(analysis_run(call, &analysis, why));
    return set_request_answer(call, &asked, &analysis, found, why);
}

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
    return built.table;
}

static status run(const request *call, problem *why)
{
    enrichment found;
    TRY(call->data.counts || table_has_samples(call) ? test_counts(call, &found, why)
                                                     : test_results(call, &found, why));
    const debench_table table = table_of(call->memory, &found);
    TRY(frame_deliver(call, &table, why));
    for (size_t i = 0; i < found.note_count; i++) {
        notice("%s", found.notes[i]);
    }
    return STATUS_OK;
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
