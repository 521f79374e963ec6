#include "reports/planning/wording.h"

#include <stdio.h>

static double fact(const advice *given, const char *name)
{
    return sql_get(&given->facts, 0, name)->real;
}

static bool has_pilot(const advice *given)
{
    return fact(given, "pilot_samples") > 0;
}

const char *percent_in_words(arena *memory, double share)
{
    return text_format(memory, "%.4g%%", 100 * share);
}

const char *depth_in_words(arena *memory, const advice *given, double depth)
{
    const char *own = has_pilot(given) ? "the pilot's depth" : "the scenario's depth";
    if (depth == 1) {
        return own;
    }
    if (depth == 0.5 || depth == 2) {
        return text_format(memory, "%s %s", depth == 2 ? "twice" : "half", own);
    }
    return text_format(memory, "%g times %s", depth, own);
}

static const char *what_is_counted(const advice *given)
{
    return fact(given, "counts_subjects") != 0 ? "subject" : "sample";
}

const char *unit_in_words(const advice *given)
{
    if (fact(given, "counts_subjects") != 0) {
        return fact(given, "is_balanced") != 0 ? "subjects a group"
                                               : "subjects in the smallest group";
    }
    if (fact(given, "is_balanced") == 0) {
        return "samples in the smallest group";
    }
    return fact(given, "is_paired") != 0 ? "pairs of samples" : "samples a group";
}

static const char *target_in_words(arena *memory, const advice *given)
{
    return text_format(memory, "%s power at %s FDR", percent_in_words(memory, given->power),
                       percent_in_words(memory, given->fdr));
}

static const char *reads_in_words(arena *memory, const advice *given, double depth)
{
    const double reads = depth * fact(given, "pilot_reads");
    return reads < 1e6
               ? text_format(memory, "%.0f thousand", ceil(reads / 1e3))
               : text_format(memory, reads < 1e7 ? "%.1f million" : "%.0f million", reads / 1e6);
}

/* One clause for each depth but the recommended one, with the same method. */
static void add_other_depths(text *words, const advice *given)
{
    arena *memory = words->memory;
    const study_plan *best = given->plans;
    size_t count = 0;
    const double *depths = advice_depths(memory, given, &count);
    size_t told = 0;
    for (size_t i = 0; i < count; i++) {
        const study_plan *other = advice_find(given, best->method, depths[i]);
        if (!other || other == best) {
            continue;
        }
        text_add_format(words, "%s %s ", told++ ? "; at" : " At",
                        depth_in_words(memory, given, other->depth));
        if (!isnan(other->samples)) {
            text_add_format(words, "it takes %.0f", other->samples);
        } else if (isnan(other->samples_for_power)) {
            text_add_format(words, "%.0f are too few", other->simulated.size);
        } else {
            text_add(words, "it exceeds the FDR");
        }
    }
    text_add(words, told ? "." : "");
}

static void add_doubts(text *words, const advice *given)
{
    const study_plan *best = given->plans;
    if (best->real_samples > best->samples) {
        text_add_format(words, " Groups drawn from the pilot's own samples took %.0f.",
                        best->real_samples);
    } else if (best->real.size >= best->samples && best->real.power < given->power) {
        text_add_format(words,
                        " Groups of %.0f drawn from the pilot's own samples gave %.0f%% power.",
                        best->real.size, floor(100 * best->real.power));
    }
    if (best->real.fdr > given->fdr_limit) {
        text_add_format(words,
                        " On the pilot's own samples, at %.0f v %.0f, its FDR was %.1f%%, %s.",
                        best->real.size, best->real.size, 100 * best->real.fdr,
                        text_equal(best->real.verdict, "exceeded")
                            ? "which is too high"
                            : "and more replicates would tell whether that is chance");
    }
    if (!text_equal(best->simulated.verdict, "held")) {
        text_add_format(words,
                        " Its simulated FDR was %.1f%%, but it takes more replicates to be sure "
                        "that it holds.",
                        100 * best->simulated.fdr);
    }
}

