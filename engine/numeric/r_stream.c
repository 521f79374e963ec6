#include "numeric/r_stream.h"

#include "base/arena.h"

#include <gsl/gsl_rng.h>
#include <pthread.h>

#define MATHLIB_STANDALONE
#include <Rmath.h>

static pthread_mutex_t guard = PTHREAD_MUTEX_INITIALIZER;
static gsl_rng *twister;

/* The library's samplers take their uniform numbers from the function of this name. */
double unif_rand(void)
{
    return fmax(gsl_rng_uniform(twister), 0x1p-33);
}

/* R fills the Mersenne Twister from a congruential sequence, of which it drops the first 51. */
void r_stream_open(uint32_t seed)
{
    enum {
        DROPPED = 51,
        WORDS = 624
    };
    pthread_mutex_lock(&guard);
    twister = memory_require(gsl_rng_alloc(gsl_rng_mt19937));
    unsigned long *words = gsl_rng_state(twister);
    for (size_t i = 0; i < DROPPED + WORDS; i++) {
        seed = 69069 * seed + 1;
        words[i < DROPPED ? 0 : i - DROPPED] = seed;
    }
}

void r_stream_close(void)
{
    gsl_rng_free(twister);
    pthread_mutex_unlock(&guard);
}

double r_stream_chi_square(double df)
{
    return rchisq(df);
}

double r_stream_normal(void)
{
    return norm_rand();
}
