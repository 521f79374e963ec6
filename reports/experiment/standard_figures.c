#include "reports/experiment/standard_figures.h"

#include "reports/conditions_figure.h"
#include "reports/experiment/queries.h"

#define HELD_OR_NOT .filled_means = "FDR held", .hollow_means = "FDR not shown to hold"
#define SHARE_AXIS(name)                                                                           \
    {                                                                                              \
        .label = (name), .is_fixed = true, .high = 1                                               \
    }

static const figure_guide nominal_rates[] = {{.x = 0.01, .y = NOT_AVAILABLE},
                                             {.x = 0.05, .y = NOT_AVAILABLE},
                                             {.x = 0.1, .y = NOT_AVAILABLE}};

const figure banded_figure = {
    .title = "FDR and power",
    .caption = "Means over the scenarios, at a nominal FDR of 5%.",
    .kind = FIGURE_POINTS,
    .y = {.label = "", .has_zero = true},
    .has_free_axes = true,
    .columns = 2,
    .guides = &(const figure_guide){.x = NOT_AVAILABLE, .y = 0.05, .panel = "FDR"},
    .guide_count = 1,
    .filled_means = "FDR held in all",
    .hollow_means = "FDR not shown to hold in all"};

const standard_figure standard_figures[] = {
    {.name = "fdr-tpr",
     .spec =
         &(const figure){
             .title = "Power against the FDR that was reached",
             .caption =
                 "Each method's symbols are its calls at a nominal FDR of 1%, 5% and 10%, which "
                 "the dashed lines mark. The best methods are high up, with filled symbols.",
             .x = {.label = "Empirical FDR", .has_zero = true},
             .y = SHARE_AXIS("Power (TPR)"),
             .guides = nominal_rates,
             .guide_count = COUNT_OF(nominal_rates),
             HELD_OR_NOT},
     .query = figures_fdr_tpr_sql},
    {.name = "power",
     .spec = &(const figure){.title = "Power across the sweep",
                             .caption = "The share of the DE genes that pass the filter which are "
                                        "called at a nominal FDR of 5%. Where a symbol is hollow, "
                                        "that power may have been bought with false calls.",
                             .kind = FIGURE_POINTS,
                             .y = SHARE_AXIS("Power"),
                             HELD_OR_NOT},
     .columns = COLUMNS_ANY,
     .query = figures_power_sql},
    {.name = "confirmed",
     .spec =
         &(const figure){.title = "Confirmed calls across the sweep",
                         .caption =
                             "The calls at a nominal FDR of 5% that the samples left out find too.",
                         .kind = FIGURE_POINTS,
                         .y = {.label = "Confirmed calls", .has_zero = true}},
     .columns = COLUMNS_ANY,
     .query = figures_along_sweep_sql,
     .metric = "confirmed_calls"},
    {.name = "fdr-by-option",
     .spec = &(const figure){.title = "FDR across the methods' options",
                             .caption = "At a nominal 5%.",
                             .kind = FIGURE_POINTS,
                             .x = {.label = "Option"},
                             .y = {.label = "Empirical FDR", .has_zero = true},
                             .guide = GUIDE_LEVEL,
                             .level = 0.05,
                             HELD_OR_NOT},
     .query = figures_method_sweep_sql,
     .metric = "fdr"},
    {.name = "power-by-option",
     .spec = &(const figure){.title = "Power across the methods' options",
                             .caption = "At a nominal FDR of 5%.",
                             .kind = FIGURE_POINTS,
                             .x = {.label = "Option"},
                             .y = SHARE_AXIS("Power"),
                             HELD_OR_NOT},
     .query = figures_method_sweep_sql,
     .metric = "power"},
    {.name = "fdr",
     .spec =
         &(const figure){.title = "Empirical against nominal FDR",
                         .caption = "The share of false calls at each threshold of adjusted p. A "
                                    "method above the dashed line makes more than it promises.",
                         .x = {.label = "Nominal FDR", .is_fixed = true, .high = 0.2},
                         .y = {.label = "Empirical FDR", .has_zero = true},
                         .guide = GUIDE_DIAGONAL},
     .query = figures_fdr_sql},
    {.name = "top-genes", .spec = &conditions_figure, .query = figures_top_genes_sql},
    {.name = "bias-by-mean",
     .part = PART_ESTIMATES,
     .spec =
         &(const figure){.title = "Bias of the fold changes by expression",
                         .caption =
                             "The mean error of the DE genes' log2 fold changes, in the direction "
                             "of the true effect. Under the dashed line, effects are understated.",
                         .kind = FIGURE_POINTS,
                         .x = {.label = "Mean count, from"},
                         .y = {.label = "Bias of log2 fold change", .has_zero = true},
                         .guide = GUIDE_LEVEL,
                         .level = 0},
     .query = figures_strata_sql,
     .metric = "log2fc_bias_by_mean"},
    {.name = "bias-by-effect",
     .part = PART_ESTIMATES,
     .spec = &(const figure){.title = "Bias of the fold changes by true effect",
                             .caption = "Under the dashed line, effects are understated.",
                             .kind = FIGURE_POINTS,
                             .x = {.label = "True |log2 fold change|, from"},
                             .y = {.label = "Bias of log2 fold change", .has_zero = true},
                             .guide = GUIDE_LEVEL,
                             .level = 0},
     .query = figures_strata_sql,
     .metric = "log2fc_bias_by_effect"},
    {.name = "rmse-by-mean",
     .part = PART_ESTIMATES,
     .spec = &(const figure){.title = "Error of the fold changes by expression",
                             .caption = "The root of the mean squared error of the log2 fold "
                                        "changes, over all tested genes.",
                             .kind = FIGURE_POINTS,
                             .x = {.label = "Mean count, from"},
                             .y = {.label = "RMSE of log2 fold change", .has_zero = true}},
     .query = figures_strata_sql,
     .metric = "log2fc_rmse_by_mean"},
    {.name = "coverage-by-mean",
     .part = PART_ESTIMATES,
     .spec = &(const figure){.title = "Coverage by expression",
                             .caption = "The share of 95% intervals that hold the true log2 fold "
                                        "change, for the methods that give intervals.",
                             .kind = FIGURE_POINTS,
                             .x = {.label = "Mean count, from"},
                             .y = {.label = "Coverage"},
                             .guide = GUIDE_LEVEL,
                             .level = 0.95},
     .query = figures_strata_sql,
     .metric = "coverage_by_mean"},
    {.name = "coverage-by-effect",
     .part = PART_ESTIMATES,
     .spec = &(const figure){.title = "Coverage by true effect",
                             .caption = "The same among the DE genes, where a method that shrinks "
                                        "its estimates covers least.",
                             .kind = FIGURE_POINTS,
                             .x = {.label = "True |log2 fold change|, from"},
                             .y = {.label = "Coverage"},
                             .guide = GUIDE_LEVEL,
                             .level = 0.95},
     .query = figures_strata_sql,
     .metric = "coverage_by_effect"},
    {.name = "roc",
     .part = PART_DIAGNOSTICS,
     .spec = &(const figure){.title = "Sensitivity against specificity",
                             .caption =
                                 "Lines rank the genes by evidence; higher is better. Symbols are "
                                 "the calls at a nominal FDR of 1%, 5% and 10%, or at a method's "
                                 "own cutoffs. A gene that the filter removes ranks last.",
                             .x = {.label = "1 − specificity", .is_log = true},
                             .y = SHARE_AXIS("Sensitivity")},
     .query = figures_roc_sql},
    {.name = "type1",
     .part = PART_DIAGNOSTICS,
     .spec = &(const figure){.title = "Type I error",
                             .caption = "How often null genes fall under a p-value threshold, as a "
                                        "multiple of that threshold. The far tail, on the left, "
                                        "decides the FDR. An arrowhead at the foot marks a "
                                        "threshold that no gene fell under.",
                             .x = {.label = "P-value threshold", .is_log = true},
                             .y = {.label = "Observed / nominal", .is_log = true},
                             .guide = GUIDE_LEVEL,
                             .level = 1},
     .query = figures_type1_sql},
    {.name = "qq",
     .part = PART_DIAGNOSTICS,
     .spec =
         &(const figure){
             .title = "Q-Q plot of the null genes' p-values",
             .caption = "Uniform p-values follow the dashed line; above it they are too small.",
             .x = {.label = "Expected −log10 p", .has_zero = true},
             .y = {.label = "Observed −log10 p", .has_zero = true},
             .guide = GUIDE_DIAGONAL},
     .query = figures_qq_sql},
    {.name = "histogram",
     .part = PART_DIAGNOSTICS,
     .spec =
         &(const figure){
             .title = "P-value histograms",
             .caption = "All tested genes. Null genes make a flat floor, and DE genes a peak at 0.",
             .kind = FIGURE_BARS,
             .x = {.label = "P-value", .is_fixed = true, .high = 1},
             .y = {.label = "Density", .has_zero = true},
             .guide = GUIDE_LEVEL,
             .level = 1},
     .columns = COLUMNS_BY_METHOD,
     .query = figures_histogram_sql},
    {.name = "gene-ks",
     .part = PART_DIAGNOSTICS,
     .spec = &(const figure){.title = "Uniformity of each gene across replicates",
                             .caption =
                                 "Each null gene's p-values get a Kolmogorov-Smirnov test. If they "
                                 "are uniform, the tests' own p-values follow the dashed line.",
                             .x = {.label = "Expected quantile", .is_fixed = true, .high = 1},
                             .y = {.label = "KS p-value", .is_fixed = true, .high = 1},
                             .guide = GUIDE_DIAGONAL},
     .query = figures_gene_ks_sql},
    {.name = "power-by-mean",
     .part = PART_DIAGNOSTICS,
     .spec = &(const figure){.title = "Sensitivity by expression",
                             .caption = "At a nominal FDR of 5%, or a method's own first cutoff. A "
                                        "gene that the filter removes counts as missed.",
                             .kind = FIGURE_POINTS,
                             .x = {.label = "Mean count, from"},
                             .y = SHARE_AXIS("Sensitivity")},
     .query = figures_strata_sql,
     .metric = "sensitivity_by_mean"},
    {.name = "power-by-effect",
     .part = PART_DIAGNOSTICS,
     .spec = &(const figure){.title = "Sensitivity by true effect",
                             .caption = "At a nominal FDR of 5%, or a method's own first cutoff. A "
                                        "gene that the filter removes counts as missed.",
                             .kind = FIGURE_POINTS,
                             .x = {.label = "True |log2 fold change|, from"},
                             .y = SHARE_AXIS("Sensitivity")},
     .query = figures_strata_sql,
     .metric = "sensitivity_by_effect"},
    {.name = "type1-by-mean",
     .part = PART_DIAGNOSTICS,
     .spec = &(const figure){.title = "Type I error by expression",
                             .caption = "The share of null genes with p ≤ 0.05.",
                             .kind = FIGURE_POINTS,
                             .x = {.label = "Mean count, from"},
                             .y = {.label = "Type I error", .has_zero = true},
                             .guide = GUIDE_LEVEL,
                             .level = 0.05},
     .query = figures_strata_sql,
     .metric = "type1_by_mean"},
    {.name = "realism",
     .part = PART_DIAGNOSTICS,
     .spec =
         &(const figure){
             .title = "Simulated against real data",
             .caption = "The real table, and the first dataset of the scenario nearest its depth. "
                        "The BCV is "
                        "of genes with a mean of at least 10, and includes the DE genes' changes.",
             .x = {.label = "Quantile"},
             .y = {.label = ""},
             .has_free_axes = true},
     .query = figures_realism_sql},
    {0}};

sql_table standard_figure_points(arena *memory, database *db, const standard_figure *standard,
                                 const char *section)
{
    return database_query(memory, db, standard->query,
                          standard->metric ? BIND(sql_text(section), sql_text(standard->metric))
                                           : BIND(sql_text(section)));
}
