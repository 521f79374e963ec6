#include "reports/analysis/gene_tables.h"

#include "reports/analysis/trust_words.h"
#include "reports/html/html.h"
#include "reports/html/tables.h"
#include "reports/say.h"

enum {
    TOP_GENES = 30,
    MOST_COLUMNS = 9
};

typedef struct {
    const char *names[MOST_COLUMNS];
    sql_value fields[MOST_COLUMNS];
    size_t count;
} gene_row;

static void add_field(gene_row *row, const char *name, sql_value field)
{
    row->names[row->count] = name;
    row->fields[row->count++] = field;
}

static void add_trust_fields(arena *memory, const analysis_page_input *input, size_t gene,
                             gene_row *row)
{
    const trust_evidence *trust = input->trust;
    const gene_trust *own = &trust->genes[gene];
    const bool is_called = results_is_called(input->results, gene);
    if (trust->reduced_fitted > 0) {
        add_field(row, "Survives",
                  sql_text(is_called ? text_format(memory, "%zu/%zu", own->survived,
                                                   trust->reduced_fitted)
                                     : ""));
        add_field(row, "Rests on",
                  sql_text(own->rests_on ? names_of_samples(memory, input, own->rests_on->samples,
                                                            own->rests_on->sample_count)
                                         : ""));
    }
    if (trust->peer_count > 0) {
        add_field(row, "Other methods",
                  sql_text(is_called ? text_format(memory, "%zu/%zu", own->peers, trust->peer_count)
                                     : ""));
    }
}

static gene_row row_of(arena *memory, const analysis_page_input *input, size_t gene)
{
    const gene_results *results = input->results;
    const char *score_name = input->chosen->score_name;
    gene_row row = {0};
    add_field(&row, "Gene", sql_text(input->gene_names[gene]));
    add_field(&row, "log2 fold change", sql_real(results->log2fc[gene]));
    add_field(&row, score_name ? score_name : "FDR",
              sql_real(score_name ? results->score[gene] : results->padj[gene]));
    if (input->trust && input->trust->calls > 0) {
        add_trust_fields(memory, input, gene, &row);
    }
    add_field(&row, "P-value", sql_real(results->pvalue[gene]));
    add_field(&row, "Mean", sql_real(results->mean[gene]));
    return row;
}

static void add_genes(text *page, const analysis_page_input *input, const size_t *genes,
                      size_t count)
{
    arena *memory = page->memory;
    const gene_row first = row_of(memory, input, genes[0]);
    sql_table table = sql_table_new(memory, first.names, first.count);
    for (size_t i = 0; i < count; i++) {
        const gene_row row = row_of(memory, input, genes[i]);
        sql_table_add(memory, &table, (sql_arguments){row.fields, row.count});
    }
    html_rows(page, &table);
}

static void add_folded(text *page, const analysis_page_input *input, const char *title,
                       const size_t *genes, size_t count)
{
    if (count > 0) {
        html_fold_start(
            page, SAY(page->memory, "title and count", WORDS(title, title), NUMBER(count, count)));
        add_genes(page, input, genes, count);
        html_fold_end(page);
    }
}

static void add_calls(text *page, const analysis_page_input *input, const size_t *order)
{
    size_t *resting = NEW(page->memory, size_t, input->trust->calls);
    size_t *further = NEW(page->memory, size_t, input->trust->calls);
    size_t resting_count = 0;
    size_t further_count = 0;
    for (size_t i = 0; i < input->results->genes; i++) {
        if (input->trust->genes[order[i]].rests_on) {
            resting[resting_count++] = order[i];
        } else if (i >= TOP_GENES && results_is_called(input->results, order[i])) {
            further[further_count++] = order[i];
        }
    }
    html_element(page, "p class=\"note\"",
                 "“Survives” counts the runs with samples left out that still call the gene. "
                 "“Rests on” names the sample without which the call and most of the change go. "
                 "“Other methods” counts those that call it too.");
    add_folded(page, input, "Calls that rest on a sample", resting, resting_count);
    add_folded(page, input, "All further calls", further, further_count);
}

void gene_tables_add(text *page, const analysis_page_input *input)
{
    const gene_results *results = input->results;
    const size_t *order = results_ranking(page->memory, results);
    size_t shown = 0;
    while (shown < TOP_GENES && shown < results->genes && !results->status[order[shown]]) {
        shown++;
    }
    if (shown == 0) {
        return;
    }
    html_element(page, "h2", "Top genes");
    add_genes(page, input, order, shown);
    if (input->trust && input->trust->calls > 0) {
        add_calls(page, input, order);
    }
}
