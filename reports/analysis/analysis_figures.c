#include "reports/analysis/analysis_figures.h"

#include "numeric/order.h"
#include "reports/analysis/outcome.h"
#include "reports/conditions_figure.h"
#include "stats/describe/distances.h"
#include "stats/dispersion/dispersion.h"
#include "stats/glm/linear_model.h"

#include <gsl/gsl_statistics_double.h>
#include <string.h>

enum {
    NAMED_GENES = 10,
    MOST_LETTERS = 70 /* of those names together */
};

static sql_table new_points(arena *memory)
{
    return sql_table_new(memory, (const char *const[]){"series", "x", "y", "label"}, 4);
}

static void add_point(arena *memory, sql_table *points, const char *series, double x, double y,
                      const char *label)
{
    sql_table_add(memory, points,
                  BIND(sql_text(series), sql_real(x), sql_real(y), sql_text(label)));
}

status figure_of_conditions(arena *memory, const analysis_page_input *input, figure *spec,
                            sql_table *points, problem *why)
{
    (void)why;
    const count_table *counts = &input->shared->counts;
    *spec = conditions_figure;
    *points =
        sql_table_new(memory, (const char *const[]){"x", "y", "value", "mark", "tick", "label"}, 6);
    for (size_t rank = 0; rank < input->results->profile_count; rank++) {
        const gene_profile *profile = &input->results->profiles[rank];
        const double highest = gsl_stats_max(profile->counts, 1, counts->samples);
        for (size_t i = 0; i < counts->samples; i++) {
            sql_table_add(memory, points,
                          BIND(sql_size(i + 1), sql_size(rank + 1),
                               sql_real(profile->counts[i] / highest),
                               sql_integer(profile->conditions[i] > 1),
                               sql_text(counts->sample_names[i]), sql_text(profile->gene)));
        }
    }
    return STATUS_OK;
}

/* The tested conditions, with the level of the design's other factors if the legend has room. */
static const char *class_of(arena *memory, const analysis_page_input *input, size_t sample)
{
    enum {
        MOST_CLASSES = 8
    };
    const covariate *conditions = input->shared->model->conditions;
    if (!conditions) {
        return "";
    }
    const char *name = conditions->level_names[conditions->level_of[sample]];
    const exchange *rule = input->trust ? &input->trust->rule : NULL;
    const sheet *samples = input->shared->samples;
    const size_t column = rule ? sheet_column(samples, rule->block_words) : samples->columns;
    const bool shows_block = rule && column < samples->columns &&
                             conditions->levels == rule->labels &&
                             rule->blocks * rule->labels <= MOST_CLASSES;
    return shows_block ? text_format(memory, "%s, %s %s", name, rule->block_words,
                                     sheet_field(samples, sample, column))
                       : name;
}

status figure_of_samples(arena *memory, const analysis_page_input *input, figure *spec,
                         sql_table *points, problem *why)
{
    enum {
        MOST_LABELLED = 12
    };
    workspace *shared = input->shared;
    sample_map map;
    TRY(map_samples(memory, shared, &map, why));
    const size_t samples = map.samples;
    const sample_review *review = input->trust ? &input->trust->samples : NULL;
    *points =
        sql_table_new(memory, (const char *const[]){"series", "x", "y", "label", "hollow"}, 5);
    const char **classes = NEW(memory, const char *, samples);
    for (size_t i = 0; i < samples; i++) {
        classes[i] = class_of(memory, input, i);
    }
    /* The baseline comes first, and so has the colour that it has in the other figures. */
    const covariate *conditions = shared->model->conditions;
    const size_t *by_class = order_of_names(memory, classes, samples);
    double *levels = NEW(memory, double, samples);
    for (size_t k = 0; conditions && k < samples; k++) {
        levels[k] = (double)conditions->level_of[by_class[k]];
    }
    const size_t *by_level = order_of(memory, levels, samples);
    for (size_t k = 0; k < samples; k++) {
        const size_t i = by_class[by_level[k]];
        const bool is_marked = review && is_accused(&review->faults, i);
        const bool is_named =
            samples <= MOST_LABELLED || is_marked || (review && review->scatter[i] > NOISY_SCATTER);
        sql_table_add(
            memory, points,
            BIND(sql_text(classes[i]), sql_real(map.places[2 * i]), sql_real(map.places[2 * i + 1]),
                 sql_text(is_named ? shared->counts.sample_names[i] : ""), sql_integer(is_marked)));
    }
    const char *unit = map.is_by_bcv ? "the biological coefficient of variation (BCV)"
                                     : "the typical log2 difference";
    const char *projection = samples > MOST_SAMPLES_BY_PAIRS
                                 ? " With this many samples, the map shows the first two principal "
                                   "components of their log values."
                                 : "";
    *spec = (figure){
        .title = "Samples (MDS)",
        .caption = text_format(memory,
                               "The distance between two samples is %s between them, over "
                               "the %d genes that vary most.%s Look for outliers and batches.",
                               unit, DISTANCE_GENES, projection),
        .kind = FIGURE_SCATTER,
        .hollow_means = review && review->faults.count > 0 ? "suspect" : NULL,
        .x = {.label = text_format(memory, "Dimension 1 (%.0f%%)", 100 * map.shares[0])},
        .y = {.label = text_format(memory, "Dimension 2 (%.0f%%)", 100 * map.shares[1])}};
    return STATUS_OK;
}

