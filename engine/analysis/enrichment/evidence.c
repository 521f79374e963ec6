#include "analysis/enrichment/evidence.h"

#include "analysis/enrichment/signs.h"
#include "data/field.h"
#include "io/result_columns.h"
#include "numeric/order.h"

#include <fnmatch.h>

typedef struct {
    arena *memory;
    const sheet *table;
    const enrichment_settings *settings;
    table_bearings bearings;
} source;

/* A value for each row of the table. */
typedef struct {
    double *strengths;        /* NaN for a gene with no result */
    const double *directions; /* only their signs count; may be NULL */
    const char *basis;
    const char *directions_heading;
} table_evidence;

static void turn_pvalues_into_scores(double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        values[i] = -log10(values[i]);
    }
}

static bool names_pvalues(const char *heading)
{
    return result_heading_is(heading, &standard_columns[COLUMN_pvalue]) ||
           result_heading_is(heading, &standard_columns[COLUMN_padj]);
}

/* Missing values come lowest. */
static double *ranks_with_gaps(arena *memory, const double *values, size_t count)
{
    double *filled = NEW(memory, double, count);
    for (size_t i = 0; i < count; i++) {
        filled[i] = isnan(values[i]) ? -HUGE_VAL : values[i];
    }
    return ranks_of(memory, filled, count);
}

/* Scores such as log odds may be negative, which a sign would turn round, and their ranks are not.
 * They flatten out as the evidence vanishes, so the p-values part the ties that rounding makes. */
static void turn_log_odds_into_ranks(arena *memory, const double *strengths, double *scores,
                                     size_t count)
{
    const double *ranks = ranks_with_gaps(memory, scores, count);
    const double *finer = strengths ? ranks_with_gaps(memory, strengths, count) : ranks;
    for (size_t i = 0; i < count; i++) {
        scores[i] = isnan(scores[i]) ? scores[i] : ranks[i] + finer[i] / (double)(count + 1);
    }
}

static double *sizes_of(arena *memory, const double *values, size_t count)
{
    double *sizes = NEW(memory, double, count);
    for (size_t i = 0; i < count; i++) {
        sizes[i] = fabs(values[i]);
    }
    return sizes;
}

/* GSEA's format, in which a score's sign is its direction. */
static bool is_rnk_file(const sheet *table)
{
    return fnmatch("*.rnk", table->path, FNM_CASEFOLD) == 0 ||
           fnmatch("*.rnk.gz", table->path, FNM_CASEFOLD) == 0;
}

/* A column that the user chose keeps its own signs, unless they prove to be no directions. */
static bool keeps_signs(sign_meaning meaning)
{
    return meaning == SIGN_OF_DIRECTION || meaning == SIGN_UNCLEAR;
}

static status rank_column(const source *from, size_t column, table_evidence *read, problem *why)
{
    const sheet *table = from->table;
    const char *heading = read->basis = table->column_names[column];
    double *values = NULL;
    TRY(result_column_read(from->memory, table, column, &values, why));
    if (names_pvalues(heading)) {
        turn_pvalues_into_scores(values, table->rows);
    }
    ratios_to_logs(heading, values, table->rows);
    const sign_meaning meaning = sign_meaning_of(&from->bearings, heading, values);
    if (meaning == SIGN_OF_DOUBT) {
        turn_log_odds_into_ranks(from->memory, from->bearings.strengths, values, table->rows);
    } else if (keeps_signs(meaning)) {
        read->directions = values;
        read->directions_heading = heading;
    }
    read->strengths = sizes_of(from->memory, values, table->rows);
    return STATUS_OK;
}

static sign_meaning meaning_of_scores(const source *from, const double *scores)
{
    const sign_meaning meaning = sign_meaning_of(&from->bearings, "score", scores);
    if (meaning != SIGN_UNCLEAR) {
        return meaning;
    }
    /* Directions would have agreed with the changes. */
    if (from->bearings.changes || from->settings->source == SETS_ON_STORE) {
        return SIGN_OF_DOUBT;
    }
    return is_rnk_file(from->table) ? SIGN_OF_DIRECTION : SIGN_UNCLEAR;
}

