/* Whether another program has finished with a file. */
#ifndef DEBENCH_BASE_SYSTEM_OPEN_FILES_H
#define DEBENCH_BASE_SYSTEM_OPEN_FILES_H

#include <stdbool.h>

/* By any descendant of this process. False where that cannot be told. */
bool file_is_open_for_writing(const char *path);

#endif
