#!/usr/bin/env bash
# The claims of the papers' quicker experiments on real data.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

needs_real_data

for experiment in mccarthy-2012/1-carcinoma klambauer-2013/2-real-data; do
    debench run "$root/experiments/$experiment.yaml" --out out
    same "$(sql out "SELECT DISTINCT verdict FROM claim_results")" reproduced
    lacks out/report.html "No data."
done
