#!/usr/bin/env bash
# The page of an analysis, on real studies as they are and with labels swapped.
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
