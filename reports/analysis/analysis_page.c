#include "reports/analysis/analysis_page.h"

#include "base/system/files.h"
#include "reports/analysis/analysis_figures.h"
#include "reports/analysis/gene_tables.h"
#include "reports/analysis/outcome.h"
#include "reports/analysis/set_section.h"
#include "reports/analysis/trust_section.h"
#include "reports/html/figures.h"
#include "reports/html/html.h"
#include "reports/say.h"

static void add_opening(text *page, const analysis_page_input *input)
{
    arena *memory = page->memory;
    const char *finding = say_of_calls(memory, "analysis finding", input->chosen,
                                       input->shared->model, input->results);
    const char *conclusion = input->trust ? sql_get(&input->checks, 0, "text")->text : "";
    if (input->trust && text_equal(sql_get(&input->checks, 0, "verdict")->text, "warning")) {
        html_finding(page, finding);
        html_element(page, "p class=\"finding alert\"", conclusion);
        text_add(page, "\n");
    } else {
        html_finding(page, text_format(memory, "%s %s", finding, conclusion));
    }
    if (*input->notes) {
        html_element(page, "p",
                     text_format(memory, "A note from %s: %s.", input->chosen->name, input->notes));
    }
    if (input->trust) {
        trust_section_add(page, input);
    }
}

static status add_figures(text *page, const analysis_page_input *input, figure_studio *studio,
                          problem *why)
{
    analysis_figure *const figures[] = {
        figure_of_conditions, figure_of_samples, figure_of_libraries, figure_of_variation,
        figure_of_changes,    figure_of_volcano, figure_of_pvalues};
    html_element(page, "h2", "Plots");
    text_add(page, "<div class=\"figures\">\n");
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        figure spec = {0};
        sql_table points;
        picture_list drawn;
        TRY(figures[i](page->memory, input, &spec, &points, why));
        TRY(figure_draw(studio, "figure", &spec, &points, &drawn, why));
        html_figure(page, &spec, &drawn, NULL);
    }
    text_add(page, "</div>\n");
    return STATUS_OK;
}

static void add_account(text *page, const analysis_page_input *input)
{
    arena *memory = page->memory;
    const design *model = input->shared->model;
    html_element(page, "h2", "What was done");
    html_element(page, "p",
                 SAY(memory, "what was analysed", WORDS(source, input->source),
                     NUMBER(genes, input->results->genes), NUMBER(samples, model->samples),
                     WORDS(outcome, say_of_calls(memory, "genes called", input->chosen, model,
                                                 input->results))));
    if (input->chosen->designs != TAKES_NO_DESIGN) {
        html_element(page, "p", text_format(memory, "The model is %s.", model->description));
    }
    if (model->tested > 0 && !input->chosen->only_describes) {
        html_element(page, "p", text_format(memory, "The test is of %s.", model->hypothesis));
    }
    html_element(page, "p",
                 SAY(memory, "how it was analysed", WORDS(version, DEBENCH_VERSION),
                     WORDS(method, input->chosen->name), WORDS(citation, input->chosen->citation),
                     WORDS(follows, input->chosen->follows),
                     WORDS(options, options_describe(memory, input->given))));
}

text analysis_page_start(arena *memory, const analysis_page_input *input)
{
    return html_start(memory, text_format(memory, "%s on %s", input->chosen->name,
                                          path_name(memory, input->source)));
}

status analysis_page_add(text *page, const analysis_page_input *input, problem *why)
{
    add_opening(page, input);
    figure_studio studio = {.memory = page->memory};
    TRY(add_figures(page, input, &studio, why));
    gene_tables_add(page, input);
    TRY(input->sets ? set_section_add(page, input->sets, &studio, why) : STATUS_OK);
    add_account(page, input);
    return STATUS_OK;
}

status analysis_page_write(arena *memory, const analysis_page_input *input, const char *path,
                           problem *why)
{
    text page = analysis_page_start(memory, input);
    TRY(analysis_page_add(&page, input, why));
    html_finish(&page);
    return file_write(memory, path, &page, why);
}
