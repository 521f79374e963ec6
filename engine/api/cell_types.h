/* Calls on single cells. Each cell type is served as an ordinary table would be, and the tables
 * that the types give are stacked. */
#ifndef DEBENCH_API_CELL_TYPES_H
#define DEBENCH_API_CELL_TYPES_H

#include "api/cell_input.h"
#include "plugin/method.h"

typedef struct {
    const cell_type *types;
    size_t count;
    request *calls;        /* one for each type */
    const char **refusals; /* why a type has no results, or NULL */
} typed_calls;

/* Reads and sums the cells as the method needs them, and refuses a design that no type could take.
 */
MUST_CHECK status typed_calls_make(const request *call, const method *chosen, typed_calls *made,
                                   problem *why);

typedef status type_work(const request *call, size_t type, void *context, problem *why);

/* A type that the work refuses is told in a notice, and stops no other. It fails only if all do. */
MUST_CHECK status typed_calls_serve(const typed_calls *made, type_work *work, void *context,
                                    problem *why);

/* Stacks a table of each type, where one with no rows stands for none. Adds the column of the type
 * and, if they have p-values, their adjustment over all types. With one nameless type, that is just
 * its table. */
debench_table stack_types(arena *memory, const debench_table *tables, const char *const *names,
                          size_t count);

const char **typed_calls_names(arena *memory, const typed_calls *made);

#endif