/* Gives their sizes. Their signs serve as directions if the table has no others. */
static double *split_signed_scores(const source *from, const double *scores, table_evidence *read)
{
    if (!read->directions) {
        read->directions = scores;
        read->directions_heading = "score";
    }
    return sizes_of(from->memory, scores, from->table->rows);
}

static status rank_scores(const source *from, double *scores, table_evidence *read, problem *why)
{
    const char *prefix = from->settings->prefix;
    const sign_meaning meaning = meaning_of_scores(from, scores);
    if (meaning == SIGN_UNCLEAR) {
        return BAD_INPUT(why, IN_FILE(from->table->path),
                         "some scores are negative, and nothing shows why. If those genes fell, "
                         "give %srank-by score; if they only have less evidence, as with log odds, "
                         "give %salternative up too",
                         prefix, prefix);
    }
    if (meaning == SIGN_OF_DOUBT) {
        turn_log_odds_into_ranks(from->memory, from->bearings.strengths, scores, from->table->rows);
    }
    read->strengths =
        meaning == SIGN_OF_DIRECTION ? split_signed_scores(from, scores, read) : scores;
    read->basis = "score";
    return STATUS_OK;
}

/* Genes, and one number for each that is signed or is in a .rnk file. Numbers from 0 to 1 could be
 * p-values, of which the lowest would count most. */
static bool is_ranked_list(const source *from)
{
    const sheet *table = from->table;
    double *values = NULL;
    problem ignored;
    if (table->columns != 2 ||
        result_column_read(from->memory, table, 1 - table->key, &values, &ignored) != STATUS_OK) {
        return false;
    }
    bool is_list = false;
    const bool is_rnk = is_rnk_file(table);
    for (size_t i = 0; i < table->rows; i++) {
        is_list |= values[i] < 0 || (is_rnk && values[i] > 1);
    }
    return is_list;
}

static status read_ranks(const source *from, table_evidence *read, problem *why)
{
    const sheet *table = from->table;
    const value *named = from->settings->rank_by;
    if (named) {
        size_t column = 0;
        TRY(sheet_find_column(from->memory, table, named->text, named->at, &column, why));
        return rank_column(from, column, read, why);
    }
    double *values = NULL;
    TRY(result_column_read_standard(from->memory, table, COLUMN_score, &values, why));
    if (values) {
        return rank_scores(from, values, read, why);
    }
    TRY(result_column_read_standard(from->memory, table, COLUMN_pvalue, &values, why));
    if (values) {
        turn_pvalues_into_scores(values, table->rows);
        read->strengths = values;
        read->basis = "p-value";
        return STATUS_OK;
    }
    if (is_ranked_list(from)) {
        return rank_column(from, 1 - table->key, read, why);
    }
    return BAD_INPUT(why, IN_FILE(table->path),
                     "no gene has a score or a pvalue; give a column one of those headings, or "
                     "name another with %srank-by. If these are counts, give %ssamples",
                     from->settings->prefix, from->settings->prefix);
}

/* Leaves `calls` NULL if the table has none. */
static status read_own_calls(arena *memory, const sheet *table, double **calls, problem *why)
{
    const size_t column = sheet_column(table, "call");
    if (column < table->columns) {
        TRY(result_column_read(memory, table, column, calls, why));
        *calls = all_missing(*calls, table->rows) ? NULL : *calls;
    }
    return STATUS_OK;
}

/* Calls are the values above a limit, or else those that are not. */
typedef struct {
    double *values;
    double limit;
    bool calls_above;
    const char *words;
} call_rule;

