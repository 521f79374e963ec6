/* Replicates are always taken in order, so a summary does not depend on how the work was split. */
#include "base/little_endian.h"
#include "store/store.h"

#include "metrics/monte_carlo.h"
#include "numeric/distributions/kolmogorov.h"
#include "numeric/order.h"

#include <string.h>

typedef struct {
    store *results;
    int64_t id;
    sql_value record;
    sql_value replicates;
    const char *cell_type; /* NULL for all together */
} summary;

typedef struct {
    running_mean *means; /* by the measure's id */
    size_t count;
} mean_table;

static void add_value(void *context, const sql_value *row)
{
    const mean_table *table = context;
    if ((size_t)row[0].integer < table->count) {
        running_mean_add(&table->means[row[0].integer], row[1].real);
    }
}

static void add_summary_value(const summary *made, int64_t measure, estimate result)
{
    const sql_value row[] = {sql_integer(made->id),       sql_integer(measure),
                             sql_real(result.mean),       sql_real(result.mcse),
                             sql_real(result.replicates), sql_text(made->cell_type)};
    database_run(made->results->db,
                 made->cell_type ? "INSERT INTO summary_type_values VALUES (?, ?, ?, ?, ?, ?)"
                                 : "INSERT INTO summary_values VALUES (?, ?, ?, ?, ?)",
                 (sql_arguments){row, COUNT_OF(row) - !made->cell_type});
}

static void summarize_metrics(arena *memory, const summary *made)
{
    database *db = made->results->db;
    mean_table table = {
        .count = 1 + (size_t)database_run(db, "SELECT max(id) FROM measures", BIND_NOTHING)};
    table.means = NEW(memory, running_mean, table.count);
    if (made->cell_type) {
        database_visit(db,
                       "SELECT measure, value FROM tasks JOIN task_type_values ON task = id"
                       "  WHERE record = ? AND replicate <= ? AND cell_type = ? ORDER BY replicate",
                       BIND(made->record, made->replicates, sql_text(made->cell_type)), add_value,
                       &table);
    } else {
        database_visit(db,
                       "SELECT measure, value FROM tasks JOIN task_values ON task = id"
                       "  WHERE record = ? AND replicate <= ? ORDER BY replicate",
                       BIND(made->record, made->replicates), add_value, &table);
    }
    for (size_t measure = 0; measure < table.count; measure++) {
        const running_mean *mean = &table.means[measure];
        if (mean->count > 0) {
            add_summary_value(made, (int64_t)measure, running_mean_estimate(mean));
        }
    }
}

static void summarize_types(arena *memory, summary made)
{
    const sql_table types =
        database_query(memory, made.results->db,
                       "SELECT DISTINCT cell_type FROM tasks JOIN task_type_values ON task = id"
                       "  WHERE record = ? AND replicate <= ?",
                       BIND(made.record, made.replicates));
    for (size_t i = 0; i < types.rows; i++) {
        made.cell_type = sql_get(&types, i, "cell_type")->text;
        summarize_metrics(memory, &made);
    }
}

/* Some genes' p-values in every replicate. */
typedef struct {
    size_t first;
    size_t genes;
    size_t replicates;
    double *pvalues; /* gene by gene */
    size_t *counts;
    running_mean *false_calls;
} gene_block;

static void add_replicate(void *context, const sql_value *row)
{
    const gene_block *block = context;
    for (size_t i = 0; i < block->genes && (block->first + i + 1) * sizeof(double) <= row[0].bytes;
         i++) {
        const double pvalue = double_unpack(row[0].text + (block->first + i) * sizeof(double));
        if (!isnan(pvalue)) {
            block->pvalues[i * block->replicates + block->counts[i]++] = pvalue;
        }
        const int call = block->first + i < row[1].bytes ? row[1].text[block->first + i] : 0;
        if (call != CALL_NOT_NULL) {
            running_mean_add(&block->false_calls[i], call == CALL_FALSE);
        }
    }
}

static double test_gene(const summary *made, size_t position, const char *name, double *pvalues,
                        size_t count)
{
    sort_numbers(pvalues, count);
    const ks_result ks = ks_uniform(pvalues, count);
    database_run(made->results->db,
                 "INSERT INTO summary_genes VALUES (?1, ?2, 'ks_statistic', ?3, ?4),"
                 "  (?1, ?2, 'ks_pvalue', ?3, ?5), (?1, ?2, 'replicates', ?3, ?6)",
                 BIND(sql_integer(made->id), sql_size(position + 1), sql_text(name),
                      sql_real(ks.statistic), sql_real(ks.pvalue), sql_size(count)));
    return ks.pvalue;
}

static void add_false_calls(const summary *made, size_t position, const char *name,
                            const running_mean *calls)
{
    database_run(made->results->db,
                 "INSERT INTO summary_genes VALUES (?1, ?2, 'false_calls', ?3, round(?4 * ?5)),"
                 "  (?1, ?2, 'false_call_rate', ?3, round(?4 * ?5) / ?5)",
                 BIND(sql_integer(made->id), sql_size(position + 1), sql_text(name),
                      sql_real(calls->mean), sql_size(calls->count)));
}

