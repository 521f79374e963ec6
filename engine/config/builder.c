#include "config/builder.h"

const option_spec experiment_options[] = {
    {.name = "name", .type = OPTION_TEXT},
    {.name = "description", .type = OPTION_TEXT},
    {.name = "seed", .type = OPTION_INTEGER, .fallback = "1", .most = 0x1p53 - 1},
    {.name = "replicates",
     .type = OPTION_INTEGER,
     .fallback = "10",
     .least = 1,
     .most = MOST_REPLICATES},
    {.name = "keep_replicates", .type = OPTION_INTEGER, .fallback = "1", .most = MOST_REPLICATES},
    {.name = "gene_metrics", .type = OPTION_FLAG, .fallback = "false"},
    {.name = "relative_to", .type = OPTION_TEXT},
    {.name = "thresholds", .type = OPTION_REALS, .least = 1e-12, .most = 1},
    {0}};

const char *const experiment_sections[] = {
    "scenarios", "methods",       "figures", "claims",  "tables", "checks", "baseline_margins",
    "precision", "verdict_limit", "target",  "metrics", "search", NULL};

status check_name(const char *key, const value *name, problem *why)
{
    bool is_plain = *name->text != '\0';
    for (const char *c = name->text; *c; c++) {
        is_plain = is_plain && (unsigned char)*c >= ' ' && *c != '\x7F';
    }
    return is_plain ? STATUS_OK : BAD_INPUT(why, name->at, "%s must be one line of text", key);
}

status resolve_map(arena *memory, const option_spec *keys, const value *written, const char *owner,
                   const char *example, options *given, problem *why)
{
    if (written->kind != VALUE_MAP) {
        return BAD_INPUT(why, written->at, "%s must be a map, like %s", owner, example);
    }
    return options_resolve(memory, keys, written, NULL, owner, given, why);
}

status read_each(const plan_builder *builder, const char *section, item_reader *read)
{
    const value *written = value_get(builder->loaded->tree, section);
    if (written && written->kind != VALUE_LIST) {
        return BAD_INPUT(builder->why, written->at,
                         "%s must be a list, each item starting with '- '", section);
    }
    for (size_t i = 0; written && i < written->count; i++) {
        TRY(read(builder, written->entries[i].item));
    }
    return STATUS_OK;
}

status read_flag_key(const plan_builder *builder, const value *map, const char *key, bool *flag)
{
    double number = 0;
    const option_spec spec = {.name = key, .type = OPTION_FLAG};
    TRY(option_read_key(builder->memory, &spec, map, &number, builder->why));
    *flag = number != 0;
    return STATUS_OK;
}

status read_text_key(const plan_builder *builder, const value *map, const char *key,
                     const char **words)
{
    double unused = 0;
    const option_spec spec = {.name = key, .type = OPTION_TEXT};
    *words = value_get(map, key) ? value_get(map, key)->text : NULL;
    return option_read_key(builder->memory, &spec, map, &unused, builder->why);
}

status read_count_key(const plan_builder *builder, const value *map, const char *key, double least,
                      size_t *count)
{
    double number = (double)*count;
    const option_spec spec = {
        .name = key, .type = OPTION_INTEGER, .least = least, .most = MOST_REPLICATES};
    TRY(option_read_key(builder->memory, &spec, map, &number, builder->why));
    *count = (size_t)number;
    return STATUS_OK;
}
