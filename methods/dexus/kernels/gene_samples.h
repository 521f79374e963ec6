/* The loops of EM over one gene's samples. A lane is a sample. */
#ifndef DEBENCH_METHODS_DEXUS_KERNELS_GENE_SAMPLES_H
#define DEBENCH_METHODS_DEXUS_KERNELS_GENE_SAMPLES_H

#include "methods/dexus/kernels/gamma_parts.h"
#include "methods/dexus/nb_mixture.h"

/* The values are rearranged into entries. The small ones come first, as they alone need the slower
 * gamma function, and in EM all those at the floor share one entry. */
typedef struct {
    size_t room; /* in vectors, for each condition */
    size_t vectors, small_vectors;
    size_t *entries; /* by sample */
    lanes *values;
    lanes *repeats;        /* how many samples an entry stands for; 0 in spare lanes */
    lanes *log_factorials; /* less log(2 pi)/2 */
    lanes *totals;         /* of the densities */
    lanes *posteriors;     /* conditions x room */
    gamma_parts *gammas;   /* conditions x room: at the value plus the anchor, a recent size */
} gene_samples;

static inline gene_samples gene_samples_new(arena *memory, const mixture_settings *settings)
{
    const size_t room = (settings->samples + LANES - 1) / LANES;
    const size_t entries = settings->conditions * room;
    return (gene_samples){
        .room = room,
        .entries = NEW(memory, size_t, settings->samples),
        .values = new_lanes(memory, room),
        .repeats = new_lanes(memory, room),
        .log_factorials = new_lanes(memory, room),
        .totals = new_lanes(memory, room),
        .posteriors = new_lanes(memory, entries),
        .gammas = (gamma_parts *)new_lanes(memory, sizeof(gamma_parts) / sizeof(lanes) * entries)};
}

static inline double *entry_of(lanes *vectors, size_t entry)
{
    return (double *)vectors + entry;
}

/* Returns the number of entries. */
static inline size_t place_entries(const double *values, size_t count, bool merges,
                                   gene_samples *gene)
{
    size_t merged = 0;
    size_t small = 0;
    for (size_t i = 0; i < count; i++) {
        merged += merges & (values[i] == NB_MIXTURE_FLOOR);
        small += values[i] < (double)LARGE_ARGUMENT;
    }
    size_t next_small = merged > 0;
    size_t next_large = next_small + small - merged;
    gene->small_vectors = (next_large + LANES - 1) / LANES;
    for (size_t i = 0; i < count; i++) {
        const bool is_merged = merges & (values[i] == NB_MIXTURE_FLOOR);
        const bool is_large = values[i] >= (double)LARGE_ARGUMENT;
        const size_t own = is_large ? next_large : next_small;
        gene->entries[i] = is_merged ? 0 : own;
        next_large += is_large;
        next_small += !is_large & !is_merged;
    }
    return next_large;
}

static inline void gene_samples_load(const mixture_settings *settings, const mixture_gene *source,
                                     gene_samples *gene)
{
    const size_t count = settings->samples;
    const bool runs_em = settings->cycles > 0;
    gene->vectors = (place_entries(source->values, count, runs_em, gene) + LANES - 1) / LANES;
    memset(gene->repeats, 0, gene->vectors * sizeof(lanes));
    gene->values[gene->vectors - 1] = lanes_fill(LARGE_ARGUMENT);
    for (size_t i = 0; i < count; i++) {
        *entry_of(gene->values, gene->entries[i]) = source->values[i];
        *entry_of(gene->repeats, gene->entries[i]) += 1;
    }
    for (size_t v = 0; runs_em && v < gene->vectors; v++) {
        gene->log_factorials[v] = log_gamma_of(gene->values[v] + 1);
    }
    for (size_t k = 0; !runs_em && k < settings->conditions; k++) {
        for (size_t i = 0; i < count; i++) {
            *entry_of(gene->posteriors + k * gene->room, gene->entries[i]) =
                source->posteriors[k * count + i];
        }
    }
}

static inline void gene_samples_store(const mixture_settings *settings, const gene_samples *gene,
                                      double *posteriors)
{
    for (size_t k = 0; k < settings->conditions; k++) {
        for (size_t i = 0; i < settings->samples; i++) {
            posteriors[k * settings->samples + i] =
                *entry_of(gene->posteriors + k * gene->room, gene->entries[i]);
        }
    }
}

