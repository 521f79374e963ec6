#include "simulators/cells/cell_model.h"

#include "base/stream.h"
#include "numeric/distributions/special.h"
#include "numeric/order.h"
#include "plugin/each_type.h"
#include "simulators/cells/cell_fit.h"
#include "simulators/cells/read_dealing.h"
#include "simulators/cells/real_cells.h"

#include <gsl/gsl_randist.h>

enum {
    USUAL_CELLS = 200,
    /* A sample's cells take these quantiles of their law in turn, so that a sum over any number of
     * them takes no longer than one over these. The stride is near the golden section. */
    SIZES = 233,
    SIZE_STRIDE = 89
};

struct cell_model {
    const cell_fit *real; /* one of these two is NULL */
    const preset *summary;
    double real_cells;         /* in a sample, on average */
    double *real_pair_chances; /* by sample: that two reads of a Poisson gene lie in one cell */
    bool has_real_libraries;
    const distribution *phi; /* NULL unless it is given */
    double cells_sd;         /* NaN takes the real samples' numbers */
    double total_sd;
    double changed_share;
    double sizes[SIZES]; /* with a mean of 1 */
};

static status read_share(const options *given, const char *type, double *share, problem *why)
{
    const value *types = options_get(given, "types")->written;
    double all = 0;
    double own = 0;
    for (size_t i = 0; types && i < types->count; i++) {
        const value *written = types->entries[i].item;
        double proportion = 0;
        if (!text_to_number(written->text, &proportion) || !(proportion > 0 && proportion <= 1e9)) {
            return BAD_INPUT(why, written->at, "a type's proportion must be above 0, not '%s'",
                             written->text);
        }
        all += proportion;
        own += text_equal(types->entries[i].key->text, type) ? proportion : 0;
    }
    *share = all > 0 ? own / all : 1;
    return STATUS_OK;
}

status cell_model_census(arena *memory, const options *given, input_cache *inputs,
                         bool are_together, cell_census *found, problem *why)
{
    TRY(options_refuse_both(given, "types", "counts", why));
    if (options_get(given, "counts")->given) {
        return real_cells_census(memory, given, inputs, are_together, found, why);
    }
    const value *types = options_get(given, "types")->written;
    *found = (cell_census){.usual_cells = USUAL_CELLS};
    for (size_t i = 0; types && i < types->count; i++) {
        APPEND(memory, const char *, found->names, found->count, types->entries[i].key->text);
    }
    return cell_types_choose(memory, given, found, why);
}

static status count_cells(arena *memory, const options *given, input_cache *inputs,
                          const study *real, cell_facts *facts, problem *why)
{
    const double wanted = options_number(given, "cells_per_sample");
    if (real) {
        *facts = real_cells_facts(real, wanted);
        facts->real = real->cells.type->kept;
        facts->real_genes = real->counts.genes;
        return STATUS_OK;
    }
    const option *one = options_find(given, one_type_option.name);
    cell_census types;
    TRY(cell_model_census(memory, given, inputs, true, &types, why));
    *facts = (cell_facts){.all = wanted > 0 ? wanted : (double)USUAL_CELLS,
                          .usual = USUAL_CELLS,
                          .type = one               ? one->text
                                  : types.count > 0 ? *types.names
                                                    : NULL};
    TRY(read_share(given, facts->type, &facts->of_type, why));
    facts->of_type *= facts->all;
    return STATUS_OK;
}

static void set_sizes(cell_model *model)
{
    for (size_t i = 0; i < SIZES; i++) {
        const double share = ((double)(i * SIZE_STRIDE % SIZES) + 0.5) / (double)SIZES;
        model->sizes[i] = exp2(model->total_sd * normal_quantile(share));
    }
    const double mean = mean_of(model->sizes, SIZES);
    for (size_t i = 0; i < SIZES; i++) {
        model->sizes[i] /= mean;
    }
}

static double given_or(const options *given, const char *name, double otherwise)
{
    return options_get(given, name)->given ? options_number(given, name) : otherwise;
}

