#!/usr/bin/env bash
# From a pilot of 4 v 4, like-pilot foresees the calls of the samples left out, within a factor of 1.5
# in the median. DEBENCH_BENCHMARK=1 takes 21 pilots where it would take 3.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

needs_real_data
pilots=3
[[ -z ${DEBENCH_BENCHMARK:-} ]] || pilots=21

# compare DATASET DESIGN SIZE: the second column has the conditions. Under ~ individual + group, neighbours are a pair.
compare() {
    local folder=$DEBENCH_DATA/$1 pilot
    zcat "$folder/counts.tsv.gz" >counts.tsv
    for ((pilot = 1; pilot <= pilots; pilot++)); do
        head -n 1 "$folder/samples.tsv" | tee pilot.tsv >rest.tsv
        awk -v skipped=$((1000 * pilot)) -v step="$([[ $2 == *individual* ]] && echo 2 || echo 1)" '
            function draw() { state = state * 16807 % 2147483647 }
            BEGIN { state = 29; while (skipped--) draw() }
            NR > 1 && $3 != "bad" { if ((NR - 2) % step == 0) draw(); print state "\t" $0 }' \
            "$folder/samples.tsv" | sort -n | cut -f 2- |
            awk -v size="$3" '++seen[$2] <= 4 { print >>"pilot.tsv"; next } seen[$2] <= 4 + size { print >>"rest.tsv" }'
        debench analyze counts.tsv --samples rest.tsv --design "$2" --independent-samples
        real=$(awk '$8 == "ok" && $6 <= 0.05' stdout | wc -l)
        echo "{replicates: 1, keep_replicates: 0, methods: sturdy-voom, scenarios: [{simulator: like-pilot, counts: counts.tsv,
               samples: pilot.tsv, independent_samples: true, design: '$2', filter: expressed, group_sizes: [$3, $3]}]}" >own.yaml
        debench run own.yaml --out out --no-report
        sql out "SELECT calls / $real FROM outcomes"
    done | sort -g >ratios
    echo "$1, $3 v $3: $(xargs printf '%.2f ' <ratios)"
    between "$(sed -n $(((pilots + 1) / 2))p ratios)" 0.667 1.5
}
compare schurch '~ group' 20
# Batches that fall along the strains, or across them, make these pilots differ greatly.
pilots=41 compare bottomly '~ strain' 6
compare blischak '~ individual + group' 15
