#include "reports/analysis/trust_words.h"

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

static void add_samples(trust_report *told)
{
    const trust_verdict *found = &told->found;
    const exchange *rule = &told->input->trust->rule;
    const label_review *labels = &told->input->trust->samples.labels;
    sql_table suspects =
        sql_table_new(told->memory, (const char *const[]){"sample", "label", "other"}, 3);
    for (size_t i = 0; i < found->mislabelled.count; i++) {
        const size_t sample = found->mislabelled.samples[i];
        sql_table_add(told->memory, &suspects,
                      BIND(sql_text(told->input->shared->counts.sample_names[sample]),
                           sql_text(rule->label_names[rule->label_of[sample]]),
                           sql_text(rule->label_names[rule->label_of[labels->resembles[sample]]])));
    }
    add_check(told, CHECK_OF_SAMPLES, "Samples", "samples",
              FIELDS(NUMBER(suspects, suspects.rows),
                     WORDS(mislabelled, names_in(told, found->mislabelled)),
                     WORDS(mislabelled_as, say(told->memory, "mislabelled", &suspects, NULL)),
                     NUMBER(labels_were_checked, labels->was_checked),
                     NUMBER(outliers, found->outlying.count),
                     WORDS(outlying, names_in(told, found->outlying)),
                     NUMBER(outlying_scatter, found->outlying.worst_scatter),
                     NUMBER(noisy_count, found->noisy.count),
                     WORDS(noisy, names_in(told, found->noisy)),
                     NUMBER(noisy_scatter, found->noisy.worst_scatter)));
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
    add_samples(&told);
    add_shuffles(&told);
    add_leaving_out(&told);
    add_peers(&told);
    told.rows.fields[2].text =
        SAY(memory, "trust overall", WORDS(verdict, overall), WORDS(warnings, told.warnings.chars),
            NUMBER(calls, input->trust->calls), NUMBER(unsure, TRUST_CHECKS - told.found.passed));
    return told.rows;
}
