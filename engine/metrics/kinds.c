#include "metrics/kinds.h"

static const metric_kind kinds[] = {{"efdr", SCALE_SHARE, THRESHOLD_LEVEL},
                                    {"efdr_q", SCALE_SHARE, THRESHOLD_LEVEL},
                                    {"type1", SCALE_SHARE, THRESHOLD_LEVEL},
                                    {"sensitivity", SCALE_SHARE, THRESHOLD_LEVEL},
                                    {"specificity", SCALE_SHARE, THRESHOLD_LEVEL},
                                    {"precision", SCALE_SHARE, THRESHOLD_LEVEL},
                                    {"f_measure", SCALE_SHARE, THRESHOLD_LEVEL},
                                    {"any_discovery", SCALE_YES_OR_NO, THRESHOLD_LEVEL},
                                    {"calls", SCALE_UNBOUNDED, THRESHOLD_LEVEL},
                                    {"fdr_mse", SCALE_SHARE, THRESHOLD_NONE},
                                    {"pi0", SCALE_SHARE, THRESHOLD_NONE},
                                    {"auc", SCALE_SHARE, THRESHOLD_NONE},
                                    {"ks_statistic", SCALE_SHARE, THRESHOLD_NONE},
                                    {"ks_pvalue", SCALE_SHARE, THRESHOLD_NONE},
                                    {"untested", SCALE_SHARE, THRESHOLD_NONE},
                                    {"filtered", SCALE_SHARE, THRESHOLD_NONE},
                                    {"sensitivity_after_filter", SCALE_SHARE, THRESHOLD_NONE},
                                    {"de_ratio", SCALE_UNBOUNDED, THRESHOLD_NONE},
                                    {"common_dispersion", SCALE_UNBOUNDED, THRESHOLD_NONE},
                                    {"dispersion_mse", SCALE_UNBOUNDED, THRESHOLD_NONE},
                                    {"roc", SCALE_SHARE, THRESHOLD_OWN},
                                    {"efdr_by_mean", SCALE_SHARE, THRESHOLD_OWN},
                                    {"type1_by_mean", SCALE_SHARE, THRESHOLD_OWN},
                                    {"sensitivity_by_mean", SCALE_SHARE, THRESHOLD_OWN},
                                    {"sensitivity_by_effect", SCALE_SHARE, THRESHOLD_OWN},
                                    {"null_quantile", SCALE_UNBOUNDED, THRESHOLD_OWN},
                                    {"pvalue_density", SCALE_UNBOUNDED, THRESHOLD_OWN}};

status metric_kind_find(arena *memory, const value *name, const metric_kind **found, problem *why)
{
    const char *names[COUNT_OF(kinds)];
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        names[i] = kinds[i].name;
        if (text_equal_ignoring_case(name->text, names[i])) {
            *found = &kinds[i];
            return STATUS_OK;
        }
    }
    return BAD_INPUT(why, name->at, "unknown metric '%s'; %s", name->text,
                     text_suggest(memory, name->text, names, COUNT_OF(names)));
}

bool metric_has_level(const metric_kind *metric, double level)
{
    const bool is_on_grid = level <= 0.2 && level == round(200 * level) / 200;
    const bool is_in_tail = level == 1e-3 || level == 1e-4 || level == 1e-5;
    return level == 0.01 || level == 0.05 || level == 0.1 ||
           (text_starts_with(metric->name, "efdr") && is_on_grid) ||
           (text_equal(metric->name, "type1") && is_in_tail);
}
