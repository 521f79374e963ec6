#include "cli/command.h"

static debench_status enrich(const debench_context *settings, const invocation *call,
                             const debench_result **result)
{
    return debench_enrich(settings, NULL, invocation_options(call, "genes"), result);
}

static const flag_spec enrich_flags[] = {
    {.name = "sets",
     .placeholder = "GMT",
     .help = "a file of gene sets",
     .required = true,
     .repeats = true},
    {.name = "test", .placeholder = "NAME", .help = "mean-rank (default) or over-representation"},
    {.name = "alternative",
     .placeholder = "SIDE",
     .help = "up, down, either or mixed (default: either for signed ranks, else mixed)"},
    {.name = "rank-by",
     .placeholder = "COLUMN",
     .help = "what mean-rank ranks (default: the score, with the sign of log2fc)"},
    {.name = "fdr",
     .placeholder = "LEVEL",
     .help = "over-representation counts the genes with padj up to this (default: 0.05)"},
    {.name = "score-above",
     .placeholder = "SCORE",
     .help = "it counts those with a higher score instead"},
    {.name = "min-size",
     .placeholder = "N",
     .help = "the fewest tested genes in a set (default: 5)"},
    {.name = "max-size", .placeholder = "N", .help = "the most (default: no limit)"},
    {.name = "background",
     .placeholder = "GENES",
     .help = "what a set is compared with: tested (default), or in-sets"},
    {.name = "map",
     .placeholder = "TABLE",
     .help = "a table with the identifiers of both the results and the sets"},
    {.name = "from",
     .placeholder = "COLUMN",
     .help = "the map's column for the results (default: the best match)"},
    {.name = "to", .placeholder = "COLUMN", .help = "that for the sets (default: the best match)"},
    OUTPUT_FLAG,
    {0}};

const command enrich_command = {
    .name = "enrich",
    .operands = "RESULTS",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Test gene sets on a table of results or a ranked list",
    .description =
        "Writes a TSV row for each tested set, the lowest p-value first: gene_set, genes, "
        "direction,\n"
        "observed, expected, pvalue, padj, description. Both tests take genes to be independent, "
        "so\n"
        "a set whose genes vary together gets too small a p-value.",
    .flags = enrich_flags,
    .examples = "  debench enrich de.tsv --sets hallmark.gmt --output sets.tsv\n"
                "  debench enrich de.tsv --sets go.gmt.gz --map genes.tsv --test "
                "over-representation --alternative up\n",
    .run = enrich};
