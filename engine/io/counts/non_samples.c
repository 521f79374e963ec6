#include "io/counts/non_samples.h"

#include "io/counts/foreign_columns.h"

#include <ctype.h>
#include <string.h>

enum {
    FEWEST_GENES = 10,    /* in fewer, columns could agree by chance */
    MOST_FOR_GROUPS = 64, /* of more columns, only a sum of all is looked for */
    MOST_FOR_COPIES = 1000,
    LAGS = 8 /* each gene is compared with so many before it */
};

typedef struct {
    count_column *column;
    double total;
    double fractional; /* a share of the values above 0 */
} candidate;

/* The columns that may still be samples. */
typedef struct {
    const count_file *file;
    candidate *items;
    size_t count;
    size_t top_gene; /* has most reads, so it is the first that two columns are compared in */
} candidates;

static double value_of(const candidates *left, size_t gene, size_t item)
{
    return count_file_value(left->file, gene, left->items[item].column->position);
}

static candidates list_candidates(arena *memory, count_file *file)
{
    candidates left = {.file = file, .items = NEW(memory, candidate, file->column_count)};
    for (size_t i = 0; i < file->column_count; i++) {
        if (!file->columns[i].is_annotation && !file->columns[i].fault) {
            left.items[left.count++].column = &file->columns[i];
        }
    }
    double *positive = NEW(memory, double, left.count);
    double most = 0;
    for (size_t gene = 0; gene < file->genes; gene++) {
        double least = HUGE_VAL;
        for (size_t i = 0; i < left.count; i++) {
            const double number = value_of(&left, gene, i);
            left.items[i].total += number;
            left.items[i].fractional += number != (double)(int64_t)number;
            positive[i] += number > 0;
            least = number < least ? number : least;
        }
        left.top_gene = least > most ? gene : left.top_gene;
        most = fmax(most, least);
    }
    for (size_t i = 0; i < left.count; i++) {
        left.items[i].fractional /= fmax(positive[i], 1);
    }
    return left;
}

static void mark(candidates *left, size_t item, const char *remark)
{
    left->items[item].column->is_annotation = true;
    left->items[item].column->remark = remark;
    left->count--;
    memmove(left->items + item, left->items + item + 1, (left->count - item) * sizeof(candidate));
}

/* Whether a column is `factor` times the sum of those from `first` to before `end`, but for
 * rounding. */
static bool is_made_of(const candidates *left, size_t item, size_t first, size_t end, double factor)
{
    const size_t genes = left->file->genes;
    size_t telling = 0;
    for (size_t turn = 0; turn < genes; turn++) {
        const size_t gene = (left->top_gene + turn) % genes;
        double made = 0;
        for (size_t i = first; i < end; i++) {
            made += factor * value_of(left, gene, i);
        }
        if (fabs(value_of(left, gene, item) - made) > 0.51 + 1e-5 * made) {
            return false;
        }
        telling += made >= 5;
    }
    return telling >= FEWEST_GENES;
}

static bool summarises(const candidates *left, size_t item, size_t first, size_t end)
{
    /* The mean of equal columns is a copy of them, and for the caller to refuse. */
    return end >= first + 2 && (item < first || item >= end) &&
           left->items[item].total != left->items[first].total &&
           (is_made_of(left, item, first, end, 1) ||
            is_made_of(left, item, first, end, 1 / (double)(end - first)));
}

static bool is_summary(const candidates *left, size_t item)
{
    if (left->count > MOST_FOR_GROUPS) {
        const size_t edge = 4;
        return (item < edge && summarises(left, item, item + 1, left->count)) ||
               (item + edge >= left->count && summarises(left, item, 0, item));
    }
    for (size_t first = 0; first < left->count; first++) {
        for (size_t end = first + 2; end <= left->count; end++) {
            if (summarises(left, item, first, end)) {
                return true;
            }
        }
    }
    return false;
}

static double distance_from_million(const candidate *column)
{
    return fabs(log(column->total / 1e6));
}

