#include "reports/experiment/report.h"

#include "base/system/files.h"
#include "judge/judge.h"
#include "reports/experiment/account.h"
#include "reports/experiment/check_table.h"
#include "reports/experiment/claim_table.h"
#include "reports/experiment/facts.h"
#include "reports/experiment/finding.h"
#include "reports/experiment/overview.h"
#include "reports/experiment/planning.h"
#include "reports/experiment/queries.h"
#include "reports/experiment/report_figures.h"
#include "reports/experiment/summary.h"
#include "reports/html/html.h"
#include "reports/html/tables.h"
#include "reports/plot/palette.h"
#include "reports/printable.h"
#include "reports/report_files.h"
#include "reports/say.h"
#include "reports/search/search_page.h"

/* What the parts of the page share. */
typedef struct {
    database *db;
    presentation shown;
    sql_table measures, checks, claims;
    figure_studio studio;
    const char **colours; /* of the methods */
} report;

/* A query's rows, or the first of very many. They go in a fold or under a heading.
 * Adds nothing if there are none. */
static void add_query(text *page, database *db, const char *title, bool is_folded, const char *sql)
{
    enum {
        MOST_ROWS = 200
    };
    sql_table table = database_query(page->memory, db, sql, BIND_NOTHING);
    const size_t rows = table.rows;
    if (rows == 0) {
        return;
    }
    if (is_folded) {
        html_fold_start(page, title);
    } else {
        html_element(page, "h2", title);
    }
    table.rows = rows < MOST_ROWS ? rows : MOST_ROWS;
    html_rows(page, &table);
    if (rows > table.rows) {
        html_element(page, "p class=\"note\"",
                     text_format(page->memory, "%zu more are in the store.", rows - table.rows));
    }
    if (is_folded) {
        html_fold_end(page);
    }
}

enum {
    MOST_PLANS = 12
};

/* A sweep of thousands of curves has as many answers. */
static word_list first_plans(arena *memory, database *db)
{
    const sql_table rows = finding_rows(memory, db, "plan");
    word_list plans = column_words(memory, &rows, "text");
    if (plans.count > MOST_PLANS + 1) {
        plans.words[MOST_PLANS] =
            SAY(memory, "other plans", NUMBER(omitted, plans.count - MOST_PLANS));
        plans.count = MOST_PLANS + 1;
    }
    return plans;
}

/* The answers come first. Only a page that has no other sets off what the methods did. */
static status add_opening(text *page, report *told, problem *why)
{
    arena *memory = page->memory;
    database *db = told->db;
    const sql_table alerts = finding_rows(memory, db, "tasks");
    for (size_t i = 0; i < alerts.rows; i++) {
        html_element(page, "p class=\"alert\"", sql_get(&alerts, i, "text")->text);
    }
    check_table_add_verdict(page, db, &told->checks, finding_on(memory, db, "checks"));
    const word_list plans = first_plans(memory, db);
    if (plans.count > 0) {
        html_finding(page, plans.words[0]);
    }
    const size_t opening = planning_is_of_one_study(memory, db) ? plans.count : 1;
    for (size_t i = 1; i < opening; i++) {
        html_element(page, "p", plans.words[i]);
    }
    const bool is_search = *store_fact(memory, db, "search");
    const status drawn = is_search ? search_add_html(page, db, &told->studio, why)
                                   : planning_add_html(page, db, &told->studio, why);
    if (plans.count > opening) {
        html_element(page, "h2", "Sample sizes in the other scenarios");
    }
    for (size_t i = opening; i < plans.count; i++) {
        html_element(page, "p", plans.words[i]);
    }
    if (told->claims.rows > 0) {
        html_finding(page, finding_on(memory, db, "claims"));
    }
    const char *on_methods = finding_on(memory, db, "methods");
    if (*on_methods && (is_search || plans.count > 0 || told->checks.rows > 0)) {
        html_element(page, "h2", is_search ? "The plain case" : "How the methods did");
        html_element(page, "p", on_methods);
    } else if (*on_methods) {
        html_finding(page, on_methods);
    }
    html_element(page, "p", store_fact(memory, db, "description"));
    overview_add_html(page, db, &told->measures, told->colours);
    return drawn;
}

static void add_provenance(text *page, database *db)
{
    arena *memory = page->memory;
    html_element(page, "h2", "What was run");
    add_query(page, db, "Methods", true, methods_table_sql);
    add_query(page, db, "Scenarios", true, scenarios_table_sql);
    add_query(page, db, "Input files", true, inputs_table_sql);
    const sql_table functions =
        database_query(memory, db, "SELECT * FROM function_sources ORDER BY rowid", BIND_NOTHING);
    for (size_t i = 0; i < functions.rows; i++) {
        html_fold_start(page, text_format(memory, "The source of the %s %s",
                                          sql_get(&functions, i, "role")->text,
                                          sql_get(&functions, i, "name")->text));
        html_element(page, "pre", sql_get(&functions, i, "source_code")->text);
        html_fold_end(page);
    }
    html_fold_start(page, "The experiment's file");
    html_element(page, "pre", store_fact(memory, db, "yaml"));
    html_fold_end(page);
    html_element(page, "p class=\"note\"",
                 text_format(memory, "debench %s, seed %s. " REPORT_MARK,
                             store_fact(memory, db, "debench_version"),
                             store_fact(memory, db, "seed")));
}

