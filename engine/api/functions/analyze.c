#include "api/experiments.h"
#include "api/frames.h"
#include "api/tables.h"
#include "methods/registry.h"
#include "reports/analysis/analysis_page.h"
#include "reports/analysis/outcome.h"
#include "reports/analysis/trust_words.h"
#include "stats/describe/dependence.h"

static status choose_method(const request *call, const method **chosen, options *given,
                            problem *why)
{
    const value *settings = NULL;
    TRY(catalogue_find_method(call->memory, built_in_catalogue(),
                              request_value(call, "method", "voom"), chosen, why));
    TRY(request_map(call, "option", &settings, why));
    return options_resolve(call->memory, (*chosen)->options, settings, NULL,
                           text_format(call->memory, "method %s", (*chosen)->name), given, why);
}

static bool wants_checks(const request *call)
{
    return request_switch(call, "checks") || request_text(call, "report", NULL);
}

static status check_options(const request *call, const method *chosen, problem *why)
{
    static const char *const design_options[] = {"design", "test", "contrast", "baseline"};
    for (size_t i = 0; chosen->designs == TAKES_NO_DESIGN && i < COUNT_OF(design_options); i++) {
        if (request_text(call, design_options[i], NULL)) {
            return BAD_INPUT(why, NOWHERE, "%s finds the conditions itself, and cannot honour %s",
                             chosen->name, option_name(call->memory, design_options[i]));
        }
    }
    static const char *const test_options[] = {"test", "contrast", "baseline"};
    for (size_t i = 0; chosen->only_describes && i < COUNT_OF(test_options); i++) {
        if (request_text(call, test_options[i], NULL)) {
            return BAD_INPUT(why, NOWHERE, "%s has no effect, as %s compares no samples",
                             option_name(call->memory, test_options[i]), chosen->name);
        }
    }
    if (request_switch(call, "checks") && !trust_applies(chosen)) {
        return BAD_INPUT(
            why, NOWHERE,
            "%s has no effect, as %s makes no list of genes that differ by your labels",
            option_name(call->memory, "checks"), chosen->name);
    }
    const bool shuffles_labels = wants_checks(call) && trust_applies(chosen);
    if (request_text(call, "seed", NULL) && !chosen->draws_at_random && !shuffles_labels) {
        return BAD_INPUT(why, NOWHERE, "%s has no effect, as %s draws nothing at random",
                         option_name(call->memory, "seed"), chosen->name);
    }
    if (chosen->designs != TAKES_NO_DESIGN && !call->data.samples &&
        !request_text(call, "samples", NULL)) {
        return BAD_INPUT(why, NOWHERE, "%s needs %s, a table of each sample's name and group",
                         chosen->name, option_name(call->memory, "samples"));
    }
    return STATUS_OK;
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

static status check_and_report(const request *call, loaded_table *loaded, configured_method used,
                               const pipeline_output *done, problem *why)
{
    analysis_page_input page = {.source = name_of_source(call),
                                .chosen = used.chosen,
                                .given = &used.given,
                                .notes = done->notes,
                                .shared = &loaded->table.shared,
                                .gene_names = loaded->whole.counts.gene_names,
                                .results = &done->genes};
    trust_evidence evidence;
    if (trust_applies(used.chosen)) {
        trust_input input = {.table = &loaded->table, .own = used, .results = &done->genes};
        TRY(table_stream_key(call, &input.key, why));
        TRY(list_peers(call, &input, why));
        TRY(trust_gather(call->memory, &input, &evidence, why));
        page.trust = &evidence;
        page.checks = trust_in_words(call->memory, &page);
        deliver_checks(call, &page.checks);
    }
    const char *path = request_text(call, "report", NULL);
    return path ? analysis_page_write(call->memory, &page, path, why) : STATUS_OK;
}

static status check_independence(const request *call, const method *chosen, loaded_table *loaded,
                                 problem *why)
{
    arena *memory = call->memory;
    const char *flag = option_name(memory, "independent-samples");
    if (request_switch(call, "independent-samples")) {
        return STATUS_OK;
    }
    TRY(refuse_copied_samples(memory, &loaded->whole.counts, flag, why));
    repeated_measures repeats = {0};
    if (loaded->model.tested > 0 && !chosen->only_describes) {
        TRY(repeated_measures_find(memory, &loaded->table.shared, &repeats, why));
    }
    if (!repeats.column) {
        return STATUS_OK;
    }
    return BAD_INPUT(why, IN_FILE(loaded->whole.samples.path),
                     "%s. Use %s '%s'%s, or set %s if they are independent all the same",
                     repeats.cause, option_name(memory, "design"), repeats.design,
                     chosen->takes_subjects ? ""
                                            : text_format(memory, " with %s voom-lmfit",
                                                          option_name(memory, "method")),
                     flag);
}

static status run(const request *call, problem *why)
{
    arena *memory = call->memory;
    const method *chosen = NULL;
    options given;
    TRY(choose_method(call, &chosen, &given, why));

    TRY(check_options(call, chosen, why));
    loaded_table loaded;
    const bool log_scale = method_takes_logs(chosen, &given);
    const bool has_design = chosen->designs != TAKES_NO_DESIGN;
    /* With no groups, `expressed` would drop the very genes that only a few samples express. */
    const table_needs needs = {.has_design = has_design,
                               .default_filter = has_design && !log_scale ? "expressed" : "none",
                               .log_scale = log_scale,
                               .uses_cqn = method_uses_cqn(chosen, &given)};
    TRY(table_load(call, needs, &loaded, why));
    TRY(check_independence(call, chosen, &loaded, why));
    pipeline_output done;
    TRY(table_apply(call, &loaded, chosen, &given, &done, why));
    const debench_table genes = table_of(memory, &done.genes, loaded.whole.counts.gene_names);
    TRY(frame_deliver(call, &genes, why));
    notice("%s", say_of_calls(memory, "genes called", chosen, &loaded.model, &done.genes));
    return wants_checks(call)
               ? check_and_report(call, &loaded, (configured_method){chosen, given}, &done, why)
               : STATUS_OK;
}

debench_status debench_analyze(const debench_context *settings, const debench_data *data,
                               const debench_option *given, const debench_result **result)
{
    return request_serve(&analyze_command, run, settings,
                         (request){.data = data ? *data : (debench_data){0}, .given = given},
                         result);
}
