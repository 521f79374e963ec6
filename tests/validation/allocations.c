/* Fails the allocations of a call in turn, or an even sample of a long call's, those of the
 * libraries that debench uses too. The call must give a status, or else the right result, and must
 * leave behind no open file, temporary folder or process. Under AddressSanitizer it must leave no
 * memory either. */
#include "base/system/files.h"
#include "base/system/output.h"
#include "base/system/scratch.h"
#include "support/check.h"

#include <debench.h>
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __GLIBC__

/* This program's allocator comes before the C library's, or the sanitizer's, and passes on to it.
 */
#ifdef __SANITIZE_ADDRESS__
#define REAL(name) __interceptor_##name
#else
#define REAL(name) __libc_##name
#endif
#define ALLOCATOR __attribute__((no_sanitize("address", "undefined")))

void *REAL(malloc)(size_t size);
void *REAL(calloc)(size_t count, size_t size);
void *REAL(realloc)(void *block, size_t size);

static atomic_long allocations;
static atomic_long doomed; /* counts from 1; 0 fails none */

static _Thread_local bool is_spared;

#ifdef __SANITIZE_ADDRESS__
/* The sanitizer asks this of each new thread, and aborts if it fails. */
typedef int attribute_getter(pthread_t thread, pthread_attr_t *attributes);
attribute_getter pthread_getattr_np;

ALLOCATOR int pthread_getattr_np(pthread_t thread, pthread_attr_t *attributes)
{
    is_spared = true;
    attribute_getter *next = NULL;
    *(void **)&next = dlsym(RTLD_NEXT, "pthread_getattr_np");
    const int outcome = next(thread, attributes);
    is_spared = false;
    return outcome;
}
#endif

