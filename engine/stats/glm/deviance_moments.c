/* A count's probability is its probability at a mean equal to itself, times exp(-d/2). So one list
 * of counts serves every mean, and a term of a sum costs one exponential.
 *
 * Small counts are summed one by one. Further out the terms vary smoothly, and the list thins out
 * to the nodes of a trapezoid rule. */
#include "stats/glm/deviance_moments.h"

#include "numeric/distributions/special.h"

#include <math.h>

/* A sum ends at this deviance, beyond which under e^-20 of the probability lies. */
static const double farthest_deviance = 40;

typedef struct {
    double count;
    double mass; /* its probability at a mean equal to itself, times the counts it stands for */
    double saturated; /* see log_likelihood */
} count_node;

typedef struct {
    double size; /* 1/dispersion */
    count_node *nodes;
    size_t count;
} count_list;

/* The part of a count's log-likelihood that depends on the mean is count x slope + intercept. */
typedef struct {
    double slope;
    double intercept;
} likelihood_line;

static likelihood_line line_at(double mean, double size)
{
    return (likelihood_line){mean > 0 ? -log1p(size / mean) : 0, -size * log1p(mean / size)};
}

static double log_likelihood(likelihood_line line, double count)
{
    return count * line.slope + line.intercept;
}

/* Short beside both the count and the standard deviation of a law centred on it. */
static double step_from(double count, double size)
{
    return fmax(fmin(count / 24, 0.7 * sqrt(count + count * count / size)), 1);
}

static count_list list_counts(arena *memory, double size, double most_mean)
{
    count_list list = {.size = size};
    const likelihood_line last = line_at(most_mean, size);
    double count = 0;
    double step_before = 1;
    for (bool is_far = false; !is_far;) {
        const double step = step_from(count, size);
        const double saturated = log_likelihood(line_at(count, size), count);
        const double log_ways = log_gamma(count + size) - log_gamma(size) - log_gamma(count + 1);
        const count_node node = {count, 0.5 * (step_before + step) * exp(log_ways + saturated),
                                 saturated};
        APPEND(memory, count_node, list.nodes, list.count, node);
        is_far =
            count > most_mean && 2 * (saturated - log_likelihood(last, count)) > farthest_deviance;
        step_before = step;
        count += step;
    }
    return list;
}

static double unit_deviance(const count_node *node, likelihood_line line)
{
    return 2 * (node->saturated - log_likelihood(line, node->count));
}

/* `first` is the first node that matters, which only rises with the mean. */
static deviance_law law_by_summing(const count_list *list, double mean, size_t *first)
{
    const likelihood_line line = line_at(mean, list->size);
    while (unit_deviance(&list->nodes[*first], line) > farthest_deviance) {
        ++*first;
    }
    /* At a tiny mean the variance comes from counts that are themselves that unlikely. */
    const double farthest = farthest_deviance - 2 * fmin(log(mean), 0);
    double mass = 0, sum = 0, squares = 0;
    for (size_t i = *first; i < list->count; i++) {
        const double deviance = unit_deviance(&list->nodes[i], line);
        if (deviance > farthest) {
            break;
        }
        const double probability = list->nodes[i].mass * exp(-0.5 * deviance);
        mass += probability;
        sum += probability * deviance;
        squares += probability * deviance * deviance;
    }
    const double expected = sum / mass;
    const double scale = 2 * expected / (squares / mass - expected * expected);
    return (deviance_law){scale, scale * expected};
}

/* The cubic through the values at -1, 0, 1 and 2. */
static void fit_cubic(const double y[4], double powers[4])
{
    powers[0] = y[1];
    powers[2] = (y[0] + y[2]) / 2 - y[1];
    powers[3] = (y[3] - y[0]) / 6 + (y[1] - y[2]) / 2;
    powers[1] = y[2] - y[1] - powers[2] - powers[3];
}

/* Knot 0 is one before the first piece. */
static double mean_at_knot(size_t knot)
{
    return exp((double)DEVIANCE_LEAST_LOG_MEAN +
               ((double)knot - 1) / (double)DEVIANCE_KNOTS_PER_UNIT);
}

const deviance_table *deviance_table_new(arena *memory, double dispersion)
{
    enum {
        KNOTS = DEVIANCE_PIECES + 4
    };
    arena scratch = {0};
    const count_list list = list_counts(&scratch, 1 / dispersion, mean_at_knot(KNOTS - 1));
    double scales[KNOTS], dfs[KNOTS];
    size_t first = 0;
    for (size_t knot = 0; knot < KNOTS; knot++) {
        const deviance_law law = law_by_summing(&list, mean_at_knot(knot), &first);
        scales[knot] = law.scale;
        dfs[knot] = law.df;
    }
    arena_free(&scratch);

    deviance_table *table = NEW(memory, deviance_table, 1);
    table->dispersion = dispersion;
    for (size_t piece = 0; piece <= DEVIANCE_PIECES; piece++) {
        double scale[4], df[4];
        fit_cubic(scales + piece, scale);
        fit_cubic(dfs + piece, df);
        for (size_t power = 0; power < 4; power++) {
            table->cubics[piece][power] = (deviance_law){scale[power], df[power]};
        }
    }
    return table;
}
