#include "simulators/learned/real_table.h"

#include "design/formula.h"
#include "design/group_column.h"
#include "numeric/order.h"
#include "simulators/learned/condition_noise.h"
#include "simulators/learned/levelling.h"
#include "simulators/learned/plain_groups.h"
#include "stats/describe/dependence.h"
#include "stats/describe/log_values.h"

static status refuse_plain_groups(arena *memory, const count_table *counts, problem *why)
{
    plain_groups found;
    TRY(plain_groups_find(memory, counts, &found, why));
    if (found.count == 0) {
        return STATUS_OK;
    }
    return BAD_INPUT(why, NOWHERE,
                     "the samples fall into %zu groups, and the difference would count as noise. "
                     "If these are conditions, set 'samples' to a sheet that names them; if the "
                     "samples are of one condition, set 'group_column' to none. At least %.0f%% of "
                     "the well-expressed genes differ clearly between (%s)",
                     found.count, floor(100 * found.share),
                     text_join(memory, found.lists, found.count, ") and ("));
}

/* Gives the number of columns if the samples are of one condition. */
static status choose_column(arena *memory, const options *given, const real_table *table,
                            size_t *column, problem *why)
{
    const option *named = options_get(given, "group_column");
    const study *source = table->source;
    const sheet *samples = &source->samples;
    const bool has_sheet = source_has_sheet(given);
    *column = samples->columns;
    if (text_equal(named->text, "none")) {
        return STATUS_OK;
    }
    if (table->own_design.group_column) {
        *column = sheet_column(samples, table->own_design.group_column);
        return STATUS_OK;
    }
    if (!text_equal(named->text, "auto")) {
        if (!has_sheet) {
            return BAD_INPUT(why, named->at, "'group_column' needs 'samples', the sample sheet");
        }
        return sheet_find_column(memory, samples, named->text, named->at, column, why);
    }
    if (!has_sheet || samples->columns < 2) {
        TRY_AT(why, options_get(given, "counts")->at,
               refuse_plain_groups(memory, &source->counts, why));
        return STATUS_OK;
    }
    *column = sheet_column(samples, default_group_column(samples));
    if (*column == samples->columns && !options_get(given, "within")->given) {
        return BAD_INPUT(why, options_get(given, "samples")->at,
                         "the sheet has no column 'group'; set 'design' to a formula that ends "
                         "with the column of conditions, or 'group_column' to that column, or to "
                         "none if there is one "
                         "condition. Its columns are %s",
                         text_join(memory, samples->column_names, samples->columns, ", "));
    }
    return STATUS_OK;
}

static bool varies(const sheet *samples, size_t column)
{
    for (size_t row = 1; row < samples->rows; row++) {
        if (!text_equal(sheet_field(samples, row, column), sheet_field(samples, 0, column))) {
            return true;
        }
    }
    return false;
}

static status remove_conditions(size_t column, origin at, input_cache *inputs, real_table *table,
                                problem *why)
{
    arena *memory = inputs->memory;
    const sheet *samples = &table->source->samples;
    const char *name = samples->column_names[column];
    covariate factor;
    TRY(covariate_read_factor(memory, samples, name, NULL, at, &factor, why));
    TRY(table->own_design.group_column ? STATUS_OK : covariate_refuse_slips(samples, &factor, why));
    if (factor.levels == samples->rows) {
        return BAD_INPUT(why, at,
                         "no two samples have the same '%s', so noise cannot be told from the "
                         "conditions; set 'group_column' to another column, or to none",
                         name);
    }
    table->noise.conditions = grouping_new(memory, samples->rows, factor.levels, factor.level_of);
    const real_genes *fitted = NULL;
    TRY_AT(why, at, real_table_fit(table, false, inputs, &fitted, why));
    table->tested = table->noise.adjusted;
    if (!table->tested) {
        design *plain = NEW(memory, design, 1);
        const char *written = text_format(memory, "~ factor(%s)", formula_quote(memory, name));
        TRY(design_build(memory, samples,
                         (design_request){.formula = value_scalar(memory, written, at)}, plain,
                         why));
        table->tested = plain;
    }
    table->noise_ratios =
        condition_noise_ratios(memory, &table->source->counts, fitted->size_factors, table->tested);
    count_table *levelled = NEW(memory, count_table, 1);
    *levelled = level_conditions(memory, &table->source->counts, &table->noise.conditions, fitted);
    table->levelled = levelled;
    table->account = text_format(
        memory, "%s The differences between the table's %zu conditions (column %s) were removed.",
        table->account, factor.levels, name);
    return STATUS_OK;
}

