/* The tables that a call gives: from the store, and to a file or the result. */
#ifndef DEBENCH_API_FRAMES_H
#define DEBENCH_API_FRAMES_H

#include "api/request.h"
#include "store/database.h"

/* A column is text if any of its fields is. */
debench_table frame_of_rows(arena *memory, const char *name, const sql_table *source);

/* Writes the table, for people, to the file of the option "output", or else adds it to the result.
 */
MUST_CHECK status frame_deliver(const request *call, const debench_table *table, problem *why);

#endif
