#include "io/cells/annotated_cells.h"

#include "base/options.h"
#include "data/cells.h"
#include "io/cells/cell_files.h"
#include "io/held/sample_labels.h"
#include "io/left_out.h"
#include "io/sample_sheet.h"
#include "io/samples/level_orders.h"

static const char **headings_of(arena *memory, const debench_table *table, size_t *count)
{
    const char **names = NULL;
    *count = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        if (*column_heading(&table->columns[i])) {
            APPEND(memory, const char *, names, *count, table->columns[i].name);
        }
    }
    return names;
}

static const char *name_of_option(arena *memory, const cell_request *asked, const char *name)
{
    if (!asked->is_of_experiment) {
        return option_name(memory, name);
    }
    return text_equal(name, "cells") ? "'cells'" : "'sample_column'";
}

static status classify(arena *memory, const cell_request *asked, const cell_annotation *known,
                       const value *name, cell_classes *classes, problem *why)
{
    const debench_column *column = cell_annotation_column(known, name->text);
    size_t count = 0;
    const char **headings = headings_of(memory, &known->table, &count);
    if (count == 0) {
        return BAD_INPUT(
            why, name->at,
            "the cells have no annotation to find '%s' in; give %s, a table with a row "
            "for each cell",
            name->text, name_of_option(memory, asked, "cells"));
    }
    if (!column) {
        return BAD_INPUT(why, name->at, "%s has no column '%s'; %s", known->table.name, name->text,
                         text_suggest(memory, name->text, headings, count));
    }
    return cell_classes_of(memory, known, column, classes, why);
}

static status refuse_no_samples(arena *memory, const cell_request *asked,
                                const cell_annotation *known, problem *why)
{
    const bool is_held = asked->held || cells_held(*asked->paths);
    size_t count = 0;
    const char **headings = headings_of(memory, &known->table, &count);
    return BAD_INPUT(
        why, NOWHERE,
        "%s is taken for single cells. They need %s, the column that names each one's sample, as "
        "the cells of a sample are no independent replicates; %s",
        is_held ? "this matrix" : "a Matrix Market or HDF5 file",
        name_of_option(memory, asked, "sample-column"),
        count > 0
            ? text_format(memory, "the annotation has %s", text_join(memory, headings, count, ", "))
            : text_format(memory, "give their annotation by %s",
                          name_of_option(memory, asked, "cells")));
}

static status matrices_as_samples(arena *memory, const cell_request *asked, annotated_cells *opened,
                                  problem *why)
{
    const matrix_list *list = &opened->matrices;
    cell_classes *samples = &opened->samples;
    if (list->count == 1) {
        return refuse_no_samples(memory, asked, &opened->known, why);
    }
    *samples = (cell_classes){.class_of = NEW(memory, uint32_t, opened->known.barcodes),
                              .names = NEW(memory, const char *, list->count)};
    for (size_t i = 0, barcode = 0; i < list->count; i++) {
        bool has_cells = false;
        for (size_t j = 0; j < list->matrices[i].barcodes; j++, barcode++) {
            const bool is_kept = opened->known.row_of[barcode] != NO_ROW;
            samples->class_of[barcode] = is_kept ? (uint32_t)samples->count : NO_CLASS;
            has_cells |= is_kept;
        }
        samples->names[samples->count] = list->matrices[i].name;
        samples->count += has_cells;
    }
    const char *twice = name_repeated(memory, samples->names, samples->count);
    return twice ? BAD_INPUT(why, NOWHERE, "two matrices are both of the sample '%s'", twice)
                 : STATUS_OK;
}

