#include "io/study_reader.h"

#include "base/options.h"
#include "base/system/files.h"
#include "data/name_index.h"
#include "io/counts/count_file.h"
#include "io/counts/count_layouts.h"
#include "io/counts/count_lengths.h"
#include "io/counts/count_memory.h"
#include "io/counts/count_scale.h"
#include "io/counts/non_samples.h"
#include "io/held/labels.h"
#include "io/held/sample_labels.h"
#include "io/sample_sheet.h"
#include "io/samples/level_orders.h"

#include <string.h>

typedef struct {
    arena *memory;
    const char *source; /* the file, or words for several */
    count_file *files;
    size_t file_count;
    count_column *columns; /* of all the files; later, only the samples */
    size_t count;
    bool asks_values; /* which columns are samples, as no sheet tells */
} gathered;

static void tell_columns(const gathered *all, const char *const *names, size_t count,
                         const char *reason)
{
    if (count > 0) {
        notice("%s: left out %zu column%s %s: %s", all->source, count, count == 1 ? "" : "s",
               reason, names_in_brief(all->memory, names, count));
    }
}

/* One notice for each kind of column that might have been taken for samples. */
static void tell_remarks(const gathered *all)
{
    const char **names = NEW(all->memory, const char *, all->count);
    bool *is_told = NEW(all->memory, bool, all->count);
    for (size_t first = 0; first < all->count; first++) {
        const char *remark = is_told[first] ? NULL : all->columns[first].remark;
        size_t count = 0;
        for (size_t i = first; remark && i < all->count; i++) {
            if (all->columns[i].remark && text_equal(all->columns[i].remark, remark)) {
                is_told[i] = true;
                names[count++] = all->columns[i].name;
            }
        }
        tell_columns(all, names, count, remark);
    }
}

/* Files of one tool lose the same rows, and share a notice. */
static void tell_rows(const gathered *all)
{
    for (size_t first = 0, end = 1; first < all->file_count; first = end++) {
        const count_file *file = &all->files[first];
        const char *words = left_out_describe(&file->left);
        while (end < all->file_count &&
               text_equal(words, left_out_describe(&all->files[end].left))) {
            end++;
        }
        left_out_tell(&file->left, end == first + 1 ? file->path
                                                    : text_format(all->memory, "%s and %zu more",
                                                                  file->path, end - first - 1));
    }
}

#define TRANSPOSED "genes must be rows and samples columns, so transpose the table"

static status refuse_samples_in_rows(const gathered *all, const sheet *listed, problem *why)
{
    const count_file *file = all->files;
    const name_index rows = name_index_new(all->memory, file->gene_names, file->genes);
    size_t found = 0;
    for (size_t i = 0; i < listed->rows; i++) {
        const size_t *positions = NULL;
        found += name_index_find(&rows, sheet_name(listed, i), &positions) > 0;
    }
    return 2 * found > listed->rows
               ? BAD_INPUT(why, IN_FILE(file->path), "the samples of %s are its rows; " TRANSPOSED,
                           listed->path)
               : STATUS_OK;
}

/* `draft` is the sheet as it reads without the counts, or NULL. */
static status choose_listed(gathered *all, const row_list *written, const sheet *draft,
                            sheet *samples, problem *why)
{
    size_t *rows = NEW(all->memory, size_t, all->count);
    const char **unlisted = NEW(all->memory, const char *, all->count);
    size_t kept = 0;
    size_t unlisted_count = 0;
    sheet listed;
    const status matched = sample_sheet_match(all->memory, written, all->columns, all->count,
                                              all->source, &listed, rows, why);
    if (matched != STATUS_OK) {
        TRY(draft ? refuse_samples_in_rows(all, draft, why) : STATUS_OK);
        return matched;
    }
    for (size_t i = 0; i < all->count; i++) {
        if (rows[i] < listed.rows) {
            all->columns[kept] = all->columns[i];
            rows[kept++] = rows[i];
        } else if (!all->columns[i].is_annotation) {
            unlisted[unlisted_count++] = all->columns[i].name;
        }
    }
    tell_columns(all, unlisted, unlisted_count,
                 text_format(all->memory, "that %s does not list", listed.path));
    all->count = kept;
    *samples = sheet_select(all->memory, &listed, rows, kept);
    return STATUS_OK;
}

