#include "reports/analysis/outcome.h"

#include "reports/say.h"

#include <string.h>

/* The factor, if the test is of the one difference between its two levels. */
static const covariate *compared_pair(const design *model)
{
    const covariate *factor = model->tested_factor;
    const bool is_pair = factor && factor->levels == 2 && model->tested == 1 &&
                         !strchr(model->column_names[model->columns - 1], ':');
    return is_pair ? factor : NULL;
}

const char *say_of_calls(arena *memory, const char *name, const method *chosen, const design *model,
                         const gene_results *results)
{
    size_t tested = 0;
    size_t called = 0;
    size_t higher = 0;
    size_t lower = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        const bool is_called = results_is_called(results, gene);
        tested += !results->status[gene];
        called += is_called;
        higher += is_called && results->log2fc[gene] > 0;
        lower += is_called && results->log2fc[gene] < 0;
    }
    const covariate *pair = compared_pair(model);
    const bool has_topic = chosen->designs != TAKES_NO_DESIGN && model->tested > 0;
    return SAY(memory, name, NUMBER(tested, tested), NUMBER(called, called), NUMBER(higher, higher),
               NUMBER(lower, lower), WORDS(score, results->cutoffs ? chosen->score_name : NULL),
               NUMBER(cutoff, results->cutoffs ? results->cutoffs[0] : 0),
               NUMBER(only_describes, chosen->only_describes),
               WORDS(topic, has_topic ? model->topic : NULL),
               NUMBER(has_direction, model->tested == 1),
               WORDS(level, pair ? pair->level_names[1] : NULL),
               WORDS(baseline, pair ? pair->level_names[0] : NULL));
}
