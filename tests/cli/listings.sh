#!/usr/bin/env bash
# In every listing, each name stands apart from its help, and the help lines up.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# The lines under a heading of ./stdout, up to the next empty one.
section() {
    sed -n "/^$1:\$/,/^\$/p" stdout | grep '^  '
}

lines_up() {
    section "$1" >lines
    same "$(grep -vE '^  ([^ ]+( [^ ]+)?)?  +[^ ]' lines)" ""
    same "$(sed -E 's/^(  ([^ ]+( [^ ]+)?)?  +).*/\1/' lines | awk '{ print length }' | sort -u | wc -l)" 1
}

debench list
lines_up Methods
lines_up Simulators
for name in $({ section Methods && section Simulators; } | awk '{ print $1 }'); do
    debench list "$name"
    if [[ $(section Options) ]]; then lines_up Options; fi
done
debench list gamma-poisson
has stdout "samples_per_subject  how many"

debench --help
lines_up Commands
for name in $(section Commands | awk '{ print $1 }'); do
    debench "$name" --help
    if [[ $(section Options) ]]; then lines_up Options; fi
done
