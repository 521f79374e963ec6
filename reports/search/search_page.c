#include "reports/search/search_page.h"

#include "reports/experiment/finding.h"
#include "reports/experiment/labels.h"
#include "reports/html/figures.h"
#include "reports/html/html.h"
#include "reports/html/tables.h"
#include "reports/say.h"
#include "reports/search/queries.h"
#include "reports/search/search_words.h"

static sql_table onset_points(arena *memory, const sql_table *onsets)
{
    static const char *const columns[] = {"panel", "x", "tick", "y", "low", "high", "hollow"};
    sql_table points = sql_table_new(memory, columns, COUNT_OF(columns));
    for (size_t row = 0; row < onsets->rows; row++) {
        const char *key = sql_get(onsets, row, "key")->text;
        sql_table_add(
            memory, &points,
            BIND(sql_text(key), *sql_get(onsets, row, "position"),
                 sql_text(value_in_words(memory, key, sql_get(onsets, row, "value")->text)),
                 *sql_get(onsets, row, "mean"), *sql_get(onsets, row, "low"),
                 *sql_get(onsets, row, "high"),
                 sql_integer(!sql_get(onsets, row, "is_reported")->integer)));
    }
    return points;
}

static status add_onset_figure(text *page, database *db, const sql_table *failure, size_t number,
                               figure_studio *studio, problem *why)
{
    arena *memory = page->memory;
    const sql_table onsets = failure_onsets(memory, db, failure);
    const sql_table points = onset_points(memory, &onsets);
    const double bound = sql_get(failure, 0, "bound")->real;
    figure_axis scale = {.label = say(memory, "onset axis", failure, NULL),
                         .is_fixed = true,
                         .low = fmin(bound, 0),
                         .high = fmax(bound, 0)};
    for (size_t row = 0; row < onsets.rows; row++) {
        scale.low = fmin(scale.low, 1.05 * sql_get(&onsets, row, "low")->real);
        scale.high = fmax(scale.high, 1.05 * sql_get(&onsets, row, "high")->real);
    }
    const figure spec = {.title = failure_in_words(memory, db, failure),
                         .caption = say(memory, "onset caption", failure, NULL),
                         .kind = FIGURE_POINTS,
                         .y = scale,
                         .has_free_axes = true,
                         .guide = GUIDE_LEVEL,
                         .level = bound};
    picture_list drawn;
    TRY(figure_draw(studio, text_format(memory, "failure-%zu", number), &spec, &points, &drawn,
                    why));
    html_figure(page, &spec, &drawn, FIGURES_FOLDER);
    return STATUS_OK;
}

status search_add_html(text *page, database *db, figure_studio *studio, problem *why)
{
    enum {
        MOST_FIGURES = 40
    };
    arena *memory = page->memory;
    const sql_table keys = database_query(memory, db, search_keys_sql, BIND_NOTHING);
    const sql_table failures = database_query(memory, db, search_failures_sql, BIND_NOTHING);
    const sql_table answers = finding_rows(memory, db, "search");
    const sql_table doubts = finding_rows(memory, db, "search doubts");
    const word_list sentences = column_words(memory, &answers, "text");
    if (keys.rows == 0) {
        return STATUS_OK;
    }
    if (failures.rows > 0) {
        html_element(page, "p class=\"finding bad\"",
                     text_join(memory, sentences.words, failures.rows, "\n"));
    }
    for (size_t i = 0; i < doubts.rows; i++) {
        html_element(page, "p class=\"alert\"", sql_get(&doubts, i, "text")->text);
    }
    for (size_t i = failures.rows; i < sentences.count; i++) {
        html_element(page, failures.rows + doubts.rows ? "p" : "p class=\"finding\"",
                     sentences.words[i]);
    }
    if (failures.rows > 0) {
        html_element(page, "h2", "Where each failure begins");
        html_element(page, "p",
                     SAY(memory, "onsets key", NUMBER(is_cut, failures.rows > MOST_FIGURES),
                         NUMBER(most, MOST_FIGURES)));
    }
    status drawn = STATUS_OK;
    for (size_t row = 0; row < failures.rows && row < MOST_FIGURES && drawn == STATUS_OK; row++) {
        const sql_table failure = sql_rows(&failures, row, 1);
        drawn = add_onset_figure(page, db, &failure, row + 1, studio, why);
    }
    html_table(page, "What was searched", &keys);
    return drawn;
}
