#!/usr/bin/env bash
# Cells of a known law are fitted, and the donors that my-data foresees are set against the law's.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

law="simulator: cells, genes: 1000, mean: 'loguniform(0.12, 3)', phi: 'lognormal(-1.6, 0.5)', cell_phi: 1.5, cells_sd: 0.5, total_sd: 0.5,
     types: {common: 3, rare: 1}"
echo "{scenarios: [{$law, cells_per_sample: 120, group_sizes: [5, 5], filter: none}], methods: voom}" >pilot.yaml
debench simulate pilot.yaml --out pilot
pilot=(--set counts=pilot --set cells=pilot/cells.tsv --set sample_column=sample --set type_column=cell_type)

# What the fit gives back, as moments of cells drawn from it: their mean, their dispersion, and the sd of their log2 totals.
echo "{scenarios: [{simulator: cells, counts: pilot, cell_type: common, group_sizes: [5, 5], filter: none}], methods: voom}" >fitted.yaml
debench simulate fitted.yaml "${pilot[@]}" --out fitted
read -r mean phi spread < <(awk -F '[\t ]' '
    NR == 1 { for (i = 1; i <= NF; i++) if ($i == "total") at = i; next }
    NR == FNR { own[++cells] = $2; all[$2] += $at; squares[$2] += $at ^ 2; n[$2]++; logs[$2] += log($at); log_squares += log($at) ^ 2; next }
    !/^%/ && seen++ { sum[$1, own[$2]] += $3; pairs += $3 * ($3 - 1); reads += $3; next }
    END {
        for (key in sum) { split(key, of, SUBSEP); expected += sum[key] * (sum[key] - 1) * squares[of[2]] / all[of[2]] ^ 2 }
        for (s in n) log_squares -= logs[s] ^ 2 / n[s]
        print reads / cells / 1000, pairs / expected - 1, sqrt(log_squares / (cells - 10)) / log(2)
    }' fitted/cells.tsv fitted/matrix.mtx)
between "$mean" 0.75 1.05 # (3 - 0.12) / log(25) is 0.89
between "$phi" 1.25 1.65  # such a ratio is a little low in few cells
between "$spread" 0.45 0.55

# The true number is the first at which 80% of all the changed genes are found.
cat >truth.yaml <<END
replicates: 12
keep_replicates: 0
scenarios:
  - {$law, de_share: 0.1, fold_change: 'uniform(1.5, 3)', cells_per_sample: 400,
     sweep: {cell_type: each, group_sizes: [$(seq 13 28 | sed 's/.*/[&, &]/' | paste -sd ,)]}}
methods: voom
END
debench run truth.yaml --out truth --no-report
debench run my-data "${pilot[@]}" --out plan --set 'methods=[voom]' --set 'scenarios.fitted.sweep.cells_per_sample=[100, 400, 1600]' \
    --set 'scenarios.real.sweep.group_sizes=[[3, 3]]' --set scenarios.real.replicates=4 --set 'target.costs={sample: 100, cell: 1}'
cp stdout answer
for type in common rare; do
    donors=$(sql truth "SELECT 13 + sum(mean < 0.8) FROM metric_summary WHERE scenario GLOB '*=$type/*' AND metric = 'sensitivity' AND threshold = 0.05")
    between "$donors" 14 28
    of_type="FROM sample_sizes WHERE scenario GLOB 'fitted*' AND cell_type = '$type'"
    echo "$type: $donors donors a group, and $(sql plan "SELECT samples $of_type AND cells = 400") foreseen"
    between "$(sql plan "SELECT 1.0 * samples / $donors $of_type AND cells = 400")" 0.8 1.2
    same "$(sql plan "SELECT count(*) > 1, sum(cost != 2 * samples * (100 + cells)) $of_type AND samples")" "1|0"
done
cheapest=$(sql plan "SELECT printf('%d samples a group at %d cells a sample', samples, cells) FROM sample_sizes
                     WHERE scenario GLOB 'fitted*' AND cell_type = 'rare' AND samples ORDER BY cost LIMIT 1")
has answer "in each of the 2 cell types, use voom with $cheapest"

# No scenario has the pilot's number of cells, so only single cells are set beside the real ones: a curve for each type.
same "$(grep -c 'fitted: common: log10 reads in a cell.*simulated' plan/figures/realism.tsv)" 50
same "$(grep -c 'fitted: rare: log10 reads in a cell.*simulated' plan/figures/realism.tsv)" 50
same "$(awk '/fitted: .*Library size/ { n++ } END { print n + 0 }' plan/figures/realism.tsv)" 0
