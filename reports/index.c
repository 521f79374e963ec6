#include "reports/index.h"

#include "base/system/files.h"
#include "reports/experiment/claim_table.h"
#include "reports/html/figures.h"
#include "reports/html/html.h"
#include "reports/say.h"

#include <ctype.h>
#include <string.h>

/* What depends on the reports stands in slots, which can be filled again when a report is drawn
 * later. The rest could not be written again, as a skipped experiment leaves no store. */
#define FIGURES_SLOT "<!-- figures -->"
#define SLOT_END "<!-- end -->"

typedef struct {
    const index_entry *items;
    size_t count;
} entry_list;

static void copy_claim(arena *memory, const sql_table *from, size_t row, sql_table *to)
{
    sql_table_add(memory, to, (sql_arguments){sql_row(from, row), from->columns});
}

static sql_table all_claims(arena *memory, entry_list entries)
{
    sql_table claims = claim_table_new(memory);
    for (const index_entry *entry = entries.items; entry < entries.items + entries.count; entry++) {
        for (size_t row = 0; row < entry->claims.rows; row++) {
            copy_claim(memory, &entry->claims, row, &claims);
        }
    }
    return claims;
}

static const char *as_address(arena *memory, const char *subfolder)
{
    text address = text_start(memory);
    for (const char *c = subfolder; *c; c++) {
        const bool is_plain = isalnum((unsigned char)*c) || strchr("-_.", *c);
        text_add_format(&address, is_plain ? "%c" : "%%%02X", (unsigned char)*c);
    }
    return address.chars;
}

static void add_finding(text *page, entry_list entries, const sql_table *claims)
{
    size_t finished = 0;
    for (size_t i = 0; i < entries.count; i++) {
        finished += !entries.items[i].trouble;
    }
    const char *tally = claim_table_tally(page->memory, claims);
    html_finding(page, SAY(page->memory, "folder finding", WORDS(claims, tally),
                           NUMBER(is_told, finished < entries.count || !*tally),
                           NUMBER(finished, finished), NUMBER(count, entries.count)));
}

/* The description comes too, as it may say how to get what is missing. */
static void add_troubles(text *page, entry_list entries)
{
    for (const index_entry *entry = entries.items; entry < entries.items + entries.count; entry++) {
        if (entry->trouble) {
            text_add(page, "<div class=\"alert\">");
            html_element(page, "b", text_format(page->memory, "Not finished: %s.", entry->name));
            html_text(page, text_format(page->memory, " %s", entry->description));
            html_element(page, "p class=\"note\"", entry->trouble);
            text_add(page, "</div>\n");
        }
    }
}

static void add_failing(text *page, const sql_table *claims)
{
    sql_table failing = claim_table_new(page->memory);
    for (size_t row = 0; row < claims->rows; row++) {
        if (claim_table_standing(claims, row) == CLAIM_FAILS) {
            copy_claim(page->memory, claims, row, &failing);
        }
    }
    if (failing.rows > 0) {
        html_element(page, "h2", "What differs");
        claim_table_add_html(page, &failing);
    }
}

/* Why a claim was not judged, or NULL if it was. */
static const char *obstacle_to(const sql_table *claims, size_t row)
{
    if (claim_table_standing(claims, row) != CLAIM_IS_OPEN) {
        return NULL;
    }
    const sql_value *reason = sql_get(claims, row, "reason");
    return reason->type == SQL_NULL ? "The run gave no data." : reason->text;
}

static void add_claims_stopped_by(text *page, const sql_table *claims, const char *obstacle)
{
    enum {
        MOST_NAMED = 3
    };
    size_t count = 0;
    html_element(page, "p", obstacle);
    text_add(page, "<ul class=\"note\">");
    for (size_t row = 0; row < claims->rows; row++) {
        const char *own = obstacle_to(claims, row);
        if (own && text_equal(own, obstacle) && ++count <= MOST_NAMED) {
            html_element(page, "li", sql_get(claims, row, "description")->text);
        }
    }
    if (count > MOST_NAMED) {
        text_add_format(page, "<li>and %zu more</li>", count - MOST_NAMED);
    }
    text_add(page, "</ul>\n");
}

static void add_open(text *page, const sql_table *claims)
{
    const char **obstacles = NULL;
    size_t count = 0;
    for (size_t row = 0; row < claims->rows; row++) {
        const char *obstacle = obstacle_to(claims, row);
        if (obstacle && text_find(obstacle, obstacles, count) == count) {
            APPEND(page->memory, const char *, obstacles, count, obstacle);
        }
    }
    if (count == 0) {
        return;
    }
    text_add(page, "<h2>What is unavailable or not judged</h2><div class=\"obstacles\">\n");
    for (size_t i = 0; i < count; i++) {
        add_claims_stopped_by(page, claims, obstacles[i]);
    }
    text_add(page, "</div>\n");
}

static const char *report_path(const output_folder *folder, const char *subfolder)
{
    return path_join(folder->memory, path_join(folder->memory, folder->path, subfolder),
                     REPORT_FILE);
}

