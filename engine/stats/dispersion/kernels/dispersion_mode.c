/* Newton's method on the log dispersion, kept inside a bracket. A lane is a gene. */
#include "stats/dispersion/dispersion_mode.h"

#include "numeric/lanes/lanes_finite.h"
#include "numeric/lanes/lanes_gamma.h"
#include "stats/glm/block_system.h"
#include "stats/glm/gene_lanes.h"

typedef struct {
    const dispersion_posteriors *job;
    lanes *counts, *means; /* by sample, pattern by pattern */
    lanes *weights, *squares, *cubes,
        *reaches; /* by pattern: sums of powers of the GLM's weights */
    block_system system;
    lanes prior_log_centre;
} posterior_lanes;

/* With respect to the log dispersion. */
typedef struct {
    lanes slope;
    lanes bend;
} derivatives;

/* Sets digamma(size + count) - log(size + mean), which does not cancel as the size grows, and
 * trigamma(size + count). */
__attribute__((always_inline)) static inline void
polygamma_terms(lanes size, lanes count, lanes mean, lanes *digamma, lanes *trigamma)
{
    const lanes sum = size + count;
    const lanes shifted = polygamma_shift(sum, digamma, trigamma);
    const lanes r = 1 / shifted;
    *digamma += digamma_remainder(r) +
                finite_log_ratio(shifted, size + mean, (count - mean) + (shifted - sum));
    *trigamma += trigamma_series(r);
}

/* Sets the sums of the weights too. */
static derivatives of_likelihood(const posterior_lanes *work, lanes dispersion)
{
    const grouping *by_pattern = &work->job->model->by_pattern;
    const lanes size = 1 / dispersion;
    lanes digamma_of_size;
    lanes trigamma_of_size;
    polygamma_terms(size, lanes_fill(0), lanes_fill(0), &digamma_of_size, &trigamma_of_size);
    lanes slope = {0};
    lanes bend = {0};
    for (size_t pattern = 0, k = 0; pattern < by_pattern->groups; pattern++) {
        lanes weights = {0}, squares = {0}, cubes = {0};
        for (const size_t end = by_pattern->starts[pattern + 1]; k < end; k++) {
            const lanes y = work->counts[k];
            const lanes mean = work->means[k];
            lanes digamma;
            lanes trigamma;
            polygamma_terms(size, y, mean, &digamma, &trigamma);
            const lanes inverse = 1 / (size + mean);
            const lanes shortfall = (mean - y) * inverse;
            slope += digamma - digamma_of_size + shortfall;
            bend += trigamma - trigamma_of_size + (dispersion * mean - shortfall) * inverse;
            const lanes weight = mean * size * inverse;
            weights += weight;
            squares += weight * weight;
            cubes += weight * weight * weight;
        }
        work->weights[pattern] = weights;
        work->squares[pattern] = squares;
        work->cubes[pattern] = cubes;
    }
    return (derivatives){-size * slope, size * (size * bend + slope)};
}

static derivatives of_posterior(const posterior_lanes *work, lanes log_dispersion)
{
    const dispersion_posteriors *job = work->job;
    const lanes dispersion = finite_exp(log_dispersion);
    derivatives found = of_likelihood(work, dispersion);
    if (job->prior_centres) {
        found.slope -= job->prior_precision * (log_dispersion - work->prior_log_centre);
        found.bend -= job->prior_precision;
    }
    if (!job->is_cox_reid) {
        return found;
    }
    system_gather(&work->system, work->weights);
    system_factor(&work->system);
    system_reaches(&work->system, work->reaches);
    /* The bend takes the leverages as constant, which only shapes the steps. */
    for (size_t pattern = 0; pattern < job->model->patterns; pattern++) {
        const lanes scale = 0.5 * dispersion * work->reaches[pattern];
        found.slope += scale * work->squares[pattern];
        found.bend += scale * (work->squares[pattern] - dispersion * work->cubes[pattern]);
    }
    return found;
}

static lanes within(lanes x, double least, double most)
{
    return lanes_min(lanes_max(x, lanes_fill(least)), lanes_fill(most));
}

static lanes find_modes(const posterior_lanes *work, lanes start)
{
    const double least = log(work->job->least);
    const double most = log(work->job->most);
    lanes at = within(finite_log(lanes_max(start, lanes_fill(work->job->least))), least, most);
    lanes below = lanes_fill(-HUGE_VAL);
    lanes above = lanes_fill(HUGE_VAL);
    lane_mask is_searching = start > 0;
    for (int steps = 0; steps < 100 && lanes_any(is_searching); steps++) {
        const derivatives here = of_posterior(work, at);
        const lane_mask rises = here.slope > 0;
        below = lanes_select(rises, at, below);
        above = lanes_select(rises, above, at);
        const lanes newton = lanes_select(here.bend < 0, -here.slope / here.bend,
                                          lanes_select(rises, lanes_fill(2), lanes_fill(-2)));
        const lanes next = within(at + within(newton, -2, 2), least, most);
        const lane_mask has_arrived = lanes_max(next - at, at - next) < 1e-4;
        const lane_mask is_taken = has_arrived | ((next > below) & (next < above));
        at = lanes_select(is_searching, lanes_select(is_taken, next, 0.5 * (below + above)), at);
        is_searching &= ~has_arrived;
    }
    return lanes_select((at <= least) | (start == 0), lanes_fill(work->job->least), finite_exp(at));
}

static void load_genes(posterior_lanes *work, const lane_genes *held)
{
    const dispersion_posteriors *job = work->job;
    const grouping *by_pattern = &job->model->by_pattern;
    lanes *rates = work->weights;
    load_samples(&job->rows, held, by_pattern, work->counts, work->means);
    load_by_position(held, job->rates, by_pattern->groups, rates);
    for (size_t pattern = 0, k = 0; pattern < by_pattern->groups; pattern++) {
        for (; k < by_pattern->starts[pattern + 1]; k++) {
            work->counts[k] += job->added_count;
            work->means[k] =
                lanes_max(rates[pattern] * work->means[k], lanes_fill(job->mean_floor));
        }
    }
    if (job->prior_centres) {
        load_by_position(held, job->prior_centres, 1, &work->prior_log_centre);
        work->prior_log_centre = finite_log(work->prior_log_centre);
    }
}

void KERNEL(dispersion_mode)(const dispersion_posteriors *posteriors, size_t begin, size_t end)
{
    const blocked_model *model = posteriors->model;
    arena scratch = {0};
    posterior_lanes work = {.job = posteriors,
                            .counts = new_lanes(&scratch, model->samples),
                            .means = new_lanes(&scratch, model->samples),
                            .weights = new_lanes(&scratch, model->patterns),
                            .squares = new_lanes(&scratch, model->patterns),
                            .cubes = new_lanes(&scratch, model->patterns),
                            .reaches = new_lanes(&scratch, model->patterns),
                            .system = system_new(&scratch, model, 0)};
    for (size_t first = begin; first < end; first += LANES) {
        const lane_genes held = lane_genes_from(&posteriors->rows, first, end);
        lanes start;
        load_genes(&work, &held);
        load_by_position(&held, posteriors->modes, 1, &start);
        store_column(&held, find_modes(&work, start), posteriors->modes, 1, 0);
    }
    arena_free(&scratch);
}
