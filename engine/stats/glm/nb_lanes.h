/* Newton's method for a negative binomial GLM, a gene to a lane. For kernel files only.
 *
 * The curvature of a count's log-likelihood changes by at most a factor e^d when its linear
 * predictor moves by d. So a Newton step that moves none by more than 1 is an ascent, as is one of
 * length d cut to log(1 + d) (Bach 2010), and no line search is needed.
 *
 * Where the best fit of some patterns is exactly 0, they are set aside, and with them the
 * directions that only they determine. */
#ifndef DEBENCH_STATS_GLM_NB_LANES_H
#define DEBENCH_STATS_GLM_NB_LANES_H

#include "numeric/lanes/lanes_finite.h"
#include "stats/glm/block_system.h"

enum {
    BOLD_STEPS = 20,
    PATIENT_STEPS = 200,
    MOST_STEPS = 20000
};

/* A fit ends when the log-likelihood that is left to gain is about this. */
static const double tolerance = 1e-10;
/* An empty pattern whose samples' means are under this is fitted by 0. */
static const double vanishing = 1e-4;
/* Rates stop falling here, so that they do not underflow. */
static const double least_predictor = -300;

typedef struct {
    const blocked_model *model;
    double mean_floor;                 /* see glm_job */
    lanes *counts, *sizes, *log_sizes; /* by sample, pattern by pattern; the logs only on demand */
    lanes *totals, *size_totals, *members; /* by pattern, as are */
    lanes *is_live, *predictors, *rates, *weights, *scores;
    lanes *coordinates, *step;
    block_system system;
    lanes rank;
    lanes dispersion;
} nb_lanes;

static inline void allocate_arrays(arena *memory, lanes **const *arrays, size_t count,
                                   size_t length)
{
    lanes *all = new_lanes(memory, count * length);
    for (size_t i = 0; i < count; i++) {
        *arrays[i] = all + i * length;
    }
}

static inline nb_lanes nb_lanes_new(arena *memory, const blocked_model *model, double mean_floor)
{
    nb_lanes fit = {
        .model = model, .mean_floor = mean_floor, .system = system_new(memory, model, 1e-14)};
    lanes **const by_sample[] = {&fit.counts, &fit.sizes, &fit.log_sizes};
    lanes **const by_pattern[] = {&fit.totals,     &fit.size_totals, &fit.members, &fit.is_live,
                                  &fit.predictors, &fit.rates,       &fit.weights, &fit.scores};
    lanes **const by_coordinate[] = {&fit.coordinates, &fit.step};
    allocate_arrays(memory, by_sample, COUNT_OF(by_sample), model->samples);
    allocate_arrays(memory, by_pattern, COUNT_OF(by_pattern), model->patterns);
    allocate_arrays(memory, by_coordinate, COUNT_OF(by_coordinate), blocked_columns(model));
    for (size_t pattern = 0; pattern < model->patterns; pattern++) {
        fit.members[pattern] = lanes_fill((double)grouping_size(&model->by_pattern, pattern));
        fit.is_live[pattern] = lanes_fill(1);
    }
    fit.rank = lanes_fill((double)blocked_columns(model));
    return fit;
}

static inline void sum_patterns(const nb_lanes *fit)
{
    const size_t *starts = fit->model->by_pattern.starts;
    for (size_t pattern = 0; pattern < fit->model->patterns; pattern++) {
        lanes total = {0};
        lanes size_total = {0};
        for (size_t k = starts[pattern]; k < starts[pattern + 1]; k++) {
            total += fit->counts[k];
            size_total += fit->sizes[k];
        }
        fit->totals[pattern] = total;
        fit->size_totals[pattern] = size_total;
    }
}

static inline void update_rates(const nb_lanes *fit)
{
    blocked_predict(fit->model, fit->coordinates, fit->predictors);
    for (size_t pattern = 0; pattern < fit->model->patterns; pattern++) {
        fit->rates[pattern] =
            fit->is_live[pattern] *
            finite_exp(lanes_max(fit->predictors[pattern], lanes_fill(least_predictor)));
    }
}

static inline void find_rank(nb_lanes *fit)
{
    for (size_t pattern = 0; pattern < fit->model->patterns; pattern++) {
        fit->weights[pattern] = fit->is_live[pattern] * fit->members[pattern];
    }
    fit->rank = system_find_rank(&fit->system, fit->weights);
}

/* The least-squares fit of the patterns' log rates. */
static inline void guess_coordinates(const nb_lanes *fit)
{
    for (size_t pattern = 0; pattern < fit->model->patterns; pattern++) {
        const lanes total = lanes_max(fit->totals[pattern], lanes_fill(0.2));
        const lanes size = fit->size_totals[pattern];
        fit->scores[pattern] = fit->members[pattern] * finite_log_ratio(total, size, total - size);
    }
    blocked_fit_plain(fit->model, fit->scores, fit->coordinates);
}

/* Sets aside the patterns that are sure to be fitted by 0: those of an empty block, and in a
 * one-way layout any that is empty. Under a floor none is. */
static inline void choose_live_patterns(nb_lanes *fit)
{
    const blocked_model *model = fit->model;
    const bool is_one_way = model->patterns == blocked_columns(model);
    lane_mask has_changed = {0};
    blocked_project(model, fit->totals, fit->step);
    for (size_t block = 0, pattern = 0; block < model->blocks; block++) {
        for (; pattern < model->block_starts[block + 1]; pattern++) {
            const lanes reads =
                fit->mean_floor + (is_one_way ? fit->totals[pattern] : fit->step[block]);
            const lanes is_live = lanes_select(reads > 0, lanes_fill(1), lanes_fill(0));
            has_changed |= is_live != fit->is_live[pattern];
            fit->is_live[pattern] = is_live;
        }
    }
    /* Mostly the same patterns are live as in the last genes, whose rank then stands. */
    if (lanes_any(has_changed)) {
        find_rank(fit);
    }
}

