/* The review of the samples, on draws from real studies: untouched, and with a planted fault.
 * DEBENCH_BENCHMARK=1 makes ten times the draws. */
#include "base/stream.h"
#include "io/study_reader.h"
#include "numeric/distributions/draw.h"
#include "numeric/order.h"
#include "stats/filter.h"
#include "stats/review/suspects.h"
#include "support/check.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <stdlib.h>

typedef struct {
    const char *table;
    const char *column;    /* of the conditions */
    const char *levels[2]; /* if these are the same, the labels mean nothing */
    const char *donors;    /* their column, if the samples are drawn in pairs */
} population;

typedef enum {
    PLANT_NOTHING,
    PLANT_SWAP,
    PLANT_CROSSED_SWAP, /* in the other factor of a two-by-two design */
    PLANT_MIXTURE,
    PLANT_DUPLICATE,
    PLANT_FAILURE,
    PLANT_EXCHANGE
} planted;

static const char *const plant_names[] = {"untouched",       "swap",      "swap in 2 x 2",
                                          "mixture",         "duplicate", "failed library",
                                          "exchanged donors"};

static study read_table(const char *name)
{
    const char *folder = text_format(test_memory, "%s/%s", getenv("DEBENCH_DATA"), name);
    const char *counts = text_format(test_memory, "%s/counts.tsv.gz", folder);
    const study_files files = {.counts = &counts,
                               .count_files = 1,
                               .samples = text_format(test_memory, "%s/samples.tsv", folder)};
    study whole;
    assert_ok(study_read(test_memory, files, &whole, test_why));
    return whole;
}

static bool has_field(const sheet *samples, size_t row, const char *column, const char *field)
{
    const size_t place = column ? sheet_column(samples, column) : samples->columns;
    return place < samples->columns && text_equal(sheet_field(samples, row, place), field);
}

/* Even places get the first level, and neighbours are of one donor if there are donors. Samples
 * that their authors mark as bad are not drawn. */
static size_t *draw_rows(arena *memory, const sheet *all, const population *from, size_t count,
                         gsl_rng *random)
{
    size_t *order = all_positions(memory, all->rows);
    draw_without_replacement(random, order, all->rows, all->rows);
    size_t *rows = NEW(memory, size_t, count);
    bool *is_taken = NEW(memory, bool, all->rows);
    for (size_t place = 0; place < count; place++) {
        const char *donor = from->donors && place % 2
                                ? sheet_field(all, rows[place - 1], sheet_column(all, from->donors))
                                : NULL;
        size_t next = 0;
        while (next < all->rows &&
               (is_taken[order[next]] || has_field(all, order[next], "quality", "bad") ||
                (from->column &&
                 !has_field(all, order[next], from->column, from->levels[place % 2])) ||
                (donor && !has_field(all, order[next], from->donors, donor)))) {
            next++;
        }
        assert_true(next < all->rows);
        rows[place] = order[next];
        is_taken[order[next]] = true;
    }
    return rows;
}

static sheet plain_sheet(arena *memory, const count_table *counts)
{
    const sheet made = sheet_new(memory, counts->samples,
                                 (const char *const[]){"sample", "group", "donor", "arm"}, 4);
    for (size_t i = 0; i < made.rows; i++) {
        const char **fields = made.fields + i * made.columns;
        fields[0] = counts->sample_names[i];
        fields[1] = i % 2 ? "b" : "a";
        fields[2] = text_format(memory, "d%zu", i / 2);
        fields[3] = i / 2 % 2 ? "y" : "x";
    }
    return made;
}

/* The fault is always in the first sample. The other factor changes a tenth of the genes. */
static void plant(planted fault, const count_table *counts, gsl_rng *random, arena *memory)
{
    const double *totals = counts_totals(memory, counts);
    const double mixed = gsl_ran_flat(random, 0.3, 0.5);
    const double kept = pow(10, gsl_ran_flat(random, -2.7, -1.5));
    for (size_t gene = 0; gene < counts->genes; gene++) {
        double *row = counts_row(counts, gene);
        const double share = gene % 10 ? 1 : exp2(-fabs(gsl_ran_gaussian(random, 1.5)));
        for (size_t i = 0; fault == PLANT_CROSSED_SWAP && i < counts->samples; i++) {
            row[i] = i / 2 % 2 == gene / 10 % 2 ? gsl_ran_binomial(random, share, (unsigned)row[i])
                                                : row[i];
        }
        if (fault == PLANT_SWAP) {
            SWAP(double, row[0], row[1]);
        } else if (fault == PLANT_CROSSED_SWAP || fault == PLANT_EXCHANGE) {
            SWAP(double, row[0], row[2]);
        } else if (fault == PLANT_MIXTURE) {
            row[0] =
                draw_poisson(random, (1 - mixed) * row[0] + mixed * row[1] * totals[0] / totals[1]);
        } else if (fault == PLANT_DUPLICATE) {
            row[0] = draw_poisson(random, row[2]);
        } else if (fault == PLANT_FAILURE) {
            row[0] = gsl_ran_binomial(random, kept, (unsigned)row[0]);
        }
    }
}

