#include "analysis/enrichment/set_testing.h"

#include "base/parallel.h"
#include "numeric/distributions/special.h"
#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"
#include "stats/testing/correlated_sets.h"

/* A test of one direction. `either` takes the better of two. */
typedef struct {
    set_alternative direction;
    gene_marks marks;
} one_sided_test;

typedef struct {
    const enrichment_settings *settings;
    const gene_evidence *tested;
    const membership *members;
    one_sided_test sides[2];
    size_t side_count;
    scaled_effects scaled;
    gene_marks background_scores; /* camera's */
    const double *method_scores;  /* fry's, with the method's own estimates of the changes */
    double inflation;             /* of that method's variances over the pooled ones; at least 1 */
    tested_set *sets;
} set_job;

static one_sided_test prepare_side(arena *memory, const set_job *job, set_alternative direction)
{
    const gene_evidence *tested = job->tested;
    const bool ranks = job->settings->test != TEST_OVER_REPRESENTATION;
    const size_t genes = job->members->background_count;
    if (job->settings->test == TEST_FRY || job->settings->test == TEST_CAMERA) {
        return (one_sided_test){.direction = direction};
    }
    double *values = NEW(memory, double, genes);
    for (size_t i = 0; i < genes; i++) {
        const size_t gene = job->members->background[i];
        const double sign = direction == ALTERNATIVE_MIXED ? 1
                            : direction == ALTERNATIVE_UP  ? tested->signs[gene]
                                                           : -tested->signs[gene];
        const bool counts = ranks ? sign != 0 : sign > 0;
        values[i] = counts ? sign * tested->strengths[gene] : 0;
    }
    return (one_sided_test){direction,
                            marks_of(ranks ? ranks_of(memory, values, genes) : values, genes)};
}

/* fry pools the groups' noise. Where the method finds that too small for this comparison, as when
 * the smaller group is the noisier, it is so for a set too. */
static double inflation_of(const gene_evidence *tested, const scaled_effects *scaled)
{
    const fit_effects *effects = tested->effects;
    double of_method = 0;
    double pooled = 0;
    for (size_t gene = 0; gene < effects->genes; gene++) {
        const double error = tested->errors[gene] / effects->unit_errors[gene];
        const double *residuals = fit_effects_row(effects, gene) + 1;
        if (isfinite(error)) {
            const double weight = scaled->scales[gene] * scaled->scales[gene];
            of_method += weight * error * error;
            pooled += weight * dot(residuals, residuals, effects->df) / (double)effects->df;
        }
    }
    /* Moderation alone moves the ratio by up to a tenth. */
    return of_method > 1.1 * pooled ? of_method / pooled : 1;
}

static void prepare_effects(arena *memory, set_job *job)
{
    const fit_effects *effects = job->tested->effects;
    const membership *members = job->members;
    if (job->settings->test == TEST_CAMERA) {
        job->scaled = camera_scale(memory, effects);
        double *scores = NEW(memory, double, members->background_count);
        gather_numbers(job->scaled.scores, members->background, members->background_count, scores);
        job->background_scores = marks_of(scores, members->background_count);
        return;
    }
    job->scaled = fry_scale(memory, effects);
    double *scores = NEW(memory, double, effects->genes);
    for (size_t gene = 0; gene < effects->genes; gene++) {
        const double effect = job->tested->changes[gene] / effects->unit_errors[gene];
        scores[gene] =
            isfinite(effect) ? effect * job->scaled.scales[gene] : job->scaled.scores[gene];
    }
    job->method_scores = scores;
    job->inflation = job->settings->test == TEST_BOTH ? inflation_of(job->tested, &job->scaled) : 1;
}

/* What the samples say of one set, whichever side is tested. */
typedef struct {
    double mean_score;
    double t;
    double method_t;
    double df;
} set_change;

/* Leaves out any that is not finite. */
static double mean_over(const double *values, set_members genes)
{
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < genes.count; i++) {
        const double own = values[genes.genes[i]];
        sum += isfinite(own) ? own : 0;
        count += isfinite(own) != 0;
    }
    return sum / count;
}

static set_change change_of(const set_job *job, set_members genes, double *sums, tested_set *set)
{
    set_change change = {.mean_score = mean_over(job->scaled.scores, genes),
                         .df = (double)job->scaled.effects->df};
    if (job->settings->test != TEST_CAMERA) {
        const double noise = set_noise(&job->scaled, genes, sums) * sqrt(job->inflation);
        /* The noise then rests on the fewer samples. */
        change.df /= job->inflation;
        change.t = noise > 0 ? change.mean_score / noise : 0;
        change.method_t = noise > 0 ? mean_over(job->method_scores, genes) / noise : 0;
        return change;
    }
    const double most_df = fmax((double)job->background_scores.genes - 2, 1);
    const bool is_fixed = !isnan(job->settings->correlation);
    set->correlation = is_fixed
                           ? job->settings->correlation
                           : camera_correlation(set_noise(&job->scaled, genes, sums), genes.count);
    change.t = camera_t(&job->background_scores, change.mean_score, genes.count, set->correlation);
    change.df = is_fixed ? most_df : fmin(change.df, most_df);
    return change;
}

