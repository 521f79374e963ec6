#include "methods/registry.h"

#include "base/parallel.h"
#include "base/stream.h"
#include "methods/bayseq/nb_prior.h"
#include "methods/common/means.h"
#include "methods/common/prepared.h"
#include "numeric/distributions/special.h"
#include "numeric/fitting/maximize.h"
#include "numeric/order.h"
#include "stats/glm/abundance.h"
#include "stats/grouping.h"

typedef struct {
    const count_table *counts;
    grouping layout;
    double *factors;     /* in group order */
    size_t *drawn_genes; /* by draw */
    size_t *draw_of;     /* by gene; SIZE_MAX if it was not drawn */
    size_t drawn;        /* the prior's further draws have no weight */
    nb_prior prior;
    double *sizes, *log_gammas, *log_odds[2], *constants[2];
    gene_results *results;
} analysis;

typedef struct {
    const analysis *all;
    double *counts; /* in group order */
} drawn_gene;

/* The deviance about the groups' fitted means, less the number of samples but one. */
static double excess_deviance(void *context, double log_dispersion)
{
    const drawn_gene *gene = context;
    const grouping *layout = &gene->all->layout;
    const double size = exp(-log_dispersion);
    double deviance = 0;
    for (size_t group = 0; group < layout->groups; group++) {
        const double *counts = gene->counts + layout->starts[group];
        const double *factors = gene->all->factors + layout->starts[group];
        const double rate = nb_rate(counts, factors, grouping_size(layout, group), 1 / size);
        for (size_t i = 0; i < grouping_size(layout, group); i++) {
            const double y = counts[i];
            const double mean = rate * factors[i];
            deviance += 2 * ((y > 0 ? y * log(y / mean) : 0) -
                             (y + size) * log1p((y - mean) / (mean + size)));
        }
    }
    return log((fmax(deviance, 0) + 1e-9) / (double)(layout->samples - 1));
}

/* Fits one mean to the samples from `first` up to `end`, and returns their constant. */
static double describe_law(const drawn_gene *gene, size_t first, size_t end, double size,
                           double *log_odds)
{
    const analysis *all = gene->all;
    double rate = nb_rate(gene->counts + first, all->factors + first, end - first, 1 / size);
    /* Zeros get the rate at which they have even odds, as a rate of 0 explains no other gene. */
    rate = rate > 0 ? rate : M_LN2 / sum_of(all->factors + first, end - first);
    double constant = -(double)(end - first) * log_gamma(size);
    for (size_t i = first; i < end; i++) {
        const double mean = rate * all->factors[i];
        log_odds[i * all->prior.draws] = -log1p(size / mean);
        constant -= size * log1p(mean / size);
    }
    return constant;
}

static void fit_draws(void *context, size_t begin, size_t end)
{
    const analysis *all = context;
    const grouping *layout = &all->layout;
    const size_t draws = all->prior.draws;
    arena scratch = {0};
    drawn_gene gene = {all, NEW(&scratch, double, layout->samples)};
    for (size_t k = begin; k < end; k++) {
        grouping_gather(layout, counts_row(all->counts, all->drawn_genes[k % all->drawn]),
                        gene.counts);
        const double size = exp(-falling_root(excess_deviance, &gene, log(1e-6), log(100), 1e-4));
        all->sizes[k] = size;
        const double log_weight = k < all->drawn ? 0 : -HUGE_VAL;
        all->constants[0][k] =
            log_weight + describe_law(&gene, 0, layout->samples, size, all->log_odds[0] + k);
        for (size_t group = 0; group < layout->groups; group++) {
            all->constants[1][group * draws + k] =
                log_weight + describe_law(&gene, layout->starts[group], layout->starts[group + 1],
                                          size, all->log_odds[1] + k);
        }
        double log_gamma_here = log_gamma(size);
        for (size_t y = 0; y < NB_PRIOR_TABLE; y++) {
            all->log_gammas[y * draws + k] = log_gamma_here;
            log_gamma_here += log(size + (double)y);
        }
    }
    arena_free(&scratch);
}

/* One gene at random from each of some equal strata of expression. */
static void draw_genes(const method_call *call, analysis *all, size_t tested)
{
    const size_t genes = all->counts->genes;
    const size_t wanted = options_size(call->options, "prior_samples");
    const size_t *order = order_of(call->memory, all->results->mean, genes) + (genes - tested);
    all->drawn = wanted < tested ? wanted : tested;
    all->drawn_genes = NEW(call->memory, size_t, all->drawn);
    all->draw_of = NEW(call->memory, size_t, genes);
    for (size_t gene = 0; gene < genes; gene++) {
        all->draw_of[gene] = SIZE_MAX;
    }
    stream source;
    gsl_rng *random = stream_open(&source, call->stream_key, "prior", 0);
    for (size_t k = 0; k < all->drawn; k++) {
        const size_t first = tested * k / all->drawn;
        all->drawn_genes[k] =
            order[first + draw_index(random, tested * (k + 1) / all->drawn - first)];
        all->draw_of[all->drawn_genes[k]] = k;
    }
}

