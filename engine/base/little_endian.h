/* Eight bytes at any address, the lowest first, whatever the processor's own order. */
#ifndef DEBENCH_BASE_LITTLE_ENDIAN_H
#define DEBENCH_BASE_LITTLE_ENDIAN_H

#include <stdint.h>
#include <string.h>

static inline uint64_t little_endian(uint64_t word)
{
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

static inline uint64_t word_unpack(const void *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return little_endian(word);
}

static inline void word_pack(void *bytes, uint64_t word)
{
    word = little_endian(word);
    memcpy(bytes, &word, sizeof word);
}

static inline double double_unpack(const void *bytes)
{
    const uint64_t word = word_unpack(bytes);
    double number;
    memcpy(&number, &word, sizeof number);
    return number;
}

static inline void double_pack(void *bytes, double number)
{
    uint64_t word;
    memcpy(&word, &number, sizeof word);
    word_pack(bytes, word);
}

#endif
