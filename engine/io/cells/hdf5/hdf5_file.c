#include "io/cells/hdf5/hdf5_file.h"

#include "io/rows.h"

#include <hdf5.h>
#include <string.h>
#include <sys/stat.h>

struct hdf5_file {
    const char *path;
    double bytes;
    hid_t id;
};

/* An id is positive while it is open. */
typedef struct hdf5_handles {
    hid_t object;
    hid_t attribute;
    hid_t type;
    hid_t space;
} hdf5_handles;

/* HDF5 need not have been built for threads. Nothing is allocated from an arena during a turn. */
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;

typedef struct {
    H5E_auto2_t print;
    void *data;
} error_printer;

/* Also stops the library from printing, until the turn ends. */
static error_printer start_turn(void)
{
    error_printer before = {0};
    pthread_mutex_lock(&turn);
    H5Eget_auto2(H5E_DEFAULT, &before.print, &before.data);
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    return before;
}

static void end_turn(error_printer before)
{
    H5Eclear2(H5E_DEFAULT);
    H5Eset_auto2(H5E_DEFAULT, before.print, before.data);
    pthread_mutex_unlock(&turn);
}

static void release(hid_t id)
{
    if (id > 0) {
        H5Idec_ref(id);
    }
}

static void close_file(void *object)
{
    const error_printer before = start_turn();
    release(((const hdf5_file *)object)->id);
    end_turn(before);
}

static void close_handles(void *object)
{
    const hdf5_handles *held = object;
    const error_printer before = start_turn();
    release(held->space);
    release(held->type);
    release(held->attribute);
    release(held->object);
    end_turn(before);
}

status hdf5_open(arena *memory, const char *path, const hdf5_file **file, problem *why)
{
    enum {
        CACHE_SLOTS = 10007,
        CACHE_BYTES = 1 << 26
    };
    hdf5_file *opened = GUARDED(memory, hdf5_file, close_file);
    struct stat facts;
    opened->path = path;
    opened->bytes = stat(path, &facts) == 0 ? (double)facts.st_size : 0;
    const error_printer before = start_turn();
    const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    /* Clusters' file systems often have no locks. */
    H5Pset_file_locking(access, false, true);
    H5Pset_cache(access, 0, CACHE_SLOTS, CACHE_BYTES, 1);
    opened->id = H5Fopen(path, H5F_ACC_RDONLY, access);
    release(access);
    end_turn(before);
    *file = opened;
    return opened->id > 0 ? STATUS_OK
                          : BAD_INPUT(why, IN_FILE(path),
                                      "cannot read it: it is cut short, damaged or no HDF5 file");
}

const char *hdf5_path(const hdf5_file *file)
{
    return file->path;
}

static void describe_array(hdf5_item *item)
{
    const hdf5_handles *held = item->handles;
    hsize_t sizes[2] = {1, 1};
    const int rank = H5Sget_simple_extent_ndims(held->space);
    const H5T_class_t class = H5Tget_class(held->type);
    item->kind = HDF5_OTHER;
    if (rank < 0 || rank > 2 || H5Sget_simple_extent_type(held->space) == H5S_NULL ||
        H5Sget_simple_extent_dims(held->space, sizes, NULL) < 0) {
        return;
    }
    if (class == H5T_INTEGER || class == H5T_FLOAT || class == H5T_ENUM) {
        item->kind = HDF5_NUMBERS;
    } else if (class == H5T_STRING && rank < 2) {
        item->kind = HDF5_TEXTS;
    }
    item->is_boolean = class == H5T_ENUM && H5Tget_nmembers(held->type) == 2;
    item->is_table = rank == 2;
    item->rows = (size_t)sizes[0];
    item->columns = (size_t)sizes[1];
}

hdf5_item hdf5_find(arena *memory, const hdf5_file *file, const char *path, const char *attribute)
{
    hdf5_handles *held = GUARDED(memory, hdf5_handles, close_handles);
    hdf5_item item = {.file = file,
                      .path = attribute ? text_format(memory, "%s of %s", attribute, path) : path,
                      .handles = held};
    const error_printer before = start_turn();
    held->object = H5Oopen(file->id, path, H5P_DEFAULT);
    const H5I_type_t kind = held->object > 0 ? H5Iget_type(held->object) : H5I_BADID;
    if (attribute) {
        held->attribute = held->object > 0 ? H5Aopen(held->object, attribute, H5P_DEFAULT) : 0;
    }
    if (held->attribute > 0) {
        held->type = H5Aget_type(held->attribute);
        held->space = H5Aget_space(held->attribute);
        describe_array(&item);
    } else if (!attribute && kind == H5I_DATASET) {
        held->type = H5Dget_type(held->object);
        held->space = H5Dget_space(held->object);
        describe_array(&item);
    } else if (!attribute && kind == H5I_GROUP) {
        item.kind = HDF5_GROUP;
    }
    end_turn(before);
    return item;
}