static status add_links_of(const output_folder *folder, const char *subfolder, text *thumbnails,
                           text *tables, problem *why)
{
    arena *memory = folder->memory;
    text report;
    TRY(file_read(memory, report_path(folder, subfolder), &report, why));
    const char *address = as_address(memory, subfolder);
    size_t count = 0;
    const anchored_figure *figures = html_anchored_figures(memory, report.chars, &count);
    for (size_t i = 0; i < count; i++) {
        const char *link =
            text_format(memory, "<a href=\"%s/" REPORT_FILE "#%s\">", address, figures[i].anchor);
        if (figures[i].stem_path) {
            text_add_format(thumbnails, "%s<img alt=\"\" src=\"%s/%s.svg\">%s</a>\n", link, address,
                            figures[i].stem_path, figures[i].title_html);
        } else {
            text_add_format(tables, "<li>%s%s</a></li>\n", link, figures[i].title_html);
        }
    }
    return STATUS_OK;
}

/* Makes `html` the contents of the slot, if the page has it. */
static void fill_slot(text *page, const char *slot, const char *html)
{
    const char *start = strstr(page->chars, slot);
    const char *end = start ? strstr(start, SLOT_END) : NULL;
    if (end) {
        text filled = text_start(page->memory);
        text_add_bytes(&filled, page->chars, (size_t)(start - page->chars));
        text_add_format(&filled, "%s%s%s", slot, html, end);
        *page = filled;
    }
}

static const char *report_slot(arena *memory, const char *subfolder)
{
    return text_format(memory, "<!-- report %s -->", as_address(memory, subfolder));
}

static const char **members_of(const output_folder *folder, const char *page, size_t *count)
{
    size_t all = 0;
    const char **names = folder_list(folder->memory, folder->path, &all);
    *count = 0;
    for (size_t i = 0; i < all; i++) {
        if (strstr(page, report_slot(folder->memory, names[i]))) {
            names[(*count)++] = names[i];
        }
    }
    return names;
}

static status fill_links(text *page, const output_folder *folder, problem *why)
{
    arena *memory = page->memory;
    text thumbnails = text_start(memory);
    text tables = text_start(memory);
    size_t count = 0;
    const char **members = members_of(folder, page->chars, &count);
    for (size_t i = 0; i < count; i++) {
        const char *link = "";
        if (file_exists(report_path(folder, members[i]))) {
            TRY(add_links_of(folder, members[i], &thumbnails, &tables, why));
            link = text_format(memory, " <a href=\"%s/" REPORT_FILE "\">" INDEX_MARK "</a>.",
                               as_address(memory, members[i]));
        }
        fill_slot(page, report_slot(memory, members[i]), link);
    }
    text figures = text_start(memory);
    if (thumbnails.length > 0) {
        text_add_format(&figures, "<h2>Figures</h2><div class=\"thumbnails\">\n%s</div>\n",
                        thumbnails.chars);
    }
    if (tables.length > 0) {
        text_add_format(&figures, "<h2>Tables</h2><ul>\n%s</ul>\n", tables.chars);
    }
    fill_slot(page, FIGURES_SLOT, figures.chars);
    return STATUS_OK;
}

static void add_entry(text *page, const index_entry *entry)
{
    html_element(page, "h3", entry->name);
    text_add(page, "<p>");
    html_text(page, entry->description);
    if (entry->subfolder) {
        text_add_format(page, "%s" SLOT_END, report_slot(page->memory, entry->subfolder));
    }
    text_add(page, "</p>\n");
    if (entry->claims.rows > 0) {
        html_fold_start(page, claim_table_tally(page->memory, &entry->claims));
        claim_table_add_html(page, &entry->claims);
        html_fold_end(page);
    }
}

status index_write(output_folder *folder, const folder_account *about, const index_entry *entries,
                   size_t count, problem *why)
{
    const entry_list all = {entries, count};
    const sql_table claims = all_claims(folder->memory, all);
    text page = html_start(folder->memory, about->title);
    add_finding(&page, all, &claims);
    text_add(&page, about->html);
    add_troubles(&page, all);
    add_failing(&page, &claims);
    text_add(&page, FIGURES_SLOT SLOT_END);
    add_open(&page, &claims);
    html_element(&page, "h2", "The experiments");
    for (size_t i = 0; i < count; i++) {
        add_entry(&page, &entries[i]);
    }
    html_finish(&page);
    TRY(fill_links(&page, folder, why));
    return output_folder_write(folder, INDEX_FILE, &page, why);
}

/* Empty unless the folder has an index as debench wrote it. */
static text read_own_index(const output_folder *folder)
{
    const char *path = path_join(folder->memory, folder->path, INDEX_FILE);
    text page;
    problem unread;
    return file_is_regular(path) && output_folder_may_write(folder, INDEX_FILE) &&
                   file_read(folder->memory, path, &page, &unread) == STATUS_OK
               ? page
               : text_start(folder->memory);
}

const char **index_members(arena *memory, const char *path, size_t *count)
{
    output_folder folder = output_folder_open(memory, path);
    report_files_adopt(&folder);
    return members_of(&folder, read_own_index(&folder).chars, count);
}

status index_relink(output_folder *folder, problem *why)
{
    const text old = read_own_index(folder);
    text page = old;
    TRY(old.length > 0 ? fill_links(&page, folder, why) : STATUS_OK);
    return text_equal(page.chars, old.chars) ? STATUS_OK
                                             : output_folder_write(folder, INDEX_FILE, &page, why);
}
