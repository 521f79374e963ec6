#include "io/cell_output.h"

#include "io/held/sheet_table.h"
#include "io/tsv.h"

static debench_column column_by_cell(arena *memory, debench_column by_sample,
                                     const cell_table *cells)
{
    double *numbers = by_sample.numbers ? NEW(memory, double, cells->cells) : NULL;
    const char **texts = by_sample.texts ? NEW(memory, const char *, cells->cells) : NULL;
    for (size_t i = 0; numbers && i < cells->cells; i++) {
        numbers[i] = by_sample.numbers[cells->column_of[i]];
    }
    for (size_t i = 0; texts && i < cells->cells; i++) {
        texts[i] = by_sample.texts[cells->column_of[i]];
    }
    return (debench_column){by_sample.name, numbers, texts, by_sample.levels};
}

static debench_table annotate(arena *memory, const summed_cells *own, size_t earlier,
                              bool only_factors)
{
    const cell_table *cells = own->cells;
    const sheet named = sheet_named_as(memory, own->samples, own->sums->sample_names);
    const debench_table samples = sheet_table(memory, &named, own->model, only_factors);
    const char **names = NEW(memory, const char *, cells->cells);
    const char **types = NEW(memory, const char *, cells->cells);
    for (size_t i = 0; i < cells->cells; i++) {
        names[i] = text_format(memory, "cell%zu", earlier + i + 1);
        types[i] = own->type;
    }
    frame built = {.memory = memory, .table = {.name = "cells", .rows = cells->cells}};
    frame_add_texts(&built, "cell", names);
    frame_add(&built, column_by_cell(memory, samples.columns[named.key], cells));
    if (own->type) {
        frame_add_texts(&built, CELL_TYPE_COLUMN, types);
    }
    frame_add_numbers(&built, "total", cells->totals);
    for (size_t i = 0; i < samples.column_count; i++) {
        if (!table_column(&built.table, samples.columns[i].name)) {
            frame_add(&built, column_by_cell(memory, samples.columns[i], cells));
        }
    }
    return built.table;
}

static int64_t *find_starts(arena *memory, const summed_cells *types, size_t count, size_t cells)
{
    int64_t *starts = NEW(memory, int64_t, cells + 1);
    for (size_t i = 0, earlier = 0; i < count; earlier += types[i++].cells->cells) {
        for (size_t gene = 0; gene < types->sums->genes; gene++) {
            const gene_cells *seen = &types[i].cells->genes[gene];
            for (size_t j = 0; j < seen->cells; j++) {
                starts[earlier + seen->counts[j].cell + 1]++;
            }
        }
    }
    for (size_t i = 0; i < cells; i++) {
        starts[i + 1] += starts[i];
    }
    return starts;
}

debench_cells cells_as_matrix(arena *memory, const summed_cells *types, size_t count,
                              bool only_factors)
{
    debench_table *annotations = NEW(memory, debench_table, count);
    size_t cells = 0;
    for (size_t i = 0; i < count; cells += types[i++].cells->cells) {
        annotations[i] = annotate(memory, &types[i], cells, only_factors);
    }
    const debench_table annotation =
        count > 1 ? tables_stack(memory, annotations, count).table : *annotations;
    const int64_t *starts = find_starts(memory, types, count, cells);
    int64_t *next = COPY(memory, int64_t, starts, cells);
    int32_t *positions = NEW_UNSET(memory, int32_t, (size_t)starts[cells]);
    int32_t *values = NEW_UNSET(memory, int32_t, (size_t)starts[cells]);
    for (size_t i = 0; i < count; next += types[i++].cells->cells) {
        for (size_t gene = 0; gene < types->sums->genes; gene++) {
            const gene_cells *seen = &types[i].cells->genes[gene];
            for (size_t j = 0; j < seen->cells; j++) {
                const int64_t place = next[seen->counts[j].cell]++;
                positions[place] = (int32_t)gene;
                values[place] = (int32_t)seen->counts[j].count;
            }
        }
    }
    return (debench_cells){.genes = types->sums->genes,
                           .cells = cells,
                           .stored = (size_t)starts[cells],
                           .starts = starts,
                           .positions = positions,
                           .whole_values = values,
                           .gene_names = types->sums->gene_names,
                           .cell_names = annotation.columns->texts,
                           .annotation = COPY(memory, debench_table, &annotation, 1)};
}

static void write_matrix(const debench_cells *cells, FILE *file)
{
    fprintf(file, "%%%%MatrixMarket matrix coordinate integer general\n%zu %zu %zu\n", cells->genes,
            cells->cells, cells->stored);
    for (size_t cell = 0; cell < cells->cells; cell++) {
        context_check();
        for (int64_t i = cells->starts[cell]; i < cells->starts[cell + 1]; i++) {
            const double entry[] = {cells->positions[i] + 1, (double)cell + 1,
                                    cells->whole_values[i]};
            tsv_write_wholes(file, entry, COUNT_OF(entry), ' ');
        }
    }
}

static void write_features(const debench_cells *cells, FILE *file)
{
    for (size_t gene = 0; gene < cells->genes; gene++) {
        const char *name = cells->gene_names[gene];
        tsv_write_row(file, (const char *const[]){name, name, "Gene Expression"}, 3);
    }
}

static void write_barcodes(const debench_cells *cells, FILE *file)
{
    for (size_t cell = 0; cell < cells->cells; cell++) {
        tsv_write_row(file, &cells->cell_names[cell], 1);
    }
}

static void write_annotation(const debench_cells *cells, FILE *file)
{
    tsv_write_table(file, cells->annotation, tsv_write_text);
}

status cell_folder_write(output_folder *folder, const debench_cells *cells, problem *why)
{
    static const struct {
        const char *name;
        void (*write)(const debench_cells *cells, FILE *file);
    } files[] = {{MARKET_FILE, write_matrix},
                 {"features.tsv", write_features},
                 {"barcodes.tsv", write_barcodes},
                 {CELLS_FILE, write_annotation}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        TRY(output_folder_check(folder, files[i].name, why));
    }
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        output *out = NULL;
        TRY(output_folder_start(folder, files[i].name, &out, why));
        files[i].write(cells, out->file);
        TRY(output_folder_finish(folder, files[i].name, out, why));
    }
    return STATUS_OK;
}
