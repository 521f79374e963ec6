#include "simulators/registry.h"

#include "data/name_index.h"
#include "data/rows.h"
#include "simulators/layout.h"
#include "simulators/source.h"

typedef struct {
    name_index genes;
    dataset *data;
    size_t column;
    size_t listed;
    size_t found;
} gene_list;

static status mark_gene(void *context, const row *current, problem *why)
{
    (void)why;
    gene_list *list = context;
    for (size_t i = 0; current->is_first && i < current->count; i++) {
        if (text_equal_ignoring_case(current->cells[i], "gene") ||
            text_equal_ignoring_case(current->cells[i], "gene_id")) {
            list->column = i;
            return STATUS_OK;
        }
    }
    const size_t *positions = NULL;
    const size_t matches =
        name_index_find(&list->genes, row_cell(current, list->column), &positions);
    for (size_t i = 0; i < matches; i++) {
        list->data->truth.is_de[positions[i]] = true;
        list->data->truth.log2fc[positions[i]] = NOT_AVAILABLE;
    }
    list->listed++;
    list->found += matches > 0;
    return STATUS_OK;
}

/* A truth table lists the null genes too, and must not be taken for a list of true ones. */
static status refuse_truth_table(void *context, const row *current, problem *why)
{
    if (current->is_first &&
        text_find("de", (const char *const *)current->cells, current->count) < current->count) {
        return BAD_INPUT(
            why, current->at,
            "this table has a 'de' column, but true_genes must list only the DE genes");
    }
    return mark_gene(context, current, why);
}

static status read_truth(arena *memory, const option *file, dataset *data, problem *why)
{
    data->truth = truth_all_null(memory, data->counts.genes);
    gene_list list = {.genes = name_index_new(memory, data->counts.gene_names, data->counts.genes),
                      .data = data};
    TRY(rows_read(file->path, refuse_truth_table, &list, why));
    if (list.found == 0) {
        return BAD_INPUT(why, file->at, "none of the %zu genes in %s is in the count table",
                         list.listed, file->path);
    }
    if (list.found < list.listed) {
        notice("%s: %zu of its %zu genes are not in the count table", file->path,
               list.listed - list.found, list.listed);
    }
    return STATUS_OK;
}

static status prepare(arena *memory, const options *given, input_cache *inputs,
                      simulation *prepared, problem *why)
{
    const study *source = NULL;
    const bool log_scale = options_number(given, "log_scale") != 0;
    TRY(source_read(given, log_scale, inputs, &source, why));
    dataset *data = NEW(memory, dataset, 1);
    data->counts = source->counts;
    const option *true_genes = options_get(given, "true_genes");
    if (true_genes->given) {
        TRY(read_truth(memory, true_genes, data, why));
    }
    *prepared = (simulation){.state = data,
                             .genes = data->counts.genes,
                             .samples = source->samples,
                             .log_scale = log_scale,
                             .is_fixed = true};
    TRY(inputs_read_annotation(inputs, options_get(given, "annotation")->path,
                               &prepared->annotation, why));
    const bool has_sheet = options_get(given, "samples")->given;
    return layout_design(memory, given, has_sheet ? "~ group" : "~ 1", prepared, why);
}

static status generate(arena *memory, const simulation *prepared, digest key, dataset *drawn,
                       problem *why)
{
    (void)memory;
    (void)key;
    (void)why;
    *drawn = *(const dataset *)prepared->state;
    return STATUS_OK;
}

static const option_spec table_options[] = {
    SOURCE_OPTIONS(true, "the real count table"),
    REAL_GENE_OPTIONS,
    DESIGN_OPTIONS("~ group"),
    {.name = "true_genes",
     .type = OPTION_FILE,
     .help = "a list of the genes that are truly DE; without it, the truth is unknown"},
    {0}};

const simulator table_simulator = {.name = "table",
                                   .summary = "A real table as it is",
                                   .revision = 1,
                                   .options = table_options,
                                   .prepare = prepare,
                                   .generate = generate};
