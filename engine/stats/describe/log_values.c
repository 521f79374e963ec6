#include "stats/describe/log_values.h"

#include "numeric/order.h"
#include "stats/normalize/scaling.h"

status log_values_of(arena *memory, workspace *shared, count_table *logs, problem *why)
{
    *logs = shared->counts;
    if (!shared->log_scale) {
        const scaling *scaled = NULL;
        TRY(scaling_of(shared, NORMALIZATION_TMM, &scaled, why));
        *logs = scaling_log_cpm(memory, scaled, &shared->counts, 2, true);
    }
    return STATUS_OK;
}

count_table genes_with_highest(arena *memory, const count_table *table, const double *scores,
                               size_t most)
{
    const size_t count = table->genes < most ? table->genes : most;
    const size_t *rising = order_of(memory, scores, table->genes);
    return counts_select_genes(memory, table, rising + table->genes - count, count);
}

double *gene_means(arena *memory, const count_table *table)
{
    double *means = NEW(memory, double, table->genes);
    for (size_t gene = 0; gene < table->genes; gene++) {
        means[gene] = mean_of(counts_row(table, gene), table->samples);
    }
    return means;
}

size_t *genes_with_mean(arena *memory, const count_table *table, double least, size_t *count)
{
    size_t *genes = NEW(memory, size_t, table->genes);
    *count = 0;
    for (size_t gene = 0; gene < table->genes; gene++) {
        if (mean_of(counts_row(table, gene), table->samples) >= least) {
            genes[(*count)++] = gene;
        }
    }
    return genes;
}

double *squared_distances(arena *memory, const count_table *table)
{
    const size_t samples = table->samples;
    double *squares = NEW(memory, double, (samples * samples));
    for (size_t gene = 0; gene < table->genes; gene++) {
        const double *values = counts_row(table, gene);
        for (size_t i = 0; i < samples; i++) {
            for (size_t j = 0; j < samples; j++) {
                squares[i * samples + j] += (values[i] - values[j]) * (values[i] - values[j]);
            }
        }
    }
    return squares;
}

count_table genes_that_vary_most(arena *memory, const count_table *logs, size_t most)
{
    double *variances = NEW(memory, double, logs->genes);
    for (size_t gene = 0; gene < logs->genes; gene++) {
        const double *row = counts_row(logs, gene);
        const double mean = mean_of(row, logs->samples);
        double squares = 0;
        for (size_t i = 0; i < logs->samples; i++) {
            squares += (row[i] - mean) * (row[i] - mean);
        }
        variances[gene] = squares / (double)(logs->samples - 1);
    }
    return genes_with_highest(memory, logs, variances, most);
}

status best_measured_genes(arena *memory, workspace *shared, count_table *logs, problem *why)
{
    TRY(log_values_of(memory, shared, logs, why));
    *logs = genes_with_highest(memory, logs, gene_means(memory, logs), 2000);
    return STATUS_OK;
}
