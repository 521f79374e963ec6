#include "design/conditions.h"

#include "design/groups.h"

enum {
    MOST_VALUES = 4 /* of a measurement that stands for groups, as doses do */
};

static covariate factor_of_classes(arena *memory, const char *name, partition classes,
                                   size_t samples)
{
    size_t *sizes = NEW(memory, size_t, classes.count);
    for (size_t i = 0; i < samples; i++) {
        sizes[classes.class_of[i]]++;
    }
    return (covariate){.name = name,
                       .level_of = classes.class_of,
                       .level_names = NEW(memory, const char *, classes.count),
                       .level_sizes = sizes,
                       .levels = classes.count};
}

static covariate as_factor(arena *memory, const covariate *variable, size_t samples)
{
    if (!variable->values) {
        return *variable;
    }
    const covariate factor = factor_of_classes(
        memory, variable->name, partition_by(memory, variable->values, samples), samples);
    for (size_t i = 0; i < samples; i++) {
        factor.level_names[factor.level_of[i]] = text_format(memory, "%g", variable->values[i]);
    }
    return factor;
}

static covariate crossed(arena *memory, const covariate *first, const covariate *second,
                         size_t samples)
{
    const partition outer = {COPY(memory, size_t, first->level_of, samples), first->levels};
    const covariate both =
        factor_of_classes(memory, text_format(memory, "%s:%s", first->name, second->name),
                          partition_refine(memory, outer, second->level_of, samples), samples);
    for (size_t i = 0; i < samples; i++) {
        both.level_names[both.level_of[i]] =
            text_format(memory, "%s:%s", first->level_names[first->level_of[i]],
                        second->level_names[second->level_of[i]]);
    }
    return both;
}

static bool has_replicates(const covariate *factor)
{
    bool has_all = true;
    for (size_t level = 0; level < factor->levels; level++) {
        has_all &= factor->level_sizes[level] > 1;
    }
    return has_all;
}

const covariate *conditions_of(arena *memory, const model_matrix *matrix, const term_list *terms)
{
    term involved = 0;
    for (size_t i = 0; i < terms->count; i++) {
        involved |= terms->items[i];
    }
    const covariate *found = NULL;
    for (size_t v = matrix->written.variable_count; v-- > 0;) {
        if (!term_has(involved, v)) {
            continue;
        }
        const covariate own = as_factor(memory, &matrix->covariates[v], matrix->samples);
        if (matrix->covariates[v].values && (own.levels > MOST_VALUES || !has_replicates(&own))) {
            continue;
        }
        const covariate joined = found ? crossed(memory, &own, found, matrix->samples) : own;
        if (!found || has_replicates(&joined)) {
            found = COPY(memory, covariate, &joined, 1);
        }
    }
    return found;
}
