#!/usr/bin/env bash
# The published results of McCarthy, Chen and Smyth (2012).
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

needs_real_data

tuch=(analyze "$DEBENCH_DATA/tuch/counts.tsv.gz" --samples "$DEBENCH_DATA/tuch/samples.tsv"
    --filter none --method edger-lrt --option trend=bins --option prior_df=20)

calls() {
    awk -F '\t' 'NR > 1 && $6 < 0.05' stdout | wc -l
}

debench "${tuch[@]}" --design '~ patient + tissue'
between "$(calls)" 1260 1290

debench "${tuch[@]}" --design '~ patient * tissue' --option dispersion_from=tissue=normal
between "$(calls)" 196 208
same "$(sort -g -r -k7,7 stdout | awk 'NR == 1 { print $1 }')" CDKN2B
