/* Philox 4x64-10 (Salmon, Moraes, Dror and Shaw 2011): a keyed shuffle of 256 bits, whose values at
 * successive counters pass for random. */
#ifndef DEBENCH_BASE_PHILOX_H
#define DEBENCH_BASE_PHILOX_H

#include <stdint.h>

/* Replaces a counter by its four random words. */
static inline void philox_scramble(uint64_t words[4], uint64_t key_low, uint64_t key_high)
{
    __extension__ typedef unsigned __int128 product;
#pragma GCC unroll 10
    for (int round = 0; round < 10; round++) {
        const product first = (product)words[0] * UINT64_C(0xD2E7470EE14C6C93);
        const product second = (product)words[2] * UINT64_C(0xCA5A826395121157);
        words[0] = (uint64_t)(second >> 64) ^ words[1] ^ key_low;
        words[1] = (uint64_t)second;
        words[2] = (uint64_t)(first >> 64) ^ words[3] ^ key_high;
        words[3] = (uint64_t)first;
        /* The fractional parts of the golden ratio and of the square root of 3. */
        key_low += UINT64_C(0x9E3779B97F4A7C15);
        key_high += UINT64_C(0xBB67AE8584CAA73B);
    }
}

#endif
