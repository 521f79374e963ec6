/* The search on a method whose false discovery rate is known at every point of six settings. */
#include "search/search.h"
#include "base/stream.h"
#include "base/system/scratch.h"
#include "config/load.h"
#include "numeric/order.h"
#include "simulators/registry.h"
#include "stats/testing/adjust.h"
#include "support/check.h"

#include <stdlib.h>

enum {
    SEEDS = 20,
    FEW_SEEDS = 10,
    SETTINGS = 6,
    GENES = 400,
    DE_GENES = 40
};

/* Benjamini and Hochberg's FDR at 5% is exactly this for uniform, independent null p-values, and
 * grows by the factor by which they are too small. */
static const double exact_fdr = 0.05 * (double)(GENES - DE_GENES) / (double)GENES;

typedef struct {
    interval box[SETTINGS]; /* a setting that is left as {0} plays no part */
    double fdr;
    const char *causes;
    bool is_null; /* no gene is DE, so a dataset's share of false calls is 0 or 1 */
    double slope; /* the FDR grows by this with each setting */
} fault;

/* Each takes up a twentieth of the space. */
static const fault corner = {.box = {[0] = {0.632, 1}, [2] = {0.632, 1}, [5] = {0.632, 1}},
                             .fdr = 0.12,
                             .causes = "a, c, f"};
static const fault pocket = {
    .box = {[1] = {0.295, 0.495}, [3] = {0.495, 0.745}}, .fdr = 0.12, .causes = "b, d"};

static fault planted;
static size_t seeds = SEEDS;

static double fdr_at(const double *settings)
{
    for (size_t i = 0; i < SETTINGS; i++) {
        const interval side = planted.box[i];
        if (side.high > 0 && (settings[i] < side.low || settings[i] > side.high)) {
            return exact_fdr;
        }
    }
    return (planted.fdr > 0 ? planted.fdr : exact_fdr) + planted.slope * sum_of(settings, SETTINGS);
}

static status prepare_planted(arena *memory, const options *given, input_cache *inputs,
                              simulation *prepared, problem *why)
{
    options layout;
    TRY(options_resolve(memory, gamma_poisson_simulator.options, test_yaml("{group_sizes: [2, 2]}"),
                        NULL, "", &layout, why));
    TRY(gamma_poisson_simulator.prepare(memory, &layout, inputs, prepared, why));
    double *settings = NEW(memory, double, SETTINGS);
    for (size_t i = 0; i < SETTINGS; i++) {
        settings[i] = given->items[i].number;
    }
    prepared->state = settings;
    prepared->genes = GENES;
    prepared->log_scale = true;
    return STATUS_OK;
}

/* The first sample holds each gene's p-value. */
static status generate_planted(arena *memory, const simulation *prepared, digest key,
                               dataset *drawn, problem *why)
{
    (void)why;
    static const char *const samples[] = {"A1", "A2", "B1", "B2"};
    const char **genes = NEW(memory, const char *, GENES);
    *drawn = (dataset){.counts = {GENES, COUNT_OF(samples), genes, samples,
                                  NEW(memory, double, GENES *COUNT_OF(samples))},
                       .truth = truth_all_null(memory, GENES)};
    stream source;
    gsl_rng *random = stream_open(&source, key, "p-values", 0);
    const double factor = exact_fdr / fdr_at(prepared->state);
    for (size_t gene = 0; gene < GENES; gene++) {
        genes[gene] = "gene";
        drawn->truth.is_de[gene] = gene < DE_GENES && !planted.is_null;
        counts_row(&drawn->counts, gene)[0] =
            gsl_rng_uniform(random) * (drawn->truth.is_de[gene] ? 1e-3 : factor);
    }
    return STATUS_OK;
}

static status read_pvalues(const method_call *call, gene_results *results, problem *why)
{
    (void)why;
    for (size_t gene = 0; gene < results->genes; gene++) {
        results->pvalue[gene] = counts_row(&call->shared->counts, gene)[0];
    }
    return STATUS_OK;
}

#define SETTING(letter)                                                                            \
    {                                                                                              \
        .name = #letter, .type = OPTION_REAL, .most = 1                                            \
    }
