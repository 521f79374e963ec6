#include "io/cells/cell_files.h"

#include "base/system/files.h"
#include "io/cells/hdf5/hdf5_cells.h"
#include "io/cells/matrix_market.h"
#include "io/cells/name_lists.h"
#include "io/left_out.h"

#include <string.h>

typedef struct {
    const char *path; /* of an HDF5 or a Matrix Market file */
    const char *sample;
} matrix_file;

typedef struct {
    arena *memory;
    matrix_file *files;
    size_t count;
    name_set passed_over; /* what might have been taken for a sample */
} matrix_search;

static bool is_market(const char *name)
{
    return text_matches_any(name, (const char *const[]){"*.mtx", "*.mtx.gz"}, 2);
}

/* Cell Ranger's and kallisto's other HDF5 files hold no matrix of cells. */
static bool is_hdf5(const char *name)
{
    return text_matches_any(name, (const char *const[]){"*.h5ad", "*.h5"}, 2) &&
           !text_matches_any(name, (const char *const[]){"*molecule_info.h5", "*abundance.h5"}, 2);
}

/* What GEO puts before the usual name, such as "GSM1_ctrl_" in "GSM1_ctrl_matrix.mtx.gz". */
static char *market_prefix(arena *memory, const char *path)
{
    char *prefix = path_name(memory, path);
    *strrchr(prefix, '.') = '\0';
    if (is_market(prefix)) {
        *strrchr(prefix, '.') = '\0';
    }
    const size_t length = strlen(prefix);
    if (length >= strlen("matrix") && text_equal(prefix + length - strlen("matrix"), "matrix")) {
        prefix[length - strlen("matrix")] = '\0';
    }
    return prefix;
}

/* NULL if the file's name has only what tools call every such file. */
static const char *sample_in_name(arena *memory, const char *path)
{
    char *name = is_market(path) ? market_prefix(memory, path) : path_name(memory, path);
    if (!is_market(path)) {
        *strrchr(name, '.') = '\0';
    }
    static const char *const usual[] = {"sample_filtered_feature_bc", "filtered_feature_bc",
                                        "filtered_gene_bc", "raw_feature_bc", "raw_gene_bc"};
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        char *found = strstr(name, usual[i]);
        if (found) {
            *found = '\0';
        }
    }
    size_t length = strlen(name);
    while (length > 0 && strchr("._- ", name[length - 1])) {
        name[--length] = '\0';
    }
    return length > 0 ? name : NULL;
}

static void add_file(matrix_search *search, const char *path, const char *folder_sample)
{
    const char *own = sample_in_name(search->memory, path);
    APPEND(search->memory, matrix_file, search->files, search->count,
           ((matrix_file){path, own ? own : folder_sample}));
}

/* The matrix of all droplets yields to that of the called cells beside it. */
static bool has_filtered_twin(arena *memory, const char *name, const char *const *names,
                              size_t count)
{
    const char *mark = strstr(name, "raw_");
    return mark && text_find(text_format(memory, "%.*sfiltered_%s", (int)(mark - name), name,
                                         mark + strlen("raw_")),
                             names, count) < count;
}

/* Whether the folder has any. */
static bool add_files_of_kind(matrix_search *search, const char *folder, const char *sample,
                              bool (*is_wanted)(const char *name))
{
    size_t count = 0;
    const char **names = folder_list(search->memory, folder, &count);
    const size_t before = search->count;
    for (size_t i = 0; i < count; i++) {
        if (is_wanted(names[i]) && !has_filtered_twin(search->memory, names[i], names, count)) {
            add_file(search, path_join(search->memory, folder, names[i]), sample);
        }
    }
    return search->count > before;
}

/* Whether it found one where Cell Ranger or STARsolo keep it. */
static bool add_sample_folder(matrix_search *search, const char *folder, const char *sample)
{
    static const char *const places[] = {
        "filtered_feature_bc_matrix", "outs/filtered_feature_bc_matrix",
        "sample_filtered_feature_bc_matrix", "count/sample_filtered_feature_bc_matrix",
        "Solo.out/Gene/filtered"};
    static const char *const places_by_genome[] = {"filtered_gene_bc_matrices",
                                                   "outs/filtered_gene_bc_matrices"};
    arena *memory = search->memory;
    bool found = add_files_of_kind(search, folder, sample, is_market);
    for (size_t i = 0; i < COUNT_OF(places) && !found; i++) {
        found = add_files_of_kind(search, path_join(memory, folder, places[i]), sample, is_market);
    }
    for (size_t i = 0; i < COUNT_OF(places_by_genome) && !found; i++) {
        const char *place = path_join(memory, folder, places_by_genome[i]);
        size_t count = 0;
        const char **genomes = folder_list(memory, place, &count);
        found = count == 1 &&
                add_files_of_kind(search, path_join(memory, place, *genomes), sample, is_market);
    }
    return found || add_files_of_kind(search, folder, sample, is_hdf5) ||
           add_files_of_kind(search, path_join(memory, folder, "outs"), sample, is_hdf5);
}

/* The nearest folder whose name is not one that a tool gave. */
static const char *sample_of_folder(arena *memory, const char *folder)
{
    static const char *const of_tools[] = {"*_bc_matrix", "*_bc_matrices", "outs",    "count",
                                           "filtered",    "Gene",          "Solo.out"};
    const char *path = path_resolve(memory, folder);
    while (text_matches_any(path_name(memory, path), of_tools, COUNT_OF(of_tools))) {
        path = path_folder(memory, path);
    }
    return path_name(memory, path);
}

