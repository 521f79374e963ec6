#!/usr/bin/env bash
# Experiments on single cells: what the methods get, scores by type, real cells, and the user's own.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# sums FOLDER: a line of type, sample, gene and count for each sum that is not 0.
sums() {
    awk -F '[\t ]' 'FILENAME ~ /cells/ { own[FNR - 1] = (/\t[TB]\t/ ? $3 : "") " " $2; next } FILENAME ~ /features/ { gene[FNR] = $1; next }
                    !/^%/ && seen++ { sum[own[$2] " " gene[$1]] += $3 } END { for (key in sum) print key, sum[key] }' \
        "$1/cells.tsv" "$1/features.tsv" "$1/matrix.mtx" | sort
}
# profiles FOLDER: a line for each cell, with its sample and then all its counts.
profiles() {
    awk -F '[\t ]' 'NR == FNR { sample[FNR - 1] = $2; next } !/^%/ && seen++ { counts[$2] = counts[$2] "," $1 ":" $3 }
                    END { for (cell in counts) print sample[cell], counts[cell] }' "$1/cells.tsv" "$1/matrix.mtx"
}

# Each gives a gene's reads in group B as its score: one from the cells, and one from the sums.
cat >cells.sh <<'END'
awk -F '[\t ]' 'BEGIN { print "gene\tscore" }
    FILENAME ~ /cells/ { in_b[FNR - 1] = $2 ~ /^B/; next } FILENAME ~ /features/ { gene[genes = FNR] = $1; next }
    !/^%/ && seen++ { sum[$1] += $3 * in_b[$2] } END { for (i = 1; i <= genes; i++) print gene[i] "\t" sum[i] + 0 }' \
    cells.tsv features.tsv "$1" >"$2"
END
cat >sums.sh <<'END'
awk 'NR == 1 { print "gene\tscore"; next } { print $1 "\t" $8 + $9 + $10 + $11 + $12 + $13 }' "$1" >"$2"
END
cat >study.yaml <<'END'
replicates: 3
keep_replicates: 3
scenarios:
  - {name: two, simulator: cells, genes: 150, mean: 'lognormal(0.5, 1)', types: {T: 3, B: 1}, cells_per_sample: 60, cells_sd: 0.2,
     block_sd: 0.3, de_genes: 20, fold_change: 3, group_sizes: [6, 6]}
methods:
  - sturdy-voom
  - nebula
  - {label: of-cells, command: [sh, cells.sh, "{counts}", "{output}"], takes_cells: true}
  - {label: of-sums, command: [sh, sums.sh, "{counts}", "{output}"]}
END
debench run study.yaml --out all
has all/report.html "Within each cell type"
same "$(sql all "SELECT count(*) > 800, sum(a.score != b.score) FROM gene_results a JOIN gene_results b USING (replicate, cell_type, gene)
                 WHERE a.method = 'of-cells' AND b.method = 'of-sums' AND a.score > 0")" "1|0"

# A type is scored on its own adjustment, and the whole on that over all types.
same "$(sql all "SELECT count(*), sum(abs(value - own) > 1e-12) FROM cell_type_metrics JOIN (
                     SELECT replicate, method, cell_type, avg(coalesce(padj, 1) <= 0.05) AS own FROM gene_results WHERE de GROUP BY 1, 2, 3)
                 USING (replicate, method, cell_type) WHERE method NOT GLOB 'of-*' AND metric = 'sensitivity' AND threshold = 0.05")" "12|0"
same "$(sql all "SELECT count(*), sum(abs(value - own) > 1e-12) FROM replicate_metrics JOIN (
                     SELECT replicate, method, sum(value <= 0.05) / 40.0 AS own FROM gene_results JOIN gene_details USING (scenario, replicate, method, gene, cell_type)
                     WHERE de AND name = 'padj_all_types' GROUP BY 1, 2)
                 USING (replicate, method) WHERE metric = 'sensitivity' AND threshold = 0.05")" "6|0"

