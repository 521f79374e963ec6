#!/usr/bin/env bash
# The manual's reference is what the source declares, and its first tutorial prints what it shows.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

for page in commands methods simulators metrics views; do
    "$(dirname "$program")/print_reference" "$page" | diff "$root/docs/reference/$page.md" - ||
        fail "docs/reference/$page.md is out of date; run scripts/manual/update"
done
"$root/scripts/manual/tutorial.py" "$program" "$root/docs/tutorials/test-your-method.md"
