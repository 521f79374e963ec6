/* Two levels of threading over one team. Threads take whole jobs while any are left, and then
 * help with the parallel_for loops of the jobs still running. Without OpenMP all runs in turn. */
#ifndef DEBENCH_BASE_PARALLEL_H
#define DEBENCH_BASE_PARALLEL_H

#include <stddef.h>

typedef void parallel_job(void *context, size_t index);
typedef void parallel_range(void *context, size_t begin, size_t end);

/* The processors that this process may use. */
size_t parallel_default_threads(void);

/* Runs jobs 0 to count - 1, starting them in order, on a team of `threads`. Within a job, they run
 * in turn. */
void parallel_jobs(size_t threads, size_t count, parallel_job *job, void *context);

/* Covers [0, count) with calls to `range`, which idle threads of the team share. Where the ranges
 * split depends on the team, so results must not: write per item, and sum afterwards. */
void parallel_for(size_t count, parallel_range *range, void *context);

#endif
