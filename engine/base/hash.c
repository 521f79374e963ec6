#include "base/hash.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

digest digest_add_bytes(digest so_far, const void *bytes, size_t count)
{
    XXH128_canonical_t pair[2];
    XXH128_canonicalFromHash(&pair[0], (XXH128_hash_t){.low64 = so_far.low, .high64 = so_far.high});
    XXH128_canonicalFromHash(&pair[1], XXH3_128bits(bytes, count));
    const XXH128_hash_t joined = XXH3_128bits(pair, sizeof pair);
    return (digest){.low = joined.low64, .high = joined.high64};
}

digest digest_add_text(digest so_far, const char *string)
{
    return digest_add_bytes(so_far, string, strlen(string));
}

digest digest_add_integer(digest so_far, uint64_t number)
{
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, number);
    return digest_add_text(so_far, digits);
}

digest digest_add_digest(digest so_far, digest other)
{
    return digest_add_integer(digest_add_integer(so_far, other.low), other.high);
}

bool digest_equal(digest first, digest second)
{
    return first.low == second.low && first.high == second.high;
}

char *digest_to_text(arena *memory, digest identity)
{
    return text_format(memory, "%016" PRIx64 "%016" PRIx64, identity.high, identity.low);
}