static const simulator planted_simulator = {
    .name = "planted",
    .options =
        (const option_spec[]){
            SETTING(a), SETTING(b), SETTING(c), SETTING(d), SETTING(e), SETTING(f), {0}},
    .prepare = prepare_planted,
    .generate = generate_planted};

static const method reader = {.name = "reader",
                              .options = (const option_spec[]){{0}},
                              .designs = TAKES_ANY_DESIGN,
                              .takes_any_table = true,
                              .run = read_pvalues};

typedef struct {
    size_t accused; /* searches with any failure */
    size_t shrunk;  /* with just one, which has the planted causes */
    running_mean reported, unseen, even_draws;
} tally;

static void search_once(arena *memory, size_t seed, size_t datasets, double limit, tally *all)
{
    const plan_request request = {
        .text = text_format(
            memory,
            "{seed: %zu, replicates: 2, methods: [reader], search: {datasets: %zu},"
            " checks: [{metric: efdr, at_most: %.17g}], scenarios: [{simulator: planted, vary:"
            " {a: &all {from: 0, to: 1}, b: *all, c: *all, d: *all, e: *all, f: *all}}]}",
            seed, datasets, limit),
        .offered = {(const method *const[]){&reader, NULL},
                    (const simulator *const[]){&planted_simulator, NULL}, NULL}};
    const run_share whole = {0, 1};
    const char *folder = NULL;
    plan experiment;
    store results;
    int64_t record = 0;
    assert_ok(plan_load(memory, &request, &experiment, test_why));
    assert_ok(scratch_create(memory, &folder, test_why));
    assert_ok(store_open(memory, folder, STORE_CREATE, &results, test_why));
    assert_ok(store_set_plan(&results, &experiment, &record, test_why));
    assert_ok(search_run(&experiment, &results, whole, test_why));
    const sql_table found =
        database_query(memory, results.db, "SELECT * FROM failures", BIND_NOTHING);
    const sql_table effort = database_query(
        memory, results.db, "SELECT * FROM search_efforts WHERE metric = 'efdr'", BIND_NOTHING);
    assert_true(sql_get(&effort, 0, "explored")->real <= (double)datasets);
    running_mean_add(&all->unseen, limit + sql_get(&effort, 0, "unseen_excess")->real);
    running_mean_add(&all->even_draws, sql_get(&effort, 0, "even_draws")->real);
    all->accused += found.rows > 0;
    if (found.rows == 1 && planted.causes &&
        text_equal(sql_get(&found, 0, "causes")->text, planted.causes)) {
        all->shrunk++;
        running_mean_add(&all->reported, sql_get(&found, 0, "mean")->real);
    }
}

static tally search_with(size_t seed_count, fault wanted, size_t datasets, double limit)
{
    tally all = {0};
    planted = wanted;
    for (size_t seed = 1; seed <= seed_count; seed++) {
        arena scratch = {0};
        search_once(&scratch, seed, datasets, limit, &all);
        arena_free(&scratch);
    }
    print_message("%zu datasets, FDR %.3f in (%s): %zu of %zu accuse, %zu with just those causes\n",
                  datasets, wanted.fdr, wanted.causes ? wanted.causes : "", all.accused, seed_count,
                  all.shrunk);
    return all;
}

static tally search_for(fault wanted, size_t datasets, double limit)
{
    return search_with(seeds, wanted, datasets, limit);
}

TEST(a_planted_fault_is_found_shrunk_and_measured_without_bias)
{
    const fault faults[] = {corner, pocket};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const tally all = search_for(faults[i], 1000, 0.06);
        assert_true(all.shrunk >= 18);
        const estimate rate = running_mean_estimate(&all.reported);
        assert_close(rate.mean, faults[i].fdr, 3.5 * rate.mcse);
    }
}

/* The limit is the true rate, so half of all estimates are over it. */
TEST(an_exactly_calibrated_method_is_not_accused)
{
    assert_true(search_for((fault){0}, 1000, exact_fdr).accused <= 1);
}

/* Half of the space fails, on one dataset in five. */
TEST(a_failure_that_most_datasets_do_not_show_is_found)
{
    const fault seldom = {.box = {[0] = {0.5, 1}}, .fdr = 0.18, .causes = "a", .is_null = true};
    assert_true(search_with(FEW_SEEDS, seldom, 600, 0.06).accused >= 9);
}

