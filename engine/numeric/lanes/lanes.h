/* A vector of doubles and its maths, for kernel files only. Each kernel file is compiled once per
 * instruction set; SIMD_VARIANT names the build and KERNEL() suffixes its exported names. */
#ifndef DEBENCH_NUMERIC_LANES_LANES_H
#define DEBENCH_NUMERIC_LANES_LANES_H

#include "base/arena.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(SIMD_AVX512) || defined(SIMD_AVX2)
#include <immintrin.h>
#endif

#define KERNEL_PASTE(name, variant) name##_##variant
#define KERNEL_EXPAND(name, variant) KERNEL_PASTE(name, variant)
#define KERNEL(name) KERNEL_EXPAND(name, SIMD_VARIANT)

#if defined(SIMD_AVX512)
#define SIMD_VARIANT avx512
#define LANES ((size_t)8)
typedef __attribute__((vector_size(64))) double lanes;
#elif defined(SIMD_AVX2)
#define SIMD_VARIANT avx2
#define LANES ((size_t)4)
typedef __attribute__((vector_size(32))) double lanes;
#else
#define SIMD_VARIANT portable
#define LANES ((size_t)2)
typedef __attribute__((vector_size(16))) double lanes;
#endif

/* The result of comparing lanes: all ones where true. */
typedef __attribute__((vector_size(sizeof(lanes)))) int64_t lane_mask;

/* Zeroed, and aligned as vectors must be. */
static inline lanes *new_lanes(arena *memory, size_t count)
{
    char *bytes = NEW(memory, char, (count + 1) * sizeof(lanes));
    return (void *)(bytes + -(uintptr_t)bytes % sizeof(lanes));
}

static inline lanes lanes_fill(double x)
{
    return x - (lanes){0};
}

static inline lanes lanes_load(const double *source)
{
    lanes loaded;
    memcpy(&loaded, source, sizeof loaded);
    return loaded;
}

static inline void lanes_store(double *target, lanes x)
{
    memcpy(target, &x, sizeof x);
}

/* Loads up to LANES of the `count` items left, with `padding` in the remaining lanes. */
static inline lanes lanes_load_some(const double *source, size_t count, double padding)
{
    if (count >= LANES) {
        return lanes_load(source);
    }
#if defined(SIMD_AVX512)
    return _mm512_mask_loadu_pd(lanes_fill(padding), (__mmask8)((1U << count) - 1), source);
#elif defined(SIMD_AVX2)
    const lane_mask is_loaded = (lane_mask){0, 1, 2, 3} < (int64_t)count;
    return _mm256_blendv_pd(lanes_fill(padding), _mm256_maskload_pd(source, (__m256i)is_loaded),
                            (__m256d)is_loaded);
#else
    return (lanes){count ? source[0] : padding, padding};
#endif
}

/* Stores up to LANES of the `count` items left. */
static inline void lanes_store_some(double *target, size_t count, lanes x)
{
    if (count >= LANES) {
        lanes_store(target, x);
        return;
    }
#if defined(SIMD_AVX512)
    _mm512_mask_storeu_pd(target, (__mmask8)((1U << count) - 1), x);
#else
#pragma GCC unroll 4
    for (size_t lane = 0; lane + 1 < LANES; lane++) {
        if (lane < count) {
            target[lane] = x[lane];
        }
    }
#endif
}

/* first, first + 1, ... */
static inline lanes lanes_count_from(double first)
{
    static const double steps[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return first + lanes_load(steps);
}

static inline lanes lanes_select(lane_mask condition, lanes if_true, lanes if_false)
{
    return (lanes)((condition & (lane_mask)if_true) | (~condition & (lane_mask)if_false));
}

static inline lanes lanes_max(lanes x, lanes y)
{
#if defined(SIMD_AVX512)
    return _mm512_max_pd(x, y);
#elif defined(SIMD_AVX2)
    return _mm256_max_pd(x, y);
#else
    return lanes_select(x > y, x, y);
#endif
}

static inline lanes lanes_min(lanes x, lanes y)
{
#if defined(SIMD_AVX512)
    return _mm512_min_pd(x, y);
#elif defined(SIMD_AVX2)
    return _mm256_min_pd(x, y);
#else
    return lanes_select(x < y, x, y);
#endif
}

static inline lanes lanes_sqrt(lanes x)
{
#if defined(SIMD_AVX512)
    return _mm512_sqrt_pd(x);
#elif defined(SIMD_AVX2)
    return _mm256_sqrt_pd(x);
#else
    return (lanes){sqrt(x[0]), sqrt(x[1])};
#endif
}

/* A bit for each lane, the first lowest. */
static inline unsigned lanes_bits(lane_mask condition)
{
#if defined(SIMD_AVX512)
    return _mm512_test_epi64_mask((__m512i)condition, (__m512i)condition);
#elif defined(SIMD_AVX2)
    return (unsigned)_mm256_movemask_pd((__m256d)condition);
#else
    return (unsigned)((condition[0] & 1) | (condition[1] & 2));
#endif
}

static inline bool lanes_any(lane_mask condition)
{
    return lanes_bits(condition) != 0;
}

static inline double lanes_sum(lanes x)
{
#if defined(SIMD_AVX512)
    return _mm512_reduce_add_pd(x);
#elif defined(SIMD_AVX2)
    return (x[0] + x[2]) + (x[1] + x[3]);
#else
    return x[0] + x[1];
#endif
}

static inline double lanes_largest(lanes x)
{
    double largest = x[0];
    for (size_t lane = 1; lane < LANES; lane++) {
        largest = x[lane] > largest ? x[lane] : largest;
    }
    return largest;
}

typedef struct {
    lanes re;
    lanes im;
} complex_lanes;

static inline complex_lanes complex_add(complex_lanes x, complex_lanes y)
{
    return (complex_lanes){x.re + y.re, x.im + y.im};
}

static inline complex_lanes complex_scale(double factor, complex_lanes x)
{
    return (complex_lanes){factor * x.re, factor * x.im};
}

/* a x + b y */
static inline complex_lanes complex_mix(double a, complex_lanes x, double b, complex_lanes y)
{
    return (complex_lanes){a * x.re + b * y.re, a * x.im + b * y.im};
}

static inline complex_lanes complex_times(complex_lanes x, complex_lanes y)
{
    return (complex_lanes){x.re * y.re - x.im * y.im, x.re * y.im + x.im * y.re};
}

static inline lanes complex_norm(complex_lanes x)
{
    return x.re * x.re + x.im * x.im;
}

static inline complex_lanes complex_select(lane_mask condition, complex_lanes if_true,
                                           complex_lanes if_false)
{
    return (complex_lanes){lanes_select(condition, if_true.re, if_false.re),
                           lanes_select(condition, if_true.im, if_false.im)};
}

/* The polynomial with these coefficients, lowest power first. */
static inline complex_lanes complex_polynomial(const double *coefficients, size_t count,
                                               complex_lanes x)
{
    complex_lanes sum = {lanes_fill(coefficients[count - 1]), lanes_fill(0)};
    for (size_t i = count - 1; i-- > 0;) {
        sum = complex_times(sum, x);
        sum.re += coefficients[i];
    }
    return sum;
}

#endif
