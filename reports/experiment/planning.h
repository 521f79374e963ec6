/* The answer of an experiment that has a `target`: which method, how many samples, and how deep. */
#ifndef DEBENCH_REPORTS_EXPERIMENT_PLANNING_H
#define DEBENCH_REPORTS_EXPERIMENT_PLANNING_H

#include "reports/experiment/facts.h"
#include "reports/plot/studio.h"

/* The answer for each curve, in sentences. There is none without a target. If there is only one
 * curve, what the scenarios that are set aside add to it follows. */
word_list planning_answers(arena *memory, database *db);

/* Whether there is one curve, or one for each cell type. */
bool planning_is_of_one_study(arena *memory, database *db);

/* The first answer's power curve, its paragraph for a grant, and the sizes of all methods. If the
 * curve cannot be drawn, the rest is still added. */
MUST_CHECK status planning_add_html(text *page, database *db, figure_studio *studio, problem *why);

#endif
