/* What a gene-set analysis is asked to do. */
#ifndef DEBENCH_ANALYSIS_ENRICHMENT_SETTINGS_H
#define DEBENCH_ANALYSIS_ENRICHMENT_SETTINGS_H

#include "base/options.h"

typedef enum {
    TEST_BOTH,
    TEST_FRY,
    TEST_CAMERA,
    TEST_MEAN_RANK,
    TEST_OVER_REPRESENTATION
} set_test;

static inline bool set_test_needs_samples(set_test test)
{
    return test < TEST_MEAN_RANK;
}

typedef enum {
    SETS_ON_COUNTS,
    SETS_ON_TABLE, /* of results */
    SETS_ON_STORE  /* whose results come from a method, so that higher scores are more evidence */
} set_source;

typedef enum {
    ALTERNATIVE_UP,
    ALTERNATIVE_DOWN,
    ALTERNATIVE_EITHER,
    ALTERNATIVE_MIXED,
    ALTERNATIVE_UNSET
} set_alternative;

/* The word for each but ALTERNATIVE_UNSET, and then NULL. */
extern const char *const alternative_names[], *const set_test_names[], *const background_names[];

typedef struct {
    set_source source;
    set_test test;
    set_alternative alternative;
    const value *rank_by; /* a column of the results; may be NULL */
    double fdr;
    bool is_fdr_given;
    double score_above; /* NaN if `fdr` calls the genes */
    double correlation; /* for camera; NaN if each set's is estimated */
    size_t min_size;
    size_t max_size;
    bool only_genes_in_sets;
    const value *map;  /* what the caller is to load; may be NULL */
    const value *from; /* columns of the map; either may be NULL */
    const value *to;
    const char *prefix; /* before an option's name in messages */
} enrichment_settings;

extern const option_spec enrichment_options[];

/* Checks a map of those options, and refuses any that would have no effect. */
MUST_CHECK status enrichment_settings_read(arena *memory, const value *written, set_source source,
                                           const char *prefix, enrichment_settings *settings,
                                           problem *why);

#endif
