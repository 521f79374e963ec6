#include "io/cells/hdf5/hdf5_cells.h"

#include "data/counts.h"
#include "io/cells/hdf5/data_frames.h"

enum {
    SLAB_NUMBERS = 1 << 18
};

typedef struct {
    hdf5_item values; /* a table of barcodes by features, if the matrix is dense */
    hdf5_item positions;
    const int64_t *starts;
    bool by_feature;
} stored_matrix;

static size_t slab_rows(const hdf5_item *values)
{
    return 1 + SLAB_NUMBERS / (values->columns + 1);
}

static status feed_dense(const double *values, size_t first, size_t rows, size_t columns,
                         entry_sink sink, problem *why)
{
    matrix_entry batch[ENTRY_BATCH];
    size_t count = 0;
    for (size_t row = 0; row < rows; row++) {
        for (size_t column = 0; column < columns; column++) {
            const double number = values[row * columns + column];
            batch[count] = (matrix_entry){(uint32_t)column, (uint32_t)(first + row), number};
            count += number != 0;
            if (count == ENTRY_BATCH) {
                TRY(sink.take(sink.context, batch, count, why));
                count = 0;
            }
        }
    }
    return sink.take(sink.context, batch, count, why);
}

static status read_slabs(arena *scratch, const cell_matrix *matrix, entry_sink sink, problem *why)
{
    const stored_matrix *stored = matrix->storage;
    const hdf5_item *all = &stored->values;
    const size_t step = slab_rows(all);
    double *values = NEW_UNSET(scratch, double, step * all->columns);
    int32_t *positions = NEW_UNSET(scratch, int32_t, step);
    line_cursor cursor = {
        .matrix = matrix, .by_feature = stored->by_feature, .starts = stored->starts};
    for (size_t first = 0; first < all->rows; first += step) {
        const size_t count = all->rows - first < step ? all->rows - first : step;
        TRY(hdf5_read_rows(all, HDF5_AS_DOUBLE, first, count, values, why));
        if (all->is_table) {
            TRY(feed_dense(values, first, count, all->columns, sink, why));
        } else {
            TRY(hdf5_read_rows(&stored->positions, HDF5_AS_INT32, first, count, positions, why));
            TRY(lines_feed(&cursor, positions, values, count, sink, why));
        }
    }
    return STATUS_OK;
}

static status stream(const cell_matrix *matrix, entry_sink sink, problem *why)
{
    arena scratch = {0};
    const status outcome = read_slabs(&scratch, matrix, sink, why);
    arena_free(&scratch);
    return outcome;
}

static hdf5_item find_in(arena *memory, const hdf5_file *file, const char *group, const char *name)
{
    return hdf5_find(memory, file, text_format(memory, "%s/%s", group, name), NULL);
}

static status refuse_shape(const cell_matrix *matrix, const char *path, problem *why)
{
    return BAD_INPUT(
        why, IN_FILE(matrix->source),
        "the sizes of its %s do not fit the %zu features and %zu barcodes that it names", path,
        matrix->features, matrix->barcodes);
}

/* The matrix must have its names. `shape` is its stated size, with the barcodes at that place. */
static status open_sparse(arena *memory, const char *group, const hdf5_item *shape,
                          size_t barcodes_at, bool by_feature, cell_matrix *matrix, problem *why)
{
    stored_matrix *stored = NEW(memory, stored_matrix, 1);
    const hdf5_item starts = find_in(memory, shape->file, group, "indptr");
    stored->values = find_in(memory, shape->file, group, "data");
    stored->positions = find_in(memory, shape->file, group, "indices");
    const hdf5_item *const parts[] = {shape, &starts, &stored->values, &stored->positions};
    const size_t lengths[] = {2, 1 + (by_feature ? matrix->features : matrix->barcodes),
                              stored->values.rows, stored->values.rows};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        TRY(hdf5_expect(parts[i], HDF5_NUMBERS, why));
        if (parts[i]->is_table || parts[i]->rows != lengths[i]) {
            return refuse_shape(matrix, group, why);
        }
    }
    double sizes[2];
    TRY(hdf5_read_rows(shape, HDF5_AS_DOUBLE, 0, 2, sizes, why));
    if (sizes[barcodes_at] != (double)matrix->barcodes ||
        sizes[1 - barcodes_at] != (double)matrix->features) {
        return refuse_shape(matrix, group, why);
    }
    int64_t *read = NEW(memory, int64_t, starts.rows);
    TRY(hdf5_read_rows(&starts, HDF5_AS_INT64, 0, starts.rows, read, why));
    stored->starts = read;
    stored->by_feature = by_feature;
    matrix->storage = stored;
    const line_cursor cursor = {.matrix = matrix, .by_feature = by_feature, .starts = read};
    return lines_check(&cursor, (int64_t)stored->values.rows, why);
}

