/* Keeps a merge from pooling two versions of another program. See versions.h. */
#ifndef DEBENCH_STORE_MERGE_VERSIONS_H
#define DEBENCH_STORE_MERGE_VERSIONS_H

#include "store/store.h"

/* What stores of one signature have shown so far. It starts as {.memory = ...}. */
typedef struct {
    arena *memory;
    struct seen_version *lines;
    size_t line_count;
} version_survey;

/* Refuses a store that holds another version than one before it. */
MUST_CHECK status version_survey_add(version_survey *survey, const store *part, problem *why);

/* The same for the store that is merged into, which must also have no task that waits. */
MUST_CHECK status version_survey_add_target(version_survey *survey, const store *merged,
                                            problem *why);

/* Instead of that, sets aside whatever it holds that is not known to be of the parts' versions. */
void version_survey_clear_target(const version_survey *survey, store *merged);

/* Tells the user if some versions could not be compared. */
void version_survey_tell(const version_survey *survey);

#endif