/* No setting alone takes the FDR over the limit. */
TEST(many_slight_causes_are_not_shrunk_away)
{
    assert_true(search_with(FEW_SEEDS, (fault){.slope = 0.008}, 600, 0.06).accused >= 9);
}

static double false_share(const double *settings, digest key)
{
    arena scratch = {0};
    dataset drawn;
    assert_ok(generate_planted(&scratch, &(simulation){.state = settings}, key, &drawn, test_why));
    double pvalues[GENES];
    double adjusted[GENES];
    for (size_t gene = 0; gene < GENES; gene++) {
        pvalues[gene] = counts_row(&drawn.counts, gene)[0];
    }
    arena_free(&scratch);
    adjust_benjamini_hochberg(pvalues, GENES, adjusted);
    double calls[2] = {0};
    for (size_t gene = 0; gene < GENES; gene++) {
        calls[gene >= DE_GENES] += adjusted[gene] <= 0.05;
    }
    return calls[1] / fmax(calls[0] + calls[1], 1);
}

/* The datasets that a random search needs to find the fault nine times in ten. It gives each point
 * as many, and tests each at a level that accuses a sound method once in 20 searches. */
static size_t random_search_needs(size_t replicates)
{
    enum {
        POINTS = 2000
    };
    planted = (fault){.fdr = corner.fdr};
    const double anywhere[SETTINGS] = {0};
    estimate *found = NEW(test_memory, estimate, POINTS);
    for (size_t point = 0; point < POINTS; point++) {
        running_mean shares = {0};
        for (size_t i = 0; i < replicates; i++) {
            running_mean_add(&shares,
                             false_share(anywhere, digest_add_integer((digest){point, 0}, i)));
        }
        found[point] = running_mean_estimate(&shares);
    }
    for (size_t points = 1;; points++) {
        double power = 0;
        for (size_t i = 0; i < POINTS; i++) {
            power +=
                (student_interval(found[i], 1 - 0.1 / (double)points).low > 0.06) / (double)POINTS;
        }
        if (pow(1 - power / 20, (double)points) <= 0.1) {
            print_message("a random search needs %zu points of %zu datasets\n", points, replicates);
            return points * replicates;
        }
    }
}

TEST(it_needs_a_fifth_of_what_a_random_search_of_40_datasets_a_point_does)
{
    const size_t fifth = random_search_needs(40) / 5;
    assert_true(search_for(corner, fifth, 0.06).accused >= 18);
    assert_true(search_for(pocket, fifth, 0.06).accused >= 18);
}

/* Prints the figures of docs/search.md. */
TEST(benchmark)
{
    if (!getenv("DEBENCH_BENCHMARK")) {
        skip();
    }
    seeds = 200;
    for (size_t budget = 160; budget <= 360; budget += 100) {
        search_for(corner, budget, 0.06);
        search_for(pocket, budget, 0.06);
    }
    assert_true(search_for((fault){0}, 1000, exact_fdr).accused <= seeds / 20);
    for (size_t replicates = 12; replicates <= 24; replicates += 4) {
        random_search_needs(replicates);
    }
}

/* The least that the page says would have been found, 19 times in 20. */
TEST(a_failure_of_the_stated_size_is_found)
{
    const tally clean = search_with(FEW_SEEDS, (fault){0}, 1000, 0.06);
    const double side = sqrt(4 / clean.even_draws.mean);
    const fault least = {.box = {[1] = {0.2, 0.2 + side}, [4] = {0.2, 0.2 + side}},
                         .fdr = clean.unseen.mean,
                         .causes = "b, e"};
    assert_true(search_with(FEW_SEEDS, least, 1000, 0.06).accused >= 9);
}

RUN_TESTS(CASE(a_planted_fault_is_found_shrunk_and_measured_without_bias),
          CASE(an_exactly_calibrated_method_is_not_accused),
          CASE(a_failure_that_most_datasets_do_not_show_is_found),
          CASE(many_slight_causes_are_not_shrunk_away),
          CASE(it_needs_a_fifth_of_what_a_random_search_of_40_datasets_a_point_does),
          CASE(a_failure_of_the_stated_size_is_found), CASE(benchmark))
