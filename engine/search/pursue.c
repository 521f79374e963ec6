/* From a suspect to its smallest case. Each choice here is noisy and is made by looking at scores,
 * so only the last test, on datasets that no choice has seen, accuses the method. */
#include "search/hunt.h"

#include "search/findings.h"

#include <string.h>

enum {
    FEWEST_TO_CONFIRM = 8,
    MOST_TO_CONFIRM = 256,
    FEWEST_REPORTED = 100, /* so that the check can pass once the method is mended */
    MOST_REPORTED = 1000,
    FEWEST_IN_ONSET = 20,
    FAINT_FACTOR = 8,
    EASING_PARTS = 10, /* of a range */
    ONSET_PARTS = 5
};

typedef struct {
    hunt *state;
    arena *memory;
    quarry *of;
    size_t goal;
    const scenario_space *space;
    space_step *steps;   /* of the case as it stands */
    size_t effort;       /* the datasets that it took to show the failure */
    double least_excess; /* that the last test could show */
} pursuit;

static bool explains(const known_case *known, const space_step *steps)
{
    const scenario_space *space = &known->of->plain->space;
    for (size_t i = 0; i < space->count; i++) {
        if (known->steps[i] > 0 && !key_is_milder(&space->keys[i], known->steps[i], steps[i])) {
            return false;
        }
    }
    return true;
}

const known_case *hunt_explanation(const hunt *state, const quarry *hunted, size_t goal_index,
                                   const space_step *steps, double excess)
{
    for (size_t i = 0; i < state->known_count; i++) {
        const known_case *known = &state->known[i];
        if (known->of == hunted && known->goal == goal_index &&
            excess <= (double)DISTINCT_FACTOR * known->excess && explains(known, steps)) {
            return known;
        }
    }
    return NULL;
}

static status take(const pursuit *chase, probe *point, size_t replicates)
{
    point->wanted = replicates;
    return prober_run(chase->state->probes, &point, 1, chase->state->why);
}

static probe *probe_of_case(const pursuit *chase, probe_stage stage)
{
    return probe_new(chase->memory, chase->of, chase->steps, stage, 0);
}

static interval plausible_for(const pursuit *chase, const probe *point, double confidence)
{
    return metric_interval(running_mean_estimate(&point->scores[chase->goal]),
                           chase->of->goals[chase->goal].metric.kind->scale, confidence);
}

static bool shows_failure(const pursuit *chase, const probe *point, double confidence)
{
    const goal *limit = &chase->of->goals[chase->goal];
    if (point->scores[chase->goal].count < 2) {
        return false;
    }
    const interval plausible = plausible_for(chase, point, confidence);
    return goal_excess(limit, plausible.low) > 0 && goal_excess(limit, plausible.high) > 0;
}

static double error_at(estimate found, size_t replicates)
{
    return found.mcse * sqrt(found.replicates / (double)replicates);
}

/* Leaves `effort` 0 if the suspect does not hold up. */
static status confirm(pursuit *chase)
{
    probe *point = probe_of_case(chase, STAGE_SHRINK);
    for (size_t count = FEWEST_TO_CONFIRM; count <= MOST_TO_CONFIRM; count *= 2) {
        TRY(take(chase, point, count));
        if (shows_failure(chase, point, 0.99)) {
            const estimate excess = probe_excess(point, chase->goal);
            chase->effort = count;
            chase->least_excess = fmin(6 * error_at(excess, MOST_REPORTED), excess.mean);
            break;
        }
        /* Too slight to show in the end. The interval allows for an event that is yet to be seen.
         */
        const interval plausible = plausible_for(chase, point, 0.68);
        const goal *limit = &chase->of->goals[chase->goal];
        if (fmax(goal_excess(limit, plausible.low), goal_excess(limit, plausible.high)) <
            2.5 * error_at(probe_excess(point, chase->goal), MOST_TO_CONFIRM)) {
            break;
        }
    }
    return STATUS_OK;
}

