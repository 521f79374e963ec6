/* An experiment file, checked in full and expanded into what there is to run. */
#ifndef DEBENCH_CONFIG_PLAN_H
#define DEBENCH_CONFIG_PLAN_H

#include "base/system/output_folder.h"
#include "config/presentation.h"
#include "config/search/space.h"
#include "metrics/bounds.h"
#include "plugin/catalogue.h"

enum {
    MOST_SCENARIOS = 10000,
    MOST_METHODS = 1000,
    MOST_REPLICATES = 1000000
};

typedef struct {
    const char *label;  /* such as edger-lrt/prior_df=20 */
    const char *family; /* the label before any sweep */
    const method *chosen;
    options given;
    origin at;
    const value *written;    /* its entry, with any swept values in place */
    const char *source_code; /* of a host's function, to be kept; may be NULL */
    bool is_optional; /* it is left out of a scenario that it cannot take, which is otherwise an
                         error */
} planned_method;

/* One setup of a sweep. */
typedef struct {
    const char *name;   /* such as nb/group_sizes=5x5 */
    const char *family; /* the name before any sweep */
    origin at;
    const value *written;    /* its entry, with this setup's values in place */
    const char *source_code; /* as in a planned_method */
    const value *swept;      /* a map of this setup's values, in the sweep's order */
    scenario_space space;    /* of which this is the plain case */
    size_t sweep_step;       /* the position of its value of the last swept key */
    const simulator *source;
    options given;
    simulation prepared;
    gene_filter filter;
    size_t replicates;
    bool seeks_precision; /* so a pilot run will set `replicates` */
    size_t keep_replicates;
    const value *only_methods; /* a list of labels, "first", or NULL for all */
    /* Per method: NULL if it runs, "" if it was not asked for, or else why it cannot. */
    const char **left_out;
    const value *keep_counts; /* a list of genes, or NULL */
    bool maps_samples;
    bool is_optional;     /* what does not fit it is left out, which is otherwise an error */
    bool is_aside;        /* its curves get no recommendation of their own */
    bool is_of_each_type; /* it sweeps `cell_type: each` */
    bool is_rung;         /* of `group_sizes: auto`, so it is run only if the target needs it */
    digest stream_key;
} scenario;

typedef struct {
    const char *name;
    sheet rows;
} named_table;

/* A query of one method's results on one dataset, which gives one number. */
typedef struct {
    metric_kind kind;
    const char *query;
    origin at; /* of the query */
} own_metric;

/* A metric, at a threshold if it has any; otherwise that is NaN. */
typedef struct {
    const metric_kind *kind;
    double threshold;
} chosen_metric;

/* One method on one scenario. */
typedef struct {
    const char *scenario;
    const char *method;
    chosen_metric metric;
    interval limits;
} planned_check;

/* Asked for instead of a number of replicates. */
typedef struct {
    chosen_metric metric; /* with no kind if it was not */
    double mcse;
    size_t pilot;
    size_t most;
} precision_goal;

typedef struct {
    double power; /* 0 if the experiment has no target */
    double fdr;
    const double
        *allocation; /* the groups' sizes in proportion, for `group_sizes: auto`; may be NULL */
    size_t groups;
    bool has_costs;
    double sample_cost, million_reads_cost, cell_cost;
} power_target;

typedef struct {
    const char *name;
    const char *description;
    const char *path;      /* or its shipped name; NULL if it was given as text */
    digest content;        /* of that file or text */
    const char *folder;    /* in which its files are looked for */
    const value *tree;     /* after the overrides */
    const char **settings; /* the overrides that were applied, each KEY=VALUE */
    size_t setting_count;
    uint64_t seed;
    size_t replicates;
    size_t keep_replicates;
    bool gene_metrics;
    double *thresholds; /* beyond the standard ones */
    size_t threshold_count;
    own_metric *own_metrics;
    size_t own_metric_count;
    scenario *scenarios;
    size_t scenario_count;
    planned_method *methods;
    size_t method_count;
    named_table *tables;
    size_t table_count;
    planned_check *checks;
    size_t check_count;
    precision_goal precision;
    power_target target;
    size_t search_datasets; /* a search's budget for each method; 0 if it is no search */
    const char **notices;   /* of what was left out */
    size_t notice_count;
    presentation shown;
    input_cache inputs;
} plan;

typedef struct {
    const char *path;
    const char *shipped_as;      /* if `path` is a passing copy, the name that messages give it */
    const char *text;            /* if not NULL, the experiment itself */
    const char *folder;          /* where its files are; NULL for beside it */
    const char *const *settings; /* overrides, each KEY=VALUE */
    size_t setting_count;
    bool *settings_used;     /* if not NULL, a setting that fits nothing here is no error, and those
                                that fit are marked */
    const char *data_folder; /* may be NULL */
    bool wants_cells;        /* of real data, even if no method takes them */
    catalogue offered;
} plan_request;

/* Where its files are looked for, but the current folder in place of a passing copy. */
static inline const char *plan_lasting_folder(const plan *loaded)
{
    return loaded->folder == loaded->inputs.shipped_folder ? "." : loaded->folder;
}

/* A folder for outputs, in which the plan's input files are protected. */
output_folder plan_output_folder(arena *memory, const plan *loaded, const char *path);

/* What the scenario's datasets are drawn from: the seed, the simulator and its options. A design
 * says how data are analysed, and is no part of it. Nor are `depth` and `cells_per_sample`, so that
 * each has the same samples and the same DE genes, nor are the keys of a user's program, so that
 * its settings can be compared in pairs. */
digest scenario_stream_key(const scenario *setup, uint64_t seed);

/* Its factor on the library sizes, by `depth` and by its number of cells; otherwise 1. */
double scenario_depth(const scenario *setup);

/* Replicates count from 1. */
digest scenario_replicate_key(const scenario *setup, size_t replicate);

/* That of its simulator, and higher if it reads a file. */
unsigned scenario_revision(const scenario *setup);

/* Everything that the scenario's datasets depend on, the filter included. */
digest scenario_identity(const scenario *setup);

/* Everything that a method's results on a scenario depend on: its "fit". Names are no part of it,
 * and neither is how the results are scored or kept. */
digest plan_identity(const scenario *setup, const planned_method *entry);

/* Everything besides the fit that the scores of this method on this scenario depend on. */
digest plan_scoring_identity(const plan *loaded, threshold_list levels, const scenario *setup,
                             const planned_method *entry);

/* All the levels at which genes are called. */
threshold_list plan_levels(arena *memory, const plan *loaded);

#endif