const char **hdf5_members(arena *memory, const hdf5_item *group, size_t *count)
{
    enum {
        LONGEST_NAME = 1024,
        MOST_MEMBERS = 10000
    };
    const char **names = NULL;
    *count = 0;
    while (group->kind == HDF5_GROUP && *count < MOST_MEMBERS) {
        char name[LONGEST_NAME] = "";
        const error_printer before = start_turn();
        const ssize_t length =
            H5Lget_name_by_idx(group->handles->object, ".", H5_INDEX_NAME, H5_ITER_INC, *count,
                               name, sizeof name, H5P_DEFAULT);
        end_turn(before);
        if (length <= 0) {
            break;
        }
        APPEND(memory, const char *, names, *count, text_copy(memory, name));
    }
    return names;
}

static status refuse_unreadable(const hdf5_item *item, problem *why)
{
    return BAD_INPUT(why, IN_FILE(item->file->path),
                     "cannot read its %s: it is damaged, or compressed by other means than gzip",
                     item->path);
}

static herr_t read_whole(const hdf5_handles *held, hid_t type, void *into)
{
    return held->attribute > 0 ? H5Aread(held->attribute, type, into)
                               : H5Dread(held->object, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, into);
}

status hdf5_read_rows(const hdf5_item *array, hdf5_number kind, size_t first, size_t count,
                      void *into, problem *why)
{
    const hdf5_handles *held = array->handles;
    const hsize_t start[2] = {first, 0};
    const hsize_t sizes[2] = {count, array->columns};
    ENSURE(first + count <= array->rows && (held->attribute <= 0 || count == array->rows));
    const error_printer before = start_turn();
    const hid_t types[] = {[HDF5_AS_DOUBLE] = H5T_NATIVE_DOUBLE,
                           [HDF5_AS_INT64] = H5T_NATIVE_INT64,
                           [HDF5_AS_INT32] = H5T_NATIVE_INT32};
    herr_t outcome = 0;
    if (count == array->rows) {
        outcome = read_whole(held, types[kind], into);
    } else {
        const hid_t part = H5Screate_simple(array->is_table ? 2 : 1, sizes, NULL);
        H5Sselect_hyperslab(held->space, H5S_SELECT_SET, start, NULL, sizes, NULL);
        outcome = H5Dread(held->object, types[kind], part, held->space, H5P_DEFAULT, into);
        release(part);
    }
    end_turn(before);
    return outcome < 0 ? refuse_unreadable(array, why) : STATUS_OK;
}

status hdf5_expect(const hdf5_item *item, hdf5_kind kind, problem *why)
{
    /* gzip packs no more than this into a byte. */
    const double most_packed = 1032;
    const origin at = IN_FILE(item->file->path);
    if (item->kind != kind) {
        return item->kind == HDF5_MISSING
                   ? BAD_INPUT(why, at, "it lacks %s", item->path)
                   : BAD_INPUT(why, at, "its %s is not a list of %s", item->path,
                               kind == HDF5_TEXTS ? "texts" : "numbers");
    }
    if ((double)item->rows * (double)item->columns > most_packed * item->file->bytes) {
        return BAD_INPUT(why, at, "its %s states more values than the file can hold", item->path);
    }
    return STATUS_OK;
}

/* Texts of any length, which the library has allocated. */
typedef struct {
    char **texts;
    size_t count;
} lent_texts;

static void return_texts(void *object)
{
    const lent_texts *lent = object;
    const error_printer before = start_turn();
    for (size_t i = 0; i < lent->count; i++) {
        H5free_memory(lent->texts[i]);
    }
    end_turn(before);
}

static status copy_texts(arena *memory, arena *scratch, const hdf5_item *list, const char **texts,
                         problem *why)
{
    const hid_t type = list->handles->type;
    error_printer before = start_turn();
    const bool is_lent = H5Tis_variable_str(type) > 0;
    const size_t width = is_lent ? sizeof(char *) : H5Tget_size(type);
    end_turn(before);
    if (!memory_can_hold(3. * (double)width * (double)list->rows)) {
        return refuse_unreadable(list, why);
    }
    void *raw = arena_allocate(scratch, list->rows, width);
    lent_texts *lent = GUARDED(scratch, lent_texts, return_texts);
    before = start_turn();
    const herr_t outcome = read_whole(list->handles, type, raw);
    end_turn(before);
    if (outcome < 0) {
        return refuse_unreadable(list, why);
    }
    *lent = (lent_texts){raw, is_lent ? list->rows : 0};
    text packed = text_start(memory);
    for (size_t i = 0; i < list->rows; i++) {
        const char *fixed = (const char *)raw + i * width;
        const char *own = !is_lent ? fixed : lent->texts[i] ? lent->texts[i] : "";
        text_add_bytes(&packed, own, is_lent ? strlen(own) : strnlen(own, width));
        text_add_bytes(&packed, "", 1);
    }
    const char *next = packed.chars;
    for (size_t i = 0; i < list->rows; i++, next += strlen(next) + 1) {
        texts[i] = next;
        TRY(field_check_encoding(memory, next, IN_FILE(list->file->path), why));
    }
    return STATUS_OK;
}

status hdf5_read_texts(arena *memory, const hdf5_item *list, const char ***texts, problem *why)
{
    TRY(hdf5_expect(list, HDF5_TEXTS, why));
    if (!memory_can_hold(64. * (double)list->rows)) {
        return refuse_unreadable(list, why);
    }
    *texts = NEW(memory, const char *, list->rows + 1);
    arena scratch = {0};
    const status outcome = copy_texts(memory, &scratch, list, *texts, why);
    arena_free(&scratch);
    return outcome;
}
