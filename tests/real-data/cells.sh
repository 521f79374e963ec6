#!/usr/bin/env bash
# The microglia of Velmeshev et al.: the power that a fit foresees, and random groups of donors.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

needs_real_data

microglia="counts: velmeshev, cells: velmeshev/cells.tsv.gz, sample_column: sample, within: {cell_type: Microglia}"
changes="group_column: diagnosis, group_sizes: [8, 8], de_share: 0.1, de_least_cell_mean: 0.1, fold_change: 'uniform(1.5, 3)'"
# run_on SCENARIOS METHOD REPLICATES
run_on() {
    echo "{scenarios: [$1], methods: $2, replicates: $3, keep_replicates: 0}" >study.yaml
    debench run study.yaml --data "$DEBENCH_DATA" --out out --no-report
    cat stdout
}

run_on "{name: fitted, simulator: cells, $microglia, $changes}, {name: real, simulator: thinning, $microglia, $changes}" voom 60
between "$(sql out "SELECT sum(iif(scenario = 'real', -mean, mean)) FROM metric_summary WHERE metric = 'power' AND threshold = 0.05")" -0.08 0.08

# cell_mean SETTINGS: of a gene whose mean count in a cell is at least 0.006, in the median.
cell_mean() {
    echo "{scenarios: [{$1, filter: none}], methods: voom}" >cells.yaml
    debench simulate cells.yaml --data "$DEBENCH_DATA" --out cells
    awk -v cells="$(wc -l <cells/barcodes.tsv)" 'NR > 1 { for (sum = i = 0; ++i < NF;) sum += $(i + 1); if (sum / cells >= 0.006) print sum / cells }' cells/counts.tsv |
        sort -g | awk '{ means[NR] = $1 } END { print means[int(NR / 2)] }'
}
real=$(cell_mean "simulator: table, $microglia, design: ~ diagnosis")
for settings in "preset: brain-nuclei" "$microglia, group_column: diagnosis" "$microglia, group_column: diagnosis, library_sd: 0"; do
    between "$(awk -v own="$(cell_mean "simulator: cells, group_sizes: [15, 15], $settings")" -v real="$real" 'BEGIN { print own / real }')" 0.88 1.12
done

# A split's FDR is 0 or 1, so it takes thousands to show that the mean is under 0.06.
run_on "{simulator: resample, $microglia, group_sizes: [9, 9]}" cell-wilcoxon 10
same "$(sql out "SELECT fdr_verdict FROM outcomes")" exceeded
run_on "{simulator: resample, $microglia, group_sizes: [9, 9]}" sturdy-voom 3000
same "$(sql out "SELECT fdr_verdict FROM outcomes")" held
