/* Folders of results, as a host program meets them. */
#include "base/system/output.h"
#include "base/system/scratch.h"
#include "support/fixture.h"

#include <debench.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#define OPTIONS(...) ((const debench_option[]){__VA_ARGS__, {0}})

static const char *new_folder(void)
{
    const char *folder = NULL;
    assert_ok(scratch_create(test_memory, &folder, test_why));
    return folder;
}

static const char *add_experiment(const char *folder, const char *name, const char *scenario)
{
    text yaml = text_start(test_memory);
    text_add_format(&yaml, "{replicates: 2, methods: voom, scenarios: [{%s}]}", scenario);
    const char *path = path_join(test_memory, folder, name);
    assert_ok(file_write(test_memory, path, &yaml, test_why));
    return path;
}

static const char drawn[] = "simulator: gamma-poisson, genes: 50";

static debench_status run(const debench_context *settings, const char *experiment, const char *out)
{
    const debench_result *result = NULL;
    const debench_status outcome =
        debench_run(settings, experiment, OPTIONS({"out", out}, {"no-report", "true"}), &result);
    debench_free(result);
    return outcome;
}

/* The first column of a row for each store. */
static const char *queried(const char *out)
{
    const debench_result *result = NULL;
    const char *sql = "SELECT DISTINCT method FROM task_log";
    assert_int_equal(debench_query(NULL, out, OPTIONS({"sql", sql}), &result), DEBENCH_OK);
    const debench_table *rows = debench_find_table(result, "rows");
    const char *names = text_join(test_memory, rows->columns[0].texts, rows->rows, " ");
    debench_free(result);
    return names;
}

TEST(a_query_gives_the_experiments_of_the_last_run)
{
    const char *set = new_folder();
    const char *out = new_folder();
    const char *first = add_experiment(set, "a.yaml", drawn);
    const char *second = add_experiment(set, "b.yaml", drawn);
    add_experiment(set, "c.yaml", drawn);
    add_experiment(set, "d.yaml", drawn);
    assert_int_equal(run(NULL, set, out), DEBENCH_OK);
    assert_string_equal(queried(out), "a b c d");

    assert_int_equal(remove(second), 0);
    add_experiment(set, "c.yaml", "simulator: resample, counts: absent.tsv");
    assert_int_equal(run(NULL, set, out), DEBENCH_OK);
    assert_string_equal(queried(out), "a d");
    assert_true(file_exists(path_join(test_memory, out, "b/results.sqlite")));

    /* As in a copy that lacks the hidden list. */
    assert_int_equal(remove(path_join(test_memory, out, ".debench-experiments")), 0);
    assert_string_equal(queried(out), "a d");

    assert_int_equal(run(NULL, set, out), DEBENCH_OK);
    assert_int_equal(run(NULL, first, out), DEBENCH_OK);
    assert_string_equal(queried(out), "voom");
    assert_int_equal(run(NULL, set, out), DEBENCH_OK);
    assert_string_equal(queried(out), "a d");
}

typedef struct {
    int release[2]; /* the child lives until this pipe is closed */
    bool then_dies;
    pid_t child;
} forking_host;

static void fork_once(void *user, const char *message)
{
    (void)message;
    forking_host *host = user;
    if (host->child != 0) {
        return;
    }
    host->child = fork();
    if (host->child == 0) {
        char byte;
        close(host->release[1]);
        _exit(read(host->release[0], &byte, 1) == 0 ? 0 : 1);
    }
    if (host->then_dies) {
        raise(SIGKILL);
    }
}

TEST(a_forked_child_does_not_keep_the_folder)
{
    const char *experiment = add_experiment(new_folder(), "e.yaml", drawn);
    const char *out = new_folder();
    forking_host host = {0};
    assert_int_equal(pipe(host.release), 0);
    const debench_context settings = {.user = &host, .message = fork_once};
    assert_int_equal(run(&settings, experiment, out), DEBENCH_OK);
    assert_true(host.child > 0);
    const debench_status again = run(NULL, experiment, out);
    close(host.release[0]), close(host.release[1]);
    waitpid(host.child, NULL, 0);
    assert_int_equal(again, DEBENCH_OK);
}

TEST(nor_does_the_child_of_a_host_that_is_killed)
{
    const char *experiment = add_experiment(new_folder(), "e.yaml", drawn);
    const char *out = new_folder();
    forking_host host = {.then_dies = true};
    assert_int_equal(pipe(host.release), 0);
    const pid_t victim = fork();
    if (victim == 0) {
        _exit((int)run(&(debench_context){.user = &host, .message = fork_once}, experiment, out));
    }
    int ending = 0;
    waitpid(victim, &ending, 0);
    assert_true(WIFSIGNALED(ending));
    const debench_status again = run(NULL, experiment, out);
    close(host.release[0]), close(host.release[1]);
    assert_int_equal(again, DEBENCH_OK);
}

RUN_TESTS(CASE(a_query_gives_the_experiments_of_the_last_run),
          CASE(a_forked_child_does_not_keep_the_folder),
          CASE(nor_does_the_child_of_a_host_that_is_killed))
