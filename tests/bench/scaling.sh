#!/usr/bin/env bash
# How time and memory grow with the size of the work. Needs GNU time.
#
#   [METHODS="NAME..."] [OLDER=DEBENCH DEBENCH_DATA=DIR] tests/bench/scaling.sh DEBENCH [PART]...
#
# The parts are threads, genes, samples, pairs, levels, crossed, reports, scenarios, replicates, counts, memory,
# store, older and large. All but `large` run by default, and `older` only if OLDER names a build to compare.
older=${OLDER:+$(realpath "$OLDER")}
real_data=${DEBENCH_DATA:+$(realpath "$DEBENCH_DATA")}
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

read -ra methods <<<"${METHODS:-pt edger-ql voom dexus deseq2}"
design_methods=(edger-ql edger4-ql voom voom-lmfit deseq2 latent-t)
cat >e.yaml <<'END'
replicates: 1
scenarios:
  - {simulator: gamma-poisson, genes: 5000, de_share: 0.1, mean: "lognormal(4, 1.5)", phi: 0.2, library_sd: 0.3,
     group_sizes: [20, 20]}
methods: [voom, edger-ql, deseq2, pt, wilcoxon]
END
cat >thinning.yaml <<'END'
replicates: 50
keep_replicates: 0
scenarios:
  - {simulator: thinning, counts: gtex_cortex/counts.tsv.gz, samples: gtex_cortex/samples.tsv, within: {group: ACC},
     filter: expressed, de_share: 0.1, fold_change: "uniform(1.2, 2.5)", group_sizes: [10, 10]}
methods: [voom]
END
# One dataset of Esnaola et al.'s comparison of false discovery rates, and their nine methods.
{
    echo "replicates: 1
keep_replicates: 0
scenarios:
  - {simulator: gamma-poisson, genes: 20000, group_sizes: [35, 35], filter: 'total:10', de_genes: 1000, fold_change: 2}"
    sed -n '/^methods:/,/^$/p' "$root/experiments/esnaola-2013/5-fdr.yaml"
} >nine.yaml

# Prints the least seconds, and the megabytes, of some runs.
measure() {
    for _ in $(seq "${runs:-3}"); do
        rm -rf out
        local started=$EPOCHREALTIME
        command time -f %M -o kilobytes "$program" "$@" >/dev/null 2>stderr || fail "debench $* failed"
        awk -v from="$started" -v to="$EPOCHREALTIME" '{ print to - from, $1 / 1024 }' kilobytes
    done | sort -g | head -n 1
}

# [threads=N] analysis METHOD FOLDER [FLAG]...
analysis() {
    measure analyze "$2/counts.tsv" --samples "$2/samples.tsv" --method "$1" --filter none --threads "${threads:-1}" "${@:3}"
}

# show LABEL "SECONDS MEGABYTES"
show() {
    echo "$2" | awk -v label="$1" '{ printf "%-46s %8.3f s %6.0f MB\n", label, $1, $2 }'
}

# compare LABEL "SECONDS MEGABYTES" "SECONDS MEGABYTES"
compare() {
    echo "$2 $3" | awk -v label="$1" '{ printf "%-46s %8.3f s %8.3f s  x%-6.2f %6.0f MB %6.0f MB\n", label, $1, $3, $3 / $1, $2, $4 }'
}

# grow LABEL SETTING METHOD...
grow() {
    debench simulate e.yaml --out small
    debench simulate e.yaml --out large --set "$2"
    for method in "${@:3}"; do
        compare "$1, $method" "$(analysis "$method" small)" "$(analysis "$method" large)"
    done
}

# simulate_blocks FOLDER GENES BLOCKS GROUP_SIZE
simulate_blocks() {
    runs=1 measure simulate e.yaml --out "$1" --set "genes=$2" --set block_sd=0.5 --set "blocks=$3" \
        --set "group_sizes=[$4, $4]" --set 'methods=[voom]' --threads 1
}

# Each method that takes any design, on the folders small and large: compare_designs LABEL FLAG...
compare_designs() {
    for method in "${design_methods[@]}"; do
        compare "$1, $method" "$(analysis "$method" small "${@:2}")" "$(analysis "$method" large "${@:2}")"
    done
}

# compare_reports LABEL DESIGN
compare_reports() {
    local flags=(--design "$2" --report page.html)
    compare "$1, report" "$(runs=2 analysis voom small "${flags[@]}")" "$(runs=2 analysis voom large "${flags[@]}")"
}