/* Repeated samples of a subject would pass for replicates, and promise too much of a small study.
 */
static status refuse_repeated_measures(arena *memory, const options *given, const real_table *table,
                                       size_t column, problem *why)
{
    const sheet *samples = &table->source->samples;
    const value *written =
        table->own_design.group_column ? options_get(given, "design")->written : NULL;
    const char *quoted = formula_quote(memory, samples->column_names[column]);
    const bool has_levels = varies(samples, column);
    const value *spelled = value_scalar(
        memory, has_levels ? text_format(memory, "~ factor(%s)", quoted) : "~ 1", NOWHERE);
    design model;
    TRY(design_build(memory, samples,
                     (design_request){.formula = written && has_levels ? written : spelled}, &model,
                     why));
    model.formula = written ? written->text : text_format(memory, "~ %s", quoted);
    workspace shared = {
        .memory = memory, .counts = table->source->counts, .samples = samples, .model = &model};
    repeated_measures repeats;
    TRY(repeated_measures_find(memory, &shared, &repeats, why));
    return repeats.column ? BAD_INPUT(why, IN_FILE(samples->path),
                                      "%s. Set 'design' to '%s', or 'independent_samples' to true "
                                      "if they are independent all the same",
                                      repeats.cause, repeats.design)
                          : STATUS_OK;
}

/* Not if the user vouches for the samples, or the design has subjects to draw or simulate. */
static status doubts_independence(arena *memory, const options *given, bool *doubts, problem *why)
{
    const value *written = options_get(given, "design")->written;
    formula *parsed = NEW(memory, formula, 1);
    TRY(written ? formula_parse(memory, written->text, written->at, parsed, why) : STATUS_OK);
    *doubts = !parsed->subject && !source_is_independent(given);
    return STATUS_OK;
}

static status measure_adjustments(origin at, input_cache *inputs, real_table *table, problem *why)
{
    const real_genes *fitted = NULL;
    TRY_AT(why, at, real_table_fit(table, false, inputs, &fitted, why));
    table->account = text_format(
        inputs->memory, "%s Its noise was measured under the design {design}.", table->account);
    return pilot_effects_measure(&table->own_design, table->source, fitted->size_factors,
                                 &table->effects, why);
}

/* Simulated blocks on top of noise that holds the real pairs' differences would count those twice.
 * But shapes cannot be fitted within pairs. */
static bool wants_pairs(const options *given, const pilot_design *own)
{
    const option *shape = options_find(given, "shape");
    return options_has_given(given, "block_sd") && !own->adjusted && (!shape || shape->given);
}

static const char *recast_in_words(arena *memory, const recast_pilot *recast)
{
    text words = text_start(memory);
    if (recast->failed) {
        text_add(
            &words,
            " The table's libraries with under a twentieth of the typical reads were left out.");
    }
    if (recast->subject) {
        text_add_format(&words, " The samples of each %s were added up, and count as one.",
                        recast->subject);
    }
    return words.chars;
}

typedef struct {
    const study *source;
    const char *group_column;
    const char *own_design; /* as written, or "" */
    bool wants_pairs;
    bool doubts_independence;
} table_key;

static bool same_table(table_key first, table_key second)
{
    return first.source == second.source && text_equal(first.group_column, second.group_column) &&
           text_equal(first.own_design, second.own_design) &&
           first.wants_pairs == second.wants_pairs &&
           first.doubts_independence == second.doubts_independence;
}

DEFINE_DERIVED_INPUT(real_tables, table_key, same_table, real_table);

