#include "analysis/enrichment/enrichment.h"

#include "analysis/enrichment/collection.h"
#include "analysis/enrichment/membership.h"
#include "io/gene_set_file.h"
#include "numeric/order.h"
#include "stats/testing/adjust.h"

const char *const enrichment_column_names[ENRICHMENT_COLUMNS] = {
    "gene_set", "genes", "direction", "observed", "expected", "pvalue", "padj", "description"};

/* A test of one direction. `either` takes the better of two. */
typedef struct {
    set_alternative direction;
    gene_marks marks;
} one_sided_test;

typedef struct {
    set_test test;
    one_sided_test sides[2];
    size_t side_count;
} prepared_test;

typedef struct {
    size_t set;
    set_alternative direction;
    set_outcome outcome;
} tested_set;

static status choose_alternative(const enrichment_settings *settings, const gene_evidence *tested,
                                 const sheet *genes, set_alternative *chosen, problem *why)
{
    *chosen = settings->alternative;
    if (*chosen == ALTERNATIVE_UNSET) {
        const bool has_sides = tested->has_one_direction && settings->test == TEST_MEAN_RANK;
        *chosen = has_sides ? ALTERNATIVE_EITHER : ALTERNATIVE_MIXED;
    }
    if (*chosen != ALTERNATIVE_MIXED && !tested->signs) {
        return BAD_INPUT(why, IN_FILE(genes->path),
                         "no one column, such as log2fc, gives the genes' directions, so "
                         "%salternative can only be "
                         "mixed",
                         settings->prefix);
    }
    return STATUS_OK;
}

static one_sided_test prepare_side(arena *memory, set_test test, set_alternative direction,
                                   const gene_evidence *tested, const membership *members)
{
    const size_t genes = members->background_count;
    double *values = NEW(memory, double, genes);
    for (size_t i = 0; i < genes; i++) {
        const size_t gene = members->background[i];
        const double sign = direction == ALTERNATIVE_MIXED ? 1
                            : direction == ALTERNATIVE_UP  ? tested->signs[gene]
                                                           : -tested->signs[gene];
        const bool counts = test == TEST_MEAN_RANK ? sign != 0 : sign > 0;
        values[i] = counts ? sign * tested->strengths[gene] : 0;
    }
    const double *marks = test == TEST_MEAN_RANK ? ranks_of(memory, values, genes) : values;
    return (one_sided_test){direction, marks_of(marks, genes)};
}

static prepared_test prepare(arena *memory, set_test test, set_alternative alternative,
                             const gene_evidence *tested, const membership *members)
{
    if (alternative != ALTERNATIVE_EITHER) {
        return (prepared_test){test, {prepare_side(memory, test, alternative, tested, members)}, 1};
    }
    return (prepared_test){test,
                           {prepare_side(memory, test, ALTERNATIVE_UP, tested, members),
                            prepare_side(memory, test, ALTERNATIVE_DOWN, tested, members)},
                           2};
}

static double called_genes(const prepared_test *prepared)
{
    return prepared->sides[0].marks.total + prepared->sides[1].marks.total;
}

static tested_set test_set(const prepared_test *prepared, const membership *members, size_t set)
{
    tested_set best = {.set = set};
    for (size_t i = 0; i < prepared->side_count; i++) {
        const one_sided_test *side = &prepared->sides[i];
        const set_outcome outcome = prepared->test == TEST_MEAN_RANK
                                        ? set_test_mean_rank(&side->marks, members->sets[set])
                                        : set_test_calls(&side->marks, members->sets[set]);
        if (i == 0 || outcome.pvalue < best.outcome.pvalue) {
            best.direction = side->direction;
            best.outcome = outcome;
        }
    }
    best.outcome.pvalue = fmin(1, (double)prepared->side_count * best.outcome.pvalue);
    return best;
}

static enrichment tabulate(arena *memory, const sheet *sets, const membership *members,
                           const tested_set *tested, size_t count)
{
    enrichment table = {.rows = count};
    enrichment_column *columns = table.columns;
    for (size_t column = 0; column < ENRICHMENT_COLUMNS; column++) {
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

static const char *describe_test(arena *memory, const prepared_test *prepared,
                                 set_alternative alternative, const gene_evidence *tested)
{
    const size_t genes = prepared->sides[0].marks.genes;
    const char *side = alternative_names[alternative];
    const char *signs = alternative == ALTERNATIVE_MIXED
                            ? ""
                            : text_format(memory, ", with the signs of %s", tested->signs_heading);
    if (prepared->test == TEST_MEAN_RANK) {
        return text_format(memory, "the mean-rank test (%s) ranks %zu genes by %s%s", side, genes,
                           tested->basis, signs);
    }
    return text_format(memory,
                       "over-representation (%s) counts %.0f of %zu genes as called at %s%s", side,
                       called_genes(prepared), genes, tested->basis, signs);
}

static const char *describe_outcome(arena *memory, const enrichment *found, size_t sets,
                                    const char *sizes)
{
    size_t significant = 0;
    for (size_t row = 0; row < found->rows; row++) {
        significant += found->columns[ENRICHED_PADJ].numbers[row] <= 0.05;
    }
    return text_format(memory,
                       "%zu of %zu sets have %s tested genes, and %zu of those have padj <= 0.05, "
                       "taking genes to be independent",
                       found->rows, sets, sizes, significant);
}

status enrichment_run(arena *memory, enrichment_input input, const enrichment_settings *settings,
                      enrichment *found, problem *why)
{
    gene_evidence tested;
    set_alternative alternative;
    membership members;
    TRY(evidence_read(memory, input.genes, settings, &tested, why));
    TRY(choose_alternative(settings, &tested, input.genes, &alternative, why));
    const set_collection all =
        collection_join(memory, input.sets, input.set_files, input.genes, input.map);
    const sheet *sets = &all.sets;
    TRY(membership_find(memory, &tested, sets, input.map, settings, &members, why));
    const prepared_test prepared = prepare(memory, settings->test, alternative, &tested, &members);

    tested_set *outcomes = NEW(memory, tested_set, sets->rows);
    size_t count = 0;
    for (size_t set = 0; set < sets->rows; set++) {
        const size_t size = members.sets[set].count;
        if (size >= settings->min_size && size <= settings->max_size) {
            outcomes[count++] = test_set(&prepared, &members, set);
        }
    }
    const char *sizes = describe_sizes(memory, settings, &tested);
    if (count == 0) {
        return BAD_INPUT(why, NOWHERE,
                         "no set has %s tested genes: %s. Change %smin-size or %smax-size, or "
                         "check the identifiers: %s",
                         sizes, members.summary, settings->prefix, settings->prefix,
                         members.examples);
    }
    *found = tabulate(memory, sets, &members, outcomes, count);
    const char *const notes[] = {members.summary,
                                 describe_test(memory, &prepared, alternative, &tested),
                                 describe_outcome(memory, found, sets->rows, sizes)};
    found->notes = all.notes;
    found->note_count = all.note_count;
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        APPEND(memory, const char *, found->notes, found->note_count, notes[i]);
    }
    return STATUS_OK;
}
