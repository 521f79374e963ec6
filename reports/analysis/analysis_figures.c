#include "reports/analysis/analysis_figures.h"

#include "numeric/order.h"
#include "reports/analysis/outcome.h"
#include "reports/conditions_figure.h"
#include "stats/describe/distances.h"
#include "stats/dispersion/dispersion.h"
#include "stats/glm/linear_model.h"

#include <gsl/gsl_statistics_double.h>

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

static const char *class_of(const workspace *shared, size_t sample)
{
    const design *model = shared->model;
    return model->tested_factor
               ? model->tested_factor->level_names[model->tested_factor->level_of[sample]]
               : "";
}

static bool is_suspect(const analysis_page_input *input, size_t sample)
{
    const sample_review *review = input->trust ? &input->trust->samples : NULL;
    return review &&
           (review->labels.resembles[sample] != sample || review->scatter[sample] > NOISY_SCATTER);
}

status figure_of_samples(arena *memory, const analysis_page_input *input, figure *spec,
                         sql_table *points, problem *why)
{
    enum {
        MOST_LABELLED = 24
    };
    workspace *shared = input->shared;
    sample_map map;
    TRY(map_samples(memory, shared, &map, why));
    const size_t samples = map.samples;
    *points = new_points(memory);
    for (size_t i = 0; i < samples; i++) {
        add_point(memory, points, class_of(shared, i), map.places[2 * i], map.places[2 * i + 1],
                  samples <= MOST_LABELLED || is_suspect(input, i) ? shared->counts.sample_names[i]
                                                                   : "");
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
        .x = {.label = text_format(memory, "Dimension 1 (%.0f%%)", 100 * map.shares[0])},
        .y = {.label = text_format(memory, "Dimension 2 (%.0f%%)", 100 * map.shares[1])}};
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
        glm_data data = {.counts = &shared->counts, .model = shared->model};
        TRY(scaling_of(shared, NORMALIZATION_TMM, &data.scaled, why));
        const dispersion_model fitted = dispersion_model_fit(memory, &data, TREND_LOCAL);
        abundance = fitted.abundance;
        trended = fitted.trended;
        genewise = dispersion_per_gene(memory, &fitted, dispersion_prior_df(&fitted));
        genes = shared->counts.genes;
    }
    for (size_t i = 0; i < genes; i++) {
        add_point(memory, points, "gene", abundance[i], sqrt(genewise[i]), "");
    }
    for (size_t i = 0; i < genes; i++) {
        add_point(memory, points, "trend", abundance[i], sqrt(trended[i]), "");
    }
    *spec = (figure){
        .title = "Biological variation (BCV)",
        .caption = text_format(memory, "The root of each gene's negative binomial dispersion, %s.",
                               is_from_method ? "as the test used it"
                                              : "as edger-lrt estimates it under the design"),
        .kind = FIGURE_SCATTER,
        .x = {.label = "Average log2 counts per million"},
        .y = {.label = "BCV", .has_zero = true}};
    return STATUS_OK;
}

/* The called genes come last, so that they are drawn on top. */
static sql_table points_by_call(arena *memory, const analysis_page_input *input, const double *x,
                                const double *y)
{
    const gene_results *results = input->results;
    const char *rule =
        say_of_calls(memory, "call rule", input->chosen, input->shared->model, results);
    sql_table points = new_points(memory);
    for (int is_called = 0; is_called < 2; is_called++) {
        for (size_t gene = 0; gene < results->genes; gene++) {
            if (!results->status[gene] && results_is_called(results, gene) == is_called) {
                add_point(memory, &points, is_called ? rule : "other genes", x[gene], y[gene], "");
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
    *points = points_by_call(memory, input, input->results->mean, input->results->log2fc);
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
    *points = points_by_call(memory, input, results->log2fc, heights);
    *spec =
        (figure){.title = "Volcano",
                 .caption = "Evidence against the size of the change.",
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
