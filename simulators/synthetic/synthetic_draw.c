/* Each gene has its own streams, so threads can share the genes in any way. */
#include "simulators/synthetic/synthetic.h"
#include "simulators/synthetic/synthetic_model.h"

#include "base/parallel.h"
#include "base/stream.h"
#include "numeric/distributions/draw.h"
#include "numeric/order.h"

#include <gsl/gsl_randist.h>
#include <stdatomic.h>

typedef struct {
    int direction; /* 1 up, -1 down, 0 null */
    bool is_candidate;
} gene_role;

typedef struct {
    const synthetic_model *model;
    digest key;
    const double *library_factors;
    const gene_role *roles;
    sample_draws samples;
    cell_draws *cells; /* may be NULL */
    dataset *drawn;
    atomic_bool overflowed;
} draw_job;

/* Groups restart one stream, so those with one distribution get one value. */
static double draw_parameter(const stream *start, per_group law, size_t group, double otherwise)
{
    if (!law) {
        return otherwise;
    }
    stream source;
    return distribution_draw(&law[group], stream_copy(&source, start));
}

static size_t pick_real_gene(const synthetic_model *model, gene_role role, gsl_rng *random)
{
    const real_genes *real = model->real;
    if (model->candidates == 0) {
        return draw_index(random, real->count);
    }
    const size_t first = role.is_candidate ? model->first_candidate : 0;
    const size_t end = role.is_candidate ? real->count : model->first_candidate;
    return model->real_order[first + draw_index(random, end - first)];
}

static gene_change draw_change(const synthetic_model *model, gene_role role, gsl_rng *random)
{
    const law_spec *spec = &model->laws;
    if (role.direction == 0) {
        return (gene_change){.fold_change = 1};
    }
    const size_t group = 1 + draw_index(random, model->layout.groups - 1);
    const double fold_change = spec->own.draw_law
                                   ? spec->own.draw_fold_change(spec->own.context, random)
                                   : distribution_draw(&model->fold_change, random);
    return (gene_change){group, pow(fold_change, role.direction)};
}

static void draw_laws(const draw_job *job, size_t gene, gsl_rng *random, gene_law *laws)
{
    const synthetic_model *model = job->model;
    const law_spec *spec = &model->laws;
    const gene_role role = job->roles[gene];
    gene_law real = spec->own.draw_law ? spec->own.draw_law(spec->own.context, random)
                                       : (gene_law){.dispersion = 1};
    double real_change = 1;
    size_t real_row = 0;
    if (model->real) {
        const size_t picked = pick_real_gene(model, role, random);
        real = real_genes_draw(model->real, picked, random);
        real_change =
            model->real_changes ? exp2(real_effects_draw(model->real_changes, picked, random)) : 1;
        real_row = model->real->rows[picked];
        real = model->cells ? cell_model_real_law(model->cells, model->real, picked, real) : real;
        real.phi = spec->dispersion ? 0 : real.phi;
    }
    stream means;
    stream dispersions;
    stream shapes;
    stream_open(&means, job->key, "mean", gene);
    stream_open(&dispersions, job->key, "dispersion", gene);
    stream_open(&shapes, job->key, "shape", gene);
    if (spec->preset) {
        real.mean = draw_parameter(&means, spec->mean, 0, preset_draw_mean(spec->preset, random));
        real.phi = spec->dispersion ? 0 : preset_draw_phi(spec->preset, real.mean, random);
    }
    for (size_t group = 0; group < model->layout.groups; group++) {
        laws[group] = (gene_law){
            .mean = draw_parameter(&means, spec->mean, group, real.mean),
            .dispersion = draw_parameter(&dispersions, spec->dispersion, group, real.dispersion),
            .phi = draw_parameter(&dispersions, spec->phi, group, real.phi),
            .shape = draw_parameter(&shapes, spec->shape, group, real.shape)};
        laws[group].phi *= model->noise_ratios ? model->noise_ratios[group] : 1;
    }
    if (real_change != 1) {
        /* The real mean is that of both conditions. */
        laws[0].mean *= 2 / (1 + real_change);
        laws[1].mean = laws[0].mean * real_change;
    }
    if (spec->phi_ratio) {
        laws[0].phi *= spec->phi_ratio->number;
        laws[0].dispersion = 1 + (laws[0].dispersion - 1) * spec->phi_ratio->number;
    }
    gene_change change = draw_change(model, role, random);
    if (job->cells) {
        cell_draws_set_gene(job->cells, gene, real_row, laws[0].mean, change);
        change.fold_change = cell_model_change(model->cells, change.fold_change);
    }
    laws[change.group].mean *= change.fold_change;
}

