#include "methods/registry.h"

#include "base/parallel.h"
#include "methods/common/means.h"
#include "methods/common/prepared.h"
#include "methods/common/refusal.h"
#include "methods/deseq/count_outliers.h"
#include "methods/deseq/fixed_means.h"
#include "methods/deseq/log_normal_prior.h"
#include "numeric/distributions/special.h"
#include "numeric/order.h"
#include "stats/glm/glm.h"
#include "stats/testing/adjust.h"
#include "stats/testing/intervals.h"

#include <string.h>

typedef struct {
    const design *model;
    bool is_likelihood_ratio;
    bool treats_outliers;
    log_normal_prior prior;
    gene_results *results;
    double *own, *trended, *dispersions, *replaced;
    double *coefficients; /* genes x tested */
} analysis;

/* The genes' own estimates. Returns the means that they rest on. */
static fixed_means estimate_own(arena *memory, const analysis *all, const gene_rows *rows)
{
    const fixed_means fixed = fixed_means_fit(memory, all->model, rows);
    const double *own = fixed_means_dispersions(memory, &fixed);
    for (size_t position = 0; position < rows->count; position++) {
        all->own[rows->genes[position]] = own[position];
        all->results->mean[rows->genes[position]] = fixed.overall[position];
    }
    return fixed;
}

static double *shrink(arena *memory, const analysis *all, const fixed_means *fixed)
{
    const gene_rows *rows = &fixed->rows;
    double *centres = NEW(memory, double, rows->count);
    double *dispersions = NEW(memory, double, rows->count);
    for (size_t position = 0; position < rows->count; position++) {
        const double own = all->own[rows->genes[position]];
        centres[position] = log_normal_prior_centre(&all->prior, fixed->overall[position]);
        dispersions[position] = own > 0.1 * centres[position] ? own : centres[position];
    }
    fixed_means_shrink(fixed, centres, all->prior.variance, dispersions);
    /* A gene far above the trend does not follow the prior, and shrinking it would overstate it. */
    const double far = exp(2 * all->prior.spread);
    for (size_t position = 0; position < rows->count; position++) {
        const size_t gene = rows->genes[position];
        if (all->own[gene] > far * centres[position]) {
            dispersions[position] = all->own[gene];
        }
        all->trended[gene] = centres[position];
        all->dispersions[gene] = dispersions[position];
    }
    return dispersions;
}

/* Sets the chi-square of either test, and `se`. */
static floored_fits shrink_and_test(arena *memory, const analysis *all, const fixed_means *fixed)
{
    const size_t tested = all->model->tested;
    const floored_fits fits =
        floored_fits_test(memory, (floored_request){.model = all->model,
                                                    .rows = fixed->rows,
                                                    .dispersions = shrink(memory, all, fixed),
                                                    .is_likelihood_ratio = all->is_likelihood_ratio,
                                                    .wants_reaches = all->treats_outliers});
    for (size_t position = 0; position < fixed->rows.count; position++) {
        const size_t gene = fixed->rows.genes[position];
        memcpy(all->coefficients + gene * tested, fits.coefficients + position * tested,
               tested * sizeof(double));
        if (tested == 1) {
            all->results->se[gene] = M_LOG2E * sqrt(fits.variances[position]);
        }
        all->results->statistic[gene] = fits.chi_squares[position];
        all->results->status[gene] = fits.converged[position] ? NULL : GENE_NO_FIT;
    }
    return fits;
}

typedef struct {
    const analysis *all;
    gene_rows rows;
    const floored_fits *fits;
    double *mended;  /* a table of counts, in which only these genes' rows are set: */
    bool *is_mended; /* by position */
} outlier_pass;

static void judge_genes(void *context, size_t begin, size_t end)
{
    const outlier_pass *pass = context;
    const analysis *all = pass->all;
    const size_t samples = all->model->samples;
    arena scratch = {0};
    const outlier_finder finder = outlier_finder_new(&scratch, all->model);
    double *counts = NEW(&scratch, double, samples);
    for (size_t position = begin; position < end; position++) {
        const size_t gene = pass->rows.genes[position];
        const double *observed = pass->rows.counts + gene * samples;
        const double *factors = pass->rows.sizes + gene * pass->rows.size_stride;
        if (!outliers_measure(&finder, pass->fits, position, observed, factors)) {
            continue;
        }
        memcpy(counts, observed, samples * sizeof *counts);
        all->replaced[gene] = outliers_replace(&finder, factors, counts);
        if (outliers_remain(&finder, observed)) {
            all->results->status[gene] = "count-outlier";
        } else if (sum_of(counts, samples) == 0) {
            const size_t tested = all->model->tested;
            memset(all->coefficients + gene * tested, 0, tested * sizeof(double));
            all->results->mean[gene] = 0;
            all->results->statistic[gene] = 0;
            all->results->se[gene] = NOT_AVAILABLE;
        } else if (all->replaced[gene] != 0) {
            memcpy(pass->mended + gene * samples, counts, samples * sizeof *counts);
            pass->is_mended[position] = true;
        }
    }
    arena_free(&scratch);
}

