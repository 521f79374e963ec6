#include "store/input_tables.h"

#include "config/replicate.h"
#include "io/rows.h"
#include "numeric/order.h"
#include "stats/describe/distances.h"
#include "stats/describe/table_profile.h"
#include "stats/describe/typical_bcv.h"

static void add_identifier(text *sql, const char *name)
{
    text_add(sql, "\"");
    for (const char *c = name; *c; c++) {
        text_add_format(sql, *c == '"' ? "%c\"" : "%c", *c);
    }
    text_add(sql, "\"");
}

static const char *column_name(arena *memory, const sheet *table, size_t column)
{
    return *table->column_names[column] ? table->column_names[column]
                                        : text_format(memory, "column%zu", column + 1);
}

static void add_rows(arena *memory, database *db, const char *insert, const sheet *table)
{
    sql_value *values = NEW(memory, sql_value, table->columns);
    for (size_t i = 0; i < table->rows; i++) {
        for (size_t j = 0; j < table->columns; j++) {
            const char *field = sheet_field(table, i, j);
            double number = 0;
            values[j] = j == table->key ? sql_text(field)
                        : sheet_number(table, field, &number)
                            ? sql_real(number)
                            : sql_text(field_is_missing(field) ? NULL : field);
        }
        database_run(db, insert, (sql_arguments){values, table->columns});
    }
}

void input_tables_drop(database *db)
{
    arena scratch = {0};
    arena *memory = &scratch;
    const sql_table old = database_query(
        memory, db, "SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB 'input_*'",
        BIND_NOTHING);
    for (size_t i = 0; i < old.rows; i++) {
        text drop = text_start(memory);
        text_add(&drop, "DROP TABLE ");
        add_identifier(&drop, sql_get(&old, i, "name")->text);
        database_script(db, drop.chars);
    }
    arena_free(&scratch);
}

void input_tables_set(arena *memory, database *db, const plan *experiment, bool with_rows)
{
    for (size_t table_index = 0; table_index < experiment->table_count; table_index++) {
        const named_table *table = &experiment->tables[table_index];
        const sheet *rows = &table->rows;
        text create = text_start(memory);
        text insert = text_start(memory);
        text_add_format(&create, "CREATE TABLE input_%s (", table->name);
        text_add_format(&insert, "INSERT INTO input_%s VALUES (", table->name);
        for (size_t j = 0; j < rows->columns; j++) {
            const char *end = j + 1 < rows->columns ? ", " : ");";
            add_identifier(&create, column_name(memory, rows, j));
            text_add_format(&create, " %s%s", j == rows->key ? "TEXT" : "NUMERIC", end);
            text_add_format(&insert, "?%s", end);
        }
        database_script(db, create.chars);
        if (with_rows) {
            add_rows(memory, db, insert.chars, rows);
        }
        text index = text_start(memory);
        text_add_format(&index, "CREATE INDEX key_of_%s ON input_%s (", table->name, table->name);
        add_identifier(&index, column_name(memory, rows, rows->key));
        text_add(&index, ")");
        database_script(db, index.chars);
    }
}

static void add_counts(database *db, const scenario *setup, const count_table *counts)
{
    for (size_t gene = 0; gene < counts->genes; gene++) {
        bool is_wanted = false;
        for (size_t i = 0; i < setup->keep_counts->count; i++) {
            is_wanted |=
                text_equal(setup->keep_counts->entries[i].item->text, counts->gene_names[gene]);
        }
        for (size_t i = 0; is_wanted && i < counts->samples; i++) {
            database_run(db, "INSERT INTO gene_counts VALUES (?, ?, ?, ?)",
                         BIND(sql_text(setup->name), sql_text(counts->gene_names[gene]),
                              sql_text(counts->sample_names[i]),
                              sql_real(counts_row(counts, gene)[i])));
        }
    }
}

static void add_quantiles(database *db, const scenario *setup, const char *source,
                          table_profile profile)
{
    enum {
        STEPS = 50
    };
    for (const table_property *property = profile.properties;
         property < profile.properties + COUNT_OF(profile.properties); property++) {
        for (int step = 0; property->count > 0 && step < STEPS; step++) {
            const double share = (step + 0.5) / (double)STEPS;
            database_run(
                db, "INSERT INTO dataset_quantiles VALUES (?, ?, ?, ?, ?)",
                BIND(sql_text(setup->name), sql_text(source), sql_text(property->name),
                     sql_real(share),
                     sql_real(quantile_of_sorted(property->sorted, property->count, share))));
        }
    }
}

static void compare_with_real(arena *memory, database *db, const scenario *setup,
                              const dataset *first)
{
    const cell_facts *cells = &setup->prepared.cells;
    if (scenario_depth(setup) == 1) {
        add_quantiles(db, setup, "real", table_profile_of(memory, setup->prepared.real));
        add_quantiles(db, setup, "simulated", table_profile_of(memory, &first->counts));
    }
    if (cells->real) {
        const cell_table *dealt = first->cells.deal(memory, first->cells.state);
        add_quantiles(db, setup, "real", cell_profile_of(memory, cells->real, cells->real_genes));
        add_quantiles(db, setup, "simulated", cell_profile_of(memory, dealt, first->counts.genes));
    }
}

static void add_bcv(arena *memory, database *db, const scenario *setup, const dataset *first)
{
    const double bcv = setup->prepared.log_scale
                           ? NOT_AVAILABLE
                           : typical_bcv(memory, &first->counts, first->model);
    if (!isnan(bcv)) {
        database_run(db,
                     "INSERT OR IGNORE INTO plan_parameters"
                     "  SELECT id, 'measured_bcv', ?, NULL FROM plan_scenarios WHERE name = ?",
                     BIND(sql_real(round(bcv * 1e3) / 1e3), sql_text(setup->name)));
    }
}

static status describe(arena *memory, database *db, const scenario *setup, bool with_real,
                       problem *why)
{
    replicate_data first;
    const status drawn =
        replicate_draw(memory, &(supply){.memory = memory, .setup = setup}, 1, &first, why);
    if (drawn != STATUS_OK) {
        /* The BCV alone is no reason to stop the run, whose tasks will report the failure. */
        return setup->keep_counts || setup->maps_samples || with_real ? drawn : STATUS_OK;
    }
    add_bcv(memory, db, setup, &first.data);
    if (with_real) {
        compare_with_real(memory, db, setup, &first.data);
    }
    if (setup->keep_counts) {
        add_counts(db, setup, &first.data.counts);
    }
    if (!setup->maps_samples) {
        return STATUS_OK;
    }
    sample_map map;
    TRY(replicate_filter(memory, &first, why));
    TRY(map_samples(memory, &first.tables->shared, &map, why));
    for (size_t i = 0; i < map.samples; i++) {
        database_run(db, "INSERT INTO sample_map VALUES (?, ?, ?, ?)",
                     BIND(sql_text(setup->name), sql_text(first.data.counts.sample_names[i]),
                          sql_real(map.places[2 * i]), sql_real(map.places[2 * i + 1])));
    }
    return STATUS_OK;
}

status input_tables_describe(database *db, const scenario *setup, bool with_real, problem *why)
{
    arena scratch = {0};
    const status outcome = describe(&scratch, db, setup, with_real, why);
    arena_free(&scratch);
    if (outcome != STATUS_OK) {
        problem_locate(why, setup->at);
    }
    return outcome;
}
