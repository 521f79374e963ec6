/* edgeR 4's quasi-likelihood pipeline. One negative binomial dispersion serves all genes, and the
 * quasi-dispersions carry the trend and the genes' own variation. */
#include "methods/registry.h"

#include "methods/common/means.h"
#include "methods/edger/quasi_test.h"
#include "numeric/order.h"
#include "numeric/smoothing/lowess.h"
#include "stats/dispersion/common_dispersion.h"
#include "stats/glm/abundance.h"
#include "stats/testing/squeeze.h"

/* The abundances come first, so they are fitted at a typical dispersion. */
static const double typical_dispersion = 0.05;

/* The Cox-Reid estimate from the most abundant genes, where the quasi-dispersion is nearly level.
 * The more data there are, the smaller the share of the genes that it needs. */
static double dispersion_of_top_genes(const glm_data *data, const double *abundance)
{
    arena scratch = {0};
    const size_t genes = data->counts->genes;
    const double evidence = (double)genes * sqrt((double)design_residual_df(data->model));
    const double share = fmin(0.02 + 0.98 * cbrt(20 / evidence), 1);
    const double rank = (double)genes - ceil(share * (double)genes);
    const double least = quantile_of(COPY(&scratch, double, abundance, genes), genes,
                                     fmax(rank - 0.5, 0) / fmax((double)genes - 1, 1));
    size_t count = 0;
    size_t *chosen = glm_informative_genes(&scratch, data->counts, 5, &count);
    size_t top = 0;
    for (size_t i = 0; i < count; i++) {
        if (abundance[chosen[i]] >= least) {
            chosen[top++] = chosen[i];
        }
    }
    const double dispersion = common_dispersion_of(data, chosen, top > 0 ? top : count);
    arena_free(&scratch);
    return dispersion;
}

static double own_quasi_dispersion(const glm_adjustment *adjusted, size_t gene)
{
    return adjusted->df[gene] < 1e-4 ? 0 : adjusted->deviance[gene] / adjusted->df[gene];
}

/* The upper decile of the quasi-dispersions' trend in abundance, or 1 if that is more. The trend is
 * fitted to their fourth roots, which are nearly symmetric. */
static double average_quasi_dispersion(const glm_adjustment *adjusted, const double *abundance,
                                       size_t genes)
{
    arena scratch = {0};
    double *x = NEW(&scratch, double, genes);
    double *roots = NEW(&scratch, double, genes);
    size_t count = 0;
    for (size_t gene = 0; gene < genes; gene++) {
        x[count] = abundance[gene];
        roots[count] = sqrt(sqrt(own_quasi_dispersion(adjusted, gene)));
        count += adjusted->df[gene] > 1e-8;
    }
    double root = 1;
    if (count > 0) {
        const polyline trend =
            weighted_lowess(&scratch, (scatter_data){x, roots, NULL, count, 1, 0.5}, 3);
        polyline_values(&trend, x, count, roots);
        root = fmax(quantile_of(roots, count, 0.9), 1);
    }
    arena_free(&scratch);
    return root * root * root * root;
}

/* The adjustment depends on the average quasi-dispersion, and that on the adjustment. Two rounds
 * from 1 settle it well enough; the means stay those of the table's dispersion. Returns their
 * coordinates. */
static const double *settle_average(arena *memory, const glm_data *data, const double *abundance,
                                    glm_adjustment *adjusted)
{
    glm_job job = glm_job_for(data, NULL);
    job.factors = &adjusted->table->dispersion;
    job.adjusted = adjusted;
    job.coordinates = NEW(memory, double, (job.rows.count * data->model->columns));
    adjusted->quasi_dispersion = 1;
    for (int round = 0; round < 2; round++) {
        glm_run(&job);
        job.starts = job.coordinates;
        adjusted->quasi_dispersion = average_quasi_dispersion(adjusted, abundance, job.rows.count);
        if (adjusted->quasi_dispersion == 1) {
            break;
        }
    }
    return job.coordinates;
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    arena *memory = call->memory;
    const size_t genes = results->genes;
    glm_data data = {.counts = &call->shared->counts, .model = call->shared->model};
    TRY(method_scale_genes(call, normalization_for_offsets(call->options), &data.scaled, results,
                           why));
    arena scratch = {0};
    const double *abundance = results_add_copy(
        memory, results, "abundance",
        average_log_cpm(&scratch, data.counts, data.scaled, typical_dispersion), 0);
    arena_free(&scratch);

    const double common = dispersion_of_top_genes(&data, abundance);
    glm_adjustment adjusted = {.table = deviance_table_new(&scratch, common),
                               .deviance = NEW(&scratch, double, genes),
                               .df = NEW(&scratch, double, genes)};
    const double *first_fit = settle_average(&scratch, &data, abundance, &adjusted);
    const double *dispersions =
        results_add_copy(memory, results, "dispersion", NULL, common / adjusted.quasi_dispersion);
    glm_fold_changes(memory, &data, dispersions, results);
    glm_job job = glm_job_for(&data, dispersions);
    job.starts = first_fit;
    job.adjusted = &adjusted;
    const likelihood_ratios ratios = glm_likelihood_ratios(&scratch, data.model, job);
    const double *falls = COPY(memory, double, ratios.statistic, genes);
    double *variances = results_add_column(memory, results, "quasi_dispersion");
    double *total_df = results_add_column(memory, results, "df");
    for (size_t gene = 0; gene < genes; gene++) {
        results->status[gene] = ratios.converged[gene] ? results->status[gene] : GENE_NO_FIT;
        total_df[gene] = results->status[gene] ? 0 : adjusted.df[gene];
        variances[gene] = own_quasi_dispersion(&adjusted, gene);
    }
    arena_free(&scratch);
    const squeezed_variances squeezed = squeeze_variances(
        &scratch, (squeeze_request){.genes = genes,
                                    .variances = variances,
                                    .df = total_df,
                                    .covariate = abundance,
                                    .is_robust = options_number(call->options, "robust") != 0});
    for (size_t gene = 0; gene < genes; gene++) {
        variances[gene] = squeezed.posterior[gene];
        /* With no prior, a perfect fit leaves nothing to test against. */
        total_df[gene] = variances[gene] > 0 ? total_df[gene] + squeezed.prior_df[gene] : 0;
    }
    arena_free(&scratch);
    quasi_test(data.model, falls, variances, total_df, results);
    return STATUS_OK;
}

static const option_spec edger4_options[] = {
    NORMALIZATION_OPTION("tmm"),
    {.name = "robust",
     .type = OPTION_FLAG,
     .fallback = "false",
     .help = "whether genes of outlying quasi-dispersion are discounted and shrunk less"},
    {0}};

const method edger4_ql_method = {
    .name = "edger4-ql",
    .family = "edger",
    .summary = "Negative binomial GLM; quasi-likelihood F test adjusted for small counts",
    .citation = "Chen, Chen, Lun, Baldoni and Smyth 2024, bioRxiv 2024.01.21.576131",
    .follows = "edgeR 4.5.1",
    .revision = 2,
    .options = edger4_options,
    .designs = TAKES_ANY_DESIGN,
    .needs_residual_df = true,
    .run = run};
