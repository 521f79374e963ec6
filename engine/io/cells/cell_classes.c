#include "io/cells/cell_classes.h"

#include "design/groups.h"

const char *cell_field(arena *memory, const cell_annotation *known, const debench_column *column,
                       size_t barcode)
{
    const size_t row = known->row_of[barcode];
    if (column->numbers) {
        return isnan(column->numbers[row]) ? "" : text_from_number(memory, column->numbers[row]);
    }
    return column->texts[row] ? column->texts[row] : "";
}

static bool have_one_field(const cell_annotation *known, const debench_column *column, size_t first,
                           size_t second)
{
    const size_t rows[] = {known->row_of[first], known->row_of[second]};
    if (column->numbers) {
        const double one = column->numbers[rows[0]];
        const double other = column->numbers[rows[1]];
        return one == other || (isnan(one) && isnan(other));
    }
    const char *one = column->texts[rows[0]];
    const char *other = column->texts[rows[1]];
    return one == other || (one && other && text_equal(one, other));
}

/* Numbers the distinct keys of the barcodes in rising order. NaN leaves a barcode out. */
static cell_classes classes_by_key(arena *memory, const double *keys, size_t barcodes)
{
    arena scratch = {0};
    double *known_keys = NEW_UNSET(&scratch, double, barcodes);
    size_t count = 0;
    for (size_t i = 0; i < barcodes; i++) {
        if (!isnan(keys[i])) {
            known_keys[count++] = keys[i];
        }
    }
    const partition parts = partition_by(&scratch, known_keys, count);
    const cell_classes classes = {.class_of = NEW_UNSET(memory, uint32_t, barcodes),
                                  .count = parts.count};
    for (size_t i = 0, next = 0; i < barcodes; i++) {
        classes.class_of[i] = isnan(keys[i]) ? NO_CLASS : (uint32_t)parts.class_of[next++];
    }
    arena_free(&scratch);
    return classes;
}

/* A number for each row that sorts as its text should; NaN if that is missing. */
static const double *keys_of_texts(arena *memory, const debench_column *column, size_t rows)
{
    const char **texts = column_names(memory, column, rows);
    const size_t *sorted = order_of_names(memory, texts, rows);
    const size_t level_count = column_level_count(column);
    const name_index levels = name_index_new(memory, column->levels, level_count);
    double *keys = NEW_UNSET(memory, double, rows);
    double key = 0;
    for (size_t i = 0; i < rows; i++) {
        const char *name = texts[sorted[i]];
        if (i == 0 || !text_equal(name, texts[sorted[i - 1]])) {
            const size_t *found = NULL;
            const bool is_level = name_index_find(&levels, name, &found) > 0;
            key = is_level ? (double)*found : (double)(level_count + i);
            key = field_is_missing(name) ? NOT_AVAILABLE : key;
        }
        keys[sorted[i]] = key;
    }
    return keys;
}

status cell_classes_of(arena *memory, const cell_annotation *known, const debench_column *column,
                       cell_classes *classes, problem *why)
{
    arena scratch = {0};
    const double *by_row =
        column->numbers ? column->numbers : keys_of_texts(&scratch, column, known->table.rows);
    double *keys = NEW_UNSET(&scratch, double, known->barcodes);
    size_t unnamed = 0;
    for (size_t i = 0; i < known->barcodes; i++) {
        keys[i] = known->row_of[i] == NO_ROW ? NOT_AVAILABLE : by_row[known->row_of[i]];
        unnamed += known->row_of[i] != NO_ROW && isnan(keys[i]);
    }
    *classes = classes_by_key(memory, keys, known->barcodes);
    const size_t *firsts = cell_classes_firsts(&scratch, known->barcodes, classes);
    classes->names = NEW(memory, const char *, classes->count);
    for (size_t i = 0; i < classes->count; i++) {
        classes->names[i] = cell_field(memory, known, column, firsts[i]);
    }
    arena_free(&scratch);
    if (classes->count == 0) {
        return BAD_INPUT(why, IN_FILE(known->table.name), "no cell has a value of '%s'",
                         column->name);
    }
    if (unnamed > 0) {
        notice("left out %zu cell%s with no value of '%s'", unnamed, unnamed == 1 ? "" : "s",
               column->name);
    }
    return STATUS_OK;
}

status cell_class_find(arena *memory, const char *const *names, size_t count, const value *name,
                       size_t *position, problem *why)
{
    *position = text_find(name->text, names, count);
    *position = *position < count ? *position : text_find_ignoring_case(name->text, names, count);
    return *position < count ? STATUS_OK
                             : BAD_INPUT(why, name->at, "no cells are '%s'; %s", name->text,
                                         text_suggest(memory, name->text, names, count));
}

void cell_classes_renumber(size_t barcodes, const uint32_t *number_of, size_t count,
                           cell_classes *classes)
{
    classes->count = count;
    for (size_t i = 0; i < barcodes; i++) {
        if (classes->class_of[i] != NO_CLASS) {
            classes->class_of[i] = number_of[classes->class_of[i]];
        }
    }
}

cell_classes cell_classes_split(arena *memory, size_t barcodes, const cell_classes *classes,
                                const cell_classes *other)
{
    arena scratch = {0};
    double *keys = NEW_UNSET(&scratch, double, barcodes);
    for (size_t i = 0; i < barcodes; i++) {
        const bool is_kept = classes->class_of[i] != NO_CLASS && other->class_of[i] != NO_CLASS;
        keys[i] = is_kept ? (double)classes->class_of[i] * (double)other->count + other->class_of[i]
                          : NOT_AVAILABLE;
    }
    const cell_classes split = classes_by_key(memory, keys, barcodes);
    arena_free(&scratch);
    return split;
}

size_t *cell_classes_firsts(arena *memory, size_t barcodes, const cell_classes *classes)
{
    size_t *firsts = NEW(memory, size_t, classes->count);
    for (size_t i = barcodes; i-- > 0;) {
        if (classes->class_of[i] != NO_CLASS) {
            firsts[classes->class_of[i]] = i;
        }
    }
    return firsts;
}

size_t cell_classes_find_variation(const cell_annotation *known, const cell_classes *classes,
                                   const size_t *firsts, const debench_column *column)
{
    size_t i = 0;
    while (i < known->barcodes &&
           (classes->class_of[i] == NO_CLASS ||
            have_one_field(known, column, i, firsts[classes->class_of[i]]))) {
        i++;
    }
    return i;
}

void cell_column_add(arena *memory, const cell_annotation *known, const debench_column *column,
                     const size_t *barcodes, sheet *table)
{
    const char **fields = sheet_add_column(memory, table, column->name);
    for (size_t i = 0; i < table->rows; i++) {
        fields[i * table->columns] = cell_field(memory, known, column, barcodes[i]);
    }
    if (column->levels) {
        sheet_factor *factors = NEW(memory, sheet_factor, table->factor_count + 1);
        for (size_t i = 0; i < table->factor_count; i++) {
            factors[i] = table->factors[i];
        }
        factors[table->factor_count++] = (sheet_factor){column->name, column->levels};
        table->factors = factors;
    }
}
