#include "stats/normalize/cqn.h"

#include "base/parallel.h"
#include "numeric/distributions/special.h"
#include "numeric/fitting/cholesky.h"
#include "numeric/fitting/median_regression.h"
#include "numeric/fitting/normal_mixture.h"
#include "numeric/order.h"
#include "numeric/smoothing/natural_spline.h"

/* The curves and the common distribution are learnt from the "well-measured" genes. */
static const double well_measured_mean = 50;
static const size_t least_well_measured = 50;
/* Below and above these quantiles of the well-measured genes there is too little data to map by. */
static const double lower_tail = 1e-4;
static const double upper_tail = 0.95;

static bool same_annotation(const gene_annotation *first, const gene_annotation *second)
{
    return first == second;
}

DEFINE_SHARED_WORK(selections, const gene_annotation *, same_annotation, annotated_genes);

status cqn_select_genes(workspace *whole, annotated_genes *selected, problem *why)
{
    const annotated_genes *kept = selections_find(whole, whole->annotation);
    if (kept) {
        *selected = *kept;
        return STATUS_OK;
    }
    arena *memory = whole->memory;
    size_t *positions = NEW(memory, size_t, whole->counts.genes);
    size_t count = 0;
    for (size_t gene = 0; gene < whole->counts.genes; gene++) {
        if (annotation_find(whole->annotation, whole->counts.gene_names[gene])) {
            positions[count++] = gene;
        }
    }
    if (count == 0) {
        return BAD_INPUT(why, IN_FILE(whole->annotation->table.path),
                         "it has a length and a GC content for none of the genes, such as '%s'",
                         whole->counts.gene_names[0]);
    }
    workspace *part = NEW(memory, workspace, 1);
    *part = (workspace){.memory = memory,
                        .counts = counts_select_genes(memory, &whole->counts, positions, count),
                        .totals = workspace_totals(whole),
                        .samples = whole->samples,
                        .model = whole->model,
                        .clock = whole->clock,
                        .annotation = whole->annotation};
    *selected = (annotated_genes){part, positions};
    selections_keep(whole, whole->annotation, COPY(memory, annotated_genes, selected, 1));
    return STATUS_OK;
}

typedef struct {
    const count_table *counts;
    const size_t *well_measured;
    size_t well_count;
    size_t columns;
    double *basis;      /* genes x columns */
    double *well_basis; /* the same for the well-measured genes */
    size_t typical_gene;
    double *typical_fits;     /* by sample */
    double *residuals;        /* samples x genes */
    double *sorted_residuals; /* samples x well-measured genes */
    double *target;           /* the common quantiles */
    normal_mixture mixture;
} normalizer;

/* Appends a spline of one trait to the basis, level beyond the well-measured genes' range. */
static void add_trait(arena *memory, const double *trait, size_t room, normalizer *state)
{
    const size_t count = state->well_count;
    double *sorted = NEW(memory, double, count);
    gather_numbers(trait, state->well_measured, count, sorted);
    sort_numbers(sorted, count);
    const double shares[] = {0, 0.025, 0.25, 0.5, 0.75, 0.975, 1};
    const double nudges[] = {0, 0.01, 0, 0, 0, -0.01, 0};
    double knots[COUNT_OF(shares)];
    for (size_t i = 0; i < COUNT_OF(shares); i++) {
        knots[i] = fmin(fmax(quantile_of_sorted(sorted, count, shares[i]) + nudges[i], sorted[0]),
                        sorted[count - 1]);
    }
    const natural_spline spline = natural_spline_on(knots, COUNT_OF(knots));
    for (size_t gene = 0; gene < state->counts->genes; gene++) {
        double basis[MOST_KNOTS];
        natural_spline_basis(&spline, fmin(fmax(trait[gene], sorted[0]), sorted[count - 1]), basis);
        state->basis[gene * room] = 1;
        for (size_t j = 1; j < spline.size; j++) {
            state->basis[gene * room + state->columns + j - 1] = basis[j];
        }
    }
    state->columns += spline.size - 1;
}

/* Packs the basis, and makes it orthonormal on the well-measured genes, which the regression needs
 * to be accurate. */
