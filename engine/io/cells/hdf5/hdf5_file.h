/* The little of HDF5 that files of cells need. Objects are named by their paths in the file. Any
 * thread may call these: they take turns in the library. Private to engine/io. */
#ifndef DEBENCH_IO_CELLS_HDF5_HDF5_FILE_H
#define DEBENCH_IO_CELLS_HDF5_HDF5_FILE_H

#include "base/text.h"

#include <stdint.h>

typedef struct hdf5_file hdf5_file;

typedef enum {
    HDF5_MISSING,
    HDF5_GROUP,
    HDF5_NUMBERS,
    HDF5_TEXTS,
    HDF5_OTHER
} hdf5_kind;

/* An array, or an attribute that is one. A single value has one row. */
typedef struct {
    const hdf5_file *file;
    const char *path;
    hdf5_kind kind;
    bool is_table;   /* it has two dimensions */
    bool is_boolean; /* an enumeration of two */
    size_t rows;
    size_t columns;
    struct hdf5_handles *handles;
} hdf5_item;

/* The arena closes it. */
MUST_CHECK status hdf5_open(arena *memory, const char *path, const hdf5_file **file, problem *why);

const char *hdf5_path(const hdf5_file *file);

/* With an `attribute`, finds that of the object. The arena closes it. */
hdf5_item hdf5_find(arena *memory, const hdf5_file *file, const char *path, const char *attribute);

/* The names in a group, in their order; none if it is no group. */
const char **hdf5_members(arena *memory, const hdf5_item *group, size_t *count);

typedef enum {
    HDF5_AS_DOUBLE,
    HDF5_AS_INT64,
    HDF5_AS_INT32 /* a number out of its range becomes the nearest within it */
} hdf5_number;

/* Reads `count` whole rows, which the array must have. An attribute is read whole. */
MUST_CHECK status hdf5_read_rows(const hdf5_item *array, hdf5_number kind, size_t first,
                                 size_t count, void *into, problem *why);

/* Refuses an item that is missing, of another kind, or larger than its file can hold. */
MUST_CHECK status hdf5_expect(const hdf5_item *item, hdf5_kind kind, problem *why);

/* Reads a list of texts, and ends it with NULL. Refuses one that is not UTF-8. */
MUST_CHECK status hdf5_read_texts(arena *memory, const hdf5_item *list, const char ***texts,
                                  problem *why);

#endif
