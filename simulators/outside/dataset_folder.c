#include "simulators/outside/dataset_folder.h"

#include "base/system/files.h"
#include "io/cell_output.h"
#include "io/cells/cell_sums.h"
#include "io/held/labels.h"
#include "io/held/packed.h"
#include "io/held/sample_labels.h"
#include "io/study_files.h"
#include "io/study_reader.h"
#include "simulators/common/given_truth.h"
#include "simulators/outside/design_file.h"
#include "simulators/outside/truth_table.h"

#include <string.h>

const char *const dataset_files[DATASET_FILE_COUNT] = {COUNTS_FILE, SAMPLES_FILE, TRUTH_FILE,
                                                       DESIGN_FILE, CELLS_FILE};

const char *dataset_folder_cells(arena *memory, const char *folder)
{
    static const char *const names[] = {MARKET_FILE, MARKET_FILE ".gz", "cells.h5ad"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = path_join(memory, folder, names[i]);
        if (file_exists(path)) {
            return path;
        }
    }
    return NULL;
}

status dataset_folder_write(output_folder *folder, const dataset *data, const count_table *counts,
                            const debench_cells *cells, problem *why)
{
    for (size_t i = 0; i < DATASET_CELLS; i++) {
        TRY(output_folder_check(folder, dataset_files[i], why));
    }
    TRY(output_folder_check(folder, MATRIX_FILE, why));
    TRY(cells ? cell_folder_write(folder, cells, why) : STATUS_OK);
    TRY(data->next_type ? STATUS_OK
                        : study_files_write(folder, counts, data->samples, data->model, why));
    output *out = NULL;
    TRY(output_folder_start(folder, DESIGN_FILE, &out, why));
    design_file_write(folder->memory, data->model, out->file);
    TRY(output_folder_finish(folder, DESIGN_FILE, out, why));
    TRY(output_folder_start(folder, TRUTH_FILE, &out, why));
    truth_table_write(data, out->file);
    TRY(output_folder_finish(folder, TRUTH_FILE, out, why));
    /* What is left of another dataset would be read as part of this one. */
    static const char *const of_some[] = {COUNTS_FILE, SAMPLES_FILE, MATRIX_FILE, MARKET_FILE,
                                          CELLS_FILE};
    for (size_t i = 0; i < COUNT_OF(of_some); i++) {
        TRY(output_folder_remove_old(folder, of_some[i], why));
    }
    return STATUS_OK;
}

typedef struct {
    arena *memory;
    const char *paths[DATASET_FILE_COUNT]; /* NULL for one that is missing */
    bool has_cells;                        /* in place of the counts */
    bool has_types;                        /* several */
    call_context held;                     /* what stands for the files, if anything does */
    const options *given;
    dataset *loaded;
    char notices[2048];
} reading;

static bool is_log_scale(const reading *task)
{
    return options_number(task->given, "log_scale") != 0;
}

/* That of design.tsv, or else ~ group. */
static status read_own_request(const reading *task, design_request *own, bool *has_file,
                               problem *why)
{
    const char *path = task->paths[DATASET_DESIGN];
    const origin at = IN_FILE(task->loaded->samples->path);
    *own = (design_request){.formula = value_scalar(task->memory, "~ group", at)};
    *has_file = path != NULL;
    return *has_file ? design_file_read(task->memory, path, own, why) : STATUS_OK;
}

/* Another formula, which may be NULL, still tests what the request of a file does. */
static status build_under(const reading *task, design_request request, bool has_file,
                          const value *formula, design *model, problem *why)
{
    const sheet *samples = task->loaded->samples;
    if (formula && has_file) {
        design own;
        TRY(design_build(task->memory, samples, request, &own, why));
        return design_with_formula(task->memory, samples, &own, formula, model, why);
    }
    request.formula = formula ? formula : request.formula;
    return design_build(task->memory, samples, request, model, why);
}