static inline void set_anchor(const gene_samples *gene, size_t condition, double size)
{
    const gene_samples own = *gene; /* which no store can change */
    gamma_parts *gammas = own.gammas + condition * own.room;
    const size_t small = size + NB_MIXTURE_FLOOR < (double)LARGE_ARGUMENT ? own.small_vectors : 0;
    for (size_t v = 0; v < small; v++) {
        gammas[v] = any_gamma(own.values[v] + size);
    }
    for (size_t v = small; v < own.vectors; v++) {
        const lanes z = own.values[v] + size;
        gammas[v] = large_gamma(z, 1 / z);
    }
}

/* The log of a weighted density at x is level + x slope - log x!, with lgamma(x + size) added
 * unless it is a Poisson. */
typedef struct {
    double level, slope;
    double drift; /* the size less its anchor: small enough for Taylor's series */
    bool is_poisson;
} density_law;

/* Sets a condition's posteriors to its weighted densities, and adds these to the totals. */
static inline void add_densities(const gene_samples *gene, size_t condition, density_law law)
{
    /* No sample is impossible under any condition. */
    const double least_density = 1e-12;
    const gene_samples own = *gene;
    lanes *densities = own.posteriors + condition * own.room;
    const gamma_parts *gammas = own.gammas + condition * own.room;
    const double second = law.drift * law.drift / 2;
    const double third = second * law.drift / 3;
    for (size_t v = 0; v < own.vectors; v++) {
        lanes exponent = law.level + own.values[v] * law.slope - own.log_factorials[v];
        lanes factor = lanes_fill(1);
        if (!law.is_poisson) {
            const polygammas *slopes = &gammas[v].slopes;
            exponent += gammas[v].exponent + law.drift * slopes->digamma +
                        second * slopes->trigamma + third * slopes->tetragamma;
            factor = gammas[v].factor;
        }
        densities[v] = lanes_max(factor * finite_exp(lanes_max(exponent, lanes_fill(-50))),
                                 lanes_fill(least_density));
        own.totals[v] = condition == 0 ? densities[v] : own.totals[v] + densities[v];
    }
}

static inline void normalize_posteriors(const gene_samples *gene, size_t conditions)
{
    for (size_t v = 0; v < gene->vectors; v++) {
        const lanes inverse = 1 / gene->totals[v];
        for (size_t k = 0; k < conditions; k++) {
            gene->posteriors[k * gene->room + v] *= inverse;
        }
    }
}

/* A condition's sums over samples, weighted by its posteriors. A lane is a gene. */
typedef struct {
    lanes members, squares; /* of the posteriors and their squares */
    lanes mean, spread;
} condition_sums;

/* Sets one lane of `sums`. */
static inline void sum_condition(const gene_samples *gene, size_t condition, size_t lane,
                                 condition_sums *sums)
{
    const lanes *posteriors = gene->posteriors + condition * gene->room;
    lanes members = {0}, squares = {0}, total = {0}, spread = {0};
    for (size_t v = 0; v < gene->vectors; v++) {
        const lanes mass = gene->repeats[v] * posteriors[v];
        members += mass;
        squares += mass * posteriors[v];
        total += mass * gene->values[v];
    }
    const double mean = lanes_sum(total) / lanes_sum(members);
    for (size_t v = 0; v < gene->vectors; v++) {
        const lanes deviation = gene->values[v] - mean;
        spread += gene->repeats[v] * posteriors[v] * deviation * deviation;
    }
    sums->members[lane] = lanes_sum(members);
    sums->squares[lane] = lanes_sum(squares);
    sums->mean[lane] = mean;
    sums->spread[lane] = lanes_sum(spread);
}

/* Sets one lane of `sums` to a condition's polygammas at its anchor, weighted likewise. */
static inline void sum_polygammas(const gene_samples *gene, size_t condition, size_t lane,
                                  polygammas *sums)
{
    const lanes *posteriors = gene->posteriors + condition * gene->room;
    const gamma_parts *gammas = gene->gammas + condition * gene->room;
    lanes digamma = {0}, trigamma = {0}, tetragamma = {0};
    for (size_t v = 0; v < gene->vectors; v++) {
        const lanes mass = gene->repeats[v] * posteriors[v];
        digamma += mass * gammas[v].slopes.digamma;
        trigamma += mass * gammas[v].slopes.trigamma;
        tetragamma += mass * gammas[v].slopes.tetragamma;
    }
    sums->digamma[lane] = lanes_sum(digamma);
    sums->trigamma[lane] = lanes_sum(trigamma);
    sums->tetragamma[lane] = lanes_sum(tetragamma);
}

#endif
