#include "methods/registry.h"

#include "methods/common/voom_test.h"

static const option_spec voom_options[] = {VOOM_OPTIONS, {0}};

const method voom_method = {
    .name = "voom",
    .family = "limma",
    .cost = 1,
    .summary = "Linear models of log counts with precision weights; moderated t or F test",
    .citation = "Law, Chen, Shi and Smyth 2014, Genome Biology 15:R29",
    .follows = "limma 3.54.1",
    .revision = 5,
    .options = voom_options,
    .designs = TAKES_ANY_DESIGN,
    .needs_residual_df = true,
    .run = voom_test};
