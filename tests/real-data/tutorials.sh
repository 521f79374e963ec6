#!/usr/bin/env bash
# The tutorials on real data print what they show.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

needs_real_data

for page in plan-a-study analyse-a-study single-cells; do
    "$root/scripts/manual/tutorial.py" "$program" "$root/docs/tutorials/$page.md"
done
