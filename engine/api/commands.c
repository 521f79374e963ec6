#include "api/commands.h"

#include "analysis/enrichment/settings.h"
#include "io/counts/count_layouts.h"
#include "stats/normalize/scaling.h"

/* A flag is laid out as a row: its name, its placeholder, its help, and any traits and choices. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
/* clang-format off */
#define FLAGS(...) ((const flag_spec[]){__VA_ARGS__, {0}})
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define THREADS_FLAG {"threads", "N", "threads (default: one a processor)", FLAG_ONLY_PROGRAM}
#define OUTPUT_FLAG {"output", "FILE", "where to write (default: standard output)", .program_fallback = "-"}
#define NO_REPORT_FLAG {"no-report", NULL, "fill the store, but write no report"}

#define FORMAT_FLAGS \
    {"pdf", NULL, "also draw each figure as a PDF"}, \
    {"png", NULL, "also draw each figure as a PNG"}

#define EXPERIMENT_FLAGS \
    {"set", "KEY=VALUE", "override a key of the experiment", FLAG_REPEATS}, \
    {"data", "DIR", "also look for input files here (default: $DEBENCH_DATA)"}, \
    {"relative-to", "DIR", "look for input files here, and not beside the experiment", FLAG_ONLY_LIBRARY}, \
    THREADS_FLAG

#define RUN_FLAGS \
    {"out", "DIR", "the folder for the results", FLAG_REQUIRED}, \
    EXPERIMENT_FLAGS, \
    {"shard", "I/N", "run only the Ith of N parts, for 'debench merge' to join"}, \
    NO_REPORT_FLAG, FORMAT_FLAGS

#define TABLE_FLAGS(default_filter) \
    {"counts", "COUNTS", "a table, or files or folders with the same genes", FLAG_OPERANDS | FLAG_REPEATS}, \
    {"samples", "SHEET", "the sample sheet; columns that it does not list are left out"}, \
    {"strand", "KIND", "which column of STAR's or GDC's counts", .choices = strand_names}, \
    {"ignore-lengths", NULL, "for 3' data: do not scale RSEM's, salmon's or kallisto's counts by length"}, \
    {"filter", "RULE", "which genes to keep (default: " default_filter ")", \
     .choices = WORDS("none", "expressed", "mean-log-cpm:T", "total:N")}, \
    {"genes", "ANNOTATION", "a table of gene, length and gc, for normalization by cqn"}, \
    OUTPUT_FLAG, THREADS_FLAG

#define MODEL_FLAGS(term_option) \
    {"design", "FORMULA", "such as '~ sex' (default: the sheet's only factor, or ~ group)"}, \
    {term_option, "TERM", "the term to test (default: the last)"}, \
    {"contrast", "SUM", "a contrast to test instead, such as 'group[C] - group[B]'"}, \
    {"baseline", "COLUMN=LEVEL", "a factor's baseline (default: the first by number or name)", FLAG_REPEATS}, \
    {"independent-samples", NULL, "the samples are independent, even where they look like repeats of one subject"}

#define CELL_FLAGS \
    {"cells", "TABLE", "for single cells: a table with a row for each (default: the .h5ad's own)"}, \
    {"sample-column", "NAME", "its column of each cell's sample (default: a sample a folder or file)"}, \
    {"type-column", "NAME", "its column of cell types, each of which is taken by itself"}, \
    {"min-cells", "N", "leave a sample out of a type if it has fewer cells (default for sums: 10)"}

#define MAP_FLAG {"map", "TABLE", "a table with the identifiers of both the genes and the sets"}

const command_spec run_command = {
    "run", "EXPERIMENT", "an experiment", "Run an experiment: simulate, test, score and report",
    "Runs every method on every replicate of every scenario, and writes DIR/results.sqlite,\n"
    "DIR/report.html and DIR/figures/. Run again, it computes only what is missing or changed.\n"
    "EXPERIMENT is a YAML file, a folder of them, or a name from 'debench list'. Each experiment\n"
    "of a folder gets a subfolder of DIR, and DIR/index.html leads to them.",
    FLAGS(RUN_FLAGS),
    "  debench run quickstart --out results\n"
    "  debench run study.yaml --out results --set replicates=200 --set genes=20000\n"
    "  debench run study.yaml --out results --set methods.pt.scale=log --pdf\n"
    "  debench run mccarthy-2012 --data data --out mccarthy\n"};

