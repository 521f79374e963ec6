/* What a method itself said about a table, before its results were completed. From it the results
 * can be made again without running the method. */
#ifndef DEBENCH_ANALYSIS_ANSWER_H
#define DEBENCH_ANALYSIS_ANSWER_H

#include "data/results.h"

/* The same results give the same bytes on every machine. They are part of the store's format. */
typedef struct {
    const char *bytes; /* NULL if there is no answer */
    size_t size;
} packed_answer;

/* The statuses, the cutoffs and the columns that hold any number, but no profiles. */
packed_answer answer_pack(arena *memory, const gene_results *results);

/* Fills new results, which must be for as many genes. They point into the answer. */
MUST_CHECK status answer_unpack(arena *memory, packed_answer answer, gene_results *results,
                                problem *why);

/* The answers about several cell types, as one. One alone stays as it is. */
packed_answer answers_join(arena *memory, const packed_answer *parts, size_t count);

/* The reverse. Returns false if it is not so many. */
MUST_CHECK bool answers_split(packed_answer joined, packed_answer *parts, size_t count);

#endif
