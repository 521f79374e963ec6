#include "io/counts/count_scale.h"

#include "numeric/distributions/special.h"
#include "numeric/order.h"

#include <stdint.h>

/* Estimated counts are fractional too, and a library may have about a million reads, so each sign
 * of scaling is one that chance hardly gives. `fractional` is a share of the values above 0. */
static bool is_per_million(const double *totals, size_t samples, double fractional)
{
    const double million = 1e6;
    const double rounding = 200; /* of 60,000 values with one decimal */
    double least = HUGE_VAL;
    double most = 0;
    double mean_log_ratio = 0;
    for (size_t i = 0; i < samples; i++) {
        least = fmin(least, totals[i]);
        most = fmax(most, totals[i]);
        mean_log_ratio += log(totals[i] / million) / (double)samples;
    }
    const bool none_exceeds = most < million + rounding;
    const bool is_whole_table = none_exceeds && least > million - rounding;
    const bool lost_some_genes = none_exceeds && least > 0.9 * million && samples >= 4;
    /* Normalisation factors, such as TMM's, move the totals but multiply to 1. */
    const bool is_normalised = fabs(mean_log_ratio) < 2e-6;
    return (is_whole_table && fractional > 0.5) ||
           ((lost_some_genes || is_normalised) && fractional > 0.9);
}

/* Rounding leaves each total a little off a million, to either side. Counts that were thinned to a
 * million never exceed it or, if each read had its own chance, are about a thousand off. */
static bool is_rounded_per_million(const double *totals, size_t samples, size_t positive)
{
    const double rounding_sd = sqrt((double)positive / (double)samples / 12);
    bool any_exceeds = false;
    for (size_t i = 0; i < samples; i++) {
        if (fabs(totals[i] - 1e6) > 4 * rounding_sd) {
            return false;
        }
        any_exceeds |= totals[i] > 1e6;
    }
    return samples >= 3 && any_exceeds;
}

/* As values per million are after a filter, or after normalisation factors that multiply to 1. */
static bool are_near_million(const double *totals, size_t samples)
{
    const double typical = geometric_mean_of(totals, samples);
    return typical > 0.9e6 && typical < 1.001e6;
}

/* Counting alone gives a variance as large as the mean. Values that were divided by a depth have
 * far less where they are small, even once they are rounded. `margin` is how far the share of such
 * quiet genes must exceed that under Poisson noise. */
static bool lacks_counting_noise(const count_table *table, double margin)
{
    enum {
        FEWEST_SAMPLES = 4,
        FEWEST_GENES = 200
    };
    const double samples = (double)table->samples;
    size_t weak = 0;
    size_t quiet = 0;
    size_t with_zeros = 0;
    for (size_t gene = 0; table->samples >= FEWEST_SAMPLES && gene < table->genes; gene++) {
        const double *values = counts_row(table, gene);
        double sum = 0;
        double squares = 0;
        double least = HUGE_VAL;
        for (size_t i = 0; i < table->samples && sum <= 3 * samples; i++) {
            sum += values[i];
            squares += values[i] * values[i];
            least = values[i] < least ? values[i] : least;
        }
        if (sum >= 0.5 * samples && sum <= 3 * samples) {
            weak++;
            quiet += (squares - sum * sum / samples) / (samples - 1) < 0.5 * sum / samples;
            with_zeros += least < 0.5;
        }
    }
    /* A filter that asks for reads in every sample leaves only the quiet genes too. */
    if (weak < FEWEST_GENES || 50 * with_zeros < weak) {
        return false;
    }
    const double by_chance = 1 - chi_square_upper(0.5 * (samples - 1), samples - 1);
    return (double)quiet / (double)weak > by_chance + margin;
}

status count_scale_check(const count_table *table, const double *totals, bool log_scale,
                         const char *source, problem *why)
{
    const size_t fields = table->genes * table->samples;
    double largest = 0;
    size_t positive = 0;
    size_t fractional = 0;
    for (size_t i = 0; i < fields; i++) {
        const double number = table->values[i];
        largest = number > largest ? number : largest;
        positive += number > 0;
        fractional += number != (double)(int64_t)number;
    }
    if (log_scale && largest > 100) {
        return BAD_INPUT(
            why, IN_FILE(source),
            "its values reach %g, so they are not on a log scale; for counts, use voom", largest);
    }
    if (log_scale) {
        return STATUS_OK;
    }
    if (table->genes >= 20 && largest < 25 && 3 * fractional > fields) {
        return BAD_INPUT(why, IN_FILE(source),
                         "its values are fractional and none exceeds %.1f, so they are on a log "
                         "scale and not counts; give the raw counts, or use limma",
                         largest);
    }
    if (is_per_million(totals, table->samples, (double)fractional / (double)positive)) {
        return BAD_INPUT(why, IN_FILE(source),
                         "its values are fractional and each sample's sum to about a million, so "
                         "they are per million (TPM or CPM) and not counts; give the raw counts");
    }
    if (fractional == 0 && is_rounded_per_million(totals, table->samples, positive)) {
        return BAD_INPUT(why, IN_FILE(source),
                         "each sample's values sum to a million but for rounding, so they are per "
                         "million (TPM or CPM) and not counts; give the raw counts");
    }
    /* Whole counts that cqn has adjusted are quiet too, so their totals must speak as well. */
    const bool is_near_million = are_near_million(totals, table->samples);
    const bool is_fractional = 10 * fractional > 9 * positive;
    if ((is_near_million || is_fractional) &&
        lacks_counting_noise(table, is_near_million ? 0.08 : 0.2)) {
        return BAD_INPUT(
            why, IN_FILE(source),
            "its small values vary less between samples than counts of reads can, so "
            "they were scaled, as values per million (TPM, CPM or FPKM) are; give the raw counts");
    }
    return STATUS_OK;
}
