#!/usr/bin/env bash
# MSigDB's curated sets: by mean ranks on the carcinomas of McCarthy et al., and by the default test on
# random splits and on an infection. DEBENCH_BENCHMARK=1 makes 200 splits of each size.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

needs_real_data
debench analyze "$DEBENCH_DATA/tuch/counts.tsv.gz" --samples "$DEBENCH_DATA/tuch/samples.tsv" \
    --design '~ patient + tissue' --method edger-lrt --option trend=bins --option prior_df=20 \
    --filter none --output de.tsv

called_sets() {
    debench enrich de.tsv --sets "$DEBENCH_DATA/genesets/c2.v3.entrez.gmt.gz" \
        --map "$DEBENCH_DATA/ensembl63/genes.tsv.gz" --test mean-rank --alternative "$1"
    awk -F '\t' 'NR > 1 && $7 < 0.05' stdout | wc -l
}

# edgeR and geneSetTest give 382 and 221. These bounds are 2% from them.
between "$(called_sets up)" 374 390
between "$(called_sets down)" 217 225
has stderr "from 'symbol' to 'entrez'"

# called_on DATASET SHEET DESIGN
called_on() {
    debench enrich "$DEBENCH_DATA/$1/counts.tsv.gz" --samples "$2" --design "$3" \
        --sets "$DEBENCH_DATA/genesets/c2.v3.entrez.gmt.gz" --map "$DEBENCH_DATA/ensembl63/genes.tsv.gz"
    awk -F '\t' 'NR > 1 && $7 <= 0.05' stdout | wc -l
}

awk 'NR == 1 || $3 ~ /^r(0[1-9]|10)$/' "$DEBENCH_DATA/blischak/samples.tsv" >pairs.tsv
called=$(called_on blischak pairs.tsv '~ individual + group')
echo "Ten infected pairs: $called sets"
between "$called" 300 1400

# draw_sheets SEED SIZE DRAWS: writes drawn1.tsv and on, with meaningless labels for the names it reads.
draw_sheets() {
    awk -v state="$1" -v size="$2" -v draws="$3" '{ names[NR] = $1 } END {
        for (draw = 1; draw <= draws; draw++) {
            sheet = "drawn" draw ".tsv"
            print "sample\tgroup" >sheet
            for (i = 1; i <= size; i++) {
                state = state * 16807 % 2147483647
                pick = i + state % (NR - i + 1)
                name = names[pick]; names[pick] = names[i]; names[i] = name
                print name "\t" (i % 2 ? "a" : "b") >sheet
            }
            close(sheet)
        } }'
}

# At a true rate of 5%, more than 3 of 15 has a chance of 0.5%.
splits=15 most=3
[[ -z ${DEBENCH_BENCHMARK:-} ]] || splits=200 most=16
for size in 5 10; do
    awk '$2 == "female" { print $1 }' "$DEBENCH_DATA/pickrell1/samples.tsv" |
        draw_sheets $((2027 + size)) $((2 * size)) "$splits"
    with_calls=0
    for ((draw = 1; draw <= splits; draw++)); do
        called=$(called_on pickrell1 "drawn$draw.tsv" '~ group')
        with_calls=$((with_calls + (called > 0)))
    done
    echo "$size v $size: $with_calls of $splits null splits have a call"
    between "$with_calls" 0 "$most"
done