/* Enough datasets to tell roughly how large the failure is. */
static size_t ample(const pursuit *chase)
{
    return chase->effort > FEWEST_TO_CONFIRM ? chase->effort : 2 * chase->effort;
}

static status measure_excess(const pursuit *chase, double *excess)
{
    probe *point = probe_of_case(chase, STAGE_SHRINK);
    TRY(take(chase, point, ample(chase)));
    *excess = probe_excess(point, chase->goal).mean;
    return STATUS_OK;
}

/* Gives the key that value if the excess then stays over `bar`, taking datasets until that is
 * clear. */
static status move_if_it_stays(pursuit *chase, size_t key, size_t step, double bar)
{
    const space_step before = chase->steps[key];
    bar = fmax(bar, chase->least_excess);
    chase->steps[key] = (space_step)step;
    probe *point = probe_of_case(chase, STAGE_SHRINK);
    estimate excess = {NOT_AVAILABLE, NOT_AVAILABLE, 0};
    const size_t most = 2 * ample(chase);
    for (size_t count = most / 8; count <= most && !point->is_refused; count *= 2) {
        TRY(take(chase, point, count));
        excess = probe_excess(point, chase->goal);
        const interval plausible = student_interval(excess, 0.9);
        if (plausible.low > bar || plausible.high < bar) {
            /* A rare event may have no spread as yet. */
            if (excess.mcse > 0 || count >= chase->effort) {
                break;
            }
        }
    }
    chase->steps[key] = excess.mean > bar ? chase->steps[key] : before;
    return STATUS_OK;
}

static bool is_known_cause(const pursuit *chase, size_t key)
{
    const hunt *state = chase->state;
    bool is_cause = false;
    for (size_t i = 0; i < state->known_count; i++) {
        is_cause |= state->known[i].of == chase->of && state->known[i].steps[key] > 0;
    }
    return is_cause;
}

static size_t count_causes(const pursuit *chase)
{
    size_t causes = 0;
    for (size_t key = 0; key < chase->space->count; key++) {
        causes += chase->steps[key] > 0;
    }
    return causes;
}

/* Makes plain each key that the failure can do without. Known causes go first, so that a new one
 * beside them is left. A key that another needs can go only after that one, hence the passes. */
static status drop_bystanders(pursuit *chase, double excess)
{
    const size_t keys = chase->space->count;
    for (size_t before = keys + 1; count_causes(chase) < before;) {
        before = count_causes(chase);
        for (size_t turn = 0; turn < 2 * keys; turn++) {
            const size_t key = turn % keys;
            if (chase->steps[key] > 0 && is_known_cause(chase, key) == (turn < keys)) {
                TRY(move_if_it_stays(chase, key, 0, excess / (double)DISTINCT_FACTOR));
            }
        }
    }
    return STATUS_OK;
}

/* The last value that goes further than the case's, and that none goes beyond. */
static size_t extreme_of(const varied_key *key, size_t step)
{
    size_t extreme = step;
    for (size_t other = 0; other < key->count; other++) {
        extreme = key_is_milder(key, extreme, other) ? other : extreme;
    }
    return extreme;
}

/* Suspects with one cause thus come to one case, wherever each was found. */
static status push_causes(pursuit *chase, double excess)
{
    for (size_t key = 0; key < chase->space->count; key++) {
        const size_t extreme = extreme_of(&chase->space->keys[key], chase->steps[key]);
        if (chase->steps[key] > 0 && extreme != chase->steps[key]) {
            TRY(move_if_it_stays(chase, key, extreme, excess / 2));
        }
    }
    return STATUS_OK;
}

/* The nearest round value on the way back, or 0 if there is none. */
static size_t next_milder(const varied_key *key, size_t step)
{
    size_t nearest = 0;
    for (size_t other = 1; other < key->count; other++) {
        if (!key_is_milder(key, step, other) && key_is_milder(key, other, step) &&
            key_is_milder(key, nearest, other) && key_is_landmark(key, other, EASING_PARTS)) {
            nearest = other;
        }
    }
    return nearest;
}

