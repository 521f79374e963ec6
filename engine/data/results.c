#include "data/results.h"

#include "base/text.h"

#include "numeric/order.h"

#include <stddef.h>
#include <string.h>

#define DESCRIBE_COLUMN(column, ...)                                                               \
    {.name = #column, .field = offsetof(gene_results, column), __VA_ARGS__},
const standard_column standard_columns[STANDARD_COLUMN_COUNT] = {STANDARD_COLUMNS(DESCRIBE_COLUMN)};

double *missing_values(arena *memory, size_t count)
{
    double *values = NEW_UNSET(memory, double, count);
    for (size_t i = 0; i < count; i++) {
        values[i] = NOT_AVAILABLE;
    }
    return values;
}

bool all_missing(const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!isnan(values[i])) {
            return false;
        }
    }
    return true;
}

gene_results results_new(arena *memory, size_t genes)
{
    gene_results results = {.genes = genes, .status = NEW(memory, const char *, genes)};
#define START_COLUMN(column, ...) results.column = missing_values(memory, genes);
    STANDARD_COLUMNS(START_COLUMN)
    return results;
}

double *results_standard(const gene_results *results, size_t column)
{
    const void *field = (const char *)results + standard_columns[column].field;
    return *(double *const *)field;
}

double *results_add_column(arena *memory, gene_results *results, const char *name)
{
    const result_column added = {name, missing_values(memory, results->genes)};
    APPEND(memory, result_column, results->extras, results->extra_count, added);
    return added.values;
}

const double *results_add_copy(arena *memory, gene_results *results, const char *name,
                               const double *values, double otherwise)
{
    double *column = results_add_column(memory, results, name);
    for (size_t gene = 0; gene < results->genes; gene++) {
        column[gene] = values ? values[gene] : otherwise;
    }
    return column;
}

double *results_column(const gene_results *results, const char *name)
{
    for (size_t i = 0; i < results->extra_count; i++) {
        if (text_equal(results->extras[i].name, name)) {
            return results->extras[i].values;
        }
    }
    return NULL;
}

size_t *results_ranking(arena *memory, const gene_results *results)
{
    double *keys = NEW(memory, double, results->genes);
    for (size_t gene = 0; gene < results->genes; gene++) {
        keys[gene] = results->status[gene] ? HUGE_VAL : -results->score[gene];
    }
    return order_of(memory, keys, results->genes);
}

static void spread_column(const double *some, const size_t *positions, size_t count, double *all)
{
    for (size_t i = 0; i < count; i++) {
        all[positions[i]] = some[i];
    }
}

gene_results results_spread(arena *memory, const gene_results *some, const size_t *positions,
                            size_t genes, const char *status_of_rest)
{
    gene_results all = results_new(memory, genes);
    all.has_own_fdr = some->has_own_fdr;
    all.cutoffs = some->cutoffs;
    all.cutoff_count = some->cutoff_count;
    all.profiles = some->profiles;
    all.profile_count = some->profile_count;
    for (size_t gene = 0; gene < genes; gene++) {
        all.status[gene] = status_of_rest;
    }
    for (size_t i = 0; i < some->genes; i++) {
        all.status[positions[i]] = some->status[i];
    }
    for (size_t column = 0; column < STANDARD_COLUMN_COUNT; column++) {
        spread_column(results_standard(some, column), positions, some->genes,
                      results_standard(&all, column));
    }
    for (size_t column = 0; column < some->extra_count; column++) {
        const result_column *extra = &some->extras[column];
        spread_column(extra->values, positions, some->genes,
                      results_add_column(memory, &all, extra->name));
    }
    return all;
}

gene_results results_stack(arena *memory, const gene_results *parts, size_t count)
{
    gene_results all = *parts;
    for (size_t i = 1; i < count; i++) {
        all.genes += parts[i].genes;
    }
    all.extras = NULL;
    all.extra_count = 0;
    all.status = NEW(memory, const char *, all.genes);
#define RENEW_COLUMN(column, ...) all.column = NEW_UNSET(memory, double, all.genes);
    STANDARD_COLUMNS(RENEW_COLUMN)
    for (size_t i = 0, first = 0; i < count; first += parts[i++].genes) {
        const gene_results *own = &parts[i];
        const size_t bytes = own->genes * sizeof(double);
        memcpy(all.status + first, own->status, own->genes * sizeof *own->status);
        for (size_t column = 0; column < STANDARD_COLUMN_COUNT; column++) {
            memcpy(results_standard(&all, column) + first, results_standard(own, column), bytes);
        }
        for (size_t column = 0; column < own->extra_count; column++) {
            const result_column *extra = &own->extras[column];
            double *values = results_column(&all, extra->name);
            values = values ? values : results_add_column(memory, &all, extra->name);
            memcpy(values + first, extra->values, bytes);
        }
    }
    return all;
}
