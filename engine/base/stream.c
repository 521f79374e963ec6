#include "base/stream.h"

#include "base/philox.h"

#include <string.h>

static uint64_t next_word(stream *random)
{
    if (random->words_left == 0) {
        uint64_t words[4] = {random->block++, random->index, 0, 0};
        philox_scramble(words, random->key.low, random->key.high);
        memcpy(random->words, words, sizeof words);
        random->words_left = 4;
    }
    return random->words[--random->words_left];
}

static unsigned long next_integer(void *state)
{
    return (unsigned long)(next_word(state) >> 32);
}

static double next_uniform(void *state)
{
    return (double)(next_word(state) >> 11) * 0x1p-53;
}

static const gsl_rng_type philox = {.name = "philox4x64",
                                    .max = UINT32_MAX,
                                    .size = sizeof(stream),
                                    .get = next_integer,
                                    .get_double = next_uniform};

gsl_rng *stream_open(stream *random, digest key, const char *purpose, uint64_t index)
{
    *random = (stream){.generator = {.type = &philox, .state = random},
                       .key = digest_add_text(key, purpose),
                       .index = index};
    return &random->generator;
}

gsl_rng *stream_copy(stream *copy, const stream *original)
{
    *copy = *original;
    copy->generator.state = copy;
    return &copy->generator;
}
