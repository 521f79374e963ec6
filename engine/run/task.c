#include "run/task.h"

#include "metrics/scoring.h"
#include "run/replay.h"
#include "store/own_scores.h"

workbench workbench_new(arena *memory, const plan *experiment)
{
    const workbench bench = {NEW(memory, method_session, experiment->method_count),
                             NEW(memory, supply, experiment->scenario_count)};
    for (size_t i = 0; i < experiment->method_count; i++) {
        const planned_method *entry = &experiment->methods[i];
        bench.sessions[i] =
            (method_session){.memory = memory, .chosen = entry->chosen, .given = &entry->given};
    }
    for (size_t i = 0; i < experiment->scenario_count; i++) {
        bench.supplies[i] = (supply){.memory = memory, .setup = &experiment->scenarios[i]};
    }
    return bench;
}

size_t datasets_that_fit(double bytes)
{
    const double fitting = fmax(floor(resources_available().bytes / bytes), 1);
    return (size_t)fmin(fitting, (double)context_current()->threads);
}

static status draw(arena *memory, const plan *experiment, supply *source, size_t replicate,
                   task_input *input)
{
    const scenario *setup = source->setup;
    input->digest = NULL;
    TRY(replicate_draw(memory, source, replicate, &input->drawn, &input->why));
    if (scenario_has_program(setup)) {
        input->digest = digest_to_text(memory, dataset_digest(&input->drawn.data));
    }
    if (experiment->gene_metrics && setup->source->survey &&
        !digest_equal(dataset_gene_digest(&input->drawn.data), setup->prepared.first_genes)) {
        return FAILURE(&input->why, "gene_metrics needs the same genes, in one order, in every "
                                    "dataset, but these are not those of the first");
    }
    return replicate_filter(memory, &input->drawn, &input->why);
}

void task_input_make(arena *memory, const plan *experiment, supply *source, size_t replicate,
                     task_input *input)
{
    input->outcome = draw(memory, experiment, source, replicate, input);
}

static const char *with_replay(arena *memory, const char *cause, const char *command)
{
    return command ? text_format(memory, "%s\nTo replay it: %s", cause, command)
                   : text_copy(memory, cause);
}

static const char *missing_input(arena *memory, const plan *experiment, const task_input *input)
{
    if (!input->drawn.setup->source->survey) {
        return input->why.message;
    }
    return with_replay(memory, text_format(memory, "there is no dataset: %s", input->why.message),
                       *input->drawn.replay ? input->drawn.replay
                                            : replay_dataset(memory, experiment, &input->drawn));
}

static const char *all_notes(arena *memory, const task_input *input, const char *of_method)
{
    const char *of_dataset = input->drawn.notes;
    return *of_dataset ? text_format(memory, "%s%sthe dataset: %s", of_method,
                                     *of_method ? "; " : "", of_dataset)
                       : of_method;
}

task_output task_run(arena *memory, const plan *experiment, method_session *session,
                     task_input *input)
{
    if (input->outcome != STATUS_OK) {
        return (task_output){.failed = true, .message = missing_input(memory, experiment, input)};
    }
    const pipeline_request asked = {.stream_key =
                                        digest_add_text(input->drawn.key, session->chosen->name)};
    pipeline_output done;
    problem why;
    if (pipeline_run(memory, &input->drawn.table, session, asked, &done, &why) != STATUS_OK) {
        const char *message = *done.command
                                  ? with_replay(memory, why.message,
                                                replay_command(memory, experiment, &input->drawn,
                                                               session->given, done.command))
                                  : text_copy(memory, why.message);
        return (task_output){
            .failed = true, .message = message, .seconds = done.seconds, .program = done.program};
    }
    return (task_output){.message = all_notes(memory, input, done.notes),
                         .program = done.program,
                         .seconds = done.seconds,
                         .genes = done.genes,
                         .answer = answer_deflate(memory, done.answer)};
}

measurements task_score(arena *memory, const plan *experiment, threshold_list levels,
                        const task_input *input, const char *label, task_output *done)
{
    if (done->failed) {
        return (measurements){0};
    }
    measurements scores = measure_all(memory, &input->drawn.data.truth, &done->genes, levels);
    problem why;
    if (own_scores_add(experiment, &input->drawn, label, &done->genes, &scores, &why) !=
        STATUS_OK) {
        done->failed = true;
        done->message = text_copy(memory, why.message);
    }
    return scores;
}

bool task_recall(arena *memory, method_session *session, task_input *input, earlier_fit earlier,
                 task_output *recalled)
{
    const pipeline_request asked = {.earlier = answer_inflate(memory, earlier.answer)};
    if (input->outcome != STATUS_OK || !asked.earlier.bytes) {
        return false;
    }
    pipeline_output done;
    problem why;
    const status outcome = pipeline_run(memory, &input->drawn.table, session, asked, &done, &why);
    *recalled = (task_output){.message = earlier.notes,
                              .program = earlier.program,
                              .seconds = earlier.seconds,
                              .genes = done.genes,
                              .answer = earlier.answer};
    return outcome == STATUS_OK;
}
