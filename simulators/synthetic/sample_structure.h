/* What samples share besides their group: blocks, batches, a covariate and subjects. It is in the
 * sheet, and the same in every replicate. */
#ifndef DEBENCH_SIMULATORS_SAMPLE_STRUCTURE_H
#define DEBENCH_SIMULATORS_SAMPLE_STRUCTURE_H

#include "simulators/common/layout.h"
#include "simulators/learned/pilot_design.h"
#include "simulators/learned/pilot_recast.h"

/* clang-format off */
#define SAMPLE_STRUCTURE_OPTIONS                                                                   \
    {.name = "block_sd", .type = OPTION_REAL, .most = 5,                                           \
     .help = "matches the groups in blocks, with this sd of each gene's log2 block effects"},      \
    {.name = "blocks", .type = OPTION_INTEGER, .least = 2, .most = MOST_SAMPLES,                   \
     .help = "how many blocks (default: the size of the smallest group)"},                         \
    {.name = "batch_sd", .type = OPTION_REAL, .most = 5,                                           \
     .help = "puts the samples in batches, with this sd of each gene's log2 batch effects"},       \
    {.name = "batches", .type = OPTION_INTEGER, .least = 2, .most = MOST_SAMPLES,                  \
     .help = "how many batches (default: 2)"},                                                     \
    {.name = "confounding", .type = OPTION_REAL, .most = 1,                                        \
     .help = "from groups spread evenly over the batches (0, the default) to one batch each (1)"}, \
    {.name = "covariate_sd", .type = OPTION_REAL, .most = 5,                                       \
     .help = "adds a continuous covariate, with this sd of the genes' log2 slopes"},               \
    {.name = "covariate_shift", .type = OPTION_REAL, .least = -10, .most = 10,                     \
     .help = "the rise in its mean from each group to the next, in its sd (default: 0)"},          \
    {.name = "subject_sd", .type = OPTION_REAL, .most = 5,                                         \
     .help = "repeats samples of subjects, with this sd of each gene's log2 subject effects"},     \
    {.name = "samples_per_subject", .type = OPTION_INTEGER, .least = 1, .most = MOST_SAMPLES,      \
     .help = "how many of a group's samples each subject gives (default: 2)"}
/* clang-format on */

enum {
    DEFAULT_SAMPLES_PER_SUBJECT = 2
};

typedef struct {
    size_t levels; /* 0 if the scenario has no such factor */
    const size_t *level_of;
    double sd; /* of a gene's log2 effects */
} sample_factor;

typedef struct {
    sample_factor blocks;
    sample_factor batches;
    sample_factor subjects;
    const double *covariate; /* may be NULL */
    double covariate_sd;
    const char *block_name; /* of its column, as is */
    const char *covariate_name;
    const char *crossed_terms; /* of a formula that tests the pilot's interaction; may be NULL */
    bool are_blocks_nested;    /* in its outer factor, and so among those terms */
} sample_structure;

/* The blocks and the covariate of a real table, which the options override. All 0 if it has none.
 */
typedef struct {
    pilot_design design;
    pilot_effects effects;
    pilot_crossing crossing;
} pilot_structure;

/* The samples of each subject; 0 if there are no subjects. */
size_t structure_repeats(const options *given);

/* Reads SAMPLE_STRUCTURE_OPTIONS, and adds the columns `block`, `batch`, `covariate` and `subject`
 * that they ask for to the groups' sheet. The pilot's keep their own names. */
MUST_CHECK status structure_read(arena *memory, const options *given, const group_layout *layout,
                                 const pilot_structure *pilot, sample_structure *structure,
                                 sheet *samples, problem *why);

/* The design that an analyst would write. It leaves out the subjects, which few methods can fit. */
const char *structure_formula(arena *memory, const sample_structure *structure,
                              const group_layout *layout);

#endif