/* `names` stays NULL if the list is missing and not needed. */
static status read_names(arena *memory, hdf5_item list, bool is_needed, size_t count,
                         const char *const **names, problem *why)
{
    const char **read = NULL;
    if (list.kind == HDF5_MISSING && !is_needed) {
        return STATUS_OK;
    }
    TRY(hdf5_read_texts(memory, &list, &read, why));
    *names = read;
    return list.rows == count
               ? STATUS_OK
               : BAD_INPUT(why, IN_FILE(hdf5_path(list.file)), "its %s has %zu names, not %zu",
                           list.path, list.rows, count);
}

/* Before Cell Ranger 3, the group is named after the genome, and the features are all genes. */
static status open_tenx(arena *memory, const hdf5_file *file, const char *group,
                        cell_matrix *matrix, problem *why)
{
    const bool is_old = find_in(memory, file, group, "genes").kind != HDF5_MISSING;
    const hdf5_item ids = find_in(memory, file, group, is_old ? "genes" : "features/id");
    const hdf5_item names = find_in(memory, file, group, is_old ? "gene_names" : "features/name");
    const hdf5_item kinds = find_in(memory, file, group, "features/feature_type");
    const hdf5_item barcodes = find_in(memory, file, group, "barcodes");
    const hdf5_item shape = find_in(memory, file, group, "shape");
    matrix->features = names.rows;
    matrix->barcodes = barcodes.rows;
    TRY(read_names(memory, names, true, names.rows, &matrix->feature_names, why));
    TRY(read_names(memory, ids, false, names.rows, &matrix->feature_ids, why));
    TRY(read_names(memory, kinds, false, names.rows, &matrix->feature_kinds, why));
    TRY(read_names(memory, barcodes, true, barcodes.rows, &matrix->barcode_names, why));
    return open_sparse(memory, group, &shape, 1, false, matrix, why);
}

/* Judges by the first numbers. Any later fraction is refused when it is streamed. */
static status starts_with_counts(arena *memory, const hdf5_file *file, const char *path,
                                 bool *has_counts, problem *why)
{
    const hdf5_item own = hdf5_find(memory, file, path, NULL);
    const hdf5_item values = own.kind == HDF5_GROUP ? find_in(memory, file, path, "data") : own;
    *has_counts = values.kind == HDF5_NUMBERS && values.columns <= MOST_GENES;
    if (!*has_counts) {
        return STATUS_OK;
    }
    const size_t rows = values.rows < slab_rows(&values) ? values.rows : slab_rows(&values);
    double *first = NEW_UNSET(memory, double, rows *values.columns);
    TRY(hdf5_read_rows(&values, HDF5_AS_DOUBLE, 0, rows, first, why));
    for (size_t i = 0; i < rows * values.columns; i++) {
        *has_counts &= first[i] >= 0 && first[i] == floor(first[i]);
    }
    return STATUS_OK;
}

