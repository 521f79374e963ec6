#include "simulators/real/reference.h"

#include "data/field.h"
#include "design/covariate.h"
#include "io/sheet_file.h"

typedef enum {
    CLASS_UNKNOWN,
    CLASS_NULL,
    CLASS_UP,
    CLASS_DOWN
} effect_class;

typedef struct {
    const double *log2fc;
    name_index genes;
    double de_above;
    double null_below;
} assay_list;

status reference_check_options(const options *given, problem *why)
{
    static const option_spec declared[] = {REFERENCE_OPTIONS};
    for (size_t i = 0; !options_get(given, "reference")->given && i < COUNT_OF(declared); i++) {
        const option *detail = options_get(given, declared[i].name);
        if (detail->given) {
            return BAD_INPUT(why, detail->at, "'%s' needs 'reference', a table of fold changes",
                             declared[i].name);
        }
    }
    const option *null_below = options_get(given, "null_below");
    if (null_below->number > options_number(given, "de_above")) {
        return BAD_INPUT(why, null_below->at, "null_below (%g) must not exceed de_above (%g)",
                         null_below->number, options_number(given, "de_above"));
    }
    return STATUS_OK;
}

/* The rows that have a gene and a fold change, and that `reference_within` keeps. */
static status read_rows(arena *memory, const options *given, sheet *kept, problem *why)
{
    const option *named = options_get(given, "reference_column");
    const value *within = options_get(given, "reference_within")->written;
    sheet table;
    size_t column = 0;
    TRY(sheet_read(memory, options_get(given, "reference")->path,
                   (const char *const[]){"gene", "gene_id", NULL}, &table, why));
    TRY(sheet_find_column(memory, &table, named->text, named->at, &column, why));
    size_t *rows = NEW(memory, size_t, table.rows);
    size_t count = 0;
    for (size_t i = 0; i < table.rows; i++) {
        if (!field_is_missing(sheet_name(&table, i)) &&
            !field_is_missing(sheet_field(&table, i, column))) {
            rows[count++] = i;
        }
    }
    for (size_t i = 0; within && i < within->count; i++) {
        const value_entry rule = within->entries[i];
        TRY(covariate_keep_level(memory, &table, rule.key->text, rule.item->text, rule.key->at,
                                 rows, &count, why));
    }
    *kept = sheet_select(memory, &table, rows, count);
    return STATUS_OK;
}

static effect_class classify(const assay_list *assays, size_t row)
{
    const double log2fc = assays->log2fc[row];
    if (fabs(log2fc) > assays->de_above) {
        return log2fc > 0 ? CLASS_UP : CLASS_DOWN;
    }
    return fabs(log2fc) < assays->null_below ? CLASS_NULL : CLASS_UNKNOWN;
}

static effect_class judge_gene(const assay_list *assays, const char *name, double *log2fc)
{
    const size_t *rows = NULL;
    const size_t count = name_index_find(&assays->genes, name, &rows);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        if (classify(assays, rows[i]) != classify(assays, rows[0])) {
            return CLASS_UNKNOWN;
        }
        sum += assays->log2fc[rows[i]];
    }
    if (count == 0) {
        return CLASS_UNKNOWN;
    }
    *log2fc = sum / (double)count;
    return classify(assays, rows[0]);
}

status reference_read(arena *memory, const options *given, const count_table *counts,
                      gene_truth *truth, problem *why)
{
    const option *named = options_get(given, "reference_column");
    sheet table;
    covariate measured;
    TRY(read_rows(memory, given, &table, why));
    TRY(covariate_read_numbers(memory, &table, named->text, named->at, &measured, why));
    const assay_list assays = {.log2fc = measured.values,
                               .genes = sheet_index(memory, &table, table.key),
                               .de_above = options_number(given, "de_above"),
                               .null_below = options_number(given, "null_below")};
    const name_index counted = name_index_new(memory, counts->gene_names, counts->genes);
    *truth = truth_all_null(memory, counts->genes);
    truth->is_unknown = NEW(memory, bool, counts->genes);
    size_t known = 0;
    size_t de_genes = 0;
    for (size_t gene = 0; gene < counts->genes; gene++) {
        const char *name = counts->gene_names[gene];
        const size_t *namesakes = NULL;
        const effect_class found = name_index_find(&counted, name, &namesakes) == 1
                                       ? judge_gene(&assays, name, &truth->log2fc[gene])
                                       : CLASS_UNKNOWN;
        truth->is_de[gene] = found == CLASS_UP || found == CLASS_DOWN;
        truth->is_unknown[gene] = found == CLASS_UNKNOWN;
        if (found == CLASS_UNKNOWN) {
            truth->log2fc[gene] = NOT_AVAILABLE;
        }
        known += found != CLASS_UNKNOWN;
        de_genes += truth->is_de[gene];
    }
    if (known == 0) {
        return BAD_INPUT(why, IN_FILE(table.path),
                         "none of its %zu usable rows makes a gene of the count table DE or null; "
                         "does its column '%s' name the genes as the counts do?",
                         table.rows, table.column_names[table.key]);
    }
    notice("%s: %zu genes are DE and %zu are null; the other %zu are unknown", table.path, de_genes,
           known - de_genes, counts->genes - known);
    return STATUS_OK;
}
