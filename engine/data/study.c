#include "data/study.h"

#include "data/count_headings.h"
#include "data/name_index.h"
#include "data/sample_names.h"

#include <string.h>

typedef struct {
    arena *memory;
    const char *source; /* the file, or words for several */
    count_file *files;
    size_t file_count;
    count_column *columns; /* of all the files; later, only the samples */
    size_t count;
} gathered;

static void tell_left_out(const gathered *all, const char *const *names, size_t count,
                          const char *reason)
{
    const size_t shown = count < 6 ? count : 6;
    if (count > 0) {
        notice("%s: left out %zu column%s %s: %s%s", all->source, count, count == 1 ? "" : "s",
               reason, text_join(all->memory, names, shown, ", "), shown < count ? ", ..." : "");
    }
}

static status choose_listed(gathered *all, const sheet *listed, sheet *samples, problem *why)
{
    size_t *rows = NEW(all->memory, size_t, all->count);
    const char **unlisted = NEW(all->memory, const char *, all->count);
    size_t kept = 0;
    size_t unlisted_count = 0;
    TRY(samples_match(all->memory, listed, all->columns, all->count, all->source, rows, why));
    for (size_t i = 0; i < all->count; i++) {
        if (rows[i] < listed->rows) {
            all->columns[kept] = all->columns[i];
            rows[kept++] = rows[i];
        } else if (!all->columns[i].is_annotation) {
            unlisted[unlisted_count++] = all->columns[i].name;
        }
    }
    tell_left_out(all, unlisted, unlisted_count,
                  text_format(all->memory, "that %s does not list", listed->path));
    all->count = kept;
    *samples = sheet_select(all->memory, listed, rows, kept);
    return STATUS_OK;
}

static status choose_all(gathered *all, sheet *samples, problem *why)
{
    const char **names = NEW(all->memory, const char *, all->count);
    const char **words = NEW(all->memory, const char *, all->count);
    size_t kept = 0;
    size_t word_count = 0;
    for (size_t i = 0; i < all->count; i++) {
        const count_column column = all->columns[i];
        if (!column.is_annotation && !*column.name) {
            return BAD_INPUT(why, IN_FILE(all->files[column.file].path), "column %zu has no name",
                             column.position + 2);
        }
        if (!column.is_annotation) {
            names[kept] = column.name;
            all->columns[kept++] = column;
        } else if (!heading_is_annotation(column.name)) {
            words[word_count++] = column.name;
        }
    }
    tell_left_out(all, words, word_count, "of text");
    const char *twice = name_repeated(all->memory, names, kept);
    if (twice || kept == 0) {
        return twice ? BAD_INPUT(why, IN_FILE(all->source), "two columns are named '%s'", twice)
                     : BAD_INPUT(why, IN_FILE(all->source), "no column holds counts");
    }
    all->count = kept;
    *samples = sheet_new(all->memory, kept, (const char *const[]){"sample"}, 1);
    memcpy(samples->cells, names, kept * sizeof(char *));
    return STATUS_OK;
}

/* Each of the first file's genes' row in another file. Genes that share a name pair off in turn. */
static status align_genes(arena *memory, const count_file *first, const count_file *other,
                          size_t **rows, problem *why)
{
    *rows = NEW(memory, size_t, first->genes);
    const name_index ours = name_index_new(memory, first->gene_names, first->genes);
    const name_index theirs = name_index_new(memory, other->gene_names, other->genes);
    for (size_t i = 0; i < first->genes || i < other->genes; i++) {
        const char *one = i < first->genes ? first->gene_names[ours.order[i]] : NULL;
        const char *another = i < other->genes ? other->gene_names[theirs.order[i]] : NULL;
        if (!one || !another || !text_equal(one, another)) {
            const bool is_lacking = !another || (one && strcmp(one, another) < 0);
            return BAD_INPUT(why, IN_FILE(is_lacking ? other->path : first->path),
                             "it lacks the gene '%s' of %s; is it cut short, or counted with "
                             "another annotation?",
                             is_lacking ? one : another, is_lacking ? first->path : other->path);
        }
        (*rows)[ours.order[i]] = theirs.order[i];
    }
    return STATUS_OK;
}

