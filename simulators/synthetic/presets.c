/* Each summary is of a table's genes with a mean count of at least 1. The BCVs are those that
 * gamma-poisson fits to the table, among the genes within 5 percentiles of a row (2, for the first
 * row and the last four). tests/real-data/presets.sh holds them against the tables. */
#include "simulators/synthetic/presets.h"

#include <gsl/gsl_randist.h>
#include <string.h>

enum {
    ROWS = 10
};

enum {
    FIRST_DECILE,
    MEDIAN,
    NINTH_DECILE,
    BCV_QUANTILES
};

typedef struct {
    double share; /* of the genes, that have a lower mean */
    double mean;
    double bcvs[BCV_QUANTILES];
} summary_row;

typedef struct {
    double library_sd;
    summary_row rows[ROWS];
} table_summary;

/* The 42 clean cultures of wild-type yeast of Schurch et al. 2016, RNA 22:839. */
static const table_summary cell_culture = {0.34,
                                           {{0.05, 5.61, {0.0708, 0.237, 0.445}},
                                            {0.1, 18.7, {0.102, 0.208, 0.396}},
                                            {0.25, 155, {0.0732, 0.131, 0.274}},
                                            {0.5, 401, {0.0643, 0.115, 0.241}},
                                            {0.75, 910, {0.0629, 0.118, 0.245}},
                                            {0.9, 2210, {0.0721, 0.126, 0.237}},
                                            {0.97, 6610, {0.0861, 0.141, 0.249}},
                                            {0.99, 14900, {0.0943, 0.149, 0.235}},
                                            {0.999, 89200, {0.0997, 0.158, 0.249}},
                                            {1, 251000, {0.1, 0.159, 0.249}}}};

/* The 21 mice of Bottomly et al. 2011, PLoS ONE 6:e17820, within their two strains. */
static const table_summary inbred_animals = {0.48,
                                             {{0.05, 1.68, {0.27, 0.537, 0.86}},
                                              {0.1, 2.89, {0.238, 0.466, 0.777}},
                                              {0.25, 14.4, {0.15, 0.262, 0.429}},
                                              {0.5, 121, {0.0995, 0.167, 0.268}},
                                              {0.75, 489, {0.0865, 0.143, 0.238}},
                                              {0.9, 1340, {0.0807, 0.139, 0.226}},
                                              {0.97, 3410, {0.0817, 0.135, 0.215}},
                                              {0.99, 6630, {0.0806, 0.135, 0.224}},
                                              {0.999, 19800, {0.0801, 0.134, 0.215}},
                                              {1, 57700, {0.0791, 0.134, 0.223}}}};

/* The cell lines of 69 unrelated people of Pickrell et al. 2010, Nature 464:768, within each sex,
 * as counted by Esnaola et al. 2013. */
static const table_summary human_cohort = {0.4,
                                           {{0.05, 1.41, {0.372, 0.652, 1.09}},
                                            {0.1, 2, {0.353, 0.606, 0.979}},
                                            {0.25, 7.01, {0.312, 0.522, 0.931}},
                                            {0.5, 60.8, {0.214, 0.336, 0.676}},
                                            {0.75, 259, {0.181, 0.289, 0.462}},
                                            {0.9, 769, {0.191, 0.296, 0.464}},
                                            {0.97, 2760, {0.217, 0.315, 0.445}},
                                            {0.99, 7200, {0.24, 0.321, 0.506}},
                                            {0.999, 26400, {0.241, 0.319, 0.539}},
                                            {1, 114000, {0.242, 0.323, 0.54}}}};

/* In the order of the option's choices. */
static const table_summary *const summaries[] = {&cell_culture, &inbred_animals, &human_cohort};

/* Summaries of single cells are of what the simulator `cells` fits, with BCVs of at least 0.02. The
 * means are of one cell, among the genes that reach the least. */
#define LEAST_CELL_MEAN 0.006

typedef struct {
    table_summary between_samples;
    double cell_bcvs[ROWS][BCV_QUANTILES];
    double cells_sd;
    double total_sd;
} cell_summary;

/* The microglia of 18 donors of Velmeshev et al. 2019, Science 364:685, within each diagnosis. */
static const cell_summary brain_nuclei = {{0.21,
                                           {{0.05, 0.00708, {0.335, 0.566, 0.941}},
                                            {0.1, 0.00829, {0.339, 0.576, 0.94}},
                                            {0.25, 0.013, {0.313, 0.549, 0.9}},
                                            {0.5, 0.0263, {0.228, 0.402, 0.695}},
                                            {0.75, 0.0611, {0.196, 0.349, 0.613}},
                                            {0.9, 0.142, {0.18, 0.318, 0.548}},
                                            {0.97, 0.298, {0.196, 0.334, 0.541}},
                                            {0.99, 0.605, {0.218, 0.349, 0.546}},
                                            {0.999, 2.1, {0.225, 0.358, 0.546}},
                                            {1, 66.7, {0.226, 0.358, 0.537}}}},
                                          {{1.56, 1.57, 1.61},
                                           {1.56, 1.57, 1.61},
                                           {1.54, 1.57, 1.62},
                                           {1.19, 1.29, 1.4},
                                           {0.759, 0.961, 1.19},
                                           {0.479, 0.728, 1.01},
                                           {0.372, 0.581, 0.854},
                                           {0.309, 0.52, 0.79},
                                           {0.292, 0.5, 0.758},
                                           {0.291, 0.489, 0.75}},
                                          1.11,
                                          0.36};

