#include "support/readers.h"

#include "api/offered.h"
#include "base/system/output.h"
#include "base/system/scratch.h"
#include "base/utf8.h"
#include "config/load.h"
#include "config/plan.h"
#include "data/annotation.h"
#include "io/annotation_file.h"
#include "io/cells/cell_sums.h"
#include "io/study_reader.h"
#include "io/truth_file.h"
#include "numeric/order.h"
#include "reports/experiment/custom_figures.h"

#include <assert.h>
#include <string.h>

/* A file's name may become a sample's, so each has its number. */
static const char *file_of(arena *memory, const char *bytes, size_t count, size_t number)
{
    text contents = text_start(memory);
    text_add_bytes(&contents, bytes, count);
    const char *folder = NULL;
    problem why;
    status outcome = scratch_create(memory, &folder, &why);
    assert(outcome == STATUS_OK);
    const char *path = text_format(memory, "%s/%zu", folder, number);
    outcome = file_write(memory, path, &contents, &why);
    assert(outcome == STATUS_OK);
    return path;
}

static bool finish(arena *memory, status outcome, const problem *why)
{
    assert(outcome == STATUS_OK || (outcome == STATUS_BAD_INPUT && why->message[0]));
    arena_free(memory);
    return outcome == STATUS_OK;
}

/* Any file might be given as the truth or as an annotation. */
static void read_as_gene_tables(arena *memory, const char *path, const count_table *counts)
{
    problem why;
    gene_truth truth;
    gene_annotation annotation;
    const status as_truth = truth_read(memory, path, counts, NULL, &truth, &why);
    const status as_annotation = annotation_read(memory, path, &annotation, &why);
    assert(as_truth != STATUS_FAILED && as_annotation != STATUS_FAILED);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        assert(utf8_is_valid(counts->gene_names[gene]));
    }
}

bool read_any_table(const char *bytes, size_t count)
{
    enum {
        MOST_PARTS = 4
    };
    arena memory = {0};
    const char *paths[MOST_PARTS];
    size_t parts = 0;
    for (size_t start = 0; start <= count && parts < MOST_PARTS; parts++) {
        const char *end = memchr(bytes + start, '\f', count - start);
        const size_t length = end ? (size_t)(end - bytes) - start : count - start;
        paths[parts] = file_of(&memory, bytes + start, length, parts);
        start += length + 1;
    }
    const study_files files = {.counts = paths,
                               .count_files = parts > 1 ? parts - 1 : 1,
                               .samples = parts > 1 ? paths[parts - 1] : NULL,
                               .strand = memmem(bytes, count, "N_noF", 5) ? "reverse" : NULL};
    study loaded;
    problem why = {{0}};
    const status outcome = study_read(&memory, files, &loaded, &why);
    for (size_t i = 0; outcome == STATUS_OK && i < loaded.counts.genes * loaded.counts.samples;
         i++) {
        assert(loaded.counts.values[i] >= 0 && loaded.counts.values[i] <= MOST_COUNT);
        assert(text_equal(loaded.counts.sample_names[i % loaded.counts.samples],
                          sheet_name(&loaded.samples, i % loaded.counts.samples)));
    }
    if (outcome == STATUS_OK) {
        read_as_gene_tables(&memory, paths[parts - 1], &loaded.counts);
    }
    return finish(&memory, outcome, &why);
}

/* Its cells add up to its sums. */
static void check_cell_type(const cell_type *type)
{
    const count_table *sums = &type->sums.counts;
    for (size_t gene = 0; gene < sums->genes; gene++) {
        const gene_cells *seen = &type->kept->genes[gene];
        double reads = 0;
        for (size_t i = 0; i < seen->cells; i++) {
            assert(seen->counts[i].cell < type->cells);
            assert(type->kept->column_of[seen->counts[i].cell] < sums->samples);
            reads += seen->counts[i].count;
        }
        assert(reads == sum_of(counts_row(sums, gene), sums->samples));
        assert(utf8_is_valid(sums->gene_names[gene]));
    }
}

