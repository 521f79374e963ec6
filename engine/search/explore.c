/* Half of the budget gives points one dataset each. The rest doubles the datasets of whichever
 * points look surest to be over a limit. Both go in waves, so that later points can keep clear of
 * the failures that are known, which would mask others. */
#include "search/hunt.h"

#include "base/stream.h"
#include "search/findings.h"

#include <string.h>

enum {
    WAVES = 4,
    MOST_REDRAWS = 6,
    PAIRED_POINTS = 40, /* that get two datasets at once, to show the noise */
    LEADS_A_ROUND = 8,  /* fixed, so that the threads change nothing */
    FEWEST_TO_SUSPECT = 4,
    MOST_REPLICATES_EXPLORED = 128,
    PRIOR_DF = 2 /* the weight of the common noise in that of a point */
};

typedef enum {
    DRAW_EVEN,   /* every value is equally likely */
    DRAW_HALF,   /* half of the keys are plain, and known failures are avoided */
    DRAW_SPARSE, /* all but about three are plain */
    DRAW_KINDS
} draw_kind;

/* A point that has been tried. */
typedef struct {
    probe *seen;
    digest identity;
    size_t even_draws; /* that gave it */
    bool *is_closed;   /* by goal: it was pursued, or is explained */
} lead;

typedef struct {
    hunt *state;
    quarry *quarries;
    size_t quarry_count;
    running_mean **gaps; /* by quarry and goal: between the two datasets of a pair */
    lead *leads;
    size_t lead_count;
    size_t next_draw;
    size_t budget;
} explorer;

static size_t spent(const explorer *search)
{
    size_t datasets = 0;
    for (size_t i = 0; i < search->quarry_count; i++) {
        datasets += search->quarries[i].explored;
    }
    return datasets;
}

/* Most failures are worst at the far end of a range. */
static space_step draw_moved(gsl_rng *random, const varied_key *key)
{
    const size_t first = draw_index(random, key->count - 1);
    const size_t second = key->is_range ? draw_index(random, key->count - 1) : 0;
    return (space_step)(1 + (first > second ? first : second));
}

/* Makes one cause plain for each known case that the point would repeat. */
static void avoid_known(const hunt *state, const quarry *hunted, gsl_rng *random, space_step *steps)
{
    const size_t keys = hunted->plain->space.count;
    for (size_t i = 0; i < hunted->goal_count; i++) {
        for (const known_case *known; (known = hunt_explanation(state, hunted, i, steps, 0));) {
            size_t causes = 0;
            size_t chosen = keys;
            for (size_t key = 0; key < keys; key++) {
                chosen = known->steps[key] > 0 && draw_index(random, ++causes) == 0 ? key : chosen;
            }
            if (chosen == keys) {
                break;
            }
            steps[chosen] = 0;
        }
    }
}

static void draw_point(const hunt *state, const quarry *hunted, size_t number, space_step *steps)
{
    const scenario_space *space = &hunted->plain->space;
    const draw_kind kind = (draw_kind)(number % DRAW_KINDS);
    const double moved_share = kind == DRAW_HALF ? 0.5 : fmin(0.5, 3 / (double)space->count);
    stream source;
    gsl_rng *random = stream_open(&source, hunted->plain->stream_key, "search", number);
    for (size_t i = 0; i < space->count; i++) {
        const varied_key *key = &space->keys[i];
        steps[i] = kind == DRAW_EVEN ? (space_step)draw_index(random, key->count)
                   : gsl_rng_uniform(random) < moved_share ? draw_moved(random, key)
                                                           : 0;
    }
    if (kind == DRAW_HALF) {
        avoid_known(state, hunted, random, steps);
    }
}

static lead *find_or_add(explorer *search, quarry *hunted, const space_step *steps)
{
    arena *memory = search->state->memory;
    const digest identity = digest_add_bytes(digest_add_text((digest){0}, hunted->plain->name),
                                             steps, hunted->plain->space.count);
    for (size_t i = 0; i < search->lead_count; i++) {
        if (search->leads[i].identity.low == identity.low) {
            return &search->leads[i];
        }
    }
    const lead added = {.seen = probe_new(memory, hunted, steps, STAGE_EXPLORE, 1),
                        .identity = identity,
                        .is_closed = NEW(memory, bool, hunted->goal_count)};
    APPEND(memory, lead, search->leads, search->lead_count, added);
    return &search->leads[search->lead_count - 1];
}