static status rule_of_scores(const source *from, table_evidence *read, call_rule *rule,
                             problem *why)
{
    const sheet *table = from->table;
    double *scores = NULL;
    TRY(result_column_read_standard(from->memory, table, COLUMN_score, &scores, why));
    bool is_signed = scores && meaning_of_scores(from, scores) == SIGN_OF_DIRECTION;
    if (!scores && is_ranked_list(from)) {
        const size_t column = 1 - table->key;
        TRY(result_column_read(from->memory, table, column, &scores, why));
        is_signed =
            keeps_signs(sign_meaning_of(&from->bearings, table->column_names[column], scores));
    }
    if (!scores) {
        return BAD_INPUT(why, IN_FILE(table->path), "no gene has a score");
    }
    const double limit = from->settings->score_above;
    *rule =
        (call_rule){is_signed ? split_signed_scores(from, scores, read) : scores, limit, true,
                    text_format(from->memory, "%s > %g", is_signed ? "|score|" : "score", limit)};
    return STATUS_OK;
}

static status refuse_no_padj(const char *path, const enrichment_settings *settings, problem *why)
{
    return BAD_INPUT(why, IN_FILE(path),
                     "no gene has a padj; if the method calls genes by their score, give its "
                     "threshold as %sscore-above",
                     settings->prefix);
}

static status rule_of_fdr(arena *memory, const sheet *table, const enrichment_settings *settings,
                          call_rule *rule, problem *why)
{
    *rule =
        (call_rule){NULL, settings->fdr, false, text_format(memory, "padj <= %g", settings->fdr)};
    TRY(result_column_read_standard(memory, table, COLUMN_padj, &rule->values, why));
    if (!rule->values && !settings->is_fdr_given) {
        *rule = (call_rule){NULL, 0, true, "call = 1"};
        TRY(read_own_calls(memory, table, &rule->values, why));
    }
    return rule->values ? STATUS_OK : refuse_no_padj(table->path, settings, why);
}

static status apply_rule(arena *memory, call_rule rule, size_t genes, const char *path,
                         table_evidence *read, problem *why)
{
    read->strengths = missing_values(memory, genes);
    read->basis = rule.words;
    bool calls_all = true;
    for (size_t i = 0; i < genes; i++) {
        if (!isnan(rule.values[i])) {
            const bool is_called = (rule.values[i] > rule.limit) == rule.calls_above;
            read->strengths[i] = is_called;
            calls_all &= is_called;
        }
    }
    return calls_all ? BAD_INPUT(why, IN_FILE(path),
                                 "every gene has %s; the test needs the genes that were not "
                                 "called too, so give the whole table",
                                 read->basis)
                     : STATUS_OK;
}

static status read_calls(const source *from, table_evidence *read, problem *why)
{
    const sheet *table = from->table;
    call_rule rule;
    TRY(isnan(from->settings->score_above)
            ? rule_of_fdr(from->memory, table, from->settings, &rule, why)
            : rule_of_scores(from, read, &rule, why));
    return apply_rule(from->memory, rule, table->rows, table->path, read, why);
}

/* Each then has a column, and a gene's log2fc is whichever of its own is the largest. */
static bool tests_several_coefficients(const sheet *table)
{
    size_t coefficients = 0;
    for (size_t column = 0; column < table->columns; column++) {
        bool has_value = false;
        if (text_starts_with(table->column_names[column], "log2fc_")) {
            for (size_t i = 0; i < table->rows && !has_value; i++) {
                has_value = !field_is_missing(sheet_field(table, i, column));
            }
        }
        coefficients += has_value;
    }
    return coefficients > 1;
}

