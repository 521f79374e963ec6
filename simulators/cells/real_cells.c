#include "simulators/cells/real_cells.h"

#include "design/formula.h"
#include "io/cells/cell_sums.h"
#include "io/left_out.h"
#include "numeric/order.h"
#include "plugin/each_type.h"

/* Of a type. They tell its genes' dispersions well enough, and an atlas's fit in memory. */
enum {
    CELLS_FOR_A_FIT = 5000,
    LEAST_KEPT = 20 /* of a sample */
};

typedef enum {
    KEEPS_NONE,
    KEEPS_SOME,
    KEEPS_ALL
} keeping;

typedef struct {
    annotated_cells opened;
    const char **names;
    study *types; /* those that have a sample */
    size_t count;
} cell_source;

DEFINE_DERIVED_INPUT(cell_sources, const char *, text_equal, cell_source);

status real_cells_refuse_options(const options *given, problem *why)
{
    static const char *const names[] = {"cells", "sample_column", "type_column", "min_cells"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const option *set = options_get(given, names[i]);
        if (set->given) {
            return BAD_INPUT(why, set->at,
                             "'%s' needs 'counts' that are single cells: a 10x folder, an .h5ad, "
                             "an .h5 or a sparse matrix",
                             names[i]);
        }
    }
    return STATUS_OK;
}

status real_cells_refuse_logs(const options *given, problem *why)
{
    const option *logs = options_get(given, "log_scale");
    return logs->number == 0
               ? STATUS_OK
               : BAD_INPUT(why, logs->at, "single cells are counts, and not on a log scale");
}

static double to_two_digits(double number)
{
    const double step = pow(10, fmax(floor(log10(number)) - 1, 0));
    return step * round(number / step);
}

static void list_types(arena *memory, const cell_type *types, cell_source *source)
{
    const annotated_cells *opened = &source->opened;
    double *all_cells = NEW(memory, double, opened->samples.count);
    for (size_t i = 0; i < opened->known.barcodes; i++) {
        if (opened->samples.class_of[i] != NO_CLASS && opened->types.class_of[i] != NO_CLASS) {
            all_cells[opened->samples.class_of[i]]++;
        }
    }
    source->names = NEW(memory, const char *, opened->types.count);
    source->types = NEW(memory, study, opened->types.count);
    bool *is_used = NEW(memory, bool, opened->samples.count);
    double cells = 0, samples = 0, summed_cells = 0, reads = 0;
    for (const cell_type *type = types; type < types + opened->types.count; type++) {
        const size_t sums = type->sums.counts.samples;
        if (sums + type->sums_left_out > 0) {
            notice("%s", cell_type_describe(memory, type));
        }
        for (size_t i = 0; i < sums; i++) {
            cells += is_used[type->rows[i]] ? 0 : all_cells[type->rows[i]];
            samples += !is_used[type->rows[i]];
            is_used[type->rows[i]] = true;
        }
        if (sums > 0) {
            double *own = NEW(memory, double, sums);
            gather_numbers(all_cells, type->rows, sums, own);
            source->names[source->count] = type->name;
            source->types[source->count] = type->sums;
            source->types[source->count++].cells =
                (study_cells){type, all_positions(memory, sums), sums, .all_cells = own};
            summed_cells += sum_of(type->cells_in, sums);
            reads += sum_of(counts_totals(memory, &type->sums.counts), sums);
        }
    }
    for (size_t i = 0; i < source->count; i++) {
        source->types[i].cells.usual_cells = to_two_digits(cells / samples);
        source->types[i].cells.cell_reads = reads / summed_cells;
    }
}

static status read_source(arena *memory, const options *given, keeping kept, cell_source *source,
                          problem *why)
{
    const option *counts = options_get(given, "counts");
    const option *least = options_get(given, "min_cells");
    const cell_request asked = {.paths = &counts->path,
                                .path_count = 1,
                                .annotation = options_get(given, "cells")->path,
                                .sample_column = options_get(given, "sample_column")->written,
                                .type_column = options_get(given, "type_column")->written,
                                .within = options_get(given, "within")->written,
                                .sheet_path = options_get(given, "samples")->path,
                                .is_of_experiment = true};
    TRY(cells_open(memory, &asked, &source->opened, why));
    const size_t share = CELLS_FOR_A_FIT / source->opened.samples.count;
    const sum_request sums = {
        .least_cells = least->given ? (size_t)least->number : LEAST_SUMMED_CELLS,
        .keeps_cells = kept != KEEPS_NONE,
        .most_kept = kept == KEEPS_SOME ? (size_t)fmax((double)share, LEAST_KEPT) : 0};
    cell_layout layout;
    const cell_type *types = NULL;
    TRY(cell_layout_make(memory, &source->opened, sums, &layout, why));
    TRY(cells_sum(memory, &layout, &types, why));
    list_types(memory, types, source);
    return source->count > 0 ? STATUS_OK
                             : BAD_INPUT(why, counts->at, "no sample has %zu cells of one type",
                                         sums.least_cells);
}

