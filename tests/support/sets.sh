# shellcheck shell=bash
# Sourced after cli.sh by the tests of gene sets on tables of results.

# enrich_exits STATUS ARGUMENT...: a table needs a named test, which is mean-rank unless one is given.
enrich_exits() {
    [[ $* == *--test* ]] || set -- "$@" --test mean-rank
    exits "$1" enrich "${@:2}"
}

enrich() {
    enrich_exits 0 "$@"
}