/* The page is whole even if its figures could not be drawn, which is the only failure. */
static status compose(text *page, report *told, problem *why)
{
    database *db = told->db;
    status drawn = add_opening(page, told, why);
    text parts = text_start(page->memory);
    check_table_add_html(&parts, &told->checks);
    if (told->claims.rows > 0) {
        html_element(&parts, "h2", "Claims");
        claim_table_add_html(&parts, &told->claims);
    }
    add_query(&parts, db, "Failures", false, failures_table_sql);
    if (drawn == STATUS_OK) {
        drawn = report_figures_add(&parts, db, &told->studio, &told->shown, why);
    }
    if (drawn != STATUS_OK) {
        html_element(&parts, "p class=\"alert\"",
                     text_format(page->memory, "Figures are missing: %s", why->message));
    }
    summary_add_html(&parts, db, &told->measures, told->colours);
    add_query(&parts, db, "Within each cell type", false, types_table_sql);
    add_query(&parts, db, "Notes", false, notes_table_sql);
    account_add_html(&parts, db, &told->measures);
    add_provenance(&parts, db);
    html_contents_and_parts(page, &parts);
    html_finish(page);
    return drawn;
}

static status read_report(arena *memory, database *db, report *told, problem *why)
{
    *told = (report){.db = db};
    TRY(judge_prepare(memory, db, &told->shown, why));
    told->measures =
        database_query(memory, db, measures_sql, BIND(sql_real(told->shown.verdict_limit)));
    told->checks = check_table_of_store(memory, db);
    told->claims = claim_table_of_store(memory, db);
    const known_series methods = methods_as_series(memory, db);
    told->studio =
        (figure_studio){.memory = memory, .known = methods, .width = told->shown.figure_width};
    told->colours = NEW(memory, const char *, methods.count);
    for (size_t i = 0; i < methods.count; i++) {
        told->colours[i] = known_series_colour(methods, methods.names[i]);
    }
    return database_check(db, why);
}

static status write_page(arena *memory, store *results, figure_formats formats, problem *why)
{
    report told;
    TRY(read_report(memory, results->db, &told, why));
    output_folder folder = output_folder_open(memory, results->folder);
    store_protect_inputs(results, &folder);
    report_files_adopt(&folder);
    TRY(output_folder_check(&folder, REPORT_FILE, why));
    told.studio.kept_in = &folder;
    told.studio.formats = formats;
    text page = html_start(memory, store_fact(memory, told.db, "name"));
    problem figures_why;
    const status drawn = compose(&page, &told, &figures_why);
    TRY(database_check(told.db, why));
    TRY(output_folder_write(&folder, REPORT_FILE, &page, why));
    TRY(output_folder_remove_old(&folder, FIGURES_FOLDER "/*", why));
    if (drawn != STATUS_OK) {
        return FAILURE(why,
                       "the report lacks figures: %s\nThe results are kept in %s, and the report "
                       "can be drawn again from them.",
                       figures_why.message, results->folder);
    }
    return STATUS_OK;
}

status report_write(store *results, figure_formats formats, problem *why)
{
    arena memory = {0};
    const status outcome = write_page(&memory, results, formats, why);
    arena_free(&memory);
    return outcome;
}

static status print_summary(arena *memory, database *db, FILE *file, problem *why)
{
    const sql_table searched = database_query(
        memory, db, "SELECT text FROM finding WHERE topic GLOB 'search*' ORDER BY rowid",
        BIND_NOTHING);
    for (size_t i = 0; i < searched.rows; i++) {
        fprintf(file, "%s\n", printable_text(memory, sql_row(&searched, i)->text));
    }
    if (searched.rows > 0) {
        return STATUS_OK;
    }
    presentation shown;
    TRY(judge_prepare(memory, db, &shown, why));
    const sql_table measures =
        database_query(memory, db, measures_sql, BIND(sql_real(shown.verdict_limit)));
    const word_list plans = first_plans(memory, db);
    if (plans.count > 0) {
        fprintf(file, "%s\n\n",
                printable_text(memory, text_join(memory, plans.words, plans.count, "\n")));
    }
    /* A plan for single cells tries hundreds of scenarios. */
    if (plans.count == 0 ||
        !database_run(db, "SELECT count(cells) FROM plan_points", BIND_NOTHING)) {
        summary_print(memory, db, &measures, file);
    }
    const char *found = finding_on(memory, db, "methods");
    if (*found) {
        fprintf(file, "\n%s\n", found);
    }
    const sql_table claims = claim_table_of_store(memory, db);
    claim_table_print(memory, &claims, file);
    return database_check(db, why);
}

status report_print_summary(store *results, FILE *file, problem *why)
{
    arena memory = {0};
    const status outcome = print_summary(&memory, results->db, file, why);
    arena_free(&memory);
    return outcome;
}