/* Leaves out the other cells, and the samples that then have none. */
static status keep_cells(arena *memory, const cell_request *asked, value_entry rule,
                         annotated_cells *opened, problem *why)
{
    const cell_annotation *known = &opened->known;
    cell_classes *samples = &opened->samples;
    if (!cell_annotation_column(known, rule.key->text)) {
        return STATUS_OK;
    }
    cell_classes levels;
    size_t wanted = 0;
    TRY(classify(memory, asked, known, rule.key, &levels, why));
    TRY(cell_class_find(memory, levels.names, levels.count, rule.item, &wanted, why));
    uint32_t *number_of = NEW(memory, uint32_t, samples->count);
    for (size_t i = 0; i < known->barcodes; i++) {
        samples->class_of[i] = levels.class_of[i] == wanted ? samples->class_of[i] : NO_CLASS;
        if (samples->class_of[i] != NO_CLASS) {
            number_of[samples->class_of[i]] = 1;
        }
    }
    uint32_t kept = 0;
    for (size_t i = 0; i < samples->count; i++) {
        samples->names[kept] = samples->names[i];
        number_of[i] = number_of[i] ? kept++ : NO_CLASS;
    }
    cell_classes_renumber(known->barcodes, number_of, kept, samples);
    return kept > 0 ? STATUS_OK : BAD_INPUT(why, rule.key->at, "no cell has all of these values");
}

static status read_sheet(arena *memory, const cell_request *asked, const debench_table **held,
                         row_list *rows, problem *why)
{
    const debench_table *given = asked->sheet ? asked->sheet : table_held(asked->sheet_path);
    if (!given) {
        return sample_sheet_rows(memory, asked->sheet_path, rows, why);
    }
    debench_table *named = COPY(memory, debench_table, given, 1);
    const char *remark = NULL;
    *held = named;
    TRY(sample_labels_match(memory, NULL, named, &remark, why));
    return rows_of_table(memory, named, true, rows, why);
}

/* Only the samples that the sheet lists are kept. */
static status describe_by_sheet(arena *memory, const cell_request *asked, annotated_cells *opened,
                                problem *why)
{
    cell_classes *samples = &opened->samples;
    const debench_table *held = NULL;
    row_list written;
    TRY(read_sheet(memory, asked, &held, &written, why));
    count_column *columns = NEW(memory, count_column, samples->count);
    for (size_t i = 0; i < samples->count; i++) {
        columns[i].name = samples->names[i];
    }
    size_t *rows = NEW(memory, size_t, samples->count);
    sheet listed;
    TRY(sample_sheet_match(memory, &written, columns, samples->count, "the cells", &listed, rows,
                           why));
    uint32_t *number_of = NEW(memory, uint32_t, samples->count);
    const char **unlisted = NEW(memory, const char *, samples->count);
    size_t kept = 0;
    for (size_t i = 0; i < samples->count; i++) {
        number_of[i] = rows[i] < listed.rows ? (uint32_t)kept : NO_CLASS;
        if (rows[i] < listed.rows) {
            samples->names[kept] = samples->names[i];
            rows[kept++] = rows[i];
        } else {
            unlisted[i - kept] = samples->names[i];
        }
    }
    if (kept < samples->count) {
        notice("left out the cells of the samples that %s does not list: %s", listed.path,
               names_in_brief(memory, unlisted, samples->count - kept));
    }
    cell_classes_renumber(opened->known.barcodes, number_of, kept, samples);
    opened->described = sheet_select(memory, &listed, rows, kept);
    TRY(level_orders_take(memory, held, &opened->described, why));
    opened->listed_columns = opened->described.columns;
    return STATUS_OK;
}

static void describe_by_name(arena *memory, const cell_request *asked, annotated_cells *opened)
{
    const debench_column *column =
        asked->sample_column ? cell_annotation_column(&opened->known, asked->sample_column->text)
                             : NULL;
    const char *heading = column ? column->name : "sample";
    opened->described = sheet_new(memory, opened->samples.count, &heading, 1);
    opened->described.path = opened->known.table.name;
    opened->described.decimal_commas = opened->known.decimal_commas;
    for (size_t i = 0; i < opened->samples.count; i++) {
        opened->described.fields[i] = opened->samples.names[i];
    }
}