/* The B cells of 8 donors of Kang et al. 2018, Nature Biotechnology 36:89, within each condition.
 */
static const cell_summary blood_cells = {{0.18,
                                          {{0.05, 0.00864, {0.223, 0.464, 0.828}},
                                           {0.1, 0.0109, {0.209, 0.432, 0.768}},
                                           {0.25, 0.0177, {0.101, 0.31, 0.606}},
                                           {0.5, 0.0356, {0.02, 0.139, 0.334}},
                                           {0.75, 0.0888, {0.02, 0.117, 0.254}},
                                           {0.9, 0.219, {0.0269, 0.114, 0.228}},
                                           {0.97, 0.677, {0.0465, 0.116, 0.22}},
                                           {0.99, 3.13, {0.0614, 0.114, 0.217}},
                                           {0.999, 12.3, {0.0679, 0.113, 0.225}},
                                           {1, 81.5, {0.0688, 0.114, 0.224}}}},
                                         {{2.43, 2.46, 2.51},
                                          {2.42, 2.46, 2.52},
                                          {2.38, 2.43, 2.55},
                                          {1.86, 1.98, 2.41},
                                          {1.02, 1.31, 1.9},
                                          {0.491, 0.856, 1.44},
                                          {0.22, 0.565, 1.33},
                                          {0.02, 0.428, 1.17},
                                          {0.02, 0.313, 0.954},
                                          {0.02, 0.308, 0.764}},
                                         1.16,
                                         0.52};

static const cell_summary *const cell_summaries[] = {&brain_nuclei, &blood_cells};

static preset *preset_new(arena *memory, const table_summary *summary, double least_mean)
{
    preset *read = NEW(memory, preset, 1);
    *read = (preset){.log_means = polyline_new(memory, 1 + ROWS, 1),
                     .log_bcvs = polyline_new(memory, ROWS, BCV_QUANTILES),
                     .library_sd = summary->library_sd};
    read->log_means.y[0] = log(least_mean);
    for (size_t i = 0; i < ROWS; i++) {
        const summary_row *row = &summary->rows[i];
        read->log_means.x[1 + i] = row->share;
        read->log_means.y[1 + i] = log(row->mean);
        read->log_bcvs.x[i] = log(row->mean);
        for (size_t j = 0; j < BCV_QUANTILES; j++) {
            read->log_bcvs.y[i * BCV_QUANTILES + j] = log(row->bcvs[j]);
        }
    }
    return read;
}

const preset *preset_read(arena *memory, const options *given)
{
    return options_get(given, "preset")->given
               ? preset_new(memory, summaries[options_size(given, "preset")], 1)
               : NULL;
}

const preset *preset_of_cells(arena *memory, const options *given)
{
    if (!options_get(given, "preset")->text) {
        return NULL;
    }
    const cell_summary *summary = cell_summaries[options_size(given, "preset")];
    table_summary within_samples = summary->between_samples;
    for (size_t i = 0; i < ROWS; i++) {
        memcpy(within_samples.rows[i].bcvs, summary->cell_bcvs[i], sizeof summary->cell_bcvs[i]);
    }
    preset *read = preset_new(memory, &summary->between_samples, LEAST_CELL_MEAN);
    read->of_cells = preset_new(memory, &within_samples, LEAST_CELL_MEAN);
    read->cells_sd = summary->cells_sd;
    read->total_sd = summary->total_sd;
    return read;
}

double preset_draw_mean(const preset *source, gsl_rng *random)
{
    return exp(polyline_value(&source->log_means, gsl_rng_uniform(random)));
}

/* Real log BCVs are skewed, so each side of the median is half a normal with its own spread. */
double preset_draw_phi(const preset *source, double mean, gsl_rng *random)
{
    double log_bcvs[BCV_QUANTILES];
    polyline_at(&source->log_bcvs, log(mean), log_bcvs);
    const double score = gsl_ran_gaussian_ziggurat(random, 1);
    const double to_decile = log_bcvs[score < 0 ? FIRST_DECILE : NINTH_DECILE] - log_bcvs[MEDIAN];
    const double score_of_ninth_decile = 1.2815515655446008;
    return exp(2 * (log_bcvs[MEDIAN] + to_decile * fabs(score) / score_of_ninth_decile));
}
