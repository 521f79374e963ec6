#include "config/measures/own_metrics.h"

/* debench's come first. */
static const metric_kind *kind_at(const plan *loaded, size_t position)
{
    return position < METRIC_COUNT ? &metric_kinds[position]
                                   : &loaded->own_metrics[position - METRIC_COUNT].kind;
}

static const metric_kind *kind_named(const plan *loaded, const char *name)
{
    for (size_t i = 0; i < METRIC_COUNT + loaded->own_metric_count; i++) {
        if (text_equal_ignoring_case(name, kind_at(loaded, i)->name)) {
            return kind_at(loaded, i);
        }
    }
    return NULL;
}

status metric_find(const plan_builder *builder, const value *name, const metric_kind **found)
{
    const plan *loaded = builder->loaded;
    *found = kind_named(loaded, name->text);
    if (*found && !(*found)->spans_replicates) {
        return STATUS_OK;
    }
    name_set known = {0};
    for (size_t i = 0; i < METRIC_COUNT + loaded->own_metric_count; i++) {
        if (!kind_at(loaded, i)->spans_replicates) {
            name_set_add(builder->memory, &known, kind_at(loaded, i)->name);
        }
    }
    return BAD_INPUT(builder->why, name->at, "unknown metric '%s'; %s", name->text,
                     text_suggest(builder->memory, name->text, known.names, known.count));
}

static status read_metric(const plan_builder *builder, const value *written)
{
    static const option_spec keys[] = {{.name = "name", .type = OPTION_TEXT, .required = true},
                                       {.name = "query", .type = OPTION_TEXT, .required = true},
                                       {0}};
    plan *loaded = builder->loaded;
    options given;
    TRY(resolve_map(builder->memory, keys, written, "a metric",
                    "{name: worst, query: \"SELECT min(pvalue) FROM genes WHERE NOT de\"}", &given,
                    builder->why));
    const value *name = options_get(&given, "name")->written;
    TRY(check_name("name", name, builder->why));
    if (kind_named(loaded, name->text) || metric_is_of_search(name->text)) {
        return BAD_INPUT(builder->why, name->at, "there is a metric '%s' already", name->text);
    }
    const option *query = options_get(&given, "query");
    const own_metric read = {{.name = name->text, .scale = SCALE_SIGNED}, query->text, query->at};
    APPEND(builder->memory, own_metric, loaded->own_metrics, loaded->own_metric_count, read);
    return STATUS_OK;
}

status own_metrics_read(const plan_builder *builder)
{
    return read_each(builder, "metrics", read_metric);
}
