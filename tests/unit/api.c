/* libdebench as a host program uses it. */
#include "base/parallel.h"
#include "base/stream.h"
#include "base/system/files.h"
#include "base/system/output.h"
#include "base/system/scratch.h"
#include "io/held/packed.h"
#include "support/fixture.h"

#include <debench.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define OPTIONS(...) ((const debench_option[]){__VA_ARGS__, {0}})

static const char experiment_text[] =
    "{replicates: 4, scenarios: [{simulator: gamma-poisson, genes: 200, de_genes: 40}],"
    " methods: [voom], checks: [{metric: auc, at_least: 0.01}, {metric: auc, at_most: 0.01}]}";

static const char *new_folder(void)
{
    const char *folder = NULL;
    assert_ok(scratch_create(test_memory, &folder, test_why));
    return folder;
}

static const double *numbers_of(const debench_result *result, const char *table, const char *column)
{
    const debench_column *found = debench_find_column(debench_find_table(result, table), column);
    assert_true(found && found->numbers);
    return found->numbers;
}

TEST(a_dataset_in_memory_gives_what_the_run_stored)
{
    const char *experiment = test_file(experiment_text);
    const char *out = new_folder();
    const debench_result *run = NULL, *stored = NULL, *drawn = NULL, *tested = NULL;
    assert_int_equal(
        debench_check(NULL, experiment, OPTIONS({"out", out}, {"no-report", "true"}), &run),
        DEBENCH_FAILED);
    const debench_column *verdicts =
        debench_find_column(debench_find_table(run, "check_results"), "verdict");
    assert_string_equal(verdicts->texts[1], "fail");
    assert_int_equal(
        debench_query(NULL, out, OPTIONS({"sql", "SELECT de, pvalue FROM gene_results"}), &stored),
        DEBENCH_OK);
    assert_int_equal(debench_find_table(stored, "rows")->rows, 200);

    assert_int_equal(debench_simulate(NULL, experiment, NULL, &drawn), DEBENCH_OK);
    const debench_data data = {.counts = drawn->counts,
                               .samples = debench_find_table(drawn, "samples")};
    assert_int_equal(debench_analyze(NULL, &data, OPTIONS({"filter", "none"}), &tested),
                     DEBENCH_OK);
    for (size_t gene = 0; gene < 200; gene++) {
        const double expected = numbers_of(stored, "rows", "pvalue")[gene];
        const double found = numbers_of(tested, "genes", "pvalue")[gene];
        assert_true(found == expected || (isnan(found) && isnan(expected)));
        assert_true(numbers_of(drawn, "truth", "de")[gene] ==
                    numbers_of(stored, "rows", "de")[gene]);
    }
    debench_free(run), debench_free(stored), debench_free(drawn), debench_free(tested);
}

static debench_counts counts_of(const count_table *table)
{
    return (debench_counts){table->genes, table->samples, table->gene_names, table->sample_names,
                            table->values};
}

/* Each gene has as many reads in both groups, but group b is said to be four times as deep. */
TEST(given_library_sizes_stand_for_the_sums)
{
    enum {
        GENES = 30,
        SAMPLES = 4
    };
    const char *const names[] = {"a1", "a2", "b1", "b2"};
    const char *genes[GENES];
    double values[GENES * SAMPLES];
    for (size_t gene = 0; gene < GENES; gene++) {
        genes[gene] = text_format(test_memory, "g%zu", gene);
        for (size_t i = 0; i < SAMPLES; i++) {
            values[gene * SAMPLES + i] = (double)(1000 + 10 * gene + (i == 0 || i == 3 ? 0 : 50));
        }
    }
    const debench_column columns[] = {
        {.name = "sample", .texts = names},
        {.name = "group", .texts = (const char *const[]){"a", "a", "b", "b"}}};
    const debench_data data = {
        .counts = &(debench_counts){GENES, SAMPLES, genes, names, values},
        .samples = &(debench_table){.rows = SAMPLES, .column_count = 2, .columns = columns},
        .library_sizes = (const double[]){1e6, 1e6, 4e6, 4e6}};
    const debench_result *tested = NULL;
    assert_int_equal(
        debench_analyze(NULL, &data,
                        OPTIONS({"option", "normalization=total"}, {"independent-samples", "true"}),
                        &tested),
        DEBENCH_OK);
    assert_close(numbers_of(tested, "genes", "log2fc")[7], -2, 0.01);
    debench_free(tested);
}