/* Whether two columns put the genes in one order, as no two samples do. */
static bool rise_together(const candidates *left, size_t first, size_t second)
{
    const size_t genes = left->file->genes;
    size_t telling = 0;
    for (size_t lag = 1; lag <= LAGS; lag++) {
        for (size_t gene = lag; gene < genes; gene++) {
            const double together =
                (value_of(left, gene, first) - value_of(left, gene - lag, first)) *
                (value_of(left, gene, second) - value_of(left, gene - lag, second));
            if (together < 0) {
                return false;
            }
            telling += together > 0;
        }
    }
    return telling >= (size_t)LAGS * 2 * FEWEST_GENES;
}

/* Values per million, logs and normalised counts keep the order of their sample's counts. So may
 * the columns of a table that was made up, which is why the copy must show itself in some other
 * way. */
static bool is_copy_of(const candidates *left, size_t item, size_t source)
{
    const candidate *own = &left->items[item];
    const candidate *other = &left->items[source];
    const char *match = strstr(own->column->name, other->column->name);
    const bool is_named_after =
        match && !isalnum((unsigned char)match[strlen(other->column->name)]);
    const bool gained_fractions = own->fractional > 0.5 && other->fractional == 0;
    const bool is_nearer_million =
        distance_from_million(own) < fmin(log(2), distance_from_million(other));
    if (own->total == other->total || (own->fractional == 0 && other->fractional > 0.5)) {
        return false;
    }
    /* FPKM does not keep the order. */
    return (is_named_after && gained_fractions) ||
           ((is_named_after || gained_fractions || is_nearer_million) &&
            rise_together(left, item, source));
}

static bool is_scaled_copy(const candidates *left, size_t item)
{
    const candidate *own = &left->items[item];
    size_t of_other_depth = 0;
    for (size_t i = 0; i < left->count; i++) {
        of_other_depth += distance_from_million(&left->items[i]) > log(2);
        if (i != item && is_copy_of(left, item, i)) {
            return true;
        }
    }
    const bool is_tpm = own->fractional > 0.5 && distance_from_million(own) < 2e-4;
    return is_tpm && of_other_depth >= 2;
}

/* Taking one out may show another, as a group's sums hide the sum of all. */
static void mark_all(candidates *left, bool (*is_one)(const candidates *left, size_t item),
                     const char *remark)
{
    for (size_t before = 0; before != left->count;) {
        before = left->count;
        for (size_t item = left->count; item-- > 0;) {
            if (is_one(left, item)) {
                mark(left, item, remark);
            }
        }
    }
}

/* Annotations stand before or after the samples. If one seems to stand among samples that are
 * unlike each other, it is just the most unlike of them, and none can be judged. */
static void mark_foreign(arena *memory, candidates *left)
{
    size_t *positions = NEW(memory, size_t, left->count);
    for (size_t i = 0; i < left->count; i++) {
        positions[i] = left->items[i].column->position;
    }
    const column_likeness *judged =
        foreign_columns_find(memory, left->file, positions, left->count);
    if (!judged) {
        return;
    }
    size_t first = 0;
    size_t end = left->count;
    while (first < end && judged[first] == COLUMN_FOREIGN) {
        first++;
    }
    while (end > first && judged[end - 1] == COLUMN_FOREIGN) {
        end--;
    }
    bool has_foreign = false;
    bool has_distant = false;
    for (size_t item = first; item < end; item++) {
        has_foreign |= judged[item] == COLUMN_FOREIGN;
        has_distant |= judged[item] == COLUMN_DISTANT;
    }
    if (has_foreign && has_distant) {
        return;
    }
    for (size_t item = left->count; item-- > 0;) {
        if (judged[item] == COLUMN_FOREIGN) {
            mark(left, item, "of numbers that do not follow the genes' expression");
        }
    }
}

void count_file_mark_non_samples(arena *memory, count_file *file)
{
    if (file->genes < FEWEST_GENES) {
        return;
    }
    candidates left = list_candidates(memory, file);
    mark_foreign(memory, &left);
    if (left.count <= MOST_FOR_COPIES) {
        mark_all(&left, is_scaled_copy, "of values computed from the counts");
    }
    mark_all(&left, is_summary, "of sums or means of the others");
}
