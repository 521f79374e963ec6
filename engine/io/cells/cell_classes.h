/* Barcodes sorted by a column of their annotation. */
#ifndef DEBENCH_IO_CELLS_CELL_CLASSES_H
#define DEBENCH_IO_CELLS_CELL_CLASSES_H

#include "base/value.h"
#include "data/sheet.h"
#include "io/cells/cell_annotation.h"

#define NO_CLASS UINT32_MAX

/* Each class has a barcode. */
typedef struct {
    uint32_t *class_of; /* by barcode; NO_CLASS for one that is left out */
    size_t count;
    const char **names;
} cell_classes;

/* The classes come in the order of the column's levels, or else of their names. Cells whose field
 * is missing are left out, with a notice. */
MUST_CHECK status cell_classes_of(arena *memory, const cell_annotation *known,
                                  const debench_column *column, cell_classes *classes,
                                  problem *why);

/* The position of a name, in any letter case if need be. Refuses one that is not there. */
MUST_CHECK status cell_class_find(arena *memory, const char *const *names, size_t count,
                                  const value *name, size_t *position, problem *why);

/* Leaves `count` classes. `number_of` has each one's new number, or NO_CLASS. Moves no names. */
void cell_classes_renumber(size_t barcodes, const uint32_t *number_of, size_t count,
                           cell_classes *classes);

/* Splits each class by `other`, and keeps the order. The result has no names. */
cell_classes cell_classes_split(arena *memory, size_t barcodes, const cell_classes *classes,
                                const cell_classes *other);

/* Each class's first barcode. */
size_t *cell_classes_firsts(arena *memory, size_t barcodes, const cell_classes *classes);

/* A barcode's field, or "" if it is missing. */
const char *cell_field(arena *memory, const cell_annotation *known, const debench_column *column,
                       size_t barcode);

/* The first barcode whose field is not that of the first in its class, or the number of barcodes.
 */
size_t cell_classes_find_variation(const cell_annotation *known, const cell_classes *classes,
                                   const size_t *firsts, const debench_column *column);

/* Gives the sheet, whose rows stand for these barcodes, the column and any levels that it has. */
void cell_column_add(arena *memory, const cell_annotation *known, const debench_column *column,
                     const size_t *barcodes, sheet *table);

#endif
