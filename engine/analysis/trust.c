#include "analysis/trust.h"

#include "analysis/refit_budget.h"
#include "data/study.h"
#include "numeric/order.h"

bool trust_applies(const method *chosen)
{
    return chosen->designs != TAKES_NO_DESIGN && !chosen->only_describes && !chosen->takes_cells;
}

typedef struct {
    arena *memory;
    const trust_input *input;
    trust_evidence *found;
    size_t runs_done;
    size_t runs_planned;
} inquiry;

/* The analysed genes and all the samples. */
static study whole_study(const inquiry *state)
{
    const pipeline *table = state->input->table;
    return (study){table->shared.counts, *table->shared.samples,
                   .library_sizes = table->library_sizes};
}

/* The genes of `data` are not filtered again. */
static status refit(arena *scratch, inquiry *state, const configured_method *used,
                    const study *data, gene_results *results, problem *why)
{
    context_check();
    context_progress(state->runs_done, state->runs_planned);
    state->runs_done += state->runs_done < state->runs_planned;
    workspace *full = &state->input->table->shared;
    design model;
    TRY(design_on_sheet(scratch, &data->samples, full->model, &model, why));
    if (model.tested != full->model->tested) {
        return FAILURE(why, "a level that is tested has no sample left");
    }
    const pipeline_input changed = {.counts = data->counts,
                                    .library_sizes = data->library_sizes,
                                    .samples = &data->samples,
                                    .model = &model,
                                    .annotation = full->annotation,
                                    .log_scale = full->log_scale,
                                    .filter = {.kind = FILTER_NONE}};
    pipeline *table = NEW(scratch, pipeline, 1);
    TRY(pipeline_start(scratch, changed, table, why));
    table->shared.same_counts = data->counts.values == full->counts.values ? full : NULL;
    method_session session = {.memory = scratch, .chosen = used->chosen, .given = &used->given};
    pipeline_output done;
    TRY(pipeline_run(scratch, table, &session, (pipeline_request){.stream_key = state->input->key},
                     &done, why));
    const filtered_counts *kept = &state->input->table->kept;
    *results = kept->positions ? results_spread(scratch, &done.genes, kept->positions,
                                                kept->all_genes, GENE_FILTERED)
                               : done.genes;
    return STATUS_OK;
}

static size_t count_calls(const gene_results *results)
{
    size_t calls = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        calls += results_is_called(results, gene);
    }
    return calls;
}

static void run_shuffles(inquiry *state, const shuffle_list *shuffles)
{
    const workspace *full = &state->input->table->shared;
    trust_evidence *found = state->found;
    found->shuffled = NEW(state->memory, shuffled_run, shuffles->count);
    for (size_t i = 0; i < shuffles->count; i++) {
        arena scratch = {0};
        const shuffle labels = shuffles->items[i];
        study changed = whole_study(state);
        changed.samples = exchange_apply(&scratch, &found->rule, full->samples, labels.donors);
        gene_results results;
        problem unfit;
        if (refit(&scratch, state, &state->input->own, &changed, &results, &unfit) == STATUS_OK) {
            found->shuffled[found->shuffled_count++] =
                (shuffled_run){labels, count_calls(&results)};
        }
        arena_free(&scratch);
    }
    found->has_every_shuffle = shuffles->is_complete && found->shuffled_count == shuffles->count;
}

/* Of a called gene's log2fc, in another run; NaN if the method gives none. With several tested
 * columns it is the largest in size, whose sign means nothing. */
static double share_of_change(const trust_input *input, const gene_results *other, size_t gene)
{
    const double share = other->log2fc[gene] / input->results->log2fc[gene];
    return input->table->shared.model->tested > 1 ? fabs(share) : share;
}

static bool confirms(const trust_input *input, const gene_results *other, size_t gene)
{
    return results_is_called(other, gene) && !(share_of_change(input, other, gene) < 0);
}

static bool has_no_reads(const char *gene_status)
{
    return gene_status && (text_equal(gene_status, GENE_ALL_ZERO) ||
                           text_equal(gene_status, GENE_ZERO_WHERE_COMPARED));
}

static void compare_reduced(const inquiry *state, const gene_results *results, reduced_run *run)
{
    const trust_input *input = state->input;
    run->calls = count_calls(results);
    for (size_t gene = 0; gene < results->genes; gene++) {
        if (!results_is_called(input->results, gene)) {
            continue;
        }
        gene_trust *own = &state->found->genes[gene];
        const double left =
            has_no_reads(results->status[gene]) ? 0 : share_of_change(input, results, gene);
        if (confirms(input, results, gene)) {
            own->survived++;
            run->kept++;
        } else if (left < (own->rests_on ? own->share_left : 0.5)) {
            own->rests_on = run;
            own->share_left = left;
        }
    }
}