TEST(memory_and_files_agree)
{
    const debench_counts counts = counts_of(&fixture_study()->counts);
    const debench_data data = {.counts = &counts};
    const debench_result *held = NULL, *read = NULL;
    assert_int_equal(debench_fit(NULL, &data, NULL, &held), DEBENCH_OK);
    assert_int_equal(debench_fit(NULL, NULL, OPTIONS({"counts", FIXTURES "/counts.tsv"}), &read),
                     DEBENCH_OK);
    assert_memory_equal(numbers_of(held, "genes", "loglik"), numbers_of(read, "genes", "loglik"),
                        counts.genes * sizeof(double));
    debench_free(held), debench_free(read);

    double *lengths = NEW(test_memory, double, counts.genes);
    double *shares = NEW(test_memory, double, counts.genes);
    text file = text_start(test_memory);
    text_add(&file, "gene,length,gc\n");
    for (size_t gene = 0; gene < counts.genes; gene++) {
        lengths[gene] = (double)(500 + gene * 37 % 4001);
        shares[gene] = (double)(20 + gene * 11 % 23) / 64;
        text_add_format(&file, "%s,%g,%g\n", counts.gene_names[gene], lengths[gene], shares[gene]);
    }
    const debench_column columns[] = {{.name = "gene", .texts = counts.gene_names},
                                      {.name = "length", .numbers = lengths},
                                      {.name = "gc", .numbers = shares}};
    const debench_table annotation = {.rows = counts.genes, .column_count = 3, .columns = columns};
    assert_int_equal(debench_normalize(NULL,
                                       &(debench_data){.counts = &counts, .genes = &annotation},
                                       OPTIONS({"method", "cqn-equal"}), &held),
                     DEBENCH_OK);
    assert_int_equal(
        debench_normalize(
            NULL, &data, OPTIONS({"method", "cqn-equal"}, {"genes", test_file(file.chars)}), &read),
        DEBENCH_OK);
    assert_int_equal(held->counts->genes, read->counts->genes);
    assert_memory_equal(held->counts->values, read->counts->values,
                        held->counts->genes * counts.samples * sizeof(double));
    debench_free(held), debench_free(read);
}

/* Analyses the fixture with each sample's dose, in turn, from `doses`. */
static const debench_result *analyze_doses(const char *const *doses, const char *const *levels,
                                           const debench_option *given)
{
    const debench_counts counts = counts_of(&fixture_study()->counts);
    const char **fields = NEW(test_memory, const char *, counts.samples);
    for (size_t i = 0; i < counts.samples; i++) {
        fields[i] = doses[i % 2];
    }
    const debench_column columns[] = {{.name = "sample", .texts = counts.sample_names},
                                      {.name = "dose", .texts = fields, .levels = levels}};
    const debench_table samples = {.rows = counts.samples, .column_count = 2, .columns = columns};
    const debench_result *result = NULL;
    debench_analyze(NULL, &(debench_data){.counts = &counts, .samples = &samples}, given, &result);
    return result;
}

TEST(a_factor_keeps_the_order_of_its_levels)
{
    const char *const doses[] = {"0.5", "2"};
    const debench_result *bare = analyze_doses(doses, NULL, NULL);
    const debench_result *stray = analyze_doses(doses, (const char *[]){"2", NULL}, NULL);
    const debench_result *declared =
        analyze_doses(doses, (const char *[]){"unused", "2", "0.5", NULL}, NULL);
    const debench_result *named =
        analyze_doses((const char *[]){"low", "high"}, NULL, OPTIONS({"baseline", "dose=high"}));
    assert_non_null(strstr(bare->message, "may be measurements or labels"));
    assert_non_null(strstr(stray->message, "'0.5' is not among the levels of 'dose'"));
    assert_memory_equal(numbers_of(declared, "genes", "log2fc"),
                        numbers_of(named, "genes", "log2fc"), named->tables->rows * sizeof(double));
    debench_free(bare), debench_free(stray), debench_free(declared), debench_free(named);
}

