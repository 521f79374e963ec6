#include "io/counts/count_columns.h"

#include "base/options.h"
#include "io/counts/count_headings.h"
#include "io/samples/sample_names.h"

#include <string.h>
#include <strings.h>

typedef struct {
    arena *memory;
    const count_header *header;
    const column_tally *tallies;
    const study_files *request;
    const count_layout *layout;
    count_file *file;
} namer;

static double column_total(const count_file *file, size_t position)
{
    double total = 0;
    for (size_t gene = 0; gene < file->genes; gene++) {
        total += count_file_value(file, gene, position);
    }
    return total;
}

static bool has_fractions(const count_file *file, size_t position)
{
    size_t gene = 0;
    while (gene < file->genes && count_file_value(file, gene, position) ==
                                     floor(count_file_value(file, gene, position))) {
        gene++;
    }
    return gene < file->genes;
}

/* In a few rows, counts could rise by one by chance. */
static bool numbers_rows(const count_file *file, size_t position)
{
    const double first = count_file_value(file, 0, position);
    size_t gene = 0;
    while (gene < file->genes && count_file_value(file, gene, position) == first + (double)gene) {
        gene++;
    }
    return gene == file->genes && gene >= 10 && (first == 0 || first == 1);
}

static count_column *add_column(const namer *table, size_t position, const char *name)
{
    count_file *file = table->file;
    count_column column = {
        .name = name, .position = position, .fault = table->tallies[position].fault};
    problem why;
    if (field_check_encoding(table->memory, name, table->header->at, &why) != STATUS_OK) {
        column.fault = text_copy(table->memory, why.message);
    }
    APPEND(table->memory, count_column, file->columns, file->column_count, column);
    return &file->columns[file->column_count - 1];
}

/* Of the column that the layout gives for one way of counting. */
static status find_counts(const namer *table, size_t way, size_t *position, problem *why)
{
    const count_header *header = table->header;
    *position = way;
    if (header->names) {
        const char *heading = table->layout->counts[way];
        const size_t field = heading_find(heading, header->names, header->fields);
        if (field == header->fields || field == header->gene_field) {
            return BAD_INPUT(why, header->at,
                             "this looks like %s, but lacks the genes or the column '%s'",
                             table->layout->tool, heading);
        }
        *position = count_header_position(header, field);
    }
    return STATUS_OK;
}

static status choose_strand(const namer *table, size_t *way, problem *why)
{
    const char *strand = table->request->strand;
    *way = strand ? text_find(strand, strand_names, STRANDS) : STRANDS;
    if (*way < STRANDS) {
        return STATUS_OK;
    }
    double totals[STRANDS];
    for (size_t i = 0; i < STRANDS; i++) {
        size_t position = 0;
        TRY(find_counts(table, i, &position, why));
        totals[i] = column_total(table->file, position);
    }
    return BAD_INPUT(why, IN_FILE(table->file->path),
                     "%s counts three ways, and one fits the library: choose %s unstranded "
                     "(%.0f reads in genes here), forward (%.0f) or reverse (%.0f). If one of the "
                     "last two has far more than the other, it is that one",
                     table->layout->tool, option_name(table->memory, "strand"), totals[0],
                     totals[1], totals[2]);
}

static void add_lengths(const namer *table, count_column *sample)
{
    const count_header *header = table->header;
    const char *heading = table->layout->lengths;
    const size_t field =
        heading ? heading_find(heading, header->names, header->fields) : header->fields;
    if (field < header->fields && field != header->gene_field) {
        table->file->has_lengths = true;
        sample->length_position = count_header_position(header, field);
        if (!sample->fault && !table->request->ignores_lengths) {
            sample->fault = table->tallies[sample->length_position].fault;
        }
    }
}

static status add_sole_sample(const namer *table, problem *why)
{
    size_t way = 0;
    size_t position = 0;
    if (table->file->is_stranded) {
        TRY(choose_strand(table, &way, why));
    }
    TRY(find_counts(table, way, &position, why));
    add_lengths(table,
                add_column(table, position, sample_name_of_path(table->memory, table->file->path)));
    return STATUS_OK;
}

