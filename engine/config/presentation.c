#include "config/presentation.h"

#include <string.h>

#define WIDTH_KEY                                                                                  \
    {                                                                                              \
        .name = "width", .type = OPTION_REAL, .least = 50, .most = 300                             \
    }

static const option_spec figure_keys[] = {
    {.name = "id", .type = OPTION_TEXT, .required = true},
    {.name = "kind",
     .type = OPTION_CHOICE,
     .required = true,
     .choices = (const char *const[]){"lines", "points", "scatter", "qq", "ecdf", "box",
                                      "histogram", "heatmap", "table", NULL}},
    {.name = "query", .type = OPTION_TEXT, .required = true},
    {.name = "title", .type = OPTION_TEXT},
    {.name = "caption", .type = OPTION_TEXT},
    {.name = "x", .type = OPTION_TEXT},
    {.name = "y", .type = OPTION_TEXT},
    {.name = "log",
     .type = OPTION_CHOICE,
     .fallback = "none",
     .choices = (const char *const[]){"none", "x", "y", "xy", NULL}},
    {.name = "x_range", .type = OPTION_REALS, .least = -1e300, .most = 1e300},
    {.name = "y_range", .type = OPTION_REALS, .least = -1e300, .most = 1e300},
    {.name = "free_axes", .type = OPTION_FLAG, .fallback = "false"},
    {.name = "guide", .type = OPTION_REAL, .least = -1e300, .most = 1e300, .keyword = "diagonal"},
    {.name = "columns", .type = OPTION_INTEGER, .least = 1, .most = 4},
    {.name = "digits", .type = OPTION_INTEGER, .least = 1, .most = 6},
    {.name = "bins", .type = OPTION_INTEGER, .fallback = "20", .least = 2, .most = 500},
    {.name = "against",
     .type = OPTION_CHOICE,
     .fallback = "uniform",
     .choices = (const char *const[]){"uniform", "pvalues", "normal", "chi-square", NULL}},
    {.name = "df", .type = OPTION_REAL, .fallback = "1", .least = 0.1, .most = 1e6},
    WIDTH_KEY,
    {.name = "first_letter", .type = OPTION_TEXT},
    {.name = "joined", .type = OPTION_FLAG, .fallback = "false"},
    {.name = "fit", .type = OPTION_FLAG, .fallback = "false"},
    {.name = "quantiles", .type = OPTION_REALS, .least = 0, .most = 1},
    {.name = "filled", .type = OPTION_TEXT},
    {.name = "hollow", .type = OPTION_TEXT},
    {.name = "right", .type = OPTION_TEXT},
    {.name = "colours", .type = OPTION_MAP},
    {.name = "guides", .type = OPTION_TEXT},
    {.name = "notes", .type = OPTION_TEXT},
    {.name = "margin", .type = OPTION_TEXT},
    {0}};

const char *const claim_kind_names[CLAIM_KINDS] = {"paper", "reference", "target"};

static const option_spec claim_keys[] = {
    {.name = "id", .type = OPTION_TEXT, .required = true},
    {.name = "description", .type = OPTION_TEXT, .required = true},
    {.name = "paper", .type = OPTION_TEXT},
    {.name = "reference", .type = OPTION_TEXT},
    {.name = "target", .type = OPTION_TEXT},
    {.name = "query", .type = OPTION_TEXT},
    {.name = "unavailable", .type = OPTION_TEXT},
    {.name = "reason", .type = OPTION_TEXT},
    {.name = "replicates", .type = OPTION_INTEGER, .fallback = "1", .least = 1, .most = 1e6},
    {.name = "tolerance", .type = OPTION_TEXT},
    {.name = "at_least", .type = OPTION_REAL, .least = -1e300, .most = 1e300},
    {.name = "at_most", .type = OPTION_REAL, .least = -1e300, .most = 1e300},
    {0}};

static status check_range(const options *given, const char *name, problem *why)
{
    const option *range = options_get(given, name);
    const bool is_log = strchr(options_get(given, "log")->text, name[0]);
    if (range->given && (range->count != 2 || range->numbers[0] >= range->numbers[1] ||
                         (is_log && range->numbers[0] <= 0))) {
        return BAD_INPUT(why, range->at, "%s must be [low, high]%s", name,
                         is_log ? ", above 0 on a log scale" : "");
    }
    return STATUS_OK;
}