static void condition_basis(arena *memory, size_t room, normalizer *state)
{
    const size_t columns = state->columns;
    double *packed = NEW(memory, double, state->counts->genes *columns);
    for (size_t i = 0; i < state->counts->genes * columns; i++) {
        packed[i] = state->basis[i / columns * room + i % columns];
    }
    double *is_well_measured = NEW(memory, double, state->counts->genes);
    for (size_t i = 0; i < state->well_count; i++) {
        is_well_measured[state->well_measured[i]] = 1;
    }
    double *gram = NEW(memory, double, columns *columns);
    gram_matrix(packed, is_well_measured, state->counts->genes, columns, gram);
    cholesky_factor(gram, columns);
    for (size_t gene = 0; gene < state->counts->genes; gene++) {
        cholesky_forward(gram, columns, packed + gene * columns);
    }
    state->basis = packed;
    state->well_basis = NEW(memory, double, state->well_count *columns);
    for (size_t i = 0; i < state->well_count * columns; i++) {
        state->well_basis[i] = packed[state->well_measured[i / columns] * columns + i % columns];
    }
}

static void describe_genes(arena *memory, const gene_annotation *annotation, normalizer *state)
{
    const size_t genes = state->counts->genes;
    double *gc = NEW(memory, double, genes);
    double *log_length = NEW(memory, double, genes);
    for (size_t gene = 0; gene < genes; gene++) {
        const gene_traits *traits = annotation_find(annotation, state->counts->gene_names[gene]);
        gc[gene] = traits->gc;
        log_length[gene] = log2(traits->length / 1000);
    }
    const size_t room = 2 * (size_t)MOST_KNOTS;
    state->basis = NEW(memory, double, genes *room);
    state->columns = 1;
    add_trait(memory, gc, room, state);
    add_trait(memory, log_length, room, state);
    condition_basis(memory, room, state);

    /* The gene of median GC content sets the overall level. Length breaks ties. */
    double *keys = NEW(memory, double, state->well_count);
    for (size_t i = 0; i < state->well_count; i++) {
        keys[i] = gc[state->well_measured[i]] + 1e-12 * log_length[state->well_measured[i]];
    }
    const size_t *by_gc = order_of(memory, keys, state->well_count);
    state->typical_gene = state->well_measured[by_gc[state->well_count / 2 - 1]];
}

static void regress_samples(void *context, size_t begin, size_t end)
{
    const normalizer *state = context;
    const size_t genes = state->counts->genes;
    for (size_t sample = begin; sample < end; sample++) {
        double *residuals = state->residuals + sample * genes;
        double *well = state->sorted_residuals + sample * state->well_count;
        for (size_t gene = 0; gene < genes; gene++) {
            residuals[gene]++;
        }
        take_logs(residuals, genes);
        for (size_t gene = 0; gene < genes; gene++) {
            residuals[gene] *= M_LOG2E;
        }
        gather_numbers(residuals, state->well_measured, state->well_count, well);
        double coefficients[2 * MOST_KNOTS];
        median_regression(state->well_basis, well, state->well_count, state->columns, coefficients);
        state->typical_fits[sample] =
            dot(state->basis + state->typical_gene * state->columns, coefficients, state->columns);
        for (size_t gene = 0; gene < genes; gene++) {
            residuals[gene] -=
                dot(state->basis + gene * state->columns, coefficients, state->columns);
            /* The curve passes through some genes, and rounding must not rank those. */
            residuals[gene] = fabs(residuals[gene]) < 1e-6 ? 0 : residuals[gene];
        }
        gather_numbers(residuals, state->well_measured, state->well_count, well);
        sort_numbers(well, state->well_count);
    }
}

/* The samples' median quantiles, smoothed nine tenths of the way to a normal mixture. */
static void find_target(arena *memory, normalizer *state)
{
    const size_t count = state->well_count;
    const size_t samples = state->counts->samples;
    state->target = NEW(memory, double, count);
    double *across = NEW(memory, double, samples);
    for (size_t i = 0; i < count; i++) {
        for (size_t sample = 0; sample < samples; sample++) {
            across[sample] = state->sorted_residuals[sample * count + i];
        }
        state->target[i] = quantile_of(across, samples, 0.5);
    }
    state->mixture = normal_mixture_fit(state->target, count);
    for (size_t i = 0; i < count; i++) {
        const double smooth = normal_mixture_quantile(
            &state->mixture, ((double)i + 0.5) / (double)count, state->target[i]);
        state->target[i] = 0.1 * state->target[i] + 0.9 * smooth;
    }
}

