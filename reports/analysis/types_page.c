#include "reports/analysis/types_page.h"

#include "base/system/output.h"
#include "reports/analysis/analysis_page.h"
#include "reports/analysis/outcome.h"
#include "reports/html/html.h"
#include "reports/html/tables.h"
#include "reports/say.h"

sql_table types_overview(arena *memory, const type_outcome *types, size_t count)
{
    static const char *const names[] = {"cell_type",        "cells",  "samples",
                                        "samples_left_out", "tested", "called",
                                        "called_all_types", "status"};
    sql_table overview = sql_table_new(memory, names, COUNT_OF(names));
    for (const type_outcome *own = types; own < types + count; own++) {
        const gene_results *results = own->refusal ? NULL : own->analysis->results;
        size_t tested = 0;
        size_t called = 0;
        for (size_t gene = 0; results && gene < results->genes; gene++) {
            tested += !results->status[gene];
            called += results_is_called(results, gene);
        }
        const bool is_adjusted = results && !all_missing(results->pvalue, results->genes);
        const sql_value none = sql_text(NULL);
        sql_table_add(memory, &overview,
                      BIND(sql_text(own->type->name), sql_size(own->type->cells),
                           sql_size(own->type->sums.counts.samples),
                           sql_size(own->type->sums_left_out), results ? sql_size(tested) : none,
                           results ? sql_size(called) : none,
                           is_adjusted ? sql_size(own->called_over_types) : none,
                           sql_text(results ? "ok" : own->refusal)));
    }
    return overview;
}

static const char *verdict_of(const type_outcome *own)
{
    if (own->refusal) {
        return "not tested";
    }
    if (!own->analysis->trust) {
        return "";
    }
    return text_equal(sql_get(&own->analysis->checks, 0, "verdict")->text, "warning")
               ? "see its warning"
               : "no warning";
}

static void add_finding(text *page, const type_outcome *types, const sql_table *overview,
                        const analysis_page_input *any)
{
    arena *memory = page->memory;
    double called = 0;
    size_t with_calls = 0;
    size_t tested = 0;
    size_t most = 0;
    double most_called = 0;
    for (size_t i = 0; i < overview->rows; i++) {
        const double own = types[i].refusal ? 0 : sql_get(overview, i, "called")->real;
        tested += !types[i].refusal;
        with_calls += own > 0;
        called += own;
        most = own > most_called ? i : most;
        most_called = fmax(own, most_called);
    }
    const design *model = any->shared->model;
    html_finding(
        page,
        SAY(memory, "finding by type", NUMBER(with_calls, with_calls), NUMBER(tested, tested),
            NUMBER(untested, overview->rows - tested), NUMBER(called, called),
            WORDS(most, types[most].type->name), NUMBER(most_called, most_called),
            WORDS(topic, model->tested > 0 ? model->topic : NULL),
            WORDS(rule, say_of_calls(memory, "call rule", any->chosen, model, any->results))));
}

static void add_overview(text *page, const type_outcome *types, const sql_table *overview,
                         const analysis_page_input *any)
{
    static const char *const headings[] = {"Cell type",
                                           "Cells",
                                           "Samples",
                                           "Samples left out",
                                           "Genes tested",
                                           "Called",
                                           "Called over all types",
                                           "Checks"};
    arena *memory = page->memory;
    sql_table shown = *overview;
    shown.names = COPY(memory, const char *, headings, COUNT_OF(headings));
    shown.fields = COPY(memory, sql_value, overview->fields, shown.rows * shown.columns);
    for (size_t i = 0; i < shown.rows; i++) {
        shown.fields[(i + 1) * shown.columns - 1] = sql_text(verdict_of(&types[i]));
    }
    html_table(page, "Cell types", &shown);
    html_element(
        page, "p",
        SAY(memory, "how types are counted", NUMBER(takes_cells, any->chosen->takes_cells)));
    for (size_t i = 0; i < shown.rows; i++) {
        if (types[i].refusal) {
            html_element(page, "p",
                         text_format(memory, "%s is not tested: %s.", types[i].type->name,
                                     types[i].refusal));
        }
    }
}

status types_page_write(arena *memory, const type_outcome *types, size_t count, const char *path,
                        problem *why)
{
    const type_outcome *first = types;
    while (first->refusal) {
        first++;
    }
    const sql_table overview = types_overview(memory, types, count);
    text page = analysis_page_start(memory, first->analysis);
    add_finding(&page, types, &overview, first->analysis);
    add_overview(&page, types, &overview, first->analysis);
    html_element(&page, "h2", "Each type");
    for (const type_outcome *own = first; own < types + count; own++) {
        if (!own->refusal) {
            html_fold_start(&page, own->type->name);
            TRY(analysis_page_add(&page, own->analysis, why));
            html_fold_end(&page);
        }
    }
    html_finish(&page);
    return file_write(memory, path, &page, why);
}
