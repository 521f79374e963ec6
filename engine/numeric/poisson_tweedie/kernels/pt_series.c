/* Counts under a negative shape: a Poisson number n of negative binomial clusters,
 *     p(k) = sum over n of Poisson(n; rate) NB(k; size = -shape n, c).
 * The terms are log-concave in n, so the sum runs outward from their peak. A lane is a count.
 *
 * The scale enters the log of a term only as n x pull, and through parts that are the same for
 * every n. So the rest, which is the costly part, serves every law of one shape. */
#include "numeric/poisson_tweedie/pt_kernels.h"

#include "numeric/poisson_tweedie/kernels/pt_gamma.h"
#include "numeric/poisson_tweedie/kernels/pt_sums.h"

/* Terms this far below the largest, in log, are dropped. */
static const double negligible = 21;
/* Ratios of terms are kept to within e^700, and serve while the pull has moved by less than this.
 */
static const double most_pull = 250;

/* The log of a term less n x pull, and its derivatives in the shape. */
typedef struct {
    lanes value, a, aa;
    lanes ratio; /* of the next term to this one, at the series' first pull */
} term;

/* The terms of one vector of counts: entries `first` up to but not including `end` are filled. */
typedef struct {
    lanes k, log_k;
    lanes constant; /* the part of log p(k) that depends on k alone */
    size_t first, end;
    size_t start; /* where the last sum peaked */
    term terms[PT_MOST_CLUSTERS];
} term_row;

_Static_assert(sizeof(term_row) <= LANES * PT_COMB_BYTES && LANES <= PT_WIDEST_VECTOR,
               "a comb has room for its rows");

typedef struct {
    double size;        /* of one cluster */
    double rate;        /* of clusters */
    double log_stretch; /* log(1 + scale) */
    double pull;
    double first_pull;     /* with which the rows were begun */
    double stride;         /* e^(pull - first_pull) */
    double c, rest, log_c; /* scale/(1 + scale), 1 - c and log c */
    pt_cluster_table *clusters;
    size_t start; /* where the terms of the last counts peaked */
    /* Sums over counts. Derivatives in s are held as those in the pull. */
    lane_jet sums;
    lanes weight, count;
} series;

static series series_of(pt_law law, pt_cluster_table *clusters)
{
    const double size = -law.shape;
    const double rate = law.mean / (law.scale * size);
    const double rest = 1 / (1 + law.scale);
    const double log_stretch = log1p(law.scale);
    const double pull = log(rate) - size * log_stretch;
    return (series){.size = size,
                    .rate = rate,
                    .log_stretch = log_stretch,
                    .pull = pull,
                    .first_pull = pull,
                    .stride = 1,
                    .c = law.scale * rest,
                    .rest = rest,
                    .log_c = -log1p(1 / law.scale),
                    .clusters = clusters};
}

static void extend_clusters(pt_cluster_table *table, double cluster_size)
{
    const lanes n = lanes_count_from((double)table->filled + 1);
    const lanes size = cluster_size * n;
    const lanes r = 1 / size;
    const lanes log_size = finite_log(size);
    const stirling_error error = stirling_error_of(size);
    /* -log(n!) - lgamma(size) - size, and the derivatives of lgamma(size). */
    lanes_store(table->log_term + table->filled, n * (1 - finite_log(n)) - log_factorial_excess(n) -
                                                     (size - 0.5) * log_size - 0.5 * log(2 * M_PI) -
                                                     error.value);
    lanes_store(table->digamma + table->filled, log_size - 0.5 * r + error.slope);
    lanes_store(table->trigamma + table->filled, r * (1 + 0.5 * r) + error.bend);
    table->filled += LANES;
}

static void fill_term(const series *sum, term_row *row, size_t entry)
{
    pt_cluster_table *table = sum->clusters;
    while (table->filled <= entry) {
        extend_clusters(table, sum->size);
    }
    const double n = (double)(int)(entry + 1);
    const double size = sum->size * n;
    const lanes total = row->k + size;
    const lanes r = 1 / total;
    /* lgamma(k + size) - lgamma(k), arranged so that nothing cancels at huge k. */
    const lanes log_ratio = finite_log_ratio(total, row->k, lanes_fill(size));
    row->terms[entry] =
        (term){.value = table->log_term[entry] + (total - 0.5) * log_ratio + size * row->log_k +
                        log_gamma_remainder(r),
               .a = n * (table->digamma[entry] - row->log_k - log_ratio - digamma_remainder(r)),
               .aa = n * n * (trigamma_series(r) - table->trigamma[entry])};
}

static void begin_row(const series *sum, lanes k, term_row *row)
{
    row->k = k;
    row->log_k = finite_log(k);
    row->constant = -row->log_k - stirling_error_of(k).value;
    row->first = row->end = row->start = sum->start;
}

static inline lanes log_term(const series *sum, const term_row *row, size_t entry)
{
    return row->terms[entry].value + sum->pull * (double)(int)(entry + 1);
}

