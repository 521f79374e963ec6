/* How a parametric simulator chooses the law of a gene in a group. */
#ifndef DEBENCH_SIMULATORS_LAW_SPEC_H
#define DEBENCH_SIMULATORS_LAW_SPEC_H

#include "simulators/common/distribution.h"
#include "simulators/learned/real_genes.h"
#include "simulators/synthetic/presets.h"

/* A parameter's distribution in each group; NULL where it comes from the real table or the preset.
 */
typedef const distribution *per_group;

typedef struct {
    per_group mean, dispersion, phi, shape; /* phi and shape are 0 if NULL with neither */
    const option *phi_ratio;                /* NULL unless it is given */
    const preset *preset;                   /* may be NULL */
    bool fits_shape;                        /* real genes are fitted with a free shape */
    bool has_cells;        /* a sample is the sum of its cells, and the mean is that in one */
    bool has_real_effects; /* real genes bring their own changes, and no option makes any */

    /* Instead of those, and of the option `fold_change`, a simulator may draw its own. */
    struct {
        gene_law (*draw_law)(const void *context, gsl_rng *random);
        double (*draw_fold_change)(const void *context, gsl_rng *random);
        const void *context;
    } own;
    const char *account; /* of such a simulator's means, dispersions and fold changes */
    size_t default_de_genes;
    size_t default_genes;     /* with a real table; 0 for its genes with reads */
    bool groups_vary_by_gene; /* the sheet then has no groups */
} law_spec;

#endif
