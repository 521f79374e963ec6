#!/usr/bin/env bash
# A layer includes only itself and the layers that it links, as CMakeLists.txt declares them.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

declare -A allowed
checked=0
while read -r name folder links; do
    allowed[$name]=" $name "
    for link in $links; do
        allowed[$name]+=${allowed[$link]:-}
    done
    while IFS=: read -r file included; do
        [[ ${allowed[$name]} == *" $included "* ]] || fail "$file includes $included/"
        checked=$((checked + 1))
    done < <(grep -rE '^#include "' "$root/$folder" | sed -E 's|:#include "([^/"]*).*|:\1|')
done < <(sed -nE 's/^layer\((.*)\)$/\1/p' "$root/CMakeLists.txt")
between "$checked" 100 100000

# A method never sees the truth.
same "$(grep -rlE 'data/dataset.h|plugin/(simulator|catalogue).h' "$root/methods" "$root/engine/stats" || true)" ""
