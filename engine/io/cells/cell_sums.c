#include "io/cells/cell_sums.h"

#include "io/cells/cell_tally.h"
#include "numeric/order.h"

static status refuse_value(const cell_matrix *matrix, matrix_entry entry, problem *why)
{
    return BAD_INPUT(
        why, IN_FILE(matrix->source),
        "gene '%s' has %.6g in cell %u, which is no count. Give the raw counts, and not "
        "normalised, corrected or log values",
        matrix->feature_names[entry.feature], entry.value, entry.barcode + 1);
}

static status add_entries(void *context, const matrix_entry *entries, size_t count, problem *why)
{
    const matrix_pass *pass = context;
    const cell_tally tally = *(const cell_tally *)pass->work;
    const uint32_t *sum_of = tally.sums.class_of + pass->first_barcode;
    const uint32_t *type_of = tally.layout->opened->types.class_of + pass->first_barcode;
    const uint32_t *gene_of = pass->gene_of;
    context_check();
    for (size_t begin = 0, end = 0; begin < count; begin = end) {
        /* Most matrices give a cell's entries together. */
        const uint32_t barcode = entries[begin].barcode;
        const size_t cell = pass->first_barcode + barcode;
        if (sum_of[barcode] == NO_CLASS) {
            end++;
            continue;
        }
        double *sums = tally.values[sum_of[barcode]];
        size_t *listed = tally.is_kept && tally.is_kept[cell]
                             ? tally.entries + type_of[barcode] * tally.genes.count
                             : NULL;
        double total = 0;
        for (; end < count && entries[end].barcode == barcode; end++) {
            const double reads = entries[end].value;
            const size_t gene = gene_of[entries[end].feature];
            if (gene == NO_GENE) {
                continue;
            }
            if (!(reads >= 0 && reads <= INT32_MAX) || reads != (double)(int32_t)reads) {
                return refuse_value(pass->matrix, entries[end], why);
            }
            sums[gene] += reads;
            total += reads;
            if (listed) {
                listed[gene]++;
            }
        }
        if (listed) {
            tally.totals[cell] += total;
        }
    }
    return STATUS_OK;
}

/* Leaves out the sums of too few cells, and returns the cells of the others. */
static double *drop_small_sums(arena *memory, cell_tally *tally, cell_type *types)
{
    const annotated_cells *opened = tally->layout->opened;
    cell_classes *sums = &tally->sums;
    const size_t *firsts = cell_classes_firsts(memory, opened->known.barcodes, sums);
    double *cells = NEW(memory, double, sums->count);
    for (size_t i = 0; i < opened->known.barcodes; i++) {
        if (sums->class_of[i] != NO_CLASS) {
            cells[sums->class_of[i]]++;
        }
    }
    uint32_t *number_of = NEW(memory, uint32_t, sums->count);
    size_t kept = 0;
    for (size_t i = 0; i < sums->count; i++) {
        const bool is_kept = cells[i] >= (double)tally->layout->asked.least_cells;
        number_of[i] = is_kept ? (uint32_t)kept : NO_CLASS;
        types[opened->types.class_of[firsts[i]]].sums_left_out += !is_kept;
        cells[kept] = cells[i];
        kept += is_kept;
    }
    cell_classes_renumber(opened->known.barcodes, number_of, kept, sums);
    return cells;
}

static const bool *choose_kept(arena *memory, const cell_tally *tally, const double *cells)
{
    const size_t barcodes = tally->layout->opened->known.barcodes;
    const size_t most = tally->layout->asked.most_kept;
    bool *is_kept = NEW(memory, bool, barcodes);
    size_t *passed = NEW(memory, size_t, tally->sums.count);
    for (size_t i = 0; i < barcodes; i++) {
        const uint32_t sum = tally->sums.class_of[i];
        is_kept[i] =
            sum != NO_CLASS && (most == 0 || passed[sum]++ * most % (size_t)cells[sum] < most);
    }
    return is_kept;
}

