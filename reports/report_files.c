#include "reports/report_files.h"

#include "reports/html/html.h"
#include "reports/plot/gnuplot.h"
#include "reports/plot/studio.h"

#include <string.h>
#include <strings.h>

/* "" if it cannot be read. */
static const char *contents_of(const output_folder *folder, const char *name)
{
    const char *path = path_join(folder->memory, folder->path, name);
    text contents;
    problem unread;
    return file_is_regular(path) && file_read(folder->memory, path, &contents, &unread) == STATUS_OK
               ? contents.chars
               : "";
}

static void adopt_figure(output_folder *folder, const char *file)
{
    static const char *const always_written[] = {"gp", "tsv", "svg"};
    arena *memory = folder->memory;
    const char *dot = strrchr(file, '.');
    /* A user's copy of a script starts with the mark too, but does not name itself after it. */
    if (!dot || !text_equal(dot, ".gp") ||
        !text_starts_with(contents_of(folder, path_join(memory, FIGURES_FOLDER, file)),
                          text_format(memory, SCRIPT_MARK "# gnuplot %s ", file))) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(always_written); i++) {
        output_folder_adopt(folder, text_format(memory, FIGURES_FOLDER "/%.*s.%s",
                                                (int)(dot - file), file, always_written[i]));
    }
}

void report_files_adopt(output_folder *folder)
{
    if (strstr(contents_of(folder, REPORT_FILE), REPORT_MARK)) {
        output_folder_adopt(folder, REPORT_FILE);
    }
    if (strstr(contents_of(folder, INDEX_FILE), INDEX_MARK)) {
        output_folder_adopt(folder, INDEX_FILE);
    }
    size_t count = 0;
    const char **files = folder_list(
        folder->memory, path_join(folder->memory, folder->path, FIGURES_FOLDER), &count);
    for (size_t i = 0; i < count; i++) {
        adopt_figure(folder, files[i]);
    }
}

status report_files_withdraw(output_folder *folder, const char *page, bool will_follow,
                             problem *why)
{
    report_files_adopt(folder);
    if (!will_follow) {
        TRY(output_folder_remove_old(folder, page, why));
        return output_folder_remove_old(folder, FIGURES_FOLDER "/*", why);
    }
    TRY(output_folder_check(folder, page, why));
    if (!file_exists(path_join(folder->memory, folder->path, page))) {
        return STATUS_OK;
    }
    text note = html_start(folder->memory, "No current report");
    html_element(&note, "p class=\"alert\"",
                 "A run has started here and has not finished, so any figures beside this page are "
                 "outdated. If it was stopped, the same command resumes it.");
    html_finish(&note);
    return output_folder_write(folder, page, &note, why);
}

bool report_needs_path(arena *memory, const char *folder, const char *path)
{
    const char *namesake =
        path_join(memory, path_join(memory, folder, FIGURES_FOLDER), path_name(memory, path));
    return path_is_same(memory, path, path_join(memory, folder, REPORT_FILE)) ||
           path_is_same(memory, path, path_join(memory, folder, LEDGER_FILE)) ||
           path_is_same(memory, path, namesake);
}

bool report_has_file(arena *memory, const char *path)
{
    const char *file = path_resolve(memory, path);
    const char *name = path_name(memory, file);
    const char *home = path_folder(memory, file);
    if (strcasecmp(name, LEDGER_FILE) == 0) {
        return true;
    }
    if (text_equal(path_name(memory, home), FIGURES_FOLDER)) {
        name = path_join(memory, FIGURES_FOLDER, name);
        home = path_folder(memory, home);
    } else if (!text_equal(name, REPORT_FILE) && !text_equal(name, INDEX_FILE)) {
        return false;
    }
    const output_folder folder = output_folder_open(memory, home);
    return file_exists(file) && output_folder_lists(&folder, name);
}