/* The truth is about the folder's hypothesis, so that stands unless the scenario names another. */
static status build_design(const reading *task, const char *truth_path, design *model, problem *why)
{
    const value *formula = options_get(task->given, "design")->written;
    const value *test = options_get(task->given, "test")->written;
    const value *contrast = options_get(task->given, "contrast")->written;
    const value *baselines = options_get(task->given, "baseline")->written;
    design_request own;
    bool has_file = false;
    TRY(read_own_request(task, &own, &has_file, why));
    design_request asked = own;
    asked.baselines = baselines ? baselines : own.baselines;
    if (test || contrast) {
        asked.test = test;
        asked.contrast = contrast;
    }
    TRY(build_under(task, asked, has_file && !test && !contrast, formula, model, why));
    if (!test && !contrast && !baselines) {
        return STATUS_OK;
    }
    const bool is_stated = own.test || own.contrast || own.baselines;
    design of_truth;
    /* The scenario's formula may lack the folder's term, and a plain design may not fit at all. */
    if (build_under(task, own, has_file, formula, &of_truth, why) != STATUS_OK) {
        if (!is_stated) {
            return STATUS_OK;
        }
        TRY(build_under(task, own, has_file, NULL, &of_truth, why));
    }
    return given_truth_follow(task->memory, &of_truth,
                              is_stated ? TRUTH_STATED : TRUTH_LIKELY_PLAIN, is_log_scale(task),
                              truth_path, task->loaded, why);
}

/* Gives the loaded counts their truth and their design. */
static status complete(const reading *task, problem *why)
{
    arena *memory = task->memory;
    const char *truth_path = task->paths[DATASET_TRUTH];
    design *model = NEW(memory, design, 1);
    task->loaded->model = model;
    TRY(truth_table_read(memory, truth_path, task->has_types, task->loaded, why));
    TRY(build_design(task, truth_path, model, why));
    /* Noise that all genes share can turn weak effects round, and such a replicate must count. */
    problem doubt;
    if (given_truth_check_direction(memory, task->loaded, is_log_scale(task), truth_path, &doubt) !=
        STATUS_OK) {
        notice("%s", doubt.message);
    }
    return STATUS_OK;
}

static status read_cells(reading task, problem *why)
{
    arena *memory = task.memory;
    const origin at = IN_FILE(task.paths[DATASET_CELLS]);
    const cell_request asked = {.paths = &task.paths[DATASET_COUNTS],
                                .path_count = 1,
                                .annotation = task.paths[DATASET_CELLS],
                                .sample_column = value_scalar(memory, "sample", at),
                                .type_column = value_scalar(memory, CELL_TYPE_COLUMN, at),
                                .may_lack_types = true,
                                .sheet_path = task.paths[DATASET_SAMPLES],
                                .is_of_experiment = true};
    annotated_cells opened;
    cell_layout layout;
    const cell_type *types = NULL;
    TRY(real_cells_refuse_logs(task.given, why));
    TRY(cells_open(memory, &asked, &opened, why));
    TRY(cell_layout_make(memory, &opened, (sum_request){.least_cells = 1, .keeps_cells = true},
                         &layout, why));
    TRY(cells_sum(memory, &layout, &types, why));
    task.has_types = opened.types.count > 1;
    for (const cell_type *type = types; type < types + opened.types.count; type++) {
        if (type > types) {
            task.loaded = task.loaded->next_type = NEW(memory, dataset, 1);
        }
        *task.loaded = (dataset){.counts = type->sums.counts,
                                 .samples = &type->sums.samples,
                                 .cells = cells_at_hand(type->kept),
                                 .cell_type = type->name};
        if (type->cells == 0) {
            return BAD_INPUT(why, IN_FILE(type->name), "no cell has reads");
        }
        TRY_AT(why, IN_FILE(type->name), complete(&task, why));
    }
    return STATUS_OK;
}

static status read_files(void *argument, problem *why)
{
    const reading *task = argument;
    if (task->has_cells) {
        return read_cells(*task, why);
    }
    const study_files files = {.counts = &task->paths[DATASET_COUNTS],
                               .count_files = 1,
                               .samples = task->paths[DATASET_SAMPLES],
                               .log_scale = is_log_scale(task)};
    study *read = NEW(task->memory, study, 1);
    TRY(study_read(task->memory, files, read, why));
    *task->loaded = (dataset){.counts = read->counts, .samples = &read->samples};
    return complete(task, why);
}

/* The tally of the DE genes is no news in a truth table. */
static void keep_notice(void *user, const char *message)
{
    reading *task = user;
    const size_t length = strlen(task->notices);
    const char *truth = task->paths[DATASET_TRUTH];
    if (!text_starts_with(message, truth) || !text_starts_with(message + strlen(truth), ": by '")) {
        snprintf(task->notices + length, sizeof task->notices - length, "%s%s", length ? "; " : "",
                 message);
    }
}

