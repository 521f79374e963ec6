#!/usr/bin/env bash
# The numbers of genes that Klambauer et al. (2013) call.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

needs_real_data

for case in pickrell:366 montgomery:680 gilad:3384 li:15756; do
    paper=${case#*:}
    debench analyze "$DEBENCH_DATA/${case%:*}/counts.tsv.gz" --method dexus --filter none
    between "$(awk -F '\t' '$9 == 1' stdout | wc -l)" $((paper - paper / 100)) $((paper + paper / 100))
done
