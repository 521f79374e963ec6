/* The sample sheet and design of a scenario. */
#ifndef DEBENCH_SIMULATORS_LAYOUT_H
#define DEBENCH_SIMULATORS_LAYOUT_H

#include "plugin/simulator.h"

enum {
    MOST_GROUPS = 26
};

/* clang-format off */
#define DESIGN_OPTIONS(default_design)                                                             \
    {.name = "design", .type = OPTION_TEXT,                                                        \
     .help = "the formula that the methods fit (default: " default_design ")"},                    \
    {.name = "test", .type = OPTION_TEXT, .help = "the term to test (default: the last)"},         \
    {.name = "contrast", .type = OPTION_TEXT,                                                      \
     .help = "a contrast to test instead, such as group[C] - group[B]"},                           \
    {.name = "baseline", .type = OPTION_MAP,                                                       \
     .help = "each factor's baseline level (default: the first by number or name)"}

#define GROUP_SIZES_OPTION                                                                         \
    {.name = "group_sizes", .type = OPTION_INTEGERS, .least = 1, .most = MOST_SAMPLES,             \
     .help = "samples in groups A, B, ... (default: [10, 10])"}
/* clang-format on */

typedef struct {
    size_t groups;
    size_t samples;
    const size_t *group_of;
    const size_t *place_of; /* within the group; also the block */
    const char *const *sample_names;
} group_layout;

/* Reads `group_sizes` into samples A1, A2, ..., B1, ..., and their sheet: `sample` and `group`. */
MUST_CHECK status layout_groups(arena *memory, const options *given, group_layout *layout,
                                sheet *samples, problem *why);

/* For a simulation's account. */
static inline const char *layout_sizes_in_words(const options *given)
{
    return options_get(given, "group_sizes")->given ? "{group_sizes}" : "10 v 10";
}

/* A copy in which an option of text is given as `written`; no change if that is NULL. */
options layout_replace_option(arena *memory, const options *given, const char *name,
                              const char *written);

/* Builds the design that DESIGN_OPTIONS describe on the simulation's sheet. */
MUST_CHECK status layout_design(arena *memory, const options *given, const char *default_formula,
                                simulation *prepared, problem *why);

/* The true effect that a design tests, given each sample's true log2 mean: whether there is any,
 * and its size (for several degrees of freedom, the coefficient largest in size). `scratch` holds a
 * number per column. */
bool layout_true_effect(const design *model, const double *log2_means, double *scratch,
                        double *log2fc);

#endif
