# shellcheck shell=bash
# Sourced by each command-line test, whose argument is the program. Moves to an empty folder.
set -Eeuo pipefail

program=$(realpath "$1")
root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
export root fixtures=$root/tests/fixtures
scratch=$(realpath "$(mktemp -d)")
trap 'rm -rf "$scratch"' EXIT
trap 'on_error $?' ERR
cd "$scratch"
: >stderr

# Goes before a command that must heed permissions, which root does not.
as_user=(env)
# shellcheck disable=SC2034
((EUID != 0)) || as_user=(setpriv "--bounding-set=-dac_override,-dac_read_search")

# Ends the test even from within $(...) or a pipeline, whose status bash would drop.
fail() {
    echo "FAILED at ${BASH_SOURCE[-1]}:${BASH_LINENO[-2]}: $*" >&2
    cat "$scratch/stderr" >&2
    ((BASHPID == $$)) || kill -TERM $$
    exit 1
}

# Any command that fails outside a condition fails the test. In a subshell two statuses are answers
# instead: that of grep finding nothing, and that of a writer whose reader has had enough.
on_error() {
    if ((BASHPID != $$)) && [[ $1 == 141 || ($1 == 1 && $BASH_COMMAND == grep\ *) ]]; then
        return
    fi
    fail "$BASH_COMMAND exited with $1"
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
    [[ $1 =~ ^\ *[-+]?[0-9.]+([eE][-+]?[0-9]+)?$ ]] || fail "got '$1', expected a number"
    awk -v x="$1" -v low="$2" -v high="$3" 'BEGIN { exit !(x >= low && x <= high) }' ||
        fail "got '$1', expected from $2 to $3"
}

has() {
    grep -qF -- "$2" "$1" || fail "$1 lacks '$2'"
}

lacks() {
    [[ -f $1 ]] || fail "there is no $1"
    if grep -qF -- "$2" "$1"; then fail "$1 has '$2'"; fi
}

# sqlite3 takes a missing store for an empty one, which only CREATE has reason to want.
sql() {
    [[ -s $1/results.sqlite || $2 == CREATE* ]] || fail "there is no store in $1"
    sqlite3 -cmd '.timeout 5000' "$1/results.sqlite" "$2"
}

# Every metric of a store, to the last bit.
all_metrics() {
    [[ $(sql "$1" "SELECT count(*) FROM metric_summary") -gt 0 ]] || fail "$1 has no metrics"
    sql "$1" "SELECT scenario, replicate, method, metric, threshold, quote(value)
                FROM replicate_metrics ORDER BY 1, 2, 3, 4, 5;
              SELECT scenario, method, metric, threshold, quote(mean), quote(mcse), replicates
                FROM metric_summary ORDER BY 1, 2, 3, 4;
              SELECT scenario, method, gene, metric, quote(value) FROM gene_metrics ORDER BY 1, 2, 3, 4"
}

# Says what is skipped elsewhere.
on_linux() {
    [[ $(uname) == Linux ]] && return
    echo "Skipped, as it needs Linux: $1."
    return 1
}

needs_real_data() {
    if [[ -z ${DEBENCH_DATA:-} ]]; then
        echo "Skipped: set DEBENCH_DATA to the folder of real data sets."
        exit 77
    fi
}
