#include "api/cell_types.h"
#include "api/frames.h"
#include "api/gene_sets.h"
#include "methods/registry.h"
#include "reports/analysis/analysis_page.h"
#include "reports/analysis/outcome.h"
#include "reports/analysis/trust_words.h"
#include "reports/analysis/types_page.h"

static bool wants_checks(const request *call)
{
    return request_switch(call, "checks") || request_text(call, "report", NULL);
}

static void add_standard_columns(frame *built, const gene_results *results, bool those_last)
{
    for (size_t column = 0; column < STANDARD_COLUMN_COUNT; column++) {
        if (standard_columns[column].comes_last == those_last) {
            frame_add_numbers(built, standard_columns[column].name,
                              results_standard(results, column));
        }
    }
}

static debench_table table_of(arena *memory, const gene_results *results,
                              const char *const *gene_names)
{
    frame built = {.memory = memory, .table = {.name = "genes", .rows = results->genes}};
    frame_add_texts(&built, "gene", gene_names);
    add_standard_columns(&built, results, false);
    frame_add_texts(&built, "status", table_statuses(memory, results, "ok"));
    for (size_t i = 0; i < results->extra_count; i++) {
        frame_add_numbers(&built, results->extras[i].name, results->extras[i].values);
    }
    add_standard_columns(&built, results, true);
    return built.table;
}

static const char *name_of_source(const request *call)
{
    const request_values files = request_all(call, "counts");
    if (files.count > 1) {
        return text_format(call->memory, "%zu count files", files.count);
    }
    if (call->data.cells) {
        return "a matrix of cells";
    }
    return files.count && !table_held(files.values[0]) ? files.values[0] : "a table of counts";
}

/* One method of each family but the chosen one's. */
static status list_peers(const request *call, trust_input *input, problem *why)
{
    static const method *const candidates[] = {&voom_method, &edger4_ql_method, &deseq2_method};
    const char *family = input->own.chosen->family;
    configured_method *peers = NEW(call->memory, configured_method, COUNT_OF(candidates));
    input->peers = peers;
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        if (!family || !text_equal(family, candidates[i]->family)) {
            configured_method *peer = &peers[input->peer_count++];
            peer->chosen = candidates[i];
            TRY(options_resolve(call->memory, peer->chosen->options,
                                value_new(call->memory, VALUE_MAP, NOWHERE), NULL,
                                peer->chosen->name, &peer->given, why));
        }
    }
    return STATUS_OK;
}

/* All that is found of one table. */
typedef struct {
    table_analysis analysis;
    enrichment sets;
    trust_evidence evidence;
    analysis_page_input page;
} finding;

static status check_trust(const request *call, finding *found, problem *why)
{
    table_analysis *analysis = &found->analysis;
    pipeline *table = &analysis->loaded.table;
    if (wants_checks(call)) {
        trust_input input = {
            .table = table, .own = analysis->used, .results = &analysis->done.genes};
        TRY(table_stream_key(call, &input.key, why));
        TRY(list_peers(call, &input, why));
        TRY(trust_gather(call->memory, &input, &found->evidence, why));
    } else {
        TRY(trust_glance(call->memory, table, &found->evidence, why));
    }
    found->page.trust = &found->evidence;
    found->page.checks = trust_in_words(call->memory, &found->page);
    const sql_table *checks = &found->page.checks;
    for (size_t row = 1; row < checks->rows; row++) {
        notice("%s (%s): %s", sql_get(checks, row, "check")->text,
               sql_get(checks, row, "verdict")->text, sql_get(checks, row, "text")->text);
    }
    if (checks->rows > 1) {
        notice("%s", sql_get(checks, 0, "text")->text);
    }
    return STATUS_OK;
}

static status check_options(const request *call, const method *chosen, problem *why)
{
    arena *memory = call->memory;
    if (request_switch(call, "checks") && !trust_applies(chosen)) {
        return BAD_INPUT(why, NOWHERE, "%s has no effect, as %s %s", option_name(memory, "checks"),
                         chosen->name,
                         chosen->takes_cells ? "takes the cells, and the checks are of their sums"
                                             : "makes no list of genes that differ by your labels");
    }
    static const char *const needs[][2] = {{"sets", "report"}, {"map", "sets"}};
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        if (request_text(call, needs[i][0], NULL) && !request_text(call, needs[i][1], NULL)) {
            return BAD_INPUT(why, NOWHERE, "%s has no effect without %s",
                             option_name(memory, needs[i][0]), option_name(memory, needs[i][1]));
        }
    }
    return analysis_check_options(call, chosen, wants_checks(call) && trust_applies(chosen), why);
}

/* What the tables of one call share. */
typedef struct {
    configured_method used;
    const set_request *sets; /* may be NULL */
    finding *found;          /* of each */
} analysis_task;

