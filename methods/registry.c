#include "methods/registry.h"

#define LIST_METHOD(name) &name##_method,

const method *const all_methods[] = {EACH_METHOD(LIST_METHOD) NULL};
