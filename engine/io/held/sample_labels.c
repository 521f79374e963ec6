#include "io/held/sample_labels.h"

#include "data/name_index.h"
#include "io/counts/count_headings.h"
#include "io/held/labels.h"

#include <ctype.h>
#include <fnmatch.h>

typedef struct {
    arena *memory;
    const debench_table *samples;
    const char **names; /* of the counts' columns that may be samples */
    size_t count;
    name_index known; /* those names, as R would read them */
} pairing;

/* R's read.delim renames the counts' columns, so that the sample 101-a is X101.a. */
static const char *as_r_reads(arena *memory, const char *name)
{
    char *read = text_format(memory, "%s%s", isdigit((unsigned char)*name) ? "X" : "", name);
    for (char *c = read; *c; c++) {
        *c = *c == ' ' || (*c != '_' && ispunct((unsigned char)*c)) ? '.' : *c;
    }
    return read;
}

/* Which of the counts' samples it names, or their count. */
static size_t sample_named(const pairing *pair, const char *name)
{
    const size_t *positions = NULL;
    return name_index_find(&pair->known, as_r_reads(pair->memory, name), &positions) > 0
               ? *positions
               : pair->count;
}

static const char **names_in(const pairing *pair, const debench_column *column)
{
    return column_names(pair->memory, column, pair->samples->rows);
}

static size_t count_known(const pairing *pair, const char *const *names)
{
    size_t known = 0;
    for (size_t i = 0; i < pair->samples->rows; i++) {
        known += sample_named(pair, names[i]) < pair->count;
    }
    return known;
}

static bool is_headed_as_names(const debench_column *column)
{
    static const char *const headings[] = {"sample", "sample_id", "sample_name"};
    return heading_find(column_heading(column), headings, COUNT_OF(headings)) < COUNT_OF(headings);
}

static bool could_name_samples(const pairing *pair, const debench_column *column)
{
    static const char date[] = "[12][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]*";
    const char **names = names_in(pair, column);
    const bool are_words = column->texts && fnmatch(date, *names, 0) != 0;
    return is_headed_as_names(column) || ((are_words || count_known(pair, names) > 0) &&
                                          !name_repeated(pair->memory, names, pair->samples->rows));
}

/* The numbers that pandas makes up may meet some names by chance. */
static bool numbers_name_samples(const pairing *pair, const debench_column *labels)
{
    bool are_made_up = true;
    for (size_t i = 0; i < pair->samples->rows; i++) {
        are_made_up &= labels->numbers[i] == (double)i;
    }
    return count_known(pair, names_in(pair, labels)) >= (are_made_up ? pair->samples->rows : 1);
}

/* Otherwise the sheet was most likely given its labels by position, while in another order. */
static status check_agreement(const pairing *pair, const char *const *labels,
                              const debench_column *column, problem *why)
{
    const char **names = names_in(pair, column);
    for (size_t i = 0; i < pair->samples->rows; i++) {
        const size_t one = sample_named(pair, labels[i]);
        const size_t other = sample_named(pair, names[i]);
        if (one != other && one < pair->count && other < pair->count) {
            return BAD_INPUT(
                why, IN_FILE(pair->samples->name),
                "the row '%s' has %s = '%s', which is another column of the counts; "
                "mend the rows' labels, or rename '%s' if it does not name the samples",
                labels[i], column->name, names[i], column->name);
        }
    }
    return STATUS_OK;
}

static status check_one_row_each(const pairing *pair, size_t genes, problem *why)
{
    const size_t rows = pair->samples->rows;
    return rows == pair->count
               ? STATUS_OK
               : BAD_INPUT(why, NOWHERE,
                           "the counts have %zu columns, but there are %zu samples, with no names "
                           "to match them by%s",
                           pair->count, rows,
                           rows == genes ? "; the genes must be in the rows" : "");
}

