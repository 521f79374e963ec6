#!/usr/bin/env bash
# An experiment's target: the view sample_sizes, and the advice that rests on it.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cat >study.yaml <<'END'
target: {power: 0.8, fdr: 0.05}
replicates: 8
keep_replicates: 0
methods: [voom, degseq]
scenarios:
  - name: nb
    simulator: gamma-poisson
    genes: 1000
    mean: lognormal(4, 1.2)
    phi: 0.16
    de_share: 0.25
    fold_change: 2
    filter: expressed
    sweep:
      depth: [0.5, 1]
      group_sizes: [[4, 4], [8, 8], [16, 16], [24, 24]]
END
size() {
    sql "$1" "SELECT $2 FROM sample_sizes WHERE method = '${3:-voom}' AND depth = ${4:-1}"
}

debench run study.yaml --out out
needed=$(size out samples)
has stdout "For 80% power at 5% FDR to find genes that change 2-fold, use voom with $needed samples a group"
has out/report.html "For 80% power at 5% FDR to find genes that change 2-fold, use voom with $needed samples a group"
has out/report.html "25% of the genes were changed 2-fold"
has out/report.html "Power of voom at 5% FDR"
same "$(sql out "SELECT DISTINCT scenario FROM sample_sizes")" nb
same "$(size out "low <= samples AND samples <= high AND high < 1.3 * low")" 1

# The size lies between two that were tried. Sizes next to it, run directly, fall either side of the target.
between "$needed" 9 15
debench run study.yaml --out near --no-report --set 'methods=[voom]' --set depth=1 --set replicates=16 --set seed=2 \
    --set "scenarios.nb.sweep.group_sizes=[[$((needed - 2)), $((needed - 2))], [$((needed + 1)), $((needed + 1))]]"
same "$(sql near "SELECT mean >= 0.8 FROM metric_summary WHERE metric = 'power' AND threshold = 0.05 ORDER BY mean" | xargs)" "0 1"

# At the scenario's own depth, power is among the genes that pass the filter. Half the depth is held to the same genes.
gaps="SELECT max(abs(power - mean)), min(mean - power) FROM power_curves c JOIN metric_summary u
    ON u.scenario = setting AND u.method = c.method AND metric = 'power' AND threshold = 0.05 WHERE c.method = 'voom'"
between "$(sql out "$gaps AND depth = 1" | cut -d'|' -f1)" 0 1e-9
between "$(sql out "$gaps AND depth = 0.5 AND samples >= 8" | cut -d'|' -f2)" 0.04 0.2
between "$(size out samples voom 0.5)" $((needed + 2)) 24

# A deeper study is held to those genes too, although more pass its filter.
faint=(run study.yaml --no-report --set 'methods=[voom]' --set 'mean=lognormal(3, 1.2)' --set 'group_sizes=[16, 16]')
debench "${faint[@]}" --set 'scenarios.nb.sweep.depth=[1, 4]' --out deep
powers=$(sql deep "SELECT max(iif(depth = 4, power, NULL)) - max(iif(depth = 1, power, NULL)) FROM power_curves")
between "$powers" 0.005 0.1
between "$(sql deep "$gaps AND depth = 4" | cut -d'|' -f2)" -0.2 -0.005

# Depth that buys nothing is not recommended. With costs, the cheapest plan is.
rich=(run study.yaml --out rich --no-report --set 'methods=[voom]' --set 'mean=lognormal(8, 0.5)' --set 'scenarios.nb.sweep.depth=[0.25, 0.5, 1]')
debench "${rich[@]}"
has stdout "at a quarter of the scenario's depth. No lower depth was tried."
for reads in 0.01 1e6; do
    debench run study.yaml --out out --no-report --set "target.costs={sample: 250, million_reads: $reads}"
    same "$(sql out "SELECT cost FROM sample_sizes WHERE preference = 1")" "$(sql out "SELECT min(cost) FROM sample_sizes")"
    has stdout "This is the cheapest plan"
    sql out "SELECT depth FROM sample_sizes WHERE preference = 1"
done >depths
same "$(xargs <depths)" "1.0 0.5"
# A sample has 1000 x exp(4 + 1.2^2 / 2) reads, or 0.112 million, and the changed genes add a little.
between "$(size out "(cost / (2 * samples) - 250) / 1e6")" 0.1 0.135
exits 2 run study.yaml --out bad --set 'target.costs={sampel: 1}'
has stderr "did you mean 'sample'"

# A Poisson test has the power at once, but never the FDR.
same "$(size out "samples IS NULL AND low IS NULL AND high IS NULL, samples_for_power, verdict" degseq)" "1|4|exceeded"
debench run study.yaml --out out --no-report --set 'methods=[degseq]'
has stdout "No method reached 80% power at 5% FDR with up to 24 samples a group, to find genes that change 2-fold."
has stdout "degseq had the power, but its FDR at 24 v 24 was"
debench run study.yaml --out weak --set 'methods=[voom]' --set fold_change=1.2 --set replicates=2 --set depth=1
same "$(size weak "samples IS NULL")" 1
has weak/report.html "The most power was"
lacks weak/report.html "For a grant"