static void map_sample(arena *memory, const normalizer *state, size_t sample)
{
    const size_t genes = state->counts->genes;
    const size_t count = state->well_count;
    double *residuals = state->residuals + sample * genes;
    const double *well = state->sorted_residuals + sample * count;
    const double low_shift = quantile_of_sorted(state->target, count, lower_tail) -
                             quantile_of_sorted(well, count, lower_tail);
    const size_t *order = order_of(memory, residuals, genes);
    size_t next = 0;
    for (size_t reached = 0; next < genes; next++) {
        double *residual = &residuals[order[next]];
        while (reached < count && well[reached] <= *residual) {
            reached++;
        }
        const double share = (double)reached / (double)count;
        if (share > upper_tail) {
            break;
        }
        *residual = share < lower_tail ? *residual + low_shift
                                       : quantile_of_sorted(state->target, count, share);
    }
    /* The upper tail is spread evenly over the mixture's, with ties at their mean rank. */
    double mapped = 0;
    for (size_t begin = next, end = next; begin < genes; begin = end) {
        while (end < genes && residuals[order[end]] == residuals[order[begin]]) {
            end++;
        }
        const double rank = 0.5 * (double)(begin + end + 1) - (double)next;
        mapped = normal_mixture_quantile(
            &state->mixture, upper_tail + (1 - upper_tail) * rank / (double)(genes - next + 1),
            mapped);
        for (size_t i = begin; i < end; i++) {
            residuals[order[i]] = mapped;
        }
    }
}

static void map_samples(void *context, size_t begin, size_t end)
{
    for (size_t sample = begin; sample < end; sample++) {
        arena scratch = {0};
        map_sample(&scratch, context, sample);
        arena_free(&scratch);
    }
}

static status normalize(arena *scratch, const workspace *shared, const double *totals,
                        double *sizes, problem *why)
{
    const count_table *counts = &shared->counts;
    size_t *well_measured = NEW(scratch, size_t, counts->genes);
    normalizer state = {.counts = counts, .well_measured = well_measured};
    for (size_t gene = 0; gene < counts->genes; gene++) {
        if (mean_of(counts_row(counts, gene), counts->samples) > well_measured_mean) {
            well_measured[state.well_count++] = gene;
        }
    }
    if (state.well_count < least_well_measured) {
        return BAD_INPUT(
            why, NOWHERE,
            "cqn needs %zu annotated genes with a mean count above %g, but there are %zu",
            least_well_measured, well_measured_mean, state.well_count);
    }
    describe_genes(scratch, shared->annotation, &state);
    state.typical_fits = NEW(scratch, double, counts->samples);
    state.residuals = NEW_UNSET(scratch, double, counts->samples * counts->genes);
    state.sorted_residuals = NEW_UNSET(scratch, double, counts->samples *state.well_count);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        for (size_t sample = 0; sample < counts->samples; sample++) {
            state.residuals[sample * counts->genes + gene] = counts_row(counts, gene)[sample];
        }
    }
    parallel_for(counts->samples, regress_samples, &state);
    find_target(scratch, &state);
    parallel_for(counts->samples, map_samples, &state);

    for (size_t sample = 0; sample < counts->samples; sample++) {
        state.typical_fits[sample] -= log2(totals[sample]);
    }
    const double level = quantile_of(state.typical_fits, counts->samples, 0.5);
    for (size_t gene = 0; gene < counts->genes; gene++) {
        double *own = sizes + gene * counts->samples;
        for (size_t sample = 0; sample < counts->samples; sample++) {
            own[sample] = -M_LN2 * (state.residuals[sample * counts->genes + gene] + level);
        }
        take_exponentials(own, counts->samples);
        for (size_t sample = 0; sample < counts->samples; sample++) {
            own[sample] *= counts_row(counts, gene)[sample] + 1;
        }
    }
    return STATUS_OK;
}

status cqn_library_sizes(const workspace *shared, const double *totals, double **sizes,
                         problem *why)
{
    arena scratch = {0};
    *sizes = NEW_UNSET(shared->memory, double, shared->counts.genes * shared->counts.samples);
    const status outcome = normalize(&scratch, shared, totals, *sizes, why);
    arena_free(&scratch);
    return outcome;
}