bool read_any_cells(const char *bytes, size_t count)
{
    static const char *const names[] = {"matrix.mtx", "features.tsv", "barcodes.tsv", "cells.tsv"};
    arena memory = {0};
    const char *folder = NULL;
    problem why = {{0}};
    status outcome = scratch_create(&memory, &folder, &why);
    for (size_t i = 0, start = 0; i < COUNT_OF(names) && start <= count && outcome == STATUS_OK;
         i++) {
        const char *end = memchr(bytes + start, '\f', count - start);
        text contents = text_start(&memory);
        text_add_bytes(&contents, bytes + start,
                       end ? (size_t)(end - bytes) - start : count - start);
        outcome = file_write(&memory, path_join(&memory, folder, names[i]), &contents, &why);
        start += contents.length + 1;
    }
    assert(outcome == STATUS_OK);
    const cell_request asked = {.paths = &folder,
                                .path_count = 1,
                                .annotation = path_join(&memory, folder, "cells.tsv"),
                                .sample_column = value_scalar(&memory, "sample", NOWHERE),
                                .type_column = value_scalar(&memory, "type", NOWHERE)};
    const sum_request summed = {.least_cells = 1, .keeps_cells = true};
    annotated_cells opened;
    cell_layout layout;
    const cell_type *types = NULL;
    outcome = cells_open(&memory, &asked, &opened, &why);
    outcome =
        outcome == STATUS_OK ? cell_layout_make(&memory, &opened, summed, &layout, &why) : outcome;
    outcome = outcome == STATUS_OK ? cells_sum(&memory, &layout, &types, &why) : outcome;
    for (size_t i = 0; outcome == STATUS_OK && i < opened.types.count; i++) {
        check_cell_type(&types[i]);
    }
    return finish(&memory, outcome, &why);
}

bool read_any_formula(const char *bytes, size_t count)
{
    enum {
        SAMPLES = 24
    };
    static const char *const columns[] = {"sample", "a", "b", "c", "x"};
    static const char *const levels[] = {"0", "1", "2", "u v"};
    arena memory = {0};
    sheet samples = sheet_new(&memory, SAMPLES, columns, COUNT_OF(columns));
    for (size_t i = 0; i < SAMPLES; i++) {
        const char *const fields[] = {text_format(&memory, "s%zu", i), levels[i % 2],
                                      levels[i / 2 % 3], levels[i / 6],
                                      text_format(&memory, "%zu", i * i % 17)};
        memcpy(samples.fields + i * COUNT_OF(columns), fields, sizeof fields);
    }
    char *contrast = memcpy(NEW(&memory, char, count + 1), bytes, count);
    const char *written = strsep(&contrast, "\n");
    const design_request wanted = {.formula = value_scalar(&memory, written, NOWHERE),
                                   .contrast =
                                       contrast ? value_scalar(&memory, contrast, NOWHERE) : NULL};
    design model;
    problem why = {{0}};
    const status outcome = design_build(&memory, &samples, wanted, &model, &why);
    for (size_t i = 0; outcome == STATUS_OK && i < model.samples * model.tested; i++) {
        assert(fabs(model.tested_basis[i]) <= 1 + 1e-9 && model.tested < model.columns);
    }
    return finish(&memory, outcome, &why);
}

bool read_any_experiment(const char *bytes, size_t count)
{
    if (memchr(bytes, '/', count) || memchr(bytes, '\\', count)) {
        return false;
    }
    arena memory = {0};
    const char *path = file_of(&memory, bytes, count, 0);
    const plan_request wanted = {.path = path, .folder = FIXTURES, .offered = built_in_catalogue()};
    plan loaded;
    problem why = {{0}};
    status outcome = plan_load(&memory, &wanted, &loaded, &why);
    outcome = outcome == STATUS_OK ? custom_queries_check(&loaded, &why) : outcome;
    return finish(&memory, outcome, &why);
}
