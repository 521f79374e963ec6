/* Moderated t and F tests of linear models (Smyth 2004), in two steps. */
#ifndef DEBENCH_METHODS_COMMON_MODERATED_TEST_H
#define DEBENCH_METHODS_COMMON_MODERATED_TEST_H

#include "data/results.h"
#include "stats/glm/linear_model.h"

/* These replace each fit's variance by its posterior, and add the prior's df to its own. Genes that
 * have a status add nothing to the prior, and those left with no variance get one. The first has
 * the prior of limma 3.54, whose variance follows `trend_by` unless that is NULL. The second has
 * that of 3.63, which allows for unequal df.
 */
void moderate_by_moments(const linear_fits *fits, const double *trend_by, gene_results *results);
void moderate_unequal(const linear_fits *fits, bool is_robust, gene_results *results);

typedef struct {
    /* If positive, it needs one tested column, and makes the null hypothesis that the change is no
     * larger (McCarthy and Smyth 2009). */
    double least_log2fc;
    const double *numerator_df; /* by gene, or NULL for the number of tested columns */
} test_settings;

/* Sets `log2fc`, `pvalue` and `statistic`: t for one tested column, with `se` and the interval, or
 * else F. */
void moderated_test(arena *memory, const design *model, const linear_fits *fits,
                    test_settings settings, gene_results *results);

#endif
