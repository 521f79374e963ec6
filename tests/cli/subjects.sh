#!/usr/bin/env bash
# Repeated samples of a subject are never taken for replicates, and never split between groups.
# The quoted programs are awk's, and the functions are called by name at the end.
# shellcheck disable=SC2016,SC2317
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# study FOLDER SUBJECT_SD SAMPLES_A_GROUP: each subject has three samples, and no gene differs.
study() {
    echo "{methods: [voom], scenarios: [{simulator: gamma-poisson, genes: 400, mean: 'lognormal(5, 1)', phi: 0.02,
           subject_sd: $2, samples_per_subject: 3, group_sizes: [$3, $3]}]}" >study.yaml
    debench simulate study.yaml --out "$1"
}
study donors 0.5 30
real='counts: donors/counts.tsv, samples: donors/samples.tsv'
mixed='~ group + (1 | subject)'

analyze_refuses() {
    exits 2 analyze donors/counts.tsv --samples donors/samples.tsv
    has stderr "the samples of one subject are correlated"
    has stderr "--design '$mixed', or set"
    debench analyze donors/counts.tsv --samples donors/samples.tsv --design "$mixed"
    exits 2 analyze donors/counts.tsv --samples donors/samples.tsv --method deseq2
    has stderr "--design '$mixed' with --method sturdy-voom"
    debench analyze donors/counts.tsv --samples donors/samples.tsv --independent-samples
    awk -v OFS='\t' '{ print $0, (NR > 1 ? 20 + substr($3, 2) : "age") }' donors/samples.tsv >aged.tsv
    exits 2 analyze donors/counts.tsv --samples aged.tsv --design '~ numeric(age)'
    has stderr "~ numeric(age) + (1 | subject)"
    # A measurement of each sample does not nest, even if a donor's all lie on one side of the mean.
    awk -v OFS='\t' '{ print $0, (NR > 1 ? (substr($3, 2) % 2 ? 1 : -1) * (1 + 2 * (NR % 3)) : "quality") }' donors/samples.tsv >rated.tsv
    debench analyze donors/counts.tsv --samples rated.tsv --design '~ numeric(quality)'

    # Subjects that are numbered within each group, one that strays into the other, and a mean for each time.
    awk -v OFS='\t' 'NR > 1 { $3 = (substr($3, 2) - 1) % 10 } 1' donors/samples.tsv >numbered.tsv
    exits 2 analyze donors/counts.tsv --samples numbered.tsv
    has stderr "give each subject a name that no other group has"
    awk -v OFS='\t' 'NR == 1 { $3 = "source" } NR == 2 { $2 = "B" } 1' donors/samples.tsv >stray.tsv
    exits 2 analyze donors/counts.tsv --samples stray.tsv
    awk -v OFS='\t' '{ print $0, (NR > 1 ? $2 NR % 3 : "cell") }' donors/samples.tsv >cells.tsv
    exits 2 analyze donors/counts.tsv --samples cells.tsv --design '~ cell' \
        --contrast 'cell[B0] + cell[B1] + cell[B2] - cell[A0] - cell[A1] - cell[A2]'
    has stderr "~ cell + (1 | subject)"
}

harmless_columns_pass() {
    study alike 0 12
    debench analyze alike/counts.tsv --samples alike/samples.tsv
    # Here the subjects have samples in both levels of what is tested.
    awk -v OFS='\t' '{ print $0, (NR > 1 ? "t" NR % 3 : "time") }' donors/samples.tsv >timed.tsv
    debench analyze donors/counts.tsv --samples timed.tsv --design '~ time'
    debench analyze donors/counts.tsv --samples timed.tsv --design '~ subject + time'
}