static status run_leads(explorer *search, size_t first)
{
    arena scratch = {0};
    probe **probes = NEW(&scratch, probe *, search->lead_count - first);
    for (size_t i = first; i < search->lead_count; i++) {
        probes[i - first] = search->leads[i].seen;
    }
    const status outcome =
        prober_run(search->state->probes, probes, search->lead_count - first, search->state->why);
    arena_free(&scratch);
    return outcome;
}

/* The spaces take turns, and so do the shards. Each space starts with its plain case. */
static void draw_lead(explorer *search)
{
    const run_share share = search->state->share;
    ENSURE(search->quarry_count > 0);
    quarry *hunted = &search->quarries[search->next_draw % search->quarry_count];
    const size_t number = search->next_draw / search->quarry_count * share.shards + share.shard;
    search->next_draw++;
    arena scratch = {0};
    space_step *steps = NEW(&scratch, space_step, hunted->plain->space.count);
    if (number > 0) {
        draw_point(search->state, hunted, number, steps);
    }
    find_or_add(search, hunted, steps)->even_draws +=
        number > 0 && number % DRAW_KINDS == DRAW_EVEN;
    arena_free(&scratch);
}

/* Points that are refused or repeated take no dataset, so it draws again, up to a few times. */
static status screen(explorer *search, size_t datasets)
{
    const size_t until = spent(search) + datasets;
    for (size_t round = 0; round < MOST_REDRAWS && spent(search) < until; round++) {
        const size_t first = search->lead_count;
        for (size_t left = until - spent(search); left > 0; left--) {
            draw_lead(search);
        }
        TRY(run_leads(search, first));
    }
    return STATUS_OK;
}

/* From points that were not chosen for their scores. */
static status measure_noise(explorer *search, size_t most)
{
    const size_t wanted = PAIRED_POINTS * search->quarry_count;
    size_t count = most < wanted ? most : wanted;
    count = count < search->lead_count ? count : search->lead_count;
    for (size_t i = 0; i < count; i++) {
        search->leads[i].seen->wanted = 2;
    }
    TRY(run_leads(search, 0));
    for (size_t i = 0; i < count; i++) {
        const probe *pair = search->leads[i].seen;
        for (size_t g = 0; g < pair->of->goal_count; g++) {
            if (pair->scores[g].count == 2) {
                running_mean_add(&search->gaps[pair->of - search->quarries][g],
                                 sqrt(2 * pair->scores[g].squares));
            }
        }
    }
    return STATUS_OK;
}

/* The standard deviation on one dataset. A mean gap is less swayed by a few wild points. */
static double noise_of(const explorer *search, const quarry *hunted, size_t goal_index)
{
    const running_mean *gaps = &search->gaps[hunted - search->quarries][goal_index];
    const goal *limit = &hunted->goals[goal_index];
    /* One more gap stands for what a few pairs may not show, such as a rare event. */
    const double unseen =
        scale_is_share(limit->metric.kind->scale) ? 0.25 : fmax(fabs(limit->bound), 1e-3) / 4;
    const double count = (double)gaps->count;
    return (count * gaps->mean + unseen) / (count + 1) * sqrt(M_PI) / 2;
}

/* By how many standard errors the point is over the limit. */
static double suspicion(const explorer *search, const probe *seen, size_t goal_index)
{
    const running_mean *scores = &seen->scores[goal_index];
    const double noise = noise_of(search, seen->of, goal_index);
    const double count = (double)scores->count;
    const double variance =
        ((double)PRIOR_DF * noise * noise + scores->squares) / ((double)PRIOR_DF + count - 1);
    const double errors =
        goal_excess(&seen->of->goals[goal_index], scores->mean) / sqrt(variance / count);
    /* At a limit such as no crash at all, to sit on it is no cause for suspicion. */
    return scores->count == 0 || (errors == 0 && scores->squares == 0) ? -HUGE_VAL : errors;
}

static bool is_explained(const explorer *search, const probe *seen, size_t goal_index)
{
    return hunt_explanation(search->state, seen->of, goal_index, seen->steps,
                            probe_excess(seen, goal_index).mean);
}

/* The highest suspicion that more datasets could still settle. Points that look plainly safe come
 * last, those with the fewest datasets first. Points are explained only as they come to the top,
 * since that takes longer. */
static double priority(const explorer *search, lead *point, double to_beat)
{
    const double plainly_safe = -5;
    const probe *seen = point->seen;
    if (seen->is_refused || seen->taken >= MOST_REPLICATES_EXPLORED) {
        return -HUGE_VAL;
    }
    double highest = plainly_safe - (double)seen->taken;
    for (size_t g = 0; g < seen->of->goal_count; g++) {
        const double errors = point->is_closed[g] ? -HUGE_VAL : suspicion(search, seen, g);
        if (errors > fmax(plainly_safe, fmax(highest, to_beat))) {
            point->is_closed[g] = is_explained(search, seen, g);
            highest = point->is_closed[g] ? highest : errors;
        }
    }
    return highest;
}

