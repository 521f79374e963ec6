/* Typed tables and cells as bytes, for their identity and for the way to and from a worker. Only
 * this build on this machine reads them. */
#ifndef DEBENCH_IO_HELD_PACKED_H
#define DEBENCH_IO_HELD_PACKED_H

#include "base/hash.h"
#include "data/table.h"

/* Of its columns, whatever the table is called. */
digest table_digest(const debench_table *table);

/* Likewise, with their annotation. */
digest cells_digest(const debench_cells *cells);

/* Of its tables and any cells. Their annotation becomes the last table, "cells". */
MUST_CHECK status packed_write(arena *memory, const char *path, const debench_result *written,
                               problem *why);

/* Sets those fields of `read`. Any cells are as they were, and have not been checked. */
MUST_CHECK status packed_read(arena *memory, const char *path, debench_result *read, problem *why);

#endif