/* Leek and Storey's (2007) nested test: each gene across replicates, then those over the genes. */
static void summarize_genes(arena *memory, const summary *made, size_t tasks)
{
    enum {
        BLOCK_VALUES = 1 << 23
    };
    database *db = made->results->db;
    const sql_table found = database_query(
        memory, db, "SELECT gene_names FROM records WHERE id = ?", BIND(made->record));
    if (found.rows == 0) {
        return;
    }
    const sql_value *names = sql_get(&found, 0, "gene_names");
    gene_block block = {.genes = BLOCK_VALUES / tasks, .replicates = tasks};
    block.genes = block.genes < names->bytes ? block.genes : names->bytes;
    block.pvalues = NEW(memory, double, block.genes *tasks);
    block.counts = NEW(memory, size_t, block.genes);
    block.false_calls = NEW(memory, running_mean, block.genes);
    double *nested = NULL;
    size_t nested_count = 0;
    const char *name = names->text;
    for (size_t gene = 0; name < names->text + names->bytes; gene++, name += strlen(name) + 1) {
        const size_t i = gene % block.genes;
        if (i == 0) {
            block.first = gene;
            memset(block.counts, 0, block.genes * sizeof(size_t));
            memset(block.false_calls, 0, block.genes * sizeof(running_mean));
            database_visit(db,
                           "SELECT pvalues, calls FROM tasks JOIN task_pvalues ON task = id"
                           "  WHERE record = ? AND replicate <= ?",
                           BIND(made->record, made->replicates), add_replicate, &block);
        }
        if (block.false_calls[i].count > 0) {
            add_false_calls(made, gene, name, &block.false_calls[i]);
        }
        if (block.counts[i] > 0) {
            APPEND(memory, double, nested, nested_count,
                   test_gene(made, gene, name, block.pvalues + i * tasks, block.counts[i]));
        }
    }
    if (nested_count > 0) {
        sort_numbers(nested, nested_count);
        const ks_result ks = ks_uniform(nested, nested_count);
        add_summary_value(
            made,
            store_measure(made->results, metric_name(METRIC_gene_ks_statistic), NOT_AVAILABLE),
            (estimate){ks.statistic, NOT_AVAILABLE, (double)tasks});
        add_summary_value(
            made, store_measure(made->results, metric_name(METRIC_gene_ks_pvalue), NOT_AVAILABLE),
            (estimate){ks.pvalue, NOT_AVAILABLE, (double)tasks});
    }
}

static bool has_gene_metrics(database *db)
{
    return database_run(db, "SELECT value FROM experiment WHERE key = 'gene_metrics'",
                        BIND_NOTHING);
}

/* Task ids only rise, so their count and sum change whenever the tasks do. */
static sql_table find_stale(arena *memory, database *db)
{
    return database_query(
        memory, db,
        "SELECT * FROM (SELECT c.record, c.replicates, sum(status = 'ok') AS succeeded,"
        "    count(*) || ' ' || sum(t.id) || ' ' || ? AS basis"
        "  FROM (SELECT DISTINCT record, replicates FROM current_records) c"
        "  JOIN tasks t ON t.record = c.record AND t.replicate <= c.replicates GROUP BY 1, 2) n"
        "  WHERE NOT EXISTS (SELECT 1 FROM summaries u"
        "    WHERE u.record = n.record AND u.replicates = n.replicates AND u.basis = n.basis)",
        BIND(sql_integer(has_gene_metrics(db))));
}

bool store_is_summarized(const store *results)
{
    arena scratch = {0};
    const size_t stale = find_stale(&scratch, results->db).rows;
    arena_free(&scratch);
    return stale == 0;
}

status store_summarize(store *results, problem *why)
{
    database *db = results->db;
    arena scratch = {0};
    database_script(db, "BEGIN IMMEDIATE");
    const bool per_gene = has_gene_metrics(db);
    const sql_table stale = find_stale(&scratch, db);
    for (size_t i = 0; i < stale.rows; i++) {
        summary made = {.results = results,
                        .record = *sql_get(&stale, i, "record"),
                        .replicates = *sql_get(&stale, i, "replicates")};
        const size_t succeeded = (size_t)sql_get(&stale, i, "succeeded")->integer;
        database_run(db, "DELETE FROM summaries WHERE record = ? AND replicates = ?",
                     BIND(made.record, made.replicates));
        made.id = database_insert(db, "INSERT INTO summaries VALUES (NULL, ?, ?, ?)",
                                  BIND(made.record, made.replicates, *sql_get(&stale, i, "basis")));
        arena own = {0};
        summarize_metrics(&own, &made);
        summarize_types(&own, made);
        if (per_gene && succeeded > 0) {
            summarize_genes(&own, &made, succeeded);
        }
        arena_free(&own);
    }
    store_compare_methods(results);
    /* Unless told, the planner takes a task for ten genes, and joins users' queries quadratically.
     */
    database_script(db, "PRAGMA analysis_limit = 20000; ANALYZE; COMMIT");
    arena_free(&scratch);
    return database_check(db, why);
}
