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
    {.name = "thresholds", .type = OPTION_REALS, .least = 1e-12, .most = 1},
    {0}};

const char *const experiment_sections[] = {
    "scenarios",        "methods",   "figures",       "claims", "tables", "checks",
    "baseline_margins", "precision", "verdict_limit", "target", NULL};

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

status read_flag_key(const plan_builder *builder, const value *map, const char *key, bool *flag)
{
    double number = 0;
    const option_spec spec = {.name = key, .type = OPTION_FLAG};
    TRY(option_read_key(builder->memory, &spec, map, &number, builder->why));
    *flag = number != 0;
    return STATUS_OK;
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
