/* The methods, simulators and experiments that come with debench. */
#ifndef DEBENCH_API_OFFERED_H
#define DEBENCH_API_OFFERED_H

#include "api/request.h"
#include "plugin/catalogue.h"

catalogue built_in_catalogue(void);

/* The file's name without .yaml or .yml, or NULL if it has neither. */
const char *experiment_stem(arena *memory, const char *file);

/* Their names. */
const char **experiments_installed(const request *call, size_t *count);

typedef struct {
    const char *path;       /* of a file or a folder */
    const char *shipped_as; /* its name, if that is a copy which ends with the call; or NULL */
} experiment_place;

/* The operand is a path, or else the name of an installed one. */
MUST_CHECK status experiment_find(const request *call, experiment_place *found, problem *why);

/* Says that the operand "is `expected` installed experiment", and suggests one. */
MUST_CHECK status experiment_refuse_name(const request *call, const char *expected, problem *why);

#endif
