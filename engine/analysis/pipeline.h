/* The one way from a table, its design and a filter, through any number of methods, to results. */
#ifndef DEBENCH_ANALYSIS_PIPELINE_H
#define DEBENCH_ANALYSIS_PIPELINE_H

#include "analysis/answer.h"
#include "plugin/method.h"

/* What it points at must outlast the pipeline. */
typedef struct {
    count_table counts;
    const double *library_sizes; /* NULL for the sums of the genes that the filter keeps */
    const sheet *samples;        /* row i describes column i of the counts */
    const design *model;
    const gene_annotation *annotation; /* may be NULL */
    cell_dealer cells;
    bool log_scale;
    gene_filter filter;
    /* If the filter leaves some sample no reads, every gene is filtered, and no method is run. */
    bool may_keep_none;
} pipeline_input;

/* Belongs to one thread, and must not move once it is started. */
typedef struct {
    count_table whole;
    const double *library_sizes; /* as they were given */
    filtered_counts kept;
    cell_dealer dealer;
    workspace shared;               /* on the kept genes */
    struct own_design *own_designs; /* the same, for each design that methods have brought */
    work_clock clock;
} pipeline;

/* Filters the genes. The arena also holds the work that methods share. */
MUST_CHECK status pipeline_start(arena *memory, pipeline_input input, pipeline *started,
                                 problem *why);

/* With the kept genes. They are dealt at the first call. The table must have cells. */
const cell_table *pipeline_cells(pipeline *table);

/* A method with its options, on one thread. It starts with its first three fields set. The method
 * is opened when it is first run, and closed when the arena is freed. */
typedef struct {
    arena *memory;
    const method *chosen;
    const options *given;
    struct opened_method *opened;
} method_session;

typedef struct {
    digest stream_key;
    bool wants_sample_columns;
    /* If it is set, what this external method once said about this table. The method is then
     * neither opened nor run. */
    packed_answer earlier;
} pipeline_request;

/* All but the genes and the answer are set after a failure too. */
typedef struct {
    gene_results genes;   /* of the whole table */
    packed_answer answer; /* of an external method */
    const char *notes;
    const char *command; /* of another program that was run, or "" */
    program_facts program;
    double seconds; /* with those of all the shared work that it used */
} pipeline_output;

/* Refuses a design or a table that the method cannot honour, and otherwise runs it. */
MUST_CHECK status pipeline_run(arena *memory, pipeline *table, method_session *session,
                               pipeline_request asked, pipeline_output *done, problem *why);

#endif
