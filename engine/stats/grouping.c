#include "stats/grouping.h"

#include "numeric/order.h"

#include <stdlib.h>

grouping grouping_of_design(arena *memory, const design *model)
{
    return grouping_new(memory, model->samples, model->groups, model->group_of);
}

typedef struct {
    const count_table *counts;
    size_t sample;
} count_column;

static int compare_columns(const void *first, const void *second)
{
    const count_column *one = first;
    const count_column *other = second;
    for (size_t gene = 0; gene < one->counts->genes; gene++) {
        const double *row = counts_row(one->counts, gene);
        if (row[one->sample] != row[other->sample]) {
            return row[one->sample] < row[other->sample] ? -1 : 1;
        }
    }
    return 0;
}

size_t *samples_by_content(arena *memory, const count_table *counts)
{
    count_column *columns = NEW(memory, count_column, counts->samples);
    for (size_t i = 0; i < counts->samples; i++) {
        columns[i] = (count_column){counts, i};
    }
    qsort(columns, counts->samples, sizeof *columns, compare_columns);
    size_t *order = NEW(memory, size_t, counts->samples);
    for (size_t i = 0; i < counts->samples; i++) {
        order[i] = columns[i].sample;
    }
    return order;
}

grouping grouping_by_content(arena *memory, const design *model, const count_table *counts)
{
    grouping layout = grouping_of_design(memory, model);
    const size_t *order = samples_by_content(memory, counts);
    size_t *next_place = COPY(memory, size_t, layout.starts, layout.groups);
    size_t *members = NEW(memory, size_t, layout.samples);
    for (size_t i = 0; i < layout.samples; i++) {
        const size_t group = model->group_of[order[i]];
        members[next_place[group]++] = order[i];
    }
    layout.members = members;
    return layout;
}

void grouping_gather(const grouping *layout, const double *values, double *grouped)
{
    gather_numbers(values, layout->members, layout->samples, grouped);
}

double grouping_log2_ratio(const grouping *layout, const double *grouped)
{
    const double first = mean_of(grouped, grouping_size(layout, 0));
    const double second = mean_of(grouped + layout->starts[1], grouping_size(layout, 1));
    if (first > 0 && second > 0) {
        return log2(second / first);
    }
    /* The stand-in stays below the other mean, so the sign is right for unequal groups too. */
    const double seen = first + second;
    if (seen == 0) {
        return 0;
    }
    const size_t empty_group = first > 0 ? 1 : 0;
    const double stand_in = 0.5 * fmin(1 / (double)grouping_size(layout, empty_group), seen);
    const double magnitude = log2(seen / stand_in);
    return empty_group == 1 ? -magnitude : magnitude;
}
