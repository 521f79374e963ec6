/* The store's format. docs/store.md describes the views. */
#ifndef DEBENCH_STORE_SCHEMA_H
#define DEBENCH_STORE_SCHEMA_H

#include "store/database.h"

/* Creates the tables of a new store, or brings an older one up to date. Refuses a newer store, and
 * a database that is not debench's, without changing them. */
MUST_CHECK status schema_prepare(database *db, const char *path, problem *why);

/* Refuses the same, and an empty database. Changes nothing. */
MUST_CHECK status schema_is_current(database *db, const char *path, bool *is_current, problem *why);

/* Whether the file starts as a store of any format does. It is not opened as a database. */
bool schema_marks_file(const char *path);

#endif
