#include "analysis/enrichment/enrichment.h"

#include "analysis/enrichment/collection.h"
#include "analysis/enrichment/set_testing.h"
#include "io/gene_set_file.h"
#include "numeric/order.h"
#include "stats/testing/adjust.h"

const char *const enrichment_column_names[ALL_ENRICHMENT_COLUMNS] = {
    "gene_set", "genes",       "direction", "observed",      "expected",    "pvalue",
    "padj",     "description", "log2fc",    "pvalue_change", "pvalue_rank", "correlation"};

static status choose_alternative(const gene_evidence *tested, enrichment_settings *settings,
                                 problem *why)
{
    if (settings->alternative == ALTERNATIVE_UNSET) {
        const bool has_sides = set_test_needs_samples(settings->test) ||
                               (tested->has_one_direction && settings->test == TEST_MEAN_RANK);
        settings->alternative = has_sides ? ALTERNATIVE_EITHER : ALTERNATIVE_MIXED;
    }
    if (settings->alternative != ALTERNATIVE_MIXED && !tested->signs) {
        return BAD_INPUT(why, IN_FILE(tested->path),
                         "no one column, such as log2fc, gives the genes' directions, so "
                         "%salternative can only be mixed",
                         settings->prefix);
    }
    return STATUS_OK;
}

static void drop_idle_columns(const enrichment_settings *settings, enrichment_column *columns)
{
    if (settings->source != SETS_ON_COUNTS) {
        columns[ENRICHED_LOG2FC].numbers = NULL;
    }
    if (settings->test != TEST_BOTH) {
        columns[ENRICHED_PVALUE_CHANGE].numbers = columns[ENRICHED_PVALUE_RANK].numbers = NULL;
    }
    if (settings->test != TEST_CAMERA) {
        columns[ENRICHED_CORRELATION].numbers = NULL;
    }
}

static enrichment tabulate(arena *memory, const sheet *sets, const membership *members,
                           const tested_set *tested, size_t count)
{
    enrichment table = {.rows = count};
    enrichment_column *columns = table.columns;
    for (size_t column = 0; column < ALL_ENRICHMENT_COLUMNS; column++) {
        if (column == ENRICHED_SET || column == ENRICHED_DIRECTION ||
            column == ENRICHED_DESCRIPTION) {
            columns[column].texts = NEW(memory, const char *, count);
        } else {
            columns[column].numbers = NEW(memory, double, count);
        }
    }
    double *pvalues = NEW(memory, double, count);
    for (size_t i = 0; i < count; i++) {
        pvalues[i] = tested[i].outcome.pvalue;
    }
    const size_t *order = order_of(memory, pvalues, count);
    for (size_t row = 0; row < count; row++) {
        const tested_set *own = &tested[order[row]];
        columns[ENRICHED_SET].texts[row] = sheet_field(sets, own->set, SET_NAME);
        columns[ENRICHED_GENES].numbers[row] = (double)members->sets[own->set].count;
        columns[ENRICHED_DIRECTION].texts[row] = alternative_names[own->direction];
        columns[ENRICHED_OBSERVED].numbers[row] = own->outcome.observed;
        columns[ENRICHED_EXPECTED].numbers[row] = own->outcome.expected;
        columns[ENRICHED_PVALUE].numbers[row] = own->outcome.pvalue;
        columns[ENRICHED_DESCRIPTION].texts[row] = sheet_field(sets, own->set, SET_DESCRIPTION);
        columns[ENRICHED_LOG2FC].numbers[row] = own->log2fc;
        columns[ENRICHED_PVALUE_CHANGE].numbers[row] = own->pvalue_change;
        columns[ENRICHED_PVALUE_RANK].numbers[row] = own->pvalue_rank;
        columns[ENRICHED_CORRELATION].numbers[row] = own->correlation;
    }
    adjust_benjamini_hochberg(columns[ENRICHED_PVALUE].numbers, count,
                              columns[ENRICHED_PADJ].numbers);
    return table;
}

static const char *describe_sizes(arena *memory, const enrichment_settings *settings,
                                  const gene_evidence *tested)
{
    return settings->max_size < tested->genes
               ? text_format(memory, "%zu to %zu", settings->min_size, settings->max_size)
               : text_format(memory, "%zu or more", settings->min_size);
}

static const char *describe_outcome(arena *memory, const enrichment *found, size_t sets,
                                    const char *sizes, set_test test)
{
    size_t significant = 0;
    for (size_t row = 0; row < found->rows; row++) {
        significant += found->columns[ENRICHED_PADJ].numbers[row] <= 0.05;
    }
    return text_format(memory,
                       "%zu of %zu sets have %s tested genes, and %zu of those have padj <= 0.05%s",
                       found->rows, sets, sizes, significant,
                       set_test_needs_samples(test) ? "" : ", taking genes to be independent");
}

status enrichment_run(arena *memory, const gene_evidence *tested, set_files input,
                      const enrichment_settings *settings, enrichment *found, problem *why)
{
    enrichment_settings chosen = *settings;
    membership members;
    TRY(choose_alternative(tested, &chosen, why));
    const set_collection all = collection_join(memory, input.sets, input.count, tested, input.map);
    const sheet *sets = &all.sets;
    TRY(membership_find(memory, tested, sets, input.map, settings, &members, why));

    tested_set *outcomes = NEW(memory, tested_set, sets->rows);
    size_t count = 0;
    for (size_t set = 0; set < sets->rows; set++) {
        const size_t size = members.sets[set].count;
        if (size >= settings->min_size && size <= settings->max_size) {
            outcomes[count++].set = set;
        }
    }
    const char *sizes = describe_sizes(memory, settings, tested);
    if (count == 0) {
        return BAD_INPUT(why, NOWHERE,
                         "no set has %s tested genes: %s. Check the identifiers: %s. Other "
                         "sizes take enrich's %smin-size and %smax-size",
                         sizes, members.summary, members.examples, settings->prefix,
                         settings->prefix);
    }
    const char *test = sets_test(memory, &chosen, tested, &members, outcomes, count);
    *found = tabulate(memory, sets, &members, outcomes, count);
    drop_idle_columns(settings, found->columns);
    const char *const notes[] = {
        members.summary, test, describe_outcome(memory, found, sets->rows, sizes, settings->test)};
    found->matched = members.summary;
    found->notes = all.notes;
    found->note_count = all.note_count;
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        APPEND(memory, const char *, found->notes, found->note_count, notes[i]);
    }
    return STATUS_OK;
}