status cell_model_prepare(arena *memory, const options *given, input_cache *inputs,
                          const study *real, const preset *summary, simulation *prepared,
                          const cell_model **model, problem *why)
{
    TRY(count_cells(memory, given, inputs, real, &prepared->cells, why));
    prepared->cells.are_dealt = true;
    const cell_fit *fit = real ? cell_fit_of(real, inputs) : NULL;
    cell_model *made = NEW(memory, cell_model, 1);
    *made = (cell_model){
        .real = fit,
        .summary = summary,
        .has_real_libraries = fit && !options_get(given, "library_sd")->given,
        .cells_sd = given_or(given, "cells_sd", fit ? NOT_AVAILABLE : summary->cells_sd),
        .total_sd = given_or(given, "total_sd", fit ? fit->total_sd : summary->total_sd),
        .changed_share = options_number(given, "changed_share")};
    *model = made;
    set_sizes(made);
    if (fit) {
        made->real_cells = mean_of(fit->cells, real->counts.samples);
        made->real_pair_chances = NEW(memory, double, real->counts.samples);
        for (size_t i = 0; i < real->counts.samples; i++) {
            made->real_pair_chances[i] =
                fmin(exp(pow(M_LN2 * fit->total_sd, 2)) / fit->cells[i], 1);
        }
    }
    const value *phi = options_get(given, "cell_phi")->written;
    distribution *law = phi ? NEW(memory, distribution, 1) : NULL;
    made->phi = law;
    double number = 1;
    if (phi && text_to_number(phi->text, &number) && number == 0) {
        return STATUS_OK;
    }
    return phi ? distribution_parse(memory, phi, (parameter_range){"cell_phi", 0, HUGE_VAL}, law,
                                    why)
               : STATUS_OK;
}

const char *cell_model_account(arena *memory, const options *given, const cell_model *model)
{
    const char *source = model->real ? "as in the real cells" : "as in the preset";
    text words = text_start(memory);
    text_add_format(&words, " Each sample was the sum of single cells, %s on average%s, ",
                    options_get(given, "cells_per_sample")->given ? "{cells_per_sample}"
                    : model->real                                 ? "as many as in the real ones"
                                                                  : "200",
                    options_get(given, "types")->given ? " (in the proportions {types})" : "");
    text_add_format(&words, "and their number varied %s. ",
                    options_get(given, "cells_sd")->given
                        ? "with a log2 standard deviation of {cells_sd}"
                        : source);
    text_add_format(&words,
                    "A gene's mean was that in one cell, and its dispersion that between samples; "
                    "among a sample's cells its dispersion was %s. The cells' sizes varied %s.",
                    model->phi ? "{cell_phi}" : source,
                    options_get(given, "total_sd")->given
                        ? "with a log2 standard deviation of {total_sd}"
                        : source);
    if (model->changed_share < 1) {
        text_add(&words, " Genes changed only in {changed_share%} of a sample's cells.");
    }
    return words.chars;
}

double cell_model_change(const cell_model *model, double fold_change)
{
    return 1 + model->changed_share * (fold_change - 1);
}

/* The cells add to a sum's phi theirs times the chance that two of its reads lie in one cell. Each
 * sample counts in that as it did in the fit. */
gene_law cell_model_real_law(const cell_model *model, const real_genes *fitted, size_t gene,
                             gene_law of_sums)
{
    double chance = 0;
    double weights = 0;
    for (size_t i = 0; i < fitted->samples; i++) {
        const double mean = of_sums.mean * fitted->size_factors[i];
        const double precision = mean / (1 + of_sums.phi * mean);
        chance += precision * precision * model->real_pair_chances[i];
        weights += precision * precision;
    }
    const double of_cells = model->real->dispersions[fitted->rows[gene]] * chance / weights;
    of_sums.mean *= mean_of(fitted->size_factors, fitted->samples) / model->real_cells;
    of_sums.phi = fmax(of_sums.phi - of_cells, 0) / (1 + of_cells);
    return of_sums;
}

typedef struct {
    double sum, squares;
} size_moments;

typedef struct {
    size_t cells;
    size_t changed; /* the first so many */
    size_t first_size;
    size_moments of_all, of_changed;
} sample_cells;

struct cell_draws {
    const cell_model *model;
    const group_layout *layout;
    digest key;
    sample_cells *samples;
    double *dispersions; /* by gene, as is the next */
    gene_change *changes;
    count_table sums;
};

static size_moments moments_of(const cell_model *model, size_t first_size, size_t cells)
{
    size_moments sums = {0};
    for (size_t i = 0; i < SIZES && i < cells; i++) {
        const double size = model->sizes[(first_size + i) % SIZES];
        const size_t repeats = (cells - i + SIZES - 1) / SIZES;
        sums.sum += (double)repeats * size;
        sums.squares += (double)repeats * size * size;
    }
    return sums;
}

static size_t round_at_random(gsl_rng *random, double number)
{
    return (size_t)(number + gsl_rng_uniform(random));
}

