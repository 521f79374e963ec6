#include "methods/dexus/hidden_conditions.h"

#include "methods/dexus/kmeans.h"
#include "numeric/order.h"

#include <string.h>

/* Puts the conditions in falling order of `merits`; equal ones keep their order. */
static void rank_conditions(const mixture_settings *settings, const mixture_gene *gene,
                            double *merits)
{
    const size_t samples = settings->samples;
    for (size_t placed = 1; placed < settings->conditions; placed++) {
        for (size_t k = placed; k > 0 && merits[k] > merits[k - 1]; k--) {
            SWAP(double, merits[k], merits[k - 1]);
            SWAP(nb_component, gene->components[k], gene->components[k - 1]);
            for (size_t i = 0; i < samples; i++) {
                SWAP(double, gene->posteriors[k * samples + i],
                     gene->posteriors[(k - 1) * samples + i]);
            }
        }
    }
}

/* Sets the posteriors to the k-means clusters of the log values, the largest first. */
static void cluster(const mixture_settings *settings, const kmeans_solver *solver,
                    const mixture_gene *gene, double *sorted, double *logs)
{
    const size_t samples = settings->samples;
    memcpy(sorted, gene->values, samples * sizeof *sorted);
    sort_numbers(sorted, samples);
    for (size_t i = 0; i < samples; i++) {
        logs[i] = i > 0 && sorted[i] == sorted[i - 1] ? logs[i - 1] : log(sorted[i] + 0.01);
    }
    size_t ends[MOST_CONDITIONS];
    kmeans_solve(solver, logs, ends);
    double sizes[MOST_CONDITIONS] = {0};
    size_t vacancies[MOST_CONDITIONS] = {0};
    for (size_t k = 0; k < settings->conditions; k++) {
        vacancies[k] = ends[k] - (k ? ends[k - 1] : 0);
        sizes[k] = (double)vacancies[k];
    }
    memset(gene->posteriors, 0, settings->conditions * samples * sizeof(double));
    for (size_t i = 0; i < samples; i++) {
        size_t k = 0;
        for (size_t cut = 0; cut + 1 < settings->conditions; cut++) {
            k += gene->values[i] > sorted[ends[cut] - 1];
        }
        /* Equal values that straddle a cut fill the lower cluster first. */
        while (vacancies[k] == 0) {
            k++;
        }
        gene->posteriors[k * samples + i] = 1;
        vacancies[k]--;
    }
    rank_conditions(settings, gene, sizes);
}

size_t likeliest_condition(const mixture_settings *settings, const mixture_gene *gene,
                           size_t sample)
{
    size_t best = 0;
    for (size_t k = 1; k < settings->conditions; k++) {
        if (gene->posteriors[k * settings->samples + sample] >
            gene->posteriors[best * settings->samples + sample]) {
            best = k;
        }
    }
    return best;
}

static void weigh_equally(const mixture_settings *settings, const mixture_gene *gene)
{
    for (size_t k = 0; k < settings->conditions; k++) {
        gene->components[k].weight = 1 / (double)settings->conditions;
    }
}

static void start(const mixture_settings *settings, const mixture_batch *batch)
{
    const size_t samples = settings->samples;
    const kmeans_solver solver = kmeans_new(batch->memory, samples, settings->conditions);
    double *scratch = NEW(batch->memory, double, 2 * samples);
    for (size_t i = 0; i < batch->count; i++) {
        cluster(settings, &solver, &batch->genes[i], scratch, scratch + samples);
    }
    const mixture_settings plain = {.samples = samples, .conditions = settings->conditions};
    KERNEL_FOR(nb_mixture, simd_active())(&plain, batch->genes, batch->count);
    for (const mixture_gene *gene = batch->genes; gene < batch->genes + batch->count; gene++) {
        for (nb_component *part = gene->components; part < gene->components + settings->conditions;
             part++) {
            /* One sample says nothing of the spread, so its cluster starts wide. */
            part->size = part->weight * (double)samples < 1.5 ? 1 : part->size;
        }
        weigh_equally(settings, gene);
    }
}

/* If another condition has gained more samples than the first, ranks them by that. */
static bool was_overtaken(const mixture_settings *settings, const mixture_gene *gene)
{
    double members[MOST_CONDITIONS] = {0};
    for (size_t i = 0; i < settings->samples; i++) {
        members[likeliest_condition(settings, gene, i)]++;
    }
    bool overtaken = false;
    for (size_t k = 1; k < settings->conditions; k++) {
        overtaken |= members[k] > members[0];
    }
    if (overtaken) {
        rank_conditions(settings, gene, members);
    }
    return overtaken;
}

void hidden_conditions_fit(const mixture_settings *settings, const mixture_batch *batch)
{
    start(settings, batch);
    KERNEL_FOR(nb_mixture, simd_active())(settings, batch->genes, batch->count);
    mixture_gene again[MIXTURE_BATCH];
    size_t count = 0;
    for (const mixture_gene *gene = batch->genes; gene < batch->genes + batch->count; gene++) {
        if (was_overtaken(settings, gene)) {
            weigh_equally(settings, gene);
            again[count++] = *gene;
        }
    }
    KERNEL_FOR(nb_mixture, simd_active())(settings, again, count);
    for (size_t i = 0; settings->conditions > 2 && i < batch->count; i++) {
        double weights[MOST_CONDITIONS];
        for (size_t k = 0; k < settings->conditions; k++) {
            weights[k] = batch->genes[i].components[k].weight;
        }
        rank_conditions(settings, &batch->genes[i], weights);
    }
}
