#include "api/frames.h"
#include "api/gene_sets.h"
#include "methods/registry.h"
#include "reports/analysis/analysis_page.h"
#include "reports/analysis/outcome.h"
#include "reports/analysis/trust_words.h"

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

static void deliver_checks(const request *call, const sql_table *checks)
{
    const debench_table table = frame_of_rows(call->memory, "checks", checks);
    result_add_table(call->result, &table);
    for (size_t row = 1; row < checks->rows; row++) {
        notice("%s (%s): %s", sql_get(checks, row, "check")->text,
               sql_get(checks, row, "verdict")->text, sql_get(checks, row, "text")->text);
    }
    notice("%s", sql_get(checks, 0, "text")->text);
}

static status check_and_report(const request *call, table_analysis *analysis,
                               const enrichment *sets, problem *why)
{
    loaded_table *loaded = &analysis->loaded;
    const configured_method used = analysis->used;
    const pipeline_output *done = &analysis->done;
    analysis_page_input page = {.source = name_of_source(call),
                                .chosen = used.chosen,
                                .given = &used.given,
                                .notes = done->notes,
                                .shared = &loaded->table.shared,
                                .gene_names = loaded->whole.counts.gene_names,
                                .results = &done->genes,
                                .sets = sets};
    trust_evidence evidence;
    if (trust_applies(used.chosen) && !wants_checks(call)) {
        TRY(trust_glance(call->memory, &loaded->table, &evidence, why));
        page.trust = &evidence;
        page.checks = trust_in_words(call->memory, &page);
    } else if (trust_applies(used.chosen)) {
        trust_input input = {.table = &loaded->table, .own = used, .results = &done->genes};
        TRY(table_stream_key(call, &input.key, why));
        TRY(list_peers(call, &input, why));
        TRY(trust_gather(call->memory, &input, &evidence, why));
        page.trust = &evidence;
        page.checks = trust_in_words(call->memory, &page);
    }
    if (page.checks.rows > 1) {
        deliver_checks(call, &page.checks);
    }
    const char *path = request_text(call, "report", NULL);
    return path ? analysis_page_write(call->memory, &page, path, why) : STATUS_OK;
}

static status check_options(const request *call, const method *chosen, problem *why)
{
    arena *memory = call->memory;
    if (request_switch(call, "checks") && !trust_applies(chosen)) {
        return BAD_INPUT(
            why, NOWHERE,
            "%s has no effect, as %s makes no list of genes that differ by your labels",
            option_name(memory, "checks"), chosen->name);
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

static status run(const request *call, problem *why)
{
    arena *memory = call->memory;
    table_analysis analysis;
    TRY(analysis_choose_method(call, &sturdy_voom_method, &analysis, why));
    TRY(check_options(call, analysis.used.chosen, why));
    TRY(analysis_load(call, &analysis, why));
    const bool has_sets = request_text(call, "sets", NULL);
    set_request asked;
    if (has_sets) {
        TRY(set_request_read(call, SETS_ON_COUNTS, &asked, why));
        TRY(set_request_check(call, &asked, &analysis, why));
    }
    TRY(analysis_run(call, &analysis, why));
    enrichment found;
    TRY(has_sets ? set_request_answer(call, &asked, &analysis, &found, why) : STATUS_OK);
    const gene_results *results = &analysis.done.genes;
    const debench_table genes = table_of(memory, results, analysis.loaded.whole.counts.gene_names);
    TRY(frame_deliver(call, &genes, why));
    notice("%s", say_of_calls(memory, "genes called", analysis.used.chosen, &analysis.loaded.model,
                              results));
    return check_and_report(call, &analysis, has_sets ? &found : NULL, why);
}

debench_status debench_analyze(const debench_context *settings, const debench_data *data,
                               const debench_option *given, const debench_result **result)
{
    return request_serve(&analyze_command, run, settings,
                         (request){.data = data ? *data : (debench_data){0}, .given = given},
                         result);
}