/* The kinds of figure that have a use for each key; other keys suit every kind. */
#define WITH_AXES "lines points scatter qq ecdf box histogram"
static const struct {
    const char *key;
    const char *kinds;
} key_uses[] = {{"x", WITH_AXES},
                {"y", WITH_AXES " heatmap"},
                {"log", WITH_AXES},
                {"x_range", WITH_AXES},
                {"y_range", WITH_AXES " heatmap"},
                {"free_axes", WITH_AXES},
                {"guide", "lines points scatter ecdf box histogram"},
                {"columns", WITH_AXES},
                {"digits", "heatmap"},
                {"bins", "histogram"},
                {"against", "qq"},
                {"df", "qq"},
                {"width", WITH_AXES " heatmap"},
                {"first_letter", WITH_AXES},
                {"joined", "scatter"},
                {"fit", "scatter"},
                {"quantiles", "qq"},
                {"filled", "lines points scatter"},
                {"hollow", "lines points scatter"},
                {"right", WITH_AXES},
                {"colours", WITH_AXES},
                {"guides", WITH_AXES},
                {"notes", WITH_AXES},
                {"margin", "heatmap"}};

static status check_colours(const options *given, problem *why)
{
    const option *colours = options_get(given, "colours");
    for (size_t i = 0; colours->given && i < colours->written->count; i++) {
        const value *colour = colours->written->entries[i].item;
        if (strlen(colour->text) != 7 || colour->text[0] != '#' ||
            strspn(colour->text + 1, "0123456789abcdefABCDEF") != 6) {
            return BAD_INPUT(why, colour->at, "a colour is written like \"#0072B2\", not '%s'",
                             colour->text);
        }
    }
    return STATUS_OK;
}

static status check_first_letter(const options *given, problem *why)
{
    const option *letter = options_get(given, "first_letter");
    if (letter->given && (letter->text[0] < 'a' || letter->text[0] > 'z' || letter->text[1])) {
        return BAD_INPUT(why, letter->at, "first_letter must be one of a to z, not '%s'",
                         letter->text);
    }
    return STATUS_OK;
}

static status check_keys_have_use(const options *given, problem *why)
{
    const char *kind = options_get(given, "kind")->text;
    for (size_t i = 0; i < COUNT_OF(key_uses); i++) {
        const option *key = options_get(given, key_uses[i].key);
        /* A Q-Q plot has the diagonal anyway. */
        const bool is_true_anyway =
            text_equal(kind, "qq") && text_equal(key_uses[i].key, "guide") && isnan(key->number);
        if (key->given && !strstr(key_uses[i].kinds, kind) && !is_true_anyway) {
            return BAD_INPUT(why, key->at, "a figure of kind %s has no use for '%s'", kind,
                             key_uses[i].key);
        }
    }
    const option *df = options_get(given, "df");
    if (df->given && options_size(given, "against") != AGAINST_CHI_SQUARE) {
        return BAD_INPUT(why, df->at, "'df' needs 'against: chi-square'");
    }
    return STATUS_OK;
}

static status read_bounds(arena *memory, const options *given, claim *read, problem *why)
{
    const option *tolerance = options_get(given, "tolerance");
    const option *least = options_get(given, "at_least");
    const option *most = options_get(given, "at_most");
    if (least->given || most->given) {
        read->low = least->given ? least->number : -HUGE_VAL;
        read->high = most->given ? most->number : HUGE_VAL;
        if (read->low > read->high) {
            return BAD_INPUT(why, least->at,
                             "at_least is above at_most, so nothing could meet both");
        }
        read->tolerance = !most->given ? text_format(memory, "≥ %s", least->text)
                          : !least->given
                              ? text_format(memory, "≤ %s", most->text)
                              : text_format(memory, "%s to %s", least->text, most->text);
        return tolerance->given
                   ? BAD_INPUT(why, tolerance->at, "give a tolerance or bounds, not both")
                   : STATUS_OK;
    }
    double expected = 0;
    double margin = 0;
    const bool is_number = text_to_number(read->expected->text, &expected);
    const char *written = tolerance->given ? tolerance->text : "0";
    const size_t length = strcspn(written, "%");
    if (!text_to_number(text_format(memory, "%.*s", (int)length, written), &margin) || margin < 0 ||
        (written[length] && written[length + 1]) || (tolerance->given && !is_number)) {
        return BAD_INPUT(why, tolerance->at,
                         "a tolerance is a number or a percentage, and needs a number as '%s'",
                         claim_kind_names[read->kind]);
    }
    margin *= written[length] ? fabs(expected) / 100 : 1;
    read->low = is_number ? expected - margin : NOT_AVAILABLE;
    read->high = is_number ? expected + margin : NOT_AVAILABLE;
    read->tolerance = margin > 0 ? text_format(memory, "± %s", written) : "exact";
    return STATUS_OK;
}

