/* A moderated test that learns the samples' hidden factors from the genes, and takes out what they
 * add to the comparison by chance. docs/methods/latent-t.md gives the mathematics. */
#include "methods/registry.h"

#include "methods/common/means.h"
#include "methods/common/moderated_test.h"
#include "methods/common/sturdy/sturdy_fit.h"
#include "methods/latent/adjustment.h"
#include "methods/latent/chance.h"
#include "stats/testing/adjust.h"

/* Chance seldom has the unadjusted test call this share of the genes. */
#define LEAST_LOST_SHARE 0.015

enum {
    LEAST_GENES = 1000,
    /* With fewer, a factor that lies along the comparison too often leaves no trace. */
    LEAST_RESIDUAL_DF = 8
};

/* `notes` are sturdy-voom's. */
static void note_no_adjustment(const method_call *call, const char *reason, const text *notes)
{
    method_note(
        call,
        text_format(call->memory,
                    "not adjusted for hidden factors, as %s; these are sturdy-voom's results: %s",
                    reason, notes->chars));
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

/* At an FDR of 5%. */
static double count_calls(const design *model, const moderated_fits *fitted,
                          const gene_results *results)
{
    arena scratch = {0};
    gene_results trial = results_new(&scratch, results->genes);
    trial.status = results->status;
    moderated_test(&scratch, model, &fitted->fits,
                   (test_settings){.numerator_df = fitted->numerator_df}, &trial);
    adjust_benjamini_hochberg(trial.pvalue, trial.genes, trial.padj);
    double calls = 0;
    for (size_t gene = 0; gene < trial.genes; gene++) {
        calls += results_is_called(&trial, gene);
    }
    arena_free(&scratch);
    return calls;
}

static hidden_factors *learn_factors(const method_call *call, const scaling *scaled,
                                     stratum *strata, size_t count)
{
    arena *memory = call->memory;
    const stratum_basis basis = strata_basis(memory, call->shared->model);
    hidden_factors *factors = NEW(memory, hidden_factors, count);
    for (size_t s = 0; s < count; s++) {
        arena scratch = {0};
        const gene_matrix residuals =
            stratum_fit(memory, &scratch, call->shared, scaled, &basis, &strata[s]);
        factors[s] = factors_learn(memory, &scratch, &strata[s], residuals);
        arena_free(&scratch);
    }
    return factors;
}

static moderated_fits copy_fits(arena *memory, const moderated_fits *from, size_t genes,
                                size_t tested)
{
    const linear_fits *fits = &from->fits;
    return (moderated_fits){
        {.coefficients = COPY(memory, double, fits->coefficients, (genes * tested)),
         .variance = COPY(memory, double, fits->variance, genes),
         .df = COPY(memory, double, fits->df, genes),
         .explained = COPY(memory, double, fits->explained, genes),
         .unit_error = COPY(memory, double, fits->unit_error, genes)},
        COPY(memory, double, from->numerator_df, genes)};
}

/* Replaces `fitted` by the adjusted fits, or else returns why not. Genes that no stratum takes keep
 * theirs. */
static const char *adjust(const method_call *call, const scaling *scaled,
                          const gene_results *results, moderated_fits *fitted)
{
    arena *memory = call->memory;
    const design *model = call->shared->model;
    if (design_residual_df(model) < LEAST_RESIDUAL_DF) {
        return text_format(memory, "that takes at least %d residual degrees of freedom",
                           LEAST_RESIDUAL_DF);
    }
    size_t count = 0;
    stratum *strata = strata_divide(memory, results, &count);
    if (count == 0 || (count == 1 && strata[0].size < LEAST_GENES)) {
        return text_format(memory, "that takes at least %d genes with a mean count of 1 or more",
                           LEAST_GENES);
    }
    const hidden_factors *factors = learn_factors(call, scaled, strata, count);
    const null_model *models = null_models_fit(memory, strata, factors, count);
    const chance_verdict verdict = chance_judge(model, strata, factors, models, count);
    if (verdict != WITHIN_CHANCE) {
        return verdict == FACTORS_DIFFER
                   ? "they differ in this comparison by more than chance"
                   : "most genes differ in this comparison by more than chance";
    }
    const moderated_fits adjusted = copy_fits(memory, fitted, results->genes, model->tested);
    size_t genes = 0;
    for (size_t s = 0; s < count; s++) {
        adjust_fits(model, &strata[s], &factors[s], &models[s], &adjusted.fits,
                    adjusted.numerator_df);
        genes += strata[s].size;
    }
    const double beyond_chance =
        count_calls(model, fitted, results) - LEAST_LOST_SHARE * (double)genes;
    if (beyond_chance > 0 && beyond_chance > 2 * count_calls(model, &adjusted, results)) {
        return "that would take away most of a change in many genes";
    }
    note_adjustment(call, factors, count);
    size_t rare = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        rare += !results->status[gene] && stratum_is_too_rare(results, gene);
    }
    if (rare > 0) {
        method_note(call,
                    text_format(memory,
                                "genes with a mean count under 1 have sturdy-voom's results (%zu)",
                                rare));
    }
    *fitted = adjusted;
    return NULL;
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    const scaling *scaled = NULL;
    TRY(method_scale_genes(call, normalization_for_offsets(call->options), &scaled, results, why));
    text notes = text_start(call->memory);
    method_call unadjusted = *call;
    unadjusted.notes = &notes;
    moderated_fits fitted = sturdy_fit(&unadjusted, scaled, results);
    const char *reason = adjust(call, scaled, results, &fitted);
    if (reason) {
        note_no_adjustment(call, reason, &notes);
    }
    moderated_test(call->memory, call->shared->model, &fitted.fits,
                   (test_settings){.numerator_df = fitted.numerator_df}, results);
    return STATUS_OK;
}

static const option_spec latent_t_options[] = {VOOM_OPTIONS, {0}};

const method latent_t_method = {
    .name = "latent-t",
    .summary = "Moderated t or F test that learns the samples' hidden factors from the genes",
    .citation = "New in debench; not peer-reviewed",
    .revision = 3,
    .options = latent_t_options,
    .designs = TAKES_ANY_DESIGN,
    .needs_residual_df = true,
    .run = run};