static status choose_all(gathered *all, sheet *samples, problem *why)
{
    const char **names = NEW(all->memory, const char *, all->count);
    size_t kept = 0;
    tell_remarks(all);
    for (size_t i = 0; i < all->count; i++) {
        const count_column column = all->columns[i];
        if (!column.is_annotation && !*column.name) {
            return BAD_INPUT(why, IN_FILE(all->files[column.file].path), "column %zu has no name",
                             column.position + 2);
        }
        if (!column.is_annotation) {
            names[kept] = column.name;
            all->columns[kept++] = column;
        }
    }
    const char *twice = name_repeated(all->memory, names, kept);
    if (twice || kept == 0) {
        return twice ? BAD_INPUT(why, IN_FILE(all->source), "two columns are named '%s'", twice)
                     : BAD_INPUT(why, IN_FILE(all->source), "no column holds counts");
    }
    const count_file *file = all->files;
    if (!file->is_headed_as_genes && file->width >= 100 && file->width >= 10 * file->genes) {
        return BAD_INPUT(why, IN_FILE(file->path),
                         "it has %zu rows and %zu columns; " TRANSPOSED
                         ", or head its first column 'gene' if they are",
                         file->genes, file->width);
    }
    all->count = kept;
    *samples = sheet_new(all->memory, kept, (const char *const[]){"sample"}, 1);
    memcpy(samples->fields, names, kept * sizeof(char *));
    return STATUS_OK;
}

/* A table that has values per million where its counts should be. */
static status refuse_only_units(const gathered *all, problem *why)
{
    const count_column *scaled = NULL;
    for (const count_column *column = all->columns; column < all->columns + all->count; column++) {
        if (!column->is_annotation) {
            return STATUS_OK;
        }
        scaled = !scaled && column->unit ? column : scaled;
    }
    return scaled ? BAD_INPUT(why, NOWHERE, "%s", scaled->fault) : STATUS_OK;
}

/* Each of the first file's genes' row in another file. Genes that share a name pair off in turn. */
static status align_genes(arena *memory, const count_file *first, const count_file *other,
                          size_t **rows, problem *why)
{
    *rows = NEW(memory, size_t, first->genes);
    const size_t *ours = order_of_names(memory, first->gene_names, first->genes);
    const size_t *theirs = order_of_names(memory, other->gene_names, other->genes);
    for (size_t i = 0; i < first->genes || i < other->genes; i++) {
        const char *one = i < first->genes ? first->gene_names[ours[i]] : NULL;
        const char *another = i < other->genes ? other->gene_names[theirs[i]] : NULL;
        if (!one || !another || !text_equal(one, another)) {
            const bool is_lacking = !another || (one && strcmp(one, another) < 0);
            return BAD_INPUT(why, IN_FILE(is_lacking ? other->path : first->path),
                             "it lacks the gene '%s' of %s; is it cut short, or counted with "
                             "another annotation?",
                             is_lacking ? one : another, is_lacking ? first->path : other->path);
        }
        (*rows)[ours[i]] = theirs[i];
    }
    return STATUS_OK;
}

static status copy_columns(arena *scratch, const gathered *all, size_t position,
                           const count_table *counts, const count_table *lengths, problem *why)
{
    const count_file *file = &all->files[position];
    size_t *rows = NULL;
    bool is_in_order = file->genes == counts->genes;
    for (size_t gene = 0; position > 0 && is_in_order && gene < counts->genes; gene++) {
        is_in_order = text_equal(file->gene_names[gene], counts->gene_names[gene]);
    }
    if (!is_in_order) {
        TRY(align_genes(scratch, all->files, file, &rows, why));
    }
    size_t begin = 0;
    while (begin < all->count && all->columns[begin].file < position) {
        begin++;
    }
    for (size_t gene = 0; gene < counts->genes; gene++) {
        const double *values = file->values + (rows ? rows[gene] : gene) * file->width;
        for (size_t i = begin; i < all->count && all->columns[i].file == position; i++) {
            if (lengths->values) {
                counts_row(lengths, gene)[i] = values[all->columns[i].length_position];
            }
            counts_row(counts, gene)[i] = values[all->columns[i].position];
        }
    }
    return STATUS_OK;
}

