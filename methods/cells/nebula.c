#include "methods/registry.h"

#include "base/parallel.h"
#include "methods/cells/mixed_fit.h"
#include "numeric/distributions/special.h"
#include "stats/glm/glm.h"
#include "stats/testing/intervals.h"

typedef struct {
    const workspace *shared;
    cell_nodes nodes;
    size_t least_cells;
    double least_mean;
    gene_results *results;
    double *coefficients; /* genes x tested */
    double *subject_dispersions;
    double *cell_dispersions;
} nebula_work;

/* The last rows and columns of the factor are that of the tested coefficients' own information. */
static void wald_test(const nebula_work *work, const mixed_fit *fit, size_t gene)
{
    const size_t columns = work->nodes.columns;
    const size_t tested = work->shared->model->tested;
    gene_results *results = work->results;
    double squares = 0;
    double z = 0;
    for (size_t j = columns - tested; j < columns; j++) {
        z = 0;
        for (size_t i = j; i < columns; i++) {
            z += fit->factor[i * columns + j] * fit->coefficients[i];
        }
        squares += z * z;
        work->coefficients[gene * tested + j - (columns - tested)] =
            fit->coefficients[j] / work->nodes.scales[j];
    }
    results->statistic[gene] = tested == 1 ? z : squares;
    results->pvalue[gene] = chi_square_upper(squares, (double)tested);
    if (tested == 1) {
        results->se[gene] =
            M_LOG2E / (fit->factor[columns * columns - 1] * work->nodes.scales[columns - 1]);
    }
}

static void fit_genes(void *argument, size_t begin, size_t end)
{
    const nebula_work *work = argument;
    const cell_table *cells = work->shared->cells;
    gene_results *results = work->results;
    arena scratch = {0};
    mixed_fitter *fitter = mixed_fitter_new(&scratch, &work->nodes, cells->cells);
    for (size_t gene = begin; gene < end; gene++) {
        results->mean[gene] = cells_mean(cells, gene);
        if (cells->genes[gene].cells < work->least_cells ||
            results->mean[gene] < work->least_mean) {
            results->status[gene] = "too-few-reads";
            continue;
        }
        const mixed_fit fit = mixed_fit_gene(fitter, &cells->genes[gene]);
        if (!fit.has_converged) {
            results->status[gene] = GENE_NO_FIT;
            continue;
        }
        work->subject_dispersions[gene] = log1p(1 / fit.subject_shape);
        work->cell_dispersions[gene] = 1 / fit.cell_shape;
        wald_test(work, &fit, gene);
    }
    arena_free(&scratch);
}

/* Whether no subject has cells on both sides of the tested comparison. */
static bool compares_subjects(arena *memory, const cell_nodes *nodes)
{
    double *seen = missing_values(memory, nodes->subjects);
    for (size_t block = 0; block < nodes->blocks; block++) {
        const double own = nodes->rows[(block + 1) * nodes->columns - 1];
        double *earlier = &seen[nodes->subject_of[block]];
        if (!isnan(*earlier) && *earlier != own) {
            return false;
        }
        *earlier = own;
    }
    return true;
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    enum {
        ENOUGH_SUBJECTS = 30
    };
    arena *memory = call->memory;
    const design *model = call->shared->model;
    nebula_work work = {.shared = call->shared,
                        .nodes = cell_nodes_new(memory, call->shared),
                        .least_cells = (size_t)options_get(call->options, "min_cells")->number,
                        .least_mean = options_get(call->options, "min_mean")->number,
                        .results = results,
                        .coefficients = missing_values(memory, results->genes * model->tested),
                        .subject_dispersions =
                            results_add_column(memory, results, "subject_dispersion")};
    work.cell_dispersions = results_add_column(memory, results, "cell_dispersion");
    if (work.nodes.subjects < 2) {
        return BAD_INPUT(why, NOWHERE, "nebula needs the cells of several subjects");
    }
    parallel_for(results->genes, fit_genes, &work);
    report_coefficients(memory, model, work.coefficients, M_LOG2E, results);
    intervals_set(results, NULL);
    if (work.nodes.subjects <= ENOUGH_SUBJECTS && compares_subjects(memory, &work.nodes)) {
        method_note(call, text_format(memory,
                                      "its authors ask for more than %d subjects to compare; with "
                                      "%zu, expect it to exceed its FDR",
                                      ENOUGH_SUBJECTS, work.nodes.subjects));
    }
    return STATUS_OK;
}

const method nebula_method = {
    .name = "nebula",
    .summary = "Negative binomial mixed model of single cells within subjects",
    .citation = "He et al. 2021, Communications Biology 4:629",
    .follows = "nebula 1.5.6",
    .revision = 1,
    .options =
        (const option_spec[]){
            {.name = "min_cells",
             .type = OPTION_INTEGER,
             .fallback = "5",
             .least = 1,
             .most = 1e9,
             .help = "a gene is tested if so many cells have reads of it"},
            {.name = "min_mean",
             .type = OPTION_REAL,
             .fallback = "0.005",
             .least = 0,
             .most = 1e9,
             .help = "a gene is tested only if its mean count in a cell reaches this"},
            {0}},
    .designs = TAKES_ANY_DESIGN,
    .needs_residual_df = true,
    .takes_subjects = true,
    .takes_cells = true,
    .run = run};
