#include "simulators/synthetic/synthetic_account.h"

/* The option's placeholder if it is given, and otherwise the value that it was left at. */
static const char *count_in_words(text *words, const options *given, const char *name, size_t count)
{
    return options_has_given(given, name) ? text_format(words->memory, "{%s}", name)
                                          : text_format(words->memory, "%zu", count);
}

static void add_source(text *words, const options *given, const synthetic_model *model)
{
    const law_spec *laws = &model->laws;
    text_add_format(
        words, "Counts of %s genes were drawn from %s distributions for groups of %s samples. ",
        model->real ? count_in_words(words, given, "genes",
                                     laws->default_genes ? laws->default_genes : model->real->count)
                    : "{genes}",
        laws->fits_shape || laws->shape ? "Poisson-Tweedie" : "negative binomial",
        layout_sizes_in_words(given));
    const char *within = options_has_given(given, "within") ? ", those with {within}" : "";
    if (model->real) {
        text_add_format(
            words,
            "The genes of {counts} (%zu samples%s) were fitted after TMM normalisation. "
            "A real gene's %s drawn from its empirical-Bayes posterior, under a "
            "prior with a trend in the mean.%s ",
            model->real->samples, within, laws->fits_shape ? "φ and shape were" : "φ was",
            model->table->account);
    } else if (options_has_given(given, "counts")) {
        text_add_format(words, "The genes' median counts came from the samples of {counts}%s. ",
                        within);
    }
    if (laws->groups_vary_by_gene) {
        text_add(words, "The samples were dealt to the groups anew for each gene. ");
    }
    if (laws->preset) {
        text_add(words, "The preset was {preset}, a summary of the means and dispersions in a "
                        "real table. ");
    }
}

static void add_laws(text *words, const synthetic_model *model)
{
    const law_spec *laws = &model->laws;
    const char *unset = laws->preset ? "drawn from the preset" : "those of a random real gene";
    const char *unset_one = laws->preset ? unset : "that of a random real gene";
    if (laws->account) {
        text_add(words, laws->account);
    } else if (!laws->mean && !laws->phi && !laws->dispersion) {
        text_add_format(words, "A gene's mean and dispersion were %s.", unset);
    } else {
        text_add_format(words, "A gene's mean count was %s. ", laws->mean ? "{mean}" : unset_one);
        if (laws->phi) {
            text_add(words, "Its dispersion φ was {phi}.");
        } else if (laws->dispersion) {
            text_add(words, "Its ratio of variance to mean was {dispersion}.");
        } else {
            text_add_format(words, "Its dispersion was %s.", unset_one);
        }
    }
    if (laws->phi_ratio) {
        text_add(words,
                 " In group A, the variance beyond the Poisson's was multiplied by {phi_ratio}.");
    }
    if (laws->shape) {
        text_add(words, " The shape was {shape}.");
    }
}

static void add_libraries(text *words, const options *given, const synthetic_model *model)
{
    if (isnan(model->library_sd)) {
        text_add(words, " Library sizes were drawn from the real ones.");
    } else if (!options_get(given, "library_sd")->text) {
        text_add(words, " Library sizes varied as much as in the preset's table.");
    } else if (model->library_sd > 0) {
        text_add(words, " Log2 library factors had a standard deviation of {library_sd}.");
    }
}

static void add_structure(text *words, const options *given, const sample_structure *structure)
{
    if (options_get(given, "subject_sd")->given) {
        text_add_format(
            words,
            " Each subject gave %s of a group's samples, and the subjects' log2 "
            "effects had a standard deviation of {subject_sd}.",
            count_in_words(words, given, "samples_per_subject", DEFAULT_SAMPLES_PER_SUBJECT));
    }
    if (structure->blocks.sd > 0) {
        text_add_format(words,
                        " Samples were matched across the groups in %sblocks, whose log2 effects "
                        "had a standard deviation of {block_sd}.",
                        options_get(given, "blocks")->given ? "{blocks} " : "");
    }
    if (structure->batches.levels > 0) {
        text_add_format(words,
                        " Samples lay in %s batches, whose log2 effects had a standard deviation "
                        "of {batch_sd}. %s was spread evenly over the batches.",
                        count_in_words(words, given, "batches", structure->batches.levels),
                        options_get(given, "confounding")->given
                            ? "A share of {confounding} of each group was confined to one batch, "
                              "and the rest"
                            : "Each group");
    }
    if (structure->covariate) {
        text_add_format(words,
                        " A continuous covariate had a standard deviation of 1 within the groups "
                        "and %s; the genes' log2 slopes on it had a standard deviation of "
                        "{covariate_sd}.",
                        options_get(given, "covariate_shift")->given
                            ? "a mean that rose by {covariate_shift} from each group to the next"
                            : "the same mean in each");
    }
}

static void add_hidden_effects(text *words, const options *given, const synthetic_model *model)
{
    const effect_model *effects = &model->effects;
    if (effects->hidden_factors > 0) {
        text_add_format(words,
                        " Genes were correlated through hidden normal factors, %s in number, whose "
                        "log2 effects together had a standard deviation of {hidden_sd}.",
                        count_in_words(words, given, "hidden_factors", effects->hidden_factors));
    }
    if (effects->outlier_samples > 0) {
        text_add_format(words,
                        " In %s of the samples, chosen at random, every gene had extra log2 noise "
                        "with a standard deviation of {outlier_sd}.",
                        count_in_words(words, given, "outlier_samples", effects->outlier_samples));
    }
    if (model->outliers_high + model->outliers_low > 0) {
        text_add(words, " Of the counts, {outliers_high%} were multiplied and {outliers_low%} were "
                        "divided by a factor of 5 to 10.");
    }
}

const char *synthetic_account(arena *memory, const options *given, const synthetic_model *model)
{
    text words = text_start(memory);
    add_source(&words, given, model);
    add_laws(&words, model);
    add_libraries(&words, given, model);
    add_structure(&words, given, &model->effects.structure);
    add_hidden_effects(&words, given, model);
    return words.chars;
}
