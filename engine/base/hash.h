/* 128-bit identities for streams, tasks and files. They are part of the store format: the same
 * fields must give the same digest in every version and on every machine. */
#ifndef DEBENCH_BASE_HASH_H
#define DEBENCH_BASE_HASH_H

#include "base/arena.h"

#include <stdint.h>

/* Start from {0} and add fields; their order and boundaries count. */
typedef struct {
    uint64_t low;
    uint64_t high;
} digest;

digest digest_add_bytes(digest so_far, const void *bytes, size_t count);
digest digest_add_text(digest so_far, const char *string);
digest digest_add_integer(digest so_far, uint64_t number);
digest digest_add_digest(digest so_far, digest other);
bool digest_equal(digest first, digest second);

/* 32 hexadecimal digits. */
char *digest_to_text(arena *memory, digest identity);

#endif
