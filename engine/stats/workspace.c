#include "stats/workspace.h"

const void *workspace_find(const workspace *shared, const char *key)
{
    for (size_t i = 0; i < shared->kept_count; i++) {
        if (text_equal(shared->kept[i].key, key)) {
            return shared->kept[i].result;
        }
    }
    return NULL;
}

void workspace_keep(workspace *shared, const char *key, const void *result)
{
    APPEND(shared->memory, kept_work, shared->kept, shared->kept_count, ((kept_work){key, result}));
}

const double *workspace_totals(workspace *shared)
{
    if (!shared->totals) {
        shared->totals = counts_totals(shared->memory, &shared->counts);
    }
    return shared->totals;
}
