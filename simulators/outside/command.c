#include "simulators/outside/outside.h"

#include "base/system/files.h"
#include "external/program.h"
#include "external/typed_task.h"
#include "external/unfinished.h"
#include "simulators/outside/dataset_folder.h"
#include "simulators/outside/first_dataset.h"

#include <string.h>

#define OUTPUT_FOLDER "dataset"

static status prepare(arena *memory, const options *given, input_cache *inputs,
                      simulation *prepared, problem *why)
{
    const origin at = options_get(given, "command")->at;
    TRY_AT(why, at, program_check(memory, given, simulator_placeholders, why));
    if (!program_is_given(given, "{output}")) {
        return BAD_INPUT(why, at, "the command needs \"{output}\", the folder for its dataset");
    }
    *prepared = (simulation){.state = COPY(memory, options, given, 1),
                             .account = "Datasets were made by a program of the authors’ own."};
    return first_dataset_prepare(given, inputs, prepared, why);
}

/* A program can change through a module or a package, which no file of its command shows. So
 * results are filed under its first dataset too. */
static status survey(arena *memory, options *given, input_cache *inputs, const char *folder,
                     digest stream_key, simulation *prepared, problem *why)
{
    (void)inputs, (void)folder;
    option *command = &given->items[0];
    if (!program_is_given(given, "{seed}") && !program_is_given(given, "{replicate}")) {
        problem_describe(
            why, (origin){command->at.file, .line = command->at.line},
            "the command is not given \"{seed}\", so its datasets are either all the same "
            "or cannot be made again");
        notice("%s", why->message);
    }
    TRY(first_dataset_survey(memory, &command_simulator, stream_key, prepared, why));
    command->content = digest_add_digest(command->content, prepared->first_content);
    return STATUS_OK;
}

static status open_program(arena *memory, const simulation *prepared, void **state, problem *why)
{
    program *opened = NULL;
    TRY(program_open(memory, prepared->state, &opened, why));
    *state = opened;
    return STATUS_OK;
}

/* The folder is gone before anyone reads the message, and its name differs each time. */
static void forget_folder(char *message, const char *folder)
{
    const size_t length = strlen(folder);
    for (char *found; (found = strstr(message, folder)) && found[length] == '/';) {
        memmove(found, found + length + 1, strlen(found + length + 1) + 1);
    }
}

static status read_dataset(arena *memory, const char *folder, const options *given, dataset *drawn,
                           text *notes, problem *why)
{
    if (program_is_typed(given)) {
        return dataset_tables_read(memory, path_join(memory, folder, ANSWER_FILE), given, drawn,
                                   notes, why);
    }
    for (size_t i = 0; i < DATASET_FILE_COUNT; i++) {
        TRY(unfinished_refuse_open(memory, given, path_join(memory, folder, dataset_files[i]),
                                   why));
    }
    return dataset_folder_read(memory, folder, given, drawn, notes, why);
}

static status generate(arena *memory, const simulation *prepared, digest key, dataset *drawn,
                       problem *why)
{
    dataset_order order;
    TRY(first_dataset_unless_ordered(memory, &command_simulator, prepared, &order, why));
    const char *const values[SIMULATOR_PLACEHOLDER_COUNT] = {
        [SIMULATOR_OUTPUT] = OUTPUT_FOLDER,
        [SIMULATOR_SEED] = program_seed(memory, key),
        [SIMULATOR_REPLICATE] = text_format(memory, "%zu", order.replicate)};
    program_task task;
    TRY(program_begin(memory, order.state, prepared->state, simulator_placeholders, values, &task,
                      why));
    const char *folder = path_join(memory, task.folder, OUTPUT_FOLDER);
    TRY(folder_create(memory, folder, why));
    if (!program_is_typed(prepared->state)) {
        text_add_format(order.replay, "mkdir -p replay/" OUTPUT_FOLDER " && cd replay && %s",
                        task.typed);
    }
    TRY(program_run(memory, order.state, &task, why));
    text left_out = text_start(memory);
    problem cause;
    if (read_dataset(memory, folder, prepared->state, drawn, &left_out, &cause) != STATUS_OK) {
        forget_folder(cause.message, task.folder);
        return FAILURE(why, "%.400s; on stderr: %s", cause.message, task.last_words);
    }
    forget_folder(left_out.chars, task.folder);
    text_add(order.notes, left_out.chars);
    if (task.note) {
        text_add_format(order.notes, "%s%s", order.notes->length ? "; " : "", task.note);
    }
    if (task.facts.version) {
        text_add_format(order.notes, "%smade by %s", order.notes->length ? "; " : "",
                        task.facts.version);
    }
    return STATUS_OK;
}

/* `command` comes first. */
static const option_spec command_options[] = {PROGRAM_OPTIONS, DATASET_FOLDER_OPTIONS, {0}};

const simulator command_simulator = {.name = "command",
                                     .summary = "Your own program",
                                     .revision = 2,
                                     .options = command_options,
                                     .prepare = prepare,
                                     .generate = generate,
                                     .survey = survey,
                                     .open = open_program};
