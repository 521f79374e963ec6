#include "simulators/cells/read_dealing.h"

#include "base/parallel.h"
#include "base/stream.h"
#include "numeric/order.h"

enum {
    TICKETS_PER_CELL = 4 /* on average */
};

/* Draws a sample's cells by their sizes, in constant time. */
typedef struct {
    const double *sizes;
    double total;
    double largest;
    uint32_t *tickets; /* cells, each as often as it takes to cover its size */
    size_t ticket_count;
    double ticket_size;
    double *fills; /* by cell: the share of its tickets that its size covers */
} cell_urn;

static cell_urn urn_new(arena *memory, const double *sizes, size_t cells)
{
    cell_urn urn = {.sizes = sizes,
                    .total = sum_of(sizes, cells),
                    .tickets = NEW_UNSET(memory, uint32_t, (TICKETS_PER_CELL + 2) * cells),
                    .fills = NEW_UNSET(memory, double, cells)};
    urn.ticket_size = urn.total / (double)(TICKETS_PER_CELL * cells);
    for (size_t cell = 0; cell < cells; cell++) {
        const double needed = sizes[cell] / urn.ticket_size;
        const size_t tickets = (size_t)needed + 1;
        for (size_t i = 0; i < tickets; i++) {
            urn.tickets[urn.ticket_count++] = (uint32_t)cell;
        }
        urn.fills[cell] = needed / (double)tickets;
        urn.largest = sizes[cell] > urn.largest ? sizes[cell] : urn.largest;
    }
    return urn;
}

static cell_urn urn_favouring(arena *memory, const double *sizes, size_t cells,
                              favoured_cells favoured)
{
    double *changed = COPY(memory, double, sizes, cells);
    for (size_t i = 0; i < favoured.cells; i++) {
        changed[i] *= favoured.factor;
    }
    return urn_new(memory, changed, cells);
}

/* `reads` lists the cell of each. A cell whose mean is m, and which has k of the reads when a share
 * t of them is dealt, has the weight m (1 + phi k) / (1 + phi m t). The 1 is proposed by a ticket,
 * and the k by an earlier read. What is left of that one random number decides whether it stands.
 */
static void add_reads(const cell_urn *urn, double phi, gsl_rng *random, uint32_t *reads,
                      size_t count, size_t wanted)
{
    const double crowding = phi / urn->total;
    const double tickets = (double)urn->ticket_count;
    /* Weights are in tickets. */
    const double read_weight = phi * urn->largest / urn->ticket_size;
    while (count < wanted) {
        const double spent = crowding * (double)count;
        const double most_damping = 1 + spent * urn->largest;
        const double each_read = read_weight / most_damping;
        double place = gsl_rng_uniform(random) * (tickets + (double)count * each_read);
        const bool is_ticket = place < tickets;
        place = is_ticket ? place : (place - tickets) / each_read;
        const size_t index = (size_t)place;
        if (is_ticket || index < count) {
            const uint32_t cell = is_ticket ? urn->tickets[index] : reads[index];
            const double size = urn->sizes[cell];
            const double chance = is_ticket ? urn->fills[cell] : size * most_damping / urn->largest;
            reads[count] = cell;
            count += (place - (double)index) * (1 + spent * size) < chance;
        }
    }
}

static void drop_reads(gsl_rng *random, uint32_t *reads, size_t count, size_t wanted)
{
    for (; count > wanted; count--) {
        reads[draw_index(random, count)] = reads[count - 1];
    }
}

typedef struct {
    const read_deal *deal;
    size_t cells;
    const size_t *column_of;
    const cell_urn *urns; /* by sample */
    gene_cells *genes;
} deal_job;

/* One thread's room. */
typedef struct {
    arena *memory;
    cell_count *held;
    size_t *held_reads; /* by sample, as is the next */
    size_t *ends;       /* of its reads so far */
    uint32_t *tallies;  /* by cell, and 0 between samples */
    uint32_t *reads;
    size_t read_room;
} deal_room;

/* Passes on the counts of the samples whose sums they have already, and lists the others' reads. */
static void lay_out_reads(const deal_job *job, size_t gene, deal_room *room)
{
    const read_deal *deal = job->deal;
    const double *sums = counts_row(deal->sums, gene);
    const size_t held = deal->list_held ? deal->list_held(deal->state, gene, room->held) : 0;
    for (size_t i = 0; i < deal->sums->samples; i++) {
        room->held_reads[i] = 0;
    }
    for (size_t i = 0; i < held; i++) {
        room->held_reads[job->column_of[room->held[i].cell]] += room->held[i].count;
    }
    size_t needed = 0;
    for (size_t i = 0; i < deal->sums->samples; i++) {
        room->ends[i] = needed;
        needed += (size_t)fmax(sums[i], (double)room->held_reads[i]);
    }
    if (needed > room->read_room) {
        room->reads = arena_resize(room->memory, room->reads, needed, sizeof *room->reads);
        room->read_room = needed;
    }
    gene_cells *dealt = &job->genes[gene];
    for (size_t i = 0; i < held; i++) {
        const cell_count own = room->held[i];
        const size_t sample = job->column_of[own.cell];
        if ((double)room->held_reads[sample] == sums[sample]) {
            dealt->counts[dealt->cells++] = own;
            continue;
        }
        for (uint32_t read = 0; read < own.count; read++) {
            room->reads[room->ends[sample]++] = own.cell - (uint32_t)deal->starts[sample];
        }
    }
}

