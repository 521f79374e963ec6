#!/usr/bin/env bash
# How time and memory grow with threads, genes, samples, replicates and counts. Needs GNU time.
#
#   [METHODS="NAME..."] tests/bench/scaling.sh DEBENCH [threads|genes|samples|replicates|counts|large|store]...
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

read -ra methods <<<"${METHODS:-pt edger-ql voom dexus deseq2}"
cat >e.yaml <<'END'
replicates: 1
scenarios:
  - {simulator: gamma-poisson, genes: 5000, de_share: 0.1, mean: "lognormal(4, 1.5)", phi: 0.2, library_sd: 0.3,
     group_sizes: [20, 20]}
methods: [voom, edger-ql, deseq2, pt, wilcoxon]
END

# Prints the least seconds, and the megabytes, of some runs.
measure() {
    for _ in $(seq "${runs:-3}"); do
        rm -rf out
        local started=$EPOCHREALTIME
        command time -f %M -o kilobytes "$program" "$@" >/dev/null 2>stderr
        awk -v from="$started" -v to="$EPOCHREALTIME" '{ print to - from, $1 / 1024 }' kilobytes
    done | sort -g | head -n 1
}

# analysis METHOD FOLDER [THREADS]
analysis() {
    measure analyze "$2/counts.tsv" --samples "$2/samples.tsv" --method "$1" --filter none --threads "${3:-1}"
}

# compare LABEL "SECONDS MEGABYTES" "SECONDS MEGABYTES"
compare() {
    echo "$2 $3" | awk -v label="$1" '{ printf "%-34s %8.3f s %8.3f s  x%-6.2f %6.0f MB %6.0f MB\n", label, $1, $3, $3 / $1, $2, $4 }'
}

# grow LABEL SETTING METHOD...
grow() {
    debench simulate e.yaml --out small
    debench simulate e.yaml --out large --set "$2"
    for method in "${@:3}"; do
        compare "$1, $method" "$(analysis "$method" small)" "$(analysis "$method" large)"
    done
}

experiment() {
    measure run e.yaml --out out --no-report "$@"
}

parts=("${@:2}")
((${#parts[@]})) || parts=(threads genes samples replicates counts large store)
for part in "${parts[@]}"; do
    case $part in
    threads)
        debench simulate e.yaml --out data --set genes=20000
        compare "2 threads and 1, pt" "$(analysis pt data 2)" "$(analysis pt data 1)"
        compare "2 threads and 1, an experiment" "$(experiment --set replicates=9 --threads 2)" \
            "$(experiment --set replicates=9 --threads 1)"
        ;;
    genes) grow "10 x the genes" genes=50000 "${methods[@]}" ;;
    samples) grow "10 x the samples" 'group_sizes=[200, 200]' "${methods[@]}" ;;
    counts) grow "100 x the counts" 'mean=lognormal(8.605, 1.5)' pt ;;
    replicates)
        compare "10 x the replicates" "$(runs=1 experiment --set replicates=10 --set genes=2000)" \
            "$(runs=1 experiment --set replicates=100 --set genes=2000)"
        ;;
    large)
        debench simulate e.yaml --out data --set genes=60000 --set 'group_sizes=[500, 500]'
        for method in "${methods[@]}"; do
            runs=1 analysis "$method" data 2 | awk -v method="$method" '{ printf "60,000 x 1,000, %-18s %8.1f s %6.0f MB\n", method, $1, $2 }'
        done
        ;;
    store)
        quick=(--set replicates=30 --set genes=10000 --set 'group_sizes=[10, 10]'
            --set 'methods=[voom, edger-ql, edger-lrt, deseq2, wilcoxon]' --threads 1)
        read -r whole _ < <(runs=1 experiment "${quick[@]}")
        scoring=$(sql out "SELECT value FROM experiment WHERE key = 'scoring_seconds'")
        started=$EPOCHREALTIME
        debench run e.yaml --out out --no-report "${quick[@]}"
        awk -v whole="$whole" -v scoring="$scoring" -v from="$started" -v to="$EPOCHREALTIME" 'BEGIN {
            printf "scoring and storing, without pt    %8.1f %%\na finished run again               %8.3f s\n", 100 * scoring / whole, to - from }'
        ;;
    *) fail "unknown part $part" ;;
    esac
done
