/* Typed tables as bytes, for their identity and for the way to and from a worker. Only this build
 * on this machine reads them. */
#ifndef DEBENCH_IO_HELD_PACKED_H
#define DEBENCH_IO_HELD_PACKED_H

#include "base/hash.h"
#include "data/table.h"

/* Of its columns, whatever the table is called. */
digest table_digest(const debench_table *table);

MUST_CHECK status packed_write(arena *memory, const char *path, const debench_table *tables,
                               size_t count, problem *why);

/* Sets only the tables of `read`, and their count. */
MUST_CHECK status packed_read(arena *memory, const char *path, debench_result *read, problem *why);

#endif