/* With no header, only summary rows tell counts from annotations: they are empty under those. */
static status add_unnamed_samples(const namer *table, problem *why)
{
    count_file *file = table->file;
    const char *name = sample_name_of_path(table->memory, file->path);
    if (file->width > 1 && !table->tallies[file->width - 1].has_summary) {
        return BAD_INPUT(why, table->header->at,
                         "this looks like a gene's counts, but the first row must name the "
                         "samples, as in 'gene, A1, A2'");
    }
    for (size_t position = 0; position < file->width; position++) {
        if (table->tallies[position].has_summary || position + 1 == file->width) {
            add_column(table, position, name);
        }
    }
    for (size_t i = 0; file->column_count > 1 && i < file->column_count; i++) {
        file->columns[i].name = text_format(table->memory, "%s.%zu", name, i + 1);
    }
    if (file->column_count > 1) {
        notice("%s has no header, so its samples are named %s to %s", file->path,
               file->columns->name, file->columns[file->column_count - 1].name);
    }
    return STATUS_OK;
}

/* TPM and CPM also abbreviate tissues and drugs, as in CPM_1, so there the values must agree. */
static const char *unit_of(const namer *table, const count_column *column)
{
    const char *unit = table->request->log_scale ? NULL : heading_unit(column->name);
    if (!unit || strstr(unit, "PKM")) {
        return unit;
    }
    const bool is_last_word =
        strcasecmp(column->name + strlen(column->name) - strlen(unit), unit) == 0;
    const bool is_scaled = is_last_word || has_fractions(table->file, column->position);
    return is_scaled && column_total(table->file, column->position) < 3e6 ? unit : NULL;
}

static bool is_statistic(const namer *table, const count_column *column)
{
    const char *const *own = table->layout->statistics;
    for (size_t i = 0; i < COUNT_OF(table->layout->statistics) && own[i]; i++) {
        if (text_equal(column->name, own[i])) {
            return has_fractions(table->file, column->position);
        }
    }
    return heading_is_statistic(column->name);
}

static const char *without_addition(const namer *table, const char *heading)
{
    const char *mark = table->layout->name_ends_at;
    const char *end = mark ? strstr(heading, mark) : NULL;
    if (!end || end == heading) {
        return heading;
    }
    /* The sample may be named by its folder. */
    end -= end[-1] == '/';
    return text_format(table->memory, "%.*s", (int)(end - heading), heading);
}

static void add_headed_column(const namer *table, size_t position)
{
    const count_header *header = table->header;
    const column_tally *tally = &table->tallies[position];
    const char *name = without_addition(table, header->names[count_header_field(header, position)]);
    count_column *column = add_column(table, position, name);
    if (tally->is_annotation) {
        /* A column of numbers that lost its heading may be a sample, and must not go unseen. */
        column->is_annotation = *name || tally->numbers == 0 || position < header->gene_field;
        return;
    }
    column->unit = unit_of(table, column);
    if (column->unit) {
        problem why;
        problem_describe(&why, header->at,
                         "the column '%s' holds %s, which is scaled per million reads and is no "
                         "count; give the raw counts",
                         name, column->unit);
        column->fault = text_copy(table->memory, why.message);
        column->remark = "scaled per million";
    } else if (tally->numbers == 0 && tally->has_words) {
        column->remark = "of text";
    } else if (is_statistic(table, column)) {
        column->remark = "of statistics";
    } else if (numbers_rows(table->file, position)) {
        column->remark = "of row numbers";
    }
    column->is_annotation = column->remark != NULL;
}

status count_columns_name(arena *memory, const count_header *header, const column_tally *tallies,
                          const study_files *request, count_file *file, problem *why)
{
    const count_layout *layout = header->names ? layout_by_header(header->names, header->fields)
                                               : layout_by_summaries(&file->left, file->width);
    const namer table = {memory, header, tallies, request, layout, file};
    file->is_stranded = layout->summary_row || layout->counts[1];
    if (file->is_stranded || layout->counts[0]) {
        TRY(add_sole_sample(&table, why));
    } else if (header->names) {
        for (size_t position = 0; position < file->width; position++) {
            add_headed_column(&table, position);
        }
    } else {
        TRY(add_unnamed_samples(&table, why));
    }
    if (request->strand && !file->is_stranded) {
        return BAD_INPUT(why, IN_FILE(file->path),
                         "%s is for STAR's and GDC's files, and this is not one",
                         option_name(memory, "strand"));
    }
    size_t samples = 0;
    for (size_t i = 0; i < file->column_count; i++) {
        samples += !file->columns[i].is_annotation;
    }
    for (size_t i = 0; samples == 1 && i < file->column_count; i++) {
        file->columns[i].path = file->columns[i].is_annotation ? NULL : file->path;
    }
    return STATUS_OK;
}