/* Inlined for each pair of flags, so that the loop holds only what it needs. */
__attribute__((always_inline)) static inline void sum_weights(const nb_lanes *fit, bool observed,
                                                              bool is_floored)
{
    const size_t *starts = fit->model->by_pattern.starts;
    const size_t patterns = fit->model->patterns;
    const lanes phi = fit->dispersion;
    const lanes least = lanes_fill(fit->mean_floor);
    const double log_least = is_floored ? log(fit->mean_floor) : 0;
    for (size_t pattern = 0, k = 0; pattern < patterns; pattern++) {
        const lanes rate = fit->rates[pattern];
        lanes score = {0};
        lanes weight = {0};
        for (const size_t end = starts[pattern + 1]; k < end; k++) {
            const lanes unfloored = rate * fit->sizes[k];
            const lanes mean = is_floored ? lanes_max(unfloored, least) : unfloored;
            const lanes damping = 1 / (1 + phi * mean);
            const lanes expected = mean * damping;
            lanes curvature = observed ? expected * damping * (1 + phi * fit->counts[k]) : expected;
            score += fit->counts[k] * damping - expected;
            if (is_floored && observed) {
                const lanes depth = log_least - fit->predictors[pattern] - fit->log_sizes[k];
                score += expected * lanes_max(depth, lanes_fill(0));
                curvature = lanes_select(depth > 0, expected, curvature);
            }
            weight += curvature;
        }
        if (observed) {
            fit->scores[pattern] = score;
        }
        fit->weights[pattern] = weight;
    }
}

/* Sets each pattern's score, and factors the observed information. Returns the ridge. */
static inline lanes weigh_for_step(const nb_lanes *fit)
{
    if (fit->mean_floor > 0) {
        sum_weights(fit, true, true);
    } else {
        sum_weights(fit, true, false);
    }
    system_gather(&fit->system, fit->weights);
    return system_factor(&fit->system);
}

static inline void factor_expected_information(const nb_lanes *fit)
{
    sum_weights(fit, false, true);
    system_gather(&fit->system, fit->weights);
    system_factor(&fit->system);
}

/* The share of Newton's step that is sure to be an ascent. Sets the longest move of a predictor. */
static inline lanes safe_share(const nb_lanes *fit, lanes *longest)
{
    const lanes one = lanes_fill(1);
    lanes *moves = fit->scores;
    blocked_predict(fit->model, fit->step, moves);
    lanes most = {0};
    for (size_t pattern = 0; pattern < fit->model->patterns; pattern++) {
        most = lanes_max(most, fit->is_live[pattern] * lanes_max(moves[pattern], -moves[pattern]));
    }
    *longest = most;
    lanes share = one;
    for (size_t pattern = 0; lanes_any(most > 1) && pattern < fit->model->patterns; pattern++) {
        const lanes move = fit->is_live[pattern] * moves[pattern];
        const lanes length = lanes_max(move, -move);
        /* Curvature only falls as a small mean does, and is nothing while a mean is under e^-35. */
        const lane_mask is_risky =
            (length > 1) &
            ((move > 0) | (fit->dispersion * fit->rates[pattern] * fit->size_totals[pattern] > 1));
        if (lanes_any(is_risky)) {
            const lanes headroom =
                lanes_max(-35 - fit->predictors[pattern] - finite_log(fit->size_totals[pattern]),
                          lanes_fill(0));
            const lanes allowed = (headroom + lanes_max(finite_log1p(length), one)) / length;
            share = lanes_select(is_risky & (allowed < share), allowed, share);
        }
    }
    return share;
}

/* Returns the lanes that did not converge. */
static inline lane_mask climb(const nb_lanes *fit)
{
    lane_mask is_climbing = ~(lane_mask){0};
    for (int steps = 0; steps < MOST_STEPS && lanes_any(is_climbing); steps++) {
        const lanes ridge = weigh_for_step(fit);
        blocked_project(fit->model, fit->scores, fit->step);
        lanes left = system_solve(&fit->system, fit->step);
        lanes longest;
        lanes share = safe_share(fit, &longest);
        if (fit->mean_floor > 0) {
            /* The curvature jumps at a floor, so steps can cycle unless they shrink in the end. */
            share *= steps > BOLD_STEPS ? (double)BOLD_STEPS / steps : 1;
        } else {
            /* Convergence is quadratic, so this is what the step leaves. */
            left *= lanes_min(longest * longest, lanes_fill(1));
        }
        for (size_t j = 0; j < blocked_columns(fit->model); j++) {
            fit->coordinates[j] += lanes_select(is_climbing, share * fit->step[j], lanes_fill(0));
        }
        update_rates(fit);
        /* A fit that crawls is only pushing specks of means toward 0 against the ridge. */
        is_climbing &= ~(left < (tolerance + 0.01 * ridge) * (steps < PATIENT_STEPS ? 1 : 1e4));
    }
    return is_climbing;
}

static inline void set_aside_vanished_patterns(nb_lanes *fit)
{
    lane_mask any = {0};
    for (size_t pattern = 0; fit->mean_floor == 0 && pattern < fit->model->patterns; pattern++) {
        const lane_mask vanished =
            (fit->totals[pattern] == 0) & (fit->is_live[pattern] > 0) &
            (fit->rates[pattern] * fit->size_totals[pattern] < vanishing * fit->members[pattern]);
        fit->is_live[pattern] = lanes_select(vanished, lanes_fill(0), fit->is_live[pattern]);
        any |= vanished;
    }
    if (lanes_any(any)) {
        find_rank(fit);
        update_rates(fit);
    }
}

#endif