# scores STORE METHOD
scores() {
    [[ $(sql "$1" "SELECT count(*) FROM cell_type_summary WHERE method = '$2'") -gt 0 ]] || fail "$1 has no scores by type"
    sql "$1" "SELECT replicate, cell_type, metric, threshold, quote(value) FROM cell_type_metrics WHERE method = '$2' UNION ALL
              SELECT replicate, '', metric, threshold, quote(value) FROM replicate_metrics WHERE method = '$2' ORDER BY 1, 2, 3, 4"
}
# The data depend on neither the methods, nor the threads, nor the shards.
debench run study.yaml --out alone --set methods=sturdy-voom --no-report
cmp <(scores alone sturdy-voom) <(scores all sturdy-voom)
for shard in 1 2; do debench run study.yaml --out "shard$shard" --shard "$shard/2" --threads 1 --set methods=nebula; done
debench merge shard1 shard2 --out merged
cmp <(scores merged nebula) <(scores all nebula)

# A type with too few reads to test finds nothing, and stops no other.
debench run study.yaml --out rare --no-report --set 'types={T: 1, B: 100}' --set mean=0.5
same "$(sql rare "SELECT cell_type, max(mean) > 0.5, max(mean) = 0 FROM cell_type_summary WHERE metric = 'sensitivity' GROUP BY 1" | xargs)" "B|1|0 T|0|1"

# With too few in every type, no method was run, so none passes.
echo "{replicates: 80, methods: cell-wilcoxon, checks: [{metric: efdr, threshold: 0.05, at_most: 0.06}],
       scenarios: [{simulator: cells, genes: 50, mean: 0.01, cells_per_sample: 10}]}" >empty.yaml
exits 3 check empty.yaml --out empty --no-report

# A plan counts all the changed genes, however many cells there are.
echo "{target: {power: 0.8}, replicates: 2, methods: voom, scenarios: [{simulator: cells, genes: 500, de_share: 0.2, cells_per_sample: 1000}]}" >plan.yaml
debench run plan.yaml --out plan --no-report
same "$(sql plan "SELECT power FROM power_curves")" "$(sql plan "SELECT mean FROM metric_summary WHERE metric = 'sensitivity' AND threshold = 0.05")"

