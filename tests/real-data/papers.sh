#!/usr/bin/env bash
# The claims of the papers' quicker experiments on real data.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

needs_real_data

# reproduces EXPERIMENT "THE CLAIMS THAT DO NOT HOLD"
reproduces() {
    debench run "$root/experiments/$1.yaml" --out out
    between "$(sql out "SELECT count(*) FROM claim_results")" 10 100
    same "$(sql out "SELECT id FROM claim_results WHERE verdict != 'reproduced'" | xargs)" "$2"
    lacks out/report.html "No data."
}
reproduces mccarthy-2012/1-carcinoma ""
# The genes on X rank lower than the rest, not higher; the paper's page in docs/ has the figures.
reproduces klambauer-2013/2-real-data "pickrell-x-chromosome montgomery-x-chromosome"
