#!/usr/bin/env bash
# The checks of an analysis warn of at most one clean simulated study in 20.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"
# shellcheck source=tests/support/trust.sh
source "$root/tests/support/trust.sh"

genes=3000
seed=100
all_alarms=0
for samples in 6 8 12; do
    alarms=0
    for changed in 0 20 100 300 1000; do
        for design in '~ group' '~ pair + group'; do
            for _ in {1..4}; do
                study $((seed += 1)) "$samples" "$changed"
                debench analyze counts.tsv --samples samples.tsv --design "$design" --checks
                if grep -q 'Do not rely' stderr; then
                    alarms=$((alarms + 1))
                    echo "$samples samples, $changed changed, $design: $(grep 'Do not rely' stderr)"
                fi
            done
        done
    done
    echo "$alarms of 40 studies of $samples samples get a warning"
    between "$alarms" 0 "$(most_alarms 40)"
    all_alarms=$((all_alarms + alarms))
done
between "$all_alarms" 0 "$(most_alarms 120)"