/* Sets `names` to what must be added to the sheet, or to NULL. */
static status name_rows(const pairing *pair, size_t genes, const char ***names, const char **remark,
                        problem *why)
{
    const debench_table *samples = pair->samples;
    const debench_column *labels = table_labels(samples);
    const bool is_labelled = labels && labels->texts;
    bool names_itself = pair->count == 0;
    *names = is_labelled ? names_in(pair, labels) : NULL;
    for (size_t i = labels != NULL; i < samples->column_count; i++) {
        const debench_column *column = &samples->columns[i];
        TRY(is_labelled && is_headed_as_names(column) ? check_agreement(pair, *names, column, why)
                                                      : STATUS_OK);
        names_itself = names_itself || (!is_labelled && could_name_samples(pair, column));
    }
    if (is_labelled || names_itself) {
        return STATUS_OK;
    }
    if (labels && numbers_name_samples(pair, labels)) {
        *names = names_in(pair, labels);
        return STATUS_OK;
    }
    *names = pair->names;
    *remark = "the samples have no names, so they are taken in the order of the counts' columns";
    return check_one_row_each(pair, genes, why);
}

/* By the sheet, which may be NULL, or else by number. */
static const char **name_columns(const pairing *pair, debench_table *counts)
{
    const char **names = NULL;
    for (size_t i = 0; pair->samples && !names && i < pair->samples->column_count; i++) {
        const debench_column *column = &pair->samples->columns[i];
        if (column == table_labels(pair->samples) ? !column->numbers : is_headed_as_names(column)) {
            names = names_in(pair, column);
            names = name_repeated(pair->memory, names, pair->count) ? NULL : names;
        }
    }
    debench_column *named = COPY(pair->memory, debench_column, counts->columns, pair->count + 1);
    for (size_t i = 0; i < pair->count; i++) {
        named[i + 1].name = pair->names[i] =
            names ? names[i] : text_format(pair->memory, "sample%zu", i + 1);
    }
    counts->columns = named;
    return pair->names;
}

/* `names` may be NULL, and are not added if a column has them already. */
static debench_table with_names(const pairing *pair, const char *const *names)
{
    const debench_table *samples = pair->samples;
    const char *heading = "sample";
    for (size_t i = table_labels(samples) != NULL; names && i < samples->column_count; i++) {
        const char **own = names_in(pair, &samples->columns[i]);
        size_t equal = 0;
        while (equal < samples->rows && text_equal(own[equal], names[equal])) {
            equal++;
        }
        names = equal < samples->rows ? names : NULL;
        if (text_equal_ignoring_case(column_heading(&samples->columns[i]), heading)) {
            heading = "row names";
        }
    }
    return table_named_by(pair->memory, samples, heading, names);
}

/* Then a column called GC or Index is a sample too. Text or lengths show that it is otherwise. */
static bool has_row_for_each_column(const debench_table *counts, const debench_table *samples)
{
    bool has_each = samples->rows + 1 == counts->column_count;
    for (size_t i = 1; i < counts->column_count; i++) {
        const debench_column *column = &counts->columns[i];
        has_each &= column->numbers && !text_equal_ignoring_case(column_heading(column), "length");
    }
    return has_each;
}

status sample_labels_match(arena *memory, debench_table *counts, debench_table *samples,
                           const char **remark, problem *why)
{
    const size_t columns = counts ? counts->column_count : 0;
    const size_t genes = counts ? counts->rows : 0;
    pairing pair = {memory, samples, .names = NEW(memory, const char *, columns)};
    const char **as_read = NEW(memory, const char *, columns);
    const bool takes_all = counts && samples && has_row_for_each_column(counts, samples);
    bool are_named = columns < 2;
    for (size_t i = 1; i < columns; i++) {
        const char *heading = column_heading(&counts->columns[i]);
        are_named |= *heading || counts->columns[i].texts;
        if (counts->columns[i].numbers &&
            (takes_all || !*heading || !heading_is_annotation(heading))) {
            as_read[pair.count] = as_r_reads(memory, heading);
            pair.names[pair.count++] = heading;
        }
    }
    pair.known = name_index_new(memory, as_read, pair.count);
    const char **names = NULL;
    if (!are_named) {
        TRY(samples ? check_one_row_each(&pair, genes, why) : STATUS_OK);
        names = name_columns(&pair, counts);
    }
    if (!samples) {
        return STATUS_OK;
    }
    if (are_named) {
        TRY(name_rows(&pair, genes, &names, remark, why));
    } else {
        *remark =
            "the counts' columns have no names, so they are taken in the order of the samples";
    }
    *samples = with_names(&pair, names);
    return STATUS_OK;
}
