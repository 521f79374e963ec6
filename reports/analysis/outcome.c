#include "reports/analysis/outcome.h"

#include <string.h>

const char *call_rule(arena *memory, const method *chosen, const gene_results *results)
{
    return results->cutoffs
               ? text_format(memory, "%s > %g", chosen->score_name, results->cutoffs[0])
               : "FDR ≤ 5%";
}

typedef struct {
    size_t tested, called, higher, lower;
} tally;

static tally tally_of(const gene_results *results)
{
    tally genes = {0};
    for (size_t gene = 0; gene < results->genes; gene++) {
        const bool is_called = results_is_called(results, gene);
        genes.tested += !results->status[gene];
        genes.called += is_called;
        genes.higher += is_called && results->log2fc[gene] > 0;
        genes.lower += is_called && results->log2fc[gene] < 0;
    }
    return genes;
}

char *analysis_outcome(arena *memory, const method *chosen, const gene_results *results)
{
    const tally genes = tally_of(results);
    return text_format(memory, "%zu of %zu tested genes are called at %s", genes.called,
                       genes.tested, call_rule(memory, chosen, results));
}

char *with_commas(arena *memory, size_t number)
{
    const char *digits = text_format(memory, "%zu", number);
    text grouped = text_start(memory);
    for (size_t left = strlen(digits); left > 0; left--) {
        text_add_format(&grouped, "%c%s", *digits++, left > 1 && left % 3 == 1 ? "," : "");
    }
    return grouped.chars;
}

char *counted(arena *memory, size_t number, const char *noun)
{
    return text_format(memory, "%s %s%s", with_commas(memory, number), noun,
                       number == 1 ? "" : "s");
}

char *share_of_calls(arena *memory, size_t some, size_t calls)
{
    /* Rounded down, so that 100% means all. */
    return text_format(memory, "%s of the %s (%zu%%)", with_commas(memory, some),
                       counted(memory, calls, "call"), calls ? 100 * some / calls : 0);
}

/* The factor, if the test is of the one difference between its two levels. */
static const covariate *compared_pair(const design *model)
{
    const covariate *factor = model->tested_factor;
    const bool is_pair = factor && factor->levels == 2 && model->tested == 1 &&
                         !strchr(model->column_names[model->columns - 1], ':');
    return is_pair ? factor : NULL;
}

char *analysis_finding(arena *memory, const method *chosen, const design *model,
                       const gene_results *results)
{
    const tally genes = tally_of(results);
    const char *rule = call_rule(memory, chosen, results);
    const bool is_plural = genes.called > 1;
    text words = text_start(memory);
    text_add_format(&words, "%s of %s ", genes.called ? with_commas(memory, genes.called) : "None",
                    counted(memory, genes.tested, "tested gene"));
    if (chosen->only_describes) {
        text_add_format(&words, "%s the test of goodness of fit (%s).",
                        is_plural ? "fail" : "fails", rule);
        return words.chars;
    }
    if (chosen->designs == TAKES_NO_DESIGN || model->tested == 0) {
        text_add_format(&words, "%s the samples into conditions (%s).",
                        is_plural ? "split" : "splits", rule);
        return words.chars;
    }
    text_add_format(&words, "%s by %s (%s)",
                    is_plural      ? "differ"
                    : genes.called ? "differs"
                                   : "is found to differ",
                    model->topic, rule);
    const covariate *pair = compared_pair(model);
    const char *higher = with_commas(memory, genes.higher);
    const char *lower = with_commas(memory, genes.lower);
    if (genes.called > 0 && pair) {
        text_add_format(&words, ": %s higher and %s lower in %s than in %s", higher, lower,
                        pair->level_names[1], pair->level_names[0]);
    } else if (genes.called > 0 && model->tested == 1) {
        text_add_format(&words, ": %s up and %s down", higher, lower);
    }
    text_add(&words, ".");
    return words.chars;
}
