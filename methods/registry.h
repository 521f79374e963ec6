/* Every built-in method. */
#ifndef DEBENCH_METHODS_REGISTRY_H
#define DEBENCH_METHODS_REGISTRY_H

#include "plugin/method.h"

/* One line a method, in the order of `debench list` and `methods: all`. */
#define EACH_METHOD(X)                                                                             \
    X(pt)                                                                                          \
    X(wilcoxon)                                                                                    \
    X(permutation)

#define DECLARE_METHOD(name) extern const method name##_method;
EACH_METHOD(DECLARE_METHOD)

/* Ends with NULL. */
extern const method *const all_methods[];

#endif
