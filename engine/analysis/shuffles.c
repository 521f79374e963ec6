#include "analysis/shuffles.h"

#include "base/stream.h"
#include "numeric/distributions/draw.h"
#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"

#include <gsl/gsl_randist.h>

enum {
    MOST_ENUMERATED = 1000,
    TRIES_PER_SHUFFLE = 10
};

/* The leaders, block by block, and the labels that they hold at present. */
typedef struct {
    const exchange *rule;
    size_t *leaders;
    size_t *labels;
    size_t *starts; /* of each block, and then the end of the last */
} arrangement;

/* Starts with each block's labels in rising order. */
static arrangement arrangement_first(arena *memory, const exchange *rule)
{
    const size_t samples = rule->samples;
    double *keys = NEW(memory, double, samples);
    for (size_t i = 0; i < samples; i++) {
        keys[i] = (double)rule->block_of[i] * (double)rule->labels + (double)rule->label_of[i];
    }
    const size_t *rising = order_of(memory, keys, samples);
    arrangement first = {rule, NEW(memory, size_t, samples), NEW(memory, size_t, samples),
                         NEW(memory, size_t, rule->blocks + 1)};
    size_t count = 0;
    for (size_t i = 0; i < samples; i++) {
        const size_t sample = rising[i];
        if (rule->leader_of[sample] == sample) {
            first.leaders[count] = sample;
            first.labels[count++] = rule->label_of[sample];
            first.starts[rule->block_of[sample] + 1] = count;
        }
    }
    return first;
}

/* The product of the blocks' multinomial coefficients, which may be infinite. */
static double count_arrangements(const arrangement *first)
{
    double count = 1;
    for (size_t block = 0; block < first->rule->blocks; block++) {
        const size_t start = first->starts[block];
        double repeats = 1;
        for (size_t i = start + 1; i < first->starts[block + 1]; i++) {
            repeats = first->labels[i] == first->labels[i - 1] ? repeats + 1 : 1;
            count *= (double)(i - start + 1) / repeats;
        }
    }
    return count;
}

/* Steps to the next order in the dictionary. After the last, it starts again and returns false. */
static bool next_order(size_t *labels, size_t count)
{
    size_t tail = count - 1;
    while (tail > 0 && labels[tail - 1] >= labels[tail]) {
        tail--;
    }
    for (size_t low = tail, high = count - 1; low < high; low++, high--) {
        SWAP(size_t, labels[low], labels[high]);
    }
    if (tail == 0) {
        return false;
    }
    size_t larger = tail;
    while (labels[larger] <= labels[tail - 1]) {
        larger++;
    }
    SWAP(size_t, labels[tail - 1], labels[larger]);
    return true;
}

static bool arrangement_next(arrangement *now)
{
    for (size_t block = 0; block < now->rule->blocks; block++) {
        const size_t start = now->starts[block];
        if (next_order(now->labels + start, now->starts[block + 1] - start)) {
            return true;
        }
    }
    return false;
}

static void arrangement_draw(gsl_rng *random, arrangement *now)
{
    for (size_t block = 0; block < now->rule->blocks; block++) {
        const size_t size = now->starts[block + 1] - now->starts[block];
        draw_without_replacement(random, now->labels + now->starts[block], size, size);
    }
}

static size_t *donors_of(arena *memory, const arrangement *now)
{
    const exchange *rule = now->rule;
    size_t *holders = NEW(memory, size_t, rule->labels);
    size_t *donors = NEW(memory, size_t, rule->samples);
    for (size_t i = 0; i < rule->samples; i++) {
        holders[rule->label_of[i]] = i;
    }
    for (size_t i = 0; i < now->starts[rule->blocks]; i++) {
        donors[now->leaders[i]] = holders[now->labels[i]];
    }
    for (size_t i = 0; i < rule->samples; i++) {
        donors[i] = donors[rule->leader_of[i]];
    }
    return donors;
}

/* The sum of squares of `values` that the tested columns explain. */
static double explained(const design *model, const double *values)
{
    double squares = 0;
    for (size_t j = 0; j < model->tested; j++) {
        const double along = dot(design_tested_vector(model, j), values, model->samples);
        squares += along * along;
    }
    return squares;
}

static double overlap_of(const design *truth, const design *shuffled)
{
    double squares = 0;
    for (size_t j = 0; j < shuffled->tested; j++) {
        squares += blocked_fitted_squares(&truth->blocked, design_tested_vector(shuffled, j));
    }
    return squares / (double)truth->tested;
}

/* Two designs make the same test if they explain as much of some random values. */
typedef struct {
    arena *memory;
    const sheet *samples;
    const design *model;
    double *probe;
    double *seen; /* how much the true design and each shuffle explain */
    size_t seen_count;
    shuffle_list found;
} collection;

static bool is_new(collection *all, const design *candidate)
{
    const double signature = explained(candidate, all->probe);
    for (size_t i = 0; i < all->seen_count; i++) {
        if (fabs(all->seen[i] - signature) <= 1e-9 * signature) {
            return false;
        }
    }
    APPEND(all->memory, double, all->seen, all->seen_count, signature);
    return true;
}

static void collect(collection *all, const arrangement *now)
{
    context_check();
    const design *truth = all->model;
    arena scratch = {0};
    const size_t *donors = donors_of(&scratch, now);
    const sheet changed = exchange_apply(&scratch, now->rule, all->samples, donors);
    design shuffled;
    problem unfit;
    if (design_on_sheet(&scratch, &changed, truth, &shuffled, &unfit) == STATUS_OK &&
        shuffled.tested == truth->tested && is_new(all, &shuffled)) {
        const double tested = (double)truth->tested;
        const double chance = tested / (tested + (double)design_residual_df(truth));
        const double overlap = overlap_of(truth, &shuffled);
        const shuffle made = {.donors = COPY(all->memory, size_t, donors, truth->samples),
                              .overlap = overlap,
                              .is_close = overlap > chance + (1 - chance) / 4 + 1e-9};
        APPEND(all->memory, shuffle, all->found.items, all->found.count, made);
    }
    arena_free(&scratch);
}

shuffle_list shuffles_draw(arena *memory, const sheet *samples, const design *model,
                           const exchange *rule, digest key, size_t wanted)
{
    stream source;
    gsl_rng *random = stream_open(&source, key, "shuffled labels", 0);
    collection all = {.memory = memory,
                      .samples = samples,
                      .model = model,
                      .probe = NEW(memory, double, model->samples)};
    for (size_t i = 0; i < model->samples; i++) {
        all.probe[i] = gsl_ran_ugaussian(random);
    }
    is_new(&all, model);
    arrangement now = arrangement_first(memory, rule);
    if (count_arrangements(&now) > (double)MOST_ENUMERATED) {
        for (size_t i = 0; i < TRIES_PER_SHUFFLE * wanted && all.found.count < wanted; i++) {
            arrangement_draw(random, &now);
            collect(&all, &now);
        }
        return all.found;
    }
    do {
        collect(&all, &now);
    } while (arrangement_next(&now));
    all.found.is_complete = all.found.count <= wanted;
    if (!all.found.is_complete) {
        gsl_ran_shuffle(random, all.found.items, all.found.count, sizeof(shuffle));
        all.found.count = wanted;
    }
    return all.found;
}