status figure_of_libraries(arena *memory, const analysis_page_input *input, figure *spec,
                           sql_table *points, problem *why)
{
    (void)why;
    workspace *shared = input->shared;
    const count_table *counts = &shared->counts;
    const double *reads = counts_totals(memory, counts);
    const size_t *rising = order_of(memory, reads, counts->samples);
    const covariate *conditions = shared->model->conditions;
    *points = new_points(memory);
    for (size_t level = 0; !shared->log_scale && level < (conditions ? conditions->levels : 1);
         level++) {
        for (size_t rank = 0; rank < counts->samples; rank++) {
            const size_t i = rising[rank];
            const bool is_end = rank == 0 || rank + 1 == counts->samples;
            if (!conditions || conditions->level_of[i] == level) {
                add_point(memory, points, conditions ? conditions->level_names[level] : "",
                          (double)rank + 1, reads[i] / 1e6, is_end ? counts->sample_names[i] : "");
            }
        }
    }
    *spec = (figure){
        .title = "Library sizes",
        .caption = "Each sample's reads in the kept genes. The smallest and the largest are named.",
        .kind = FIGURE_SCATTER,
        .x = {.label = "Samples, from the smallest library"},
        .y = {.label = "Million reads", .has_zero = true}};
    return STATUS_OK;
}

static void plot_deviations(arena *memory, const workspace *shared, figure *spec, sql_table *points)
{
    const linear_fits fits = linear_model_fit(memory, &shared->counts, shared->model, NULL);
    for (size_t gene = 0; gene < shared->counts.genes; gene++) {
        add_point(memory, points, "",
                  mean_of(counts_row(&shared->counts, gene), shared->counts.samples),
                  sqrt(fits.variance[gene]), "");
    }
    *spec = (figure){.title = "Variation",
                     .caption = "Each gene's residual standard deviation under the design.",
                     .kind = FIGURE_SCATTER,
                     .x = {.label = "Mean log2 value"},
                     .y = {.label = "Standard deviation", .has_zero = true}};
}

/* Of a large table, an even sample shows the same cloud in a fraction of the time. */
static count_table genes_to_plot(arena *memory, const count_table *counts)
{
    const double most_counts = 1e6;
    const double least_genes = 2000;
    const size_t count = (size_t)fmin(fmax(most_counts / (double)counts->samples, least_genes),
                                      (double)counts->genes);
    size_t *genes = NEW(memory, size_t, count);
    for (size_t i = 0; i < count; i++) {
        genes[i] = i * counts->genes / count;
    }
    return counts_select_genes(memory, counts, genes, count);
}

status figure_of_variation(arena *memory, const analysis_page_input *input, figure *spec,
                           sql_table *points, problem *why)
{
    workspace *shared = input->shared;
    *points = new_points(memory);
    if (shared->log_scale) {
        plot_deviations(memory, shared, spec, points);
        return STATUS_OK;
    }
    const double *abundance = results_column(input->results, "abundance");
    const double *genewise = results_column(input->results, "dispersion");
    const double *trended = results_column(input->results, "trended_dispersion");
    size_t genes = input->results->genes;
    const bool is_from_method = abundance && genewise && trended;
    if (!is_from_method) {
        if (design_residual_df(shared->model) == 0) {
            return STATUS_OK;
        }
        const count_table some = genes_to_plot(memory, &shared->counts);
        glm_data data = {.counts = &some, .model = shared->model};
        TRY(scaling_of(shared, NORMALIZATION_TMM, &data.scaled, why));
        const dispersion_model fitted = dispersion_model_fit(memory, &data, TREND_LOCAL);
        abundance = fitted.abundance;
        trended = fitted.trended;
        genewise = dispersion_per_gene(memory, &fitted, dispersion_prior_df(&fitted));
        genes = some.genes;
    }
    for (size_t i = 0; i < genes; i++) {
        add_point(memory, points, "gene", abundance[i], sqrt(genewise[i]), "");
    }
    for (size_t i = 0; i < genes; i++) {
        add_point(memory, points, "trend", abundance[i], sqrt(trended[i]), "");
    }
    *spec = (figure){
        .title = "Biological variation (BCV)",
        .caption = text_format(
            memory, "The root of each gene's negative binomial dispersion, %s%s.",
            is_from_method ? "as the test used it" : "as edger-lrt estimates it under the design",
            genes < shared->counts.genes
                ? text_format(memory, ", for an even sample of %zu genes", genes)
                : ""),
        .kind = FIGURE_SCATTER,
        .x = {.label = "Average log2 counts per million"},
        .y = {.label = "BCV", .has_zero = true}};
    return STATUS_OK;
}

