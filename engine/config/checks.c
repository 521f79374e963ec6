#include "config/checks.h"

#include "config/margins.h"
#include "config/measures/own_metrics.h"

/* clang-format off */
#define METRIC_KEYS(is_required, default_metric)                                                   \
    {.name = "metric", .type = OPTION_TEXT, .required = (is_required),                             \
     .fallback = (default_metric)},                                                                \
    {.name = "threshold", .type = OPTION_REAL, .least = -1e300, .most = 1e300}
/* clang-format on */

/* Has the experiment measure it, if it would not. */
static status choose_metric(const plan_builder *builder, const options *given,
                            chosen_metric *metric)
{
    plan *loaded = builder->loaded;
    const option *threshold = options_get(given, "threshold");
    TRY(metric_find(builder, options_get(given, "metric")->written, &metric->kind));
    const threshold_kind kind = metric->kind->thresholds;
    if (threshold->given ? kind == THRESHOLD_NONE : kind == THRESHOLD_OWN) {
        return BAD_INPUT(builder->why, threshold->at, "%s %s threshold", metric->kind->name,
                         threshold->given ? "has no" : "needs a");
    }
    const double level = metric->threshold = threshold->given         ? threshold->number
                                             : kind == THRESHOLD_NONE ? NOT_AVAILABLE
                                                                      : 0.05;
    const threshold_list asked = {loaded->thresholds, loaded->threshold_count};
    if (kind == THRESHOLD_LEVEL && level > 0 && level <= 1 &&
        !metric_has_level(metric->kind, level) && !thresholds_have(asked, level)) {
        APPEND(builder->memory, double, loaded->thresholds, loaded->threshold_count, level);
    }
    return STATUS_OK;
}

status precision_read(const plan_builder *builder)
{
    static const option_spec keys[] = {
        METRIC_KEYS(false, "efdr"),
        {.name = "mcse", .type = OPTION_REAL, .required = true, .least = 1e-9, .most = 1e9},
        {.name = "pilot",
         .type = OPTION_INTEGER,
         .fallback = "20",
         .least = 5,
         .most = MOST_REPLICATES},
        {.name = "most",
         .type = OPTION_INTEGER,
         .fallback = "2000",
         .least = 2,
         .most = MOST_REPLICATES},
        {0}};
    plan *loaded = builder->loaded;
    const value *written = value_get(loaded->tree, "precision");
    if (!written) {
        return STATUS_OK;
    }
    if (value_get(loaded->tree, "replicates")) {
        return BAD_INPUT(builder->why, written->at, "give 'replicates' or 'precision', not both");
    }
    options given;
    TRY(resolve_map(builder->memory, keys, written, "precision", "{metric: efdr, mcse: 0.005}",
                    &given, builder->why));
    loaded->precision = (precision_goal){.mcse = options_number(&given, "mcse"),
                                         .pilot = options_size(&given, "pilot"),
                                         .most = options_size(&given, "most")};
    return choose_metric(builder, &given, &loaded->precision.metric);
}

static size_t name_count(const option *names)
{
    return !names->given ? 0 : names->count ? names->count : 1;
}

static const value *name_at(const option *names, size_t position)
{
    return names->count ? names->written->entries[position].item : names->written;
}

static bool is_named(const option *names, const char *name)
{
    bool found = !names->given;
    for (size_t i = 0; i < name_count(names); i++) {
        found |= text_equal(name_at(names, i)->text, name);
    }
    return found;
}

static status check_names(const plan_builder *builder, const option *names, name_set known)
{
    for (size_t i = 0; i < name_count(names); i++) {
        const value *name = name_at(names, i);
        if (text_find(name->text, known.names, known.count) == known.count) {
            return BAD_INPUT(builder->why, name->at, "the experiment has no %s '%s'; %s",
                             names->spec->name, name->text,
                             text_suggest(builder->memory, name->text, known.names, known.count));
        }
    }
    return STATUS_OK;
}