static const char *source_key(arena *memory, const options *given, keeping kept)
{
    static const char *const names[] = {"counts",      "cells",  "samples",  "sample_column",
                                        "type_column", "within", "min_cells"};
    text key = text_start(memory);
    text_add_format(&key, "%d", kept);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const option *set = options_get(given, names[i]);
        text_add_format(&key, "\n%s", set->path ? set->path : set->text ? set->text : "");
    }
    return key.chars;
}

/* Whether the simulator is the one that is fitted to the cells, and does not draw them. */
static bool fits_cells(const options *given)
{
    return options_find(given, "cell_phi") != NULL;
}

/* Only a simulator with `cells_per_sample` gives cells. A fit never depends on the methods, so it
 * takes only some cells even if all are there. */
static keeping keeping_for(const options *given, const input_cache *inputs)
{
    const option *number = options_find(given, "cells_per_sample");
    if (fits_cells(given)) {
        return KEEPS_SOME;
    }
    return number && (inputs->wants_cells || number->given) ? KEEPS_ALL : KEEPS_NONE;
}

static status find_source(const options *given, input_cache *inputs, const cell_source **source,
                          problem *why)
{
    arena *memory = inputs->memory;
    const keeping kept = keeping_for(given, inputs);
    *source = cell_sources_find(inputs, source_key(memory, given, kept));
    if (!*source && kept == KEEPS_NONE) {
        *source = cell_sources_find(inputs, source_key(memory, given, KEEPS_SOME));
    }
    if (!*source) {
        cell_source *read = NEW(memory, cell_source, 1);
        TRY(read_source(memory, given, kept, read, why));
        cell_sources_keep(inputs, source_key(memory, given, kept), read);
        *source = read;
    }
    return STATUS_OK;
}

status cell_types_choose(arena *memory, const options *given, cell_census *types, problem *why)
{
    const value *chosen = options_get(given, "cell_type")->written;
    if (!chosen) {
        return STATUS_OK;
    }
    if (types->count == 0) {
        return BAD_INPUT(why, chosen->at, "'cell_type' needs cells that have types, by %s",
                         options_find(given, "types") ? "'type_column' or 'types'"
                                                      : "'type_column'");
    }
    name_set names = {0};
    for (size_t i = 0; i < (chosen->count ? chosen->count : 1); i++) {
        size_t position = 0;
        TRY(cell_class_find(memory, types->names, types->count,
                            chosen->count ? chosen->entries[i].item : chosen, &position, why));
        name_set_add(memory, &names, types->names[position]);
    }
    types->names = names.names;
    types->count = names.count;
    return STATUS_OK;
}

static status choose_types(arena *memory, const options *given, const cell_source *source,
                           cell_census *types, problem *why)
{
    *types = (cell_census){source->names, *source->names ? source->count : 0,
                           source->types->cells.usual_cells, .are_real = !fits_cells(given)};
    return cell_types_choose(memory, given, types, why);
}

static const study *study_of_type(const cell_source *source, const char *name)
{
    return &source->types[name ? text_find(name, source->names, source->count) : 0];
}

/* Counts, for each sample, the types among these that it has. Returns how many have them all. */
static size_t count_whole_samples(const cell_source *source, const char *const *names, size_t count,
                                  size_t *types_in)
{
    size_t whole = 0;
    for (size_t i = 0; i < source->opened.samples.count; i++) {
        types_in[i] = 0;
    }
    for (size_t i = 0; i < count; i++) {
        const study_cells *own = &study_of_type(source, names[i])->cells;
        for (size_t j = 0; j < own->sums; j++) {
            whole += ++types_in[own->type->rows[j]] == count;
        }
    }
    return whole;
}

/* The commonest types that, with the samples that have them all, give the most sums. */
static void keep_common_types(arena *memory, const cell_source *source, cell_census *types)
{
    double *rarities = NEW(memory, double, source->count);
    for (size_t i = 0; i < source->count; i++) {
        rarities[i] = -(double)source->types[i].counts.samples;
    }
    const size_t *order = order_of(memory, rarities, source->count);
    size_t *types_in = NEW(memory, size_t, source->opened.samples.count);
    const char **names = NEW(memory, const char *, source->count);
    size_t most_sums = 0;
    for (size_t count = 1; count <= source->count; count++) {
        names[count - 1] = source->names[order[count - 1]];
        const size_t sums = count * count_whole_samples(source, names, count, types_in);
        types->count = sums >= most_sums ? count : types->count;
        most_sums = sums >= most_sums ? sums : most_sums;
    }
    types->names = names;
}

static status types_together(arena *memory, const options *given, const cell_source *source,
                             cell_census *types, problem *why)
{
    TRY(choose_types(memory, given, source, types, why));
    if (types->count > 1 && !options_get(given, "cell_type")->given) {
        keep_common_types(memory, source, types);
    }
    return STATUS_OK;
}