/* Genes whose outliers are replaced go through every step again, under the same prior. */
static void treat_outliers(arena *memory, const analysis *all, const gene_rows *rows,
                           const floored_fits *fits)
{
    /* Not zeroed, so the rows that are never set cost nothing. */
    double *table =
        arena_resize(memory, NULL, all->results->genes * all->model->samples, sizeof(double));
    outlier_pass pass = {.all = all,
                         .rows = *rows,
                         .fits = fits,
                         .mended = table,
                         .is_mended = NEW(memory, bool, rows->count)};
    parallel_for(rows->count, judge_genes, &pass);
    size_t *genes = NEW(memory, size_t, rows->count);
    gene_rows mended = {pass.mended, rows->sizes, rows->size_stride, genes, 0};
    for (size_t position = 0; position < rows->count; position++) {
        if (pass.is_mended[position]) {
            genes[mended.count++] = rows->genes[position];
        }
    }
    const fixed_means fixed = estimate_own(memory, all, &mended);
    shrink_and_test(memory, all, &fixed);
}

static void report_tests(const method_call *call, const analysis *all)
{
    gene_results *results = all->results;
    const design *model = all->model;
    report_coefficients(call->memory, model, all->coefficients, M_LOG2E, results);
    intervals_set(results, NULL);
    const bool is_signed = model->tested == 1 && !all->is_likelihood_ratio;
    for (size_t gene = 0; gene < results->genes; gene++) {
        double *statistic = &results->statistic[gene];
        if (results->status[gene]) {
            continue;
        }
        if (is_signed) {
            *statistic = copysign(sqrt(*statistic), results->log2fc[gene]);
        }
        results->pvalue[gene] = is_signed ? normal_two_sided(*statistic)
                                          : chi_square_upper(*statistic, (double)model->tested);
    }
}

static void adjust(const options *given, gene_results *results)
{
    if (options_number(given, "independent_filtering") != 0) {
        adjust_after_filtering(results->pvalue, results->mean, results->genes,
                               options_number(given, "alpha"), results->padj);
    }
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    arena *memory = call->memory;
    const design *model = call->shared->model;
    analysis all = {.model = model,
                    .is_likelihood_ratio =
                        text_equal(options_get(call->options, "test")->text, "lrt"),
                    .treats_outliers = options_number(call->options, "outliers") != 0 &&
                                       outliers_can_be_judged(model),
                    .results = results,
                    .coefficients = NEW(memory, double, (results->genes * model->tested))};
    const count_table *counts = NULL;
    const scaling *scaled = NULL;
    TRY(method_whole_counts(call, &counts, why));
    TRY(scaling_of(call->shared, normalization_chosen(call->options), &scaled, why));
    method_describe_genes(counts, scaled, results);
    all.dispersions = results_add_column(memory, results, "dispersion");
    all.trended = results_add_column(memory, results, "trended_dispersion");
    all.own = results_add_column(memory, results, "genewise_dispersion");
    all.replaced = results_add_column(memory, results, "replaced");

    arena scratch = {0};
    gene_rows rows = {counts->values, scaled->size_factors, scaled->stride, NULL, 0};
    rows.genes = glm_informative_genes(&scratch, counts, 0, &rows.count);
    for (size_t position = 0; position < rows.count; position++) {
        all.replaced[rows.genes[position]] = 0;
    }
    const fixed_means fixed = estimate_own(&scratch, &all, &rows);
    const bool wants_local = text_equal(options_get(call->options, "fit")->text, "local");
    all.prior = log_normal_prior_fit(memory, results->mean, all.own, results->genes,
                                     design_residual_df(model), wants_local);
    if (all.prior.is_local && !wants_local) {
        method_note(call,
                    "the parametric fit of the dispersions failed, so the local fit was used");
    }
    const floored_fits fits = shrink_and_test(&scratch, &all, &fixed);
    if (all.treats_outliers) {
        treat_outliers(&scratch, &all, &rows, &fits);
    }
    arena_free(&scratch);
    report_tests(call, &all);
    return STATUS_OK;
}

static status validate(arena *memory, const options *given, const workspace *layout, problem *why)
{
    (void)memory;
    (void)layout;
    return options_number(given, "independent_filtering") == 0
               ? method_refuse_option(given, "alpha", "with independent_filtering=false", why)
               : STATUS_OK;
}

static const option_spec deseq2_options[] = {
    NORMALIZATION_OPTION("rle"),
    {.name = "test",
     .type = OPTION_CHOICE,
     .fallback = "wald",
     .choices = (const char *const[]){"wald", "lrt", NULL},
     .help = "Wald's test, or the likelihood ratio against the design without what is tested"},
    {.name = "fit",
     .type = OPTION_CHOICE,
     .fallback = "parametric",
     .choices = (const char *const[]){"parametric", "local", NULL},
     .help = "the dispersions' trend: a + b/mean, or a local regression"},
    {.name = "outliers",
     .type = OPTION_FLAG,
     .fallback = "true",
     .help = "whether outlying counts are replaced, or their genes set aside"},
    {.name = "independent_filtering",
     .type = OPTION_FLAG,
     .fallback = "true",
     .help = "whether genes of low mean are left out of the adjustment"},
    {.name = "alpha",
     .type = OPTION_REAL,
     .fallback = "0.1",
     .least = 1e-6,
     .most = 0.999,
     .help = "the FDR at which that filter seeks the most calls"},
    {0}};

const method deseq2_method = {
    .name = "deseq2",
    .family = "deseq",
    .summary = "Negative binomial GLM with shrunken dispersions; Wald or likelihood-ratio test",
    .citation = "Love, Huber and Anders 2014, Genome Biology 15:550",
    .follows = "DESeq2 1.38.3",
    .revision = 4,
    .options = deseq2_options,
    .designs = TAKES_ANY_DESIGN,
    .needs_residual_df = true,
    .validate = validate,
    .run = run,
    .adjust = adjust};
