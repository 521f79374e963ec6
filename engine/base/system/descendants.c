#include "base/system/descendants.h"

#include "base/system/platform.h"

#include <math.h>
#include <unistd.h>

enum {
    MOST_RELATIVES = 4096
};

/* The first is `ancestor`. Returns their number. */
static size_t list_family(pid_t ancestor, pid_t family[MOST_RELATIVES])
{
    family[0] = ancestor;
    size_t count = 1;
    for (size_t i = 0; i < count && count < MOST_RELATIVES; i++) {
        count += platform_children(family[i], family + count, MOST_RELATIVES - count);
    }
    return count;
}

bool descendants_are_writing(const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode)) {
        return false;
    }
    pid_t family[MOST_RELATIVES];
    const size_t count = list_family(getpid(), family);
    bool is_open = false;
    for (size_t i = 1; i < count && !is_open; i++) {
        is_open = platform_is_writing(family[i], &file);
    }
    return is_open;
}

double descendants_peak_bytes(pid_t child)
{
    pid_t family[MOST_RELATIVES];
    const size_t count = list_family(child, family);
    double peak = 0;
    for (size_t i = 0; i < count; i++) {
        peak = fmax(peak, platform_peak_of_running(family[i]));
    }
    return peak;
}
