#include "simulators/outside/dataset_folder.h"

#include "base/system/files.h"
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
                                                       DESIGN_FILE};

status dataset_folder_write(output_folder *folder, const dataset *data, const count_table *counts,
                            problem *why)
{
    for (size_t i = 0; i < DATASET_FILE_COUNT; i++) {
        TRY(output_folder_check(folder, dataset_files[i], why));
    }
    TRY(output_folder_check(folder, MATRIX_FILE, why));
    TRY(study_files_write(folder, counts, data->samples, data->model, why));
    output *out = NULL;
    TRY(output_folder_start(folder, DESIGN_FILE, &out, why));
    design_file_write(folder->memory, data->model, out->file);
    TRY(output_folder_finish(folder, DESIGN_FILE, out, why));
    TRY(output_folder_start(folder, TRUTH_FILE, &out, why));
    truth_table_write(&data->truth, &data->counts, out->file);
    return output_folder_finish(folder, TRUTH_FILE, out, why);
}

typedef struct {
    arena *memory;
    const char *paths[DATASET_FILE_COUNT];
    const debench_table *tables; /* that stand for them all, or NULL */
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
    *has_file = task->tables || file_exists(path);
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

static status read_files(void *argument, problem *why)
{
    const reading *task = argument;
    arena *memory = task->memory;
    const study_files files = {.counts = &task->paths[DATASET_COUNTS],
                               .count_files = 1,
                               .samples = task->paths[DATASET_SAMPLES],
                               .log_scale = is_log_scale(task)};
    study *read = NEW(memory, study, 1);
    design *model = NEW(memory, design, 1);
    TRY(study_read(memory, files, read, why));
    *task->loaded = (dataset){.counts = read->counts, .samples = &read->samples, .model = model};
    const char *truth_path = task->paths[DATASET_TRUTH];
    TRY(truth_table_read(memory, truth_path, &read->counts, &task->loaded->truth, why));
    TRY(build_design(task, truth_path, model, why));
    /* Noise that all genes share can turn weak effects round, and such a replicate must count. */
    problem doubt;
    if (given_truth_check_direction(memory, task->loaded, is_log_scale(task), truth_path, &doubt) !=
        STATUS_OK) {
        notice("%s", doubt.message);
    }
    return STATUS_OK;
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
                                .tables = task->tables,
                                .table_count = task->tables ? DATASET_FILE_COUNT : 0};
    const status outcome = context_run(&quiet, read_files, task, why);
    if (outcome == STATUS_NO_MEMORY || outcome == STATUS_CANCELLED) {
        context_abandon(outcome);
    }
    text_add(notes, task->notices);
    return outcome;
}

status dataset_folder_read(arena *memory, const char *folder, const options *given, dataset *loaded,
                           text *notes, problem *why)
{
    reading task = {.memory = memory, .given = given, .loaded = loaded};
    for (size_t i = 0; i < DATASET_FILE_COUNT; i++) {
        task.paths[i] = path_join(memory, folder, dataset_files[i]);
        if (i != DATASET_DESIGN && !file_is_regular(task.paths[i])) {
            return BAD_INPUT(why, IN_FILE(task.paths[i]), "there is no such file");
        }
    }
    return read_quietly(&task, notes, why);
}

status dataset_tables_read(arena *memory, const char *path, const options *given, dataset *loaded,
                           text *notes, problem *why)
{
    static const char *const names[DATASET_FILE_COUNT] = {"counts", "samples", "truth", "design"};
    debench_table *tables = NEW(memory, debench_table, DATASET_FILE_COUNT);
    reading task = {.memory = memory, .tables = tables, .given = given, .loaded = loaded};
    debench_result read;
    TRY(packed_read(memory, path, &read, why));
    for (size_t i = 0; i < DATASET_FILE_COUNT; i++) {
        if (i >= read.table_count || !text_equal(read.tables[i].name, names[i])) {
            return BAD_INPUT(why, NOWHERE, "the simulator gave no table '%s'", names[i]);
        }
        tables[i] = read.tables[i];
        tables[i].name = task.paths[i] = text_format(memory, "the simulator's %s", names[i]);
    }
    /* One function made them all, so that they go by position is no news. */
    const char *remark = NULL;
    debench_table *counts = &tables[DATASET_COUNTS];
    *counts = labels_of_counts(memory, counts);
    TRY(sample_labels_match(memory, counts, &tables[DATASET_SAMPLES], &remark, why));
    TRY(labels_of_answer(memory, counts->columns->texts, counts->rows, &tables[DATASET_TRUTH],
                         why));
    return read_quietly(&task, notes, why);
}
