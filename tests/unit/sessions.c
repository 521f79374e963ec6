/* What a run promises to methods and simulators: a session on each thread, and a design for each
 * dataset. */
#include "base/system/scratch.h"
#include "config/load.h"
#include "run/runner.h"
#include "simulators/registry.h"
#include "support/check.h"

static atomic_int opens;
static atomic_int closes;
static atomic_int datasets;

typedef struct {
    pthread_t thread;
    int datasets;
} session_state;

static status open_counter(arena *memory, const options *given, void **state, problem *why)
{
    (void)given, (void)why;
    *state = COPY(memory, session_state, &(session_state){.thread = pthread_self()}, 1);
    opens++;
    return STATUS_OK;
}

static void close_counter(void *state)
{
    datasets += ((const session_state *)state)->datasets;
    closes++;
}

/* Its p-value shows the design that it was given. */
static status run_counter(const method_call *call, gene_results *results, problem *why)
{
    session_state *own = call->state;
    own->datasets++;
    for (size_t gene = 0; gene < results->genes; gene++) {
        results->pvalue[gene] = 0.1 * (double)call->shared->model->group_sizes[0];
    }
    return pthread_equal(own->thread, pthread_self()) ? STATUS_OK
                                                      : FAILURE(why, "another thread's state");
}

static const method counter = {.name = "counter",
                               .options = (const option_spec[]){{0}},
                               .least_group_size = 2,
                               .open = open_counter,
                               .close = close_counter,
                               .run = run_counter};

/* Puts one, two or three of the six samples in group A. */
static status generate_regrouped(arena *memory, const simulation *prepared, digest key,
                                 dataset *drawn, problem *why)
{
    TRY(gamma_poisson_simulator.generate(memory, prepared, key, drawn, why));
    const sheet regrouped = sheet_named_as(memory, &prepared->samples, drawn->counts.sample_names);
    for (size_t i = 0; i < regrouped.rows; i++) {
        regrouped.fields[i * regrouped.columns + 1] = i <= key.low % 3 ? "A" : "B";
    }
    design *model = NEW(memory, design, 1);
    drawn->samples = COPY(memory, sheet, &regrouped, 1);
    drawn->model = model;
    return design_build(memory, drawn->samples,
                        (design_request){.formula = value_scalar(memory, "~ group", NOWHERE)},
                        model, why);
}

typedef struct {
    const plan *experiment;
    const char *folder;
    run_tally tally;
} run_request;

static status run_in_call(void *argument, problem *why)
{
    run_request *asked = argument;
    arena memory = {0};

    store results;
    TRY(store_open(&memory, asked->folder, STORE_CREATE, &results, why));
    return run_plan(asked->experiment, &results, (run_share){.shards = 1}, &asked->tally, why);
}

TEST(each_thread_has_a_session_and_each_dataset_its_design)
{
    enum {
        REPLICATES = 30,
        THREADS = 3
    };
    simulator regrouping = gamma_poisson_simulator;
    regrouping.generate = generate_regrouped;
    const plan_request wanted = {
        .path =
            test_file("{replicates: 30, keep_replicates: 30, methods: counter, scenarios: "
                      "[{simulator: gamma-poisson, genes: 1, mean: 100, group_sizes: [3, 3]}]}"),
        .offered = {(const method *const[]){&counter, NULL},
                    (const simulator *const[]){&regrouping, NULL}, NULL}};
    plan experiment;
    store results;
    run_request asked = {.experiment = &experiment};
    assert_ok(plan_load(test_memory, &wanted, &experiment, test_why));
    assert_ok(scratch_create(test_memory, &asked.folder, test_why));

    assert_ok(context_run(&(call_context){.threads = THREADS}, run_in_call, &asked, test_why));
    assert_between(opens, 1, THREADS);
    assert_int_equal(closes, opens);
    assert_int_equal(datasets, REPLICATES - asked.tally.failed);
    assert_between(asked.tally.failed, 1, REPLICATES - 2);

    assert_ok(store_open(test_memory, asked.folder, STORE_READ, &results, test_why));
    for (size_t replicate = 1; replicate <= REPLICATES; replicate++) {
        const int64_t size =
            1 + (int64_t)(scenario_replicate_key(experiment.scenarios, replicate).low % 3);
        const int64_t seen = database_run(
            results.db, "SELECT round(10 * pvalue) FROM gene_results WHERE replicate = ?",
            BIND(sql_size(replicate)));
        assert_int_equal(seen, size == 1 ? 0 : size);
    }
}

RUN_TESTS(CASE(each_thread_has_a_session_and_each_dataset_its_design))
