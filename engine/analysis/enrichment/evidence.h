/* What a table of results, or an analysis, says about each tested gene, in the form that a gene-set
 * test needs. */
#ifndef DEBENCH_ANALYSIS_ENRICHMENT_EVIDENCE_H
#define DEBENCH_ANALYSIS_ENRICHMENT_EVIDENCE_H

#include "analysis/enrichment/settings.h"
#include "data/results.h"
#include "data/sheet.h"
#include "stats/glm/effects.h"

typedef struct {
    size_t genes;
    const char **names;
    double *strengths; /* never negative: what is ranked, or 1 for a called gene and else 0 */
    double *signs;     /* 1 for up, -1 for down and 0 for neither; NULL if the table has none */
    bool has_one_direction;    /* there are signs, and they are not those of several coefficients */
    const char *basis;         /* of the strengths, in words */
    const char *signs_heading; /* the column that gives the signs */
    const char *path;          /* of the table; may be NULL */
    const char *const *all_names; /* with those of the genes that were not tested */
    size_t all_genes;
    double *errors;             /* of the next, where the method gives them */
    double *changes;            /* log2 fold changes; only an analysis has them */
    const fit_effects *effects; /* only for the tests that need the samples */
} gene_evidence;

/* Leaves out the genes that have no result. Refuses a table in which none has. */
MUST_CHECK status evidence_read(arena *memory, const sheet *table,
                                const enrichment_settings *settings, gene_evidence *evidence,
                                problem *why);

/* The same for a method's results. `names` are those of all their genes. */
MUST_CHECK status evidence_of_results(arena *memory, const gene_results *results,
                                      const char *const *names, const design *model,
                                      const enrichment_settings *settings, gene_evidence *evidence,
                                      problem *why);

#endif
