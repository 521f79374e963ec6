/* The store's views as files for other programs. */
#ifndef DEBENCH_STORE_EXPORT_H
#define DEBENCH_STORE_EXPORT_H

#include "store/store.h"

/* The views that users may rely on, each with what a row of it is. */
/* clang-format off */
#define EXPORTED_VIEWS(VIEW)                                                                       \
    VIEW(metric_summary,                                                                           \
        "A metric, averaged over the replicates, with its Monte Carlo error. `threshold` is NULL"  \
        " for a metric that has none")                                                             \
    VIEW(replicate_metrics, "A metric on one dataset")                                             \
    VIEW(method_differences,                                                                       \
        "The metric of `method` less that of `other`, paired by dataset. It covers `auc`, your "   \
        "own metrics, and `efdr`, `type1`, `sensitivity` and `power` at 0.01, 0.05, 0.1 and the "  \
        "target's FDR")                                                                            \
    VIEW(scenario_parameters,                                                                      \
        "One option of a scenario, defaults included. A list such as `[5, 5]` is written `5x5`")   \
    VIEW(task_log,                                                                                 \
        "One method on one dataset. `status` is `ok` or `failed`, and `message` is the cause of "  \
        "a failure, or else any notes and warnings")                                               \
    VIEW(gene_results, "One gene's result, in the first `keep_replicates` replicates")             \
    VIEW(gene_details,                                                                             \
        "The value of one of the method's own columns, such as `dispersion`, for the same genes")  \
    VIEW(top_gene_counts,                                                                          \
        "One sample's normalised count of one of the 12 best genes of a method that finds the "    \
        "conditions itself")                                                                       \
    VIEW(gene_metrics,                                                                             \
        "A gene's `ks_statistic`, `ks_pvalue`, `replicates`, `false_calls` or `false_call_rate`,"  \
        " if the experiment has `gene_metrics: true`")                                             \
    VIEW(claim_results, "One of the experiment's claims")                                          \
    VIEW(check_results, "One verdict of `debench check`. `against` is `limit` or `baseline`")      \
    VIEW(method_parameters, "One option of a method, defaults included")                           \
    VIEW(program_log, "One task of your own program. Memory is in millions of bytes")              \
    VIEW(sample_sizes,                                                                             \
        "The group size at which a method reaches the experiment's `target`, with its range, or "  \
        "NULL if it never does. `samples_for_power` ignores the FDR. `fdr` and `verdict` are "     \
        "those at the first size tried that reaches the target, or else at the last that has the"  \
        " power, or the last. The row with a `preference` of 1 is recommended, unless it has an "  \
        "`objection`: `power`, `fdr`, `real fdr` or `failed`. `scenario` is the name without any"  \
        " swept depth, cells or sizes")                                                            \
    VIEW(power_curves,                                                                             \
        "One point that `sample_sizes` is read from. `setting` is its scenario's name in the "     \
        "other views")                                                                             \
    VIEW(outcomes,                                                                                 \
        "How a method did on a scenario, as the report shows it. `threshold` is 0.05, the "        \
        "target's FDR, or a cutoff of the score `cutoff_name`. A method `is_idle` if its power "   \
        "is under 1%, or under a tenth of the best. `rank` is by power, among those that hold "    \
        "their FDR and are not idle")                                                              \
    VIEW(finding,                                                                                  \
        "Some of the sentences that the report opens with. `topic` is `tasks`, `checks`, "         \
        "`search`, `search doubts`, `plan`, `claims` or `methods`")                                \
    VIEW(function_sources,                                                                         \
        "The source of a `method` or a `simulator` that is an R or Python function, or the query"  \
        " of a `metric`")                                                                          \
    VIEW(failures,                                                                                 \
        "One failure that a search confirmed. `scenario` is its name in `failures.yaml`, and "     \
        "`causes` lists the keys that are not at their plain value")                               \
    VIEW(cell_type_summary, "A metric within one cell type, averaged over the replicates")         \
    VIEW(cell_type_metrics, "A metric within one cell type, on one dataset")
/* clang-format on */

/* Their names, ending with NULL. */
extern const char *const exported_views[];

/* One view as a table, with no field that a spreadsheet would take for a formula. */
MUST_CHECK status export_view(arena *memory, const store *results, const char *view,
                              const char *path, problem *why);

/* A folder with a table for each view. */
MUST_CHECK status export_tables(const store *results, output_folder *folder, problem *why);

/* One object, with an array of rows for each view, or for `view` if that is not NULL. */
MUST_CHECK status export_json(arena *memory, const store *results, const char *view,
                              const char *path, problem *why);

/* FOLDER/SCENARIO/replicate-N/ with truth.tsv and results.tsv, for each kept replicate. */
MUST_CHECK status export_icobra(const store *results, output_folder *folder, problem *why);

#endif
