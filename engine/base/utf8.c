#include "base/utf8.h"

#include "base/text.h"

#include <stdint.h>

/* The bytes of the character that `string` starts with, or 0 if it starts with none. */
static size_t character_length(const char *string)
{
    static const uint32_t least_code[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *bytes = (const unsigned char *)string;
    if (bytes[0] < 0x80) {
        return 1;
    }
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return 0;
    }
    const size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least_code[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

bool utf8_is_valid(const char *string)
{
    while (*string) {
        const size_t length = (unsigned char)*string < 0x80 ? 1 : character_length(string);
        if (length == 0) {
            return false;
        }
        string += length;
    }
    return true;
}

char *utf8_repair(arena *memory, const char *string)
{
    text repaired = text_start(memory);
    while (*string) {
        const size_t length = character_length(string);
        if (length == 0) {
            text_add(&repaired, "\xEF\xBF\xBD");
            string++;
        } else {
            text_add_bytes(&repaired, string, length);
            string += length;
        }
    }
    return repaired.chars;
}
