#include "methods/cells/cell_nodes.h"

#include "numeric/fitting/cholesky.h"
#include "numeric/order.h"

#include <string.h>

enum {
    NODES = 8
};

/* Of a block's log totals. The function's poles are pi from the real line, so its error over this
 * range is about 1 in 20,000. */
static const double widest_range = 4;

/* Splits each column's cells into blocks that are narrow enough. */
static partition find_blocks(arena *memory, const workspace *shared, const double *logs)
{
    const cell_table *cells = shared->cells;
    double *lowest = repeated(memory, HUGE_VAL, shared->counts.samples);
    double *keys = NEW(memory, double, cells->cells);
    for (size_t i = 0; i < cells->cells; i++) {
        lowest[cells->column_of[i]] = fmin(lowest[cells->column_of[i]], logs[i]);
    }
    for (size_t i = 0; i < cells->cells; i++) {
        const size_t column = cells->column_of[i];
        const double band = floor((logs[i] - lowest[column]) / widest_range);
        keys[i] = cells->covariate_count > 0
                      ? (double)i
                      : band * (double)shared->counts.samples + (double)column;
    }
    return partition_by(memory, keys, cells->cells);
}

/* Lagrange's weights for a point from -1 to 1. */
static void share_out(const double *points, double x, double *shares)
{
    for (size_t i = 0; i < NODES; i++) {
        double above = 1;
        double below = 1;
        for (size_t j = 0; j < NODES; j++) {
            above *= j == i ? 1 : x - points[j];
            below *= j == i ? 1 : points[i] - points[j];
        }
        shares[i] = above / below;
    }
}

static void place_nodes(arena *memory, const cell_table *cells, const double *logs,
                        cell_nodes *nodes)
{
    double points[NODES];
    for (size_t i = 0; i < NODES; i++) {
        points[i] = cos(M_PI * ((double)i + 0.5) / (double)NODES);
    }
    double *lowest = repeated(memory, HUGE_VAL, nodes->blocks);
    double *highest = repeated(memory, -HUGE_VAL, nodes->blocks);
    for (size_t i = 0; i < cells->cells; i++) {
        lowest[nodes->block_of[i]] = fmin(lowest[nodes->block_of[i]], logs[i]);
        highest[nodes->block_of[i]] = fmax(highest[nodes->block_of[i]], logs[i]);
    }
    double *totals = NEW(memory, double, nodes->blocks *NODES);
    for (size_t i = 0; i < nodes->blocks * NODES; i++) {
        const size_t block = i / NODES;
        totals[i] =
            exp(lowest[block] + (highest[block] - lowest[block]) * (1 + points[i % NODES]) / 2);
    }
    double *shares = NEW(memory, double, cells->cells *NODES);
    double *weights = NEW(memory, double, nodes->blocks *NODES);
    for (size_t i = 0; i < cells->cells; i++) {
        const size_t block = nodes->block_of[i];
        const double range = highest[block] - lowest[block];
        share_out(points, range > 0 ? 2 * (logs[i] - lowest[block]) / range - 1 : 0,
                  shares + i * NODES);
        for (size_t j = 0; j < NODES; j++) {
            weights[block * NODES + j] += shares[i * NODES + j];
        }
    }
    nodes->block_nodes = NODES;
    nodes->shares = shares;
    nodes->totals = totals;
    nodes->cells = weights;
}

/* Centres the column, which moves only the intercept, and brings it within 1. Returns its scale. */
static double standardise(double *column, size_t count, size_t stride)
{
    double mean = 0;
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        mean += column[i * stride] / (double)count;
    }
    for (size_t i = 0; i < count; i++) {
        largest = fmax(largest, fabs(column[i * stride] - column[0]));
    }
    for (size_t i = 0; i < count; i++) {
        column[i * stride] = largest > 0 ? (column[i * stride] - mean) / largest : 0;
    }
    return largest;
}

static void make_rows(arena *memory, const workspace *shared, cell_nodes *nodes)
{
    const cell_table *cells = shared->cells;
    const design *model = shared->model;
    const size_t first_tested = model->columns - model->tested;
    const size_t columns = model->columns + cells->covariate_count;
    double *rows = NEW(memory, double, nodes->blocks *columns);
    double *by_sample = NEW(memory, double, model->samples);
    for (size_t j = 0; j < model->columns; j++) {
        const size_t place = j < first_tested ? j : j + cells->covariate_count;
        sparse_column_expand(&model->matrix.columns[j], model->samples, by_sample);
        for (size_t i = 0; i < cells->cells; i++) {
            rows[nodes->block_of[i] * columns + place] = by_sample[cells->column_of[i]];
        }
    }
    for (size_t i = 0; cells->covariate_count > 0 && i < cells->cells; i++) {
        memcpy(rows + i * columns + first_tested, cells->covariates + i * cells->covariate_count,
               cells->covariate_count * sizeof *rows);
    }
    double *scales = repeated(memory, 1, columns);
    for (size_t j = 1; j < columns; j++) {
        scales[j] = standardise(rows + j, nodes->blocks, columns);
    }
    nodes->rows = rows;
    nodes->scales = scales;
    nodes->columns = columns;
}

cell_nodes cell_nodes_new(arena *memory, const workspace *shared)
{
    const cell_table *cells = shared->cells;
    double *logs = NEW(memory, double, cells->cells);
    for (size_t i = 0; i < cells->cells; i++) {
        logs[i] = log(cells->totals[i]);
    }
    const partition blocks = find_blocks(memory, shared, logs);
    const covariate *subjects = shared->model->subjects;
    double *subject_keys = NEW(memory, double, blocks.count);
    for (size_t i = 0; i < cells->cells; i++) {
        subject_keys[blocks.class_of[i]] =
            (double)(subjects ? subjects->level_of : cells->sample_of)[cells->column_of[i]];
    }
    const partition by_subject = partition_by(memory, subject_keys, blocks.count);
    cell_nodes nodes = {.blocks = blocks.count,
                        .block_of = blocks.class_of,
                        .subjects = by_subject.count,
                        .subject_of = by_subject.class_of,
                        .reads = sum_of(cells->totals, cells->cells)};
    if (cells->covariate_count > 0) {
        nodes.block_nodes = 1;
        nodes.totals = cells->totals;
        nodes.shares = nodes.cells = repeated(memory, 1, cells->cells);
    } else {
        place_nodes(memory, cells, logs, &nodes);
    }
    make_rows(memory, shared, &nodes);
    return nodes;
}

void cell_nodes_spread(const cell_nodes *nodes, const gene_cells *seen, double *reads)
{
    const size_t width = nodes->block_nodes;
    memset(reads, 0, nodes->blocks * width * sizeof *reads);
    for (size_t i = 0; i < seen->cells; i++) {
        const cell_count own = seen->counts[i];
        add_multiple(own.count, nodes->shares + own.cell * width, width,
                     reads + nodes->block_of[own.cell] * width);
    }
}
