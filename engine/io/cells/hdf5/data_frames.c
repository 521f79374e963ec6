#include "io/cells/hdf5/data_frames.h"

typedef struct {
    arena *memory;
    arena *scratch;
    const hdf5_file *file;
    const char *group;
} frame_source;

typedef struct {
    debench_column column; /* with neither numbers nor texts if it is of another kind */
    size_t rows;
} stored_column;

static hdf5_item find_in(const frame_source *source, const char *name, const char *part)
{
    const char *path = text_format(source->scratch, "%s/%s%s", source->group, name, part);
    return hdf5_find(source->scratch, source->file, path, NULL);
}

static bool is_list(const hdf5_item *item)
{
    return (item->kind == HDF5_NUMBERS || item->kind == HDF5_TEXTS) && !item->is_table;
}

static status read_list(arena *memory, const hdf5_item *list, stored_column *read, problem *why)
{
    *read = (stored_column){.rows = list->rows};
    if (list->kind == HDF5_TEXTS) {
        const char **texts = NULL;
        TRY(hdf5_read_texts(memory, list, &texts, why));
        read->column.texts = texts;
        return STATUS_OK;
    }
    TRY(hdf5_expect(list, HDF5_NUMBERS, why));
    double *numbers = NEW(memory, double, list->rows);
    read->column.numbers = numbers;
    return hdf5_read_rows(list, HDF5_AS_DOUBLE, 0, list->rows, numbers, why);
}

/* As pandas writes them. */
static void spell_booleans(arena *memory, const hdf5_item *list, stored_column *read)
{
    const double *numbers = read->column.numbers;
    if (list->is_boolean && numbers) {
        const char **texts = NEW(memory, const char *, read->rows);
        for (size_t i = 0; i < read->rows; i++) {
            texts[i] = isnan(numbers[i]) ? NULL : numbers[i] != 0 ? "True" : "False";
        }
        read->column = (debench_column){.texts = texts};
    }
}

static status read_categories(const frame_source *source, const hdf5_item *codes,
                              const hdf5_item *categories, stored_column *read, problem *why)
{
    stored_column numbered;
    stored_column named;
    TRY(hdf5_expect(codes, HDF5_NUMBERS, why));
    TRY(read_list(source->scratch, codes, &numbered, why));
    TRY(read_list(source->memory, categories, &named, why));
    spell_booleans(source->memory, categories, &named);
    const char *const *names = column_names(source->memory, &named.column, named.rows);
    const char **levels = NEW(source->memory, const char *, named.rows + 1);
    for (size_t i = 0; i < named.rows; i++) {
        levels[i] = names[i];
    }
    const char **texts = NEW(source->memory, const char *, numbered.rows);
    for (size_t i = 0; numbered.column.numbers && i < numbered.rows; i++) {
        const double code = numbered.column.numbers[i];
        if (!(code < (double)named.rows)) {
            return BAD_INPUT(why, IN_FILE(hdf5_path(source->file)),
                             "its %s has a category that does not exist", codes->path);
        }
        texts[i] = code < 0 ? NULL : levels[(size_t)code];
    }
    *read = (stored_column){{.texts = texts, .levels = levels}, numbered.rows};
    return STATUS_OK;
}

static status read_with_gaps(const frame_source *source, const hdf5_item *values,
                             const hdf5_item *mask, stored_column *read, problem *why)
{
    stored_column gaps;
    TRY(hdf5_expect(mask, HDF5_NUMBERS, why));
    TRY(read_list(source->scratch, mask, &gaps, why));
    TRY(read_list(source->memory, values, read, why));
    /* They were allocated just now. */
    double *numbers = (double *)read->column.numbers;
    const char **texts = (const char **)read->column.texts;
    for (size_t i = 0; gaps.column.numbers && i < gaps.rows && i < read->rows; i++) {
        if (gaps.column.numbers[i] != 0 && numbers) {
            numbers[i] = NOT_AVAILABLE;
        } else if (gaps.column.numbers[i] != 0 && texts) {
            texts[i] = NULL;
        }
    }
    return STATUS_OK;
}

static status read_column(const frame_source *source, const char *name, stored_column *read,
                          problem *why)
{
    const hdf5_item own = find_in(source, name, "");
    const hdf5_item codes = own.kind == HDF5_GROUP ? find_in(source, name, "/codes") : own;
    const hdf5_item categories =
        own.kind == HDF5_GROUP
            ? find_in(source, name, "/categories")
            : find_in(source, text_format(source->scratch, "__categories/%s", name), "");
    const hdf5_item values = find_in(source, name, "/values");
    const hdf5_item mask = find_in(source, name, "/mask");
    *read = (stored_column){0};
    if (is_list(&codes) && is_list(&categories)) {
        return read_categories(source, &codes, &categories, read, why);
    }
    if (is_list(&values) && is_list(&mask)) {
        TRY(read_with_gaps(source, &values, &mask, read, why));
        spell_booleans(source->memory, &values, read);
    } else if (is_list(&own)) {
        TRY(read_list(source->memory, &own, read, why));
        spell_booleans(source->memory, &own, read);
    }
    return STATUS_OK;
}

static status read_frame(const frame_source *source, debench_table *table,
                         const char *const **labels, problem *why)
{
    arena *memory = source->memory;
    const hdf5_item group = hdf5_find(source->scratch, source->file, source->group, NULL);
    const hdf5_item pointer = hdf5_find(source->scratch, source->file, source->group, "_index");
    if (group.kind != HDF5_GROUP || pointer.kind != HDF5_TEXTS || pointer.rows != 1) {
        return BAD_INPUT(why, IN_FILE(table->name),
                         "its %s is damaged, or was written before anndata 0.7; read and write the "
                         "file with a later one",
                         source->group);
    }
    const char **index = NULL;
    stored_column read;
    TRY(hdf5_read_texts(source->scratch, &pointer, &index, why));
    TRY(read_column(source, *index, &read, why));
    frame built = {.memory = memory, .table = {.name = table->name, .rows = read.rows}};
    *labels = column_names(memory, &read.column, read.rows);
    size_t count = 0;
    const char **names = hdf5_members(memory, &group, &count);
    for (size_t i = 0; i < count; i++) {
        read = (stored_column){0};
        TRY(text_equal(names[i], *index) ? STATUS_OK : read_column(source, names[i], &read, why));
        read.column.name = names[i];
        if (read.rows == built.table.rows && read.rows > 0) {
            frame_add(&built, read.column);
        } else if (read.rows > 0) {
            return BAD_INPUT(why, IN_FILE(table->name), "its %s/%s has %zu rows, not %zu",
                             source->group, names[i], read.rows, built.table.rows);
        }
    }
    *table = built.table;
    return STATUS_OK;
}

status data_frame_read(arena *memory, const hdf5_file *file, const char *group,
                       debench_table *table, const char *const **labels, problem *why)
{
    arena scratch = {0};
    *table = (debench_table){.name = hdf5_path(file)};
    const status outcome =
        read_frame(&(frame_source){memory, &scratch, file, group}, table, labels, why);
    arena_free(&scratch);
    return outcome;
}