TEST(a_simulated_sheet_keeps_the_baseline_of_its_truth)
{
    const debench_result *drawn = NULL;
    assert_int_equal(debench_simulate(NULL, test_file(experiment_text),
                                      OPTIONS({"set", "baseline={group: B}"}), &drawn),
                     DEBENCH_OK);
    const debench_column *group =
        debench_find_column(debench_find_table(drawn, "samples"), "group");
    assert_string_equal(group->levels[0], "B");
    assert_string_equal(group->levels[1], "A");
    assert_null(group->levels[2]);
    debench_free(drawn);
}

TEST(an_experiment_may_keep_its_files_elsewhere)
{
    const char *experiment = test_file("{scenarios: [{simulator: table, counts: counts.tsv,"
                                       " samples: samples.tsv}], methods: [voom]}");
    const debench_result *lost = NULL, *found = NULL;
    assert_int_equal(debench_simulate(NULL, experiment, NULL, &lost), DEBENCH_BAD_INPUT);
    assert_int_equal(debench_simulate(NULL, experiment, OPTIONS({"relative-to", FIXTURES}), &found),
                     DEBENCH_OK);
    assert_int_equal(found->counts->genes, fixture_study()->counts.genes);
    debench_free(lost), debench_free(found);
}

/* The fixture as R holds a frame: the genes are the labels of its rows. */
static debench_table frame_of_counts(const char *name)
{
    const count_table *counts = &fixture_study()->counts;
    frame built = {test_memory, .table = {.name = name, .rows = counts->genes}};
    frame_add_texts(&built, "", counts->gene_names);
    for (size_t i = 0; i < counts->samples; i++) {
        double *values = NEW(test_memory, double, counts->genes);
        for (size_t gene = 0; gene < counts->genes; gene++) {
            values[gene] = counts_row(counts, gene)[i];
        }
        frame_add_numbers(&built, counts->sample_names[i], values);
    }
    return built.table;
}

/* A sheet with no names, and a covariate that no decimal spells. */
static debench_table frame_of_samples(const char *name)
{
    frame built = {test_memory, .table = {.name = name, .rows = fixture_study()->counts.samples}};
    const char **groups = NEW(test_memory, const char *, built.table.rows);
    double *ages = NEW(test_memory, double, built.table.rows);
    for (size_t i = 0; i < built.table.rows; i++) {
        groups[i] = i % 2 ? "a" : "z";
        ages[i] = (double)i / 3;
    }
    static const char *const levels[] = {"z", "a", NULL};
    frame_add(&built, (debench_column){"group", .texts = groups, .levels = levels});
    frame_add_numbers(&built, "age", ages);
    return built.table;
}

TEST(an_experiment_and_its_tables_may_be_in_memory)
{
    const debench_table tables[] = {frame_of_counts("mine"), frame_of_samples("theirs")};
    const debench_result *drawn = NULL;
    assert_int_equal(
        debench_simulate(&(debench_context){.tables = tables, .table_count = 2},
                         "{scenarios: [{simulator: table, counts: mine}], methods: all}",
                         OPTIONS({"set", "samples=theirs"}), &drawn),
        DEBENCH_OK);
    const count_table *counts = &fixture_study()->counts;
    assert_memory_equal(drawn->counts->values, counts->values,
                        counts->genes * counts->samples * sizeof(double));
    assert_string_equal(drawn->counts->gene_names[5], counts->gene_names[5]);
    assert_memory_equal(numbers_of(drawn, "samples", "age"), tables[1].columns[1].numbers,
                        counts->samples * sizeof(double));
    assert_string_equal(debench_find_column(drawn->tables, "group")->levels[0], "z");
    debench_free(drawn);
}

static void note_reuse(void *user, const char *message)
{
    *(bool *)user |= strstr(message, "computed 0 of") != NULL;
}

