#include "run/task.h"

#include "metrics/scoring.h"
#include "run/replay.h"
#include "stats/testing/adjust.h"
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
                       *input->drawn.replay
                           ? input->drawn.replay
                           : replay_dataset(memory, experiment, &input->drawn, NULL));
}

static const char *all_notes(arena *memory, const task_input *input, const char *of_method)
{
    const char *of_dataset = input->drawn.notes;
    return *of_dataset ? text_format(memory, "%s%sthe dataset: %s", of_method,
                                     *of_method ? "; " : "", of_dataset)
                       : of_method;
}

static gene_results stack_types(arena *memory, const gene_results *types, size_t count)
{
    gene_results all = results_stack(memory, types, count);
    if (!all_missing(all.pvalue, all.genes)) {
        adjust_over_types(all.pvalue, all.padj, all.genes,
                          results_add_column(memory, &all, ALL_TYPES_COLUMN));
    }
    return all;
}

/* `earlier` has an answer for each type, or is NULL. The first type that fails ends the task. */
static task_output run_types(arena *memory, const plan *experiment, method_session *session,
                             task_input *input, const packed_answer *earlier)
{
    const replicate_data *drawn = &input->drawn;
    const size_t count = dataset_types(&drawn->data);
    gene_results *results = NEW(memory, gene_results, count);
    packed_answer *answers = NEW(memory, packed_answer, count);
    task_output all = {.by_type = results};
    name_set notes = {0};
    const dataset *type = &drawn->data;
    for (size_t i = 0; i < count; i++, type = type->next_type) {
        const digest key = digest_add_text(drawn->key, session->chosen->name);
        const pipeline_request asked = {.stream_key = i ? digest_add_integer(key, i) : key,
                                        .earlier = earlier ? earlier[i] : (packed_answer){0}};
        pipeline_output done;
        problem why;
        all.failed =
            pipeline_run(memory, &drawn->tables[i], session, asked, &done, &why) != STATUS_OK;
        all.seconds += done.seconds;
        all.program = (program_facts){done.program.version,
                                      fmax(all.program.peak_bytes, done.program.peak_bytes)};
        if (all.failed) {
            const char *name = count > 1 ? type->cell_type : NULL;
            all.message = with_replay(
                memory, name ? text_format(memory, "%s: %s", name, why.message) : why.message,
                *done.command
                    ? replay_command(memory, experiment, drawn, name, session->given, done.command)
                    : NULL);
            return all;
        }
        results[i] = done.genes;
        answers[i] = done.answer;
        if (*done.notes) {
            name_set_add(memory, &notes, done.notes);
        }
    }
    all.message = all_notes(memory, input, text_join(memory, notes.names, notes.count, "; "));
    all.genes = count > 1 ? stack_types(memory, results, count) : *results;
    if (!earlier) {
        all.answer = answer_deflate(memory, answers_join(memory, answers, count));
    }
    return all;
}

task_output task_run(arena *memory, const plan *experiment, method_session *session,
                     task_input *input)
{
    return input->outcome == STATUS_OK
               ? run_types(memory, experiment, session, input, NULL)
               : (task_output){.failed = true, .message = missing_input(memory, experiment, input)};
}

static measurements score(arena *memory, const plan *experiment, threshold_list levels,
                          scored_task scored, task_output *done)
{
    measurements scores = measure_all(memory, &scored.genes->truth, scored.results, levels);
    problem why;
    if (own_scores_add(experiment, scored, &scores, &why) != STATUS_OK) {
        done->failed = true;
        done->message = text_copy(memory, why.message);
    }
    return scores;
}

measurements task_score(arena *memory, const plan *experiment, threshold_list levels,
                        const task_input *input, const char *label, task_output *done)
{
    const replicate_data *drawn = &input->drawn;
    /* Lists that each hold their FDR need not hold it together. */
    gene_results together = done->genes;
    double *adjusted = drawn->data.next_type ? results_column(&together, ALL_TYPES_COLUMN) : NULL;
    together.padj = adjusted ? adjusted : together.padj;
    const scored_task all = {drawn->setup->name, drawn->number, label, &drawn->scored, &together};
    return done->failed ? (measurements){0} : score(memory, experiment, levels, all, done);
}

const measurements *task_score_types(arena *memory, const plan *experiment, threshold_list levels,
                                     const task_input *input, const char *label, task_output *done)
{
    const replicate_data *drawn = &input->drawn;
    measurements *scores = NEW(memory, measurements, dataset_types(&drawn->data));
    size_t i = 0;
    for (const dataset *type = &drawn->data; type && !done->failed; type = type->next_type, i++) {
        const scored_genes genes = dataset_scored_genes(memory, type, 1);
        const scored_task own = {drawn->setup->name, drawn->number, label, &genes,
                                 &done->by_type[i]};
        scores[i] = score(memory, experiment, levels, own, done);
    }
    return scores;
}

bool task_recall(arena *memory, const plan *experiment, method_session *session, task_input *input,
                 earlier_fit earlier, task_output *recalled)
{
    const packed_answer joined = answer_inflate(memory, earlier.answer);
    if (input->outcome != STATUS_OK || !joined.bytes) {
        return false;
    }
    const size_t count = dataset_types(&input->drawn.data);
    packed_answer *answers = NEW(memory, packed_answer, count);
    if (!answers_split(joined, answers, count)) {
        return false;
    }
    *recalled = run_types(memory, experiment, session, input, answers);
    recalled->message = earlier.notes;
    recalled->program = earlier.program;
    recalled->seconds = earlier.seconds;
    recalled->answer = earlier.answer;
    return !recalled->failed;
}