const command_spec check_command = {
    "check", "EXPERIMENT", "an experiment", "Run an experiment, and judge its checks",
    "A check passes if its Monte Carlo interval is wholly inside the limit, and fails if it is wholly\n"
    "outside. The exit status is 0 if all pass, 1 if any fails, and otherwise 3.",
    FLAGS({"baseline", "DIR", "an earlier run, against which to look for losses"},
          {"junit", "FILE", "also write the verdicts as JUnit XML"},
          RUN_FLAGS),
    "  debench check calibration.yaml --out results --junit checks.xml\n"
    "  debench check calibration.yaml --out results --baseline last-release\n"};

const command_spec search_command = {
    "search", "EXPERIMENT", "an experiment", "Find the scenarios in which a method breaks its checks",
    "Explores the settings under each scenario's 'vary', confirms each suspect on fresh datasets, and\n"
    "shrinks it to the settings that cause it. Writes DIR/report.html, and DIR/failures.yaml for\n"
    "'debench check'. The exit status is 1 if a failure is confirmed, 0 if none is, and 3\n"
    "if none is but the search could not judge.",
    FLAGS(RUN_FLAGS),
    "  debench search hard-cases --out results\n"
    "  debench search hard-cases --out results --set 'methods=[deseq2]' --set search.datasets=1000\n"
    "  debench search hard-cases --out results --set counts=counts.tsv --set samples=samples.tsv\n"};

const command_spec report_command = {
    "report", "DIR", "a folder of results", "Draw the report of an earlier run",
    "Writes DIR/report.html and DIR/figures/ from DIR/results.sqlite, and needs nothing else. Given the\n"
    "results of a folder of experiments, it does so for each, and links them from DIR/index.html.",
    FLAGS(FORMAT_FLAGS),
    "  debench report results\n"
    "  debench report results --pdf --png\n"};

const command_spec simulate_command = {
    "simulate", "EXPERIMENT", "an experiment", "Write one dataset of an experiment to files",
    "Writes counts.tsv, samples.tsv, design.tsv, matrix.tsv and truth.tsv: exactly the dataset\n"
    "that 'run' uses. The simulator 'files' reads such folders. Single cells are also\n"
    "written as a 10x folder, with cells.tsv.",
    FLAGS({"scenario", "NAME", "as the report names it; needed if there are several"},
          {"replicate", "N", "counting from 1 (default: 1)"},
          {"out", "DIR", "the folder for the files", FLAG_PROGRAM_REQUIRES},
          {"filtered", NULL, "write only the counts that pass the scenario's filter"},
          {"cell-type", "NAME", "write only the cells of this type"},
          {"design", "FORMULA", "write the matrix of a method's own design"},
          EXPERIMENT_FLAGS),
    "  debench simulate quickstart --scenario nb/group_sizes=5x5 --replicate 3 --out dataset\n"};

const command_spec merge_command = {
    "merge", "DIR...", NULL, "Join the results of an experiment's shards",
    "The folders must hold one experiment, and may overlap. Any tasks that none of them has are\n"
    "named, and the exit status is then 1.",
    FLAGS({"part", "DIR", "a shard's results", FLAG_OPERANDS | FLAG_REPEATS},
          {"out", "DIR", "the folder for the whole", FLAG_REQUIRED},
          {"replace", NULL, "hide any other experiment or version in DIR, as 'run' would"},
          NO_REPORT_FLAG, FORMAT_FLAGS),
    "  debench run study.yaml --shard 1/2 --out part1\n"
    "  debench run study.yaml --shard 2/2 --out part2\n"
    "  debench merge part1 part2 --out results\n"};