static status test_table(const request *call, size_t position, void *context, problem *why)
{
    const analysis_task *task = context;
    finding *found = &task->found[position];
    table_analysis *analysis = &found->analysis;
    analysis->used = task->used;
    TRY(analysis_load(call, analysis, why));
    TRY(task->sets ? set_request_check(call, task->sets, analysis, why) : STATUS_OK);
    TRY(analysis_run(call, analysis, why));
    TRY(task->sets ? set_request_answer(call, task->sets, analysis, &found->sets, why) : STATUS_OK);
    found->page = (analysis_page_input){.source = name_of_source(call),
                                        .chosen = analysis->used.chosen,
                                        .given = &analysis->used.given,
                                        .notes = analysis->done.notes,
                                        .shared = &analysis->loaded.table.shared,
                                        .gene_names = analysis->loaded.whole.counts.gene_names,
                                        .results = &analysis->done.genes,
                                        .sets = task->sets ? &found->sets : NULL};
    return STATUS_OK;
}

static status tell_and_check(const request *call, finding *found, problem *why)
{
    const analysis_page_input *page = &found->page;
    notice("%s", say_of_calls(call->memory, "genes called", page->chosen, page->shared->model,
                              page->results));
    return trust_applies(page->chosen) ? check_trust(call, found, why) : STATUS_OK;
}

static debench_table checks_of(arena *memory, const finding *found)
{
    return found->page.checks.rows > 1 ? frame_of_rows(memory, "checks", &found->page.checks)
                                       : (debench_table){0};
}

static void add_if_any(const request *call, debench_table table)
{
    if (table.rows > 0) {
        result_add_table(call->result, &table);
    }
}

static status analyze_table(const request *call, analysis_task task, problem *why)
{
    arena *memory = call->memory;
    finding *found = task.found = NEW(memory, finding, 1);
    TRY(test_table(call, 0, &task, why));
    const debench_table genes = table_of(memory, found->page.results, found->page.gene_names);
    TRY(frame_deliver(call, &genes, why));
    TRY(tell_and_check(call, found, why));
    add_if_any(call, checks_of(memory, found));
    const char *path = request_text(call, "report", NULL);
    return path ? analysis_page_write(memory, &found->page, path, why) : STATUS_OK;
}

static status test_type(const request *call, size_t type, void *context, problem *why)
{
    TRY(test_table(call, type, context, why));
    return tell_and_check(call, &((const analysis_task *)context)->found[type], why);
}

static status analyze_types(const request *call, const typed_calls *types, analysis_task task,
                            problem *why)
{
    arena *memory = call->memory;
    task.found = NEW(memory, finding, types->count);
    TRY(typed_calls_serve(types, test_type, &task, why));
    debench_table *genes = NEW(memory, debench_table, types->count);
    debench_table *checks = NEW(memory, debench_table, types->count);
    type_outcome *outcomes = NEW(memory, type_outcome, types->count);
    for (size_t i = 0; i < types->count; i++) {
        const analysis_page_input *page = &task.found[i].page;
        outcomes[i] = (type_outcome){&types->types[i], types->refusals[i], page, 0};
        if (!types->refusals[i]) {
            genes[i] = table_of(memory, page->results, page->gene_names);
            checks[i] = checks_of(memory, &task.found[i]);
        }
    }
    const char **names = typed_calls_names(memory, types);
    const debench_table all = stack_types(memory, genes, names, types->count);
    const double *adjusted = debench_find_column(&all, ALL_TYPES_COLUMN)->numbers;
    for (size_t i = 0; i < types->count; adjusted += genes[i++].rows) {
        for (size_t gene = 0; gene < genes[i].rows; gene++) {
            outcomes[i].called_over_types += adjusted[gene] <= 0.05;
        }
    }
    TRY(frame_deliver(call, &all, why));
    add_if_any(call, stack_types(memory, checks, names, types->count));
    const sql_table overview = types_overview(memory, outcomes, types->count);
    add_if_any(call, frame_of_rows(memory, "cell_types", &overview));
    const char *path = request_text(call, "report", NULL);
    return path ? types_page_write(memory, outcomes, types->count, path, why) : STATUS_OK;
}

static status run(const request *call, problem *why)
{
    analysis_task task = {0};
    set_request asked;
    TRY(analysis_choose_method(call, &sturdy_voom_method, &task.used, why));
    TRY(check_options(call, task.used.chosen, why));
    if (request_text(call, "sets", NULL)) {
        TRY(set_request_read(call, SETS_ON_COUNTS, &asked, why));
        task.sets = &asked;
    }
    if (!request_has_cells(call)) {
        return analyze_table(call, task, why);
    }
    typed_calls types;
    TRY(typed_calls_make(call, task.used.chosen, &types, why));
    if (types.types->name) {
        return analyze_types(call, &types, task, why);
    }
    notice("%s", cell_type_describe(call->memory, types.types));
    return analyze_table(types.calls, task, why);
}

debench_status debench_analyze(const debench_context *settings, const debench_data *data,
                               const debench_option *given, const debench_result **result)
{
    return request_serve(&analyze_command, run, settings,
                         (request){.data = data ? *data : (debench_data){0}, .given = given},
                         result);
}