static status copy_columns(arena *scratch, const gathered *all, size_t position,
                           const count_table *counts, problem *why)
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
            counts_row(counts, gene)[i] = values[all->columns[i].position];
        }
    }
    return STATUS_OK;
}

static status join_files(const gathered *all, const sheet *samples, count_table *counts,
                         problem *why)
{
    const char **names = NEW(all->memory, const char *, all->count);
    for (size_t i = 0; i < all->count; i++) {
        names[i] = sheet_name(samples, i);
        if (all->columns[i].fault) {
            return BAD_INPUT(why, NOWHERE, "%s", all->columns[i].fault);
        }
    }
    /* One file's columns only move left, so they can in place. */
    *counts = (count_table){all->files->genes, all->count, all->files->gene_names, names,
                            all->files->values};
    if (all->file_count > 1) {
        *counts = counts_like(all->memory, counts);
    }
    status outcome = STATUS_OK;
    for (size_t i = 0; i < all->file_count && outcome == STATUS_OK; i++) {
        arena scratch = {0};
        outcome = copy_columns(&scratch, all, i, counts, why);
        arena_free(&scratch);
    }
    return outcome;
}

/* Counts and log values are easily mixed up, and either gives nonsense as the other. */
static status check_scale(const count_table *table, const char *source, bool log_scale,
                          problem *why)
{
    const size_t cells = table->genes * table->samples;
    double largest = 0;
    size_t fractional = 0;
    for (size_t i = 0; i < cells; i++) {
        largest = fmax(largest, table->values[i]);
        fractional += table->values[i] != floor(table->values[i]);
    }
    if (log_scale && largest > 100) {
        return BAD_INPUT(
            why, IN_FILE(source),
            "its values reach %g, so they are not on a log scale; for counts, use voom", largest);
    }
    if (!log_scale && table->genes >= 20 && largest < 25 && 3 * fractional > cells) {
        return BAD_INPUT(why, IN_FILE(source),
                         "its values are fractional and none exceeds %.1f, so they are on a log "
                         "scale and not counts; give the raw counts, or use limma",
                         largest);
    }
    return STATUS_OK;
}

status study_read(arena *memory, study_files files, study *loaded, problem *why)
{
    sheet listed;
    if (files.samples) {
        TRY(sheet_read_samples(memory, files.samples, &listed, why));
    }
    gathered all = {.memory = memory,
                    .source = files.count_files > 1 ? "the count files" : *files.counts,
                    .files = NEW(memory, count_file, files.count_files),
                    .file_count = files.count_files};
    for (size_t i = 0; i < files.count_files; i++) {
        count_file *file = &all.files[i];
        TRY(count_file_read(memory, files.counts[i], &files, files.samples ? &listed : NULL, file,
                            why));
        for (size_t j = 0; j < file->column_count; j++) {
            file->columns[j].file = i;
            APPEND(memory, count_column, all.columns, all.count, file->columns[j]);
        }
    }
    TRY(files.samples ? choose_listed(&all, &listed, &loaded->samples, why)
                      : choose_all(&all, &loaded->samples, why));
    TRY(join_files(&all, &loaded->samples, &loaded->counts, why));
    TRY(check_scale(&loaded->counts, all.source, files.log_scale, why));
    const double *totals = counts_totals(memory, &loaded->counts);
    for (size_t i = 0; i < all.count && !files.log_scale; i++) {
        if (totals[i] == 0) {
            return BAD_INPUT(why, IN_FILE(all.files[all.columns[i].file].path),
                             "sample '%s' is an empty library: all its counts are 0",
                             loaded->counts.sample_names[i]);
        }
    }
    return STATUS_OK;
}