/* The entries that matter to some lane, and each lane's largest log term. */
typedef struct {
    size_t first, end;
    lanes peak;
} window;

static inline window find_window(const series *sum, term_row *row)
{
    window found = {row->start, row->start, lanes_fill(-HUGE_VAL)};
    for (; found.end < PT_MOST_CLUSTERS; found.end++) {
        if (found.end == row->end) {
            fill_term(sum, row, row->end++);
        }
        const lanes next = log_term(sum, row, found.end);
        if (!lanes_any(next > found.peak - negligible)) {
            break;
        }
        found.peak = lanes_max(found.peak, next);
    }
    for (; found.first > 0; found.first--) {
        if (found.first == row->first) {
            fill_term(sum, row, --row->first);
        }
        const lanes next = log_term(sum, row, found.first - 1);
        if (!lanes_any(next > found.peak - negligible)) {
            break;
        }
        found.peak = lanes_max(found.peak, next);
    }
    return found;
}

static void find_ratios(const series *sum, term_row *row, size_t first, size_t end)
{
    for (term *at = row->terms + first; at < row->terms + end; at++) {
        at->ratio = finite_exp(at[1].value - at->value + sum->first_pull);
    }
}

static void add_row(series *sum, term_row *row, lanes weights)
{
    const size_t known_first = row->first;
    const size_t known_end = row->end;
    const window range = find_window(sum, row);
    find_ratios(sum, row, row->first, known_first);
    find_ratios(sum, row, known_end > known_first ? known_end - 1 : known_first, row->end - 1);

    /* Each term follows from the last, unless the lanes lie so far apart that it could underflow.
     */
    const lanes first_gap = log_term(sum, row, range.first) - range.peak;
    const bool follows =
        !lanes_any(first_gap < -400) && fabs(sum->pull - sum->first_pull) < most_pull;
    const double shared_a = 1 / sum->size + sum->log_stretch;
    lane_jet f = {0};
    lanes share = finite_exp(first_gap);
    double n = (double)(int)range.first;
    for (size_t entry = range.first; entry < range.end; entry++) {
        const term *at = &row->terms[entry];
        n++;
        if (!follows) {
            share = finite_exp(lanes_max(at->value + n * sum->pull - range.peak, lanes_fill(-100)));
        }
        const lanes by_a = at->a + n * shared_a;
        const lanes share_n = share * n;
        f.value += share;
        f.s += share_n;
        f.a += share * by_a;
        f.ss += share_n * n;
        f.sa += share_n * by_a;
        f.aa += share * (by_a * by_a + at->aa);
        share = lanes_max(share * (at->ratio * sum->stride), lanes_fill(1e-200));
    }
    add_logs(&sum->sums, weights, range.peak - sum->rate + row->k * sum->log_c + row->constant, &f);
    sum->weight += weights;
    sum->count += weights * row->k;
    row->start = sum->start = (range.first + range.end) / 2;
}

static void add_series(const series *sum, pt_jet *total)
{
    pt_jet f = {0};
    add_lanes(&f, &sum->sums);
    const double clusters = f.s;
    const double expected = lanes_sum(sum->weight) * sum->rate;
    const double count = lanes_sum(sum->count);
    const double size = sum->size;
    const double pull_s = -1 - size * sum->c;
    total->value += f.value;
    total->s += pull_s * clusters + expected + count * sum->rest;
    total->a += f.a - expected / size;
    total->ss += pull_s * pull_s * f.ss - (size * clusters + count) * sum->c * sum->rest - expected;
    total->sa += pull_s * f.sa + clusters * sum->c + expected / size;
    total->aa += f.aa + (clusters - 2 * expected) / (size * size);
}

void KERNEL(pt_series)(pt_law law, pt_sample sample, pt_jet *total)
{
    pt_cluster_table clusters;
    clusters.filled = 0;
    series sum = series_of(law, &clusters);
    term_row row;
    for (size_t i = 0; i < sample.size; i += LANES) {
        begin_row(&sum, counts_from(sample, i), &row);
        add_row(&sum, &row, weights_from(sample, i));
    }
    add_series(&sum, total);
}

size_t KERNEL(pt_comb_series)(pt_law law, pt_sample sample, double limit, pt_comb *comb,
                              pt_jet *total)
{
    series sum = series_of(law, &comb->clusters);
    if (comb->begun == 0) {
        comb->first_pull = sum.pull;
    }
    sum.first_pull = comb->first_pull;
    sum.stride = exp(fmin(fmax(sum.pull - sum.first_pull, -most_pull), most_pull));
    term_row *row = comb->rows;
    size_t taken = 0;
    for (; taken < sample.size && taken < comb->capacity; taken += LANES, row++) {
        const lanes k = counts_from(sample, taken);
        if (lanes_any(k > limit)) {
            break;
        }
        if (taken == comb->begun) {
            begin_row(&sum, k, row);
            comb->begun += LANES;
        }
        add_row(&sum, row, weights_from(sample, taken));
    }
    add_series(&sum, total);
    return taken < sample.size ? taken : sample.size;
}
