#include "simulators/real/held_out.h"
#include "support/check.h"

typedef struct {
    double log2fc;
    double pvalue;
} verdict;

static sample_deck deck_of(size_t samples, size_t blocks, const size_t *block_of,
                           const size_t *condition_of)
{
    sample_deck deck;
    assert_true(deck_new(test_memory, samples, NULL,
                         &(covariate){.levels = blocks, .level_of = block_of},
                         &(covariate){.levels = 2, .level_of = condition_of}, &deck));
    return deck;
}

/* One gene, of which the first `dealt` samples were drawn. */
static verdict judge(const double *values, sample_deck deck, size_t dealt)
{
    static const size_t first_samples[] = {0, 1, 2};
    const count_table logs = {.genes = 1,
                              .samples = deck.units.samples,
                              .values = COPY(test_memory, double, values, deck.units.samples)};
    const left_out_units left = deck_left_out(test_memory, &deck, first_samples, dealt);
    verdict found;
    held_out_compare(test_memory, &logs, &deck, &left, &found.log2fc, &found.pvalue);
    return found;
}

TEST(one_block_gives_the_rank_sum_test)
{
    const double values[] = {500, -500, 1, 2, 2, 4, 7, 3, 2, 5, 6, 8, 9, 90, 7};
    const size_t condition_of[] = {0, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1};
    const size_t block_of[COUNT_OF(values)] = {0};
    const verdict found = judge(values, deck_of(COUNT_OF(values), 1, block_of, condition_of), 2);
    /* R's wilcox.test(exact = FALSE, correct = FALSE), and mean(trim = 0.2). */
    assert_close(found.pvalue, 0.0369964097710188, 1e-12);
    assert_close(found.log2fc, 4.25, 1e-12);
}

TEST(blocks_are_compared_within_themselves)
{
    /* The first block is a pair of which one was drawn, so the other compares nothing. */
    const double values[] = {0, 1000, 1, 3, 4.5, 20, 27, 24, 29};
    const size_t condition_of[] = {0, 1, 0, 0, 1, 0, 0, 1, 1};
    const size_t block_of[] = {0, 0, 1, 1, 1, 2, 2, 2, 2};
    const verdict found = judge(values, deck_of(COUNT_OF(values), 3, block_of, condition_of), 1);
    /* With the mean and variance of all 18 relabellings, enumerated in R. */
    assert_close(found.pvalue, 0.348634944190468, 1e-12);
    assert_close(found.log2fc, (2.5 * 2 / 3 + 3) / (2. / 3 + 1), 1e-12);
}

TEST(nothing_is_confirmed_without_a_direction)
{
    const size_t condition_of[] = {0, 1, 0, 1, 0, 1, 0, 1, 0, 1};
    const size_t block_of[] = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4};
    const sample_deck pairs = deck_of(COUNT_OF(block_of), 5, block_of, condition_of);
    const verdict flat = judge((const double[]){1, 1, 2, 2, 3, 3, 4, 4, 5, 5}, pairs, 0);
    assert_close(flat.log2fc, 0, 0);
    assert_close(flat.pvalue, 1, 0);
    const verdict torn = judge((const double[]){0, 1, 0, 1, 0, 1, 0, 1, 9, 0}, pairs, 0);
    assert_close(torn.log2fc, -1, 1e-12);
    assert_close(torn.pvalue, 1, 0);
}

RUN_TESTS(CASE(one_block_gives_the_rank_sum_test), CASE(blocks_are_compared_within_themselves),
          CASE(nothing_is_confirmed_without_a_direction))
