/* The interface of a simulator: anything that yields datasets with a known truth. */
#ifndef DEBENCH_PLUGIN_SIMULATOR_H
#define DEBENCH_PLUGIN_SIMULATOR_H

#include "base/options.h"
#include "design/design.h"
#include "plugin/dataset.h"
#include "plugin/inputs.h"
#include "stats/workspace.h"

/* One dataset that is wanted from outside debench, and what there is to say of it afterwards. */
typedef struct {
    size_t replicate;
    void *state;  /* what `open` made for this thread */
    text *notes;  /* for the log of the dataset's tasks */
    text *replay; /* a shell command that makes the dataset by hand, if a program makes it */
} dataset_order;

/* Of the real table that a scenario's noise is learned from. */
typedef struct {
    size_t samples;           /* 0 if there is no such table */
    size_t residual_df;       /* 0 if the scenario sets the noise itself */
    double reads;             /* in a sample, on average */
    const char *block_column; /* of the pairs or batches that the datasets have too; may be NULL */
    bool is_paired;
    bool counts_subjects;   /* each sample is the sum of a subject's */
    const char *failed;     /* the libraries that were left out; may be NULL */
    size_t groups;          /* that a study like it has; 0 if any number will do */
    const char *crossed;    /* the two factors whose interaction it tests, in words; may be NULL */
    const char *conditions; /* such as "control v treated"; may be NULL */
    const char *unit;       /* what a size counts, if that takes words of its own; may be NULL */
} pilot_facts;

/* Of a scenario of single cells. Numbers are of one sample, on average. */
typedef struct {
    bool are_dealt;   /* datasets can give their cells, and not only the sums */
    double all;       /* of all types; 0 if that is not known */
    double usual;     /* the same in the pilot or the preset, which is a depth of 1 */
    double of_type;   /* of this simulation's */
    const char *type; /* may be NULL */
    size_t type_number;
    const cell_table *real; /* that they are meant to be like; may be NULL */
    size_t real_genes;
} cell_facts;

/* What all replicates of a scenario have in common. Several cell types make a chain, as in a
 * dataset. */
typedef struct simulation {
    const void *state; /* the simulator's own */
    size_t genes;
    sheet samples;
    design model;
    const gene_annotation *annotation; /* may be NULL */
    bool log_scale;                    /* datasets hold log2 values, not counts */
    bool is_fixed;                     /* every replicate would be the same, so one is run */
    bool is_beyond_table;    /* why `prepare` failed: the real table cannot give this scenario */
    const count_table *real; /* the table that the datasets are meant to be like; may be NULL */
    /* In sentences for a paper. {option} stands for the option's values, and {option%} for those of
     * a share as percentages: "{de_share%} of the genes" reads "10% of the genes". */
    const char *account;
    const char *changes; /* those of its sentences that say which genes change, and by how much */
    const char *effect;  /* by how much, such as "1.5- to 3-fold"; may be NULL */
    size_t samples_per_subject; /* within a group; 0 if there are no subjects */
    pilot_facts pilot;
    cell_facts cells;
    struct simulation *next_type;
    bool draws_real_samples; /* at random, so that it may split a subject between the groups */
    const char *drawn_by;    /* the column whose subjects or pairs it keeps whole; may be NULL */

    /* The rest concerns only datasets from outside, of which `genes`, `samples` and `model`
     * describe the first that could be read. */
    size_t most_replicates;     /* that there are; 0 for no limit */
    size_t first_readable;      /* that dataset's replicate; 0 if the layout is a stand-in */
    digest first_content;       /* by dataset_digest */
    digest first_genes;         /* by dataset_gene_digest */
    const dataset_order *order; /* set on the copy that each `generate` gets */
} simulation;

/* The types of one dataset share its samples, which are drawn under `key`. What belongs to a type's
 * genes is drawn under this. */
static inline digest simulation_gene_key(const simulation *prepared, digest key)
{
    return prepared->cells.type_number ? digest_add_integer(key, prepared->cells.type_number) : key;
}

/* What a method sees of the scenario, as yet with no counts. */
static inline workspace simulation_workspace(arena *memory, const simulation *prepared)
{
    return (workspace){.memory = memory,
                       .samples = &prepared->samples,
                       .model = &prepared->model,
                       .annotation = prepared->annotation,
                       .has_cells = prepared->cells.are_dealt,
                       .log_scale = prepared->log_scale};
}

/* Checks the options against each other and reads any files, before any work starts. */
typedef status simulator_prepare(arena *memory, const options *given, input_cache *inputs,
                                 simulation *prepared, problem *why);

/* Draws one dataset from the streams under `key`. Runs on several threads at once. */
typedef status simulator_generate(arena *memory, const simulation *prepared, digest key,
                                  dataset *drawn, problem *why);

/* For datasets from outside. It follows `prepare`, once the replicates' keys are known, looks at
 * the first dataset and completes the simulation. It gives the option that names the source a
 * `content` that changes whenever the datasets are seen to. `folder` is that of the experiment. */
typedef status simulator_survey(arena *memory, options *given, input_cache *inputs,
                                const char *folder, digest stream_key, simulation *prepared,
                                problem *why);

/* Makes what one thread keeps from dataset to dataset. It lasts until `memory` is freed. */
typedef status simulator_opener(arena *memory, const simulation *prepared, void **state,
                                problem *why);

/* The cell types that a scenario's options choose. */
typedef struct {
    const char **names;
    size_t count;       /* 0 if the data have no types, or are no cells */
    double usual_cells; /* as in cell_facts; 0 if they are no cells */
    bool are_real;      /* so that a sample can have no more */
} cell_census;

/* `are_together` leaves out the types that cannot be in one dataset with the others. */
typedef status simulator_census(arena *memory, const options *given, input_cache *inputs,
                                bool are_together, cell_census *found, problem *why);

typedef struct {
    const char *name;
    const char *summary;
    const char *citation;
    unsigned revision; /* raise it when datasets change, so that stored results are recomputed */
    const option_spec *options;
    simulator_prepare *prepare;
    simulator_generate *generate;
    simulator_survey *survey; /* NULL unless the datasets come from outside */
    simulator_opener *open;   /* may be NULL */
    /* NULL unless it takes several cell types. It is then prepared for each, with one_type_option.
     */
    simulator_census *census;
} simulator;

#endif
