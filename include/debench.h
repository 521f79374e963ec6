/* libdebench: differential-expression methods, simulators and the harness that judges them.
 *
 * Every function has the same shape. It takes a context, its input and options by name; it returns
 * a status, and sets a result that the caller frees. The options are those of the debench program's
 * command of the same name, without their dashes, so `debench COMMAND --help` describes them.
 *
 * The library keeps no state between calls, and any number of threads may call it at once. It does
 * not print, exit, handle signals, change the locale or draw from its host's random numbers. It
 * does not keep or change what it is given. All text is UTF-8. */
#ifndef DEBENCH_H
#define DEBENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The library is built with every other name hidden. */
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef enum {
    DEBENCH_OK = 0,
    DEBENCH_FAILED = 1,       /* the work, or a check, failed */
    DEBENCH_BAD_INPUT = 2,    /* the message names the cause */
    DEBENCH_INCONCLUSIVE = 3, /* only from a check or a search */
    DEBENCH_CANCELLED = 4,    /* a run keeps its finished tasks, and resumes when it is repeated */
    DEBENCH_NO_MEMORY = 5     /* all that the call held has been released */
} debench_status;

typedef struct debench_table debench_table;
typedef struct debench_cells debench_cells;

/* How a call runs. Zero or NULL gives each field its default, and so does a NULL context. The
 * callbacks are made only on the calling thread, and must return. */
typedef struct {
    size_t threads;          /* by default, one for each processor that the process may use */
    const char *kernels;     /* portable, avx2 or avx512; by default $DEBENCH_SIMD, or the widest */
    const char *experiments; /* a folder of named experiments, in place of those compiled in */
    const char *option_prefix; /* what messages put before the name of an option */
    FILE *output;              /* gets the tables whose path is "-", and the summaries of runs */

    void *user; /* is passed to the callbacks */
    /* Gets each notice, such as the model that was fitted, with no line end. */
    void (*message)(void *user, const char *text);
    /* Gets the count of a run's tasks many times a second, and a total of 0 when they are over. */
    void (*progress)(void *user, size_t done, size_t total);
    /* Is asked many times a second. Once it says yes, the call ends with DEBENCH_CANCELLED. */
    bool (*is_cancelled)(void *user);

    /* Each of these stands for the file of its name, wherever an option or an experiment names one:
     * counts, a sample sheet, gene sets (as the columns set and gene), a truth and so on. */
    const debench_table *tables;
    size_t table_count;
    bool option_underscores; /* messages spell an option as ignore_lengths */
    /* Likewise, each of these stands for a file of single cells. */
    const debench_cells *cells;
    size_t cell_count;
} debench_context;

/* A list of these ends with {0}; NULL is an empty list. A switch takes "true" or "false". Options
 * that may be repeated on the command line may be repeated here. */
typedef struct {
    const char *name;
    const char *value;
} debench_option;

typedef struct {
    size_t genes;
    size_t samples;
    const char *const *gene_names;
    const char *const *sample_names;
    const double *values; /* gene by gene: that of gene g and sample s is values[g * samples + s] */
} debench_counts;

/* Exactly one of `numbers` and `texts` is set. A missing value is NaN or NULL. */
typedef struct {
    const char *name;
    const double *numbers;
    const char *const *texts;
    /* In a sample sheet, these make a column of texts a factor, even if they look like numbers. Its
     * levels come in this order, so the first that a sample has is the baseline. The list ends
     * with NULL. Without one, levels come in the order of their names. */
    const char *const *levels;
} debench_column;

/* In an input, a first column with no name has the labels of the rows, as R and pandas keep them.
 */
struct debench_table {
    const char *name; /* in debench_data it may be NULL */
    size_t rows;
    size_t column_count;
    const debench_column *columns;
};

/* Single cells, as a compressed sparse matrix. Its lines are the cells, or with `by_gene` the
 * genes. Line i has the stored numbers from starts[i] up to starts[i + 1]. */
struct debench_cells {
    size_t genes;
    size_t cells;
    size_t stored;
    bool by_gene;
    const int64_t *starts;
    const int32_t *positions; /* of each stored number within its line, counted from 0 */
    /* The stored numbers, in exactly one of these types. */
    const double *values;
    const float *single_values;
    const int32_t *whole_values;

    const char *const *gene_names;
    const char *const *gene_kinds; /* 10x's feature types; may be NULL, as may the next two */
    const char *const *cell_names;
    const debench_table
        *annotation;  /* a row for each cell, in order; the option "cells" replaces it */
    const char *name; /* only in the context */
};

/* Input in memory, which is checked as a file would be. Each part may be NULL, and may instead be
 * given as a file by the option of the same name. "counts" may be repeated. */
typedef struct {
    const debench_counts *counts;
    const debench_table *samples; /* a column of the samples' names, and their covariates */
    const debench_table *genes;   /* the columns gene, length and gc, for cqn */

    /* These two go with counts in memory, and have no file. */
    const double *lengths;       /* effective lengths, gene by gene; they scale the counts */
    const double *library_sizes; /* one for each sample, to stand for the sums of its counts */

    const debench_cells *cells; /* in place of the counts, for a function that takes single cells */
} debench_data;

