#!/usr/bin/env bash
# my-data on a pilot with pairs or batches, against the laws from which the pilot was drawn.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

laws="simulator: gamma-poisson, genes: 2000, mean: 'lognormal(5, 1.5)', phi: 'lognormal(-2.5, 0.5)', block_sd: 1"
echo "{scenarios: [{$laws, group_sizes: [5, 5], de_share: 0.3, fold_change: 4}], methods: voom}" >pilot.yaml
debench simulate pilot.yaml --out pilot
awk -v OFS='\t' 'NR == 1 { print "sample", "tissue", "patient"; next } { print $1, $2, substr($3, 2) }' pilot/samples.tsv >sheet.tsv

echo "{replicates: 10, methods: voom, scenarios: [{$laws, de_share: 0.2, fold_change: 'uniform(1.5, 3)', filter: expressed,
    sweep: {group_sizes: [[5, 5], [6, 6], [7, 7], [8, 8], [9, 9], [10, 10]]}}]}" >truth.yaml
debench run truth.yaml --out truth --no-report
powers="FROM metric_summary JOIN plan_scenarios s ON s.name = scenario WHERE metric = 'power' AND threshold = 0.05"
true_power=$(sql truth "SELECT mean $powers AND samples = 10")
true_size=$(sql truth "SELECT min(samples) / 2 $powers AND mean >= 0.8")
between "$true_size" 6 10

my_data=(run my-data --set counts=pilot/counts.tsv --set samples=sheet.tsv --set de_share=0.2 --set 'methods=[voom]'
    --set replicates=3 --set scenarios.real.replicates=12)
debench "${my_data[@]}" --set 'design=~ patient + tissue' --out paired
foreseen=$(sql paired "SELECT samples FROM sample_sizes WHERE scenario = 'fitted' AND depth = 1")
between "$(sql paired "SELECT 1.0 * $foreseen / $true_size")" 0.8 1.2
same "$(sql paired "SELECT DISTINCT depth FROM sample_sizes WHERE scenario = 'fitted'" | xargs)" "0.25 0.5 1.0 2.0"
for scenario in real fitted; do
    at_five="FROM power_curves WHERE scenario = '$scenario' AND depth = 1 AND samples = 5"
    between "$(sql paired "SELECT power - $true_power $at_five")" -0.08 0.08
    between "$(sql paired "SELECT fdr $at_five")" 0.01 0.08
done
same "$(sql paired "SELECT DISTINCT design FROM plan_scenarios" | xargs -d '\n')" "~ factor(patient) + group ~ patient + group"
has stdout "to find genes that change 1.5- to 3-fold, use voom with $(sql paired "SELECT samples FROM sample_sizes WHERE scenario = 'fitted' AND preference = 1") pairs of samples"
has stdout "The size depends much on the fold change"
has paired/report.html "Genes to expect"
has stdout "If the differences are like the pilot's own, voom should call about"
has paired/report.html "samples were paired by patient"
has paired/report.html "20% of the genes with a mean count of at least 10 in the real data were changed by 1.5 to 3 times"
lacks paired/report.html "tenth"

# The fewer the pilot's samples, the wider the range; five pairs leave four degrees of freedom.
between "$(sql paired "SELECT 1.0 * high / low FROM sample_sizes WHERE scenario = 'fitted' AND depth = 1")" 2 3.2

# The simulated pairs differ as much as the real ones, and their own block_sd costs no power.
at_five=(--set depth=1 --set 'group_sizes=[5, 5]')
five_power="SELECT power FROM power_curves WHERE scenario = 'fitted'"
debench "${my_data[@]}" "${at_five[@]}" --set 'design=~ patient + tissue' --out ignored --no-report \
    --set 'methods=[{name: voom, design: ~ group}]'
between "$(sql ignored "$five_power")" 0 0.1
debench "${my_data[@]}" "${at_five[@]}" --set 'design=~ patient + tissue' --set block_sd=0.5 --out own --no-report
between "$(sql own "SELECT ($five_power) - $true_power")" -0.08 0.08

# Nor does it without a design, as the sheet shows the pairs.
debench "${my_data[@]}" "${at_five[@]}" --set group_column=tissue --set block_sd=1 --out unsaid --no-report
between "$(sql unsaid "SELECT ($five_power) - $true_power")" -0.08 0.08

# Both simulators change the same number of genes, which are those with enough reads.
for scenario in real fitted; do
    debench simulate my-data "${my_data[@]:2}" "${at_five[@]}" --set 'design=~ patient + tissue' --set de_share=1 \
        --set de_least_mean=200 --scenario $scenario --out $scenario
done
changed=$(grep -c $'\t1\t' real/truth.tsv)
same "$(grep -c $'\t1\t' fitted/truth.tsv)" "$changed"
between "$changed" 700 1200

# Batches keep their number however large the study, and a covariate is carried too.
awk -v OFS='\t' 'NR == 1 { print "sample", "group", "lane", "age"; next } { print $1, $2, NR % 2, 20 + NR * NR % 17 }' sheet.tsv >lanes.tsv
debench simulate my-data --set counts=pilot/counts.tsv --set samples=lanes.tsv --set 'design=~ lane + numeric(age) + group' \
    --scenario fitted/depth=1/group_sizes=10x10 --out lanes
same "$(head -n 1 lanes/samples.tsv | xargs)" "sample group lane age"
same "$(tail -n +2 lanes/samples.tsv | cut -f2,3 | sort | uniq -c | awk '{ print $1 }' | xargs)" "5 5 5 5"

# One condition alone can have batches too.
debench simulate my-data --set counts=pilot/counts.tsv --set samples=lanes.tsv --set 'design=~ lane + group' \
    --set 'within={group: A}' --scenario fitted/depth=2/group_sizes=4x4 --out one
same "$(head -n 1 one/samples.tsv | xargs)" "sample group lane"

refused() {
    exits 2 "${my_data[@]}" --set "design=$1" --out refused
    has stderr "$2"
}
refused '~ patient + tisue' "tissue"
refused '~ patient * tissue' "no two samples have the same 'patient by tissue'"
refused '~ tissue + numeric(patient)' "must end with the column of conditions"
