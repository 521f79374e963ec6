/* Which build of the vector kernels runs. */
#ifndef DEBENCH_NUMERIC_SIMD_H
#define DEBENCH_NUMERIC_SIMD_H

#include "base/status.h"

typedef enum {
    SIMD_LEVEL_PORTABLE,
    SIMD_LEVEL_AVX2,
    SIMD_LEVEL_AVX512
} simd_level;

/* The widest level that this build and processor support; all narrower ones work too. */
simd_level simd_widest(void);

/* The level in use: the widest, unless simd_select chose another. */
simd_level simd_active(void);

/* Chooses a level by name. Call before any thread starts. */
MUST_CHECK status simd_select(const char *name, problem *why);

const char *simd_name(simd_level level);

#endif
