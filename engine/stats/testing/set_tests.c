#include "stats/testing/set_tests.h"

#include "numeric/distributions/special.h"
#include "numeric/order.h"

gene_marks marks_of(const double *values, size_t genes)
{
    gene_marks marks = {.values = values, .genes = genes, .total = sum_of(values, genes)};
    const double mean = marks.total / (double)genes;
    for (size_t gene = 0; gene < genes; gene++) {
        marks.squares += (values[gene] - mean) * (values[gene] - mean);
    }
    return marks;
}

static double sum_over(const gene_marks *marks, set_members set)
{
    double sum = 0;
    for (size_t i = 0; i < set.count; i++) {
        sum += marks->values[set.genes[i]];
    }
    return sum;
}

set_outcome set_test_mean_rank(const gene_marks *ranks, set_members set)
{
    const double genes = (double)ranks->genes;
    const double size = (double)set.count;
    const double sum = sum_over(ranks, set);
    set_outcome outcome = {.observed = sum / size, .expected = (genes + 1) / 2, .pvalue = 1};
    if (set.count < ranks->genes && ranks->squares > 0) {
        /* That of a sum drawn without replacement, which allows for ties by itself. */
        const double variance = size * (genes - size) / (genes * (genes - 1)) * ranks->squares;
        const double z = (sum - size * outcome.expected - 0.5) / sqrt(variance);
        outcome.pvalue = 0.5 * erfc(z * M_SQRT1_2);
    }
    return outcome;
}

set_outcome set_test_calls(const gene_marks *calls, set_members set)
{
    const double genes = (double)calls->genes;
    const double size = (double)set.count;
    const double called = sum_over(calls, set);
    return (set_outcome){
        .observed = called,
        .expected = size * calls->total / genes,
        .pvalue = hypergeometric_upper(called, calls->total, genes - calls->total, size)};
}
