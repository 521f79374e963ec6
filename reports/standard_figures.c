#include "reports/standard_figures.h"

const char standard_views[] =
    "CREATE TEMP VIEW IF NOT EXISTS sweeps AS SELECT scenario AS id, name AS key, value, "
    "sweep_axis,"
    "  sweep_axis = max(sweep_axis) OVER (PARTITION BY scenario) AS is_last"
    "  FROM plan_parameters WHERE sweep_axis IS NOT NULL ORDER BY scenario, sweep_axis;"
    "CREATE TEMP VIEW IF NOT EXISTS facets AS SELECT id, name AS scenario, sweep_step,"
    "  iif(count(key) = 0, '', family) AS section,"
    "  coalesce(group_concat(key || ' ' || value, ', '), name) AS facet,"
    "  coalesce(group_concat(iif(is_last, NULL, key || ' ' || value), ', '), '') AS facet_row,"
    "  max(iif(is_last, key, NULL)) AS last_key, max(iif(is_last, value, NULL)) AS last_value"
    "  FROM plan_scenarios LEFT JOIN sweeps USING (id) GROUP BY id;"
    "DROP TABLE IF EXISTS temp.points;"
    "CREATE TEMP TABLE points AS SELECT f.*, method AS series, m.id AS method_id, metric, "
    "threshold,"
    "  score_name, mean, max(mean - 2 * mcse, 0) AS low, mean + 2 * mcse AS high"
    "  FROM facets f JOIN metric_summary USING (scenario) JOIN plan_methods m ON label = method"
    "  WHERE NOT only_describes;"
    "CREATE INDEX temp.points_by_metric ON points (section, metric);";

#define BANDS " Bands are two Monte Carlo standard errors."
#define IN_ORDER " ORDER BY id, method_id, threshold"
/* With one stratum there is nothing to see. */
#define STRATA_QUERY(metric)                                                                       \
    "SELECT facet AS panel, series, dense_rank() OVER (ORDER BY threshold) AS x, mean AS y, low, " \
    "high,"                                                                                        \
    "  printf('%g', threshold) AS tick FROM points WHERE section = ?1 AND metric = '" metric       \
    "' AND"                                                                                        \
    "  (SELECT count(DISTINCT threshold) FROM points WHERE section = ?1 AND metric = '" metric     \
    "') > 1" IN_ORDER

/* clang-format off */
#define CONDITIONS_FIGURE                                                                          \
    {.title = "Top genes and their conditions",                                                    \
     .caption = "The genes with the highest scores, from the top down. A cross marks a sample "    \
                "that the method puts in a minor condition.",                                      \
     .kind = FIGURE_HEAT_MAP,                                                                      \
     .y = {.label = "Count / gene's highest"}}
/* clang-format on */

const figure conditions_figure = CONDITIONS_FIGURE;

