/* The study in tests/fixtures, what R made of it, and methods run on any table. */
#ifndef DEBENCH_TESTS_FIXTURE_H
#define DEBENCH_TESTS_FIXTURE_H

#include "data/study.h"
#include "plugin/method.h"
#include "support/check.h"

/* A workspace on any study. */
workspace *workspace_of(const study *source, design_request request);

/* 400 genes in 12 samples, with columns group (a, b), batch (3 levels), arm (3) and age. */
const study *fixture_study(void);
workspace *fixture_workspace(const char *formula);

/* The fixture with a hypothesis other than the last term. */
workspace *fixture_contrast(const char *formula, const char *contrast);

/* A study written out in the test. */
workspace *workspace_from_text(const char *counts, const char *samples, const char *formula);

/* A column of tests/fixtures/NAME.tsv, with NaN for NA. `count` may be NULL. */
double *fixture_column(const char *name, const char *column, size_t *count);

/* `settings` is a YAML map of the method's options. */
MUST_CHECK status try_method(const method *chosen, const char *settings, workspace *shared,
                             gene_results *results);
gene_results run_method(const method *chosen, const char *settings, workspace *shared);

const double *extra_column(const gene_results *results, const char *name);

/* The share of genes, among those with an expected value, whose p-values differ in log10 by at most
 * `tolerance` times the larger of 1 and -log10 p. */
double share_agreeing(const double *pvalues, const double *expected, size_t genes,
                      double tolerance);

#endif
