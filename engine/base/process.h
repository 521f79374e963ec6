/* Runs another program, with no shell in between. */
#ifndef DEBENCH_BASE_PROCESS_H
#define DEBENCH_BASE_PROCESS_H

#include "base/text.h"

/* Runs words[0], found on PATH, in `folder`, and waits. `words` ends with NULL. If it cannot start
 * or does not exit with 0, the message ends with the last of what it printed. */
MUST_CHECK status process_run(const char *const *words, const char *folder, problem *why);

#endif
