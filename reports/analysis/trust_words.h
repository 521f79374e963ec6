/* The verdicts on one analysis's list of calls, in the words that the terminal, the page and the
 * hosts show. */
#ifndef DEBENCH_REPORTS_ANALYSIS_TRUST_WORDS_H
#define DEBENCH_REPORTS_ANALYSIS_TRUST_WORDS_H

#include "reports/analysis/page_input.h"

/* Has the columns check, verdict and text. The first row is what the others come to together.
 * `input` must hold evidence. */
sql_table trust_in_words(arena *memory, const analysis_page_input *input);

/* The first few names, and how many more there are. */
const char *names_of_samples(arena *memory, const analysis_page_input *input, const size_t *samples,
                             size_t count);

#endif