TEST(results_are_filed_under_what_a_table_holds)
{
    debench_table tables[] = {frame_of_counts("counts"), frame_of_samples("samples")};
    const char *out = new_folder();
    for (size_t round = 0; round < 3; round++) {
        bool was_reused = false;
        const debench_context settings = {
            .user = &was_reused, .message = note_reuse, .tables = tables, .table_count = 2};
        ((double *)tables[0].columns[1].numbers)[0] += round == 2;
        const debench_result *result = NULL;
        assert_int_equal(debench_run(&settings,
                                     "{scenarios: [{simulator: table, counts: counts, samples: "
                                     "samples}], methods: voom}",
                                     OPTIONS({"out", out}, {"no-report", "true"}), &result),
                         DEBENCH_OK);
        assert_int_equal(was_reused, round == 1);
        debench_free(result);
    }
}

TEST(a_failure_is_named_and_offers_only_a_replay_that_can_work)
{
    const char *experiment = "{replicates: 1, scenarios: [{simulator: gamma-poisson, genes: 50}],"
                             " methods: [{label: mine, command: ['false', '{output}']}]}";
    for (size_t is_file = 0; is_file < 2; is_file++) {
        const debench_result *result = NULL;
        assert_int_equal(debench_run(NULL, is_file ? test_file(experiment) : experiment,
                                     OPTIONS({"out", new_folder()}, {"no-report", "true"}),
                                     &result),
                         DEBENCH_FAILED);
        assert_non_null(strstr(result->message, "mine, on replicate 1 of gamma-poisson: "));
        assert_int_equal(strstr(result->message, "To replay it") != NULL, is_file);
        debench_free(result);
    }
}

TEST(a_workers_tables_are_refused_wherever_they_are_cut)
{
    const debench_table table = frame_of_samples("result");
    const char *path = path_join(test_memory, new_folder(), "answer");
    const debench_result *written = NULL;
    assert_int_equal(debench_answer(&(debench_context){.tables = &table, .table_count = 1}, path,
                                    NULL, &written),
                     DEBENCH_OK);
    debench_free(written);
    debench_result read;
    text bytes;
    assert_ok(packed_read(test_memory, path, &read, test_why));
    assert_true(digest_equal(table_digest(read.tables), table_digest(&table)));
    assert_ok(file_read(test_memory, path, &bytes, test_why));
    while (bytes.length-- > 0) {
        assert_int_equal(truncate(path, (off_t)bytes.length), 0);
        assert_refused(packed_read(test_memory, path, &read, test_why),
                       "no tables that the library wrote");
    }
}

static void assert_refusal(const debench_data *data, const debench_option *given, const char *cause)
{
    const debench_result *result = NULL;
    assert_int_equal(debench_normalize(NULL, data, given, &result), DEBENCH_BAD_INPUT);
    if (!strstr(result->message, cause)) {
        fail_msg("'%s' lacks '%s'", result->message, cause);
    }
    debench_free(result);
}

TEST(bad_input_gets_its_cause)
{
    const count_table *table = &fixture_study()->counts;
    debench_counts counts = counts_of(table);
    const debench_data data = {.counts = &counts};
    assert_refusal(NULL, NULL, "there are no counts");
    assert_refusal(&data, OPTIONS({"methods", "rle"}), "did you mean 'method'?");
    assert_refusal(&data, OPTIONS({"method", "rle"}, {"method", "tmm"}), "method is given twice");
    assert_refusal(&data, OPTIONS({"method", NULL}), "method needs a value");
    assert_refusal(&data, OPTIONS({"counts", "x.tsv"}), "both in memory and as a file");
    assert_refusal(&data, OPTIONS({"output", "-"}), "no stream");
    assert_refusal(&data, OPTIONS({"method", "cqn"}), "give genes, a table");
    table->values[1] = -1;
    assert_refusal(&data, NULL,
                   text_format(test_memory, "in sample '%s' is negative", table->sample_names[1]));
    table->values[0] = NOT_AVAILABLE;
    assert_refusal(&data, NULL, "is missing");
    counts.gene_names = NULL;
    assert_refusal(&data, NULL, "gene 1 has no name");
}

