#include "simulators/registry.h"

#include "base/stream.h"
#include "numeric/distributions/draw.h"
#include "simulators/common/changes.h"
#include "simulators/learned/levelling.h"
#include "simulators/learned/real_table.h"
#include "simulators/real/module.h"
#include "simulators/real/resampling.h"

typedef struct {
    resampler groups;
    size_t *candidates;
    size_t candidate_count;
    size_t de_genes;
    size_t up_genes;
    distribution fold_change;
    count_table profiles; /* of the candidates; with no genes unless the DE ones are a module */
} thinner;

static status prepare(arena *memory, const options *given, input_cache *inputs,
                      simulation *prepared, problem *why)
{
    thinner *state = NEW(memory, thinner, 1);
    prepared->state = state;
    const real_table *table = NULL;
    TRY(real_table_read(given, inputs, &table, why));
    const real_genes *fitted = NULL;
    if (options_number(given, "depth") > 1) {
        TRY_AT(why, options_get(given, "depth")->at,
               real_table_fit(table, false, inputs, &fitted, why));
    }
    const sample_pool samples = {.counts = table->levelled,
                                 .source = table->source,
                                 .replace = options_number(given, "replace") != 0,
                                 .fitted = fitted,
                                 .formula = table->own_design.drawn_formula,
                                 .block_column = table->own_design.block_column};
    TRY(resampler_prepare(memory, given, samples, inputs, &state->groups, prepared, why));
    TRY(distribution_parse(memory, options_get(given, "fold_change")->written,
                           (parameter_range){"fold_change", 1, HUGE_VAL}, &state->fold_change,
                           why));
    const count_table *pool = prepared->real = table->levelled;
    prepared->pilot = real_table_facts(memory, table);
    TRY(real_table_de_pool(memory, table, given, &state->candidates, &state->candidate_count, why));
    const option *least = de_pool_option(given);
    const option *de_genes = options_get(given, "de_genes");
    const double wanted =
        de_genes->given ? de_genes->number
                        : round(options_number(given, "de_share") * (double)state->candidate_count);
    TRY(options_refuse_both(given, "de_genes", "de_share", why));
    if (wanted > (double)state->candidate_count) {
        return BAD_INPUT(why, de_genes->at,
                         "de_genes is %.0f, but only %zu genes have a mean count of %s or more",
                         wanted, state->candidate_count, least->given ? least->text : "1");
    }
    if (state->groups.layout.groups < 2) {
        return BAD_INPUT(why, options_get(given, "group_sizes")->at,
                         "thinning needs at least two groups");
    }
    state->de_genes = (size_t)wanted;
    state->up_genes = (size_t)round(wanted * options_number(given, "up_share"));
    const bool is_module = options_number(given, "de_module") != 0;
    if (is_module) {
        TRY(module_profiles(memory, pool, state->candidates, state->candidate_count,
                            &state->profiles, why));
    }
    prepared->changes = changes_in_words(memory, given, &state->fold_change, true);
    prepared->effect = effect_in_words(memory, given, &state->fold_change);
    prepared->account =
        text_format(memory,
                    "%s%s %s They were chosen from %zu genes%s, and changed by binomial thinning "
                    "(Gerard 2020).",
                    prepared->account, table->account, prepared->changes, state->candidate_count,
                    is_module ? " as those most correlated with a random one" : "");
    return STATUS_OK;
}

/* The DE genes come first, in random order. */
static size_t *draw_de_genes(arena *memory, const thinner *state, gsl_rng *random)
{
    size_t *genes = COPY(memory, size_t, state->candidates, state->candidate_count);
    size_t eligible = state->candidate_count;
    if (state->profiles.genes > 0) {
        const size_t hub = draw_index(random, state->candidate_count);
        const size_t *nearest = module_around(memory, &state->profiles, hub);
        eligible = state->de_genes;
        for (size_t place = 0; place < eligible; place++) {
            genes[place] = state->candidates[nearest[place]];
        }
    }
    draw_without_replacement(random, genes, eligible, state->de_genes);
    return genes;
}

static status generate(arena *memory, const simulation *prepared, digest key, dataset *drawn,
                       problem *why)
{
    const thinner *state = prepared->state;
    const group_layout *layout = &state->groups.layout;
    TRY(resampler_draw(memory, &state->groups, prepared, key, drawn, NULL, why));
    drawn->truth = truth_all_null(memory, prepared->genes);
    key = simulation_gene_key(prepared, key);
    double *log2_means = NEW(memory, double, layout->samples);
    double *coefficients = NEW(memory, double, drawn->model->columns);
    stream source;
    const size_t *genes = draw_de_genes(memory, state, stream_open(&source, key, "de genes", 0));
    for (size_t turn = 0; turn < state->de_genes; turn++) {
        const size_t gene = genes[turn];
        gsl_rng *random = stream_open(&source, key, "thinning", gene);
        const size_t changed = 1 + draw_index(random, layout->groups - 1);
        const double fold_change = distribution_draw(&state->fold_change, random);
        double *counts = counts_row(&drawn->counts, gene);
        for (size_t i = 0; i < layout->samples; i++) {
            /* Reads can only be taken away, so a group goes up when the others go down. */
            const bool is_thinned = (layout->group_of[i] == changed) != (turn < state->up_genes);
            counts[i] = is_thinned ? thin_reads(random, counts[i], 1 / fold_change) : counts[i];
            log2_means[i] = is_thinned ? -log2(fold_change) : 0;
        }
        drawn->truth.is_de[gene] =
            layout_true_effect(drawn->model, log2_means, coefficients, &drawn->truth.log2fc[gene]);
    }
    return STATUS_OK;
}

static const option_spec thinning_options[] = {
    RESAMPLING_OPTIONS,
    GROUP_COLUMN_OPTION("none"),
    ANNOTATION_OPTION,
    DE_POOL_OPTIONS,
    {.name = "de_share",
     .type = OPTION_REAL,
     .fallback = "0.1",
     .most = 1,
     .yields_to = (const char *const[]){"de_genes", NULL},
     .help = "of the genes that reach de_least_mean, the share that is made DE"},
    {.name = "de_genes",
     .type = OPTION_INTEGER,
     .most = MOST_GENES,
     .help = "the number of DE genes, instead"},
    {.name = "fold_change",
     .type = OPTION_TEXT,
     .fallback = "2",
     .help = "the DE genes' fold change: a number or a distribution"},
    {.name = "up_share",
     .type = OPTION_REAL,
     .fallback = "0.5",
     .most = 1,
     .help = "the share of DE genes that go up"},
    {.name = "de_module",
     .type = OPTION_FLAG,
     .fallback = "false",
     .help = "the DE genes are those most correlated with a random gene, rather than random"},
    {0}};

const simulator thinning_simulator = {
    .name = "thinning",
    .summary = "Groups drawn from real samples, with known fold changes added by binomial thinning",
    .citation = "Gerard 2020, BMC Bioinformatics 21:206",
    .revision = 1,
    .options = thinning_options,
    .prepare = prepare,
    .generate = generate,
    .census = real_cells_census};
