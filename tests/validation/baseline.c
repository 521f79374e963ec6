/* The comparison with a baseline, on a z test and on faulty copies of it. */
#include "support/check.h"

#include "base/stream.h"
#include "config/margins.h"
#include "metrics/scoring.h"
#include "stats/testing/adjust.h"

#include <gsl/gsl_randist.h>

enum {
    SEEDS = 40,
    REPLICATES = 30,
    GENES = 3000,
    DE_GENES = 300
};

typedef enum {
    ORIGINAL,
    JITTERED, /* by a harmless change in its arithmetic */
    FLIPPED,
    FAR_TAIL,
    VERSIONS
} version;

typedef struct {
    double values[VERSIONS][WATCHED_METRIC_COUNT][REPLICATES];
} trial;

static gene_truth make_truth(void)
{
    gene_truth truth = truth_all_null(test_memory, GENES);
    truth.mean_count = NEW(test_memory, double, GENES);
    for (size_t gene = 0; gene < GENES; gene++) {
        truth.is_de[gene] = gene < DE_GENES;
        truth.log2fc[gene] = truth.is_de[gene] * (gene % 2 ? 1 : -1);
        truth.mean_count[gene] = 0.5 * pow(10, (double)(gene % 5));
    }
    return truth;
}

static gene_results test_genes(arena *memory, const double *observed, version chosen,
                               gsl_rng *random)
{
    const double se = 0.3;
    gene_results results = results_new(memory, GENES);
    for (size_t gene = 0; gene < GENES; gene++) {
        const double jitter = chosen == JITTERED ? gsl_ran_flat(random, -0.01, 0.01) : 0;
        const double found = (chosen == FLIPPED ? -se : se) * (observed[gene] + jitter);
        const double pvalue = erfc(fabs(found) / se / sqrt(2));
        results.log2fc[gene] = found;
        results.ci_low[gene] = found - 1.96 * se;
        results.ci_high[gene] = found + 1.96 * se;
        results.pvalue[gene] = chosen == FAR_TAIL && pvalue < 2e-4 ? 1e-6 * pvalue : pvalue;
        results.score[gene] = -results.pvalue[gene];
    }
    adjust_benjamini_hochberg(results.pvalue, GENES, results.padj);
    return results;
}

static void run_replicate(const gene_truth *truth, gsl_rng *random, size_t replicate, trial *run)
{
    arena memory = {0};
    double *observed = NEW(&memory, double, GENES);
    for (size_t gene = 0; gene < GENES; gene++) {
        observed[gene] = truth->log2fc[gene] / 0.3 + gsl_ran_gaussian_ziggurat(random, 1);
    }
    for (version chosen = 0; chosen < VERSIONS; chosen++) {
        const gene_results results = test_genes(&memory, observed, chosen, random);
        const measurements scores = measure_all(&memory, truth, &results, standard_levels);
        for (size_t i = 0; i < WATCHED_METRIC_COUNT; i++) {
            run->values[chosen][i][replicate] =
                measurements_get(&scores, watched_metrics[i].metric, watched_metrics[i].threshold);
        }
    }
    arena_free(&memory);
}

static baseline_margins default_margins(void)
{
    baseline_margins margins;
    assert_ok(margins_read(test_memory, test_yaml("{}"), &margins, test_why));
    return margins;
}

static gate_verdict worst_verdict(const trial *run, version chosen)
{
    const baseline_margins margins = default_margins();
    gate_verdict worst = GATE_PASS;
    for (size_t i = 0; i < WATCHED_METRIC_COUNT; i++) {
        const paired_runs runs =
            runs_pair(run->values[ORIGINAL][i], run->values[chosen][i], REPLICATES);
        const change_verdict judged = judge_change(&watched_metrics[i], &runs, &margins,
                                                   1 - 0.05 / (double)WATCHED_METRIC_COUNT);
        worst = runs.change.replicates > 0 && judged.verdict > worst ? judged.verdict : worst;
    }
    return worst;
}

