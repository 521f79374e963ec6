/* How functions fail: they return a status and describe the cause in a `problem`. */
#ifndef DEBENCH_BASE_STATUS_H
#define DEBENCH_BASE_STATUS_H

#include <math.h>
#include <stddef.h>

#define MUST_CHECK __attribute__((warn_unused_result))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define SWAP(type, first, second)                                                                  \
    do {                                                                                           \
        const type swapped = (first);                                                              \
        (first) = (second);                                                                        \
        (second) = swapped;                                                                        \
    } while (0)

/* A number that does not exist. Tables write it as NA, and the store as NULL. */
#define NOT_AVAILABLE ((double)NAN)

/* The values are those of debench_status. */
typedef enum {
    STATUS_OK = 0,
    STATUS_FAILED = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_INCONCLUSIVE = 3,
    STATUS_CANCELLED = 4,
    STATUS_NO_MEMORY = 5
} status;

typedef struct {
    char message[1024];
} problem;

/* Where a piece of input was written. A line or column of 0 is unknown. */
typedef struct {
    const char *file;
    size_t line;
    size_t column;
} origin;

/* Sets the message to "file:line:column: cause", leaving out what `at` does not know. */
PRINTF_LIKE(3) void problem_describe(problem *why, origin at, const char *format, ...);

/* Puts `at` before the message that a callee left. */
void problem_locate(problem *why, origin at);

/* For what only a bug in debench can make false. The call then fails with a message that says so,
 * and its host goes on. */
#define ENSURE(condition) ((condition) ? (void)0 : context_report_bug(__func__, #condition))
_Noreturn void context_report_bug(const char *function, const char *condition);

#define NOWHERE ((origin){0})
#define IN_FILE(path) ((origin){.file = (path)})

/* Expressions that describe a failure and yield its status. */
#define BAD_INPUT(why, at, ...) (problem_describe(why, at, __VA_ARGS__), STATUS_BAD_INPUT)
#define FAILURE(why, ...) (problem_describe(why, NOWHERE, __VA_ARGS__), STATUS_FAILED)

/* Passes a failure up. Only for functions that hold nothing outside their caller's arena. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const status tried = (call);                                                               \
        if (tried != STATUS_OK) {                                                                  \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

/* As TRY, for a callee that does not know where its input was written. */
#define TRY_AT(why, at, call)                                                                      \
    do {                                                                                           \
        const status tried = (call);                                                               \
        if (tried != STATUS_OK) {                                                                  \
            problem_locate(why, at);                                                               \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

#endif
