/* The commands that take a count table. */
#include "cli/command.h"

/* clang-format off */
#define TABLE_FLAGS(default_filter)                                                                \
    {.name = "samples", .placeholder = "SHEET",                                                    \
     .help = "the sample sheet; columns that it does not list are left out"},                      \
    {.name = "strand", .placeholder = "KIND",                                                      \
     .help = "which column of STAR's or GDC's counts: unstranded, forward or reverse"},            \
    {.name = "ignore-lengths",                                                                     \
     .help = "for 3' data: do not scale RSEM's, salmon's or kallisto's counts by length"},         \
    {.name = "filter", .placeholder = "RULE",                                                      \
     .help = "none, expressed, mean-log-cpm:T or total:N (default: " default_filter ")"},          \
    {.name = "genes", .placeholder = "ANNOTATION",                                                 \
     .help = "a table of gene, length and gc, for normalization by cqn"},                          \
    OUTPUT_FLAG, THREADS_FLAG
/* clang-format on */

static const flag_spec analyze_flags[] = {
    {.name = "design",
     .placeholder = "FORMULA",
     .help = "such as '~ sex' (default: the sheet's only factor, or ~ group)"},
    {.name = "test", .placeholder = "TERM", .help = "the term to test (default: the last)"},
    {.name = "contrast",
     .placeholder = "SUM",
     .help = "a contrast to test instead, such as 'group[C] - group[B]'"},
    {.name = "baseline",
     .placeholder = "COLUMN=LEVEL",
     .help = "a factor's baseline (default: the first by number or name)",
     .repeats = true},
    {.name = "independent-samples",
     .help = "the samples are independent, even where they look like repeats of one subject"},
    {.name = "method", .placeholder = "NAME", .help = "one from 'debench list' (default: voom)"},
    {.name = "option",
     .placeholder = "KEY=VALUE",
     .help = "an option of the method",
     .repeats = true},
    {.name = "seed",
     .placeholder = "N",
     .help = "for a method that draws at random, and the report's shuffles (default: 1)"},
    {.name = "report",
     .placeholder = "FILE",
     .help = "also write a page with the finding, checks of the list, and plots, as HTML"},
    TABLE_FLAGS("expressed"),
    {0}};

const command analyze_command = {
    .name = "analyze",
    .operands = "COUNTS...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Test each gene of a count table for differential expression",
    .description =
        "Writes a TSV row for each input gene, in order: gene, mean, log2fc, statistic, pvalue, "
        "padj,\n"
        "score, status, then the method's own columns. A gene with no result has NA and a status\n"
        "that says why.",
    .flags = analyze_flags,
    .examples = "  debench analyze counts.tsv --samples samples.tsv --design '~ batch + group' "
                "--report de.html\n"
                "  debench analyze counts.csv.gz --samples samples.csv --method edger-ql "
                "--baseline group=untreated\n"
                "  debench analyze counts.tsv --samples samples.tsv --design '~ sex' --method pt "
                "--output de.tsv\n",
    .on_tables = debench_analyze};

static const flag_spec fit_flags[] = {{.name = "option",
                                       .placeholder = "KEY=VALUE",
                                       .help = "normalization=NAME (default: tmm)",
                                       .repeats = true},
                                      TABLE_FLAGS("none"),
                                      {0}};

const command fit_command = {
    .name = "fit",
    .operands = "COUNTS...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Fit a Poisson-Tweedie law to each gene, and test it against the negative binomial",
    .description = "Fits all samples as one group. Writes a TSV row for each input gene: gene, "
                   "mean, dispersion\n"
                   "(variance/mean), shape, loglik, gof_statistic, gof_pvalue, status. A gene "
                   "whose best fit is\n"
                   "the Poisson limit has no shape.",
    .flags = fit_flags,
    .examples = "  debench fit counts.tsv --filter mean-log-cpm:0.1 --output fits.tsv\n"
                "  debench fit counts.tsv --option normalization=none\n",
    .on_tables = debench_fit};

static const flag_spec normalize_flags[] = {
    {.name = "method",
     .placeholder = "NAME",
     .help = "tmm, rle, upper-quartile, cqn-equal, cqn, total or none (default: tmm)"},
    TABLE_FLAGS("none"),
    {0}};

const command normalize_command = {
    .name = "normalize",
    .operands = "COUNTS...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Write a count table with its samples on one scale",
    .description =
        "Writes whole counts, quantile-adjusted to one library size, for the genes that the filter "
        "keeps.\n"
        "The exception is cqn, whose counts keep their library sizes, as tweeDEseq's do; "
        "cqn-equal\n"
        "equalises them. Both leave out genes with no length or GC content.",
    .flags = normalize_flags,
    .examples =
        "  debench normalize counts.tsv --method tmm --filter mean-log-cpm:0.1 --output tmm.tsv\n"
        "  debench normalize counts.tsv --method cqn-equal --genes genes.tsv\n",
    .on_tables = debench_normalize};