const command_spec export_command = {
    "export", "DIR", "a folder of results", "Write an earlier run's results as TSV, as JSON or for iCOBRA",
    "tsv writes a folder with a table for each view; or, if PATH ends in .tsv, metric_summary alone.\n"
    "json writes one file. icobra writes a truth and a results table for each kept replicate.",
    FLAGS({"format", "NAME", "the form of the results", FLAG_REQUIRED, WORDS("tsv", "json", "icobra")},
          {"out", "PATH", "a file or a folder, as the format needs", FLAG_REQUIRED},
          {"view", "NAME", "only this view of the store"}),
    "  debench export results --format tsv --out tables\n"
    "  debench export results --format json --view metric_summary --out -\n"
    "  debench export results --format icobra --out cobra\n"};

/* The program has sqlite3 for this. */
const command_spec query_command = {
    "query", .operand = "a folder of results", .flags = FLAGS({"sql", "SELECT", "the query", FLAG_REQUIRED})};

const command_spec analyze_command = {
    "analyze", "COUNTS...", NULL, "Test each gene of a count table for differential expression",
    "Writes a TSV row for each input gene, in order: gene, mean, log2fc, statistic, pvalue, padj,\n"
    "score, status, the method's own columns, se, ci_low and ci_high. A gene with no result has\n"
    "NA and a status that says why. COUNTS may be single cells, as for 'pseudobulk'.",
    FLAGS(MODEL_FLAGS("test"),
          {"method", "NAME", "one from 'debench list' (default: sturdy-voom)"},
          {"option", "KEY=VALUE", "an option of the method", FLAG_REPEATS},
          {"seed", "N", "for a method that draws at random, and the checks' shuffles (default: 1)"},
          {"checks", NULL, "also check whether the list can be trusted"},
          {"report", "FILE", "also write a page with the finding, those checks and plots, as HTML"},
          {"sets", "GMT", "gene sets to test for that page, as 'enrich' does", FLAG_REPEATS},
          MAP_FLAG,
          CELL_FLAGS,
          TABLE_FLAGS("expressed")),
    "  debench analyze counts.tsv --samples samples.tsv --design '~ batch + group' --report de.html\n"
    "  debench analyze counts.csv.gz --samples samples.csv --method edger-ql --baseline group=untreated\n"
    "  debench analyze counts.tsv --samples samples.tsv --design '~ sex' --method pt --output de.tsv\n"
    "  debench analyze cells.h5ad --sample-column donor --type-column cell_type --design '~ disease'\n"};

const command_spec pseudobulk_command = {
    "pseudobulk", "CELLS...", NULL, "Sum single cells by sample and cell type",
    "Writes DIR/TYPE/counts.tsv and DIR/TYPE/samples.tsv, or with no types, both in DIR. CELLS is a\n"
    "10x folder, a folder with one for each sample, an .h5ad or a 10x .h5.",
    FLAGS({"counts", "CELLS", "the single cells", FLAG_OPERANDS | FLAG_REPEATS},
          {"out", "DIR", "the folder for the sums", FLAG_PROGRAM_REQUIRES},
          CELL_FLAGS,
          {"samples", "SHEET", "more columns for the samples; those that it does not list are left out"},
          THREADS_FLAG),
    "  debench pseudobulk cells.h5ad --sample-column donor --type-column cell_type --out sums\n"
    "  debench pseudobulk matrix --cells cells.csv --sample-column sample --out sums\n"};

