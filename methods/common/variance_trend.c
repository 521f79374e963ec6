#include "methods/common/variance_trend.h"

#include "numeric/order.h"
#include "numeric/smoothing/lowess.h"

voom_data voom_prepare(const method_call *call, const scaling *scaled, const gene_results *results)
{
    const option *span = options_find(call->options, "span");
    double share = 0;
    ENSURE(text_to_number(span ? span->text : VOOM_SPAN, &share));
    const option *f_test = options_find(call->options, "f_test");
    const count_table *counts = &call->shared->counts;
    const size_t size_count = scaled->stride ? counts->genes * counts->samples : counts->samples;
    double *log_millions = NEW(call->memory, double, size_count);
    for (size_t i = 0; i < size_count; i++) {
        log_millions[i] = log2((scaled->library_sizes[i] + 1) / 1e6);
    }
    return (voom_data){.model = call->shared->model,
                       .scaled = scaled,
                       .log_cpm = scaling_log_cpm(call->memory, scaled, counts, 0.5, false),
                       .log_millions = log_millions,
                       .status = results->status,
                       .span = share,
                       .as_limma = f_test && text_equal(f_test->text, "limma")};
}

typedef struct {
    const voom_data *data;
    indexed_polyline roots; /* of the standard deviation, by log2 count */
} variance_trend;

static void weigh_counts(const void *context, size_t gene, const double *fitted, double *weights)
{
    const variance_trend *trend = context;
    const size_t samples = trend->data->log_cpm.samples;
    const double *log_millions = trend->data->log_millions + gene * trend->data->scaled->stride;
    for (size_t i = 0; i < samples; i++) {
        weights[i] = fitted[i] + log_millions[i];
    }
    polyline_look_up(&trend->roots, weights, samples);
    for (size_t i = 0; i < samples; i++) {
        /* A trend through genes that hardly vary can touch 0. */
        const double root = weights[i] > 1e-3 ? weights[i] : 1e-3;
        weights[i] = 1 / (root * root * root * root);
    }
}

static double mean_log_cpm(const voom_data *data, size_t gene, const bool *is_left_out)
{
    const size_t samples = data->log_cpm.samples;
    const double *logs = counts_row(&data->log_cpm, gene);
    if (!is_left_out) {
        return mean_of(logs, samples);
    }
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < samples; i++) {
        sum += is_left_out[i] ? 0 : logs[i];
        count += !is_left_out[i];
    }
    return sum / count;
}

weighting voom_weights(arena *memory, const voom_data *data, const weighting *earlier)
{
    const size_t genes = data->log_cpm.genes;
    const bool *const *uninformative = earlier ? earlier->uninformative : NULL;
    const linear_fits fits = linear_model_fit(memory, &data->log_cpm, data->model, earlier);
    double *log_counts = NEW(memory, double, genes);
    double *roots = NEW(memory, double, genes);
    double *df = NEW(memory, double, genes);
    size_t count = 0;
    double mean_log_millions = 0;
    for (size_t gene = 0; gene < genes; gene++) {
        if (gene == 0 || data->scaled->stride) {
            mean_log_millions =
                mean_of(data->log_millions + gene * data->scaled->stride, data->log_cpm.samples);
        }
        if (!data->status[gene] && fits.df[gene] > 0) {
            log_counts[count] =
                mean_log_cpm(data, gene, uninformative ? uninformative[gene] : NULL) +
                mean_log_millions;
            roots[count] = sqrt(sqrt(fits.variance[gene]));
            df[count++] = fits.df[gene];
        }
    }
    weighting weights = {.uninformative = uninformative, .as_limma = data->as_limma};
    if (count == 0) {
        return weights;
    }
    const scatter_data points = {log_counts, roots, uninformative ? df : NULL,
                                 count,      1,     data->span};
    const polyline line =
        uninformative ? weighted_lowess(memory, points, 3) : lowess(memory, points);
    variance_trend *trend = NEW(memory, variance_trend, 1);
    *trend = (variance_trend){data, polyline_index(memory, line)};
    weights.weigh = weigh_counts;
    weights.context = trend;
    weights.coordinates = fits.coordinates;
    return weights;
}