/* Scaling some samples and not the others would set them apart. */
static status choose_lengths(const gathered *all, bool are_ignored, bool *are_used, problem *why)
{
    const char *with = NULL;
    const char *without = NULL;
    for (size_t i = 0; i < all->count; i++) {
        const count_file *file = &all->files[all->columns[i].file];
        *(file->has_lengths ? &with : &without) = file->path;
    }
    const char *flag = option_name(all->memory, "ignore-lengths");
    if (are_ignored && !with) {
        return BAD_INPUT(why, NOWHERE,
                         "%s has no effect, as the counts come with no effective lengths", flag);
    }
    *are_used = with && !are_ignored;
    if (*are_used && without) {
        return BAD_INPUT(
            why, IN_FILE(without),
            "it has no effective lengths, but %s has; give whole files of one tool, or set %s",
            with, flag);
    }
    return STATUS_OK;
}

static status join_files(const gathered *all, const sheet *samples, bool uses_lengths,
                         count_table *counts, count_table *lengths, problem *why)
{
    const char **names = NEW(all->memory, const char *, all->count);
    for (size_t i = 0; i < all->count; i++) {
        names[i] = sheet_name(samples, i);
        if (all->columns[i].fault) {
            return BAD_INPUT(why, NOWHERE, "%s", all->columns[i].fault);
        }
    }
    /* One file's columns only move left, so they can in place, and stay if all are samples. */
    *counts = (count_table){all->files->genes, all->count, all->files->gene_names, names,
                            all->files->values};
    if (all->file_count > 1) {
        *counts = counts_like(all->memory, counts);
    }
    *lengths = uses_lengths ? counts_like(all->memory, counts) : (count_table){0};
    if (all->file_count == 1 && all->count == all->files->width) {
        return STATUS_OK;
    }
    status outcome = STATUS_OK;
    for (size_t i = 0; i < all->file_count && outcome == STATUS_OK; i++) {
        arena scratch = {0};
        outcome = copy_columns(&scratch, all, i, counts, lengths, why);
        arena_free(&scratch);
    }
    return outcome;
}

static void add_file(gathered *all, count_file file)
{
    if (all->asks_values) {
        count_file_mark_non_samples(all->memory, &file);
    }
    for (size_t i = 0; i < file.column_count; i++) {
        file.columns[i].file = all->file_count;
        APPEND(all->memory, count_column, all->columns, all->count, file.columns[i]);
    }
    APPEND(all->memory, count_file, all->files, all->file_count, file);
}

static status gather(gathered *all, const study_files *request, const sheet *draft, problem *why)
{
    count_file file;
    const bool is_plain = count_table_is_plain(request);
    if (is_plain) {
        TRY(count_file_of_table(all->memory, request, &file, why));
        add_file(all, file);
    } else if (request->lengths || request->library_sizes) {
        return BAD_INPUT(
            why, NOWHERE,
            "lengths and library sizes go only with counts in memory that are numbers alone");
    }
    for (size_t i = 0; !is_plain && i < request->count_files; i++) {
        const char *const *paths = &request->counts[i];
        size_t count = 1;
        if (folder_exists(request->counts[i])) {
            paths = layout_find_files(all->memory, request->counts[i], &count);
        }
        if (count == 0) {
            return BAD_INPUT(why, IN_FILE(request->counts[i]),
                             "this folder has no file that a known tool names as its counts; name "
                             "the files themselves");
        }
        for (size_t j = 0; j < count; j++) {
            TRY(count_file_read(all->memory, paths[j], request, draft, &file, why));
            add_file(all, file);
        }
    }
    ENSURE(all->file_count > 0);
    all->source = all->file_count > 1 ? "the count files" : all->files->path;
    samples_name_by_folder(all->memory, all->columns, all->count);
    tell_rows(all);
    return refuse_only_units(all, why);
}

