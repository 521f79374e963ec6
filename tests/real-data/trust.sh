#!/usr/bin/env bash
# The page of an analysis, on real studies as they are, with labels swapped, and with made-up labels.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/trust.sh
source "$root/tests/support/trust.sh"

needs_real_data

# check DATASET DESIGN COLUMN SAMPLE SAMPLE: no warning, until the two samples are swapped.
check() {
    local folder=$DEBENCH_DATA/$1
    report "$folder/counts.tsv.gz" "$folder/samples.tsv" "$2"
    lacks page "Do not rely"
    swap "$folder/samples.tsv" "${@:3}" >swapped.tsv
    report "$folder/counts.tsv.gz" swapped.tsv "$2"
    same "$(mislabelled)" "$4 $5"
}
for patient in 8 33 51; do
    check tuch '~ patient + tissue' 3 "${patient}N" "${patient}T"
done
check bottomly '~ batch + strain' 2 B6_6_4 D2_1_4
check pickrell1 '~ sex' 2 NA18498 NA18499

PATH=$fixtures/blank-figures:$PATH

# made_up DATASET SIZE DESIGN DRAWS [KNOWN]: gives meaningless labels to random draws from the samples
# in the file DATASET, and counts the pages that call a sample mislabelled. KNOWN is the count of a
# known shortfall, which must stay over the limit and within three binomial errors of that.
made_up() {
    local draws=$4 known=${5:-} wrong=0 draw most
    most=$(most_alarms "$draws")
    zcat "$DEBENCH_DATA/$1/counts.tsv.gz" >counts.tsv
    draw_sheets $((seed += 1)) "$2" "$draws" <"$1"
    for ((draw = 1; draw <= draws; draw++)); do
        report counts.tsv "drawn$draw.tsv" "$3"
        [[ -z $(mislabelled) ]] || wrong=$((wrong + 1))
    done
    echo "$1, $2 samples, $3: $wrong of $draws have a sample that looks mislabelled; the limit is $most"
    if [[ -z $known ]]; then
        between "$wrong" 0 "$most"
    else
        between "$wrong" $((most + 1)) "$draws"
        between $(((wrong - known) ** 2)) 0 $((9 * known * (draws - known) / draws))
    fi
}
awk '$2 == "female" { print $1 }' "$DEBENCH_DATA/pickrell1/samples.tsv" >pickrell1
awk 'NR > 1 { print $1 }' "$DEBENCH_DATA/montgomery/samples.tsv" >montgomery
seed=0
made_up pickrell1 6 '~ group' 50
made_up pickrell1 6 '~ pair + group' 50
made_up pickrell1 10 '~ group' 50
# This one FAILS the stated rate: among six samples a hidden factor can pass for the labels.
made_up montgomery 6 '~ group' 100 17
made_up montgomery 6 '~ pair + group' 50
made_up montgomery 10 '~ group' 50