static status keep_tested_genes(arena *memory, const table_evidence *read, gene_evidence *tested,
                                problem *why)
{
    const size_t all = tested->all_genes;
    tested->names = NEW(memory, const char *, all);
    tested->strengths = NEW(memory, double, all);
    tested->signs = read->directions ? NEW(memory, double, all) : NULL;
    tested->basis = read->basis;
    tested->signs_heading = read->directions_heading;
    for (size_t i = 0; i < all; i++) {
        if (isnan(read->strengths[i])) {
            continue;
        }
        tested->names[tested->genes] = tested->all_names[i];
        tested->strengths[tested->genes] = read->strengths[i];
        if (read->directions) {
            tested->signs[tested->genes] = (read->directions[i] > 0) - (read->directions[i] < 0);
        }
        tested->genes++;
    }
    return tested->genes > 0
               ? STATUS_OK
               : BAD_INPUT(why, IN_FILE(tested->path), "no gene has a %s", read->basis);
}

status evidence_read(arena *memory, const sheet *table, const enrichment_settings *settings,
                     gene_evidence *evidence, problem *why)
{
    source from = {.memory = memory, .table = table, .settings = settings};
    TRY(bearings_read(memory, table, &from.bearings, why));
    const double *changes = from.bearings.changes;
    table_evidence read = {.directions = changes,
                           .directions_heading = from.bearings.changes_heading};
    TRY(settings->test == TEST_MEAN_RANK ? read_ranks(&from, &read, why)
                                         : read_calls(&from, &read, why));
    const char **names = NEW(memory, const char *, table->rows);
    for (size_t i = 0; i < table->rows; i++) {
        names[i] = sheet_name(table, i);
    }
    *evidence = (gene_evidence){
        .has_one_direction =
            read.directions && (read.directions != changes || !tests_several_coefficients(table)),
        .path = table->path,
        .all_names = names,
        .all_genes = table->rows};
    return keep_tested_genes(memory, &read, evidence, why);
}

static call_rule rule_of_results(arena *memory, const gene_results *results,
                                 const enrichment_settings *settings)
{
    const bool has_limit = !isnan(settings->score_above);
    if (has_limit || (results->cutoffs && !settings->is_fdr_given)) {
        const double limit = has_limit ? settings->score_above : results->cutoffs[0];
        return (call_rule){results->score, limit, true, text_format(memory, "score > %g", limit)};
    }
    return (call_rule){results->padj, settings->fdr, false,
                       text_format(memory, "padj <= %g", settings->fdr)};
}

status evidence_of_results(arena *memory, const gene_results *results, const char *const *names,
                           const design *model, const enrichment_settings *settings,
                           gene_evidence *evidence, problem *why)
{
    const size_t all = results->genes;
    table_evidence read = {.strengths = COPY(memory, double, results->score, all),
                           .directions = all_missing(results->log2fc, all) ? NULL : results->log2fc,
                           .basis = "score",
                           .directions_heading = "log2fc"};
    bool has_negative = false;
    for (size_t gene = 0; gene < all; gene++) {
        has_negative |= results->score[gene] < 0;
    }
    if (settings->test == TEST_OVER_REPRESENTATION) {
        const call_rule rule = rule_of_results(memory, results, settings);
        if (all_missing(rule.values, all)) {
            return refuse_no_padj(NULL, settings, why);
        }
        TRY(apply_rule(memory, rule, all, NULL, &read, why));
    } else if (has_negative) {
        turn_log_odds_into_ranks(memory, NULL, read.strengths, all);
    }
    double *changes = NEW(memory, double, all);
    double *errors = NEW(memory, double, all);
    for (size_t gene = 0, next = 0; gene < all; gene++) {
        read.strengths[gene] = results->status[gene] ? NOT_AVAILABLE : read.strengths[gene];
        if (!isnan(read.strengths[gene])) {
            errors[next] = results->se[gene];
            changes[next++] = results->log2fc[gene];
        }
    }
    *evidence = (gene_evidence){.has_one_direction = read.directions && model->tested == 1,
                                .all_names = names,
                                .all_genes = all,
                                .errors = errors,
                                .changes = changes};
    return keep_tested_genes(memory, &read, evidence, why);
}
