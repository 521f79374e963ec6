#include "reports/analysis/trust_words.h"

#include "design/formula.h"
#include "judge/trust_checks.h"
#include "reports/say.h"

static const char *const verdicts[] = {[CHECK_PASSED] = "passed",
                                       [CHECK_LIMITED] = "unsure",
                                       [CHECK_NOT_DONE] = "no verdict",
                                       [CHECK_WARNS] = "warning"};

typedef struct {
    arena *memory;
    const analysis_page_input *input;
    trust_verdict found;
    sql_table rows;
    text warnings;
} trust_report;

const char *names_of_samples(arena *memory, const analysis_page_input *input, const size_t *samples,
                             size_t count)
{
    sql_table names = sql_table_new(memory, (const char *const[]){"name"}, 1);
    for (size_t i = 0; i < count; i++) {
        sql_table_add(memory, &names,
                      BIND(sql_text(input->shared->counts.sample_names[samples[i]])));
    }
    return say(memory, "names", &names, NULL);
}

static const char *names_in(const trust_report *told, sample_list list)
{
    return names_of_samples(told->memory, told->input, list.samples, list.count);
}

static const char *share_of_calls(const trust_report *told, size_t some)
{
    const size_t calls = told->input->trust->calls;
    /* Rounded down, so that 100% means all. */
    const size_t percent = calls ? 100 * some / calls : 0;
    return SAY(told->memory, "share of calls", NUMBER(some, some), NUMBER(calls, calls),
               NUMBER(percent, percent));
}

/* The templates are "TOPIC checked" and "TOPIC warning". */
static void add_check(trust_report *told, size_t check, const char *title, const char *topic,
                      const said_field *fields)
{
    arena *memory = told->memory;
    sql_table verdict = sql_table_new(memory, (const char *const[]){"verdict"}, 1);
    sql_table_add(memory, &verdict, BIND(sql_text(verdicts[told->found.outcomes[check]])));
    const char *words = say(memory, text_format(memory, "%s checked", topic), &verdict, fields);
    sql_table_add(memory, &told->rows,
                  BIND(sql_text(title), *sql_row(&verdict, 0), sql_text(words)));
    if (told->found.outcomes[check] == CHECK_WARNS) {
        text_add_format(&told->warnings, "%s%s", told->warnings.length ? "; " : "",
                        say(memory, text_format(memory, "%s warning", topic), NULL, fields));
    }
}

/* A level of another column than the tested one needs that column's name. */
static const char *level_in_words(arena *memory, const analysis_page_input *input,
                                  const sample_fault *fault, const char *level)
{
    const bool is_plain = !level || text_equal(fault->column, input->trust->rule.label_words);
    return is_plain ? level : text_format(memory, "%s %s", fault->column, level);
}

sql_table faults_as_rows(arena *memory, const analysis_page_input *input, size_t only)
{
    static const char *const kinds[FAULT_KINDS] = {"failed",  "duplicate", "mislabelled",
                                                   "mixture", "exchanged", "outlier"};
    static const char *const columns[] = {"kind", "sample", "other",   "written",
                                          "seen", "size",   "is_first"};
    const char *const *names = input->shared->counts.sample_names;
    const fault_list *faults = &input->trust->samples.faults;
    sql_table rows = sql_table_new(memory, columns, COUNT_OF(columns));
    for (const sample_fault *own = faults->items; own < faults->items + faults->count; own++) {
        if (only == EVERY_SAMPLE || only == own->sample) {
            sql_table_add(memory, &rows,
                          BIND(sql_text(kinds[own->kind]), sql_text(names[own->sample]),
                               sql_text(names[own->other]),
                               sql_text(level_in_words(memory, input, own, own->written)),
                               sql_text(level_in_words(memory, input, own, own->seen)),
                               sql_real(own->size), sql_integer(own->sample < own->other)));
        }
    }
    return rows;
}

/* Such as "s3 and s4 look mislabelled; s7 is an outlier". */
static const char *faults_in_brief(const trust_report *told)
{
    const fault_list *faults = &told->input->trust->samples.faults;
    const sql_table rows = faults_as_rows(told->memory, told->input, EVERY_SAMPLE);
    text words = text_start(told->memory);
    for (fault_kind kind = 0; kind < FAULT_KINDS; kind++) {
        sample_list own = {0};
        sql_table first = {0};
        for (size_t i = 0; i < faults->count; i++) {
            if (faults->items[i].kind == kind) {
                first = sql_rows(&rows, i, 1);
                APPEND(told->memory, size_t, own.samples, own.count, faults->items[i].sample);
            }
        }
        if (own.count > 0) {
            text_add_format(&words, "%s%s", words.length ? "; " : "",
                            SAY_ROWS(told->memory, "fault in brief", &first,
                                     WORDS(names, names_in(told, own)), NUMBER(count, own.count)));
        }
    }
    return words.chars;
}

static void add_samples(trust_report *told)
{
    const trust_verdict *found = &told->found;
    const sample_review *review = &told->input->trust->samples;
    const sql_table faults = faults_as_rows(told->memory, told->input, EVERY_SAMPLE);
    add_check(told, CHECK_OF_SAMPLES, "Samples", "samples",
              FIELDS(WORDS(faults, say(told->memory, "faults", &faults, NULL)),
                     WORDS(in_brief, faults_in_brief(told)),
                     NUMBER(labels_were_checked, review->labels.was_checked),
                     NUMBER(noisy_count, found->noisy.count),
                     WORDS(noisy, names_in(told, found->noisy)),
                     NUMBER(noisy_scatter, found->noisy.worst_scatter)));
}

