#!/usr/bin/env bash
# The source keeps to its design: docs/development.md describes it.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

sources=(engine methods simulators reports)
(cd "$root" && grep -rE --include='*.[ch]' '^#include "' "${sources[@]}") |
    sed -E 's|:#include "(.*)".*| \1|' >includes
between "$(wc -l <includes)" 500 100000

# A layer includes only itself and the layers that it links, as CMakeLists.txt declares them.
declare -A allowed
while read -r name folder links; do
    allowed[$name]=" $name "
    for link in $links; do
        allowed[$name]+=${allowed[$link]:-}
    done
    while read -r file included; do
        layer=${included#engine/}
        [[ ${allowed[$name]} == *" ${layer%%/*} "* ]] || fail "$file includes $included"
        echo "$file"
    done < <(grep "^$folder/" includes)
done < <(awk '/^layer\(/, /\)$/ { printf "%s%s", $0, /\)$/ ? "\n" : "" }' "$root/CMakeLists.txt" | sed -E 's/^layer\((.*)\)$/\1/') >checked
same "$(wc -l <checked)" "$(wc -l <includes)"

# none WHAT: fails with the lines of its input, if there are any.
none() {
    local found
    found=$(cat)
    [[ -z $found ]] || fail "$1: $found"
}

sed -E 's| engine/| made/|; s|^engine/||; s/\.[ch]\b//g' includes | tsort >/dev/null || fail "modules include each other in a circle"
awk '$1 ~ /^engine\/cli\// && $2 !~ /^(cli\/|base\/|api\/commands)/' includes | none "the program must use the library's public header"
awk '$1 ~ /^(methods|engine\/(stats|analysis|external))\// && $2 ~ /truth|dataset|simulator|catalogue/' includes |
    none "a method must never see the truth"
awk '{ split($1, own, "/"); split($2, other, "/") }
     own[1] == "methods" && other[1] == "methods" && other[3] && other[2] != own[2] && other[2] != "common"' includes |
    none "a family of methods must not use another's files"

cd "$root"
find "${sources[@]}" -name '*.[ch]' -printf '%h\n' | sort | uniq -c | awk '$1 > 30' | none "a folder has over 30 C files"
{ grep -rnE --include='*.[ch]' '"[^"]*--[a-z]{3}' "${sources[@]}" || true; } |
    awk '!/^engine\/(cli\/|api\/commands\.c|run\/replay\.c)/' | none "only the command line may name a flag"
