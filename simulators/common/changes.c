#include "simulators/common/changes.h"

static const char *size_in_words(arena *memory, const options *given,
                                 const distribution *fold_change)
{
    if (!fold_change) {
        return options_has_given(given, "log2_fold_changes")
                   ? " by log2 fold changes drawn from {log2_fold_changes}"
                   : "";
    }
    if (distribution_is_uniform(fold_change)) {
        return text_format(memory, " by %g to %g times, uniformly distributed", fold_change->first,
                           fold_change->second);
    }
    return fold_change->family ? " by a factor {fold_change}" : " {fold_change}-fold";
}

static const char *pool_in_words(const options *given)
{
    if (options_has_given(given, "de_least_cell_mean")) {
        return " with a mean count of at least {de_least_cell_mean} in a real cell";
    }
    return options_has_given(given, "de_least_mean")
               ? " with a mean count of at least {de_least_mean} in the real data"
               : " with a mean count of at least 1 in the real data";
}

const char *changes_in_words(arena *memory, const options *given, const distribution *fold_change,
                             bool is_from_table)
{
    const char *pool = is_from_table ? pool_in_words(given) : "";
    const char *share = fold_change ? "{de_share%}" : "30%";
    return text_format(
        memory,
        "In each dataset, %s of the genes%s were changed%s, and {up_share%%} of those went up.",
        options_get(given, "de_genes")->text ? "{de_genes}" : share, pool,
        size_in_words(memory, given, fold_change));
}

const char *effect_in_words(arena *memory, const options *given, const distribution *fold_change)
{
    if (distribution_is_uniform(fold_change)) {
        return text_format(memory, "%g- to %g-fold", fold_change->first, fold_change->second);
    }
    const char *written = options_get(given, "fold_change")->text;
    return fold_change->family ? text_format(memory, "by a factor of %s", written)
                               : text_format(memory, "%s-fold", written);
}
