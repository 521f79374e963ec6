/* The verdicts on one analysis's list of calls, in the words that the terminal, the page and the
 * hosts show. */
#ifndef DEBENCH_REPORTS_ANALYSIS_TRUST_WORDS_H
#define DEBENCH_REPORTS_ANALYSIS_TRUST_WORDS_H

#include "reports/analysis/page_input.h"

/* Has the columns check, verdict and text. The first row is what the others come to together.
 * `input` must hold evidence. That of a glance gets a row only for a check that warns. */
sql_table trust_in_words(arena *memory, const analysis_page_input *input);

/* The first few names, and how many more there are. */
const char *names_of_samples(arena *memory, const analysis_page_input *input, const size_t *samples,
                             size_t count);

#define EVERY_SAMPLE SIZE_MAX

/* The faults of one sample, or of every one, as the wording's templates take them. */
sql_table faults_as_rows(arena *memory, const analysis_page_input *input, size_t only);

#endif