typedef struct {
    const char *message;          /* why the status is not DEBENCH_OK; otherwise "" */
    const debench_counts *counts; /* may be NULL */
    const debench_table *tables;
    size_t table_count;
    /* May be NULL. Their lines are the cells, their values are whole, and the table "cells" is
     * their annotation. */
    const debench_cells *cells;
} debench_result;

/* Every call sets a result, whatever its status. NULL is accepted here. */
void debench_free(const debench_result *result);

/* These give NULL if there is none of that name, or if they are given NULL. */
const debench_table *debench_find_table(const debench_result *result, const char *name);
const debench_column *debench_find_column(const debench_table *table, const char *name);

/* Such as "0.3.0". */
const char *debench_version(void);

/* Tables. With the option "output", these write their table to that file and leave it out of the
 * result. */

/* Tests each gene. Gives the table "genes", with a row for each gene of the input, and with the
 * option "checks" or "report", the table "checks". A fault that shows at a glance gives that too.
 * With the option "type-column" these have rows for each cell type, and "cell_types" has one. */
debench_status debench_analyze(const debench_context *settings, const debench_data *data,
                               const debench_option *given, const debench_result **result);

/* Sums single cells by sample and type. Gives counts, and the table "samples" with a row for each
 * of their columns; or with the option "out", writes them to that folder instead. */
debench_status debench_pseudobulk(const debench_context *settings, const debench_data *data,
                                  const debench_option *given, const debench_result **result);

/* Fits a Poisson-Tweedie law to each gene. Gives the table "genes". */
debench_status debench_fit(const debench_context *settings, const debench_data *data,
                           const debench_option *given, const debench_result **result);

/* Puts the samples on one scale. Gives counts. */
debench_status debench_normalize(const debench_context *settings, const debench_data *data,
                                 const debench_option *given, const debench_result **result);

/* Tests gene sets on counts and their samples. Gives the table "sets". */
debench_status debench_enrich_counts(const debench_context *settings, const debench_data *data,
                                     const debench_option *given, const debench_result **result);

/* The same on a table that debench_analyze gave, for which the option "test" must name a test that
 * takes genes to be independent. `genes` may be NULL if the option "genes" names a file. */
debench_status debench_enrich(const debench_context *settings, const debench_table *genes,
                              const debench_option *given, const debench_result **result);

/* Experiments. `experiment` is the path of a YAML file or the name of an installed one. The files
 * that it names are looked for beside it, or in the folder of the option "relative-to". It may also
 * be the experiment itself, as YAML or JSON that starts with {. Its paths then start from the
 * current folder. */

/* Draws one dataset. Gives counts and the tables "samples" and "truth", or with the option "out",
 * writes them to that folder instead. The samples' factors have their levels. Single cells come
 * as cells, in place of the counts. */
debench_status debench_simulate(const debench_context *settings, const char *experiment,
                                const debench_option *given, const debench_result **result);

/* Runs an experiment, or a folder of them, into the folder of the option "out". */
debench_status debench_run(const debench_context *settings, const char *experiment,
                           const debench_option *given, const debench_result **result);

/* Runs an experiment likewise, and judges its checks. Gives the table "check_results". */
debench_status debench_check(const debench_context *settings, const char *experiment,
                             const debench_option *given, const debench_result **result);

/* Searches an experiment's scenarios for failures of its checks, and fails if it confirms any.
 * Gives the table "failures". */
debench_status debench_search(const debench_context *settings, const char *experiment,
                              const debench_option *given, const debench_result **result);

/* Writes the file or folder of an experiment that is compiled in to the folder of the option "out".
 */
debench_status debench_copy(const debench_context *settings, const char *name,
                            const debench_option *given, const debench_result **result);

/* Results. `folder` is one that an experiment was run into. */

/* Draws the report again. */
debench_status debench_report(const debench_context *settings, const char *folder,
                              const debench_option *given, const debench_result **result);

/* Writes the results in the option "format" to the path of the option "out". */
debench_status debench_export(const debench_context *settings, const char *folder,
                              const debench_option *given, const debench_result **result);

/* The option "sql" is one SELECT on the store's views, or the name of one. Gives the table "rows".
 * For the results of a folder of experiments it joins the rows of each, after the column
 * "experiment". */
debench_status debench_query(const debench_context *settings, const char *folder,
                             const debench_option *given, const debench_result **result);

/* Joins the folders of the repeated option "part" in the folder of the option "out". */
debench_status debench_merge(const debench_context *settings, const debench_option *given,
                             const debench_result **result);

/* Workers. These serve a command that has "typed_tables: true". They take no options. */

/* Reads what a method's {counts} names. Gives counts and the tables "samples" and "design"; and
 * with "takes_cells: true", the cells that the counts are the sums of. */
debench_status debench_task(const debench_context *settings, const char *counts,
                            const debench_option *given, const debench_result **result);

/* Writes the context's tables to what {output} names: a method's results, or a simulator's
 * "counts", "samples", "truth" and "design". The context's first cells stand for those counts, and
 * with an annotation, for the samples too. */
debench_status debench_answer(const debench_context *settings, const char *output,
                              const debench_option *given, const debench_result **result);

/* Gives these tables of text:
 *     "methods"      name, summary, citation, designs, follows (the package and version)
 *     "simulators"   name, summary, citation
 *     "options"      owner, name, help, expects, default, required ("true" or "false")
 *     "experiments"  name
 *     "build"        version, kernels */
debench_status debench_list(const debench_context *settings, const debench_result **result);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
