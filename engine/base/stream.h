/* Counter-based random streams (Philox 4x64-10; Salmon et al. 2011) for GSL's samplers.
 * What a stream yields depends only on its key, purpose and index, so work can be split across
 * threads and machines in any way. */
#ifndef DEBENCH_BASE_STREAM_H
#define DEBENCH_BASE_STREAM_H

#include "base/hash.h"

#include <gsl/gsl_rng.h>

/* Lives on the caller's stack, needs no cleanup, and is copied only by stream_copy. */
typedef struct {
    gsl_rng generator;
    digest key;
    uint64_t index;
    uint64_t block;
    uint64_t words[4];
    unsigned words_left;
} stream;

/* Starts the stream numbered `index` (a gene, say) for one purpose under `key`. */
gsl_rng *stream_open(stream *random, digest key, const char *purpose, uint64_t index);

/* A stream that goes on from where `original` stands, without moving it. */
gsl_rng *stream_copy(stream *copy, const stream *original);

/* One of 0 to count - 1, all equally likely. */
static inline size_t draw_index(gsl_rng *random, size_t count)
{
    ENSURE(count > 0 && count <= UINT32_MAX);
    return gsl_rng_uniform_int(random, count);
}

#endif
