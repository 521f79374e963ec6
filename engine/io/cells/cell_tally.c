#include "io/cells/cell_tally.h"

status cell_tally_pass(const cell_tally *tally,
                       status (*take)(void *, const matrix_entry *, size_t, problem *), void *work,
                       problem *why)
{
    const matrix_list *list = &tally->layout->opened->matrices;
    matrix_pass pass = {.work = work};
    for (size_t i = 0; i < list->count; i++) {
        pass.matrix = &list->matrices[i];
        pass.gene_of = tally->genes.gene_of[i];
        TRY(pass.matrix->stream(pass.matrix, (entry_sink){take, &pass}, why));
        pass.first_barcode += pass.matrix->barcodes;
    }
    return STATUS_OK;
}

typedef struct {
    const cell_tally *tally;
    uint32_t *cell_of; /* by barcode, within its type; NO_CLASS if it is left out */
    gene_cells *genes; /* type by type; the room of each ends where the next starts */
} cell_lists;

static status list_entries(void *context, const matrix_entry *entries, size_t count, problem *why)
{
    const matrix_pass *pass = context;
    const cell_lists lists = *(const cell_lists *)pass->work;
    const size_t genes = lists.tally->genes.count;
    const uint32_t *cell_of = lists.cell_of + pass->first_barcode;
    const uint32_t *type_of = lists.tally->layout->opened->types.class_of + pass->first_barcode;
    context_check();
    /* Thousands of lists grow in turn. In three short loops, many of their misses overlap. */
    size_t places[ENTRY_BATCH];
    cell_count counts[ENTRY_BATCH];
    cell_count *ends[ENTRY_BATCH];
    size_t kept = 0;
    bool fits = true;
    for (size_t i = 0; i < count; i++) {
        const matrix_entry entry = entries[i];
        const size_t gene = pass->gene_of[entry.feature];
        if (gene != NO_GENE && cell_of[entry.barcode] != NO_CLASS && entry.value != 0) {
            fits &= entry.value > 0 && entry.value <= INT32_MAX;
            places[kept] = type_of[entry.barcode] * genes + gene;
            counts[kept++] = (cell_count){cell_of[entry.barcode], fits ? (uint32_t)entry.value : 0};
        }
    }
    for (size_t i = 0; fits && i < kept; i++) {
        gene_cells *list = &lists.genes[places[i]];
        fits = list->counts + list->cells < list[1].counts;
        ends[i] = list->counts + list->cells++;
        __builtin_prefetch(ends[i], 1);
    }
    for (size_t i = 0; fits && i < kept; i++) {
        *ends[i] = counts[i];
    }
    return fits ? STATUS_OK
                : BAD_INPUT(why, IN_FILE(pass->matrix->source), "it changed while it was read");
}

/* A matrix may give a gene's count in a cell as several entries, which add up. `places` is zeros
 * before and after. */
static void join_repeats(gene_cells *list, size_t *places)
{
    size_t rising = 1;
    while (rising < list->cells && list->counts[rising - 1].cell < list->counts[rising].cell) {
        rising++;
    }
    if (rising >= list->cells) {
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < list->cells; i++) {
        const cell_count own = list->counts[i];
        if (places[own.cell] > 0) {
            list->counts[places[own.cell] - 1].count += own.count;
        } else {
            list->counts[kept++] = own;
            places[own.cell] = kept;
        }
    }
    list->cells = kept;
    for (size_t i = 0; i < kept; i++) {
        places[list->counts[i].cell] = 0;
    }
}

static status read_covariate(arena *memory, const cell_annotation *known, cell_covariate asked,
                             size_t barcode, double *number, problem *why)
{
    const size_t row = known->row_of[barcode];
    if (asked.column->numbers) {
        *number = asked.column->numbers[row];
    } else if (!field_to_number(cell_field(memory, known, asked.column, barcode),
                                known->decimal_commas, number)) {
        *number = NOT_AVAILABLE;
    }
    *number = asked.takes_logs ? log(*number) : *number;
    return isfinite(*number)
               ? STATUS_OK
               : BAD_INPUT(why, IN_FILE(known->table.name),
                           "the '%s' of the cell in row %zu is '%s', which is no %snumber",
                           asked.column->name, row + 1,
                           cell_field(memory, known, asked.column, barcode),
                           asked.takes_logs ? "positive " : "");
}