static void add_recommendation(text *words, const advice *given)
{
    arena *memory = words->memory;
    const study_plan *best = given->plans;
    text_add_format(words, "For %s, use %s with %.0f %s", target_in_words(memory, given),
                    best->method, best->samples, unit_in_words(given));
    if (best->low < best->high) {
        text_add_format(words, " (%.0f to %.0f, allowing for %s)", best->low, best->high,
                        fact(given, "pilot_df") > 0 ? "the pilot's uncertainty"
                                                    : "the simulation's error");
    }
    text_add_format(words, " at %s", depth_in_words(memory, given, best->depth));
    if (has_pilot(given)) {
        text_add_format(words, ", %s counted reads a %s",
                        reads_in_words(memory, given, best->depth), what_is_counted(given));
    }
    text_add(words, ".");
    if (best->samples == fact(given, "least_size") && best->samples > 3) {
        text_add(words, " No smaller size was tried.");
    }
    add_other_depths(words, given);
    add_doubts(words, given);
}

/* The plan that has the power first, or else the one with the most power. */
static const study_plan *nearest_miss(const advice *given)
{
    const study_plan *nearest = given->plans;
    for (const study_plan *other = given->plans; other < given->plans + given->plan_count;
         other++) {
        if (isnan(nearest->samples_for_power) &&
            (!isnan(other->samples_for_power) ||
             other->simulated.power > nearest->simulated.power)) {
            nearest = other;
        }
    }
    return nearest;
}

static void add_shortfall(text *words, const advice *given)
{
    arena *memory = words->memory;
    const study_plan *nearest = nearest_miss(given);
    const char *depth = depth_in_words(memory, given, nearest->depth);
    text_add_format(words, "No method reached %s with up to %.0f %s. ",
                    target_in_words(memory, given), fact(given, "most_size"), unit_in_words(given));
    if (isnan(nearest->samples_for_power)) {
        text_add_format(words, "The most power was %.0f%%, from %s with %.0f at %s.",
                        floor(100 * nearest->simulated.power), nearest->method,
                        nearest->simulated.size, depth);
        return;
    }
    const bool blames_real = nearest->simulated.fdr <= given->fdr_limit;
    const evidence seen = blames_real ? nearest->real : nearest->simulated;
    text_add_format(
        words, "With %.0f at %s, %s had the power, but %sits FDR at %.0f v %.0f was %.1f%%%s.",
        nearest->samples_for_power, depth, nearest->method,
        blames_real ? "on the pilot's own samples " : "", seen.size, seen.size, 100 * seen.fdr,
        text_equal(seen.verdict, "exceeded")
            ? ""
            : "; more replicates would tell whether that is chance");
}

const char *advice_sentence(arena *memory, const advice *given)
{
    text words = text_start(memory);
    if (given->has_rivals) {
        text_add_format(&words, "Scenario “%s”: ", given->curve);
    }
    if (given->plans->is_sound) {
        add_recommendation(&words, given);
    } else {
        add_shortfall(&words, given);
    }
    return words.chars;
}

/* "" if the curve's scenarios do not have it. */
static const char *parameter(arena *memory, database *db, const advice *given, const char *name)
{
    const sql_table found = database_query(
        memory, db, "SELECT value FROM plan_parameters WHERE scenario = ? AND name = ?",
        BIND(*sql_get(&given->facts, 0, "id"), sql_text(name)));
    return found.rows ? sql_get(&found, 0, "value")->text : "";
}

static const char *fold_change_in_words(arena *memory, const char *written)
{
    char low[32];
    char high[32];
    int length = 0;
    double number = 0;
    if (text_to_number(written, &number)) {
        return text_format(memory, " %g-fold", number);
    }
    if (sscanf(written, "uniform( %31[0-9.] , %31[0-9.] )%n", low, high, &length) == 2 &&
        length > 0 && !written[length]) {
        return text_format(memory, " by %s to %s times, uniformly distributed", low, high);
    }
    return *written ? text_format(memory, " by a factor drawn from %s", written) : "";
}