const command_spec enrich_command = {
    "enrich", "COUNTS...", NULL, "Test gene sets on counts, or order them by a table of results",
    "Writes a TSV row for each tested set, the lowest p-value first: gene_set, genes, direction,\n"
    "observed, expected, pvalue, padj, description, then the test's own columns. The default, both,\n"
    "calls a set that changes beyond the samples' noise and stands out from the other genes.\n"
    "With no sample sheet, it takes a table of results or a ranked list in place of counts. Only\n"
    "mean-rank and over-representation can test that, and their p-values are too small.",
    FLAGS({"sets", "GMT", "a file of gene sets", FLAG_PROGRAM_REQUIRES | FLAG_REPEATS},
          {"test", "NAME", "the test (default on counts: both)", .choices = set_test_names},
          {"alternative", "SIDE", "the test's direction (default: either; mixed for calls, or with no signs)", .choices = alternative_names},
          {"correlation", "R", "camera's correlation within every set (default: each set's own)"},
          {"rank-by", "COLUMN", "what mean-rank ranks in a table (default: the score, with the sign of log2fc)"},
          {"fdr", "LEVEL", "over-representation counts the genes with padj up to this (default: 0.05)"},
          {"score-above", "SCORE", "over-representation counts the genes with a higher score instead"},
          {"min-size", "N", "the fewest tested genes in a set (default: 5)"},
          {"max-size", "N", "the most tested genes in a set (default: no limit)"},
          {"background", "GENES", "what a set is compared with (default: tested)", .choices = background_names},
          MAP_FLAG,
          {"from", "COLUMN", "the map's column for the genes (default: the best match)"},
          {"to", "COLUMN", "the map's column for the sets (default: the best match)"},
          MODEL_FLAGS("term"),
          {"method", "NAME", "for the genes (default: sturdy-voom; voom for fry and camera)"},
          {"option", "KEY=VALUE", "an option of the method", FLAG_REPEATS},
          {"seed", "N", "for a method that draws at random (default: 1)"},
          CELL_FLAGS,
          TABLE_FLAGS("expressed")),
    "  debench enrich counts.tsv --samples samples.tsv --sets hallmark.gmt --output sets.tsv\n"
    "  debench enrich counts.tsv --samples samples.tsv --design '~ batch + group' --sets go.gmt --test fry\n"
    "  debench enrich de.tsv --sets go.gmt.gz --map genes.tsv --test over-representation --alternative up\n"};

const command_spec fit_command = {
    "fit", "COUNTS...", NULL, "Fit a Poisson-Tweedie law to each gene, and test it against the negative binomial",
    "Fits all samples as one group. Writes a TSV row for each input gene: gene, mean, dispersion\n"
    "(variance/mean), shape, loglik, gof_statistic, gof_pvalue, status. A gene whose best fit is\n"
    "the Poisson limit has no shape.",
    FLAGS({"option", "KEY=VALUE", "normalization=NAME (default: tmm)", FLAG_REPEATS}, TABLE_FLAGS("none")),
    "  debench fit counts.tsv --filter mean-log-cpm:0.1 --output fits.tsv\n"
    "  debench fit counts.tsv --option normalization=none\n"};

const command_spec normalize_command = {
    "normalize", "COUNTS...", NULL, "Write a count table with its samples on one scale",
    "Writes whole counts, quantile-adjusted to one library size, for the genes that the filter keeps.\n"
    "The exception is cqn, whose counts keep their library sizes, as tweeDEseq's do; cqn-equal\n"
    "equalises them. Both leave out genes with no length or GC content.",
    FLAGS({"method", "NAME", "the normalization (default: tmm)", .choices = WORDS(NORMALIZATION_NAMES, "cqn-unequal", "cqn-equal")},
          TABLE_FLAGS("none")),
    "  debench normalize counts.tsv --method tmm --filter mean-log-cpm:0.1 --output tmm.tsv\n"
    "  debench normalize counts.tsv --method cqn-equal --genes genes.tsv\n"};

const command_spec copy_command = {
    "copy", "EXPERIMENT", "an experiment's name", "Write out an experiment that comes with debench, to read or change it",
    "Writes the YAML file, or the folder, of a name from 'debench list'. It replaces no file.",
    FLAGS({"out", "DIR", "where to put it (default: the current folder)"}),
    "  debench copy quickstart\n"
    "  debench copy adapters --out my-study\n"};

const command_spec list_command = {
    "list", "[NAME]", NULL, "List the methods, simulators and experiments, or describe one",
    "With the name of a method or simulator, gives its source and its options.",
    (const flag_spec[]){{0}},
    "  debench list\n"
    "  debench list pt\n"
    "  debench list gamma-poisson\n"};
/* clang-format on */