static void list_counts(const uint32_t *reads, size_t count, uint32_t first_cell, uint32_t *tallies,
                        gene_cells *dealt)
{
    cell_count *counts = dealt->counts + dealt->cells;
    size_t cells = 0;
    for (size_t i = 0; i < count; i++) {
        if (tallies[reads[i]]++ == 0) {
            counts[cells++].cell = reads[i];
        }
    }
    for (size_t i = 0; i < cells; i++) {
        const uint32_t cell = counts[i].cell;
        counts[i] = (cell_count){first_cell + cell, tallies[cell]};
        tallies[cell] = 0;
    }
    dealt->cells += cells;
}

static void deal_gene(const deal_job *job, size_t gene, deal_room *room)
{
    const read_deal *deal = job->deal;
    stream source;
    gsl_rng *random = stream_open(&source, deal->key, "dealing", gene);
    lay_out_reads(job, gene, room);
    for (size_t i = 0; i < deal->sums->samples; i++) {
        const size_t held = room->held_reads[i];
        const size_t wanted = (size_t)counts_row(deal->sums, gene)[i];
        const size_t cells = deal->starts[i + 1] - deal->starts[i];
        if (held == wanted) {
            continue;
        }
        arena scratch = {0};
        const favoured_cells favoured =
            deal->favoured ? deal->favoured(deal->state, gene, i) : (favoured_cells){0};
        const cell_urn urn = favoured.cells > 0 && favoured.cells < cells
                                 ? urn_favouring(&scratch, job->urns[i].sizes, cells, favoured)
                                 : job->urns[i];
        uint32_t *reads = room->reads + room->ends[i] - held;
        drop_reads(random, reads, held, wanted);
        add_reads(&urn, deal->dispersions ? deal->dispersions[gene] : 1, random, reads, held,
                  wanted);
        list_counts(reads, wanted, (uint32_t)deal->starts[i], room->tallies, &job->genes[gene]);
        arena_free(&scratch);
    }
}

static void deal_genes(void *context, size_t begin, size_t end)
{
    const deal_job *job = context;
    const size_t samples = job->deal->sums->samples;
    arena scratch = {0};
    deal_room room = {.memory = &scratch,
                      .held = NEW_UNSET(&scratch, cell_count, job->cells),
                      .held_reads = NEW(&scratch, size_t, samples),
                      .ends = NEW(&scratch, size_t, samples),
                      .tallies = NEW(&scratch, uint32_t, job->cells),
                      .reads = NEW(&scratch, uint32_t, 0)};
    for (size_t gene = begin; gene < end; gene++) {
        deal_gene(job, gene, &room);
    }
    arena_free(&scratch);
}

/* A gene has reads in no more cells than it has reads. */
static gene_cells *make_room(arena *memory, const read_deal *deal)
{
    const count_table *sums = deal->sums;
    gene_cells *genes = NEW(memory, gene_cells, sums->genes);
    size_t *firsts = NEW(memory, size_t, sums->genes + 1);
    for (size_t gene = 0; gene < sums->genes; gene++) {
        firsts[gene + 1] = firsts[gene];
        for (size_t i = 0; i < sums->samples; i++) {
            const double cells = (double)(deal->starts[i + 1] - deal->starts[i]);
            firsts[gene + 1] += (size_t)fmin(counts_row(sums, gene)[i], cells);
        }
    }
    cell_count *room = NEW_UNSET(memory, cell_count, firsts[sums->genes]);
    for (size_t gene = 0; gene < sums->genes; gene++) {
        genes[gene].counts = room + firsts[gene];
    }
    return genes;
}

/* Returns how many cells are left. */
static size_t drop_empty_cells(arena *memory, const deal_job *job, double *totals,
                               size_t *column_of)
{
    uint32_t *number_of = NEW(memory, uint32_t, job->cells);
    uint32_t kept = 0;
    for (size_t i = 0; i < job->cells; i++) {
        number_of[i] = kept;
        totals[kept] = totals[i];
        column_of[kept] = column_of[i];
        kept += totals[i] > 0;
    }
    for (size_t gene = 0; kept < job->cells && gene < job->deal->sums->genes; gene++) {
        for (size_t i = 0; i < job->genes[gene].cells; i++) {
            job->genes[gene].counts[i].cell = number_of[job->genes[gene].counts[i].cell];
        }
    }
    return kept;
}

const cell_table *reads_deal(arena *memory, const read_deal *deal)
{
    const size_t samples = deal->sums->samples;
    const size_t cells = deal->starts[samples];
    arena scratch = {0};
    size_t *column_of = NEW(memory, size_t, cells);
    cell_urn *urns = NEW(&scratch, cell_urn, samples);
    for (size_t i = 0; i < samples; i++) {
        const size_t first = deal->starts[i];
        urns[i] = urn_new(&scratch, deal->sizes + first, deal->starts[i + 1] - first);
        for (size_t cell = first; cell < deal->starts[i + 1]; cell++) {
            column_of[cell] = i;
        }
    }
    deal_job job = {deal, cells, column_of, urns, make_room(memory, deal)};
    parallel_for(deal->sums->genes, deal_genes, &job);
    double *totals = NEW(memory, double, cells);
    for (const gene_cells *seen = job.genes; seen < job.genes + deal->sums->genes; seen++) {
        for (size_t i = 0; i < seen->cells; i++) {
            totals[seen->counts[i].cell] += seen->counts[i].count;
        }
    }
    const cell_table table = {.cells = drop_empty_cells(&scratch, &job, totals, column_of),
                              .genes = job.genes,
                              .totals = totals,
                              .column_of = column_of,
                              .sample_of = all_positions(memory, samples)};
    arena_free(&scratch);
    return COPY(memory, cell_table, &table, 1);
}
