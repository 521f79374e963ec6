#include "analysis/enrichment/settings.h"

const char *const alternative_names[] = {"up", "down", "either", "mixed", NULL};
const char *const set_test_names[] = {"mean-rank", "over-representation", NULL};
const char *const background_names[] = {"tested", "in-sets", NULL};

const option_spec enrichment_options[] = {
    {.name = "test", .type = OPTION_CHOICE, .choices = set_test_names, .fallback = "mean-rank"},
    {.name = "alternative", .type = OPTION_CHOICE, .choices = alternative_names},
    {.name = "rank-by", .type = OPTION_TEXT},
    {.name = "fdr", .type = OPTION_REAL, .least = 0, .most = 1, .fallback = "0.05"},
    {.name = "score-above", .type = OPTION_REAL, .least = -1e9, .most = 1e9},
    {.name = "min-size", .type = OPTION_INTEGER, .least = 1, .most = 1e9, .fallback = "5"},
    {.name = "max-size", .type = OPTION_INTEGER, .least = 1, .most = 1e9, .fallback = "1000000000"},
    {.name = "background",
     .type = OPTION_CHOICE,
     .choices = background_names,
     .fallback = "tested"},
    {.name = "map", .type = OPTION_TEXT},
    {.name = "from", .type = OPTION_TEXT},
    {.name = "to", .type = OPTION_TEXT},
    {0}};

static status refuse_idle(const options *given, const enrichment_settings *settings, problem *why)
{
    const bool ranks = settings->test == TEST_MEAN_RANK;
    const struct {
        const char *name;
        bool is_idle;
        const char *when;
    } rules[] = {{"rank-by", !ranks, "on over-representation"},
                 {"fdr", ranks, "unless the test is over-representation"},
                 {"score-above", ranks, "unless the test is over-representation"},
                 {"fdr", !isnan(settings->score_above), "when a score calls the genes"},
                 {"from", !settings->map, "without a map"},
                 {"to", !settings->map, "without a map"}};
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].is_idle && options_get(given, rules[i].name)->given) {
            return BAD_INPUT(why, NOWHERE, "%s%s has no effect %s", settings->prefix, rules[i].name,
                             rules[i].when);
        }
    }
    return STATUS_OK;
}

status enrichment_settings_read(arena *memory, const value *written, const char *prefix,
                                enrichment_settings *settings, problem *why)
{
    options given;
    TRY(options_resolve(memory, enrichment_options, written, NULL, "enrich", &given, why));
    const option *alternative = options_get(&given, "alternative");
    const option *score_above = options_get(&given, "score-above");
    *settings = (enrichment_settings){
        .test = (set_test)options_size(&given, "test"),
        .alternative =
            alternative->given ? (set_alternative)alternative->number : ALTERNATIVE_UNSET,
        .rank_by = options_get(&given, "rank-by")->written,
        .fdr = options_number(&given, "fdr"),
        .is_fdr_given = options_get(&given, "fdr")->given,
        .score_above = score_above->given ? score_above->number : NOT_AVAILABLE,
        .min_size = options_size(&given, "min-size"),
        .max_size = options_size(&given, "max-size"),
        .only_genes_in_sets = text_equal(options_get(&given, "background")->text, "in-sets"),
        .map = options_get(&given, "map")->written,
        .from = options_get(&given, "from")->written,
        .to = options_get(&given, "to")->written,
        .prefix = prefix};
    if (settings->min_size > settings->max_size) {
        return BAD_INPUT(why, NOWHERE, "%smax-size must be at least %smin-size, which is %zu",
                         prefix, prefix, settings->min_size);
    }
    return refuse_idle(&given, settings, why);
}
