#include "config/plan.h"

#include "metrics/scoring.h"

#include <string.h>

output_folder plan_output_folder(arena *memory, const plan *loaded, const char *path)
{
    output_folder folder = output_folder_open(memory, path);
    for (size_t i = 0; i < loaded->inputs.file_count; i++) {
        output_folder_protect(&folder, loaded->inputs.files[i].path);
    }
    return folder;
}

/* Adds either the options that say how the data are sequenced and analysed, or all the others. A
 * table is the same under any design, so it has no need to tell them apart. A command is among the
 * others as it was written, and among the former with the user's own keys filled in. */
static digest add_options(const scenario *setup, bool of_analysis, digest so_far)
{
    static const char *const analysis_keys[] = {"design", "test", "contrast", "baseline", NULL};
    static const char *const depth_keys[] = {"depth", "cells_per_sample", NULL};
    for (size_t i = 0; i < setup->given.count; i++) {
        option set = setup->given.items[i];
        const bool is_depth = text_is_among(set.spec->name, depth_keys) && !setup->source->survey;
        const bool is_of_analysis =
            !setup->prepared.is_fixed && (is_depth || text_is_among(set.spec->name, analysis_keys));
        set.text = set.unfilled && !of_analysis ? set.unfilled : set.text;
        if (is_of_analysis == of_analysis || set.unfilled) {
            so_far = options_fingerprint(&(options){&set, 1}, so_far);
        }
    }
    return so_far;
}

digest scenario_stream_key(const scenario *setup, uint64_t seed)
{
    return add_options(setup, false,
                       digest_add_text(digest_add_integer((digest){0}, seed), setup->source->name));
}

digest scenario_replicate_key(const scenario *setup, size_t replicate)
{
    return digest_add_integer(setup->stream_key, replicate);
}

/* Raise it, rather than a simulator's own revision, when input files come to be read or fitted
 * differently. Scenarios with no file then keep their results, and stay usable as baselines. */
enum {
    INPUT_FILES_REVISION = 3
};

unsigned scenario_revision(const scenario *setup)
{
    bool reads_files = false;
    for (size_t i = 0; i < setup->given.count; i++) {
        reads_files |= setup->given.items[i].path != NULL;
    }
    return setup->source->revision + (reads_files ? INPUT_FILES_REVISION : 0);
}

digest scenario_identity(const scenario *setup)
{
    const digest identity =
        digest_add_integer(add_options(setup, true, setup->stream_key), scenario_revision(setup));
    return digest_add_text(options_fingerprint_files(&setup->given, identity), setup->filter.text);
}

digest plan_identity(const scenario *setup, const planned_method *entry)
{
    digest identity = scenario_identity(setup);
    identity =
        digest_add_integer(digest_add_text(identity, entry->chosen->name), entry->chosen->revision);
    return options_fingerprint_files(&entry->given, options_fingerprint(&entry->given, identity));
}

digest plan_scoring_identity(const plan *loaded, threshold_list levels, const scenario *setup,
                             const planned_method *entry)
{
    digest identity = scoring_identity(levels);
    for (size_t i = 0; i < loaded->own_metric_count; i++) {
        const own_metric *own = &loaded->own_metrics[i];
        identity = digest_add_text(digest_add_text(identity, own->kind.name), own->query);
        /* Names count only for a query that may read them. */
        if (strcasestr(own->query, "scenario")) {
            identity = digest_add_text(identity, setup->name);
        }
        if (strcasestr(own->query, "method")) {
            identity = digest_add_text(identity, entry->label);
        }
    }
    return identity;
}

threshold_list plan_levels(arena *memory, const plan *loaded)
{
    return scoring_levels(memory, (threshold_list){loaded->thresholds, loaded->threshold_count});
}

/* A key of the user's own simulator may be called depth too. */
double scenario_depth(const scenario *setup)
{
    const option *depth = options_find(&setup->given, "depth");
    double factor = 0;
    const bool is_set = depth && depth->text && text_to_number(depth->text, &factor) && factor > 0;
    const cell_facts *cells = &setup->prepared.cells;
    return (is_set ? factor : 1) * (cells->all > 0 ? cells->all / cells->usual : 1);
}
