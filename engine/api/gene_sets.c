#include "api/gene_sets.h"

#include "analysis/enrichment/gene_map.h"
#include "io/gene_set_file.h"
#include "methods/limma/voom_effects.h"

status set_request_read(const request *call, set_source source, set_request *asked, problem *why)
{
    arena *memory = call->memory;
    const request_values paths = request_all(call, "sets");
    if (paths.count == 0) {
        return BAD_INPUT(why, NOWHERE, "enrich needs %s, a GMT file of gene sets",
                         option_name(memory, "sets"));
    }
    value *written = value_new(memory, VALUE_MAP, NOWHERE);
    for (const option_spec *spec = enrichment_options; spec->name; spec++) {
        const value *given = request_value(call, spec->name, NULL);
        if (given && !text_equal(spec->name, table_term_option(call))) {
            value_append(memory, written, value_scalar(memory, spec->name, given->at), given);
        }
    }
    enrichment_settings *settings = &asked->settings;
    TRY(enrichment_settings_read(memory, written, source, option_name(memory, ""), settings, why));
    sheet *sets = NEW(memory, sheet, paths.count);
    sheet *map = settings->map ? NEW(memory, sheet, 1) : NULL;
    asked->files = (set_files){sets, paths.count, map};
    TRY(gene_sets_read(memory, paths.values, paths.count, sets, why));
    return settings->map ? gene_map_read(memory, settings->map->text, map, why) : STATUS_OK;
}

status set_request_check(const request *call, const set_request *asked,
                         const table_analysis *analysis, problem *why)
{
    const method *chosen = analysis->used.chosen;
    const design *model = &analysis->loaded.model;
    if (!set_test_needs_samples(asked->settings.test)) {
        return STATUS_OK;
    }
    if (chosen->takes_cells) {
        return BAD_INPUT(
            why, NOWHERE,
            "gene sets are tested on the sums of the cells, and %s takes the cells themselves",
            chosen->name);
    }
    if (!trust_applies(chosen)) {
        return BAD_INPUT(why, NOWHERE,
                         "gene sets need a method that compares the samples by their labels, and "
                         "%s does not",
                         chosen->name);
    }
    if (model->tested != 1) {
        return BAD_INPUT(why, NOWHERE,
                         "a gene set goes up or down in one comparison, but the design tests %zu "
                         "coefficients; choose one with %s",
                         model->tested, option_name(call->memory, "contrast"));
    }
    if (model->subjects) {
        return BAD_INPUT(
            why, NOWHERE,
            "gene sets cannot be tested with (1 | %s). For a change within each, make "
            "it an ordinary term; to compare them, sum the counts of each into one sample",
            model->subjects->name);
    }
    return design_residual_df(model) > 0
               ? STATUS_OK
               : BAD_INPUT(why, NOWHERE,
                           "gene sets need replicates, to show which genes vary together");
}

status set_request_answer(const request *call, const set_request *asked, table_analysis *analysis,
                          enrichment *found, problem *why)
{
    arena *memory = call->memory;
    loaded_table *loaded = &analysis->loaded;
    const gene_results *results = &analysis->done.genes;
    gene_evidence tested;
    TRY(evidence_of_results(memory, results, loaded->whole.counts.gene_names, &loaded->model,
                            &asked->settings, &tested, why));
    fit_effects effects;
    if (set_test_needs_samples(asked->settings.test)) {
        const method_call fitting = {
            .memory = memory, .shared = &loaded->table.shared, .options = &analysis->used.given};
        TRY(voom_effects(analysis->used.chosen, &fitting, &loaded->table.kept, results, &effects,
                         why));
        tested.effects = &effects;
    }
    return enrichment_run(memory, &tested, asked->files, &asked->settings, found, why);
}