typedef struct {
    pthread_t thread;
    size_t strangers; /* callbacks on another thread */
    size_t messages;
    size_t done;
    size_t ends;
} host;

static host *enter(void *user)
{
    host *own = user;
    own->strangers += !pthread_equal(own->thread, pthread_self());
    return own;
}

static void count_message(void *user, const char *message)
{
    enter(user)->messages += *message != '\0';
}

static void note_progress(void *user, size_t done, size_t total)
{
    host *own = enter(user);
    own->done = total > 0 ? done : own->done;
    own->ends += total == 0;
}

static bool has_seen_enough(void *user)
{
    return enter(user)->done >= 3;
}

static double count_tasks(const char *folder)
{
    const debench_result *found = NULL;
    assert_int_equal(
        debench_query(NULL, folder,
                      OPTIONS({"sql", "SELECT max(replicates) AS n FROM metric_summary"}), &found),
        DEBENCH_OK);
    const double tasks = numbers_of(found, "rows", "n")[0];
    debench_free(found);
    return tasks;
}

TEST(a_cancelled_run_keeps_its_tasks)
{
    const char *experiment = test_file(experiment_text);
    const char *out = new_folder();
    host own = {.thread = pthread_self()};
    debench_context settings = {.threads = 3,
                                .user = &own,
                                .message = count_message,
                                .progress = note_progress,
                                .is_cancelled = has_seen_enough};
    sigset_t before;
    sigset_t after;
    pthread_sigmask(SIG_BLOCK, NULL, &before);
    const debench_result *result = NULL;
    assert_int_equal(debench_run(&settings, experiment,
                                 OPTIONS({"out", out}, {"set", "replicates=100000"}), &result),
                     DEBENCH_CANCELLED);
    debench_free(result);
    pthread_sigmask(SIG_BLOCK, NULL, &after);
    assert_int_equal(sigismember(&before, SIGINT), sigismember(&after, SIGINT));
    assert_int_equal(own.ends, 1);
    assert_true(own.done >= 3 && count_tasks(out) == (double)own.done);

    settings.is_cancelled = NULL;
    assert_int_equal(
        debench_run(&settings, experiment, OPTIONS({"out", out}, {"no-report", "true"}), &result),
        DEBENCH_OK);
    debench_free(result);
    assert_true(count_tasks(out) == 4);
    assert_true(own.messages > 0);
    assert_int_equal(own.strangers, 0);
}

static void draw_from_nothing(void *argument, size_t job)
{
    (void)argument;
    stream source;
    draw_index(stream_open(&source, (digest){0}, "test", job), job == 5 ? 0 : 1);
}

static status work_with_a_bug(void *argument, problem *why)
{
    (void)why;
    parallel_jobs(8, draw_from_nothing, argument);
    return STATUS_OK;
}

TEST(a_bug_fails_the_call_and_spares_the_host)
{
    const call_context settings = {.threads = 3};
    assert_int_equal(context_run(&settings, work_with_a_bug, NULL, test_why), STATUS_FAILED);
    assert_non_null(strstr(test_why->message, "bug in debench"));
    assert_non_null(strstr(test_why->message, "draw_index expects count > 0"));
}

RUN_TESTS(CASE(a_bug_fails_the_call_and_spares_the_host),
          CASE(a_dataset_in_memory_gives_what_the_run_stored), CASE(memory_and_files_agree),
          CASE(given_library_sizes_stand_for_the_sums),
          CASE(a_factor_keeps_the_order_of_its_levels),
          CASE(a_simulated_sheet_keeps_the_baseline_of_its_truth),
          CASE(an_experiment_may_keep_its_files_elsewhere), CASE(bad_input_gets_its_cause),
          CASE(an_experiment_and_its_tables_may_be_in_memory),
          CASE(results_are_filed_under_what_a_table_holds),
          CASE(a_failure_is_named_and_offers_only_a_replay_that_can_work),
          CASE(a_workers_tables_are_refused_wherever_they_are_cut),
          CASE(a_cancelled_run_keeps_its_tasks))