status real_table_read(const options *given, input_cache *inputs, const real_table **table,
                       problem *why)
{
    arena *memory = inputs->memory;
    const option *named = options_get(given, "group_column");
    const option *written = options_get(given, "design");
    const study *source = NULL;
    recast_pilot recast;
    TRY(source_read(given, false, inputs, &source, why));
    TRY(pilot_recast(given, source, inputs, &recast, why));
    source = recast.source;
    given = &recast.given;
    pilot_design own;
    TRY(pilot_design_read(memory, given, &source->samples, &own, why));
    bool doubts = false;
    TRY(doubts_independence(memory, given, &doubts, why));
    const table_key key = {source, named->text, own.group_column ? written->text : "",
                           wants_pairs(given, &own), doubts};
    *table = real_tables_find(inputs, key);
    if (*table) {
        return STATUS_OK;
    }
    real_table *read = NEW(memory, real_table, 1);
    *read =
        (real_table){.source = source,
                     .counts_subjects = recast.subject != NULL,
                     .failed = recast.failed,
                     .crossing = recast.crossing,
                     .own_design = own,
                     .noise = {grouping_new(memory, source->counts.samples, 1, NULL), own.adjusted},
                     .levelled = &source->counts,
                     .account = recast_in_words(memory, &recast)};
    size_t column = 0;
    TRY(choose_column(memory, given, read, &column, why));
    if (column < source->samples.columns && varies(&source->samples, column)) {
        if (key.wants_pairs) {
            read->noise.adjusted = pilot_design_of_pairs(memory, &source->samples,
                                                         source->samples.column_names[column]);
        }
        TRY(remove_conditions(column, named->at, inputs, read, why));
    }
    if (column < source->samples.columns && doubts) {
        TRY(refuse_repeated_measures(memory, given, read, column, why));
    }
    if (own.adjusted) {
        TRY(measure_adjustments(written->at, inputs, read, why));
    } else if (read->noise.adjusted) {
        read->account =
            text_format(memory, "%s Its noise was measured within its pairs.", read->account);
    }
    real_tables_keep(inputs, key, read);
    *table = read;
    return STATUS_OK;
}

typedef struct {
    const real_table *table;
    bool fits_shape;
} fit_key;

static bool same_fit(fit_key first, fit_key second)
{
    return first.table == second.table && first.fits_shape == second.fits_shape;
}

DEFINE_DERIVED_INPUT(gene_fits, fit_key, same_fit, real_genes);

status real_table_fit(const real_table *table, bool fits_shape, input_cache *inputs,
                      const real_genes **fitted, problem *why)
{
    const fit_key key = {table, fits_shape};
    *fitted = gene_fits_find(inputs, key);
    if (!*fitted) {
        real_genes *genes = NEW(inputs->memory, real_genes, 1);
        TRY(real_genes_fit(inputs->memory, &table->source->counts, &table->noise, fits_shape, genes,
                           why));
        gene_fits_keep(inputs, key, genes);
        *fitted = genes;
    }
    return STATUS_OK;
}

static bool same_genes(const real_genes *first, const real_genes *second)
{
    return first == second;
}

DEFINE_DERIVED_INPUT(effect_fits, const real_genes *, same_genes, real_effects);

const real_effects *real_table_effects(const real_table *table, const real_genes *fitted,
                                       input_cache *inputs)
{
    if (!effect_fits_find(inputs, fitted)) {
        const real_effects effects =
            real_effects_fit(inputs->memory, &table->source->counts, fitted, table->tested);
        effect_fits_keep(inputs, fitted, COPY(inputs->memory, real_effects, &effects, 1));
    }
    return effect_fits_find(inputs, fitted);
}

const option *de_pool_option(const options *given)
{
    const option *per_cell = options_get(given, "de_least_cell_mean");
    return per_cell->given ? per_cell : options_get(given, "de_least_mean");
}

status real_table_de_pool(arena *memory, const real_table *table, const options *given,
                          size_t **rows, size_t *count, problem *why)
{
    const option *set = de_pool_option(given);
    const study_cells *cells = &table->source->cells;
    const bool is_per_cell = options_get(given, "de_least_cell_mean")->given;
    TRY(options_refuse_both(given, "de_least_mean", "de_least_cell_mean", why));
    if (is_per_cell && !cells->type) {
        return BAD_INPUT(why, set->at, "'de_least_cell_mean' needs counts of single cells");
    }
    /* A gene with a mean count under 1 could not show a change. */
    const double least = set->given ? set->number : 1;
    *rows = genes_with_mean(
        memory, table->levelled,
        is_per_cell ? least * real_cells_facts(table->source, 0).of_type : least, count);
    return *count == 0 && set->given
               ? BAD_INPUT(why, set->at, "no gene of the table has a mean count of %g; lower '%s'",
                           least, set->spec->name)
               : STATUS_OK;
}

pilot_facts real_table_facts(arena *memory, const real_table *table)
{
    const count_table *counts = &table->source->counts;
    const study_cells *cells = &table->source->cells;
    return (pilot_facts){.samples = counts->samples,
                         .residual_df = noise_model_df(&table->noise),
                         .reads = cells->type
                                      ? cells->cell_reads * cells->usual_cells
                                      : mean_of(counts_totals(memory, counts), counts->samples),
                         .block_column = table->own_design.block_column,
                         .is_paired = table->own_design.is_paired,
                         .counts_subjects = table->counts_subjects,
                         .failed = table->failed};
}