cell_draws *cell_draws_new(arena *memory, const cell_model *model, const simulation *prepared,
                           const group_layout *layout, const real_genes *fitted,
                           const size_t *picked, digest key, double *library_factors)
{
    cell_draws *made = NEW(memory, cell_draws, 1);
    *made = (cell_draws){.model = model,
                         .layout = layout,
                         .key = simulation_gene_key(prepared, key),
                         .samples = NEW(memory, sample_cells, layout->samples),
                         .dispersions = NEW(memory, double, prepared->genes),
                         .changes = NEW(memory, gene_change, prepared->genes)};
    stream of_samples;
    stream of_type;
    gsl_rng *shared = stream_open(&of_samples, key, "cells of samples", 0);
    gsl_rng *random = stream_open(&of_type, made->key, "cells of a type", 0);
    const double sd = M_LN2 * model->cells_sd;
    for (size_t i = 0; i < layout->samples; i++) {
        /* Half of the variance is the sample's yield, and half its share of this type. */
        const double score = (gsl_ran_ugaussian(shared) + gsl_ran_ugaussian(random)) / M_SQRT2;
        const double real = model->real ? model->real->cells[picked[i]] / model->real_cells : 1;
        const double expected =
            prepared->cells.of_type * (isnan(sd) ? real : exp(sd * (score - sd / 2)));
        sample_cells *own = &made->samples[i];
        own->cells = round_at_random(random, fmax(expected, 1));
        own->changed = round_at_random(random, model->changed_share * (double)own->cells);
        own->first_size = draw_index(random, SIZES);
        own->of_all = moments_of(model, own->first_size, own->cells);
        own->of_changed = moments_of(model, own->first_size, own->changed);
        /* A real library factor has the real number of cells in it already. */
        library_factors[i] *=
            own->of_all.sum /
            (model->has_real_libraries ? real * mean_of(fitted->size_factors, fitted->samples) : 1);
    }
    return made;
}

void cell_draws_set_gene(cell_draws *cells, size_t gene, size_t real_row, double mean,
                         gene_change change)
{
    const cell_model *model = cells->model;
    stream source;
    gsl_rng *random = stream_open(&source, cells->key, "cell dispersion", gene);
    if (model->phi) {
        cells->dispersions[gene] = distribution_draw(model->phi, random);
    } else if (model->real) {
        cells->dispersions[gene] = model->real->dispersions[real_row];
    } else {
        cells->dispersions[gene] = preset_draw_phi(model->summary->of_cells, mean, random);
    }
    cells->changes[gene] = change;
}

static favoured_cells changed_cells(const void *state, size_t gene, size_t sample)
{
    const cell_draws *cells = state;
    const gene_change change = cells->changes[gene];
    return change.fold_change != 1 && cells->layout->group_of[sample] == change.group
               ? (favoured_cells){cells->samples[sample].changed, change.fold_change}
               : (favoured_cells){0, 1};
}

gene_law cell_draws_sum_law(const cell_draws *cells, size_t gene, size_t sample, gene_law level)
{
    const sample_cells *own = &cells->samples[sample];
    const double factor = changed_cells(cells, gene, sample).factor;
    const double sum = own->of_all.sum + (factor - 1) * own->of_changed.sum;
    const double squares = own->of_all.squares + (factor * factor - 1) * own->of_changed.squares;
    level.mean *= sum / own->of_all.sum / cell_model_change(cells->model, factor);
    level.phi += (1 + level.phi) * cells->dispersions[gene] * squares / (sum * sum);
    return level;
}

static const cell_table *deal(arena *memory, const void *state)
{
    const cell_draws *cells = state;
    const size_t samples = cells->layout->samples;
    size_t *starts = NEW(memory, size_t, samples + 1);
    for (size_t i = 0; i < samples; i++) {
        starts[i + 1] = starts[i] + cells->samples[i].cells;
    }
    double *sizes = NEW(memory, double, starts[samples]);
    for (size_t i = 0; i < samples; i++) {
        for (size_t j = 0; j < cells->samples[i].cells; j++) {
            sizes[starts[i] + j] = cells->model->sizes[(cells->samples[i].first_size + j) % SIZES];
        }
    }
    return reads_deal(memory, &(read_deal){.sums = &cells->sums,
                                           .key = cells->key,
                                           .starts = starts,
                                           .sizes = sizes,
                                           .dispersions = cells->dispersions,
                                           .favoured = changed_cells,
                                           .state = cells});
}

cell_dealer cell_draws_dealer(cell_draws *cells, const count_table *sums)
{
    cells->sums = *sums;
    return (cell_dealer){deal, cells};
}