/* Merged studies often have columns whose names differ only in letter case. */
static bool is_described(const annotated_cells *opened, const debench_column *column)
{
    const sheet *described = &opened->described;
    return sheet_column(described, column->name) < opened->listed_columns ||
           text_find(column->name, described->column_names, described->columns) <
               described->columns;
}

static void add_constant_columns(arena *memory, annotated_cells *opened)
{
    const cell_annotation *known = &opened->known;
    sheet *described = &opened->described;
    const size_t *firsts = cell_classes_firsts(memory, known->barcodes, &opened->samples);
    for (size_t i = 0; i < known->table.column_count; i++) {
        const debench_column *column = &known->table.columns[i];
        if (*column_heading(column) && !is_described(opened, column) &&
            cell_classes_find_variation(known, &opened->samples, firsts, column) ==
                known->barcodes) {
            cell_column_add(memory, known, column, firsts, described);
        }
    }
}

static status open_matrices(arena *memory, const cell_request *asked, matrix_list *list,
                            problem *why)
{
    const debench_cells *held = asked->path_count == 1 ? cells_held(*asked->paths) : asked->held;
    if (held) {
        *list = (matrix_list){NEW(memory, cell_matrix, 1), 1};
        return cell_matrix_of_memory(memory, held, list->matrices, why);
    }
    for (size_t i = 0; i < asked->path_count; i++) {
        TRY(cell_files_open(memory, asked->paths[i], list, why));
    }
    return list->count > 0 ? STATUS_OK : BAD_INPUT(why, NOWHERE, "there are no counts");
}

status cells_open(arena *memory, const cell_request *asked, annotated_cells *opened, problem *why)
{
    *opened = (annotated_cells){0};
    const cell_annotation *known = &opened->known;
    TRY(open_matrices(memory, asked, &opened->matrices, why));
    TRY(cell_annotation_read(memory, asked->annotation,
                             asked->sample_column ? asked->sample_column->text : NULL,
                             &opened->matrices, &opened->known, why));
    TRY(asked->sample_column
            ? classify(memory, asked, known, asked->sample_column, &opened->samples, why)
            : matrices_as_samples(memory, asked, opened, why));
    if (opened->samples.count > MOST_SAMPLES) {
        return BAD_INPUT(why, NOWHERE, "the cells come from %zu samples, and the most is %d",
                         opened->samples.count, MOST_SAMPLES);
    }
    for (size_t i = 0; asked->within && i < asked->within->count; i++) {
        TRY(keep_cells(memory, asked, asked->within->entries[i], opened, why));
    }
    if (asked->type_column &&
        (!asked->may_lack_types || cell_annotation_column(known, asked->type_column->text))) {
        TRY(classify(memory, asked, known, asked->type_column, &opened->types, why));
    } else {
        opened->types = (cell_classes){.class_of = NEW(memory, uint32_t, known->barcodes),
                                       .count = 1,
                                       .names = NEW(memory, const char *, 1)};
    }
    if (asked->sheet || asked->sheet_path) {
        TRY(describe_by_sheet(memory, asked, opened, why));
    } else {
        describe_by_name(memory, asked, opened);
    }
    add_constant_columns(memory, opened);
    return STATUS_OK;
}

const debench_column *cells_varying_column(arena *memory, const annotated_cells *opened,
                                           const char *name, const char **example)
{
    const cell_annotation *known = &opened->known;
    const debench_column *column = cell_annotation_column(known, name);
    if (!column || is_described(opened, column)) {
        return NULL;
    }
    const size_t *firsts = cell_classes_firsts(memory, known->barcodes, &opened->samples);
    const size_t barcode = cell_classes_find_variation(known, &opened->samples, firsts, column);
    const size_t sample = opened->samples.class_of[barcode];
    *example = text_format(
        memory, "'%s' varies within the sample '%s', whose cells have '%s' and '%s'", column->name,
        opened->samples.names[sample], cell_field(memory, known, column, firsts[sample]),
        cell_field(memory, known, column, barcode));
    return column;
}