ALLOCATOR static bool is_doomed(void)
{
    if (is_spared || ++allocations != doomed) {
        return false;
    }
    errno = ENOMEM;
    return true;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
ALLOCATOR void *malloc(size_t size)
{
    return is_doomed() ? NULL : REAL(malloc)(size);
}

ALLOCATOR void *calloc(size_t count, size_t size)
{
    return is_doomed() ? NULL : REAL(calloc)(count, size);
}

ALLOCATOR void *realloc(void *block, size_t size)
{
    return is_doomed() ? NULL : REAL(realloc)(block, size);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

#define OPTIONS(...) ((const debench_option[]){__VA_ARGS__, {0}})

typedef struct trial {
    /* One of these two is set. */
    debench_status (*call)(const struct trial *tried, const debench_result **result);
    debench_status (*verb)(const debench_context *settings, const char *operand,
                           const debench_option *given, const debench_result **result);
    debench_context settings;
    const char *operand;
    const debench_option *given;
    const char *out; /* a folder to empty before each call */

    /* What is compared: a column of numbers in the result, a page, or else the metrics in `out`. */
    const char *table;
    const char *column;
    const char *page;
    long most_trials; /* beyond which it takes every so many allocations */
} trial;

static const char *temporary; /* a TMPDIR that no other test uses */

static const char *new_folder(void)
{
    const char *folder = NULL;
    assert_ok(scratch_create(test_memory, &folder, test_why));
    return folder;
}

static size_t count_entries(const char *folder)
{
    arena scratch = {0};
    size_t count = 0;
    folder_list(&scratch, folder, &count);
    arena_free(&scratch);
    return count;
}

static digest digest_of_column(const debench_result *result, const char *table_name,
                               const char *name)
{
    const debench_table *table = debench_find_table(result, table_name);
    const debench_column *column = debench_find_column(table, name);
    assert_true(column && column->numbers && table->rows > 0);
    return digest_add_bytes((digest){0}, column->numbers, table->rows * sizeof(double));
}

static digest digest_of(const trial *tried, const debench_result *result)
{
    if (tried->table) {
        return digest_of_column(result, tried->table, tried->column);
    }
    digest found;
    if (tried->page) {
        assert_ok(file_digest(tried->page, &found, test_why));
        return found;
    }
    const char *sql = "SELECT mean FROM metric_summary ORDER BY method, metric, threshold";
    const debench_result *rows = NULL;
    assert_int_equal(debench_query(NULL, tried->out, OPTIONS({"sql", sql}), &rows), DEBENCH_OK);
    found = digest_of_column(rows, "rows", "mean");
    debench_free(rows);
    return found;
}

static debench_status attempt(const trial *tried, long victim, const debench_result **result)
{
    assert_true(!tried->out || scratch_empty(tried->out));
    if (tried->page) {
        unlink(tried->page);
    }
    allocations = 0;
    doomed = victim;
    const debench_status outcome =
        tried->call ? tried->call(tried, result)
                    : tried->verb(&tried->settings, tried->operand, tried->given, result);
    doomed = 0;
    return outcome;
}

static void fail_in_turn(const trial *tried)
{
    const size_t temporary_files = count_entries(temporary);
    const debench_result *result = NULL;
    if (attempt(tried, 0, &result) != DEBENCH_OK) {
        fail_msg("%s", result->message);
    }
    const long total = allocations;
    const digest expected = digest_of(tried, result);
    debench_free(result);
    const size_t descriptors = count_entries("/dev/fd");

    long trials = 0;
    long out_of_memory = 0;
    for (long victim = 1; victim <= total; victim += 1 + total / tried->most_trials, trials++) {
        const debench_status outcome = attempt(tried, victim, &result);
        if (outcome == DEBENCH_OK) {
            assert_true(digest_equal(digest_of(tried, result), expected));
        } else if (outcome != DEBENCH_NO_MEMORY &&
                   (outcome != DEBENCH_FAILED || !strstr(result->message, "memory"))) {
            fail_msg("allocation %ld gave status %d: %s", victim, outcome, result->message);
        }
        out_of_memory += outcome != DEBENCH_OK;
        debench_free(result);
        assert_int_equal(count_entries("/dev/fd"), descriptors);
        assert_int_equal(count_entries(temporary), temporary_files);
        assert_int_equal(waitpid(-1, NULL, WNOHANG), -1); /* there is no child */
    }
    print_message("%ld of %ld allocations tried; %ld gave a status\n", trials, total,
                  out_of_memory);
    /* The C library and SQLite can do without a few of theirs. */
    assert_true(out_of_memory > trials / 2);
}

static debench_status analyze(const trial *tried, const debench_result **result)
{
    return debench_analyze(&tried->settings, NULL, tried->given, result);
}

static debench_status enrich(const trial *tried, const debench_result **result)
{
    return debench_enrich(&tried->settings, NULL, tried->given, result);
}

/* To find its one failure is its success. */
static debench_status search(const trial *tried, const debench_result **result)
{
    const debench_status outcome =
        debench_search(&tried->settings, tried->operand, tried->given, result);
    return outcome == DEBENCH_FAILED && strstr((*result)->message, "1 failure was found")
               ? DEBENCH_OK
               : outcome;
}

static debench_status merge(const trial *tried, const debench_result **result)
{
    return debench_merge(&tried->settings, tried->given, result);
}

static const char small_experiment[] = "{replicates: 2, scenarios: [{simulator: gamma-poisson, "
                                       "genes: 40, mean: 'lognormal(4, 1)', de_genes: 10,"
                                       " group_sizes: [3, 3], filter: expressed}], methods: "
                                       "[voom], checks: [{metric: auc, at_least: 0}]}";

static const char *small_dataset(void)
{
    const char *folder = new_folder();
    const debench_result *result = NULL;
    assert_int_equal(
        debench_simulate(NULL, test_file(small_experiment), OPTIONS({"out", folder}), &result),
        DEBENCH_OK);
    debench_free(result);
    return folder;
}

static const char *small_run(const char *option, const char *setting)
{
    const char *folder = new_folder();
    const debench_result *result = NULL;
    assert_int_equal(debench_run(NULL, test_file(small_experiment),
                                 OPTIONS({"out", folder}, {"no-report", "true"}, {option, setting}),
                                 &result),
                     DEBENCH_OK);
    debench_free(result);
    return folder;
}

static const char *const cell_methods[] = {"nebula", "cell-wilcoxon", NULL};

/* Four samples of three cells, in an annotation that names them otherwise. */
static const char *small_cells(void)
{
    text files[4];
    const char *const names[] = {"matrix.mtx", "genes.tsv", "barcodes.tsv", "cells.tsv"};
    const char *const tops[] = {"%%MatrixMarket matrix coordinate integer general\n2 12 24\n",
                                "A\nB\n", "", "cell,sample,type,group\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        files[i] = text_start(test_memory);
        text_add(&files[i], tops[i]);
    }
    for (int cell = 0; cell < 12; cell++) {
        const char *bases =
            text_format(test_memory, "AAAAAAA%c%c", "ACGT"[cell / 3], "ACGT"[cell % 3]);
        text_add_format(&files[0], "1 %d %d\n2 %d 9\n", cell + 1, 1 + cell * cell % 7, cell + 1);
        text_add_format(&files[2], "%s-1\n", bases);
        text_add_format(&files[3], "x_%s,s%d,T,g%d\n", bases, cell / 3, cell / 6);
    }
    const char *folder = new_folder();
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        assert_ok(
            file_write(test_memory, path_join(test_memory, folder, names[i]), &files[i], test_why));
    }
    return folder;
}

TEST(analysis_of_cells)
{
    const char *folder = small_cells();
    for (const char *const *name = cell_methods; *name; name++) {
        fail_in_turn(&(trial){
            .call = analyze,
            .settings.threads = 2,
            .given =
                OPTIONS({"counts", folder}, {"cells", path_join(test_memory, folder, "cells.tsv")},
                        {"sample-column", "sample"}, {"type-column", "type"}, {"method", *name}),
            .table = "genes",
            .column = "score",
            .most_trials = 400});
    }
}

TEST(analysis_by_every_method)
{
    const char *folder = small_dataset();
    const debench_result *offered = NULL;
    assert_int_equal(debench_list(NULL, &offered), DEBENCH_OK);
    const debench_table *methods = debench_find_table(offered, "methods");
    for (size_t i = 0; i < methods->rows; i++) {
        const char *name = debench_find_column(methods, "name")->texts[i];
        if (text_is_among(name, cell_methods)) {
            continue;
        }
        const debench_option given[] = {{"counts", path_join(test_memory, folder, "counts.tsv")},
                                        {"samples", path_join(test_memory, folder, "samples.tsv")},
                                        {"method", name},
                                        {"option", "normalization=tmm"},
                                        {0}};
        fail_in_turn(&(trial){.call = analyze,
                              .settings.threads = 1 + i % 2,
                              .given = given,
                              .table = "genes",
                              .column = "score",
                              .most_trials = i == 0 ? 1600 : 100});
    }
    debench_free(offered);
}

TEST(a_simulation)
{
    fail_in_turn(&(trial){.verb = debench_simulate,
                          .settings.threads = 2,
                          .operand = test_file(small_experiment),
                          .table = "truth",
                          .column = "log2fc",
                          .most_trials = 400});
}

TEST(a_whole_run)
{
    const char *out = new_folder();
    fail_in_turn(&(trial){.verb = debench_check,
                          .settings.threads = 2,
                          .operand = test_file(small_experiment),
                          .given = OPTIONS({"out", out}, {"no-report", "true"}),
                          .out = out,
                          .table = "check_results",
                          .column = "mean",
                          .most_trials = 400});
}

TEST(a_search)
{
    const char *out = new_folder();
    fail_in_turn(&(trial){
        .call = search,
        .settings.threads = 2,
        .operand = "{replicates: 2, methods: voom, checks: [{metric: type1, at_most: 0.1}],"
                   " search: {datasets: 20}, scenarios: [{simulator: gamma-poisson, genes: 20,"
                   " mean: 100, group_sizes: [4, 4], vary: {subject_sd: [unset, 2]}}]}",
        .given = OPTIONS({"out", out}, {"no-report", "true"}),
        .out = out,
        .table = "failures",
        .column = "mean",
        .most_trials = 40});
}

TEST(a_run_with_workers)
{
    const char *out = new_folder();
    fail_in_turn(&(trial){
        .verb = debench_run,
        .settings.threads = 2,
        .operand = test_file(small_experiment),
        .given = OPTIONS({"out", out}, {"no-report", "true"}, {"set", "replicates=3"},
                         {"set", "methods=[{label: mine, worker: true, command: [bash, '" FIXTURES
                                 "/worker.sh', '{counts}', '{output}']}]"}),
        .out = out,
        .most_trials = 200});
}

TEST(removing_a_temporary_folder)
{
    const size_t before = count_entries(temporary);
    for (long victim = 1; victim <= 8; victim++) {
        arena own = {0};
        const char *folder = NULL;
        assert_ok(scratch_create(&own, &folder, test_why));
        allocations = 0;
        doomed = victim;
        arena_free(&own);
        doomed = 0;
        assert_int_equal(count_entries(temporary), before);
    }
}

TEST(a_merge)
{
    const char *out = new_folder();
    fail_in_turn(&(trial){.call = merge,
                          .given = OPTIONS({"part", small_run("shard", "1/2")},
                                           {"part", small_run("shard", "2/2")}, {"out", out},
                                           {"no-report", "true"}),
                          .out = out,
                          .most_trials = 300});
}

TEST(tests_of_gene_sets)
{
    static const char *const on_counts[] = {"both", "camera"};
    for (size_t i = 0; i < COUNT_OF(on_counts); i++) {
        fail_in_turn(&(trial){.call = enrich,
                              .given = OPTIONS({"counts", FIXTURES "/counts.tsv"},
                                               {"samples", FIXTURES "/samples.tsv"},
                                               {"sets", FIXTURES "/enrich-sets.gmt"},
                                               {"test", on_counts[i]}),
                              .table = "sets",
                              .column = "pvalue",
                              .most_trials = 300});
    }
    static const char *const tests[] = {"mean-rank", "over-representation"};
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        fail_in_turn(
            &(trial){.call = enrich,
                     .given = OPTIONS({"genes", FIXTURES "/enrich-genes.tsv"},
                                      {"sets", FIXTURES "/enrich-sets.gmt"}, {"test", tests[i]}),
                     .table = "sets",
                     .column = "pvalue",
                     .most_trials = 400});
    }
}

