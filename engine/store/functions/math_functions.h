/* The mathematical functions of SQLite's manual, from acos to trunc. SQLite has them only from
 * 3.35, and only in some builds, so these take their place in every version. */
#ifndef DEBENCH_STORE_FUNCTIONS_MATH_FUNCTIONS_H
#define DEBENCH_STORE_FUNCTIONS_MATH_FUNCTIONS_H

#include <sqlite3.h>

void math_functions_add(sqlite3 *handle);

#endif
