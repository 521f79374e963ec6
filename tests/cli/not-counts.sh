#!/usr/bin/env bash
# The values, and not the headings, tell samples from other numbers, and counts from scaled values.
# The quoted programs are awk's, and the functions are called by name at the end.
# shellcheck disable=SC2016,SC2317
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cat >study.yaml <<'END'
methods: [voom]
scenarios: [{simulator: gamma-poisson, genes: 4000, mean: "lognormal(5, 2.5)", phi: 0.02, library_sd: 0.2, group_sizes: [3, 3]}]
END
debench simulate study.yaml --out .
mv counts.tsv clean.tsv

change() { awk -F '\t' -v OFS='\t' "BEGIN { srand(1) } $1" clean.tsv; }
# As `change`, where total[i] is the sum of column i.
with_totals() { awk -F '\t' -v OFS='\t' "NR == FNR { for (i = 2; i <= NF; i++) total[i] += \$i; next } $1" clean.tsv clean.tsv; }
reads_as() {
    cat >table.tsv
    debench normalize --method none table.tsv
    cmp -s stdout "$1" || fail "it reads as $(head -n 2 stdout)"
}

annotations() {
    change '{ $1 = $1 OFS (NR > 1 ? 1 + int(3 * rand()) OFS 200 + int(9000 * rand()) OFS 30 + 40 * rand() : "n\tbp\tpercent") } 1' | reads_as clean.tsv
    has stderr "3 columns of numbers that do not follow the genes' expression: n, bp, percent"
    change '{ print $0, (NR > 1 ? (rand() < 0.6) OFS 7 : "coding\tbuild") }' | reads_as clean.tsv
    change '{ $4 = $4 OFS (NR > 1 ? 1 + int(3 * rand()) : "n") } 1' | reads_as clean.tsv
    change 'NR == 1 { for (i = 2; i <= NF; i++) $i = $i "/ (123.0 total)" } { $1 = $1 OFS (NR > 1 ? "1\tx|y" : "Copies\tAnnotation/Divergence") } 1' |
        reads_as clean.tsv
    debench analyze table.tsv --samples samples.tsv
}

odd_samples_stay() {
    change '{ print $0, (NR > 1 ? (NR % 400 == 0) OFS int($2 / 300 + rand()) OFS int($3 * 30 + 30 * rand()) OFS int($4 * exp(8 * rand() - 4)) : "failed\tshallow\tdeep\ttissue") }' >odd.tsv
    debench normalize --method none odd.tsv
    cmp stdout odd.tsv
    change 'NR > 1 { for (i = 5; i <= NF; i++) $i += 0.4 * rand() } 1' | reads_as clean.tsv
}

computed_columns() {
    change '{ a = $2 + $3 + $4; b = $5 + $6 + $7; print $0, (NR > 1 ? a OFS b OFS a + b OFS int((a + b) / 6 + 0.5) : "first\tsecond\tSumme\tlevel") }' | reads_as clean.tsv
    has stderr "4 columns of sums or means of the others"
    with_totals '{ print $0, (FNR > 1 ? 1e6 * $2 / total[2] OFS int(1e6 * $3 / total[3] + 0.5) OFS log($4 + 1) OFS int($5 * 0.83 + 0.5) OFS $6 / (1.1 + FNR % 7) : "x\ty\tz\tB1.norm\tB2_scaled") }' | reads_as clean.tsv
    has stderr "5 columns of values computed from the counts: x, y, z, B1.norm, B2_scaled"
}

ids_beside_row_numbers() {
    local numbering
    change 'NR > 1 { $1 = (NR * 7919) % 1000003 } 1' >ids.tsv
    for numbering in 'NR - 1' '3 * NR' '4002 - NR'; do
        awk -v OFS='\t' "{ print (NR > 1 ? $numbering : \"\"), \$0 }" ids.tsv | sed 1s/gene/NCBI/ | reads_as ids.tsv
        has stderr "the genes are named by 'NCBI'"
        debench normalize --method none table.tsv --samples samples.tsv
        cmp stdout ids.tsv
        change "{ print (NR > 1 ? $numbering : \"\"), \$0 }" | sed 1s/gene/locus/ | reads_as clean.tsv
    done
    awk -v OFS='\t' '{ id = $1; $1 = NR > 1 ? 23 * NR : ""; print $0, (NR > 1 ? id : "NCBI") }' ids.tsv | reads_as ids.tsv
    # Ids are no row numbers, and a sample holds no ids.
    awk -v OFS='\t' '{ $1 = NR > 1 ? $1 OFS "name" NR : OFS "locus" } 1' ids.tsv | reads_as ids.tsv
    change 'NR > 1 { $1 = NR - 1 } 1' >numbered.tsv
    sed 1s/gene// numbered.tsv | reads_as numbered.tsv
}

scaled_values() {
    local scaling
    for scaling in 'int(1e6 * $i / total[i] + 0.5)' 'int(1e6 * $i / total[i])' '1e6 * $i / total[i] / (1 + FNR % 5)'; do
        with_totals "FNR > 1 { for (i = 2; i <= NF; i++) \$i = $scaling } 1" >scaled.tsv
        exits 2 analyze scaled.tsv --samples samples.tsv
        has stderr "per million"
    done
}

# Each sample keeps exactly a million of its reads.
thinned_counts_are_real() {
    with_totals 'FNR == 1 { srand(1) } FNR > 1 { for (i = 2; i <= NF; i++) { reads = $i; $i = 0
        for (; reads > 0; reads--) if (rand() * total[i]-- < 1e6 - kept[i]) { $i++; kept[i]++ } } } 1' >thinned.tsv
    same "$(awk '{ sum += $2 } END { print sum }' thinned.tsv)" 1000000
    debench analyze thinned.tsv --samples samples.tsv
    awk 'NR == 1 || $2 + $3 + $4 + $5 + $6 + $7 > 1' thinned.tsv >filtered.tsv
    debench analyze filtered.tsv --samples samples.tsv
}

copied_sample() {
    change 'NR > 1 { $7 = $3 } 1' >copied.tsv
    exits 2 analyze copied.tsv --samples samples.tsv
    has stderr "samples 'A2' and 'B3' have the same value for every gene"
    debench analyze copied.tsv --samples samples.tsv --independent-samples
    exits 2 run my-data --out plan --set counts=copied.tsv --set samples=samples.tsv
    has stderr "'A2' and 'B3'"
}

# A second argument runs one of these alone.
for kind in annotations odd_samples_stay computed_columns ids_beside_row_numbers scaled_values \
    thinned_counts_are_real copied_sample; do
    if [[ ${2:-$kind} == "$kind" ]]; then "$kind"; fi
done
