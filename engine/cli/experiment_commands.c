/* The commands that take an experiment, or its results. */
#include "cli/command.h"

/* clang-format off */
#define EXPERIMENT_FLAGS                                                                           \
    {.name = "set", .placeholder = "KEY=VALUE", .help = "override a key of the experiment",        \
     .repeats = true},                                                                             \
    {.name = "data", .placeholder = "DIR",                                                         \
     .help = "also look for input files here (default: $DEBENCH_DATA)"},                           \
    THREADS_FLAG

#define RUN_FLAGS                                                                                  \
    {.name = "out", .placeholder = "DIR", .help = "the folder for the results", .required = true}, \
    EXPERIMENT_FLAGS,                                                                              \
    {.name = "shard", .placeholder = "I/N",                                                        \
     .help = "run only the Ith of N parts, for 'debench merge' to join"},                          \
    {.name = "no-report", .help = "fill the store, but write no report"},                          \
    FORMAT_FLAGS

#define FORMAT_FLAGS                                                                               \
    {.name = "pdf", .help = "also draw each figure as a PDF"},                                     \
    {.name = "png", .help = "also draw each figure as a PNG"}
/* clang-format on */

const command run_command = {
    .name = "run",
    .operands = "EXPERIMENT",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Run an experiment: simulate, test, score and report",
    .description =
        "Runs every method on every replicate of every scenario, and writes DIR/results.sqlite,\n"
        "DIR/report.html and DIR/figures/. Run again, it computes only what is missing or "
        "changed.\n"
        "EXPERIMENT is a YAML file, a folder of them, or a name from 'debench list'. Each "
        "experiment\n"
        "of a folder gets a subfolder of DIR, and DIR/index.html leads to them.",
    .flags = (const flag_spec[]){RUN_FLAGS, {0}},
    .examples = "  debench run quickstart --out results\n"
                "  debench run study.yaml --out results --set replicates=200 --set genes=20000\n"
                "  debench run study.yaml --out results --set methods.pt.scale=log --pdf\n"
                "  debench run mccarthy-2012 --data data --out mccarthy\n",
    .on_operand = debench_run};

static const flag_spec check_flags[] = {
    {.name = "baseline",
     .placeholder = "DIR",
     .help = "an earlier run, against which to look for losses"},
    {.name = "junit", .placeholder = "FILE", .help = "also write the verdicts as JUnit XML"},
    RUN_FLAGS,
    {0}};

const command check_command = {
    .name = "check",
    .operands = "EXPERIMENT",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Run an experiment, and judge its checks",
    .description = "A check passes if its Monte Carlo interval is wholly inside the limit, and "
                   "fails if it is wholly\n"
                   "outside. The exit status is 0 if all pass, 1 if any fails, and otherwise 3.",
    .flags = check_flags,
    .examples = "  debench check calibration.yaml --out results --junit checks.xml\n"
                "  debench check calibration.yaml --out results --baseline last-release\n",
    .on_operand = debench_check};

const command report_command = {
    .name = "report",
    .operands = "DIR",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Draw the report of an earlier run",
    .description = "Writes DIR/report.html and DIR/figures/ from DIR/results.sqlite, and needs "
                   "nothing else. Given the results of a folder of experiments, it does so for "
                   "each, and links them from DIR/index.html.",
    .flags = (const flag_spec[]){FORMAT_FLAGS, {0}},
    .examples = "  debench report results\n  debench report results --pdf --png\n",
    .on_operand = debench_report};

static const flag_spec simulate_flags[] = {
    {.name = "scenario",
     .placeholder = "NAME",
     .help = "as the report names it; needed if there are several"},
    {.name = "replicate", .placeholder = "N", .help = "counting from 1 (default: 1)"},
    {.name = "out", .placeholder = "DIR", .help = "the folder for the files", .required = true},
    {.name = "filtered", .help = "write only the counts that pass the scenario's filter"},
    {.name = "design",
     .placeholder = "FORMULA",
     .help = "write the matrix of a method's own design"},
    EXPERIMENT_FLAGS,
    {0}};

const command simulate_command = {
    .name = "simulate",
    .operands = "EXPERIMENT",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Write one dataset of an experiment to files",
    .description = "Writes counts.tsv, samples.tsv, design.tsv, matrix.tsv and truth.tsv: exactly "
                   "the dataset\nthat 'run' uses. The simulator 'files' reads such folders.",
    .flags = simulate_flags,
    .examples =
        "  debench simulate quickstart --scenario nb/group_sizes=5x5 --replicate 3 --out dataset\n",
    .on_operand = debench_simulate};

static debench_status merge(const debench_context *settings, const invocation *call,
                            const debench_result **result)
{
    return debench_merge(settings, invocation_options(call, "part"), result);
}

static const flag_spec merge_flags[] = {
    {.name = "out", .placeholder = "DIR", .help = "the folder for the whole", .required = true},
    {.name = "replace", .help = "hide any other experiment or version in DIR, as 'run' would"},
    {.name = "no-report", .help = "fill the store, but write no report"},
    FORMAT_FLAGS,
    {0}};

const command merge_command = {
    .name = "merge",
    .operands = "DIR...",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .summary = "Join the results of an experiment's shards",
    .description = "The folders must hold one experiment, and may overlap. Any tasks that none of "
                   "them has are\nnamed, and the exit status is then 1.",
    .flags = merge_flags,
    .examples = "  debench run study.yaml --shard 1/2 --out part1\n  debench run study.yaml "
                "--shard 2/2 --out part2\n  debench merge part1 part2 --out results\n",
    .run = merge};

static const flag_spec export_flags[] = {
    {.name = "format", .placeholder = "NAME", .help = "tsv, json or icobra", .required = true},
    {.name = "out",
     .placeholder = "PATH",
     .help = "a file or a folder, as the format needs",
     .required = true},
    {.name = "view", .placeholder = "NAME", .help = "only this view of the store"},
    {0}};

const command export_command = {
    .name = "export",
    .operands = "DIR",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Write an earlier run's results as TSV, as JSON or for iCOBRA",
    .description =
        "tsv writes a folder with a table for each view; or, if PATH ends in .tsv, metric_summary "
        "alone.\n"
        "json writes one file. icobra writes a truth and a results table for each kept replicate.",
    .flags = export_flags,
    .examples = "  debench export results --format tsv --out tables\n  debench export results "
                "--format json --view metric_summary --out -\n  debench export results --format "
                "icobra --out cobra\n",
    .on_operand = debench_export};
