#include "cli/tables.h"

#include "stats/conditional.h"
#include "stats/cqn.h"

static status run(const invocation *call, problem *why)
{
    static const option_spec spec = NORMALIZATION_OPTION(NULL);
    option kind;
    loaded_table table;
    const count_table *adjusted = NULL;
    TRY(option_parse(call->memory, &spec, flag_value(call, "method", "tmm"), &kind, why));
    TRY(table_load(call, (table_needs){.default_filter = "none"}, &table, why));
    annotated_genes used = {.shared = &table.shared};
    if (kind.number == NORMALIZATION_CQN) {
        if (!table.shared.annotation) {
            return BAD_INPUT(why, NOWHERE,
                             "cqn needs --genes ANNOTATION, a table of gene, length and gc");
        }
        TRY(cqn_select_genes(&table.shared, &used, why));
        notice("%zu of %zu genes have a length and a GC content", used.shared->counts.genes,
               table.kept.counts.genes);
    }
    TRY(adjusted_counts_of(used.shared, (normalization)kind.number, &adjusted, why));
    if (!counts_are_whole(&table.kept.counts)) {
        notice("fractional counts were rounded");
    }
    output out;
    TRY(output_open(call->memory, flag_text(call, "output", NULL), &out, why));
    counts_write(adjusted, out.file);
    return output_close(&out, why);
}

static const flag_spec flags[] = {
    {.name = "method",
     .placeholder = "NAME",
     .help = "tmm, rle, upper-quartile, cqn, total or none (default: tmm)"},
    TABLE_FLAGS("none"),
    {0}};

const command normalize_command = {
    .name = "normalize",
    .operands = "COUNTS...",
    .least_operands = 1,
    .most_operands = MOST_SAMPLES,
    .summary = "Write a count table with its samples on one scale",
    .description =
        "Writes whole counts, quantile-adjusted to one library size, for the genes that the filter "
        "keeps.\n"
        "cqn instead keeps each sample's total, and leaves out genes with no length or GC content.",
    .flags = flags,
    .examples =
        "  debench normalize counts.tsv --method tmm --filter mean-log-cpm:0.1 --output tmm.tsv\n"
        "  debench normalize counts.tsv --method cqn --genes genes.tsv\n",
    .shares_genes_among_threads = true,
    .run = run};
