#include "io/row_numbers.h"

#include "data/field.h"
#include "data/name_index.h"

enum {
    FEWEST_TO_TELL = 10,
    MOST_FILTERED = 20, /* a filter leaves at least one row in this many, unless the table had */
    FEW_ROWS = 100000   /* no more rows than a genome has genes */
};

bool fields_number_rows(arena *memory, const char *const *fields, size_t count)
{
    const size_t limit = MOST_FILTERED * count > FEW_ROWS ? MOST_FILTERED * count : FEW_ROWS;
    double first = 0;
    if (count == 0 || !text_to_number(fields[0], &first)) {
        return false;
    }
    bool *is_seen = NEW(memory, bool, limit);
    bool counts_up = first <= 1;
    double least = first;
    double largest = first;
    for (size_t i = 0; i < count; i++) {
        double number = 0;
        if (!text_to_number(fields[i], &number) || number < 0 || number >= (double)limit ||
            number != floor(number) || is_seen[(size_t)number]) {
            return false;
        }
        is_seen[(size_t)number] = true;
        least = fmin(least, number);
        largest = fmax(largest, number);
        counts_up &= number == first + (double)i;
    }
    return counts_up || (count >= FEWEST_TO_TELL && 5 * least < largest);
}

bool fields_tell_rows_apart(arena *memory, const char *const *fields, size_t count)
{
    const name_index alike = name_index_new(memory, fields, count);
    size_t present = 0;
    size_t different = 0;
    for (size_t i = 0; i < count; i++) {
        const char *field = fields[alike.order[i]];
        if (!field_is_missing(field)) {
            present++;
            different += i == 0 || !text_equal(field, fields[alike.order[i - 1]]);
        }
    }
    return 10 * present > count && 10 * different >= 9 * present;
}