/* The called genes come last, so that they are drawn on top. */
static sql_table points_by_call(arena *memory, const analysis_page_input *input, const double *x,
                                const double *y, size_t named)
{
    const gene_results *results = input->results;
    const size_t *ranking = results_ranking(memory, results);
    bool *is_named = NEW(memory, bool, results->genes);
    for (size_t i = 0, letters = 0; i < named && i < results->genes && letters < MOST_LETTERS;
         i++) {
        letters += strlen(input->gene_names[ranking[i]]);
        is_named[ranking[i]] = results_is_called(results, ranking[i]);
    }
    const char *rule =
        say_of_calls(memory, "call rule", input->chosen, input->shared->model, results);
    sql_table points = new_points(memory);
    for (int is_called = 0; is_called < 2; is_called++) {
        for (size_t gene = 0; gene < results->genes; gene++) {
            if (!results->status[gene] && results_is_called(results, gene) == is_called) {
                add_point(memory, &points, is_called ? rule : "other genes", x[gene], y[gene],
                          is_named[gene] ? input->gene_names[gene] : "");
            }
        }
    }
    return points;
}

status figure_of_changes(arena *memory, const analysis_page_input *input, figure *spec,
                         sql_table *points, problem *why)
{
    (void)why;
    const bool is_log = input->shared->log_scale;
    *points = points_by_call(memory, input, input->results->mean, input->results->log2fc, 0);
    *spec = (figure){
        .title = "Change against abundance (MA)",
        .caption = input->shared->model->tested ? "Most genes should lie about 0 at every "
                                                  "abundance; if not, the normalisation is off."
                                                : "Each gene's minor condition over its major one.",
        .kind = FIGURE_SCATTER,
        .x = {.label = is_log ? "Mean log2 value" : "Mean normalised count", .is_log = !is_log},
        .y = {.label = "log2 fold change"},
        .guide = GUIDE_LEVEL};
    return STATUS_OK;
}

status figure_of_volcano(arena *memory, const analysis_page_input *input, figure *spec,
                         sql_table *points, problem *why)
{
    (void)why;
    const gene_results *results = input->results;
    double *heights = NEW(memory, double, results->genes);
    for (size_t gene = 0; gene < results->genes; gene++) {
        heights[gene] = isnan(results->pvalue[gene]) ? results->score[gene]
                                                     : -log10(fmax(results->pvalue[gene], 1e-300));
    }
    *points = points_by_call(memory, input, results->log2fc, heights, NAMED_GENES);
    *spec =
        (figure){.title = "Volcano",
                 .caption = "Evidence against the size of the change. The top calls are named.",
                 .kind = FIGURE_SCATTER,
                 .x = {.label = "log2 fold change"},
                 .y = {.label = input->chosen->score_name ? input->chosen->score_name : "−log10 p",
                       .has_zero = true}};
    return STATUS_OK;
}

status figure_of_pvalues(arena *memory, const analysis_page_input *input, figure *spec,
                         sql_table *points, problem *why)
{
    (void)why;
    enum {
        BINS = 20
    };
    double counts[BINS] = {0};
    for (size_t gene = 0; gene < input->results->genes; gene++) {
        const double p = input->results->pvalue[gene];
        if (!isnan(p)) {
            /* A bin includes its upper edge, and the first one 0 too. */
            const size_t bin = (size_t)fmax(ceil(p * (double)BINS) - 1, 0);
            counts[bin]++;
        }
    }
    *points = new_points(memory);
    for (size_t bin = 0; bin < BINS && sum_of(counts, BINS) > 0; bin++) {
        add_point(memory, points, "", ((double)bin + 0.5) / (double)BINS, counts[bin], "");
    }
    *spec =
        (figure){.title = "P-values",
                 .caption = "A sound test gives a flat floor, with a peak at 0 if genes differ.",
                 .kind = FIGURE_BARS,
                 .x = {.label = "P-value", .is_fixed = true, .high = 1},
                 .y = {.label = "Genes", .has_zero = true}};
    return STATUS_OK;
}
