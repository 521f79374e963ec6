#include "reports/experiment/summary.h"

#include "reports/html/html.h"
#include "reports/html/tables.h"
#include "reports/say.h"

enum {
    METHOD,
    FDR,
    FDR_VERDICT,
    TYPE1,
    TYPE1_VERDICT,
    POWER,
    SPECIFICITY,
    AUC,
    CALLS,
    UNTESTED,
    RUNS,
    SECONDS,
    CONFIRMED, /* these two are shown only if samples were held out */
    OPPOSITE,
    COLUMNS
};

static const char *const headings[COLUMNS] = {
    "Method", "FDR",   "",         "Type I", "",        "Power",     "Spec.",
    "AUC",    "Calls", "Untested", "Runs",   "Seconds", "Confirmed", "Opposite"};

static const char *number_text(arena *memory, double number, int decimals, const char *unit)
{
    return isnan(number) ? "n/a" : text_format(memory, "%.*f%s", decimals, number, unit);
}

static const char *estimate_text(arena *memory, const method_outcome *run, outcome_measure measure)
{
    return isnan(run->mcse[measure])
               ? number_text(memory, run->mean[measure], 3, "")
               : text_format(memory, "%.3f ± %.3f", run->mean[measure], run->mcse[measure]);
}

static const char *method_text(arena *memory, const method_outcome *run)
{
    return *run->cutoff_name
               ? text_format(memory, "%s, %s > %g", run->method, run->cutoff_name, run->threshold)
               : run->method;
}

static const char *runs_text(arena *memory, const method_outcome *run)
{
    return run->done == run->planned ? text_format(memory, "%zu", run->planned)
                                     : text_format(memory, "%zu of %zu", run->done, run->planned);
}

static const char **fields_of(arena *memory, const method_outcome *run)
{
    const char **fields = NEW(memory, const char *, COLUMNS);
    fields[METHOD] = method_text(memory, run);
    fields[FDR] = estimate_text(memory, run, OUTCOME_FDR);
    fields[FDR_VERDICT] = verdict_word(run->fdr_verdict);
    fields[TYPE1] = estimate_text(memory, run, OUTCOME_TYPE1);
    fields[TYPE1_VERDICT] = verdict_word(run->type1_verdict);
    fields[POWER] = estimate_text(memory, run, OUTCOME_POWER);
    fields[SPECIFICITY] = number_text(memory, run->mean[OUTCOME_SPECIFICITY], 3, "");
    fields[AUC] = number_text(memory, run->mean[OUTCOME_AUC], 3, "");
    fields[CALLS] = number_text(memory, run->mean[OUTCOME_CALLS], 1, "");
    fields[UNTESTED] = number_text(memory, 100 * run->mean[OUTCOME_UNTESTED], 1, "%");
    fields[RUNS] = runs_text(memory, run);
    fields[SECONDS] = number_text(memory, run->mean[OUTCOME_SECONDS], 2, "");
    fields[CONFIRMED] = estimate_text(memory, run, OUTCOME_CONFIRMED);
    fields[OPPOSITE] = estimate_text(memory, run, OUTCOME_OPPOSITE);
    return fields;
}

static size_t count_columns(const outcome_table *all)
{
    return sql_get(&all->measures, 0, "has_held_out")->integer ? COLUMNS : CONFIRMED;
}

static bool starts_scenario(const outcome_table *all, size_t i)
{
    return i == 0 || all->items[i].scenario_position != all->items[i - 1].scenario_position;
}

static bool is_words(size_t column)
{
    return column == METHOD || column == FDR_VERDICT || column == TYPE1_VERDICT;
}

static void add_html_row(text *page, const method_outcome *run, const char *colour, size_t columns)
{
    const char **fields = fields_of(page->memory, run);
    text_add(page, "<tr><td>");
    html_swatch(page, colour, fields[METHOD]);
    text_add(page, "</td>");
    for (size_t column = METHOD + 1; column < columns; column++) {
        if (is_words(column) && *fields[column]) {
            html_verdict_field(page, fields[column], fields[column]);
        } else {
            html_element(page, "td class=\"number\"", fields[column]);
        }
    }
    text_add(page, "</tr>\n");
}

void summary_add_html(text *page, const outcome_table *all, const char *const *colours)
{
    enum {
        MOST_UNFOLDED = 12,
        MOST_ROWS = 2000
    };
    if (all->count == 0) {
        return;
    }
    const size_t columns = count_columns(all);
    html_element(page, "h2", say(page->memory, "summary heading", &all->measures, NULL));
    if (all->count > MOST_UNFOLDED) {
        html_fold_start(page, "Show the table");
    }
    if (all->count > MOST_ROWS) {
        html_element(page, "p class=\"note\"",
                     "These are the scenarios that are drawn. The view metric_summary of the store "
                     "has them all.");
    }
    text_add(page, "<div class=\"scroll\"><table class=\"summary\"><thead><tr>");
    for (size_t column = 0; column < columns; column++) {
        html_element(page, is_words(column) ? "th" : "th class=\"number\"", headings[column]);
    }
    text_add(page, "</tr></thead><tbody>");
    for (size_t i = 0; i < all->count; i++) {
        const method_outcome *run = &all->items[i];
        if (all->count > MOST_ROWS && !run->is_drawn) {
            continue;
        }
        if (starts_scenario(all, i)) {
            text_add(page, "<tr>");
            html_element(page, text_format(page->memory, "th colspan=\"%zu\"", columns),
                         run->label);
            text_add(page, "</tr>\n");
        }
        add_html_row(page, run, colours[run->method_position], columns);
    }
    text_add(page, "</tbody></table></div>\n");
    text_add_format(page, "<p class=\"note\">%s</p>\n",
                    say(page->memory, "summary key", &all->measures, NULL));
    if (all->count > MOST_UNFOLDED) {
        html_fold_end(page);
    }
}

static void print_row(const char *const *fields, const size_t *widths, size_t columns, FILE *file)
{
    for (size_t column = 0; column < columns; column++) {
        const int padding = (int)(widths[column] - text_width(fields[column]));
        const bool is_left = is_words(column);
        fprintf(file, "%s%*s%s%*s", is_left && column != METHOD ? " " : "  ", is_left ? 0 : padding,
                "", fields[column], is_left ? padding : 0, "");
    }
    fputc('\n', file);
}

void summary_print(arena *memory, const outcome_table *all, FILE *file)
{
    if (all->count == 0) {
        return;
    }
    const size_t columns = count_columns(all);
    const char ***rows = NEW(memory, const char **, all->count);
    size_t widths[COLUMNS];
    for (size_t column = 0; column < columns; column++) {
        widths[column] = text_width(headings[column]);
    }
    for (size_t i = 0; i < all->count; i++) {
        rows[i] = fields_of(memory, &all->items[i]);
        for (size_t column = 0; column < columns; column++) {
            const size_t width = text_width(rows[i][column]);
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    fprintf(file, "%s\n\n", say(memory, "terminal key", &all->measures, NULL));
    print_row(headings, widths, columns, file);
    for (size_t i = 0; i < all->count; i++) {
        if (starts_scenario(all, i)) {
            fprintf(file, "%s\n", all->items[i].scenario);
        }
        print_row(rows[i], widths, columns, file);
    }
}