TEST(faults_fail_and_harmless_changes_pass)
{
    const gene_truth truth = make_truth();
    trial *run = NEW(test_memory, trial, 1);
    int verdicts[VERSIONS][3] = {0};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        stream source;
        gsl_rng *random = stream_open(&source, (digest){0}, "baseline", seed);
        for (size_t replicate = 0; replicate < REPLICATES; replicate++) {
            run_replicate(&truth, random, replicate, run);
        }
        for (version chosen = 0; chosen < VERSIONS; chosen++) {
            verdicts[chosen][worst_verdict(run, chosen)]++;
        }
    }
    print_message(
        "of %d seeds: unchanged %d pass, jittered %d pass, flipped %d fail, tail %d fail\n", SEEDS,
        verdicts[ORIGINAL][GATE_PASS], verdicts[JITTERED][GATE_PASS], verdicts[FLIPPED][GATE_FAIL],
        verdicts[FAR_TAIL][GATE_FAIL]);
    assert_int_equal(verdicts[ORIGINAL][GATE_PASS], SEEDS);
    assert_true(verdicts[JITTERED][GATE_PASS] >= 0.95 * (double)SEEDS);
    assert_true(verdicts[FLIPPED][GATE_FAIL] >= 0.95 * (double)SEEDS);
    assert_true(verdicts[FAR_TAIL][GATE_FAIL] >= 0.95 * (double)SEEDS);
}

/* The worst case for taking the earlier rate as given: the two runs' events are independent. The
 * level is 0.00125, or 5 trials of 4,000, and 12 is three standard errors above it. */
TEST(an_equal_far_tail_seldom_fails)
{
    const watched_metric tail = {METRIC_type1, LOSS_IN_TAIL, 1e-5, .is_screen = true};
    const baseline_margins margins = default_margins();
    const double rates[] = {1e-5, 4e-5, 1e-4, 1e-3};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        stream source;
        gsl_rng *random = stream_open(&source, (digest){0}, "tails", i);
        int failures = 0;
        for (int turn = 0; turn < 4000; turn++) {
            double before[REPLICATES];
            double now[REPLICATES];
            for (size_t replicate = 0; replicate < REPLICATES; replicate++) {
                before[replicate] =
                    (double)gsl_ran_binomial(random, rates[i], GENES) / (double)GENES;
                now[replicate] = (double)gsl_ran_binomial(random, rates[i], GENES) / (double)GENES;
            }
            const paired_runs runs = runs_pair(before, now, REPLICATES);
            failures += judge_change(&tail, &runs, &margins, 0.9975).verdict == GATE_FAIL;
        }
        print_message("rate %g: %d of 4000 fail\n", rates[i], failures);
        assert_between(failures, 0, 12);
    }
}

static gate_verdict verdict_on(loss_kind loss, double before, double now)
{
    const watched_metric watched = {.loss = loss, .is_screen = true};
    const baseline_margins margins = default_margins();
    const paired_runs runs = runs_pair((double[]){before, before, before, before},
                                       (double[]){now - 1e-4, now, now, now + 1e-4}, 4);
    return judge_change(&watched, &runs, &margins, 0.99).verdict;
}

TEST(only_a_change_for_the_worse_fails)
{
    assert_int_equal(verdict_on(LOSS_BY_BIAS, -0.3, 0.1), GATE_PASS);
    assert_int_equal(verdict_on(LOSS_BY_BIAS, -0.3, 0.4), GATE_FAIL);
    assert_int_equal(verdict_on(LOSS_BY_BIAS, -0.3, -0.4), GATE_FAIL);
    assert_int_equal(verdict_on(LOSS_OF_COVERAGE, 0.99, 0.95), GATE_PASS);
    assert_int_equal(verdict_on(LOSS_OF_COVERAGE, 0.95, 0.92), GATE_FAIL);
    assert_int_equal(verdict_on(LOSS_OF_COVERAGE, 0.85, 0.92), GATE_PASS);
    assert_int_equal(verdict_on(LOSS_OF_ACCURACY, 0.5, 0.3), GATE_PASS);
    assert_int_equal(verdict_on(LOSS_OF_ACCURACY, 0.3, 0.5), GATE_FAIL);
}

RUN_TESTS(CASE(faults_fail_and_harmless_changes_pass), CASE(an_equal_far_tail_seldom_fails),
          CASE(only_a_change_for_the_worse_fails))
