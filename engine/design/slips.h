/* Levels of a factor that were more likely mistyped than meant. Private to engine/design. */
#ifndef DEBENCH_DESIGN_SLIPS_H
#define DEBENCH_DESIGN_SLIPS_H

#include <stdbool.h>

/* Whether two names differ only in punctuation, in a 0 for an O, or in a letter that is added,
 * changed or exchanged with the next. Digits, signs and single letters tell real levels apart, as
 * in day1, CD4+ and batchA, and so does a letter in a name of two. */
bool names_differ_by_a_slip(const char *first, const char *second);

#endif