static status take_library_sizes(const gathered *all, const double *given, const double *totals,
                                 study *loaded, problem *why)
{
    double *sizes = NEW(all->memory, double, all->count);
    loaded->library_sizes = NULL;
    for (size_t i = 0; given && i < all->count; i++) {
        sizes[i] = given[all->columns[i].position];
        if (!(sizes[i] > 0 && sizes[i] <= MOST_COUNT)) {
            return BAD_INPUT(why, IN_FILE(all->source),
                             "the library size of sample '%s' is %g, which is no number of reads",
                             loaded->counts.sample_names[i], sizes[i]);
        }
        if (fabs(sizes[i] - totals[i]) > 1e-9 * totals[i]) {
            loaded->library_sizes = sizes;
        }
    }
    if (loaded->library_sizes) {
        notice("the library sizes are those given, and not the sums of the counts");
    }
    return STATUS_OK;
}

/* Gives the genes and the samples of any tables in memory their names. */
static status take_held_tables(arena *memory, study_files *files, problem *why)
{
    const debench_table *held_counts = files->count_files == 1 ? table_held(*files->counts) : NULL;
    const debench_table *held_sheet = files->sheet ? files->sheet : table_held(files->samples);
    debench_table *counts = held_counts ? NEW(memory, debench_table, 1) : NULL;
    debench_table *samples = held_sheet ? COPY(memory, debench_table, held_sheet, 1) : NULL;
    const char *remark = NULL;
    if (counts) {
        *counts = labels_of_counts(memory, held_counts);
    }
    TRY(sample_labels_match(memory, counts, samples, &remark, why));
    if (remark) {
        notice("%s", remark);
    }
    files->count_columns = counts;
    files->sheet = samples;
    return STATUS_OK;
}

status study_read(arena *memory, study_files files, study *loaded, problem *why)
{
    *loaded = (study){0};
    TRY(take_held_tables(memory, &files, why));
    /* Each file helps to read the other: a draft of the sheet shows the counts' header, and their
     * columns then show the sheet's header and its column of names. */
    row_list written = {0};
    if (files.sheet) {
        TRY(rows_of_table(memory, files.sheet, true, &written, why));
    } else if (files.samples) {
        TRY(sample_sheet_rows(memory, files.samples, &written, why));
    }
    const sheet *draft = written.count > 0 ? sample_sheet_draft(memory, &written) : NULL;
    gathered all = {.memory = memory, .asks_values = written.count == 0 && !files.log_scale};
    TRY(gather(&all, &files, draft, why));
    TRY(written.count > 0 ? choose_listed(&all, &written, draft, &loaded->samples, why)
                          : choose_all(&all, &loaded->samples, why));
    TRY(level_orders_take(memory, files.sheet, &loaded->samples, why));
    bool uses_lengths = false;
    count_table lengths;
    TRY(choose_lengths(&all, files.ignores_lengths, &uses_lengths, why));
    TRY(join_files(&all, &loaded->samples, uses_lengths, &loaded->counts, &lengths, why));
    const double *totals = counts_totals(memory, &loaded->counts);
    TRY(count_scale_check(&loaded->counts, totals, files.log_scale, all.source, why));
    for (size_t i = 0; i < all.count && !files.log_scale; i++) {
        if (totals[i] == 0) {
            return BAD_INPUT(why, IN_FILE(all.files[all.columns[i].file].path),
                             "sample '%s' is an empty library: all its counts are 0",
                             loaded->counts.sample_names[i]);
        }
    }
    if (uses_lengths && counts_scale_by_length(memory, &loaded->counts, &lengths)) {
        notice("the counts were scaled to each gene's mean effective length; for reads of 3' ends, "
               "which do not depend on the length, set %s",
               option_name(memory, "ignore-lengths"));
    }
    return take_library_sizes(&all, files.library_sizes, totals, loaded, why);
}