/* Returns how many it chose, the most suspect first. */
static size_t choose_leads(explorer *search, lead **chosen)
{
    double priorities[LEADS_A_ROUND];
    size_t count = 0;
    for (lead *point = search->leads; point < search->leads + search->lead_count; point++) {
        const double to_beat = count < LEADS_A_ROUND ? -HUGE_VAL : priorities[count - 1];
        const double own = priority(search, point, to_beat);
        if (own <= to_beat) {
            continue;
        }
        count += count < LEADS_A_ROUND;
        size_t place = count - 1;
        for (; place > 0 && priorities[place - 1] < own; place--) {
            priorities[place] = priorities[place - 1];
            chosen[place] = chosen[place - 1];
        }
        priorities[place] = own;
        chosen[place] = point;
    }
    return count;
}

static status pursue_if_suspect(explorer *search, lead *point)
{
    const probe *seen = point->seen;
    const double enough = seen->taken < MOST_REPLICATES_EXPLORED ? 3 : 2;
    for (size_t g = 0; seen->taken >= FEWEST_TO_SUSPECT && g < seen->of->goal_count; g++) {
        if (!point->is_closed[g] && suspicion(search, seen, g) >= enough &&
            search->state->suspects < MOST_SUSPECTS) {
            point->is_closed[g] = true;
            TRY(is_explained(search, seen, g) ? STATUS_OK : hunt_pursue(search->state, seen, g));
        }
    }
    return STATUS_OK;
}

/* Until so many datasets are spent in all. */
static status follow_leads(explorer *search, size_t until)
{
    while (spent(search) < until && search->state->suspects < MOST_SUSPECTS) {
        lead *chosen[LEADS_A_ROUND];
        probe *probes[LEADS_A_ROUND];
        const size_t count = choose_leads(search, chosen);
        if (count == 0) {
            break;
        }
        size_t left = until - spent(search);
        context_progress(search->quarries->method * search->budget + spent(search),
                         search->state->experiment->method_count * search->budget);
        for (size_t i = 0; i < count; i++) {
            probes[i] = chosen[i]->seen;
            const size_t more = probes[i]->taken < left ? probes[i]->taken : left;
            probes[i]->wanted += more;
            left -= more;
        }
        TRY(prober_run(search->state->probes, probes, count, search->state->why));
        for (size_t i = 0; i < count; i++) {
            TRY(pursue_if_suspect(search, chosen[i]));
        }
    }
    return STATUS_OK;
}

static search_effort effort_on(const explorer *search, const quarry *hunted, size_t goal_index)
{
    search_effort effort = {0};
    double passed_over = 0;
    for (const lead *point = search->leads; point < search->leads + search->lead_count; point++) {
        const probe *seen = point->seen;
        if (seen->of != hunted) {
            continue;
        }
        effort.refused += seen->is_refused;
        effort.points += !seen->is_refused;
        effort.even_draws += seen->is_refused ? 0 : point->even_draws;
        effort.scored += seen->scores[goal_index].count;
        if (seen->scores[goal_index].count > 0 && !is_explained(search, seen, goal_index)) {
            passed_over = fmax(passed_over, probe_excess(seen, goal_index).mean);
        }
    }
    effort.unseen_excess = passed_over + noise_of(search, hunted, goal_index);
    return effort;
}

status hunt_explore(hunt *state, quarry *quarries, size_t count)
{
    const size_t budget =
        (state->experiment->search_datasets + state->share.shards - 1) / state->share.shards;
    explorer search = {.state = state,
                       .quarries = quarries,
                       .quarry_count = count,
                       .budget = budget,
                       .gaps = NEW(state->memory, running_mean *, count)};
    for (size_t i = 0; i < count; i++) {
        search.gaps[i] = NEW(state->memory, running_mean, quarries[i].goal_count);
    }
    for (size_t wave = 1; wave <= WAVES && state->suspects < MOST_SUSPECTS; wave++) {
        const size_t draws = budget / 2 / WAVES;
        TRY(screen(&search, wave == 1 && draws < count ? count : draws));
        TRY(wave == 1 ? measure_noise(&search, (draws + 1) / 2) : STATUS_OK);
        TRY(follow_leads(&search, budget * wave / WAVES));
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t g = 0; g < quarries[i].goal_count; g++) {
            findings_add_effort(state, &quarries[i], g, effort_on(&search, &quarries[i], g));
        }
    }
    return store_commit(state->results, state->why);
}