/* The causes go back in turn, while half of the excess stays. At the very edge of a failure no
 * affordable check could show it. */
static status ease_causes(pursuit *chase, double excess)
{
    probe *now = probe_of_case(chase, STAGE_SHRINK);
    TRY(take(chase, now, ample(chase)));
    const double error = error_at(probe_excess(now, chase->goal), MOST_TO_CONFIRM);
    const bool half_would_show = excess / 2 > 5 * error;
    bool *is_settled = NEW(chase->memory, bool, chase->space->count);
    for (bool has_moved = half_would_show; has_moved;) {
        has_moved = false;
        for (size_t key = 0; key < chase->space->count; key++) {
            const size_t milder = next_milder(&chase->space->keys[key], chase->steps[key]);
            if (milder > 0 && !is_settled[key]) {
                TRY(move_if_it_stays(chase, key, milder, excess / 2));
                is_settled[key] = chase->steps[key] != milder;
                has_moved |= !is_settled[key];
            }
        }
    }
    return STATUS_OK;
}

static const char *kind_of(const pursuit *chase)
{
    arena *memory = chase->state->memory;
    digest kind = digest_add_text((digest){0}, chase->of->plain->name);
    kind = digest_add_text(kind, chase->state->experiment->methods[chase->of->method].label);
    kind = digest_add_integer(kind, chase->goal);
    for (size_t key = 0; key < chase->space->count; key++) {
        const size_t step = chase->steps[key];
        kind = digest_add_text(
            kind, step ? key_direction(chase->memory, &chase->space->keys[key], step) : "plain");
    }
    return digest_to_text(memory, kind);
}

static bool is_reported(const hunt *state, const char *kind)
{
    bool is_found = false;
    for (size_t i = 0; i < state->known_count; i++) {
        is_found |= state->known[i].kind && text_equal(state->known[i].kind, kind);
    }
    return is_found;
}

/* Whether it shares a cause with a reported failure that is far worse. That one's figure shows how
 * it fades. */
static bool is_faint_form(const pursuit *chase, double excess)
{
    bool is_faint = false;
    for (size_t i = 0; i < chase->state->known_count; i++) {
        const known_case *known = &chase->state->known[i];
        const bool is_far_worse = known->kind && known->of == chase->of &&
                                  known->goal == chase->goal &&
                                  known->excess > (double)FAINT_FACTOR * excess;
        for (size_t key = 0; is_far_worse && key < chase->space->count; key++) {
            is_faint |=
                known->steps[key] > 0 &&
                key_is_milder(&chase->space->keys[key], known->steps[key], chase->steps[key]);
        }
    }
    return is_faint;
}

static void remember(const pursuit *chase, const space_step *steps, double excess, const char *kind)
{
    hunt *state = chase->state;
    const known_case known = {chase->of, chase->goal,
                              COPY(state->memory, space_step, steps, chase->space->count), excess,
                              kind};
    APPEND(state->memory, known_case, state->known, state->known_count, known);
}

/* How the metric goes as each cause moves, and the others stay. */
static status trace_onsets(const pursuit *chase, size_t replicates, found_failure *found)
{
    probe **probes = NULL;
    size_t count = 0;
    for (size_t key = 0; key < chase->space->count; key++) {
        const varied_key *varied = &chase->space->keys[key];
        const size_t own = chase->steps[key];
        for (size_t step = 0; own > 0 && step < varied->count; step++) {
            const bool is_on_the_way =
                key_is_milder(varied, step, own) || key_is_milder(varied, own, step);
            if (step != own && !(is_on_the_way && key_is_landmark(varied, step, ONSET_PARTS))) {
                continue;
            }
            chase->steps[key] = (space_step)step;
            probe *point =
                probe_new(chase->memory, chase->of, chase->steps, STAGE_REPORT, replicates);
            chase->steps[key] = (space_step)own;
            APPEND(chase->memory, probe *, probes, count, step == own ? found->measured : point);
            APPEND(chase->memory, onset_point, found->onsets, found->onset_count,
                   ((onset_point){key, probes[count - 1]}));
        }
    }
    return prober_run(chase->state->probes, probes, count, chase->state->why);
}