static tested_set test_side(const set_job *job, const one_sided_test *side,
                            const set_change *change, tested_set set)
{
    const set_members members = job->members->sets[set.set];
    const double sign = side->direction == ALTERNATIVE_DOWN ? -1 : 1;
    const gene_marks *scores = &job->background_scores;
    set.direction = side->direction;
    switch (job->settings->test) {
    case TEST_BOTH:
        /* Each estimate of the change guards against a bias of the other. */
        set.pvalue_change =
            student_upper(fmin(sign * change->t, sign * change->method_t), change->df);
        set.outcome = set_test_mean_rank(&side->marks, members);
        set.pvalue_rank = set.outcome.pvalue;
        set.outcome.pvalue = fmax(set.pvalue_change, set.pvalue_rank);
        break;
    case TEST_FRY:
        set.outcome =
            (set_outcome){sign * change->t, 0, student_upper(sign * change->t, change->df)};
        break;
    case TEST_CAMERA:
        set.outcome =
            (set_outcome){sign * change->mean_score, sign * scores->total / (double)scores->genes,
                          student_upper(sign * change->t, change->df)};
        break;
    case TEST_MEAN_RANK:
        set.outcome = set_test_mean_rank(&side->marks, members);
        break;
    case TEST_OVER_REPRESENTATION:
        set.outcome = set_test_calls(&side->marks, members);
        break;
    }
    return set;
}

static tested_set test_sides(const set_job *job, const set_change *change, tested_set set)
{
    tested_set best = test_side(job, &job->sides[0], change, set);
    if (job->side_count == 2) {
        const tested_set other = test_side(job, &job->sides[1], change, set);
        best = other.outcome.pvalue < best.outcome.pvalue ? other : best;
        best.outcome.pvalue = fmin(1, 2 * best.outcome.pvalue);
        best.pvalue_change = fmin(1, 2 * best.pvalue_change);
        best.pvalue_rank = fmin(1, 2 * best.pvalue_rank);
    }
    return best;
}

static void test_range(void *argument, size_t begin, size_t end)
{
    const set_job *job = argument;
    const gene_evidence *tested = job->tested;
    arena scratch = {0};
    size_t *genes = NEW(&scratch, size_t, tested->genes);
    double *sums = NEW(&scratch, double, tested->effects ? tested->effects->df : 0);
    for (tested_set *set = job->sets + begin; set < job->sets + end; set++) {
        const set_members members = job->members->sets[set->set];
        set_change change = {0};
        if (tested->changes) {
            for (size_t i = 0; i < members.count; i++) {
                genes[i] = job->members->background[members.genes[i]];
            }
            set->log2fc = mean_over(tested->changes, (set_members){genes, members.count});
        }
        if (tested->effects) {
            change = change_of(job, (set_members){genes, members.count}, sums, set);
        }
        *set = test_sides(job, &change, *set);
    }
    arena_free(&scratch);
}

static const char *describe(arena *memory, const set_job *job)
{
    const gene_evidence *tested = job->tested;
    const size_t genes = job->members->background_count;
    const set_alternative alternative = job->settings->alternative;
    const char *side = alternative_names[alternative];
    const char *signs = alternative == ALTERNATIVE_MIXED
                            ? ""
                            : text_format(memory, ", with the signs of %s", tested->signs_heading);
    switch (job->settings->test) {
    case TEST_BOTH:
        return text_format(memory,
                           "a set must both change beyond the samples' noise (fry) and "
                           "stand out among %zu genes (mean rank); direction: %s",
                           genes, side);
    case TEST_FRY:
        return text_format(memory, "fry (%s) asks whether a set changes beyond the samples' noise",
                           side);
    case TEST_CAMERA:
        return text_format(memory, "camera (%s) asks whether a set stands out among %zu genes",
                           side, genes);
    case TEST_MEAN_RANK:
        return text_format(memory, "the mean-rank test (%s) ranks %zu genes by %s%s", side, genes,
                           tested->basis, signs);
    default:
        return text_format(
            memory, "over-representation (%s) counts %.0f of %zu genes as called at %s%s", side,
            job->sides[0].marks.total + job->sides[1].marks.total, genes, tested->basis, signs);
    }
}

const char *sets_test(arena *memory, const enrichment_settings *settings,
                      const gene_evidence *tested, const membership *members, tested_set *sets,
                      size_t count)
{
    set_job job = {.settings = settings, .tested = tested, .members = members, .sets = sets};
    if (settings->alternative == ALTERNATIVE_EITHER) {
        job.sides[job.side_count++] = prepare_side(memory, &job, ALTERNATIVE_UP);
        job.sides[job.side_count++] = prepare_side(memory, &job, ALTERNATIVE_DOWN);
    } else {
        job.sides[job.side_count++] = prepare_side(memory, &job, settings->alternative);
    }
    if (tested->effects) {
        prepare_effects(memory, &job);
    }
    parallel_for(count, test_range, &job);
    return describe(memory, &job);
}
