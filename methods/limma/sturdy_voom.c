#include "methods/registry.h"

#include "methods/common/means.h"
#include "methods/common/moderated_test.h"
#include "methods/common/sturdy/parts.h"
#include "methods/common/sturdy/sturdy_fit.h"

static status validate(arena *memory, const options *given, const workspace *layout, problem *why)
{
    (void)given;
    const design *model = layout->model;
    if (!model->subjects || model->tested == 0) {
        return STATUS_OK;
    }
    const residual_split split = split_of_design(memory, model, 0.5);
    const size_t subjects = model->subjects->levels;
    return subject_df_of_test(&split) < LEAST_DF
               ? BAD_INPUT(why, NOWHERE,
                           "the test compares one %s with another, but the design leaves none to "
                           "show how they vary; it needs more than these %zu",
                           model->subjects->name, subjects)
               : STATUS_OK;
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    const scaling *scaled = NULL;
    TRY(method_scale_genes(call, normalization_for_offsets(call->options), &scaled, results, why));
    const moderated_fits fitted = sturdy_fit(call, scaled, results);
    moderated_test(call->memory, call->shared->model, &fitted.fits,
                   (test_settings){.numerator_df = fitted.numerator_df}, results);
    return STATUS_OK;
}

static const option_spec sturdy_voom_options[] = {VOOM_OPTIONS, {0}};

const method sturdy_voom_method = {
    .name = "sturdy-voom",
    .family = "limma",
    .cost = 1.5,
    .summary = "voom that allows for unequal variances, lopsided change and repeated samples",
    .citation = "New in debench; not peer-reviewed",
    .revision = 1,
    .options = sturdy_voom_options,
    .designs = TAKES_ANY_DESIGN,
    .needs_residual_df = true,
    .takes_subjects = true,
    .validate = validate,
    .run = run};
