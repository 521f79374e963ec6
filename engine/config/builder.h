/* What the readers of an experiment's sections share. Private to engine/config. */
#ifndef DEBENCH_CONFIG_BUILDER_H
#define DEBENCH_CONFIG_BUILDER_H

#include "config/plan.h"

typedef struct {
    arena *memory;
    catalogue offered;
    const char *folder; /* of the experiment file */
    plan *loaded;
    problem *why;
} plan_builder;

/* The keys of an experiment: those that hold one value, and the others, which end with NULL. */
extern const option_spec experiment_options[];
extern const char *const experiment_sections[];

/* As options_resolve, but anything other than a map is refused with an example. */
MUST_CHECK status resolve_map(arena *memory, const option_spec *keys, const value *written,
                              const char *owner, const char *example, options *given, problem *why);

/* Reads each item of the experiment's section of that name, which may be missing. */
typedef status item_reader(const plan_builder *builder, const value *written);
MUST_CHECK status read_each(const plan_builder *builder, const char *section, item_reader *read);

/* A key that is true or false; false if it is missing. */
MUST_CHECK status read_flag_key(const plan_builder *builder, const value *map, const char *key,
                                bool *flag);

/* A key that is text; NULL if it is missing. */
MUST_CHECK status read_text_key(const plan_builder *builder, const value *map, const char *key,
                                const char **words);

/* A key that is a count; leaves `count` alone if it is missing. */
MUST_CHECK status read_count_key(const plan_builder *builder, const value *map, const char *key,
                                 double least, size_t *count);

/* A name that can stand in a table or a figure: not empty, and on one line. */
MUST_CHECK status check_name(const char *key, const value *name, problem *why);

#endif
