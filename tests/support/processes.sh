# shellcheck shell=bash
# For tests that watch other processes. Source it after cli.sh.

# Waits until the state that ps gives for a process matches a regular expression.
comes_to_state() {
    for _ in {1..500}; do
        [[ $(ps -o state= -p "$1" || true) =~ $2 ]] && return
        sleep 0.02
    done
    fail "process $1 is in the state $(ps -o state= -p "$1" || true)"
}

is_gone() {
    comes_to_state "$1" '^ *(Z|$)'
}