static bool is_found(const study *whole, const population *from, size_t size, planted fault,
                     gsl_rng *random)
{
    static const fault_kind kinds[] = {
        [PLANT_SWAP] = FAULT_MISLABELLED,       [PLANT_CROSSED_SWAP] = FAULT_MISLABELLED,
        [PLANT_MIXTURE] = FAULT_MIXTURE,        [PLANT_DUPLICATE] = FAULT_DUPLICATE,
        [PLANT_FAILURE] = FAULT_FAILED_LIBRARY, [PLANT_EXCHANGE] = FAULT_EXCHANGED};
    arena scratch = {0};
    const size_t *rows = draw_rows(&scratch, &whole->samples, from, 2 * size, random);
    const count_table counts = study_select(&scratch, whole, rows, 2 * size).counts;
    const sheet samples = plain_sheet(&scratch, &counts);
    plant(fault, &counts, random, &scratch);
    const char *written = fault == PLANT_CROSSED_SWAP ? "~ arm * group"
                          : from->donors              ? "~ donor + group"
                                                      : "~ group";
    design model;
    filtered_counts kept;
    exchange rule;
    sample_review review;
    assert_ok(design_build(&scratch, &samples, (design_request){.formula = test_scalar(written)},
                           &model, test_why));
    assert_ok(filter_apply(&scratch, (gene_filter){.kind = FILTER_EXPRESSED}, &counts, NULL, &model,
                           &kept, test_why));
    assert_ok(exchange_find(&scratch, &samples, &model, &rule, test_why));
    workspace shared = {
        .memory = &scratch, .counts = kept.counts, .samples = &samples, .model = &model};
    assert_ok(review_samples(&scratch, &shared, &rule, &review, test_why));
    bool found = false;
    for (const sample_fault *own = review.faults.items;
         own < review.faults.items + review.faults.count; own++) {
        found |= fault == PLANT_NOTHING ||
                 (own->kind == kinds[fault] && own->sample <= (fault == PLANT_EXCHANGE));
    }
    arena_free(&scratch);
    return found;
}

/* Fails unless a rate of `limit` could well give what was seen, at groups of 3, 4, 6 and 8. */
static void assert_rate(const population *all, size_t count, planted fault, double limit)
{
    static const size_t sizes[] = {3, 4, 6, 8};
    const unsigned draws = getenv("DEBENCH_BENCHMARK") ? 50 : 5;
    unsigned found = 0;
    unsigned tried = 0;
    for (const population *from = all; from < all + count; from++) {
        const study whole = read_table(from->table);
        printf("%s, %s%s%s:", plant_names[fault], from->table, from->donors ? ", in pairs" : "",
               !from->column || text_equal(from->levels[0], from->levels[1]) ? ", at random" : "");
        for (size_t i = 0; i < COUNT_OF(sizes); i++) {
            if (fault == PLANT_CROSSED_SWAP && sizes[i] < 6) {
                continue;
            }
            stream source;
            gsl_rng *random = stream_open(&source, (digest){0}, from->table, sizes[i]);
            unsigned own = 0;
            for (unsigned draw = 0; draw < draws; draw++) {
                own += is_found(&whole, from, sizes[i], fault, random);
            }
            printf("  %zu v %zu, %u of %u", sizes[i], sizes[i], own, draws);
            found += own;
            tried += draws;
        }
        printf("\n");
    }
    printf("%s: %u of %u\n", plant_names[fault], found, tried);
    const unsigned wrong = fault == PLANT_NOTHING ? found : tried - found;
    assert_true(wrong == 0 || gsl_cdf_binomial_Q(wrong - 1, limit, tried) > 0.01);
}

static const population untouched[] = {{.table = "pickrell1"},
                                       {.table = "montgomery"},
                                       {.table = "gtex_muscle"},
                                       {"gtex_cortex", "group", {"ACC", "FC"}, NULL},
                                       {"schurch", "group", {"WT", "snf2"}, NULL},
                                       {"bottomly", "strain", {"B6", "D2"}, NULL},
                                       {"blischak", "group", {"noninf", "infect"}, "individual"}};
static const population clear_effects[] = {
    {"schurch", "group", {"WT", "snf2"}, NULL},
    {"bottomly", "strain", {"B6", "D2"}, NULL},
    {"blischak", "group", {"noninf", "infect"}, NULL},
    {"blischak", "group", {"noninf", "infect"}, "individual"}};

TEST(untouched_draws_are_seldom_accused)
{
    assert_rate(untouched, COUNT_OF(untouched), PLANT_NOTHING, 0.05);
}

TEST(planted_faults_are_named)
{
    const size_t all = COUNT_OF(clear_effects);
    assert_rate(clear_effects, all, PLANT_SWAP, 0.1);
    assert_rate(clear_effects, all - 1, PLANT_CROSSED_SWAP, 0.1);
    assert_rate(clear_effects, all, PLANT_MIXTURE, 0.1);
    assert_rate(clear_effects, all, PLANT_DUPLICATE, 0.1);
    assert_rate(clear_effects, all, PLANT_FAILURE, 0.1);
    assert_rate(clear_effects + all - 1, 1, PLANT_EXCHANGE, 0.1);
}

int main(void)
{
    if (!getenv("DEBENCH_DATA")) {
        puts("Skipped: set DEBENCH_DATA to the folder of real data sets.");
        return 77;
    }
    const struct CMUnitTest tests[] = {CASE(untouched_draws_are_seldom_accused),
                                       CASE(planted_faults_are_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
