# shellcheck shell=bash
# Sourced by each command-line test, whose argument is the program. Moves to an empty folder.
set -euo pipefail

program=$(realpath "$1")
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
export root fixtures=$root/tests/fixtures
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "FAILED at ${BASH_SOURCE[0]}:$LINENO"; cat "$scratch/stderr"' ERR
cd "$scratch"
: >stderr

fail() {
    echo "FAILED at ${BASH_SOURCE[-1]}:${BASH_LINENO[-2]}: $*" >&2
    cat "$scratch/stderr" >&2
    exit 1
}

# Runs debench and expects this exit status. Leaves what it printed in ./stdout and ./stderr.
exits() {
    local expected=$1 status=0
    shift
    "$program" "$@" >"$scratch/stdout" 2>"$scratch/stderr" || status=$?
    [[ $status == "$expected" ]] || fail "debench $* exited with $status, not $expected"
}

debench() {
    exits 0 "$@"
}

same() {
    [[ $1 == "$2" ]] || fail "got '$1', expected '$2'"
}

between() {
    awk -v x="$1" -v low="$2" -v high="$3" 'BEGIN { exit !(x != "" && x >= low && x <= high) }' ||
        fail "got '$1', expected from $2 to $3"
}

has() {
    grep -qF -- "$2" "$1" || fail "$1 lacks '$2'"
}

lacks() {
    [[ -f $1 ]] || fail "there is no $1"
    if grep -qF -- "$2" "$1"; then fail "$1 has '$2'"; fi
}

sql() {
    sqlite3 -cmd '.timeout 5000' "$1/results.sqlite" "$2"
}

# Every metric of a store, to the last bit.
all_metrics() {
    sql "$1" "SELECT scenario, replicate, method, metric, threshold, quote(value)
                FROM replicate_metrics ORDER BY 1, 2, 3, 4, 5;
              SELECT scenario, method, metric, threshold, quote(mean), quote(mcse), replicates
                FROM metric_summary ORDER BY 1, 2, 3, 4;
              SELECT scenario, method, gene, metric, quote(value) FROM gene_metrics ORDER BY 1, 2, 3, 4"
}

needs_real_data() {
    if [[ -z ${DEBENCH_DATA:-} ]]; then
        echo "Skipped: set DEBENCH_DATA to the folder of real data sets."
        exit 77
    fi
}
