#include "analysis/enrichment/enrichment.h"
#include "analysis/enrichment/gene_map.h"
#include "analysis/enrichment/result_table.h"
#include "api/frames.h"
#include "api/output_guard.h"
#include "io/gene_set_file.h"

static status read_settings(const request *call, enrichment_settings *settings, problem *why)
{
    arena *memory = call->memory;
    value *written = value_new(memory, VALUE_MAP, NOWHERE);
    for (const option_spec *spec = enrichment_options; spec->name; spec++) {
        const value *given = request_value(call, spec->name, NULL);
        if (given) {
            value_append(memory, written, value_scalar(memory, spec->name, given->at), given);
        }
    }
    return enrichment_settings_read(memory, written, option_name(memory, ""), settings, why);
}

static status read_genes(const request *call, sheet *genes, problem *why)
{
    const char *path = request_text(call, "genes", NULL);
    row_list rows;
    if (path && call->data.genes) {
        return BAD_INPUT(why, NOWHERE, "the genes' results are given both in memory and as a file");
    }
    if (call->data.genes) {
        TRY(rows_of_table(call->memory, call->data.genes, true, &rows, why));
    } else if (path) {
        TRY(rows_read(call->memory, path, &rows, why));
    } else {
        return BAD_INPUT(why, NOWHERE, "enrich needs the genes' results, as analyze gives them");
    }
    return result_table_from_rows(call->memory, &rows, genes, why);
}

static debench_table table_of(arena *memory, const enrichment *found)
{
    frame built = {.memory = memory, .table = {.name = "sets", .rows = found->rows}};
    for (size_t i = 0; i < ENRICHMENT_COLUMNS; i++) {
        if (found->columns[i].texts) {
            frame_add_texts(&built, enrichment_column_names[i], found->columns[i].texts);
        } else {
            frame_add_numbers(&built, enrichment_column_names[i], found->columns[i].numbers);
        }
    }
    return built.table;
}

static status run(const request *call, problem *why)
{
    arena *memory = call->memory;
    const request_values files = request_all(call, "sets");
    if (files.count == 0) {
        return BAD_INPUT(why, NOWHERE, "enrich needs %s, a GMT file of gene sets",
                         option_name(memory, "sets"));
    }
    enrichment_settings settings;
    TRY(read_settings(call, &settings, why));
    TRY(table_check_output(call, request_text(call, "output", NULL), why));
    sheet genes;
    sheet *sets = NEW(memory, sheet, files.count);
    sheet map;
    TRY(read_genes(call, &genes, why));
    TRY(gene_sets_read(memory, files.values, files.count, sets, why));
    if (settings.map) {
        TRY(gene_map_read(memory, settings.map->text, &map, why));
    }
    const enrichment_input input = {&genes, sets, files.count, settings.map ? &map : NULL};
    enrichment found;
    TRY(enrichment_run(memory, input, &settings, &found, why));
    const debench_table table = table_of(memory, &found);
    TRY(frame_deliver(call, &table, why));
    for (size_t i = 0; i < found.note_count; i++) {
        notice("%s", found.notes[i]);
    }
    return STATUS_OK;
}

debench_status debench_enrich(const debench_context *settings, const debench_table *genes,
                              const debench_option *given, const debench_result **result)
{
    return request_serve(&enrich_command, run, settings,
                         (request){.data.genes = genes, .given = given}, result);
}