/* Numbers the cells of a type that have reads, and describes them. */
static status describe_cells(arena *memory, const cell_lists *lists, const size_t *column_of_sum,
                             size_t type, cell_type *summed, problem *why)
{
    const cell_tally *tally = lists->tally;
    const annotated_cells *opened = tally->layout->opened;
    const sum_request *asked = &tally->layout->asked;
    double *totals = NEW(memory, double, summed->cells);
    size_t *column_of = NEW(memory, size_t, summed->cells);
    size_t *sample_of = NEW(memory, size_t, summed->sums.counts.samples);
    double *covariates = NEW(memory, double, summed->cells * asked->covariate_count);
    size_t count = 0;
    for (size_t i = 0; i < opened->known.barcodes; i++) {
        if (opened->types.class_of[i] != type || tally->totals[i] == 0) {
            continue;
        }
        totals[count] = tally->totals[i];
        column_of[count] = column_of_sum[tally->sums.class_of[i]];
        sample_of[column_of[count]] = opened->samples.class_of[i];
        for (size_t j = 0; j < asked->covariate_count; j++) {
            TRY(read_covariate(memory, &opened->known, asked->covariates[j], i,
                               &covariates[count * asked->covariate_count + j], why));
        }
        lists->cell_of[i] = (uint32_t)count++;
    }
    const cell_table table = {.cells = count,
                              .genes = lists->genes + type * tally->genes.count,
                              .totals = totals,
                              .column_of = column_of,
                              .sample_of = sample_of,
                              .covariates = covariates,
                              .covariate_count = asked->covariate_count};
    summed->kept = COPY(memory, cell_table, &table, 1);
    summed->is_kept_in_part = asked->most_kept > 0;
    if (count < summed->cells && !summed->is_kept_in_part) {
        notice("left out %zu cell%s with no reads", summed->cells - count,
               summed->cells - count == 1 ? "" : "s");
        summed->cells = count;
    }
    return STATUS_OK;
}

status cells_keep(arena *memory, const cell_tally *tally, const size_t *column_of, cell_type *types,
                  problem *why)
{
    const annotated_cells *opened = tally->layout->opened;
    const size_t barcodes = opened->known.barcodes;
    const size_t list_count = tally->genes.count * opened->types.count;
    size_t entries = 0;
    for (size_t i = 0; i < list_count; i++) {
        entries += tally->entries[i];
    }
    if (!memory_can_hold(1.25 * sizeof(cell_count) * (double)entries)) {
        return BAD_INPUT(why, NOWHERE,
                         "the cells' %zu counts are too many for this machine's memory; a method "
                         "that works on their sums needs none for them",
                         entries);
    }
    const cell_lists lists = {tally, NEW_UNSET(memory, uint32_t, barcodes),
                              NEW(memory, gene_cells, list_count + 1)};
    cell_count *room = NEW_UNSET(memory, cell_count, entries);
    for (size_t i = 0; i < list_count; room += tally->entries[i++]) {
        lists.genes[i].counts = room;
    }
    lists.genes[list_count].counts = room;
    for (size_t i = 0; i < barcodes; i++) {
        lists.cell_of[i] = NO_CLASS;
    }
    for (size_t type = 0; type < opened->types.count; type++) {
        TRY(describe_cells(memory, &lists, column_of, type, &types[type], why));
    }
    TRY(cell_tally_pass(tally, list_entries, (void *)&lists, why));
    size_t *places = NEW(memory, size_t, barcodes);
    for (size_t i = 0; i < list_count; i++) {
        join_repeats(&lists.genes[i], places);
    }
    return STATUS_OK;
}