static void add_changes(text *words, database *db, const advice *given)
{
    arena *memory = words->memory;
    const char *count = parameter(memory, db, given, "de_genes");
    const char *least = parameter(memory, db, given, "de_least_mean");
    const bool has_real_means = has_pilot(given) && !*parameter(memory, db, given, "mean");
    double share = 0;
    if (!*count && !text_to_number(parameter(memory, db, given, "de_share"), &share)) {
        return;
    }
    text_add_format(words, " In each dataset, %s of the genes",
                    *count ? count : percent_in_words(memory, share));
    if (has_real_means) {
        text_add_format(words, " with a mean count of at least %s in the pilot",
                        *least ? least : "1");
    }
    text_add_format(words, " were changed%s.",
                    fold_change_in_words(memory, parameter(memory, db, given, "fold_change")));
}

static void add_source(text *words, database *db, const advice *given)
{
    arena *memory = words->memory;
    const sql_table version = database_query(
        memory, db, "SELECT value FROM experiment WHERE key = 'debench_version'", BIND_NOTHING);
    const char *simulator = sql_get(&given->facts, 0, "simulator")->text;
    text_add_format(words, "We estimated power by simulation with debench %s",
                    version.rows ? sql_get(&version, 0, "value")->text : "");
    if (!has_pilot(given)) {
        text_add_format(words, ", using its simulator %s.", simulator);
        return;
    }
    text_add_format(words, ", %s a pilot study of %.0f %ss",
                    text_equal(simulator, "thinning") ? "drawing groups from"
                                                      : "drawing counts from a model fitted to",
                    fact(given, "pilot_samples"), what_is_counted(given));
    const char *blocks = sql_get(&given->facts, 0, "block_column")->text;
    if (*blocks) {
        /* A pilot's batches need not be balanced, though the simulated ones are. */
        const char *layout = fact(given, "is_paired") != 0 ? "As in the pilot, samples were paired"
                                                           : "The groups were balanced";
        text_add_format(words, ". %s by %s, and the analysis adjusted for it", layout, blocks);
    }
    text_add(words, ".");
}

const char *advice_paragraph(arena *memory, database *db, const advice *given)
{
    const study_plan *best = given->plans;
    text words = text_start(memory);
    add_source(&words, db, given);
    add_changes(&words, db, given);
    text_add_format(&words, " With %.0f %s", best->samples, unit_in_words(given));
    if (has_pilot(given)) {
        text_add_format(&words, " and %s reads counted in genes per %s",
                        reads_in_words(memory, given, best->depth), what_is_counted(given));
    } else if (best->depth != 1) {
        text_add_format(&words, " at %s", depth_in_words(memory, given, best->depth));
    }
    const bool is_filtered = !text_equal(parameter(memory, db, given, "filter"), "none");
    text_add_format(
        &words,
        ", %s is expected to detect at least %s of the changed genes%s, at a false discovery "
        "rate (FDR) of %s.",
        best->method, percent_in_words(memory, given->power),
        is_filtered ? " that pass the expression filter" : "",
        percent_in_words(memory, given->fdr));
    text_add_format(&words,
                    " Over %.0f datasets with %.0f %s, "
                    "the power was %.0f%% and the observed FDR %.1f%%.",
                    best->simulated.datasets, best->simulated.size, unit_in_words(given),
                    100 * best->simulated.power, 100 * best->simulated.fdr);
    if (best->real.power >= NEXT_TO_NO_POWER) {
        text_add_format(&words,
                        " When such changes were added to the pilot's own samples, at %.0f v %.0f, "
                        "the power was %.0f%% and the observed FDR %.1f%%.",
                        best->real.size, best->real.size, 100 * best->real.power,
                        100 * best->real.fdr);
    }
    if (fact(given, "pilot_df") > 0 && best->low < best->high) {
        text_add_format(&words,
                        " As the pilot measures the variation between samples only roughly, the "
                        "number needed may lie between %.0f and %.0f.",
                        best->low, best->high);
    }
    return words.chars;
}