static status choose_counts(arena *memory, const hdf5_file *file, const char **chosen, problem *why)
{
    static const char *const layers_of_counts[] = {"*count*", "*raw*", "*umi*"};
    const hdf5_item group = hdf5_find(memory, file, "layers", NULL);
    size_t count = 0;
    const char **layers = hdf5_members(memory, &group, &count);
    name_set places = {0};
    name_set_add(memory, &places, "layers/counts");
    name_set_add(memory, &places, "X");
    name_set_add(memory, &places, "raw/X");
    for (size_t i = 0; i < count; i++) {
        if (text_matches_any(layers[i], layers_of_counts, COUNT_OF(layers_of_counts))) {
            name_set_add(memory, &places, text_format(memory, "layers/%s", layers[i]));
        }
    }
    for (size_t i = 0; i < places.count; i++) {
        bool has_counts = false;
        TRY(starts_with_counts(memory, file, places.names[i], &has_counts, why));
        if (has_counts) {
            *chosen = places.names[i];
            return STATUS_OK;
        }
    }
    return BAD_INPUT(why, IN_FILE(hdf5_path(file)),
                     "it has no raw counts: neither X, raw.X nor a layer with count, raw or UMI in "
                     "its name holds whole numbers. Normalised or log values cannot be tested");
}

static status open_anndata(arena *memory, const hdf5_file *file, cell_matrix *matrix, problem *why)
{
    const char *path = NULL;
    TRY(choose_counts(memory, file, &path, why));
    if (!text_equal(path, "X")) {
        notice("%s: the counts are those of %s", matrix->source, path);
    }
    debench_table *cells = NEW(memory, debench_table, 1);
    debench_table genes;
    TRY(data_frame_read(memory, file, "obs", cells, &matrix->barcode_names, why));
    TRY(data_frame_read(memory, file, text_equal(path, "raw/X") ? "raw/var" : "var", &genes,
                        &matrix->feature_names, why));
    matrix->annotation = cells;
    matrix->barcodes = cells->rows;
    matrix->features = genes.rows;
    const debench_column *kinds = table_column(&genes, "feature_types");
    const debench_column *ids = table_column(&genes, "gene_ids");
    matrix->feature_kinds = kinds ? column_names(memory, kinds, genes.rows) : NULL;
    matrix->feature_ids = ids ? column_names(memory, ids, genes.rows) : NULL;
    const hdf5_item own = hdf5_find(memory, file, path, NULL);
    if (own.kind == HDF5_GROUP) {
        const hdf5_item encoding = hdf5_find(memory, file, path, "encoding-type");
        const hdf5_item shape = hdf5_find(memory, file, path, "shape");
        const char *const *name = NULL;
        TRY(read_names(memory, encoding, true, 1, &name, why));
        return open_sparse(memory, path, &shape, 0, text_equal(*name, "csc_matrix"), matrix, why);
    }
    matrix->storage = COPY(memory, stored_matrix, &(stored_matrix){.values = own}, 1);
    return own.is_table && own.rows == matrix->barcodes && own.columns == matrix->features
               ? hdf5_expect(&own, HDF5_NUMBERS, why)
               : refuse_shape(matrix, path, why);
}

status hdf5_cells_open(arena *memory, cell_matrix *matrix, problem *why)
{
    const hdf5_file *file = NULL;
    TRY(hdf5_open(memory, matrix->source, &file, why));
    const hdf5_item root = hdf5_find(memory, file, "/", NULL);
    size_t count = 0;
    const char **names = hdf5_members(memory, &root, &count);
    matrix->stream = stream;
    if (text_find("obs", names, count) < count) {
        TRY(open_anndata(memory, file, matrix, why));
    } else if (count == 1 || text_find("matrix", names, count) < count) {
        TRY(open_tenx(memory, file, count == 1 ? *names : "matrix", matrix, why));
    } else {
        return BAD_INPUT(why, IN_FILE(matrix->source),
                         "it is neither AnnData's file nor 10x's matrix of one genome");
    }
    if (matrix->features == 0 || matrix->barcodes == 0 || matrix->features > MOST_GENES ||
        matrix->barcodes > MOST_BARCODES) {
        return BAD_INPUT(why, IN_FILE(matrix->source), "it has %zu features and %zu barcodes",
                         matrix->features, matrix->barcodes);
    }
    return STATUS_OK;
}