TEST(the_report_of_an_experiment)
{
    const char *folder = small_run("set", "target={power: 0.8, fdr: 0.05}");
    fail_in_turn(&(trial){.verb = debench_report,
                          .operand = folder,
                          .page = path_join(test_memory, folder, "report.html"),
                          .most_trials = 200});
}

TEST(the_report_of_an_analysis)
{
    const char *folder = small_dataset();
    const char *page = path_join(test_memory, folder, "page.html");
    fail_in_turn(
        &(trial){.call = analyze,
                 .settings.threads = 2,
                 .given = OPTIONS({"counts", path_join(test_memory, folder, "counts.tsv")},
                                  {"samples", path_join(test_memory, folder, "samples.tsv")},
                                  {"report", page}),
                 .page = page,
                 .most_trials = 300});
}

int main(void)
{
    arena memory = {0};
    if (scratch_create(&memory, &temporary, test_why) != STATUS_OK) {
        print_error("%s\n", test_why->message);
        return 1;
    }
    setenv("TMPDIR", temporary, 1);
    setenv("PATH", text_format(&memory, FIXTURES "/blank-figures:%s", getenv("PATH")), 1);
    const struct CMUnitTest tests[] = {CASE(removing_a_temporary_folder),
                                       CASE(analysis_by_every_method),
                                       CASE(analysis_of_cells),
                                       CASE(a_simulation),
                                       CASE(a_whole_run),
                                       CASE(a_search),
                                       CASE(a_run_with_workers),
                                       CASE(a_merge),
                                       CASE(tests_of_gene_sets),
                                       CASE(the_report_of_an_experiment),
                                       CASE(the_report_of_an_analysis)};
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&memory);
    return failures;
}

#else

TEST(failed_allocations)
{
    print_message("Skipped: it needs glibc, to come before its allocator.\n");
    skip();
}

RUN_TESTS(CASE(failed_allocations))

#endif
