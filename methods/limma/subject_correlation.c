/* A gene's weighted values have a variance times a block of compound symmetry for each subject. So
 * its restricted likelihood depends on the data only through the cross products of [X y], and those
 * of the subjects' sums, added up over the subjects of each size. Once they are gathered, the cost
 * of trying a correlation does not grow with the samples. */
#include "methods/limma/subject_correlation.h"

#include "base/parallel.h"
#include "numeric/distributions/special.h"
#include "numeric/fitting/cholesky.h"
#include "numeric/fitting/maximize.h"
#include "numeric/order.h"

#include <string.h>

/* Matrices are lower triangles, `width` square, of the design's columns and then the values. */
typedef struct {
    size_t width;
    double df;
    double *products;
    size_t classes;         /* of subjects that have the same number of samples */
    double *sizes;          /* by class: that number, */
    double *members;        /* how many subjects have it, */
    double *class_products; /* and a matrix */
    double *factor, *logs;  /* scratch */
} gene_products;

static gene_products products_new(arena *memory, size_t columns, size_t most_classes)
{
    const size_t width = columns + 1;
    return (gene_products){.width = width,
                           .products = NEW(memory, double, width *width),
                           .sizes = NEW(memory, double, most_classes),
                           .members = NEW(memory, double, most_classes),
                           .class_products = NEW(memory, double, most_classes *width *width),
                           .factor = NEW(memory, double, width *width),
                           .logs = NEW(memory, double, width + most_classes)};
}

/* Adds the weighted products of a row that ends in y. */
static void add_products(const double *row, double y, double weight, size_t width, double *products)
{
    const size_t columns = width - 1;
    for (size_t j = 0; j < columns; j++) {
        const double weighted = weight * row[j];
        for (size_t k = 0; k <= j; k++) {
            products[j * width + k] += weighted * row[k];
        }
        products[columns * width + j] += weighted * y;
    }
    products[columns * width + columns] += weight * y * y;
}

static void add_subject(gene_products *gene, const double *row, double y, double size)
{
    const size_t width = gene->width;
    size_t own = 0;
    while (own < gene->classes && gene->sizes[own] != size) {
        own++;
    }
    double *products = gene->class_products + own * width * width;
    if (own == gene->classes) {
        gene->classes++;
        gene->sizes[own] = size;
        gene->members[own] = 0;
        memset(products, 0, width * width * sizeof *products);
    }
    gene->members[own]++;
    add_products(row, y, 1, width, products);
}

static void gather_products(gene_products *gene, const least_squares *work, const double *y)
{
    const size_t width = gene->width;
    const size_t columns = width - 1;
    const grouping *by_pattern = &work->model->blocked.by_pattern;
    memset(gene->products, 0, width * width * sizeof *gene->products);
    for (size_t pattern = 0, k = 0; pattern < by_pattern->groups; pattern++) {
        const double *row = least_squares_row(work, pattern);
        for (; k < by_pattern->starts[pattern + 1]; k++) {
            const size_t i = by_pattern->members[k];
            add_products(row, y[i], work->weights[i], width, gene->products);
        }
    }
    least_squares_sum_subjects(work, y);
    const subject_sums *subjects = &work->subjects;
    gene->df = (double)(work->observed - work->rank);
    gene->classes = 0;
    for (size_t subject = 0; subject < subjects->count; subject++) {
        if (subjects->sizes[subject] > 0) {
            add_subject(gene, subjects->rows + subject * columns, subjects->values[subject],
                        subjects->sizes[subject]);
        }
    }
}

