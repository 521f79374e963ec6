#include "simulators/common/given_truth.h"

#include "simulators/common/layout.h"

#include <gsl/gsl_fit.h>

/* Of the effects that a model finds in the counts, on the true ones. It is near 1 if the truth is
 * about that model's hypothesis. Library sizes shift all effects alike, and so leave it alone. */
typedef struct {
    double slope; /* NaN if the truth has no effects that differ */
    double error;
} agreement;

static agreement agreement_with(arena *memory, const design *model, const dataset *data,
                                bool log_scale)
{
    const count_table *counts = &data->counts;
    double *stated = NEW(memory, double, counts->genes);
    double *found = NEW(memory, double, counts->genes);
    double *logs = NEW(memory, double, counts->samples);
    double *scratch = NEW(memory, double, model->columns);
    size_t count = 0;
    for (size_t gene = 0; gene < counts->genes; gene++) {
        stated[count] = truth_log2fc(&data->truth, gene);
        if (isfinite(stated[count])) {
            const double *row = counts_row(counts, gene);
            for (size_t i = 0; i < counts->samples; i++) {
                logs[i] = log_scale ? row[i] : log2(row[i] + 0.5);
            }
            layout_true_effect(model, logs, scratch, &found[count++]);
        }
    }
    double slope = NOT_AVAILABLE;
    double variance = NOT_AVAILABLE;
    double unused = 0;
    if (count > 2) {
        gsl_fit_linear(stated, 1, found, 1, count, &unused, &slope, &unused, &unused, &variance,
                       &unused);
    }
    return (agreement){slope, sqrt(variance)};
}

/* Whether the first slope is clearly the nearer to 1. Low counts flatten both, hence a least gap.
 */
static bool fits_better(agreement first, agreement second)
{
    const double least_gap = 0.25;
    return fabs(second.slope - 1) - fabs(first.slope - 1) >
           fmax(least_gap, 3 * (first.error + second.error));
}

/* Where nothing states it. `is_equal` says that the two hypotheses make the same genes DE. */
static bool is_about_own(arena *memory, const design *own, truth_basis basis, bool is_equal,
                         const dataset *data, bool log_scale)
{
    const agreement plain = agreement_with(memory, own, data, log_scale);
    const agreement tested = agreement_with(memory, data->model, data, log_scale);
    if (!is_equal) {
        /* Effects often go together, as those of two doses do, so the tested one must be faint. */
        return fits_better(plain, tested) && 3 * tested.slope < plain.slope;
    }
    return basis == TRUTH_LIKELY_PLAIN ? !fits_better(tested, plain) : fits_better(plain, tested);
}

/* Whether a gene that is null under `own` is so under `asked`. */
static bool keeps_nulls(arena *memory, const design *own, const design *asked)
{
    const design null_model = design_under_null(memory, own);
    for (size_t j = 0; j < asked->tested; j++) {
        if (blocked_fitted_squares(&null_model.blocked, design_tested_vector(asked, j)) > 1e-14) {
            return false;
        }
    }
    return true;
}

/* What turns the effects of one hypothesis into those of its equal. NaN if no one number does. */
static double factor_between(arena *memory, const design *own, const design *asked)
{
    if (own->tested > 1) {
        const char *const *names = asked->column_names + asked->columns - asked->tested;
        for (size_t j = own->columns - own->tested; j < own->columns; j++) {
            if (text_find(own->column_names[j], names, asked->tested) == asked->tested) {
                return NOT_AVAILABLE;
            }
        }
        return 1;
    }
    double *unit = NEW(memory, double, own->samples);
    sparse_column_expand(&own->matrix.columns[own->columns - 1], own->samples, unit);
    double factor = 0;
    layout_true_effect(asked, unit, NEW(memory, double, asked->columns), &factor);
    return factor;
}

static void scale_effects(double *effects, size_t genes, double factor)
{
    for (size_t gene = 0; effects && gene < genes; gene++) {
        effects[gene] = effects[gene] == 0 ? 0 : factor * effects[gene];
    }
}

static bool is_all_null(const dataset *data)
{
    bool has_effect = data->truth.held_out_log2fc != NULL;
    for (size_t gene = 0; gene < data->counts.genes; gene++) {
        has_effect |= truth_de(&data->truth, gene) > 0;
    }
    return !has_effect;
}

status given_truth_follow(arena *memory, const design *own, truth_basis basis, bool log_scale,
                          const char *path, dataset *data, problem *why)
{
    const design *asked = data->model;
    if (own->tested == 0 || asked->tested == 0 ||
        (!data->truth.is_de && !data->truth.held_out_log2fc)) {
        return STATUS_OK;
    }
    const bool is_within = keeps_nulls(memory, own, asked);
    const bool is_equal = is_within && own->tested == asked->tested;
    const double factor = is_equal ? factor_between(memory, own, asked) : NOT_AVAILABLE;
    if (factor == 1 || (is_within && is_all_null(data))) {
        return STATUS_OK;
    }
    if (basis != TRUTH_STATED && !is_about_own(memory, own, basis, is_equal, data, log_scale)) {
        return STATUS_OK;
    }
    if (!is_equal) {
        return BAD_INPUT(
            why, IN_FILE(path),
            "%s the test of %s, and does not say which genes are DE in the scenario's test, "
            "of %s; give a truth of that test",
            basis == TRUTH_STATED ? "this truth is about"
                                  : "by the counts, this truth is far nearer to",
            own->hypothesis, asked->hypothesis);
    }
    scale_effects(data->truth.log2fc, data->counts.genes, factor);
    scale_effects(data->truth.held_out_log2fc, data->counts.genes, factor);
    if (isnan(factor)) {
        notice("%s: its log2fc is over another baseline, so the sizes of the effects are unknown",
               path);
    } else if (basis != TRUTH_STATED) {
        notice("%s: it is taken to be about %s, and its effects are multiplied by %g", path,
               own->hypothesis, factor);
    }
    return STATUS_OK;
}

status given_truth_check_direction(arena *memory, const dataset *data, bool log_scale,
                                   const char *path, problem *why)
{
    if (data->model->tested != 1) {
        return STATUS_OK;
    }
    const agreement found = agreement_with(memory, data->model, data, log_scale);
    if (found.slope < -fmax(0.25, 5 * found.error)) {
        return BAD_INPUT(why, IN_FILE(path),
                         "its effects run against the counts, in the test of %s; reverse the "
                         "baseline or the contrast, or the truth's signs",
                         data->model->hypothesis);
    }
    return STATUS_OK;
}