# Another power recomputes nothing, and another FDR is measured at that level.
debench run study.yaml --out out --no-report --set target.power=0.5
has stderr "computed 0 of"
between "$(size out samples)" 5 $((needed - 2))
debench run study.yaml --out loose --no-report --set 'methods=[voom]' --set depth=1 --set 'target={fdr: 0.2}'
has stdout "For 80% power at 20% FDR"
between "$(size loose samples)" 5 $((needed - 2))
between "$(size loose fdr)" 0.1 0.2

# A ladder ends soon after the target, and is the same in shards, after a resume and in an export.
ladder=(run study.yaml --no-report --set scenarios.nb.sweep.group_sizes=auto --set 'methods=[voom]' --set replicates=4)
debench "${ladder[@]}" --out whole
tasks=$(sql whole "SELECT count(*) FROM task_log")
has stderr "computed $tasks of $tasks tasks"
lacks stderr "were in the store"
between "$(size whole samples)" $((needed - 1)) $((needed + 1))
between "$(sql whole "SELECT max(samples) FROM power_curves")" 14 45
same "$(sql whole "SELECT replicates FROM power_curves WHERE depth = 1 AND samples IN (7, 14)" | xargs)" "4 20"
debench "${ladder[@]}" --out first --shard 1/2
debench "${ladder[@]}" --out second --shard 2/2
debench merge first second --out merged --no-report
has stdout "use voom with $(size whole samples) samples"
debench "${ladder[@]}" --out first
for folder in merged first; do
    same "$(sql $folder "SELECT * FROM sample_sizes")" "$(sql whole "SELECT * FROM sample_sizes")"
done
debench export merged --format tsv --view sample_sizes --out sizes.tsv
same "$(cut -f1-6 sizes.tsv | head -n 1 | xargs)" "scenario method depth samples low high"
same "$(tail -n 1 sizes.tsv | cut -f4)" "$(size whole samples)"

# Without the target, its views are empty again.
sed 1d study.yaml >plain.yaml
debench run plain.yaml --out out --no-report
same "$(sql out "SELECT count(*) FROM sample_sizes")" 0
lacks stdout "power at"

exits 2 run plain.yaml --out bad --set scenarios.nb.sweep.group_sizes=auto
has stderr "needs a 'target'"
exits 2 run study.yaml --out bad --set target.power=80
exits 2 run study.yaml --out bad --set target=0.8
has stderr "target must be a map"
exits 2 run study.yaml --out bad --set target.pwer=0.9
has stderr "power"

# Real samples have the last word on a method. Their outliers and hidden factor, which a fitted model lacks, mislead edger-lrt.
echo "{methods: pt-fit, scenarios: [{simulator: gamma-poisson, genes: 1500, mean: 'lognormal(6, 1)', phi: 0.01, hidden_sd: 0.3,
    hidden_factors: 1, outliers_high: 0.01, group_sizes: [24]}]}" >pilot.yaml
debench simulate pilot.yaml --out pilot
my_data=(run my-data --set counts=pilot/counts.tsv --set group_column=none --set depth=1 --set 'group_sizes=[12, 12]'
    --set de_share=0.3 --set fold_change=3 --set replicates=20 --no-report)
debench "${my_data[@]}" --set 'methods=[edger-lrt, wilcoxon]' --out mine
same "$(sql mine "SELECT method, verdict FROM power_curves WHERE scenario = 'fitted' ORDER BY power DESC" | xargs)" \
    "edger-lrt|held wilcoxon|held"
has stdout "use wilcoxon with 12 samples a group"

# The choice goes to the least doubt, whichever method has more power. The rates are planted in the summaries.
debench "${my_data[@]}" --set 'methods=[voom, wilcoxon]' --out mine
plant() {
    sql mine "UPDATE summary_values SET mean = $4, mcse = $5, replicates = 1000
        WHERE summary IN (SELECT summary FROM current_summaries WHERE scenario GLOB '$1*' AND method GLOB '$2')
        AND measure IN (SELECT id FROM measures WHERE metric = '$3')"
}
advises() {
    debench report mine
    has stdout "use $1 with 12 samples"
}
plant '*' voom power 0.95 0.001
plant '*' wilcoxon power 0.85 0.001
plant '*' '*' efdr 0.04 0.001
advises voom
plant real voom efdr 0.055 0.01
advises wilcoxon
plant real voom efdr 0.04 0.001
plant fitted voom efdr 0.055 0.01
plant real wilcoxon power 0.001 0.001
advises wilcoxon
plant real wilcoxon efdr 0.07 0.02
advises voom

# The finding credits a method only with its own verdicts.
plant real voom efdr 0.055 0.01
debench report mine
has stdout "was held by wilcoxon in 1 of 2 scenarios, and unclear in the rest."
has stdout "It was unclear for voom (5.5% on average)"

debench "${my_data[@]}" --set 'methods=[edger-lrt]' --out mine
has stdout "On the pilot's own samples, at 12 v 12, its FDR was"
debench "${my_data[@]}" --set 'methods=[edger-lrt]' --set verdict_limit=1 --set scenarios.real.replicates=80 --out mine
has stdout "edger-lrt had the power, but on the pilot's own samples its FDR at 12 v 12 was"
