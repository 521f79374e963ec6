/* The pages and figures in a folder of results: which are debench's, and what becomes of them when
 * the results change. */
#ifndef DEBENCH_REPORTS_REPORT_FILES_H
#define DEBENCH_REPORTS_REPORT_FILES_H

#include "base/system/output_folder.h"

#define REPORT_FILE "report.html"
#define INDEX_FILE "index.html"

/* Words that each of those pages has. */
#define REPORT_MARK "Every number is in results.sqlite."
#define INDEX_MARK "Open the report, with its figures"

/* Pages and scripts say who wrote them, so they are known even where the folder's hidden ledger was
 * not copied with them. */
void report_files_adopt(output_folder *folder);

/* Call before results change. If a new page will follow, refuses a user's file of that name, and
 * meanwhile makes the old page say that it is outdated. Otherwise removes the page and its figures.
 */
MUST_CHECK status report_files_withdraw(output_folder *folder, const char *page, bool will_follow,
                                        problem *why);

/* Whether a report in this folder is, or may come to be, in that file. */
bool report_needs_path(arena *memory, const char *folder, const char *path);

/* Whether the file is a part of some folder's report or index. */
bool report_has_file(arena *memory, const char *path);

#endif
