#include "analysis/enrichment/settings.h"

const char *const alternative_names[] = {"up", "down", "either", "mixed", NULL};
const char *const set_test_names[] = {"both", "fry", "camera", "mean-rank", "over-representation",
                                      NULL};
const char *const background_names[] = {"tested", "in-sets", NULL};

const option_spec enrichment_options[] = {
    {.name = "test", .type = OPTION_CHOICE, .choices = set_test_names},
    {.name = "alternative", .type = OPTION_CHOICE, .choices = alternative_names},
    {.name = "rank-by", .type = OPTION_TEXT},
    {.name = "fdr", .type = OPTION_REAL, .least = 0, .most = 1, .fallback = "0.05"},
    {.name = "score-above", .type = OPTION_REAL, .least = -1e9, .most = 1e9},
    {.name = "correlation", .type = OPTION_REAL, .least = 0, .most = 1},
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
    const bool counts_calls = settings->test == TEST_OVER_REPRESENTATION;
    const struct {
        const char *name;
        bool is_idle;
        const char *when;
    } rules[] = {{"rank-by", counts_calls, "on over-representation"},
                 {"rank-by", settings->source == SETS_ON_COUNTS, "on counts"},
                 {"fdr", !counts_calls, "unless the test is over-representation"},
                 {"score-above", !counts_calls, "unless the test is over-representation"},
                 {"correlation", settings->test != TEST_CAMERA, "unless the test is camera"},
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

static status choose_test(const option *named, enrichment_settings *settings, problem *why)
{
    const char *prefix = settings->prefix;
    const bool has_samples = settings->source == SETS_ON_COUNTS;
    if (!named->given && settings->source == SETS_ON_TABLE) {
        return BAD_INPUT(
            why, NOWHERE,
            "a table of results does not show which genes vary together, so no test of "
            "it holds its FDR. Give the counts and %ssamples instead; or, only to put "
            "the sets in order, give %stest mean-rank or over-representation",
            prefix, prefix);
    }
    settings->test = named->given  ? (set_test)named->number
                     : has_samples ? TEST_BOTH
                                   : TEST_MEAN_RANK;
    if (!set_test_needs_samples(settings->test)) {
        return STATUS_OK;
    }
    if (!has_samples) {
        return BAD_INPUT(why, NOWHERE,
                         "the test '%s' needs the counts and their samples, not a table of results",
                         named->text);
    }
    return settings->alternative == ALTERNATIVE_MIXED
               ? BAD_INPUT(why, NOWHERE,
                           "the test '%s' asks whether a set goes up or down, so %salternative "
                           "cannot be mixed",
                           set_test_names[settings->test], prefix)
               : STATUS_OK;
}

static double number_if_given(const options *given, const char *name)
{
    const option *found = options_get(given, name);
    return found->given ? found->number : NOT_AVAILABLE;
}

status enrichment_settings_read(arena *memory, const value *written, set_source source,
                                const char *prefix, enrichment_settings *settings, problem *why)
{
    options given;
    TRY(options_resolve(memory, enrichment_options, written, NULL, "enrich", &given, why));
    const option *alternative = options_get(&given, "alternative");
    *settings = (enrichment_settings){
        .source = source,
        .alternative =
            alternative->given ? (set_alternative)alternative->number : ALTERNATIVE_UNSET,
        .rank_by = options_get(&given, "rank-by")->written,
        .fdr = options_number(&given, "fdr"),
        .is_fdr_given = options_get(&given, "fdr")->given,
        .score_above = number_if_given(&given, "score-above"),
        .correlation = number_if_given(&given, "correlation"),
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
    TRY(choose_test(options_get(&given, "test"), settings, why));
    return refuse_idle(&given, settings, why);
}
