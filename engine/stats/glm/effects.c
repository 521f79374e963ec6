#include "stats/glm/effects.h"

#include "base/parallel.h"
#include "numeric/fitting/cholesky.h"

#include <math.h>
#include <string.h>

typedef struct {
    const count_table *values;
    const design *model;
    const weighting *weights;
    const size_t *rows;
    fit_effects effects;
} effects_job;

/* Sets the weighted columns of the design, one after another, and then the weighted values. */
static void lay_out(const design *model, const double *roots, const double *y, double *columns)
{
    const size_t samples = model->samples;
    memset(columns, 0, samples * model->columns * sizeof *columns);
    for (size_t j = 0; j < model->columns; j++) {
        const sparse_column *column = &model->matrix.columns[j];
        for (size_t k = 0; k < column->count; k++) {
            const size_t i = column->samples[k];
            columns[j * samples + i] = roots[i] * column->values[k];
        }
    }
    for (size_t i = 0; i < samples; i++) {
        columns[model->columns * samples + i] = roots[i] * y[i];
    }
}

/* Householder's reflection that clears a column under its diagonal, applied to all that follow it.
 * Returns the diagonal. Each gene has its own weights, and reflections keep the genes' residual
 * bases as alike as those weights are. */
static double reflect(double *columns, size_t samples, size_t count, size_t place)
{
    double *mirror = columns + place * samples + place;
    const size_t size = samples - place;
    const double length = copysign(sqrt(dot(mirror, mirror, size)), mirror[0]);
    mirror[0] += length;
    for (double *later = mirror + samples; later < columns + count * samples; later += samples) {
        add_multiple(-dot(mirror, later, size) / (length * mirror[0]), mirror, size, later);
    }
    return -length;
}

static void find_range(void *argument, size_t begin, size_t end)
{
    const effects_job *job = argument;
    const design *model = job->model;
    const size_t samples = model->samples;
    const size_t width = 1 + job->effects.df;
    arena scratch = {0};
    least_squares work = least_squares_new(&scratch, model);
    double *columns = NEW(&scratch, double, (model->columns + 1) * samples);
    for (size_t gene = begin; gene < end; gene++) {
        weighting_apply(job->weights, job->rows[gene], &work);
        for (size_t i = 0; i < samples; i++) {
            work.weights[i] = sqrt(work.weights[i]);
        }
        lay_out(model, work.weights, counts_row(job->values, job->rows[gene]), columns);
        double diagonal = 0;
        for (size_t place = 0; place < model->columns; place++) {
            diagonal = reflect(columns, samples, model->columns + 1, place);
        }
        double *effects = job->effects.values + gene * width;
        memcpy(effects, columns + (model->columns + 1) * samples - width, width * sizeof *effects);
        effects[0] *= copysign(1, diagonal);
        job->effects.unit_errors[gene] = 1 / fabs(diagonal);
    }
    arena_free(&scratch);
}

fit_effects fit_effects_find(arena *memory, const count_table *values, const design *model,
                             const weighting *weights, const size_t *rows, size_t count)
{
    const size_t df = design_residual_df(model);
    effects_job job = {
        values,
        model,
        weights,
        rows,
        {count, df, NEW(memory, double, (1 + df) * count), NEW(memory, double, count)}};
    parallel_for(count, find_range, &job);
    return job.effects;
}