# A run of that many scenarios, with its report.
scenarios() {
    cat >many.yaml <<END
replicates: 2
scenarios:
  - {simulator: gamma-poisson, genes: 1000, de_share: 0.1, group_sizes: [5, 5], sweep: {fold_change: [$(seq -s , 2 $(($1 + 1)))]}}
methods: [voom, edger4-ql]
END
    runs=2 measure run many.yaml --out out --threads 1
}

# against_older LABEL EXPERIMENT
against_older() {
    local words=(run "$2" --data "$real_data" --out out --no-report --threads 1)
    compare "$1, now and older" "$(measure "${words[@]}")" "$(program=$older measure "${words[@]}")"
}

experiment() {
    measure run e.yaml --out out --no-report "$@"
}

parts=("${@:2}")
((${#parts[@]})) || parts=(threads genes samples pairs levels crossed reports scenarios replicates counts memory store ${older:+older})
for part in "${parts[@]}"; do
    case $part in
    threads)
        debench simulate e.yaml --out data --set genes=20000
        compare "2 threads and 1, pt" "$(threads=2 analysis pt data)" "$(analysis pt data)"
        compare "2 threads and 1, an experiment" "$(experiment --set replicates=9 --threads 2)" \
            "$(experiment --set replicates=9 --threads 1)"
        ;;
    genes) grow "10 x the genes" genes=50000 "${methods[@]}" ;;
    samples) grow "10 x the samples" 'group_sizes=[200, 200]' "${methods[@]}" ;;
    pairs)
        compare "100 and 1,000 pairs, simulate" "$(simulate_blocks small 1000 100 100)" "$(simulate_blocks large 1000 1000 1000)"
        compare_designs "100 and 1,000 pairs" --design '~ block + group'
        ;;
    levels)
        simulate_blocks small 2000 10 200 >/dev/null
        simulate_blocks large 2000 100 200 >/dev/null
        compare_designs "10 and 100 levels" --design '~ block + group'
        compare_designs "10 and 100 tested levels" --design '~ group + block'
        ;;
    crossed)
        for size in small:90 large:900; do
            simulate_blocks "${size%:*}" 1000 "${size#*:}" "${size#*:}" >/dev/null
            awk -v OFS='\t' '{ print $0, NR == 1 ? "batch" : "b" int(rand() * 40) }' "${size%:*}/samples.tsv" >sheet.tsv
            mv sheet.tsv "${size%:*}/samples.tsv"
        done
        compare_designs "90 and 900 pairs in 40 batches" --design '~ batch + block + group'
        ;;
    reports)
        simulate_blocks small 1000 10 100 >/dev/null
        simulate_blocks large 1000 100 100 >/dev/null
        compare_reports "10 and 100 levels" '~ block + group'
        simulate_blocks small 1000 100 100 >/dev/null
        simulate_blocks large 1000 1000 1000 >/dev/null
        compare_reports "200 and 2,000 samples" '~ group'
        compare_reports "100 and 1,000 pairs" '~ block + group'
        ;;
    scenarios) compare "10 and 100 scenarios, report" "$(scenarios 10)" "$(scenarios 100)" ;;
    memory)
        simulate_blocks data 20000 200 200 >/dev/null
        for method in "${design_methods[@]}"; do
            show "20,000 genes x 200 pairs, $method" "$(runs=1 analysis "$method" data --design '~ block + group')"
        done
        show "20,000 genes x 200 pairs, report" "$(runs=1 analysis voom data --design '~ block + group' --report page.html)"
        ;;
    older)
        [[ -n $older && -n $real_data ]] || fail "the part older needs OLDER and DEBENCH_DATA"
        against_older "50 thinned datasets, voom" thinning.yaml
        against_older "Esnaola's nine methods" nine.yaml
        ;;
    counts) grow "100 x the counts" 'mean=lognormal(8.605, 1.5)' pt ;;
    replicates)
        compare "10 x the replicates" "$(runs=1 experiment --set replicates=10 --set genes=2000)" \
            "$(runs=1 experiment --set replicates=100 --set genes=2000)"
        ;;
    large)
        debench simulate e.yaml --out data --set genes=60000 --set 'group_sizes=[500, 500]'
        for method in "${methods[@]}"; do
            show "60,000 genes x 1,000 samples, $method" "$(runs=1 threads=2 analysis "$method" data)"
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
            printf "%-46s %8.1f %%\n", "scoring and storing, without pt", 100 * scoring / whole
            printf "%-46s %8.3f s\n", "a finished run again", to - from }'
        ;;
    *) fail "unknown part $part" ;;
    esac
done
