#include "reports/analysis/trust_section.h"

#include "reports/analysis/trust_words.h"
#include "reports/html/html.h"
#include "reports/html/tables.h"
#include "reports/say.h"

static void add_outcome(text *page, const sql_table *checks, size_t row)
{
    const char *verdict = sql_get(checks, row, "verdict")->text;
    const char *look = text_equal(verdict, "passed")    ? "held"
                       : text_equal(verdict, "warning") ? "exceeded"
                                                        : "unclear";
    text_add_format(page, "<p><span class=\"verdict %s\">%s</span> <b>%s.</b> ", look, verdict,
                    sql_get(checks, row, "check")->text);
    html_text(page, sql_get(checks, row, "text")->text);
    text_add(page, "</p>\n");
}

static void add_fold(text *page, const char *title, const char *account, const sql_table *table)
{
    html_fold_start(page, title);
    html_element(page, "p", account);
    if (table->rows > 0) {
        html_rows(page, table);
    }
    html_fold_end(page);
}

static void add_samples(text *page, const analysis_page_input *input)
{
    arena *memory = page->memory;
    const exchange *rule = &input->trust->rule;
    const sample_review *review = &input->trust->samples;
    sql_table table = sql_table_new(
        memory, (const char *const[]){"Sample", "Label", "Million reads", "Scatter", "Remark"}, 5);
    for (size_t i = 0; i < rule->samples; i++) {
        const sql_table faults = faults_as_rows(memory, input, i);
        const char *remark = faults.rows > 0 ? say(memory, "fault remarks", &faults, NULL)
                             : review->scatter[i] > NOISY_SCATTER ? "noisy"
                                                                  : "";
        sql_table_add(memory, &table,
                      BIND(sql_text(input->shared->counts.sample_names[i]),
                           sql_text(rule->label_names[rule->label_of[i]]),
                           sql_real(review->reads ? review->reads[i] / 1e6 : NOT_AVAILABLE),
                           sql_real(round(100 * review->scatter[i]) / 100), sql_text(remark)));
    }
    add_fold(page, "Each sample",
             SAY(memory, "about samples", NUMBER(has_reads, review->reads != NULL),
                 NUMBER(noisy, NOISY_SCATTER), NUMBER(outlying, OUTLYING_SCATTER)),
             &table);
}

static void add_shuffles(text *page, const trust_evidence *trust)
{
    arena *memory = page->memory;
    sql_table table =
        sql_table_new(memory, (const char *const[]){"Shuffle", "Overlap, %", "Calls", "Remark"}, 4);
    for (size_t i = 0; i < trust->shuffled_count; i++) {
        const shuffled_run *run = &trust->shuffled[i];
        sql_table_add(memory, &table,
                      BIND(sql_size(i + 1), sql_real(round(100 * run->labels.overlap)),
                           sql_size(run->calls),
                           sql_text(run->labels.is_close ? "close to the true labels" : "")));
    }
    if (table.rows > 0) {
        const exchange *rule = &trust->rule;
        add_fold(page, "Each shuffle",
                 SAY(memory, "about shuffles", WORDS(labels, rule->label_words),
                     WORDS(subject, rule->subject), WORDS(blocks, rule->block_words),
                     NUMBER(has_every_shuffle, trust->has_every_shuffle),
                     NUMBER(shuffles, trust->shuffled_count),
                     NUMBER(breaks_untested, rule->breaks_untested)),
                 &table);
    }
}

static void add_reduced_runs(text *page, const analysis_page_input *input)
{
    arena *memory = page->memory;
    const trust_evidence *trust = input->trust;
    sql_table table = sql_table_new(
        memory, (const char *const[]){"Left out", "Calls", "Calls kept", "Rest on it", "Remark"},
        5);
    for (size_t i = 0; i < trust->reduced_count; i++) {
        const reduced_run *run = &trust->reduced[i];
        const sql_value none = sql_real(NOT_AVAILABLE);
        sql_table_add(
            memory, &table,
            BIND(sql_text(names_of_samples(memory, input, run->samples, run->sample_count)),
                 run->failure ? none : sql_size(run->calls),
                 run->failure ? none : sql_size(run->kept),
                 run->failure ? none : sql_size(run->carried),
                 sql_text(run->failure ? run->failure : "")));
    }
    add_fold(page, "Each run with samples left out",
             SAY(memory, "about leaving out", NUMBER(runs, trust->reduced_count),
                 NUMBER(samples, trust->rule.samples)),
             &table);
}

static void add_peers(text *page, const trust_evidence *trust)
{
    arena *memory = page->memory;
    sql_table table = sql_table_new(
        memory, (const char *const[]){"Method", "Calls", "Also called here", "Not called here"}, 4);
    for (size_t i = 0; i < trust->peer_count; i++) {
        const peer_run *peer = &trust->peers[i];
        sql_table_add(memory, &table,
                      BIND(sql_text(peer->name), sql_size(peer->calls), sql_size(peer->shared),
                           sql_size(peer->calls - peer->shared)));
    }
    if (table.rows > 0) {
        add_fold(page, "Each other method", say(memory, "about peers", NULL, NULL), &table);
    }
}

void trust_section_add(text *page, const analysis_page_input *input)
{
    html_element(page, "h2", "Can I trust this list?");
    text_add(page, "\n");
    for (size_t row = 1; row < input->checks.rows; row++) {
        add_outcome(page, &input->checks, row);
    }
    add_samples(page, input);
    add_shuffles(page, input->trust);
    add_reduced_runs(page, input);
    add_peers(page, input->trust);
}
