/* Evidence on whether one analysis's list of calls can be trusted. It depends on the key, but not
 * on the threads or on the time that anything takes. */
#ifndef DEBENCH_ANALYSIS_TRUST_H
#define DEBENCH_ANALYSIS_TRUST_H

#include "analysis/pipeline.h"
#include "analysis/shuffles.h"
#include "stats/review/suspects.h"

enum {
    MOST_PEERS = 2
};

typedef struct {
    const method *chosen;
    options given;
} configured_method;

typedef struct {
    pipeline *table;
    configured_method own;
    const gene_results *results;    /* of `own`, for the whole table */
    const configured_method *peers; /* tried in order, until MOST_PEERS have answered */
    size_t peer_count;
    digest key; /* that `own` was run with */
} trust_input;

typedef struct {
    shuffle labels;
    size_t calls;
} shuffled_run;

typedef struct {
    const size_t *samples; /* that were left out */
    size_t sample_count;
    const char *failure; /* why the rest could not be analysed, or NULL */
    size_t calls;
    size_t kept;    /* of the full analysis's calls */
    size_t carried; /* calls that rest on these samples */
} reduced_run;

typedef struct {
    const char *name;
    size_t calls;
    size_t shared; /* with the full analysis, and in its direction */
} peer_run;

/* Set only for a gene that is called. */
typedef struct {
    size_t survived; /* reduced runs that call it */
    /* The run that loses the call and leaves the least of its log2fc, if that is under half. */
    const reduced_run *rests_on;
    double share_left;
    size_t peers; /* that call it */
} gene_trust;

typedef struct {
    exchange rule;
    size_t calls;
    gene_trust *genes; /* of the whole table */

    shuffled_run *shuffled;
    size_t shuffled_count;
    bool has_every_shuffle;

    /* Each sample is left out once: alone, or with others if there are too many to afford. */
    reduced_run *reduced;
    size_t reduced_count;
    size_t reduced_fitted; /* those with no failure */

    peer_run peers[MOST_PEERS];
    size_t peer_count;

    sample_review samples;
} trust_evidence;

/* Whether the method makes a list of genes that differ by a design's labels. */
bool trust_applies(const method *chosen);

/* Runs the method again up to 64 times, fewer the dearer it is, always on the genes
 * that the filter kept. A run that fails is left out of the evidence. */
MUST_CHECK status trust_gather(arena *memory, const trust_input *input, trust_evidence *found,
                               problem *why);

/* Only `rule`, and of `samples` what review_at_a_glance gives. It takes next to no time. */
MUST_CHECK status trust_glance(arena *memory, pipeline *table, trust_evidence *found, problem *why);

#endif
