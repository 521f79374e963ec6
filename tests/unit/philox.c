/* The random streams against the known answers that Philox's authors publish. */
#include "base/philox.h"
#include "base/stream.h"
#include "support/check.h"

TEST(blocks_are_the_published_ones)
{
    struct {
        uint64_t words[4], key[2], expected[4];
    } known[] = {
        {{0, 0, 0, 0},
         {0, 0},
         {0x16554d9eca36314c, 0xdb20fe9d672d0fdc, 0xd7e772cee186176b, 0x7e68b68aec7ba23b}},
        {{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX},
         {UINT64_MAX, UINT64_MAX},
         {0x87b092c3013fe90b, 0x438c3c67be8d0224, 0x9cc7d7c69cd777b6, 0xa09caebf594f0ba0}},
        {{0x243f6a8885a308d3, 0x13198a2e03707344, 0xa4093822299f31d0, 0x082efa98ec4e6c89},
         {0x452821e638d01377, 0xbe5466cf34e90c6c},
         {0xa528f45403e61d95, 0x38c72dbd566e9788, 0xa5a1610e72fd18b5, 0x57bd43b5e52b7fe6}}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        philox_scramble(known[i].words, known[i].key[0], known[i].key[1]);
        assert_memory_equal(known[i].words, known[i].expected, sizeof known[i].words);
    }
}

/* Every simulated dataset depends on this order. */
TEST(a_stream_reads_its_blocks_in_turn_and_each_backwards)
{
    stream source;
    gsl_rng *random = stream_open(&source, (digest){1, 2}, "order", 7);
    const digest key = digest_add_text((digest){1, 2}, "order");
    for (uint64_t block = 0; block < 3; block++) {
        uint64_t words[4] = {block, 7, 0, 0};
        philox_scramble(words, key.low, key.high);
        for (size_t i = 4; i-- > 0;) {
            assert_int_equal(gsl_rng_get(random), words[i] >> 32);
        }
    }
}

RUN_TESTS(CASE(blocks_are_the_published_ones),
          CASE(a_stream_reads_its_blocks_in_turn_and_each_backwards))