status real_cells_census(arena *memory, const options *given, input_cache *inputs,
                         bool are_together, cell_census *found, problem *why)
{
    const cell_source *source = NULL;
    *found = (cell_census){0};
    if (!source_has_cells(given)) {
        return cell_types_choose(memory, given, found, why);
    }
    TRY(find_source(given, inputs, &source, why));
    return (are_together ? types_together : choose_types)(memory, given, source, found, why);
}

DEFINE_DERIVED_INPUT(shared_samples, study_change, is_one_change, study);

/* One type's sums of the samples that have all of the types. */
static const study *with_shared_samples(const cell_source *source, const cell_census *types,
                                        const study *whole, input_cache *inputs)
{
    arena *memory = inputs->memory;
    const study_change key = {whole, text_join(memory, types->names, types->count, "\n")};
    if (!shared_samples_find(inputs, key)) {
        size_t *types_in = NEW(memory, size_t, source->opened.samples.count);
        size_t *columns = NEW(memory, size_t, whole->counts.samples);
        count_whole_samples(source, types->names, types->count, types_in);
        size_t count = 0;
        for (size_t i = 0; i < whole->counts.samples; i++) {
            columns[count] = i;
            count += types_in[whole->cells.type->rows[i]] == types->count;
        }
        if (whole == study_of_type(source, *types->names)) {
            notice("datasets take %zu of the %zu cell types (%s), from the %zu samples that have "
                   "enough cells of each",
                   types->count, source->count, names_in_brief(memory, types->names, types->count),
                   count);
        }
        const study some = study_select(memory, whole, columns, count);
        shared_samples_keep(inputs, key, COPY(memory, study, &some, 1));
    }
    return shared_samples_find(inputs, key);
}

static status refuse_varying(arena *memory, const cell_source *source, const char *column,
                             origin at, problem *why)
{
    const char *example = NULL;
    return column && !text_equal(column, "group") &&
                   cells_varying_column(memory, &source->opened, column, &example)
               ? BAD_INPUT(
                     why, at,
                     "%s, but experiments draw whole samples. A sample is one donor under one "
                     "condition; name such a column by 'sample_column'",
                     example)
               : STATUS_OK;
}

static status check_columns(arena *memory, const options *given, const cell_source *source,
                            problem *why)
{
    static const char *const names[] = {"group_column", "block_column"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const option *set = options_find(given, names[i]);
        TRY(set && set->given ? refuse_varying(memory, source, set->text, set->at, why)
                              : STATUS_OK);
    }
    const value *written = options_get(given, "design")->written;
    formula *parsed = NEW(memory, formula, 1);
    TRY(written ? formula_parse(memory, written->text, written->at, parsed, why) : STATUS_OK);
    for (size_t i = 0; written && i <= parsed->variable_count; i++) {
        const char *column =
            i < parsed->variable_count ? parsed->variables[i].column : parsed->subject;
        TRY(refuse_varying(memory, source, column, written->at, why));
    }
    return STATUS_OK;
}

status real_cells_read(const options *given, input_cache *inputs, const study **sums, problem *why)
{
    arena *memory = inputs->memory;
    const option *one = options_find(given, one_type_option.name);
    const cell_source *source = NULL;
    cell_census types;
    TRY(find_source(given, inputs, &source, why));
    TRY(check_columns(memory, given, source, why));
    TRY(types_together(memory, given, source, &types, why));
    if (types.count > 1 && !one) {
        return BAD_INPUT(
            why, options_get(given, "type_column")->at,
            "this simulator takes the sums of one type, so set 'cell_type' to one of %s",
            names_in_brief(memory, types.names, types.count));
    }
    *sums = study_of_type(source, one ? one->text : *types.names);
    if (one || (source->count > 1 && !options_get(given, "cell_type")->given)) {
        *sums = with_shared_samples(source, &types, *sums, inputs);
    }
    return (*sums)->counts.samples > 0 ? STATUS_OK
                                       : BAD_INPUT(why, options_get(given, "cell_type")->at,
                                                   "no sample has enough cells of all these types");
}

double *real_cells_in_samples(arena *memory, const study *source, const double *by_sum)
{
    double *cells = NEW(memory, double, source->counts.samples);
    for (size_t i = 0; i < source->cells.sums; i++) {
        if (source->cells.column_of[i] != NO_COLUMN) {
            cells[source->cells.column_of[i]] += by_sum[i];
        }
    }
    return cells;
}

cell_facts real_cells_facts(const study *source, double wanted)
{
    const study_cells *summed = &source->cells;
    arena scratch = {0};
    const double of_type = mean_of(real_cells_in_samples(&scratch, source, summed->type->cells_in),
                                   source->counts.samples);
    arena_free(&scratch);
    const double all = wanted > 0 ? wanted : summed->usual_cells;
    return (cell_facts){.all = all,
                        .usual = summed->usual_cells,
                        .of_type = of_type * all / summed->usual_cells,
                        .type = summed->type->name};
}