/* Soneson 2014 (compcodeR). */
static double maybe_outlier(const synthetic_model *model, gsl_rng *random, double count)
{
    if (model->outliers_high + model->outliers_low == 0) {
        return count;
    }
    const double chance = gsl_rng_uniform(random);
    if (chance >= model->outliers_high + model->outliers_low) {
        return count;
    }
    const double factor = gsl_ran_flat(random, 5, 10);
    return round(chance < model->outliers_high ? count * factor : count / factor);
}

static void draw_genes(void *context, size_t begin, size_t end)
{
    draw_job *job = context;
    const synthetic_model *model = job->model;
    const group_layout *layout = &model->layout;
    const sample_factor *blocks = &model->effects.structure.blocks;
    arena scratch = {0};
    const gene_effects effects = effects_new(&scratch, &model->effects);
    double *block_effects = NEW(&scratch, double, layout->samples);
    double *log2_means = NEW(&scratch, double, layout->samples);
    size_t *columns = NEW(&scratch, size_t, layout->samples);
    gene_law *laws = NEW(&scratch, gene_law, layout->groups);
    double *coefficients = NEW(&scratch, double, model->tested.columns);
    for (size_t gene = begin; gene < end; gene++) {
        stream source;
        gsl_rng *random = stream_open(&source, job->key, "counts", gene);
        draw_laws(job, gene, random, laws);
        if (effects_exist(&model->effects)) {
            effects_draw_gene(&job->samples, gene, effects);
        }
        double *counts = counts_row(&job->drawn->counts, gene);
        for (size_t i = 0; i < layout->samples; i++) {
            columns[i] = i;
        }
        draw_without_replacement(random, columns, layout->samples,
                                 model->laws.groups_vary_by_gene ? layout->samples : 0);
        size_t blocks_drawn = 0;
        for (size_t i = 0; i < layout->samples; i++) {
            const gene_law *law = &laws[layout->group_of[i]];
            const size_t block = blocks->levels > 0 ? blocks->level_of[i] : 0;
            if (blocks->sd > 0 && block == blocks_drawn) {
                block_effects[blocks_drawn++] = gsl_ran_gaussian_ziggurat(random, blocks->sd);
            }
            log2_means[i] = (model->effects.is_modelled.blocks ? block_effects[block] : 0) +
                            effects.modelled[i] +
                            (law->mean == laws[0].mean ? 0 : log2(law->mean / laws[0].mean));
            const gene_law of_sum =
                job->cells ? cell_draws_sum_law(job->cells, gene, i, *law) : *law;
            const double mean = of_sum.mean *
                                exp2(block_effects[block] + effects.total[columns[i]]) *
                                job->library_factors[columns[i]];
            const double dispersion = law->dispersion + of_sum.phi * mean;
            if (!(mean * dispersion < MOST_COUNT * MOST_COUNT / 1e3 && mean < MOST_COUNT / 1e2)) {
                job->overflowed = true;
                continue;
            }
            const double count =
                job->cells ? draw_sparse_gamma_poisson(random, mean, dispersion - 1)
                           : draw_poisson_tweedie(
                                 random, pt_law_from_dispersion(mean, dispersion, law->shape));
            counts[columns[i]] = maybe_outlier(model, random, count);
        }
        gene_truth *truth = &job->drawn->truth;
        if (truth->dispersion) {
            truth->dispersion[gene] = laws[0].phi;
        }
        truth->is_de[gene] =
            layout_true_effect(&model->tested, log2_means, coefficients, &truth->log2fc[gene]);
    }
    arena_free(&scratch);
}

