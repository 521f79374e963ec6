/* Turns a pilot into one whose design ends with a single column of conditions. */
#ifndef DEBENCH_SIMULATORS_PILOT_RECAST_H
#define DEBENCH_SIMULATORS_PILOT_RECAST_H

#include "base/options.h"
#include "design/covariate.h"
#include "plugin/inputs.h"

/* The two factors of a tested interaction. Condition g has level g / inner.levels of the outer. */
typedef struct {
    covariate outer, inner; /* with no levels if no interaction is tested */
    bool is_repeated; /* each subject has one level of the outer factor, and all of the inner */
} pilot_crossing;

static inline size_t crossing_groups(const pilot_crossing *crossing)
{
    return crossing->outer.levels * crossing->inner.levels;
}

typedef struct {
    const study *source;
    options given;
    const char *failed;  /* the libraries that were left out, in words; NULL if none was */
    const char *subject; /* the column whose samples were added up; NULL if none were */
    pilot_crossing crossing;
} recast_pilot;

/* Leaves out failed libraries. The rest concerns a `design` in the table's own columns. Subjects of
 * (1 | subject) become blocks if the tested term varies within them, and otherwise their samples
 * are added up. The combinations of a tested interaction become the conditions; with subjects in
 * its outer factor, the inner one does. */
MUST_CHECK status pilot_recast(const options *given, const study *source, input_cache *inputs,
                               recast_pilot *recast, problem *why);

#endif
