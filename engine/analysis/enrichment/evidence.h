/* What a table of results says about each tested gene, in the form that a gene-set test needs. */
#ifndef DEBENCH_ANALYSIS_ENRICHMENT_EVIDENCE_H
#define DEBENCH_ANALYSIS_ENRICHMENT_EVIDENCE_H

#include "analysis/enrichment/settings.h"
#include "data/sheet.h"

typedef struct {
    size_t genes;
    const char **names;
    double
        *strengths; /* never negative: what is ranked, or 1 for a called gene and 0 for another */
    double *signs;  /* 1 for up, -1 for down and 0 for neither; NULL if the table has none */
    bool has_one_direction;    /* there are signs, and they are not those of several coefficients */
    const char *basis;         /* of the strengths, in words */
    const char *signs_heading; /* the column that gives the signs */
} gene_evidence;

/* Leaves out the genes that have no result. Refuses a table in which none has. */
MUST_CHECK status evidence_read(arena *memory, const sheet *table,
                                const enrichment_settings *settings, gene_evidence *evidence,
                                problem *why);

#endif
