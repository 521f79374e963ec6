#!/usr/bin/env bash
# The page of an analysis finds planted faults, and leaves the table of results alone.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/trust.sh
source "$root/tests/support/trust.sh"

called() {
    awk '$8 == "ok" && $6 <= 0.05 { print $1 }' "${1:-stdout}" | sort
}

# A clean study. The table is the same without the page, and the page on any number of threads.
study 1 10 60
debench analyze counts.tsv --samples samples.tsv
awk '$8 != "filtered" { print $1 }' stdout | grep -wf - counts.tsv >kept.tsv
mv stdout plain.tsv
report counts.tsv samples.tsv '~ group' --threads 3
cmp stdout plain.tsv
calls=$(called | wc -l)
higher=$(awk '$8 == "ok" && $6 <= 0.05 && $3 > 0' stdout | wc -l)
has page "$calls of 599 tested genes differ by group (FDR ≤ 5%): $higher higher and $((calls - higher)) lower in b than in a. The list passes all five checks"
mv page.html threads.html
report counts.tsv samples.tsv '~ group' --threads 1
cmp page.html threads.html
report counts.tsv samples.tsv '~ group' --seed 2
cmp stdout plain.tsv
if cmp -s page.html threads.html; then fail "the seed does not choose the shuffles"; fi
exits 2 analyze counts.tsv --samples samples.tsv --seed 2

# Each gene's survival and agreement are those of separate analyses.
for sample in {1..10}; do
    cut --complement -f $((sample + 1)) kept.tsv >fewer.tsv
    grep -vw "s$sample" samples.tsv >rest.tsv
    debench analyze fewer.tsv --samples rest.tsv --filter none
    has page "s$sample|$(called | wc -l)|$(called | grep -cxFf <(called plain.tsv))|"
    called
done >survivors
for method in edger4-ql deseq2; do
    debench analyze counts.tsv --samples samples.tsv --method "$method"
    has page "$method|$(called | wc -l)|"
    called
done >agreed
for gene in $(called plain.tsv); do
    same "$(grep -m 1 "^$gene|" page | cut -d '|' -f 4,6)" \
        "$(grep -cx "$gene" survivors)/10|$(grep -cx "$gene" agreed)/2"
done

# Swapped labels, between groups and within a pair.
swap samples.tsv 2 s3 s6 >swapped.tsv
report counts.tsv swapped.tsv '~ group'
has page "s3 is labelled b but looks like a"
same "$(mislabelled)" "s3 s6"
swap samples.tsv 2 s3 s4 >swapped.tsv
report counts.tsv swapped.tsv '~ pair + group'
has page "Do not rely on this yet: s3 and s4 look mislabelled"

# Pairs that are named by numbers can lose a sample, and five have 2^4 - 1 other labellings.
report counts.tsv samples.tsv '~ pair + group'
has page "within each pair, and the analysis was run again for every distinct shuffle: 15 shuffles"
has page "too few shuffles to rule out chance"
has page "|10/10||2/2|"

study 2 6 60 4
report counts.tsv samples.tsv '~ group'
has page "Do not rely on this yet: s4 is an outlier"

# Other faults of the samples.
study 7 12 150
planted() {
    awk -v OFS='\t' "NR > 1 { $1 } 1" counts.tsv >planted.tsv
    report planted.tsv samples.tsv '~ group'
    has page "Do not rely on this yet: $2"
}
# shellcheck disable=SC2016
{
    planted '$2 = int(0.6 * $2 + 0.4 * $3)' "s1 looks like a mixture"
    between "$(grep -oE 'with about [0-9]+% of b' page | tr -dc 0-9)" 25 55
    planted '$2 = $4 + NR % 3' "s1 and s3 are near-duplicates"
    planted '$2 = int($2 / 100)' "s1 is a failed library"
}
debench analyze planted.tsv --samples samples.tsv --design '~ group'
has stderr "Do not rely on this yet: s1 is a failed library"

# The sheet's other columns. One that coincides with the groups needs no --checks.
awk -v OFS='\t' '{ print $1, $2, (NR > 1 ? NR % 2 : "lane"), (NR > 1 ? $2 : "copy") }' samples.tsv >lanes.tsv
debench analyze counts.tsv --samples lanes.tsv --design '~ group'
has stderr "Do not rely on this yet: lane coincides with group."
awk -v OFS='\t' 'NR == 1 { print $1, $2, "dose", "rin"; next } { print $1, $2, 10 * (NR % 2), (NR == 5 ? "NA" : 5 + 4 * (NR % 2) + NR / 20) }' samples.tsv >rated.tsv
debench analyze counts.tsv --samples rated.tsv --design '~ group'
has stderr "Do not rely on this yet: rin coincides with group."
awk -v OFS='\t' '{ print $1, (NR > 1 ? "g" int(NR / 2) % 2 : "group"), (NR > 1 ? $2 : "day") }' samples.tsv >days.tsv
report counts.tsv days.tsv '~ group'
has page "day explains the samples better than group does"
report counts.tsv days.tsv '~ day + group'
lacks page "Do not rely"

# A swap in the factor that is not tested.
swap days.tsv 3 s1 s2 >swapped.tsv
for design in '~ day + group' '~ day * group'; do
    report counts.tsv swapped.tsv "$design"
    same "$(mislabelled)" "s1 s2"
done

# Calls that one sample makes, with a method that falls for them.
study 3 8 20
awk -v OFS='\t' 'NR > 591 { $3 *= 60 } 1' counts.tsv >spiked.tsv
report spiked.tsv samples.tsv '~ group' --method edger-lrt
same "$(called | grep -cE '^g(59[1-9]|600)$')" 10
same "$(grep -E '^g[0-9]+\|.*\|s2\|' page | cut -d '|' -f 1 | sort -u | xargs)" "$(echo g{591..600})"
has page "rest on a single sample. s2 carries the most: 10"
warns

# A method that ignores the variation between replicates calls genes under any labels.
study 4 10 0
report counts.tsv samples.tsv '~ group' --method degseq
has page "shuffled labels typically give"
has page "other methods confirm only 0 of"

# With one sample a group, or with subjects, the page says what it could not do.
study 5 2 60
report counts.tsv samples.tsv '~ group' --method degseq
has page "The design allows no other way to give out the labels"
has page "The analysis cannot be run with fewer samples"
study 5 8 60
report counts.tsv samples.tsv '~ group + (1 | pair)' --method voom-lmfit
has page "No other built-in method can fit"

# Many samples are left out in sets, and are mapped by their principal components.
study 6 104 60
swap samples.tsv 2 s7 s90 >swapped.tsv
head -n 101 counts.tsv >short.tsv
report short.tsv swapped.tsv '~ group'
has page "the 104 samples were dealt into 40 sets"
has page "first two principal components"
same "$(mislabelled)" "s7 s90"
