#include "plugin/method.h"

#include "stats/adjust.h"

#include <float.h>

void method_note(const method_call *call, const char *note)
{
    text_add_format(call->notes, "%s%s", call->notes->length ? "; " : "", note);
}

static status check_two_groups(const method *chosen, const design *model, problem *why)
{
    if (model->groups > 2) {
        return BAD_INPUT(why, NOWHERE, "%s compares two groups, but '%s' has %zu", chosen->name,
                         model->formula, model->groups);
    }
    if (model->groups < 2) {
        return BAD_INPUT(why, NOWHERE,
                         "%s compares two groups and cannot honour '%s': it takes one factor, "
                         "with no covariates or contrast",
                         chosen->name, model->formula);
    }
    for (size_t group = 0; group < 2; group++) {
        if (model->group_sizes[group] < chosen->least_group_size) {
            return BAD_INPUT(why, NOWHERE, "%s needs %zu samples a group, but '%s' has %zu",
                             chosen->name, chosen->least_group_size, model->group_names[group],
                             model->group_sizes[group]);
        }
    }
    return STATUS_OK;
}

status method_check(arena *memory, const method *chosen, const options *given, const sheet *samples,
                    const design *model, problem *why)
{
    if (model->tested == 0) {
        return BAD_INPUT(why, NOWHERE, "%s needs a design with a term to test, such as '~ group'",
                         chosen->name);
    }
    if (chosen->designs == TAKES_TWO_GROUPS) {
        TRY(check_two_groups(chosen, model, why));
    }
    return chosen->validate ? chosen->validate(memory, given, samples, model, why) : STATUS_OK;
}

static bool all_missing(const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!isnan(values[i])) {
            return false;
        }
    }
    return true;
}

static status complete(const method_call *call, gene_results *results, problem *why)
{
    for (size_t gene = 0; gene < results->genes; gene++) {
        const double p = results->pvalue[gene];
        if (p < 0 || p > 1) {
            return FAILURE(why, "gene '%s' got a p-value of %g",
                           call->shared->counts.gene_names[gene], p);
        }
        if (results->status[gene]) {
            results->pvalue[gene] = results->padj[gene] = NOT_AVAILABLE;
            results->statistic[gene] = results->score[gene] = NOT_AVAILABLE;
        } else if (isnan(p) && isnan(results->score[gene])) {
            results->status[gene] = "no-result";
        } else if (isnan(results->score[gene])) {
            results->score[gene] = fabs(log10(fmax(p, DBL_TRUE_MIN)));
        }
    }
    if (all_missing(results->padj, results->genes)) {
        adjust_benjamini_hochberg(results->pvalue, results->genes, results->padj);
    }
    return STATUS_OK;
}

status method_apply(const method *chosen, const method_call *call, const filtered_counts *kept,
                    gene_results *results, problem *why)
{
    *results = results_new(call->memory, kept->counts.genes);
    TRY(chosen->run(call, results, why));
    TRY(complete(call, results, why));
    if (kept->positions) {
        *results =
            results_spread(call->memory, results, kept->positions, kept->all_genes, GENE_FILTERED);
    }
    return STATUS_OK;
}