static bool is_cancelled(void *user)
{
    (void)user;
    return context_is_cancelled();
}

/* In a call of its own, so that its notices come here. The arena is in use, and so outlasts it. */
static status read_quietly(reading *task, text *notes, problem *why)
{
    const call_context quiet = {.threads = 1,
                                .withheld_kernels = context_current()->withheld_kernels,
                                .option_prefix = context_current()->option_prefix,
                                .user = task,
                                .message = keep_notice,
                                .is_cancelled = is_cancelled,
                                .tables = task->held.tables,
                                .table_count = task->held.table_count,
                                .cells = task->held.cells,
                                .cell_count = task->held.cell_count};
    const status outcome = context_run(&quiet, read_files, task, why);
    if (outcome == STATUS_NO_MEMORY || outcome == STATUS_CANCELLED) {
        context_abandon(outcome);
    }
    text_add(notes, task->notices);
    return outcome;
}

static bool is_needed(const reading *task, size_t file)
{
    return file == DATASET_TRUTH || (!task->has_cells && file < DATASET_TRUTH);
}

status dataset_folder_read(arena *memory, const char *folder, const options *given, dataset *loaded,
                           text *notes, problem *why)
{
    const char *cells = dataset_folder_cells(memory, folder);
    reading task = {.memory = memory, .has_cells = cells != NULL, .given = given, .loaded = loaded};
    for (size_t i = 0; i < DATASET_FILE_COUNT; i++) {
        const char *path = path_join(memory, folder, dataset_files[i]);
        if (is_needed(&task, i) && !file_is_regular(path)) {
            return BAD_INPUT(why, IN_FILE(path), "there is no such file");
        }
        task.paths[i] = is_needed(&task, i) || file_exists(path) ? path : NULL;
    }
    task.paths[DATASET_COUNTS] = cells ? cells : task.paths[DATASET_COUNTS];
    return read_quietly(&task, notes, why);
}

/* Names the tables of a simulator's answer. `tables` has room for all, and gets those that it has.
 */
static status take_tables(const debench_result *read, debench_table *tables, debench_table **found,
                          reading *task, problem *why)
{
    static const char *const names[DATASET_FILE_COUNT] = {"counts", "samples", "truth", "design",
                                                          "cells"};
    for (size_t i = 0; i < DATASET_FILE_COUNT; i++) {
        for (size_t j = 0; j < read->table_count && !found[i]; j++) {
            if (text_equal(read->tables[j].name, names[i])) {
                found[i] = &tables[task->held.table_count++];
                *found[i] = read->tables[j];
                found[i]->name = task->paths[i] =
                    text_format(task->memory, "the simulator's %s", names[i]);
            }
        }
        if (!found[i] && is_needed(task, i)) {
            return BAD_INPUT(why, NOWHERE, "the simulator gave no table '%s'", names[i]);
        }
    }
    task->held.tables = tables;
    return STATUS_OK;
}

status dataset_tables_read(arena *memory, const char *path, const options *given, dataset *loaded,
                           text *notes, problem *why)
{
    debench_result read;
    TRY(packed_read(memory, path, &read, why));
    reading task = {
        .memory = memory, .has_cells = read.cells != NULL, .given = given, .loaded = loaded};
    debench_table *found[DATASET_FILE_COUNT] = {0};
    TRY(take_tables(&read, NEW(memory, debench_table, DATASET_FILE_COUNT), found, &task, why));
    if (read.cells) {
        debench_cells *cells = COPY(memory, debench_cells, read.cells, 1);
        cells->name = task.paths[DATASET_COUNTS] = "the simulator's counts";
        cells->annotation = found[DATASET_CELLS];
        task.paths[DATASET_CELLS] = NULL;
        task.held.cells = cells;
        task.held.cell_count = 1;
        TRY(labels_of_answer(memory, cells->gene_names, cells->genes, found[DATASET_TRUTH], why));
        return read_quietly(&task, notes, why);
    }
    /* One function made them all, so that they go by position is no news. */
    const char *remark = NULL;
    debench_table *counts = found[DATASET_COUNTS];
    ENSURE(counts);
    *counts = labels_of_counts(memory, counts);
    TRY(sample_labels_match(memory, counts, found[DATASET_SAMPLES], &remark, why));
    TRY(labels_of_answer(memory, counts->columns->texts, counts->rows, found[DATASET_TRUTH], why));
    return read_quietly(&task, notes, why);
}
