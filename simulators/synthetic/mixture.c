#include "simulators/registry.h"

#include "base/stream.h"
#include "numeric/order.h"
#include "numeric/smoothing/local_fit.h"
#include "simulators/synthetic/synthetic.h"
#include "stats/normalize/scaling.h"

#include <gsl/gsl_randist.h>

/* Quantiles of the non-zero median counts of the ten B6 mice of Bottomly et al. (2011), after RLE
 * normalisation. Between them the log is taken as linear. */
static const double typical_medians[][2] = {
    {0, 0.329},   {0.01, 0.346}, {0.05, 0.982}, {0.1, 1.8},     {0.2, 6.34},    {0.3, 19.4},
    {0.4, 51.2},  {0.5, 108},    {0.6, 197},    {0.7, 348},     {0.8, 619},     {0.9, 1290},
    {0.95, 2260}, {0.98, 4300},  {0.99, 6520},  {0.997, 12300}, {0.999, 19500}, {1, 67000}};

typedef struct {
    polyline log_quantiles;
    double scale; /* from a median to a mean at the library size */
    const double *log2_changes;
    size_t change_count;
} mixture_model;

static gene_law draw_law(const void *context, gsl_rng *random)
{
    const mixture_model *model = context;
    const double mean =
        model->scale * exp(polyline_value(&model->log_quantiles, gsl_rng_uniform(random)));
    /* The regression of log dispersion on log mean in the same mice. */
    const double log_phi = -1.494 - 0.411 * log(mean) + gsl_ran_gaussian_ziggurat(random, 1);
    return (gene_law){.mean = mean, .dispersion = 1, .phi = exp(log_phi)};
}

static double draw_fold_change(const void *context, gsl_rng *random)
{
    const mixture_model *model = context;
    return exp2(model->log2_changes[draw_index(random, model->change_count)]);
}

static status medians_of_table(arena *memory, const options *given, input_cache *inputs,
                               polyline *quantiles, problem *why)
{
    const study *source = NULL;
    const scaling *scaled = NULL;
    TRY(source_read(given, false, inputs, &source, why));
    workspace shared = {.memory = memory, .counts = source->counts};
    TRY(scaling_of(&shared, NORMALIZATION_RLE, &scaled, why));
    *quantiles = polyline_new(memory, source->counts.genes, 1);
    quantiles->count = 0;
    double *normalized = NEW(memory, double, source->counts.samples);
    for (size_t gene = 0; gene < source->counts.genes; gene++) {
        scaling_normalize(scaled, &source->counts, gene, normalized);
        const double median = quantile_of(normalized, source->counts.samples, 0.5);
        quantiles->y[quantiles->count] = log(median);
        quantiles->count += median > 0;
    }
    if (quantiles->count < 2) {
        return BAD_INPUT(why, options_get(given, "counts")->at,
                         "fewer than two genes have a median above 0");
    }
    sort_numbers(quantiles->y, quantiles->count);
    for (size_t i = 0; i < quantiles->count; i++) {
        quantiles->x[i] = (double)i / (double)(quantiles->count - 1);
    }
    return STATUS_OK;
}

static double mean_of_law(const polyline *log_quantiles)
{
    double mean = 0;
    for (size_t i = 1; i < log_quantiles->count; i++) {
        const double rise = log_quantiles->y[i] - log_quantiles->y[i - 1];
        mean += (log_quantiles->x[i] - log_quantiles->x[i - 1]) * exp(log_quantiles->y[i - 1]) *
                (rise > 0 ? expm1(rise) / rise : 1);
    }
    return mean;
}

static status prepare(arena *memory, const options *given, input_cache *inputs,
                      simulation *prepared, problem *why)
{
    static const double default_changes[] = {0.5, 1, 1.5};
    const option *changes = options_get(given, "log2_fold_changes");
    mixture_model *model = NEW(memory, mixture_model, 1);
    *model = (mixture_model){.log_quantiles = polyline_new(memory, COUNT_OF(typical_medians), 1),
                             .log2_changes = changes->given ? changes->numbers : default_changes,
                             .change_count =
                                 changes->given ? changes->count : COUNT_OF(default_changes)};
    for (size_t i = 0; i < COUNT_OF(typical_medians); i++) {
        model->log_quantiles.x[i] = typical_medians[i][0];
        model->log_quantiles.y[i] = log(typical_medians[i][1]);
    }
    if (options_get(given, "counts")->given) {
        TRY(medians_of_table(memory, given, inputs, &model->log_quantiles, why));
    }
    const double genes = options_number(given, "genes");
    model->scale =
        options_number(given, "library_size") / (genes * mean_of_law(&model->log_quantiles));
    const law_spec laws = {.own = {draw_law, draw_fold_change, model},
                           .account = "Means, dispersions and fold changes followed Klambauer et "
                                      "al. (2013), at a library size of {library_size} reads.",
                           .default_de_genes = (size_t)round(0.3 * genes),
                           .groups_vary_by_gene =
                               text_equal(options_get(given, "conditions")->text, "per-gene")};
    return synthetic_prepare(memory, given, inputs, laws, prepared, why);
}

static const option_spec mixture_options[] = {
    {.name = "library_size",
     .type = OPTION_REAL,
     .fallback = "10000000",
     .least = 1,
     .most = 1e12,
     .help = "the expected total of a sample in group A"},
    {.name = "de_genes",
     .type = OPTION_INTEGER,
     .most = MOST_GENES,
     .help = "genes whose mean changes in one of the groups after A (default: 30%)"},
    {.name = "log2_fold_changes",
     .type = OPTION_REALS,
     .least = 1e-6,
     .most = 20,
     .help = "each DE gene takes one of these (default: [0.5, 1, 1.5])"},
    {.name = "conditions",
     .type = OPTION_CHOICE,
     .fallback = "shared",
     .choices = (const char *const[]){"shared", "per-gene", NULL},
     .help = "whether all genes have the same samples in each group"},
    SOURCE_OPTIONS(false, "a real table whose genes' medians give the means"),
    SYNTHETIC_OPTIONS(NULL, "0"),
    {0}};

const simulator mixture_simulator = {
    .name = "mixture",
    .summary = "Negative binomial counts with a major and minor conditions, for methods that are "
               "not told them",
    .citation = "Klambauer, Unterthiner and Hochreiter 2013, Nucleic Acids Research 41:e198",
    .revision = 1,
    .options = mixture_options,
    .prepare = prepare,
    .generate = synthetic_generate};