/* A name that gave no check would seem to have passed. */
static status check_covered(const option *names, name_set covered, const char *lack, problem *why)
{
    for (size_t i = 0; i < name_count(names); i++) {
        const value *name = name_at(names, i);
        if (text_find(name->text, covered.names, covered.count) == covered.count) {
            return BAD_INPUT(why, name->at, "%s '%s' runs %s", names->spec->name, name->text, lack);
        }
    }
    return STATUS_OK;
}

static void add_names(arena *memory, name_set *set, const char *family, const char *own)
{
    name_set_add(memory, set, family);
    name_set_add(memory, set, own);
}

static status expand_check(const plan_builder *builder, const options *given, planned_check check)
{
    arena *memory = builder->memory;
    plan *loaded = builder->loaded;
    const option *methods = options_get(given, "method");
    const option *scenarios = options_get(given, "scenario");
    name_set labels = {0};
    name_set names = {0};
    name_set covered_labels = {0};
    name_set covered_names = {0};
    for (size_t m = 0; m < loaded->method_count; m++) {
        add_names(memory, &labels, loaded->methods[m].family, loaded->methods[m].label);
    }
    for (size_t i = 0; i < loaded->scenario_count; i++) {
        const scenario *setup = &loaded->scenarios[i];
        const size_t before = loaded->check_count;
        for (size_t m = 0; m < loaded->method_count; m++) {
            const planned_method *entry = &loaded->methods[m];
            check.scenario = setup->name;
            check.method = entry->label;
            if (!setup->left_out[m] &&
                (is_named(methods, entry->label) || is_named(methods, entry->family)) &&
                (is_named(scenarios, setup->name) || is_named(scenarios, setup->family))) {
                APPEND(memory, planned_check, loaded->checks, loaded->check_count, check);
                add_names(memory, &covered_labels, entry->family, entry->label);
            }
        }
        add_names(memory, &names, setup->family, setup->name);
        if (loaded->check_count > before) {
            add_names(memory, &covered_names, setup->family, setup->name);
        }
    }
    TRY(check_names(builder, methods, labels));
    TRY(check_names(builder, scenarios, names));
    TRY(check_covered(methods, covered_labels, "on none of this check's scenarios", builder->why));
    return check_covered(scenarios, covered_names, "none of this check's methods", builder->why);
}

static status read_check(const plan_builder *builder, const value *written)
{
    static const option_spec keys[] = {
        {.name = "method", .type = OPTION_TEXTS},
        {.name = "scenario", .type = OPTION_TEXTS},
        METRIC_KEYS(true, NULL),
        {.name = "at_least", .type = OPTION_REAL, .least = -1e300, .most = 1e300},
        {.name = "at_most", .type = OPTION_REAL, .least = -1e300, .most = 1e300},
        {0}};
    options given;
    TRY(resolve_map(builder->memory, keys, written, "a check",
                    "{method: voom, metric: type1, at_most: 0.06}", &given, builder->why));
    const option *least = options_get(&given, "at_least");
    const option *most = options_get(&given, "at_most");
    planned_check check = {.limits = {least->given ? least->number : -HUGE_VAL,
                                      most->given ? most->number : HUGE_VAL}};
    if ((!least->given && !most->given) || check.limits.low > check.limits.high) {
        return BAD_INPUT(builder->why, written->at,
                         "a check needs 'at_least', 'at_most', or both in rising order");
    }
    TRY(choose_metric(builder, &given, &check.metric));
    if (scale_is_share(check.metric.kind->scale) &&
        ((most->given && most->number > 1) || least->number > 1)) {
        return BAD_INPUT(builder->why, written->at, "%s is a share from 0 to 1, not a percentage",
                         check.metric.kind->name);
    }
    return expand_check(builder, &given, check);
}

status checks_read(const plan_builder *builder)
{
    const plan *loaded = builder->loaded;
    /* A mistake in them is refused now, not after the run. */
    baseline_margins margins;
    TRY(margins_read(builder->memory, loaded->tree, &margins, builder->why));
    return read_each(builder, "checks", read_check);
}
