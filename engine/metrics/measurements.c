#include "metrics/families.h"

#include "base/text.h"
#include "numeric/order.h"

thresholds thresholds_join(arena *memory, thresholds first, thresholds second)
{
    const size_t total = first.count + second.count;
    double *levels = NEW(memory, double, total);
    for (size_t i = 0; i < total; i++) {
        levels[i] = i < first.count ? first.levels[i] : second.levels[i - first.count];
    }
    sort_numbers(levels, total);
    size_t count = 0;
    for (size_t i = 0; i < total; i++) {
        if (count == 0 || levels[i] != levels[count - 1]) {
            levels[count++] = levels[i];
        }
    }
    return (thresholds){levels, count};
}

void measurements_add(measurements *scores, const char *metric, double threshold, double value)
{
    if (!isnan(value)) {
        APPEND(scores->memory, measurement, scores->items, scores->count,
               ((measurement){metric, threshold, value}));
    }
}

double measurements_get(const measurements *scores, const char *metric, double threshold)
{
    for (size_t score_index = 0; score_index < scores->count; score_index++) {
        const measurement *score = &scores->items[score_index];
        if (text_equal(score->metric, metric) &&
            (isnan(threshold) || score->threshold == threshold)) {
            return score->value;
        }
    }
    return NOT_AVAILABLE;
}

gene_class gene_class_of(arena *memory, const gene_truth *truth, bool is_de, const double *values,
                         size_t genes)
{
    gene_class members = {.sorted = NEW(memory, double, genes)};
    for (size_t gene = 0; gene < genes; gene++) {
        if ((truth->is_de && truth->is_de[gene]) == is_de) {
            members.genes++;
            members.sorted[members.count] = values[gene];
            members.count += isnan(values[gene]) ? 0 : 1;
        }
    }
    sort_numbers(members.sorted, members.count);
    return members;
}

size_t gene_class_at_most(const gene_class *genes, double factor, double limit)
{
    size_t count = 0;
    for (size_t end = genes->count; count < end;) {
        const size_t middle = count + (end - count) / 2;
        if (factor * genes->sorted[middle] <= limit) {
            count = middle + 1;
        } else {
            end = middle;
        }
    }
    return count;
}

static void measure_dispersions(const gene_truth *truth, const gene_results *results,
                                measurements *scores)
{
    const double *common = results_column(results, "common_dispersion");
    const double *own = truth->dispersion ? results_column(results, "dispersion") : NULL;
    double any_common = NOT_AVAILABLE;
    double squares = 0;
    double tested = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        any_common = common && !results->status[gene] ? common[gene] : any_common;
        if (own && !results->status[gene]) {
            squares +=
                (own[gene] - truth->dispersion[gene]) * (own[gene] - truth->dispersion[gene]);
            tested++;
        }
    }
    measurements_add(scores, "common_dispersion", NOT_AVAILABLE, any_common);
    measurements_add(scores, "dispersion_mse", NOT_AVAILABLE, squares / tested);
}

measurements measure_all(arena *memory, const gene_truth *truth, const gene_results *results,
                         thresholds levels)
{
    measurements scores = {.memory = memory};
    double untested = 0;
    double filtered = 0;
    for (size_t gene = 0; gene < results->genes; gene++) {
        untested += results->status[gene] != NULL;
        filtered += results->status[gene] && text_equal(results->status[gene], GENE_FILTERED);
    }
    measurements_add(&scores, "untested", NOT_AVAILABLE, untested / (double)results->genes);
    measurements_add(&scores, "filtered", NOT_AVAILABLE, filtered / (double)results->genes);
    if (results->cutoffs) {
        measure_calls_by_score(truth, results, &scores);
    } else {
        measure_calls(truth, results, levels, &scores);
        measure_pvalues(truth, results, levels, &scores);
    }
    measure_dispersions(truth, results, &scores);
    measure_ranking(truth, results, &scores);
    measure_strata(truth, results, &scores);
    return scores;
}
