#!/usr/bin/env bash
# my-data on each kind of design: the foreseen size is within 20% of what the pilot's own law needs.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

law="simulator: gamma-poisson, genes: 1500, mean: 'lognormal(5.5, 1)'"
noise="phi: 'lognormal(-2.3, 0.5)'"

# pilot KEYS SHEET_PROGRAM: draws one from the law, and gives it a sheet by awk.
pilot() {
    rm -rf pilot
    echo "{scenarios: [{$law, $1}], methods: sturdy-voom}" >pilot.yaml
    debench simulate pilot.yaml --out pilot
    awk -v OFS='\t' "$2" pilot/samples.tsv >sheet.tsv
}

# truth KEYS ALLOCATION: sets the size that the law needs.
truth() {
    echo "{target: {allocation: $2}, replicates: 3, keep_replicates: 0, methods: sturdy-voom, scenarios: [{$law, $1,
           de_share: 0.2, fold_change: 'uniform(1.5, 3)', filter: expressed, sweep: {group_sizes: auto}}]}" >truth.yaml
    debench run truth.yaml --out truth --no-report
    true_size=$(sql truth "SELECT samples_for_power FROM sample_sizes")
}

# plan [FLAG]...: leaves the foreseen size in $size.
plan() {
    debench run my-data --out plan --no-report --set counts=pilot/counts.tsv --set samples=sheet.tsv --set de_share=0.2 \
        --set 'methods=[sturdy-voom]' --set depth=1 --set replicates=3 --set 'scenarios.by-effect.sweep.fold_change=[2, 3]' "$@"
    size=$(sql plan "SELECT samples_for_power FROM sample_sizes WHERE scenario = 'fitted'")
    echo "foreseen $size, true $true_size: $*"
    between "$(sql plan "SELECT 1.0 * $size / $true_size")" 0.8 1.2
}

# Unequal groups, of which the larger is the noisier.
unequal='phi: [0.03, 0.3]'
pilot "$unequal, group_sizes: [8, 4]" 1
truth "$unequal" '[1, 2]'
plan --set 'target.allocation=[1, 2]'
has stdout "with $size v $((2 * size)) samples (A v B)"
truth "$unequal" '[1, 1]'
plan

# A failed library changes nothing but the words.
awk -v OFS='\t' 'NR > 1 { $2 = int($2 / 500) } 1' pilot/counts.tsv >failed.tsv
mv failed.tsv pilot/counts.tsv
plan
has stdout "Left out of the pilot, for having too few reads: A1."

# A time course.
# shellcheck disable=SC2016
{
    pilot "$noise, group_sizes: [3, 3, 3, 3]" '{ print $1, (NR > 1 ? "t" $2 : "time") }'
    truth "$noise" '[1, 1, 1, 1]'
    plan
    has stdout "to find genes that change 1.5- to 3-fold in one group, use sturdy-voom with $size samples in each of the 4 groups"

    # An interaction.
    interaction="contrast: 'group[D] - group[C] - group[B] + group[A]'"
    crossed='{ print $1, (NR == 1 ? "status" : $2 < "C" ? "well" : "ill"), (NR == 1 ? "group" : $2 ~ /[AC]/ ? "x" : "y")'
    pilot "$noise, group_sizes: [3, 3, 3, 3]" "$crossed }"
    truth "$noise, $interaction" '[1, 1, 1, 1]'
    plan --set 'design=~ status * group'
    has stdout "an interaction of status and group"

    # The same within subjects, whose own effects cancel.
    pilot "$noise, group_sizes: [4, 4, 4, 4], block_sd: 0.7" "$crossed"', (NR == 1 ? "subject" : ($2 < "C") $3) }'
    plan --set 'design=~ status * group + (1 | subject)'
    has stdout "$size subjects of each status, each sampled at every group"

    # Three times in each subject.
    pilot "$noise, group_sizes: [4, 4, 4], block_sd: 0.7" '{ print $1, (NR > 1 ? $2 : "time"), (NR > 1 ? $3 : "donor") }'
    truth "$noise, block_sd: 0.7" '[1, 1, 1]'
    plan --set 'design=~ time + (1 | donor)'
    has stdout "$size subjects, each with a sample in all 3 conditions"

    # A library that was made twice is no further time.
    awk -v OFS='\t' '{ second = NR > 1 ? int($2 / 2) : "again"; $2 = NR > 1 ? $2 - second : $2; print $0, second }' pilot/counts.tsv >twice.tsv
    mv twice.tsv pilot/counts.tsv
    printf 'again\tA\tb1\n' >>sheet.tsv
    plan --set 'design=~ time + (1 | donor)'
    has stdout "$size subjects, each with a sample in all 3 conditions"
    exits 2 run my-data --out unequal --set counts=pilot/counts.tsv --set samples=sheet.tsv --set 'design=~ time + (1 | donor)' \
        --set 'target.allocation=[1, 1, 2]'
    has stderr "the groups cannot be unequal"

    # Mice in batches are no pairs, even with one of each group in a batch.
    pilot "$noise, group_sizes: [4, 4], block_sd: 0.5" 'NR == 1 { $3 = "batch" } 1'
    truth "$noise, block_sd: 0.5, blocks: 2" '[1, 1]'
    plan --set 'design=~ batch + group'
    has stdout "$size samples a group"
}

# A ladder counts subjects, each with all its samples.
repeats="$noise, subject_sd: 0.4, samples_per_subject: 3, design: '~ group + (1 | subject)'"
truth "$repeats" '[1, 1]'
has stdout "with $true_size subjects a group (3 samples from each)"
same "$(sql truth "SELECT min(samples) FROM plan_scenarios")" 18
pilot "$repeats, group_sizes: [15, 15]" 1
plan --set 'design=~ group + (1 | subject)'
has stdout "$size subjects a group"
