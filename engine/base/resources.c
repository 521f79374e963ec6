#include "base/resources.h"

#include "base/system/platform.h"

#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum {
    PATH_ROOM = 2 * PATH_MAX
};

/* The number at a position in a one-line file. "max", -1 and a missing file all give NaN, which
 * fmin passes over. */
static double read_limit(const char *folder, const char *name, int position)
{
    char path[PATH_ROOM + NAME_MAX];
    char line[64] = "";
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file) {
        return (double)NAN;
    }
    char *next = fgets(line, sizeof line, file);
    fclose(file);
    double limit = 0;
    for (int i = 0; next && i <= position; i++) {
        limit = strtod(next, &next);
    }
    return limit > 0 ? limit : (double)NAN;
}

static void tighten(const char *folder, resource_limits *limits)
{
    limits->bytes = fmin(limits->bytes, fmin(read_limit(folder, "memory.max", 0),
                                             read_limit(folder, "memory.limit_in_bytes", 0)));
    const double version_2 = read_limit(folder, "cpu.max", 0) / read_limit(folder, "cpu.max", 1);
    const double version_1 =
        read_limit(folder, "cpu.cfs_quota_us", 0) / read_limit(folder, "cpu.cfs_period_us", 0);
    limits->processors = fmin(limits->processors, fmin(version_1, version_2));
}

resource_limits resources_of_control_groups(const char *root)
{
    resource_limits limits = {HUGE_VAL, HUGE_VAL};
    char folder[PATH_ROOM];
    snprintf(folder, sizeof folder, "%s/proc/self/cgroup", root);
    FILE *groups = fopen(folder, "re");
    if (!groups) {
        return limits;
    }
    /* A line is number:controllers:group. Version 2 names no controllers. */
    for (char line[PATH_MAX]; fgets(line, sizeof line, groups);) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":");
        char *group = strsep(&rest, "\n");
        const bool may_limit =
            group && (!*controllers || strstr(controllers, "cpu") || strstr(controllers, "memory"));
        while (may_limit) {
            snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, controllers, group);
            tighten(folder, &limits);
            char *slash = strrchr(group, '/');
            if (!slash) {
                break;
            }
            *slash = '\0';
        }
    }
    fclose(groups);
    return limits;
}

static resource_limits available;

static void measure(void)
{
    available = resources_of_control_groups("");
    available.bytes =
        fmin(available.bytes, (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE));
    available.processors = fmin(ceil(available.processors), (double)platform_processors());
    struct rlimit address_space;
    if (getrlimit(RLIMIT_AS, &address_space) == 0) {
        available.bytes = fmin(available.bytes, (double)address_space.rlim_cur);
    }
}

resource_limits resources_available(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, measure);
    return available;
}

bool memory_can_hold(double bytes)
{
    return bytes <= resources_available().bytes;
}
