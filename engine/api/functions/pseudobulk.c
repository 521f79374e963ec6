#include "api/cell_types.h"
#include "io/held/sheet_table.h"
#include "io/samples/level_orders.h"
#include "io/study_files.h"

#include <ctype.h>
#include <string.h>

/* Its sheet, with the cells of each sum. */
static sheet samples_of(arena *memory, const cell_type *type)
{
    sheet samples = sheet_named_as(memory, &type->sums.samples, type->sums.counts.sample_names);
    for (size_t i = 0; i < samples.columns; i++) {
        if (i != samples.key && text_equal_ignoring_case(samples.column_names[i], "sample")) {
            samples.column_names[i] = "annotated_sample";
        }
    }
    const bool is_taken = sheet_column(&samples, "cells") < samples.columns;
    const char **cells = sheet_add_column(memory, &samples, is_taken ? "summed_cells" : "cells");
    for (size_t i = 0; i < samples.rows; i++) {
        cells[i * samples.columns] = text_format(memory, "%.0f", type->cells_in[i]);
    }
    return samples;
}

/* The type's name, made safe for a path, and unlike the `earlier` ones in any letter case. */
static const char *folder_of(arena *memory, const char *name, name_set *earlier)
{
    char *safe = text_copy(memory, name);
    for (char *letter = safe; *letter; letter++) {
        if (strchr("/\\:", *letter) || iscntrl((unsigned char)*letter) ||
            (letter == safe && *letter == '.')) {
            *letter = '_';
        }
    }
    const char *folder = safe;
    for (size_t copy = 2;
         text_find_ignoring_case(folder, earlier->names, earlier->count) < earlier->count; copy++) {
        folder = text_format(memory, "%s_%zu", safe, copy);
    }
    name_set_add(memory, earlier, folder);
    if (!text_equal(folder, name)) {
        notice("the sums of %s are in the folder %s", name, folder);
    }
    return folder;
}

static output_folder open_folder(const request *call, const char *path)
{
    output_folder folder = output_folder_open(call->memory, path);
    for (const debench_option *set = call->given; set->name; set++) {
        if (text_equal(set->name, "samples") || text_equal(set->name, "cells")) {
            output_folder_protect(&folder, set->value);
        }
    }
    return folder;
}

static status write_sums(const request *call, const char *path, const cell_type *types,
                         size_t count, problem *why)
{
    arena *memory = call->memory;
    output_folder folder = open_folder(call, path);
    name_set names = {0};
    for (const cell_type *type = types; type < types + count; type++) {
        if (type->cells > 0) {
            sheet samples = samples_of(memory, type);
            level_orders_add(memory, &samples);
            const char *prefix =
                type->name ? text_format(memory, "%s/", folder_of(memory, type->name, &names)) : "";
            TRY(study_files_write_tables(&folder, prefix, &type->sums.counts, &samples, why));
        }
    }
    TRY(output_folder_remove_old(&folder, "*" COUNTS_FILE, why));
    return output_folder_remove_old(&folder, "*" SAMPLES_FILE, why);
}

/* The types' sheets, one under another. With types, each sum is named TYPE:SAMPLE. */
static sheet sheet_of_all(arena *memory, const cell_type *types, size_t count, size_t sums)
{
    sheet all = {0};
    for (const cell_type *type = types; type < types + count; type++) {
        sheet own = samples_of(memory, type);
        if (type->name) {
            sheet_add_column(memory, &own, CELL_TYPE_COLUMN);
            sheet_add_column(memory, &own, "source_sample");
        }
        if (type == types) {
            all = own;
            all.rows = 0;
            all.fields = NEW(memory, const char *, sums *own.columns);
            all.lines = NEW(memory, size_t, sums);
        }
        for (size_t i = 0; i < own.rows; i++) {
            const char **fields =
                memcpy(all.fields + all.rows++ * own.columns, own.fields + i * own.columns,
                       own.columns * sizeof *fields);
            if (type->name) {
                fields[own.columns - 2] = type->name;
                fields[own.columns - 1] = fields[own.key];
                fields[own.key] = text_format(memory, "%s:%s", type->name, fields[own.key]);
            }
        }
    }
    return all;
}

static void return_sums(const request *call, const cell_type *types, size_t count, size_t sums)
{
    arena *memory = call->memory;
    const sheet described = sheet_of_all(memory, types, count, sums);
    const debench_table samples = sheet_table(memory, &described, NULL, false);
    count_table all = types->sums.counts;
    all.samples = sums;
    all.sample_names = samples.columns[described.key].texts;
    all = counts_like(memory, &all);
    for (size_t i = 0, first = 0; i < count; first += types[i++].sums.counts.samples) {
        const count_table *own = &types[i].sums.counts;
        for (size_t gene = 0; gene < all.genes; gene++) {
            memcpy(counts_row(&all, gene) + first, counts_row(own, gene),
                   own->samples * sizeof(double));
        }
    }
    result_set_counts(call->result, &all);
    result_add_table(call->result, &samples);
}

static status run(const request *call, problem *why)
{
    arena *memory = call->memory;
    sum_request asked = {.least_cells = LEAST_SUMMED_CELLS};
    annotated_cells opened;
    cell_layout layout;
    const cell_type *types = NULL;
    TRY(request_count(call, "min-cells", MOST_BARCODES, &asked.least_cells, why));
    TRY(request_open_cells(call, &opened, why));
    TRY(cell_layout_make(memory, &opened, asked, &layout, why));
    TRY(cells_sum(memory, &layout, &types, why));
    size_t sums = 0;
    for (size_t i = 0; i < opened.types.count; i++) {
        notice("%s", cell_type_describe(memory, &types[i]));
        sums += types[i].sums.counts.samples;
    }
    if (sums == 0) {
        return BAD_INPUT(why, NOWHERE, "no sample has %zu cells of one type, with reads",
                         asked.least_cells);
    }
    const char *path = request_text(call, "out", NULL);
    if (path) {
        return write_sums(call, path, types, opened.types.count, why);
    }
    return_sums(call, types, opened.types.count, sums);
    return STATUS_OK;
}

debench_status debench_pseudobulk(const debench_context *settings, const debench_data *data,
                                  const debench_option *given, const debench_result **result)
{
    return request_serve(&pseudobulk_command, run, settings,
                         (request){.data = data ? *data : (debench_data){0}, .given = given},
                         result);
}