# What `simulate` writes is the dataset, for `files` and for a simulator of the user's own.
debench simulate study.yaml --out drawn
cat >copy.sh <<'END'
cp "$1"/* "$2"
END
for scenario in "simulator: files, folder: drawn" "simulator: command, command: [sh, copy.sh, $PWD/drawn, '{output}']"; do
    echo "{replicates: 1, keep_replicates: 1, scenarios: [{$scenario}], methods: [sturdy-voom, nebula]}" >own.yaml
    debench run own.yaml --out own --no-report
    answers="SELECT method, cell_type, gene, de, printf('%.6g %.6g', true_log2fc, pvalue) FROM gene_results
             WHERE replicate = 1 AND method NOT GLOB 'of-*' ORDER BY 1, 2, 3"
    cmp <(sql own "$answers") <(sql all "$answers")
done
cp -r drawn untyped
grep -v $'\tB\t' drawn/truth.tsv | cut -f 1,3- >untyped/truth.tsv
echo "{scenarios: [{simulator: files, folder: untyped}], methods: voom}" >untyped.yaml
exits 1 run untyped.yaml --out refused
has stderr "needs the column 'cell_type'"
debench simulate study.yaml --out only --cell-type b
cmp <(sums only | cut -d ' ' -f2-) <(sums drawn | sed -n 's/^B //p')

# from_drawn SIMULATOR SETTINGS: writes the folder "taken", with those cells standing for real ones.
from_drawn() {
    echo "{scenarios: [{simulator: $1, counts: drawn, cells: drawn/cells.tsv, sample_column: sample, filter: none, $2}], methods: nebula}" >real.yaml
    rm -rf taken
    debench simulate real.yaml --out taken
}
# For each taken sample: its name, the real one that its cells are of, and how many they are.
origins() {
    awk 'NR == FNR { real[$2] = $1; next } { cells[$1 " " ($2 in real ? real[$2] : "none")]++ } END { for (key in cells) print key, cells[key] }' \
        <(profiles drawn) <(profiles taken) | sort
}
from_drawn resample "within: {group: A}, group_sizes: [3, 3]"
same "$(origins | cut -d ' ' -f2,3 | sort)" "$(awk '$2 ~ /^A/ { cells[$2]++ } END { for (s in cells) print s, cells[s] }' drawn/cells.tsv | sort)"
from_drawn resample "type_column: cell_type, within: {group: A}, group_sizes: [3, 3], cells_per_sample: 20"
same "$(origins | cut -d ' ' -f2 | sort | xargs)" "A1 A2 A3 A4 A5 A6"
between "$(grep -c $'\tB\t' taken/cells.tsv)" 24 "$(($(wc -l <taken/cells.tsv) - 1))"
between "$(wc -l <taken/cells.tsv)" 115 127

# Thinning leaves the cells of a null gene their reads, and takes the fold change from the others'.
from_drawn thinning "within: {group: A}, group_sizes: [3, 3], de_genes: 50, fold_change: 4"
reads() {
    sums "$1" | awk -v wanted="$2" -v side="$3" 'NR == FNR { de[$1] = $2; next } de[$(NF - 1)] == wanted && $(NF - 2) ~ side { all += $NF } END { print all }' taken/truth.tsv -
}
same "$(reads taken 0 .)" "$(reads drawn 0 A)"
between "$(($(reads taken 1 .) * 1000 / $(reads drawn 1 A)))" 560 690

# Pairs are drawn whole, each member with the cells of its own condition.
debench simulate study.yaml --set 'group_sizes=[8, 8]' --out drawn
from_drawn split "block_column: block, group_sizes: [2, 2]"
same "$(origins | awk '{ print substr($2, 2) }' | sort | uniq -c | awk '{ print $1 }' | xargs)" "2 2"
same "$(origins | awk '{ print substr($2, 1, 1) }' | xargs)" "A A B B"

# refused WORDS SIMULATOR SETTINGS
refused() {
    echo "{scenarios: [{simulator: $2, $3}], methods: nebula}" >bad.yaml
    exits 2 run bad.yaml --out refused
    has stderr "$1"
}
real="counts: drawn, cells: drawn/cells.tsv"
refused "takes single cells" gamma-poisson "genes: 100"
refused "sample_column" resample "$real"
refused "needs 'counts' that are single cells" resample "counts: $fixtures/counts.tsv, sample_column: sample"
refused "experiments draw whole samples" split "$real, sample_column: block, design: ~ cell_type"
refused "set 'cell_type'" gamma-poisson "$real, sample_column: sample, type_column: cell_type"
refused "cells_sd" cells "types: {T: 1, B: 1}, sweep: {cell_type: each, cells_sd: [1, 7]}"
refused "no sample has 1000 cells" cells "$real, sample_column: sample, min_cells: 1000"

# A search finds that a test on cells fails once samples differ, and by that alone.
cat >space.yaml <<'END'
replicates: 20
methods: cell-wilcoxon
checks: [{metric: efdr, threshold: 0.05, at_most: 0.1}]
search: {datasets: 150}
scenarios:
  - {simulator: cells, genes: 400, mean: 1, phi: 1e-9, cells_per_sample: 30, group_sizes: [4, 4], de_share: 0.05, total_sd: 0, library_sd: 0,
     vary: {hidden_sd: [unset, 0.5], cells_sd: [0, 0.5], changed_share: [1, 0.8]}}
END
exits 1 search space.yaml --out searched --no-report
same "$(sql searched "SELECT causes FROM failures")" hidden_sd
