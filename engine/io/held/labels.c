#include "io/held/labels.h"

#include "data/name_index.h"
#include "io/counts/count_headings.h"

#include <math.h>
#include <strings.h>

const debench_column *table_labels(const debench_table *table)
{
    return table->column_count == 0 || *column_heading(table->columns) ? NULL : table->columns;
}

/* `moved` is the column that the names came from, or NULL. */
static debench_table with_first_column(arena *memory, const debench_table *table,
                                       debench_column first, const debench_column *moved)
{
    frame built = {memory, .table = {.name = table->name, .rows = table->rows}};
    if (first.texts) {
        frame_add(&built, first);
    }
    for (size_t i = table_labels(table) != NULL; i < table->column_count; i++) {
        if (&table->columns[i] != moved) {
            frame_add(&built, table->columns[i]);
        }
    }
    return built.table;
}

debench_table table_named_by(arena *memory, const debench_table *table, const char *heading,
                             const char *const *names)
{
    return with_first_column(memory, table, (debench_column){heading, .texts = names}, NULL);
}

static debench_table with_genes_of(arena *memory, const debench_table *table,
                                   const debench_column *column)
{
    const debench_column genes = {"gene", .texts = column_names(memory, column, table->rows)};
    return with_first_column(memory, table, genes, column);
}

static bool has_gene_column(const debench_table *table)
{
    bool found = false;
    for (size_t i = 0; i < table->column_count; i++) {
        found |= text_equal_ignoring_case(column_heading(&table->columns[i]), "gene");
    }
    return found;
}

debench_table labels_as_genes(arena *memory, const debench_table *table)
{
    const debench_column *labels = has_gene_column(table) ? NULL : table_labels(table);
    return table_named_by(memory, table, "gene", labels ? labels->texts : NULL);
}

/* Numbers name genes under a heading that says so. A sample may be called GeneKO or X too, but its
 * counts repeat. */
static bool is_headed_as_genes(arena *memory, const debench_column *column, size_t rows)
{
    static const char *const sure[] = {"entrez", "entrez_id", "entrez_gene", "entrez_gene_id"};
    static const char *const likely[] = {"X", "index", "...1", "Unnamed: 0"};
    const char *heading = column_heading(column);
    if (heading_is_gene_id(heading) ||
        heading_find(heading, sure, COUNT_OF(sure)) < COUNT_OF(sure)) {
        return true;
    }
    const bool is_likely = strncasecmp(heading, "gene", 4) == 0 ||
                           strncasecmp(heading, "entrez", 6) == 0 ||
                           text_find(heading, likely, COUNT_OF(likely)) < COUNT_OF(likely);
    return is_likely && column->numbers &&
           !name_repeated(memory, column_names(memory, column, rows), rows);
}

debench_table labels_of_counts(arena *memory, const debench_table *counts)
{
    const debench_column *labels = table_labels(counts);
    const debench_column *first = counts->columns + (labels && labels->numbers);
    const debench_column *end = counts->columns + counts->column_count;
    for (const debench_column *column = first; column < end; column++) {
        if ((column == first && column->texts) ||
            is_headed_as_genes(memory, column, counts->rows)) {
            return with_genes_of(memory, counts, column);
        }
    }
    for (const debench_column *column = first; column < end; column++) {
        if (column->texts) {
            return with_genes_of(memory, counts, column);
        }
    }
    if (labels) {
        return with_genes_of(memory, counts, labels);
    }
    const char **numbers = NEW(memory, const char *, counts->rows);
    for (size_t i = 0; i < counts->rows; i++) {
        numbers[i] = text_format(memory, "%zu", i + 1);
    }
    return table_named_by(memory, counts, "gene", numbers);
}

static bool names_a_gene(arena *memory, const debench_column *column, size_t rows,
                         const char *const *genes, size_t count)
{
    if (!column->texts && !is_headed_as_genes(memory, column, rows)) {
        return false;
    }
    const name_index known = name_index_new(memory, genes, count);
    const char **names = column_names(memory, column, rows);
    const size_t *positions = NULL;
    size_t row = 0;
    while (row < rows && name_index_find(&known, names[row], &positions) == 0) {
        row++;
    }
    return row < rows;
}

/* A sorted table remembers its rows' places, which count from 0 or 1. NULL if they are no places.
 */
static const char **genes_at_places(arena *memory, const double *places, const char *const *genes,
                                    size_t count)
{
    double first = 1;
    for (size_t i = 0; i < count; i++) {
        first = places[i] == 0 ? 0 : first;
    }
    const char **placed = NEW(memory, const char *, count);
    for (size_t i = 0; i < count; i++) {
        const double place = places[i] - first;
        if (!(place >= 0 && place < (double)count)) {
            return NULL;
        }
        placed[i] = genes[(size_t)place];
    }
    return placed;
}

status labels_of_answer(arena *memory, const char *const *genes, size_t count,
                        debench_table *answer, problem *why)
{
    const debench_column *labels = table_labels(answer);
    *answer = labels_as_genes(memory, answer);
    if (has_gene_column(answer)) {
        return STATUS_OK;
    }
    for (size_t i = 0; i < answer->column_count; i++) {
        if (names_a_gene(memory, &answer->columns[i], answer->rows, genes, count)) {
            *answer = with_genes_of(memory, answer, &answer->columns[i]);
            return STATUS_OK;
        }
    }
    if (answer->rows == count && labels) {
        genes = genes_at_places(memory, labels->numbers, genes, count);
    }
    if (answer->rows != count || !genes) {
        return BAD_INPUT(why, IN_FILE(answer->name),
                         "it has %zu values for %zu genes, and does not name them", answer->rows,
                         count);
    }
    *answer = table_named_by(memory, answer, "gene", genes);
    return STATUS_OK;
}
