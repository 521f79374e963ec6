#include "analysis/pipeline.h"

#include "analysis/apply.h"
#include "analysis/suitability.h"
#include "numeric/order.h"

static bool lacks_reads(arena *memory, const count_table *counts)
{
    const double *totals = counts_totals(memory, counts);
    size_t sample = 0;
    while (sample < counts->samples && totals[sample] > 0) {
        sample++;
    }
    return sample < counts->samples;
}

status pipeline_start(arena *memory, pipeline_input input, pipeline *started, problem *why)
{
    *started = (pipeline){.whole = input.counts,
                          .library_sizes = input.library_sizes,
                          .dealer = input.cells,
                          .clock.memory = memory};
    filtered_counts *kept = &started->kept;
    const status filtered = filter_apply(memory, input.filter, &started->whole, input.library_sizes,
                                         input.model, kept, why);
    if (!input.may_keep_none) {
        TRY(filtered);
    } else if (filtered != STATUS_OK || (kept->positions && lacks_reads(memory, &kept->counts))) {
        kept->counts.genes = 0;
        kept->positions = all_positions(memory, 0);
    }
    started->shared = (workspace){.memory = memory,
                                  .counts = started->kept.counts,
                                  .totals = input.library_sizes,
                                  .samples = input.samples,
                                  .model = input.model,
                                  .annotation = input.annotation,
                                  .has_cells = input.cells.deal != NULL,
                                  .log_scale = input.log_scale,
                                  .clock = &started->clock};
    return STATUS_OK;
}

const cell_table *pipeline_cells(pipeline *table)
{
    workspace *shared = &table->shared;
    if (!shared->cells) {
        const size_t *positions = table->kept.positions;
        const cell_table *all = table->dealer.deal(shared->memory, table->dealer.state);
        shared->cells =
            positions ? cells_select_genes(shared->memory, all, positions, shared->counts.genes)
                      : all;
    }
    return shared->cells;
}

typedef struct own_design {
    workspace shared;
    struct own_design *next;
} own_design;

/* The table as a method with these options sees it. */
static status find_workspace(pipeline *table, const options *given, workspace **seen, problem *why)
{
    const option *own = options_find(given, own_design_option.name);
    if (!own) {
        *seen = &table->shared;
        return STATUS_OK;
    }
    own_design *known = table->own_designs;
    while (known && !text_equal(known->shared.model->formula, own->text)) {
        known = known->next;
    }
    if (!known) {
        known = NEW(table->shared.memory, own_design, 1);
        TRY(own_design_workspace(&table->shared, own, &known->shared, why));
        known->next = table->own_designs;
        table->own_designs = known;
    }
    *seen = &known->shared;
    return STATUS_OK;
}

typedef struct opened_method {
    void *state;
    method_closer *close;
} opened_method;

static void close_method(void *object)
{
    const opened_method *opened = object;
    if (opened->close) {
        opened->close(opened->state);
    }
}

static status open_method(method_session *session, problem *why)
{
    opened_method *opened = GUARDED(session->memory, opened_method, close_method);
    if (session->chosen->open) {
        TRY(session->chosen->open(session->memory, session->given, &opened->state, why));
        opened->close = session->chosen->close;
    }
    session->opened = opened;
    return STATUS_OK;
}

status pipeline_run(arena *memory, pipeline *table, method_session *session, pipeline_request asked,
                    pipeline_output *done, problem *why)
{
    *done = (pipeline_output){.answer = asked.earlier, .notes = "", .command = ""};
    if (table->kept.counts.genes == 0) {
        const gene_results none = results_new(memory, 0);
        done->genes = results_spread(memory, &none, NULL, table->whole.genes, GENE_FILTERED);
        done->answer =
            method_is_external(session->chosen) ? answer_pack(memory, &none) : done->answer;
        done->notes = "there were too few reads to test any gene";
        return STATUS_OK;
    }
    workspace *shared = NULL;
    TRY(find_workspace(table, session->given, &shared, why));
    TRY(method_check(memory, session->chosen, session->given, shared, why));
    TRY(session->opened || asked.earlier.bytes ? STATUS_OK : open_method(session, why));
    if (method_takes_cells(session->chosen, session->given) && !asked.earlier.bytes) {
        shared->cells = pipeline_cells(table);
    }
    text notes = text_start(memory);
    text command = text_start(memory);
    const method_call call = {.memory = memory,
                              .shared = shared,
                              .options = session->given,
                              .state = session->opened ? session->opened->state : NULL,
                              .stream_key = asked.stream_key,
                              .notes = &notes,
                              .replay = &command,
                              .program = &done->program,
                              .wants_sample_columns = asked.wants_sample_columns};
    work_clock_start_task(&table->clock);
    const status outcome =
        method_is_external(session->chosen)
            ? method_apply_external(session->chosen, &call, &table->kept, &done->answer,
                                    &done->genes, why)
            : method_apply(session->chosen, &call, &table->kept, &done->genes, why);
    done->seconds = work_clock_task_seconds(&table->clock);
    done->notes = notes.chars;
    done->command = command.chars;
    return outcome;
}
