/* A moderated test that learns the samples' hidden factors from the genes, and takes out what they
 * add to the comparison by chance. docs/methods/latent-t.md gives the mathematics. */
#include "methods/registry.h"

#include "methods/common/means.h"
#include "methods/common/moderated_test.h"
#include "methods/common/variance_trend.h"
#include "methods/latent/adjustment.h"
#include "methods/latent/chance.h"
#include "numeric/order.h"

#include <string.h>

enum {
    LEAST_GENES = 1000,
    /* With fewer, a factor that lies along the comparison too often leaves no trace. */
    LEAST_RESIDUAL_DF = 8
};

static void note_no_adjustment(const method_call *call, const char *reason, const char *outcome)
{
    method_note(call, text_format(call->memory, "not adjusted for hidden factors, as %s; %s",
                                  reason, outcome));
}

static void note_lack(const method_call *call, int least, const char *lacking)
{
    note_no_adjustment(call, text_format(call->memory, "that takes at least %d %s", least, lacking),
                       "these are voom's results");
}

static void note_adjustment(const method_call *call, const hidden_factors *factors, size_t count)
{
    double explained = 0;
    for (size_t s = 0; s < count; s++) {
        explained += factors[s].explained / (double)count;
    }
    method_note(call, text_format(call->memory,
                                  "adjusted for hidden factors, which make up %.0f%% of a typical "
                                  "gene's variance",
                                  100 * explained));
}

/* Genes that no stratum took keep voom's fits, whose trend and prior are those of all genes. Of the
 * others, it neither sets any aside nor gives a change to one with no reads. */
static linear_fits fit_rare_genes(const method_call *call, const scaling *scaled,
                                  gene_results *results)
{
    size_t rare = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        rare += !results->status[gene] && stratum_is_too_rare(results, gene);
    }
    if (rare == 0) {
        return linear_fits_new(call->memory, call->shared->model, results->genes);
    }
    method_note(call,
                text_format(call->memory,
                            "genes with a mean count under 1 have voom's results (%zu)", rare));
    const linear_fits fits = voom_fit(call, scaled, NULL, results);
    const size_t tested = call->shared->model->tested;
    for (size_t gene = 0; gene < results->genes; gene++) {
        if (!stratum_is_too_rare(results, gene)) {
            results->status[gene] = NULL;
        } else if (results->mean[gene] == 0) {
            memset(fits.coefficients + gene * tested, 0, tested * sizeof(double));
        }
    }
    return fits;
}

static linear_fits fit_genes(const method_call *call, const scaling *scaled, gene_results *results,
                             double *numerator_df)
{
    arena *memory = call->memory;
    const design *model = call->shared->model;
    if (design_residual_df(model) < LEAST_RESIDUAL_DF) {
        note_lack(call, LEAST_RESIDUAL_DF, "residual degrees of freedom");
        return voom_fit(call, scaled, NULL, results);
    }
    size_t count = 0;
    stratum *strata = strata_divide(memory, results, &count);
    if (count == 0 || (count == 1 && strata[0].size < LEAST_GENES)) {
        note_lack(call, LEAST_GENES, "genes with a mean count of 1 or more");
        return voom_fit(call, scaled, NULL, results);
    }

    const double *basis = strata_basis(memory, model);
    hidden_factors *factors = NEW(memory, hidden_factors, count);
    for (size_t s = 0; s < count; s++) {
        arena scratch = {0};
        const gene_matrix residuals =
            stratum_fit(memory, &scratch, call->shared, scaled, basis, &strata[s]);
        factors[s] = factors_learn(memory, &scratch, &strata[s], residuals);
        arena_free(&scratch);
    }
    null_model *models = null_models_fit(memory, strata, factors, count);
    const chance_verdict verdict = chance_judge(model, strata, factors, models, count);
    if (verdict != WITHIN_CHANCE) {
        note_no_adjustment(call,
                           verdict == FACTORS_DIFFER
                               ? "they differ in this comparison by more than chance"
                               : "most genes differ in this comparison by more than chance",
                           "the factors count as noise");
        return voom_fit(call, scaled,
                        unpooled_weights(memory, model, strata, count, results->genes), results);
    }
    note_adjustment(call, factors, count);
    const linear_fits fits = fit_rare_genes(call, scaled, results);
    for (size_t s = 0; s < count; s++) {
        adjust_fits(model, &strata[s], &factors[s], &models[s], &fits, numerator_df);
    }
    return fits;
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    const design *model = call->shared->model;
    const scaling *scaled = NULL;
    TRY(method_scale_genes(call, normalization_for_offsets(call->options), &scaled, results, why));
    double *numerator_df = repeated(call->memory, (double)model->tested, results->genes);
    const linear_fits fits = fit_genes(call, scaled, results, numerator_df);
    moderated_test(call->memory, model, &fits, (test_settings){.numerator_df = numerator_df},
                   results);
    return STATUS_OK;
}

static const option_spec latent_t_options[] = {VOOM_OPTIONS, {0}};

const method latent_t_method = {
    .name = "latent-t",
    .summary = "Moderated t or F test that learns the samples' hidden factors from the genes",
    .citation = "New in debench; not peer-reviewed",
    .revision = 2,
    .options = latent_t_options,
    .designs = TAKES_ANY_DESIGN,
    .needs_residual_df = true,
    .run = run};