static void add_columns(trust_report *told)
{
    arena *memory = told->memory;
    const trust_evidence *trust = told->input->trust;
    const column_review *review = &trust->samples.columns;
    sql_table rows =
        sql_table_new(memory, (const char *const[]){"column", "coincides", "explained", "term"}, 4);
    for (const column_fault *own = review->faults; own < review->faults + review->count; own++) {
        const char *quoted = formula_quote(memory, own->name);
        sql_table_add(memory, &rows,
                      BIND(sql_text(own->name), sql_integer(own->coincides),
                           sql_real(own->explained),
                           sql_text(own->is_measurement ? text_format(memory, "numeric(%s)", quoted)
                                                        : quoted)));
    }
    const said_field *tested = FIELDS(WORDS(tested, trust->rule.label_words));
    add_check(told, CHECK_OF_COLUMNS, "Other columns", "columns",
              FIELDS(WORDS(faults, say(memory, "column faults", &rows, tested)),
                     WORDS(in_brief, say(memory, "column faults in brief", &rows, tested)),
                     NUMBER(examined, review->examined), tested[0]));
}

static void add_shuffles(trust_report *told)
{
    const trust_verdict *found = &told->found;
    const trust_evidence *trust = told->input->trust;
    add_check(told, CHECK_OF_SHUFFLES, "Shuffled labels", "shuffles",
              FIELDS(NUMBER(shuffles, found->shuffles),
                     NUMBER(close, trust->shuffled_count - found->shuffles),
                     NUMBER(typical, found->typical_calls), NUMBER(most, found->most_calls),
                     NUMBER(calls, trust->calls), NUMBER(as_many, found->as_many),
                     NUMBER(is_typical_high, found->is_typical_high),
                     NUMBER(has_every_shuffle, trust->has_every_shuffle)));
}

static void add_leaving_out(trust_report *told)
{
    const trust_verdict *found = &told->found;
    const trust_evidence *trust = told->input->trust;
    const reduced_run carrier = found->carries_most ? *found->carries_most : (reduced_run){0};
    const bool is_single = trust->reduced_count == trust->rule.samples;
    add_check(told, CHECK_OF_LEAVING_OUT,
              is_single ? "Leaving a sample out" : "Leaving samples out", "leaving out",
              FIELDS(NUMBER(is_single, is_single), NUMBER(calls, trust->calls),
                     NUMBER(always, found->always_called),
                     WORDS(always_share, share_of_calls(told, found->always_called)),
                     NUMBER(resting, found->resting),
                     WORDS(resting_share, share_of_calls(told, found->resting)),
                     NUMBER(are_most_lost, found->are_most_lost),
                     WORDS(carriers, names_of_samples(told->memory, told->input, carrier.samples,
                                                      carrier.sample_count)),
                     NUMBER(carrier_count, carrier.sample_count), NUMBER(carried, carrier.carried),
                     NUMBER(runs, trust->reduced_count),
                     NUMBER(failed_runs, trust->reduced_count - trust->reduced_fitted)));
}

static void add_peers(trust_report *told)
{
    const trust_evidence *trust = told->input->trust;
    sql_table peers =
        sql_table_new(told->memory, (const char *const[]){"method", "calls", "share"}, 3);
    for (const peer_run *peer = trust->peers; peer < trust->peers + trust->peer_count; peer++) {
        sql_table_add(told->memory, &peers,
                      BIND(sql_text(peer->name), sql_size(peer->calls),
                           sql_text(share_of_calls(told, peer->shared))));
    }
    add_check(told, CHECK_OF_PEERS, "Other methods", "peers",
              FIELDS(WORDS(peers, SAY_ROWS(told->memory, "peers", &peers,
                                           NUMBER(our_calls, trust->calls))),
                     WORDS(confirmed_share, share_of_calls(told, told->found.confirmed))));
}

sql_table trust_in_words(arena *memory, const analysis_page_input *input)
{
    trust_report told = {
        .memory = memory,
        .input = input,
        .found = trust_judge(memory, input->trust, input->results->genes),
        .rows = sql_table_new(memory, (const char *const[]){"check", "verdict", "text"}, 3),
        .warnings = text_start(memory)};
    const char *overall = verdicts[told.found.overall];
    sql_table_add(memory, &told.rows, BIND(sql_text("Overall"), sql_text(overall), sql_text("")));
    const bool is_glance = !input->trust->genes;
    if (!is_glance || told.found.outcomes[CHECK_OF_SAMPLES] == CHECK_WARNS) {
        add_samples(&told);
    }
    if (!is_glance || told.found.outcomes[CHECK_OF_COLUMNS] == CHECK_WARNS) {
        add_columns(&told);
    }
    if (!is_glance) {
        add_shuffles(&told);
        add_leaving_out(&told);
        add_peers(&told);
    }
    told.rows.fields[2].text =
        SAY(memory, "trust overall", WORDS(verdict, overall), WORDS(warnings, told.warnings.chars),
            NUMBER(calls, input->trust->calls), NUMBER(unsure, TRUST_CHECKS - told.found.passed));
    return told.rows;
}
