/* The statistical functions that figures and claims may call. docs/figures.md lists them. */
#ifndef DEBENCH_STORE_SQL_FUNCTIONS_H
#define DEBENCH_STORE_SQL_FUNCTIONS_H

#include <sqlite3.h>

void sql_functions_add(sqlite3 *handle);

#endif