const standard_figure standard_figures[] = {
    {.name = "fdr",
     .spec = {.title = "Empirical against nominal FDR",
              .caption = "The share of false calls at each threshold of adjusted p. A method "
                         "above the dashed line makes more than it promises." BANDS,
              .x = {.label = "Nominal FDR", .is_fixed = true, .high = 0.2},
              .y = {.label = "Empirical FDR", .has_zero = true},
              .guide = GUIDE_DIAGONAL},
     .query = "SELECT facet AS panel, series, threshold AS x, mean AS y, low, min(high, 1) AS high "
              "FROM points"
              "  WHERE section = ?1 AND metric = 'efdr' AND threshold <= 0.2" IN_ORDER},
    {.name = "power",
     .spec = {.title = "Power across the sweep",
              .caption =
                  "The share of DE genes called at a nominal FDR of 5%. It counts only for a "
                  "method that holds that rate. Bars are two Monte Carlo standard errors.",
              .kind = FIGURE_POINTS,
              .y = {.label = "Sensitivity", .is_fixed = true, .high = 1}},
     .columns = COLUMNS_ANY,
     .query = "SELECT facet_row AS panel, series, sweep_step AS x, mean AS y, low, high,"
              "  last_value AS tick FROM points"
              "  WHERE section = ?1 AND ?1 != '' AND metric = 'sensitivity' AND threshold = "
              "0.05 AND score_name IS NULL" IN_ORDER},
    {.name = "roc",
     .spec = {.title = "Sensitivity against specificity",
              .caption =
                  "Lines rank the genes by evidence; higher is better. Symbols are the calls at "
                  "a nominal FDR of 1%, 5% and 10%, or at a method's own cutoffs." BANDS,
              .x = {.label = "1 − specificity", .is_log = true},
              .y = {.label = "Sensitivity", .is_fixed = true, .high = 1}},
     .query =
         "SELECT facet AS panel, series, threshold AS x, mean AS y, low, high, 0 AS mark, id, "
         "method_id"
         "  FROM points WHERE section = ?1 AND metric = 'roc'"
         " UNION ALL SELECT a.facet, a.series, 1 - b.mean, a.mean, NULL, NULL, 1, a.id, a.method_id"
         "  FROM points a JOIN points b USING (section, id, method_id, threshold)"
         "  WHERE section = ?1 AND a.metric = 'sensitivity' AND b.metric = 'specificity'"
         "    AND (threshold IN (0.01, 0.05, 0.1) OR a.score_name NOT NULL) AND b.mean <= 0.9999"
         " ORDER BY id, method_id, mark, x"},
    {.name = "type1",
     .spec = {.title = "Type I error",
              .caption =
                  "How often null genes fall under a p-value threshold, as a multiple of that "
                  "threshold. The far tail, on the left, decides the FDR. A line stops where no "
                  "gene fell under." BANDS,
              .x = {.label = "P-value threshold", .is_log = true},
              .y = {.label = "Observed / nominal", .is_log = true},
              .guide = GUIDE_LEVEL,
              .level = 1},
     .query = "SELECT facet AS panel, series, threshold AS x, mean / threshold AS y,"
              "  low / threshold AS low, high / threshold AS high FROM points"
              "  WHERE section = ?1 AND metric = 'type1'" IN_ORDER},
    {.name = "qq",
     .spec = {.title = "Q-Q plot of the null genes' p-values",
              .caption =
                  "Uniform p-values follow the dashed line; above it they are too small." BANDS,
              .x = {.label = "Expected −log10 p", .has_zero = true},
              .y = {.label = "Observed −log10 p", .has_zero = true},
              .guide = GUIDE_DIAGONAL},
     .query = "SELECT facet AS panel, series, threshold AS x, mean AS y, low, high FROM points"
              "  WHERE section = ?1 AND metric = 'null_quantile'" IN_ORDER},
    {.name = "histogram",
     .spec = {.title = "P-value histograms",
              .caption =
                  "All tested genes. Null genes make a flat floor, and DE genes a peak at 0. "
                  "Bars are two Monte Carlo standard errors.",
              .kind = FIGURE_BARS,
              .x = {.label = "P-value", .is_fixed = true, .high = 1},
              .y = {.label = "Density", .has_zero = true},
              .guide = GUIDE_LEVEL,
              .level = 1},
     .columns = COLUMNS_BY_METHOD,
     .query =
         "SELECT series || char(10) || facet AS panel, series, threshold - 0.025 AS x, mean AS y,"
         "  low, high FROM points WHERE section = ?1 AND metric = 'pvalue_density'" IN_ORDER},
    {.name = "gene-ks",
     .spec = {.title = "Uniformity of each gene across replicates",
              .caption = "Each null gene's p-values get a Kolmogorov-Smirnov test. If they are "
                         "uniform, the tests' own p-values follow the dashed line.",
              .x = {.label = "Expected quantile", .is_fixed = true, .high = 1},
              .y = {.label = "KS p-value", .is_fixed = true, .high = 1},
              .guide = GUIDE_DIAGONAL},
     .query =
         "SELECT facet AS panel, method AS series, avg(rank) AS x, avg(value) AS y FROM"
         "  (SELECT id, facet, method, value, percent_rank() OVER"
         "     (PARTITION BY id, method ORDER BY value, gene) AS rank"
         "   FROM facets JOIN gene_metrics USING (scenario)"
         "   WHERE section = ?1 AND metric = 'ks_pvalue') g JOIN plan_methods m ON label = method"
         "  GROUP BY g.id, m.id, round(100 * rank) ORDER BY g.id, m.id, x"},
    {.name = "power-by-mean",
     .spec = {.title = "Power by expression",
              .caption = "At a nominal FDR of 5%, or a method's own first cutoff. Bars are two "
                         "Monte Carlo standard errors.",
              .kind = FIGURE_POINTS,
              .x = {.label = "Mean count, from"},
              .y = {.label = "Sensitivity", .is_fixed = true, .high = 1}},
     .query = STRATA_QUERY("sensitivity_by_mean")},
    {.name = "power-by-effect",
     .spec = {.title = "Power by true effect",
              .caption = "At a nominal FDR of 5%, or a method's own first cutoff. Bars are two "
                         "Monte Carlo standard errors.",
              .kind = FIGURE_POINTS,
              .x = {.label = "True |log2 fold change|, from"},
              .y = {.label = "Sensitivity", .is_fixed = true, .high = 1}},
     .query = STRATA_QUERY("sensitivity_by_effect")},
    {.name = "type1-by-mean",
     .spec =
         {.title = "Type I error by expression",
          .caption =
              "The share of null genes with p ≤ 0.05. Bars are two Monte Carlo standard errors.",
          .kind = FIGURE_POINTS,
          .x = {.label = "Mean count, from"},
          .y = {.label = "Type I error", .has_zero = true},
          .guide = GUIDE_LEVEL,
          .level = 0.05},
     .query = STRATA_QUERY("type1_by_mean")},
    {.name = "realism",
     .spec = {.title = "Simulated against real data",
              .caption =
                  "The real table, and the first dataset of the sweep's last scenario. The BCV is "
                  "of genes with a mean of at least 10, and includes the DE genes' changes.",
              .x = {.label = "Quantile"},
              .y = {.label = ""},
              .has_free_axes = true},
     .query = "SELECT iif(?1 = '', scenario || ': ', '') || CASE property WHEN 'mean' THEN 'log10 "
              "mean count' WHEN 'bcv' THEN 'BCV'"
              "  WHEN 'zeros' THEN 'Share of zeros in a gene' ELSE 'Library size, millions' END AS "
              "panel, source AS series, share AS x, value AS y"
              "  FROM dataset_quantiles q JOIN facets USING (scenario) WHERE section = ?1 ORDER BY "
              "q.rowid"},
    {.name = "top-genes",
     .spec = CONDITIONS_FIGURE,
     .query = "SELECT method || ', ' || facet || ', replicate 1' AS panel, position AS x,"
              "  rank AS y, count / max(count) OVER (PARTITION BY id, method, rank) AS value,"
              "  condition > 1 AS mark, sample AS tick, gene AS label FROM top_gene_counts"
              "  JOIN (SELECT * FROM facets WHERE section = ?1 ORDER BY id LIMIT 3)"
              "  USING (scenario) WHERE replicate = 1 ORDER BY id, method, rank, position"},
    {0}};