static gene_role *draw_roles(arena *memory, const synthetic_model *model, size_t genes, digest key)
{
    size_t *order = all_positions(memory, genes);
    const size_t chosen = model->candidates > 0 ? model->candidates : model->de_genes;
    stream source;
    draw_without_replacement(stream_open(&source, key, "de genes", 0), order, genes, chosen);
    gene_role *roles = NEW(memory, gene_role, genes);
    for (size_t i = 0; i < model->candidates; i++) {
        roles[order[i]].is_candidate = true;
    }
    for (size_t i = 0; i < model->de_genes; i++) {
        roles[order[i]].direction = i < model->up_genes ? 1 : -1;
    }
    return roles;
}

static const char **name_genes(arena *memory, size_t genes)
{
    enum {
        ROOM = sizeof "gene" + 20
    };
    const char **names = NEW(memory, const char *, genes);
    char *chars = NEW(memory, char, genes *ROOM);
    for (size_t gene = 0; gene < genes; gene++) {
        names[gene] = chars + gene * ROOM;
        snprintf(chars + gene * ROOM, ROOM, "gene%zu", gene + 1);
    }
    return names;
}

static bool has_true_phi(const synthetic_model *model)
{
    const law_spec *laws = &model->laws;
    return (laws->phi || laws->own.draw_law || (laws->preset && !laws->dispersion)) &&
           !effects_add_noise(&model->effects) && !model->cells;
}

/* `picked` gets the real sample that each is like, where anything is taken from one. */
static double *draw_libraries(arena *memory, const synthetic_model *model, digest key,
                              size_t *picked)
{
    stream source;
    gsl_rng *random = stream_open(&source, key, "libraries", 0);
    double *factors = NEW(memory, double, model->layout.samples);
    for (size_t i = 0; i < model->layout.samples; i++) {
        if (model->real && (isnan(model->library_sd) || model->cells)) {
            picked[i] = draw_index(random, model->real->samples);
        }
        factors[i] = model->real && isnan(model->library_sd)
                         ? model->real->size_factors[picked[i]]
                         : exp2(gsl_ran_gaussian_ziggurat(random, model->library_sd));
        factors[i] *= model->depth;
    }
    return factors;
}

status synthetic_generate(arena *memory, const simulation *prepared, digest key, dataset *drawn,
                          problem *why)
{
    const synthetic_model *model = prepared->state;
    const count_table shape = {.genes = prepared->genes,
                               .samples = model->layout.samples,
                               .gene_names = name_genes(memory, prepared->genes),
                               .sample_names = model->layout.sample_names};
    *drawn = (dataset){.counts = counts_like(memory, &shape),
                       .truth = truth_all_null(memory, shape.genes)};
    if (has_true_phi(model)) {
        drawn->truth.dispersion = NEW(memory, double, shape.genes);
    }
    size_t *picked = NEW(memory, size_t, shape.samples);
    double *library_factors = draw_libraries(memory, model, key, picked);
    const digest gene_key = simulation_gene_key(prepared, key);
    draw_job job = {.model = model,
                    .key = gene_key,
                    .library_factors = library_factors,
                    .roles = draw_roles(memory, model, shape.genes, gene_key),
                    .samples = effects_draw_samples(memory, &model->effects, key),
                    .drawn = drawn};
    job.samples.key = gene_key;
    if (model->cells) {
        job.cells = cell_draws_new(memory, model->cells, prepared, &model->layout, model->real,
                                   picked, key, library_factors);
        drawn->cells = cell_draws_dealer(job.cells, &drawn->counts);
    }
    parallel_for(shape.genes, draw_genes, &job);
    if (job.overflowed) {
        return BAD_INPUT(why, NOWHERE,
                         "a gene's mean or dispersion allows counts above %g; "
                         "lognormal() takes the mean and sd of the log",
                         MOST_COUNT);
    }
    return STATUS_OK;
}
