/* Every built-in method. */
#ifndef DEBENCH_METHODS_REGISTRY_H
#define DEBENCH_METHODS_REGISTRY_H

#include "plugin/method.h"

/* One line a method, in the order of `debench list` and `methods: all`. */
/* clang-format off */
#define EACH_METHOD(X) \
    X(sturdy_voom) \
    X(voom) \
    X(voom_lmfit) \
    X(latent_t) \
    X(edger4_ql) \
    X(edger_ql) \
    X(edger_lrt) \
    X(edger_exact) \
    X(deseq2) \
    X(deseq) \
    X(pt) \
    X(dexus) \
    X(dexus_known) \
    X(dss) \
    X(bayseq) \
    X(degseq) \
    X(noiseq) \
    X(poissonseq) \
    X(samseq) \
    X(wilcoxon) \
    X(permutation) \
    X(limma) \
    X(nebula) \
    X(cell_wilcoxon) \
    X(edger_fit) \
    X(pt_fit)
/* clang-format on */

#define DECLARE_METHOD(name) extern const method name##_method;
EACH_METHOD(DECLARE_METHOD)

/* Ends with NULL. */
extern const method *const all_methods[];

#endif