static matrix_search search_subfolders(arena *memory, const char *path)
{
    matrix_search search = {.memory = memory};
    size_t count = 0;
    const char **names = folder_list(memory, path, &count);
    for (size_t i = 0; i < count; i++) {
        const char *folder = path_join(memory, path, names[i]);
        if (folder_exists(folder) && !add_sample_folder(&search, folder, names[i])) {
            name_set_add(memory, &search.passed_over, names[i]);
        }
    }
    return search;
}

static matrix_search find_matrices(arena *memory, const char *path)
{
    matrix_search own = {.memory = memory};
    if (!folder_exists(path)) {
        if (is_market(path) || is_hdf5(path)) {
            add_file(&own, path, sample_of_folder(memory, path_folder(memory, path)));
        }
        return own;
    }
    if (add_sample_folder(&own, path, sample_of_folder(memory, path)) &&
        is_market(own.files->path)) {
        return own;
    }
    /* An HDF5 file beside the samples' folders is what someone made of them. */
    matrix_search below = search_subfolders(memory, path);
    if (below.count <= own.count) {
        return own;
    }
    for (size_t i = 0; i < own.count; i++) {
        name_set_add(memory, &below.passed_over, path_name(memory, own.files[i].path));
    }
    return below;
}

bool path_has_cells(arena *memory, const char *path)
{
    return find_matrices(memory, path).count > 0;
}

static const char *const feature_lists[] = {"features", "genes", NULL};
static const char *const barcode_lists[] = {"barcodes", NULL};

/* NULL if there is none. */
static const char *list_beside(arena *memory, const char *matrix_path, const char *const *kinds)
{
    static const char *const ends[] = {".tsv.gz", ".tsv", ".txt.gz", ".txt", ".csv.gz", ".csv"};
    const char *folder = path_folder(memory, matrix_path);
    const char *own = market_prefix(memory, matrix_path);
    const char *const prefixes[] = {own, text_format(memory, "%s.", own),
                                    text_format(memory, "%s_", own), ""};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        for (const char *const *kind = kinds; *kind; kind++) {
            for (size_t j = 0; j < COUNT_OF(ends); j++) {
                const char *path = path_join(
                    memory, folder, text_format(memory, "%s%s%s", prefixes[i], *kind, ends[j]));
                if (file_exists(path)) {
                    return path;
                }
            }
        }
    }
    return NULL;
}

const char **cell_files_list(arena *memory, const char *path, size_t *count)
{
    const matrix_search search = find_matrices(memory, path);
    const char **paths = NULL;
    *count = 0;
    for (size_t i = 0; i < search.count; i++) {
        const char *own = search.files[i].path;
        const char *const files[] = {own, list_beside(memory, own, feature_lists),
                                     list_beside(memory, own, barcode_lists)};
        for (size_t j = 0; j < COUNT_OF(files); j++) {
            if (files[j]) {
                APPEND(memory, const char *, paths, *count, files[j]);
            }
        }
    }
    return paths;
}

static status open_market(arena *memory, cell_matrix *matrix, problem *why)
{
    const char *features = list_beside(memory, matrix->source, feature_lists);
    const char *barcodes = list_beside(memory, matrix->source, barcode_lists);
    if (!features || !barcodes) {
        return BAD_INPUT(why, IN_FILE(matrix->source),
                         "this Matrix Market file needs a %s beside it",
                         features ? "barcodes.tsv" : "features.tsv or genes.tsv");
    }
    TRY(features_read(memory, features, matrix, why));
    TRY(barcodes_read(memory, barcodes, matrix, why));
    return matrix_market_open(matrix, why);
}

static status open_hdf5(arena *memory, cell_matrix *matrix, problem *why)
{
#ifdef HAVE_HDF5
    return hdf5_cells_open(memory, matrix, why);
#else
    (void)memory;
    return BAD_INPUT(why, IN_FILE(matrix->source),
                     "this build of debench has no HDF5 to read it with; give the cells as a 10x "
                     "folder or from R or Python, or build debench where HDF5 is installed");
#endif
}

status cell_files_open(arena *memory, const char *path, matrix_list *opened, problem *why)
{
    const matrix_search search = find_matrices(memory, path);
    if (search.count == 0) {
        return BAD_INPUT(why, IN_FILE(path), "%s",
                         file_exists(path) ? "single cells must be a 10x folder with a matrix.mtx, "
                                             "a folder of those, an .h5ad or a 10x .h5"
                                           : "there is no such file or folder");
    }
    if (search.passed_over.count > 0) {
        notice("%s: left out what is no folder with a matrix of called cells: %s", path,
               names_in_brief(memory, search.passed_over.names, search.passed_over.count));
    }
    for (size_t i = 0; i < search.count; i++) {
        cell_matrix matrix = {.source = search.files[i].path, .name = search.files[i].sample};
        if (!file_is_regular(matrix.source) || !file_exists(matrix.source)) {
            return BAD_INPUT(why, IN_FILE(matrix.source), "there is no such file");
        }
        TRY(is_market(matrix.source) ? open_market(memory, &matrix, why)
                                     : open_hdf5(memory, &matrix, why));
        APPEND(memory, cell_matrix, opened->matrices, opened->count, matrix);
    }
    return STATUS_OK;
}