/* Up to a constant, with the variance at its best. Infinite if the model fits exactly. */
static double restricted_likelihood(void *context, double correlation)
{
    const gene_products *gene = context;
    const size_t width = gene->width;
    const size_t area = width * width;
    memcpy(gene->factor, gene->products, area * sizeof(double));
    for (size_t own = 0; own < gene->classes; own++) {
        const double share = subject_share(correlation, gene->sizes[own]);
        for (size_t j = 0; j < area; j++) {
            gene->factor[j] -= share * gene->class_products[own * area + j];
        }
        gene->logs[width + own] = 1 + gene->sizes[own] * correlation / (1 - correlation);
    }
    cholesky_factor(gene->factor, width);
    for (size_t j = 0; j < width; j++) {
        const double pivot = gene->factor[j * width + j];
        gene->logs[j] = pivot > 0 || j + 1 == width ? pivot : 1;
    }
    take_logs(gene->logs, width + gene->classes);
    return -sum_of(gene->logs, width - 1) - gene->df * gene->logs[width - 1] -
           dot(gene->members, gene->logs + width, gene->classes) / 2;
}

typedef struct {
    const voom_data *data;
    const weighting *weights;
    size_t largest;   /* subject's number of samples */
    double *fisher_z; /* by gene; NaN where there is no estimate */
} correlation_job;

static double correlation_of_gene(const correlation_job *job, size_t position, least_squares *work,
                                  gene_products *gene)
{
    weighting_apply(job->weights, position, work);
    weighting_leave_out(job->weights, position, work);
    gather_products(gene, work, counts_row(&job->data->log_cpm, position));
    const double subjects = sum_of(gene->members, gene->classes);
    if (work->observed < job->data->model->columns + 3 || subjects < 2 ||
        (double)work->observed < subjects + 2 || !isfinite(restricted_likelihood(gene, 0))) {
        return NOT_AVAILABLE;
    }
    /* Just inside the range in which every subject's correlation matrix is positive definite. */
    const double least = fmin(0.01 - 1 / (double)(job->largest - 1), 0);
    return maximize_within(restricted_likelihood, gene, least, 0.99, 1e-4);
}

static void estimate_some(void *context, size_t begin, size_t end)
{
    const correlation_job *job = context;
    const design *model = job->data->model;
    arena scratch = {0};
    least_squares work = least_squares_new(&scratch, model);
    const size_t subjects = model->subjects->levels;
    gene_products gene =
        products_new(&scratch, model->columns, job->largest < subjects ? job->largest : subjects);
    for (size_t i = begin; i < end; i++) {
        if (!job->data->status[i]) {
            job->fisher_z[i] = atanh(correlation_of_gene(job, i, &work, &gene));
        }
    }
    arena_free(&scratch);
}

/* Whether the design's columns already give each subject a mean of its own. */
static bool absorbs_subjects(arena *memory, const design *model)
{
    least_squares work = least_squares_new(memory, model);
    least_squares_start(&work);
    least_squares_sum_subjects(&work, work.weights);
    double spanned = 0;
    for (size_t subject = 0; subject < work.subjects.count; subject++) {
        /* All but the intercept's column have length 1. */
        const double *row = work.subjects.rows + subject * model->columns;
        spanned +=
            row[0] * row[0] / (double)model->samples + dot(row + 1, row + 1, model->columns - 1);
    }
    return spanned > (1 - 1e-10) * (double)model->samples;
}

double subject_correlation(const voom_data *data, const weighting *weights)
{
    const covariate *subjects = data->model->subjects;
    const size_t genes = data->log_cpm.genes;
    arena scratch = {0};
    correlation_job job = {data, weights, 0, missing_values(&scratch, genes)};
    for (size_t subject = 0; subject < subjects->levels; subject++) {
        if (subjects->level_sizes[subject] > job.largest) {
            job.largest = subjects->level_sizes[subject];
        }
    }
    if (!absorbs_subjects(&scratch, data->model)) {
        parallel_for(genes, estimate_some, &job);
    }
    size_t count = 0;
    for (size_t gene = 0; gene < genes; gene++) {
        if (!isnan(job.fisher_z[gene])) {
            job.fisher_z[count++] = job.fisher_z[gene];
        }
    }
    const double consensus =
        count > 0 ? tanh(trimmed_mean_of(job.fisher_z, count, 0.15)) : NOT_AVAILABLE;
    arena_free(&scratch);
    return consensus;
}