/* Turns the type's sums, which are those from `first` up to `end`, into its study. */
static void gather_type(arena *memory, const cell_tally *tally, const size_t *firsts,
                        const double *cells, size_t first, size_t end, size_t *column_of,
                        cell_type *type)
{
    const size_t genes = tally->genes.count;
    size_t *units = NEW(memory, size_t, end - first);
    const double **sums = NEW(memory, const double *, end - first);
    double *cells_in = NEW(memory, double, end - first);
    const char **names = NEW(memory, const char *, end - first);
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        column_of[i] = count;
        sums[count] = tally->values[i];
        units[count] = tally->layout->units.class_of[firsts[i]];
        names[count] = sheet_name(&tally->layout->described, units[count]);
        cells_in[count] = cells[i];
        const bool has_reads = sum_reaches(sums[count], genes, 1);
        type->sums_left_out += !has_reads;
        count += has_reads;
    }
    const count_table counts = {genes, count, tally->genes.names, names,
                                NEW_UNSET(memory, double, genes *count)};
    for (size_t gene = 0; gene < genes; gene++) {
        for (size_t i = 0; i < count; i++) {
            counts_row(&counts, gene)[i] = sums[i][gene];
        }
    }
    type->sums = (study){.counts = counts,
                         .samples = sheet_select(memory, &tally->layout->described, units, count)};
    type->rows = units;
    type->cells_in = cells_in;
    type->cells = (size_t)sum_of(cells_in, count);
}

/* Each type is summed in its own of the `rooms`, so that all the sums are never held twice. */
static status sum_types(arena *memory, arena *scratch, arena *rooms, const cell_layout *layout,
                        cell_type *types, problem *why)
{
    const annotated_cells *opened = layout->opened;
    const size_t barcodes = opened->known.barcodes;
    cell_tally tally = {.layout = layout,
                        .sums =
                            cell_classes_split(scratch, barcodes, &opened->types, &layout->units)};
    TRY(cell_genes_find(memory, &opened->matrices, &tally.genes, why));
    const double *cells = drop_small_sums(scratch, &tally, types);
    const size_t genes = tally.genes.count;
    if (!memory_can_hold(2. * sizeof(double) * (double)genes *
                         (double)(tally.sums.count + opened->types.count))) {
        return BAD_INPUT(why, NOWHERE,
                         "%zu sums of %zu genes in %zu types are too many for this machine's "
                         "memory; are the columns of the samples and the types right?",
                         tally.sums.count, genes, opened->types.count);
    }
    const size_t *firsts = cell_classes_firsts(scratch, barcodes, &tally.sums);
    size_t *starts = NEW(scratch, size_t, opened->types.count + 1);
    tally.values = NEW(scratch, double *, tally.sums.count);
    for (size_t i = 0; i < tally.sums.count; i++) {
        const size_t type = opened->types.class_of[firsts[i]];
        tally.values[i] = NEW(&rooms[type], double, genes);
        starts[type + 1]++;
    }
    if (layout->asked.keeps_cells) {
        tally.is_kept = choose_kept(scratch, &tally, cells);
        tally.totals = NEW(scratch, double, barcodes);
        tally.entries = NEW(scratch, size_t, genes * opened->types.count);
    }
    TRY(cell_tally_pass(&tally, add_entries, &tally, why));
    size_t *column_of = NEW(scratch, size_t, tally.sums.count);
    for (size_t type = 0; type < opened->types.count; type++) {
        starts[type + 1] += starts[type];
        types[type].name = opened->types.names[type];
        gather_type(memory, &tally, firsts, cells, starts[type], starts[type + 1], column_of,
                    &types[type]);
        arena_free(&rooms[type]);
    }
    return layout->asked.keeps_cells ? cells_keep(memory, &tally, column_of, types, why)
                                     : STATUS_OK;
}

status cells_sum(arena *memory, const cell_layout *layout, const cell_type **types, problem *why)
{
    cell_type *summed = NEW(memory, cell_type, layout->opened->types.count);
    arena scratch = {0};
    arena *rooms = NEW(&scratch, arena, layout->opened->types.count);
    const status outcome = sum_types(memory, &scratch, rooms, layout, summed, why);
    for (size_t i = 0; i < layout->opened->types.count; i++) {
        arena_free(&rooms[i]);
    }
    arena_free(&scratch);
    *types = summed;
    return outcome;
}
