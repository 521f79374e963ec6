/* The real sheet's columns in a dataset that is drawn from its samples. */
#ifndef DEBENCH_SIMULATORS_REAL_COLUMNS_H
#define DEBENCH_SIMULATORS_REAL_COLUMNS_H

#include "design/design.h"

/* The real sheet with its key first, headed `sample`, and then an empty column `group`. A real
 * column of one of these names gets the prefix "real_". */
sheet real_columns_extend(arena *memory, const sheet *real);

/* The name that a column of the real sheet has in the extended one. */
const char *real_columns_name(const sheet *real, const sheet *extended, size_t column);

/* These rows of the extended sheet, under the names and in the groups of the sheet `groups`. */
sheet real_columns_select(arena *memory, const sheet *extended, const size_t *rows,
                          const sheet *groups);

/* Finds whether a formula uses any real column. Those that it uses are checked on all samples, so
 * that a fault in the sheet is refused, and is not merely avoided by the draws. `subject` is
 * the real column of its (1 | subject), or NULL. */
MUST_CHECK status real_columns_check(arena *memory, const sheet *extended, const value *written,
                                     bool *uses_any, const char **subject, problem *why);

/* Whether `group` is in each term of `test`, or if that is NULL, in the formula's last term. */
MUST_CHECK status real_columns_test_is_of_groups(arena *memory, const value *written,
                                                 const value *test, bool *is_of_groups,
                                                 problem *why);

#endif
