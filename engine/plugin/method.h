/* The interface of a differential-expression method. docs/adding-a-method.md walks through one. */
#ifndef DEBENCH_PLUGIN_METHOD_H
#define DEBENCH_PLUGIN_METHOD_H

#include "base/options.h"
#include "data/results.h"
#include "stats/filter.h"
#include "stats/normalize/scaling.h"

/* What is known of another program's run on one dataset, beside its results. */
typedef struct {
    const char *version; /* NULL if it gave none */
    double peak_bytes;   /* of resident memory; 0 if that is not known */
} program_facts;

typedef struct {
    arena *memory;     /* freed once the results are used */
    workspace *shared; /* the counts and the design; never the truth */
    const options *options;
    void *state;               /* what `open` made for this thread; otherwise NULL */
    digest stream_key;         /* for stream_open */
    text *notes;               /* see method_note */
    text *replay;              /* a method that runs a program puts the command here; may be NULL */
    program_facts *program;    /* and here what it learns of that program; may be NULL */
    bool wants_sample_columns; /* whether a method that has results for each sample should add them
                                */
} method_call;

/* Fills what it can of `results`, which start as NaN, and gives a `status` to each gene that it
 * cannot test. Left as NaN, `padj` becomes Benjamini-Hochberg and `score` becomes -log10 p.
 * Runs on several threads at once, so it keeps no state outside `call`. */
typedef status method_function(const method_call *call, gene_results *results, problem *why);

/* Refuses options that contradict each other or the design, before any work starts. */
typedef status method_validator(arena *memory, const options *given, const workspace *layout,
                                problem *why);

/* Sets `padj` from the p-values of the genes that end up tested; the others' are NaN. */
typedef void method_adjuster(const options *given, gene_results *results);

/* Makes what one thread keeps from dataset to dataset, such as a running program. It is called
 * before the thread's first dataset, and again before the next if it failed. `memory` lasts until
 * `close`. */
typedef status method_opener(arena *memory, const options *given, void **state, problem *why);

/* Called once for each `open` that succeeded, however the run ends. It must not allocate. */
typedef void method_closer(void *state);

typedef enum {
    TAKES_TWO_GROUPS,
    TAKES_GROUPS, /* one factor */
    TAKES_ANY_DESIGN,
    TAKES_NO_DESIGN /* it is shown neither the design nor the sheet */
} design_support;

typedef struct {
    const char *name;
    const char *summary;
    const char *citation;
    const char *follows; /* the package and version whose results it reproduces; may be NULL */
    const char *family;  /* that it shares with methods that rest on the same model; may be NULL */
    double cost;         /* its rough time on a table, where voom's is 1; 0 stands for 2 */
    unsigned revision;   /* raise it when results change, so that stored ones are recomputed */
    const option_spec *options;
    design_support designs;
    size_t least_group_size; /* of two groups */
    bool only_describes; /* its p-values are of goodness of fit, so `methods: all` and verdicts skip
                            it */
    bool needs_residual_df;
    /* Counts or logs, with a term to test or none. Every gene that it answers for is tested. */
    bool takes_any_table;
    bool takes_logs;            /* when its normalization is `none` */
    bool takes_subjects;        /* a design with (1 | subject) */
    bool takes_cells;           /* the workspace's single cells, which it then needs */
    bool draws_at_random;       /* from `stream_key` */
    const char *score_name;     /* only for a method with no FDR, which then sets `cutoffs` */
    method_validator *validate; /* may be NULL */
    method_function *run;
    method_adjuster *adjust; /* may be NULL, as may the next two */
    method_opener *open;
    method_closer *close;
} method;

/* Tells the user something about this dataset's results; `run` logs it with the task. */
void method_note(const method_call *call, const char *note);

/* The refusal of `needs_residual_df`, for a validator that lifts it at times. */
MUST_CHECK status method_require_residual_df(const design *model, const char *remedy, problem *why);

/* Whether it runs another program, whose results may change without debench's knowing. */
static inline bool method_is_external(const method *chosen)
{
    return option_table_has(chosen->options, "command");
}

/* Whether it takes the cells themselves, as another program may be said to. */
bool method_takes_cells(const method *chosen, const options *given);

/* Such as "two groups". */
const char *method_design_support(const method *chosen);

/* The name of the score by which it calls genes, or NULL if it does by an FDR. */
const char *method_score_name(const method *chosen, const options *given);

/* Whether the method, with these options, takes log2 values rather than counts. */
bool method_takes_logs(const method *chosen, const options *given);

/* Whether it needs the genes' lengths and GC contents. */
bool method_uses_cqn(const method *chosen, const options *given);

#endif
