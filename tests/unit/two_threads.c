/* Two threads of a host that call the library at once each get what they would get alone. */
#include "base/hash.h"
#include "base/system/scratch.h"
#include "support/check.h"

#include <debench.h>
#include <pthread.h>

#define OPTIONS(...) ((const debench_option[]){__VA_ARGS__, {0}})

typedef struct {
    const char *experiment;
    const char *out;
    const char *seed;
    const char *kernels;
    digest seen;
    size_t failures; /* cmocka can fail only on its own thread */
} host;

/* Adds the result's numbers to what the host has seen, and frees it. */
static void take(host *own, debench_status outcome, const debench_result *const *given)
{
    const debench_result *result = *given;
    if (outcome != DEBENCH_OK) {
        fprintf(stderr, "%s\n", result->message);
        own->failures++;
    }
    for (size_t i = 0; i < result->table_count; i++) {
        const debench_table *table = &result->tables[i];
        for (size_t j = 0; j < table->column_count; j++) {
            const double *numbers = table->columns[j].numbers;
            if (numbers) {
                own->seen = digest_add_bytes(own->seen, numbers, table->rows * sizeof(double));
            }
        }
    }
    debench_free(result);
}

static void *use_the_library(void *argument)
{
    host *own = argument;
    const debench_context settings = {.threads = 2, .kernels = own->kernels};
    const debench_result *result = NULL;
    const char *sql = "SELECT mean FROM metric_summary ORDER BY method, metric, threshold";
    take(own,
         debench_run(&settings, own->experiment, OPTIONS({"out", own->out}, {"set", own->seed}),
                     &result),
         &result);
    take(own, debench_query(&settings, own->out, OPTIONS({"sql", sql}), &result), &result);
    take(own,
         debench_analyze(&settings, NULL,
                         OPTIONS({"counts", FIXTURES "/counts.tsv"},
                                 {"samples", FIXTURES "/samples.tsv"}, {"method", "deseq2"},
                                 {"design", "~ batch + group"}),
                         &result),
         &result);
    take(own,
         debench_enrich(&settings, NULL,
                        OPTIONS({"genes", FIXTURES "/enrich-genes.tsv"},
                                {"sets", FIXTURES "/enrich-sets.gmt"}, {"test", "mean-rank"}),
                        &result),
         &result);
    return NULL;
}

static host new_host(size_t number)
{
    host made = {
        .experiment = test_file(
            "{replicates: 1, scenarios: [{simulator: gamma-poisson, genes: 1100, de_genes: 100,"
            " mean: 'lognormal(4, 1)', group_sizes: [5, 6]}], methods: [all, {label: mine, worker:"
            " true, command: [bash, '" FIXTURES "/worker.sh', '{counts}', '{output}']}]}"),
        .seed = text_format(test_memory, "seed=%zu", number),
        .kernels = number == 0 ? "portable" : NULL};
    assert_ok(scratch_create(test_memory, &made.out, test_why));
    return made;
}

/* The threads come first, so that they also meet in whatever the library sets up once. */
TEST(calls_at_once_give_what_they_give_in_turn)
{
    host hosts[] = {new_host(0), new_host(1)};
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, use_the_library, &hosts[1]), 0);
    use_the_library(&hosts[0]);
    assert_int_equal(pthread_join(other, NULL), 0);
    assert_false(digest_equal(hosts[0].seen, hosts[1].seen));
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        host alone = new_host(i);
        use_the_library(&alone);
        assert_int_equal(hosts[i].failures + alone.failures, 0);
        assert_true(digest_equal(hosts[i].seen, alone.seen));
    }
}

RUN_TESTS(CASE(calls_at_once_give_what_they_give_in_turn))