my_data_plans_in_subjects() {
    local pilot=(--set counts=donors/counts.tsv --set samples=donors/samples.tsv --set 'methods=[voom]' --set depth=1
        --set scenarios.real.replicates=3 --set 'scenarios.fitted.sweep.group_sizes=[[4, 4]]' --no-report)
    exits 2 run my-data --out plan "${pilot[@]}"
    has stderr "Set 'design' to '$mixed'"
    exits 2 run my-data --out plan "${pilot[@]}" --set 'within={group: A}'
    has stderr "Set 'design' to '$mixed'"
    debench run my-data --out plan "${pilot[@]}" --set 'within={group: A}' --set "design=$mixed"
    debench run my-data --out plan "${pilot[@]}" --set independent_samples=true
    debench run my-data --out plan "${pilot[@]}" --set "design=$mixed"
    has stdout "4 subjects a group"

    # It is the plan of a table that has each subject's sums.
    awk -v OFS='\t' '{ printf "%s", $1; for (i = 2; i <= NF; i += 3) printf "\t%s", (NR > 1 ? $i + $(i + 1) + $(i + 2) : $i); print "" }' \
        donors/counts.tsv >sums.tsv
    awk 'NR == 1 || NR % 3 == 2' donors/samples.tsv >subjects.tsv
    debench run my-data --out sums "${pilot[@]}" --set counts=sums.tsv --set samples=subjects.tsv
    local power="SELECT mean FROM metric_summary WHERE scenario GLOB 'fitted*' AND metric = 'power' AND threshold = 0.05"
    between "$(awk "BEGIN { print $(sql plan "$power") - $(sql sums "$power") }")" -0.1 0.1
    same "$(sql plan "SELECT count(DISTINCT scenario) FROM metric_summary WHERE scenario GLOB 'real*'")" 3
}

# drawn KEYS: how many subjects the dataset has, and how many of them are in both groups.
drawn() {
    echo "{methods: [voom-lmfit], scenarios: [{$real, design: '$mixed', $1}]}" >drawn.yaml
    debench simulate drawn.yaml --out drawn
    awk 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == "subject") column = i; next }
        !seen[$column, $2]++ { split_ones += groups[$column]++ > 0 } END { print length(groups), split_ones }' drawn/samples.tsv
}
subjects_are_drawn_whole() {
    same "$(drawn 'simulator: resample, group_sizes: [9, 9]')" "6 0"
    same "$(drawn 'simulator: resample, group_sizes: [7, 11]')" "7 0"
    same "$(drawn 'simulator: thinning, group_column: group, group_sizes: [9, 9]')" "6 0"
    same "$(drawn 'simulator: split, group_sizes: [9, 9]')" "6 0"
    same "$(drawn 'simulator: resample, block_column: group, group_sizes: [12, 12]')" "8 0"
    same "$(drawn 'simulator: resample, block_column: subject, group_sizes: [5, 5]')" "5 5"

    # The judges are subjects too, and five are too few.
    echo "{methods: [voom-lmfit], scenarios: [{$real, design: '$mixed', simulator: split, group_sizes: [15, 15]}]}" >few.yaml
    exits 2 simulate few.yaml --out few
    has stderr "leave 5 subjects of B"
    echo "{methods: [{name: voom-lmfit, design: '$mixed'}], scenarios: [{$real, simulator: resample}]}" >unaware.yaml
    exits 2 run unaware.yaml --out unaware
    has stderr "give the scenario the design '$mixed'"
}

ignoring_subjects_shows() {
    echo "{replicates: 20, methods: [{name: voom, design: '~ group'}, voom-lmfit],
           scenarios: [{$real, design: '$mixed', simulator: resample, group_sizes: [12, 12]}]}" >null.yaml
    debench run null.yaml --out null --no-report
    local rate="SELECT mean FROM metric_summary WHERE metric = 'type1' AND threshold = 0.05 AND method ="
    between "$(sql null "$rate 'voom'")" 0.15 1
    between "$(sql null "$rate 'voom-lmfit'")" 0.02 0.1
}

# A second argument runs one of these alone.
for kind in analyze_refuses harmless_columns_pass my_data_plans_in_subjects subjects_are_drawn_whole \
    ignoring_subjects_shows; do
    if [[ ${2:-$kind} == "$kind" ]]; then "$kind"; fi
done
