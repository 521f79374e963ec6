/* One call of a public function: its options by name, and the result that it builds. */
#ifndef DEBENCH_API_REQUEST_H
#define DEBENCH_API_REQUEST_H

#include "api/commands.h"
#include "api/result.h"
#include "base/options.h"

typedef struct {
    const command_spec *command;
    arena *memory;       /* for the work; it is freed when the call ends */
    const char *operand; /* the experiment or the folder, for a function that takes one */
    debench_data data;
    const debench_option *given;
    const char *experiments; /* the folder of named ones; may be NULL */
    result_builder *result;
    const struct cell_part *part; /* if this is the call on one type of single cells */
} request;

typedef status request_work(const request *call, problem *why);

/* The body of every public function: checks the options against the command's, and does the work as
 * one call. Of `call`, only the operand, the data and the options are read. */
debench_status request_serve(const command_spec *command, request_work *work,
                             const debench_context *settings, request call,
                             const debench_result **result);

typedef struct {
    const char **values;
    size_t count;
} request_values;

/* Every value of an option. An option that the command does not have has none. */
request_values request_all(const request *call, const char *name);

/* An option's value, or `otherwise`. */
const char *request_text(const request *call, const char *name, const char *otherwise);

bool request_switch(const request *call, const char *name);

/* For a message about an option. */
origin request_origin(const request *call, const char *name);

/* The value as a scalar that names the option as its origin; NULL if both are missing. */
const value *request_value(const request *call, const char *name, const char *otherwise);

/* An option that holds a whole number from 1 to `most`; leaves `number` alone if it is missing. */
MUST_CHECK status request_count(const request *call, const char *name, double most, size_t *number,
                                problem *why);

/* An option that must be one of the command's choices. Its text is NULL if it is missing. */
MUST_CHECK status request_choice(const request *call, const char *name, const char *otherwise,
                                 option *chosen, problem *why);

/* The KEY=VALUE settings of a repeated option, as a map. */
MUST_CHECK status request_map(const request *call, const char *name, const value **map,
                              problem *why);

/* Adds to the context's output, if it has one. */
PRINTF_LIKE(1) void request_print(const char *format, ...);

#endif