static status read_kind(const options *given, claim *read, problem *why)
{
    size_t kinds_given = 0;
    for (claim_kind kind = 0; kind < CLAIM_KINDS; kind++) {
        const option *expected = options_get(given, claim_kind_names[kind]);
        if (expected->given) {
            kinds_given++;
            read->kind = kind;
            read->expected = expected;
        }
    }
    return kinds_given == 1
               ? STATUS_OK
               : BAD_INPUT(why, options_get(given, "id")->at,
                           "a claim needs exactly one of 'paper', 'reference' and 'target'");
}

static status check_nothing_to_judge(const options *given, problem *why)
{
    static const char *const judging_keys[] = {"query",   "tolerance",  "at_least",
                                               "at_most", "replicates", "reason"};
    for (size_t i = 0; i < COUNT_OF(judging_keys); i++) {
        const option *key = options_get(given, judging_keys[i]);
        if (key->given) {
            return BAD_INPUT(why, key->at, "an unavailable claim has no use for '%s'",
                             judging_keys[i]);
        }
    }
    return STATUS_OK;
}

static status read_claim(arena *memory, const options *given, claim *read, problem *why)
{
    *read = (claim){.id = options_get(given, "id")->text,
                    .description = options_get(given, "description")->text,
                    .query = options_get(given, "query"),
                    .unavailable = options_get(given, "unavailable")->text,
                    .reason = options_get(given, "reason")->text,
                    .replicates = options_size(given, "replicates"),
                    .tolerance = ""};
    TRY(read_kind(given, read, why));
    if (read->unavailable) {
        return check_nothing_to_judge(given, why);
    }
    if (!read->query->given) {
        return BAD_INPUT(why, options_get(given, "id")->at,
                         "a claim needs a 'query', or 'unavailable' to say why it has none");
    }
    return read_bounds(memory, given, read, why);
}

static status resolve_item(arena *memory, const option_spec *keys, const char *owner,
                           const value *list, size_t position, options *given, problem *why)
{
    const value *written = list->entries[position].item;
    if (written->kind != VALUE_MAP) {
        return BAD_INPUT(why, written->at, "%s is a map with an 'id' and a 'query'", owner);
    }
    TRY(options_resolve(memory, keys, written, NULL, owner, given, why));
    const option *id = options_get(given, "id");
    for (size_t i = 0; i < position; i++) {
        const value *other = value_get(list->entries[i].item, "id");
        if (other && text_equal(other->text, id->text)) {
            return BAD_INPUT(why, id->at, "the id '%s' is used twice", id->text);
        }
    }
    return STATUS_OK;
}

/* An item of `figures` is a figure, the word "standard", or a width for them all. */
static status read_figure(arena *memory, const value *figures, size_t position, presentation *read,
                          problem *why)
{
    static const option_spec width_key = WIDTH_KEY;
    const value *written = figures->entries[position].item;
    if (text_equal(written->text, "standard")) {
        read->has_standard_figures = true;
        return STATUS_OK;
    }
    if (written->kind == VALUE_MAP && written->count == 1 && value_get(written, "width")) {
        TRY(option_read_key(memory, &width_key, written, &read->figure_width, why));
        /* A width alone must not leave the report without figures. */
        read->has_standard_figures |= figures->count == 1;
        return STATUS_OK;
    }
    options given;
    TRY(resolve_item(memory, figure_keys, "a figure", figures, position, &given, why));
    TRY(check_keys_have_use(&given, why));
    TRY(check_range(&given, "x_range", why));
    TRY(check_range(&given, "y_range", why));
    TRY(check_colours(&given, why));
    TRY(check_first_letter(&given, why));
    APPEND(memory, options, read->figures, read->figure_count, given);
    return STATUS_OK;
}

status presentation_read(arena *memory, const value *experiment, presentation *read, problem *why)
{
    const value *figures = value_get(experiment, "figures");
    const value *claims = value_get(experiment, "claims");
    static const option_spec limit_key = {
        .name = "verdict_limit", .type = OPTION_REAL, .least = 1, .most = 10};
    *read = (presentation){.has_standard_figures = !figures, .verdict_limit = 1.2};
    TRY(option_read_key(memory, &limit_key, experiment, &read->verdict_limit, why));
    const value *misfit = figures && figures->kind != VALUE_LIST ? figures
                          : claims && claims->kind != VALUE_LIST ? claims
                                                                 : NULL;
    if (misfit) {
        return BAD_INPUT(why, misfit->at, "this must be a list, each item starting with '- '");
    }
    for (size_t i = 0; figures && i < figures->count; i++) {
        TRY(read_figure(memory, figures, i, read, why));
    }
    for (size_t i = 0; claims && i < claims->count; i++) {
        options given;
        TRY(resolve_item(memory, claim_keys, "a claim", claims, i, &given, why));
        claim stated;
        TRY(read_claim(memory, &given, &stated, why));
        APPEND(memory, claim, read->claims, read->claim_count, stated);
    }
    return STATUS_OK;
}
