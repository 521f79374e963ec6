/* A libFuzzer target. The build makes one for each READER. */
#include "support/readers.h"

#include <stdint.h>

#ifndef READER
#define READER read_any_table
#endif

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    READER((const char *)bytes, count);
    return 0;
}
