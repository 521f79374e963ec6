#include "reports/analysis/set_section.h"

#include "reports/html/figures.h"
#include "reports/html/html.h"
#include "reports/html/tables.h"
#include "reports/say.h"

enum {
    TOP_SETS = 20,
    NUMBERED_SETS = 10
};

static double number_at(const enrichment *sets, size_t column, size_t row)
{
    return sets->columns[column].numbers[row];
}

static status add_plot(text *page, const enrichment *sets, size_t called, figure_studio *studio,
                       problem *why)
{
    arena *memory = page->memory;
    sql_table points = sql_table_new(memory, (const char *const[]){"series", "x", "y", "label"}, 4);
    for (size_t row = sets->rows; row-- > 0;) {
        const bool is_numbered = row < called && row < NUMBERED_SETS;
        sql_table_add(memory, &points,
                      BIND(sql_text(row < called ? "FDR ≤ 5%" : "other sets"),
                           sql_real(number_at(sets, ENRICHED_LOG2FC, row)),
                           sql_real(-log10(fmax(number_at(sets, ENRICHED_PVALUE, row), 1e-300))),
                           sql_text(is_numbered ? text_format(memory, "%zu", row + 1) : "")));
    }
    const figure spec = {.title = "Evidence for each set",
                         .caption = SAY(memory, "set plot", NUMBER(called, called)),
                         .kind = FIGURE_SCATTER,
                         .x = {.label = "Mean log2 fold change of the set's genes"},
                         .y = {.label = "−log10 p", .has_zero = true}};
    picture_list drawn;
    TRY(figure_draw(studio, "figure", &spec, &points, &drawn, why));
    text_add(page, "<div class=\"figures\">\n");
    html_figure(page, &spec, &drawn, NULL);
    text_add(page, "</div>\n");
    return STATUS_OK;
}

static void add_rows(text *page, const enrichment *sets, size_t begin, size_t end)
{
    static const char *const headings[] = {
        "", "Set", "Genes", "Direction", "Mean log2 fold change", "FDR", "P-value"};
    sql_table table = sql_table_new(page->memory, headings, COUNT_OF(headings));
    for (size_t row = begin; row < end; row++) {
        sql_table_add(page->memory, &table,
                      BIND(sql_size(row + 1), sql_text(sets->columns[ENRICHED_SET].texts[row]),
                           sql_size((size_t)number_at(sets, ENRICHED_GENES, row)),
                           sql_text(sets->columns[ENRICHED_DIRECTION].texts[row]),
                           sql_real(number_at(sets, ENRICHED_LOG2FC, row)),
                           sql_real(number_at(sets, ENRICHED_PADJ, row)),
                           sql_real(number_at(sets, ENRICHED_PVALUE, row))));
    }
    html_rows(page, &table);
}

status set_section_add(text *page, const enrichment *sets, figure_studio *studio, problem *why)
{
    arena *memory = page->memory;
    size_t called = 0;
    size_t up = 0;
    for (; called < sets->rows && number_at(sets, ENRICHED_PADJ, called) <= 0.05; called++) {
        up += text_equal(sets->columns[ENRICHED_DIRECTION].texts[called], "up");
    }
    html_element(page, "h2", "Gene sets");
    html_element(page, "p",
                 SAY(memory, "set finding", NUMBER(called, called), NUMBER(tested, sets->rows),
                     NUMBER(up, up), NUMBER(down, called - up), WORDS(matched, sets->matched)));
    TRY(add_plot(page, sets, called, studio, why));
    add_rows(page, sets, 0, sets->rows < TOP_SETS ? sets->rows : TOP_SETS);
    if (called > TOP_SETS) {
        html_fold_start(page,
                        SAY(memory, "title and count", WORDS(title, "All further called sets"),
                            NUMBER(count, called - TOP_SETS)));
        add_rows(page, sets, TOP_SETS, called);
        html_fold_end(page);
    }
    return STATUS_OK;
}