/* The last test. Its size is fixed before it starts. */
static status report(const pursuit *chase, const char *kind, double excess, bool *is_confirmed)
{
    const goal *limit = &chase->of->goals[chase->goal];
    const double confidence = hunt_confidence(chase->state);
    probe *trial = probe_of_case(chase, STAGE_SHRINK);
    TRY(take(chase, trial, ample(chase)));
    const estimate guess = running_mean_estimate(&trial->scores[chase->goal]);
    const double needed =
        guess.replicates < 2
            ? HUGE_VAL
            : replicates_to_settle(guess, limit->metric.kind->scale, confidence, limit->limits);
    const double fewest = fmax((double)FEWEST_REPORTED, (double)chase->of->plain->replicates);
    found_failure found = {
        .kind = kind, .goal = chase->goal, .measured = probe_of_case(chase, STAGE_REPORT)};
    const double replicates = fmax(fewest, fmin(3 * needed, (double)MOST_REPORTED));
    TRY(take(chase, found.measured, (size_t)replicates));
    *is_confirmed = shows_failure(chase, found.measured, confidence);
    if (!*is_confirmed) {
        return STATUS_OK;
    }
    remember(chase, chase->steps, excess, kind);
    TRY(trace_onsets(chase, (size_t)fmax((double)FEWEST_IN_ONSET, fmin(needed, replicates) / 2),
                     &found));
    return findings_add_failure(chase->state, &found);
}

/* Sets `is_settled` unless the case that it comes to fails the last test. */
static status shrink(pursuit *chase, bool *is_settled)
{
    double excess = 0;
    TRY(measure_excess(chase, &excess));
    TRY(drop_bystanders(chase, excess));
    const space_step *as_found = COPY(chase->memory, space_step, chase->steps, chase->space->count);
    TRY(measure_excess(chase, &excess));
    TRY(push_causes(chase, excess));
    TRY(measure_excess(chase, &excess));
    TRY(drop_bystanders(chase, excess));
    const double with_all = excess;
    TRY(measure_excess(chase, &excess));
    const char *kind = kind_of(chase);
    *is_settled = is_reported(chase->state, kind) || is_faint_form(chase, excess);
    if (!*is_settled && excess > 0) {
        TRY(ease_causes(chase, excess));
        TRY(report(chase, kind, excess, is_settled));
    }
    if (*is_settled) {
        remember(chase, as_found, with_all, NULL);
    }
    return STATUS_OK;
}

static status pursue(pursuit *chase)
{
    space_step *suspect = COPY(chase->memory, space_step, chase->steps, chase->space->count);
    TRY(confirm(chase));
    if (chase->effort == 0) {
        return STATUS_OK;
    }
    bool is_settled = false;
    chase->state->suspects++;
    TRY(shrink(chase, &is_settled));
    /* Many slight causes may have been dropped one by one. */
    const bool has_changed = memcmp(suspect, chase->steps, chase->space->count) != 0;
    chase->steps = suspect;
    if (is_settled || !has_changed || chase->state->suspects == MOST_SUSPECTS ||
        is_reported(chase->state, kind_of(chase))) {
        return STATUS_OK;
    }
    double excess = 0;
    chase->state->suspects++;
    TRY(measure_excess(chase, &excess));
    return report(chase, kind_of(chase), excess, &is_settled);
}

status hunt_pursue(hunt *state, const probe *suspect, size_t goal_index)
{
    arena scratch = {0};
    const scenario_space *space = &suspect->of->plain->space;
    pursuit chase = {.state = state,
                     .memory = &scratch,
                     .of = suspect->of,
                     .goal = goal_index,
                     .space = space,
                     .steps = COPY(&scratch, space_step, suspect->steps, space->count)};
    const status outcome = pursue(&chase);
    arena_free(&scratch);
    return outcome;
}