static void fit_prior(arena *memory, analysis *all)
{
    const size_t draws = (all->drawn + NB_PRIOR_BLOCK - 1) / NB_PRIOR_BLOCK * NB_PRIOR_BLOCK;
    all->prior =
        (nb_prior){.draws = draws, .groups = all->layout.groups, .starts = all->layout.starts};
    all->prior.sizes = all->sizes = NEW(memory, double, draws);
    all->prior.log_gammas = all->log_gammas = NEW(memory, double, draws *NB_PRIOR_TABLE);
    for (size_t model = 0; model < 2; model++) {
        all->prior.log_odds[model] = all->log_odds[model] =
            NEW(memory, double, draws * all->layout.samples);
        all->prior.constants[model] = all->constants[model] =
            NEW(memory, double, draws * all->layout.groups);
    }
    parallel_for(draws, fit_draws, all);
}

/* Sets each `statistic` to the log Bayes factor. A gene is no evidence about its own parameters. */
static void weigh_genes(void *context, size_t begin, size_t end)
{
    const analysis *all = context;
    arena scratch = {0};
    double *counts = NEW(&scratch, double, all->layout.samples);
    double *room = NEW(&scratch, double, 2 * all->prior.draws);
    for (size_t gene = begin; gene < end; gene++) {
        if (!all->results->status[gene]) {
            const size_t own = all->draw_of[gene];
            const size_t other_draws = own == SIZE_MAX ? all->drawn : all->drawn - 1;
            double evidence[2];
            grouping_gather(&all->layout, counts_row(all->counts, gene), counts);
            KERNEL_FOR(nb_prior, simd_active())(&all->prior, counts, own, room, evidence);
            all->results->statistic[gene] =
                evidence[1] - evidence[0] -
                (double)(all->layout.groups - 1) * log((double)other_draws);
        }
    }
    arena_free(&scratch);
}

/* The prior share of DE is that of the genes for which the BIC prefers it. */
static void set_posteriors(arena *memory, const analysis *all, size_t tested)
{
    gene_results *results = all->results;
    const double penalty =
        0.5 * (double)(all->layout.groups - 1) * log((double)all->layout.samples);
    double preferring = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        if (results->statistic[gene] > penalty) {
            preferring++;
        }
        results->score[gene] = results->statistic[gene];
    }
    preferring = fmin(fmax(preferring, 1), (double)tested - 1);
    const double prior_log_odds = log(preferring / ((double)tested - preferring));
    const size_t *order = results_ranking(memory, results);
    double false_calls = 0;
    for (size_t rank = 0; rank < tested; rank++) {
        const double log_odds = results->statistic[order[rank]] + prior_log_odds;
        results->score[order[rank]] = 1 / (1 + exp(-log_odds));
        false_calls += 1 / (1 + exp(log_odds));
        results->padj[order[rank]] = false_calls / (double)(rank + 1);
    }
}

static status run(const method_call *call, gene_results *results, problem *why)
{
    analysis all = {.layout = method_groups(call),
                    .results = results,
                    .factors = NEW(call->memory, double, call->shared->counts.samples)};
    const scaling *scaled = NULL;
    TRY(method_sized_counts(call, &all.counts, &scaled, why));
    method_describe_genes(all.counts, scaled, results);
    method_compare_means(call, all.counts, scaled, results);
    grouping_gather(&all.layout, scaled->size_factors, all.factors);
    size_t tested = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        if (!results->status[gene]) {
            tested++;
        }
    }
    if (tested < 2) {
        return BAD_INPUT(why, NOWHERE,
                         "bayseq takes its prior from other genes, so it needs two with reads");
    }
    draw_genes(call, &all, tested);
    fit_prior(call->memory, &all);
    parallel_for(results->genes, weigh_genes, &all);
    set_posteriors(call->memory, &all, tested);
    return STATUS_OK;
}

static const option_spec bayseq_options[] = {
    NORMALIZATION_OPTION("tmm"),
    {.name = "prior_samples",
     .type = OPTION_INTEGER,
     .fallback = "1000",
     .least = 10,
     .most = 1e5,
     .help = "genes whose fitted parameters make up the prior"},
    {0}};

const method bayseq_method = {
    .name = "bayseq",
    .cost = 10,
    .summary = "Posterior probability of DE under empirical negative binomial priors",
    .citation = "Hardcastle and Kelly 2010, BMC Bioinformatics 11:422",
    .follows = "baySeq 2.41.0",
    .revision = 2,
    .options = bayseq_options,
    .designs = TAKES_GROUPS,
    .least_group_size = 1,
    .needs_residual_df = true,
    .draws_at_random = true,
    .run = run};