/* Deals the samples out label by label, so that no run loses much of one. */
static size_t *deal_samples(arena *memory, const exchange *rule, size_t runs)
{
    const size_t *by_label =
        grouping_new(memory, rule->samples, rule->labels, rule->label_of).members;
    size_t *run_of = NEW(memory, size_t, rule->samples);
    for (size_t i = 0; i < rule->samples; i++) {
        run_of[by_label[i]] = i % runs;
    }
    return run_of;
}

static void run_without(inquiry *state, const size_t *run_of, size_t index)
{
    const workspace *full = &state->input->table->shared;
    reduced_run *run = &state->found->reduced[index];
    arena scratch = {0};
    size_t *rest = NEW(&scratch, size_t, full->counts.samples);
    size_t rest_count = 0;
    size_t *left_out = NULL;
    for (size_t i = 0; i < full->counts.samples; i++) {
        if (run_of[i] == index) {
            APPEND(state->memory, size_t, left_out, run->sample_count, i);
        } else {
            rest[rest_count++] = i;
        }
    }
    run->samples = left_out;
    const study whole = whole_study(state);
    const study reduced = study_select(&scratch, &whole, rest, rest_count);
    gene_results results;
    problem unfit;
    if (refit(&scratch, state, &state->input->own, &reduced, &results, &unfit) == STATUS_OK) {
        compare_reduced(state, &results, run);
        state->found->reduced_fitted++;
    } else {
        run->failure = text_copy(state->memory, unfit.message);
    }
    arena_free(&scratch);
}

static void run_reduced(inquiry *state, size_t runs)
{
    trust_evidence *found = state->found;
    const size_t *run_of = deal_samples(state->memory, &found->rule, runs);
    found->reduced = NEW(state->memory, reduced_run, runs);
    found->reduced_count = runs;
    for (size_t i = 0; i < runs; i++) {
        run_without(state, run_of, i);
    }
    for (size_t gene = 0; gene < state->input->results->genes; gene++) {
        if (found->genes[gene].rests_on) {
            found->reduced[found->genes[gene].rests_on - found->reduced].carried++;
        }
    }
}

static void run_peer(inquiry *state, const configured_method *peer)
{
    const study whole = whole_study(state);
    trust_evidence *found = state->found;
    arena scratch = {0};
    gene_results results;
    problem unfit;
    if (refit(&scratch, state, peer, &whole, &results, &unfit) == STATUS_OK) {
        peer_run run = {.name = peer->chosen->name, .calls = count_calls(&results)};
        for (size_t gene = 0; gene < results.genes; gene++) {
            const bool is_shared = results_is_called(state->input->results, gene) &&
                                   confirms(state->input, &results, gene);
            run.shared += is_shared;
            found->genes[gene].peers += is_shared;
        }
        found->peers[found->peer_count++] = run;
    }
    arena_free(&scratch);
}

status trust_gather(arena *memory, const trust_input *input, trust_evidence *found, problem *why)
{
    workspace *full = &input->table->shared;
    *found = (trust_evidence){.calls = count_calls(input->results),
                              .genes = NEW(memory, gene_trust, input->results->genes)};
    TRY(exchange_find(memory, full->samples, full->model, &found->rule, why));
    TRY(review_samples(memory, full, &found->rule, &found->samples, why));
    const refit_budget budget = refit_budget_for(input->own.chosen, full);
    const shuffle_list shuffles = shuffles_draw(memory, full->samples, full->model, &found->rule,
                                                input->key, budget.shuffles);
    inquiry state = {.memory = memory,
                     .input = input,
                     .found = found,
                     .runs_planned = shuffles.count + budget.reduced_runs + MOST_PEERS};
    run_shuffles(&state, &shuffles);
    run_reduced(&state, budget.reduced_runs);
    for (size_t i = 0; i < input->peer_count && found->peer_count < MOST_PEERS; i++) {
        run_peer(&state, &input->peers[i]);
    }
    context_progress(0, 0);
    return STATUS_OK;
}

status trust_glance(arena *memory, pipeline *table, trust_evidence *found, problem *why)
{
    workspace *full = &table->shared;
    *found = (trust_evidence){0};
    TRY(exchange_find(memory, full->samples, full->model, &found->rule, why));
    found->samples = review_at_a_glance(memory, full, &found->rule);
    return STATUS_OK;
}
