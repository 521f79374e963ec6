#include "methods/registry.h"

#include "base/parallel.h"
#include "methods/common/means.h"
#include "methods/common/refusal.h"
#include "stats/dispersion/conditional.h"
#include "stats/glm/glm.h"
#include "stats/testing/intervals.h"
#include "stats/testing/split_test.h"

typedef struct {
    const design *model;
    const double *equalized;
    const double *dispersions;
    gene_results *results;
} test_job;

static void test_genes(void *context, size_t begin, size_t end)
{
    const test_job *job = context;
    const design *model = job->model;
    for (size_t gene = begin; gene < end; gene++) {
        nb_count totals[2] = {{0}};
        for (size_t i = 0; i < model->samples; i++) {
            totals[model->group_of[i]].count += job->equalized[gene * model->samples + i];
        }
        for (size_t group = 0; group < 2; group++) {
            /* Given the total, the common mean drops out, so any serves. */
            const double size = (double)model->group_sizes[group];
            totals[group] =
                (nb_count){fmax(rint(totals[group].count), 0), size, size / job->dispersions[gene]};
        }
        job->results->pvalue[gene] = split_test(totals[0], totals[1]);
    }
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    arena *memory = call->memory;
    workspace *shared = call->shared;
    one_way_data data = {.counts = &shared->counts,
                         .layout = grouping_of_design(memory, shared->model)};
    TRY(method_scale_genes(call, normalization_for_offsets(call->options), &data.scaled, results,
                           why));

    const double common = conditional_common_dispersion(&data);
    const bool is_tagwise = text_equal(options_get(call->options, "dispersion")->text, "tagwise");
    const double *tagwise =
        is_tagwise ? conditional_gene_dispersions(memory, &data, common,
                                                  options_number(call->options, "prior_df"))
                   : NULL;
    const double *dispersions = results_add_copy(memory, results, "dispersion", tagwise, common);
    results_add_copy(memory, results, "common_dispersion", NULL, common);
    glm_fold_changes(memory, &(glm_data){data.counts, data.scaled, shared->model}, dispersions,
                     results);
    intervals_set(results, NULL);

    /* The test is under the null hypothesis, so the counts are adjusted as one group. */
    double *equalized = counts_like(memory, data.counts).values;
    data.layout = grouping_new(memory, data.counts->samples, 1, NULL);
    data.keeps_negatives = true;
    equalize_libraries(&data, dispersions, 0, equalized);
    test_job job = {shared->model, equalized, dispersions, results};
    parallel_for(results->genes, test_genes, &job);
    return STATUS_OK;
}

static status validate(arena *memory, const options *given, const workspace *layout, problem *why)
{
    (void)memory;
    (void)layout;
    return text_equal(options_get(given, "dispersion")->text, "common")
               ? method_refuse_option(given, "prior_df", "with dispersion=common", why)
               : STATUS_OK;
}

static const option_spec exact_options[] = {
    NORMALIZATION_OPTION("tmm"),
    {.name = "dispersion",
     .type = OPTION_CHOICE,
     .fallback = "tagwise",
     .choices = (const char *const[]){"common", "tagwise", NULL},
     .help = "one for all genes, or each gene's own"},
    {.name = "prior_df",
     .type = OPTION_REAL,
     .fallback = "10",
     .most = 1e9,
     .help = "how strongly tagwise dispersions lean on those of similar genes"},
    {0}};

const method edger_exact_method = {
    .name = "edger-exact",
    .family = "edger",
    .cost = 5,
    .summary = "Negative binomial exact test with conditional-likelihood dispersions",
    .citation = "Robinson and Smyth 2007, Bioinformatics 23:2881; 2008, Biostatistics 9:321",
    .follows = "edgeR 3.40.2",
    .revision = 4,
    .options = exact_options,
    .designs = TAKES_TWO_GROUPS,
    .least_group_size = 1,
    .needs_residual_df = true,
    .validate = validate,
    .run = run};
