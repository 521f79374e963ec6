#!/usr/bin/env bash
# Single cells in 10x folders: their sums against awk's, their analysis by type, and refusals.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# Six donors of 40 cells, whose barcodes repeat. Only two donors have enough cells of the type "rare".
# Genes 1 to 10 are four times as high in the cases' T cells. Features 61 and 62 are antibodies.
mkdir whole
awk 'function barcode(n,  bases, k) { for (k = 0; k < 10; k++) { bases = bases substr("ACGT", n % 4 + 1, 1); n = int(n / 4) } return bases }
     function next_random() { state = state * 16807 % 2147483647; return state / 2147483647 }
     BEGIN {
         state = 1; OFS = "\t"
         print "cell", "donor", "type", "disease", "phase", "depth" >"cells.tsv"
         for (g = 1; g <= 62; g++) print "E" g, (g == 60 ? "G59" : "G" g), (g > 60 ? "Antibody Capture" : "Gene Expression") >"whole/features.tsv"
         for (c = 0; c < 240; c++) {
             d = int(c / 40) + 1; n = c % 40
             type = n < 15 ? "T cells" : n < 30 || (d > 2 && n > 31) ? "B/plasma" : "rare"
             print barcode(n) "-" d >"whole/barcodes.tsv"
             print barcode(n) "-" d, "d" d, type, (d > 3 ? "yes" : "no"), (n % 2 ? "S" : "G1"), next_random() >"cells.tsv"
             for (g = 1; g <= 62; g++) {
                 count = int(next_random() ^ 2 * (g <= 10 && d > 3 && n < 15 ? 28 : 7))
                 if (count > 0) print g " " c + 1 " " count >"entries"
             }
         }
     }'
# matrix ROWS COLUMNS: of the entries on the standard input.
matrix() {
    awk -v size="$1 $2" '{ kept[NR] = $0 } END { print "%%MatrixMarket matrix coordinate integer general\n%\n" size, NR; for (i = 1; i <= NR; i++) print kept[i] }'
}
matrix 62 240 <entries >whole/matrix.mtx

awk 'NR == FNR { split($0, own, "\t"); sum[FNR - 1] = own[3] "\t" own[2]; next } $1 <= 60 { total[sum[$2] "\t" ($1 < 59 ? "G" : "E") $1] += $3 }
     END { for (key in total) print key "\t" total[key] }' cells.tsv entries |
    grep -vE '^rare.d[3-6]' | tr / _ | sort >expected
# sums_are_right ARGUMENT...
sums_are_right() {
    debench pseudobulk "$@" --type-column type --out sums
    awk -F '\t' 'FNR == 1 { split($0, names, "\t"); split(FILENAME, path, "/"); next }
                 { for (i = 2; i <= NF; i++) if ($i) print path[2] "\t" names[i] "\t" $1 "\t" $i }' sums/*/counts.tsv | sort | cmp - expected
}
by_donor=(--cells cells.tsv --sample-column donor)
sums_are_right whole "${by_donor[@]}"
has stderr "no genes: Antibody Capture"
has stderr "rare: 20 cells in 2 samples; left out 4 samples with too few"
same "$(xargs <sums/rare/samples.tsv)" "sample disease cells d1 no 10 d2 no 10"

# As GEO and scanpy write it: a prefix, gzip, cells in rows, decimals, and a count in two parts.
mkdir geo
awk 'NR == 1 { print $2, $1, 1; $3-- } { print $2, $1, $3 ".0\r" }' entries | matrix 240 62 | gzip >geo/GSE1_matrix.mtx.gz
sed '3s/Gene Expression/gene_expression/' whole/features.tsv | gzip >geo/GSE1_features.tsv.gz
gzip <whole/barcodes.tsv >geo/GSE1_barcodes.tsv.gz
sums_are_right geo "${by_donor[@]}"

# A folder a donor, of Cell Ranger's old or new layout, in which every barcode ends in -1.
for d in 1 2 3 4 5 6; do
    folder=each/d$d/outs/filtered_feature_bc_matrix features=62
    ((d > 3)) || folder=each/d$d/filtered_gene_bc_matrices/hg19 features=60
    mkdir -p "$folder"
    if ((d > 3)); then cp whole/features.tsv "$folder"; else head -60 whole/features.tsv | cut -f1,2 >"$folder/genes.tsv"; fi
    sed -n "s/-$d\$/-1/p" whole/barcodes.tsv >"$folder/barcodes.tsv"
    awk -v d="$d" -v most="$features" '$1 <= most && int(($2 - 1) / 40) + 1 == d { print $1, ($2 - 1) % 40 + 1, $3 }' entries |
        matrix "$features" 40 >"$folder/matrix.mtx"
done
sums_are_right each "${by_donor[@]}"
awk -F '\t' 'NR == 1 { print "\"\",type"; next } { sub(/-.*/, ".1", $1); print $2 "_" $1 "," $3 }' cells.tsv >prefixed.csv
sums_are_right each --cells prefixed.csv
sed 's/^d._//' prefixed.csv >bare.csv
exits 2 pseudobulk each --cells bare.csv --out refused
has stderr "fit the barcodes of several libraries"

# Rows of a sample that was not given take no other's barcodes, and a folder with no matrix is named.
mv each/d6/outs each/d6/other
debench pseudobulk each --cells prefixed.csv --out five
has stderr "no folder with a matrix of called cells: d6"
has stderr "left out 40 of 240 rows"
debench pseudobulk each/d1 "${by_donor[@]}" --out one
same "$(cut -f1,3 one/samples.tsv | xargs)" "sample cells d1 40"

# Libraries whose barcodes differ are found under any names, although a few bases are shared.
cp -r whole joined
awk '{ d = int((NR - 1) / 40) + 1; print (NR % 40 == 1 ? "AAAAAA" : substr("AACCGGTTACAGAT", d, 6)) $0 }' whole/barcodes.tsv >joined/barcodes.tsv
{ echo cell && awk '{ print "library" substr($0, 18) "_" substr($0, 1, 16) "-1" }' joined/barcodes.tsv; } | paste - <(cut -f2- cells.tsv) >renamed.tsv
sums_are_right joined --cells renamed.tsv --sample-column donor

# An annotation in another order, with a cell too few and one too many.
{ head -1 cells.tsv && tail -n +2 cells.tsv | sed '$d' | sort -r && printf 'TTTTTTTTTT-1\td1\trare\tno\tS\t1\n'; } >other.tsv
debench pseudobulk whole --cells other.tsv --sample-column donor --out untyped
has stderr "left out 1 of 240 barcodes"
has stderr "left out 1 of 240 rows"
same "$(cut -f3 untyped/samples.tsv | xargs)" "cells 40 40 40 40 40 39"

# Each type's results are those of its sums, and a type that cannot be tested stops no other.
by_type=(analyze whole "${by_donor[@]}" --type-column type)
debench "${by_type[@]}" --design '~ disease' --output genes.tsv --report page.html
has stderr "rare is not tested"
has page.html "Genes differ by disease in 1 of 2 tested cell types"
has page.html "1 more type could not be tested"
sums_are_right whole "${by_donor[@]}"
debench analyze "sums/T cells/counts.tsv" --samples "sums/T cells/samples.tsv" --design '~ disease'
same "$(head -1 genes.tsv)" "$(head -1 stdout)"$'\tcell_type\tpadj_all_types'
cmp <(tail -n +2 stdout) <(grep 'T cells' genes.tsv | sed 's/\tT cells.*//')
same "$(awk -F '\t' '$6 < 0.05 && $3 > 1 { print $1 }' genes.tsv | xargs)" "G1 G2 G3 G4 G5 G6 G7 G8 G9 G10"
tail -n +2 genes.tsv | sort -t $'\t' -gr -k5,5 |
    awk -F '\t' 'BEGIN { least = 1 } { own = $5 * 120 / (121 - NR); if (own < least) least = own; if ((least / $NF - 1) ^ 2 > 1e-16) exit 1 }'
# A type that lacks the baseline does not get another, and a column is not taken for its namesake.
awk -F '\t' 'NR == 1 { print $0 "\tDisease\tdose"; next } !/d[12]\tT/ { print $0 "\t" (NR % 80 > 40) "\t" substr("aabbcc", substr($2, 2), 1) }' cells.tsv >doses.tsv
by_dose=(analyze whole --cells doses.tsv --sample-column donor --type-column type --design '~ dose')
debench "${by_dose[@]}" --contrast 'dose[c]'
has stderr "T cells is not tested: one of the compared conditions has no sample"
debench "${by_dose[@]}" --contrast 'dose[c] - dose[b]' --baseline dose=a
has stdout "T cells"
exits 2 "${by_dose[@]:0:8}" --design '~ Disease'
has stderr "'Disease' varies within"
printf 'donor,sex\nd1,f\nd2,m\nd3,f\nd4,m\nd5,f\n' >donors.csv
debench "${by_type[@]}" --samples donors.csv --design '~ sex + disease'
has stderr "does not list: d6"

printf 'up\t\tG1\tG2\tG3\tG4\tG5\nflat\t\tG21\tG22\tG23\tG24\tG25\n' >sets.gmt
debench enrich whole "${by_donor[@]}" --type-column type --design '~ disease' --sets sets.gmt --test fry
same "$(awk -F '\t' '$6 < 0.001 { print $1, $(NF - 1) }' stdout)" "up T cells"
debench enrich genes.tsv --sets sets.gmt --test mean-rank
same "$(awk -F '\t' '$6 < 0.01 { print $1, $(NF - 1) }' stdout)" "up T cells"

# The methods that take cells read any layout alike, and take what varies within a sample.
for method in nebula cell-wilcoxon; do
    debench "${by_type[@]}" --design '~ disease' --method "$method" --output own.tsv --report page.html
    debench analyze geo "${by_type[@]:2}" --design '~ disease' --method "$method" --threads 1
    cmp stdout own.tsv
    same "$(grep 'T cells' own.tsv | sort -gr -k3,3 | awk 'NR <= 10 { print substr($1, 2) }' | sort -n | xargs)" "$(seq 10 | xargs)"
    debench "${by_type[@]}" --design '~ phase' --method "$method"
    exits 2 analyze "$fixtures/counts.tsv" --samples "$fixtures/samples.tsv" --method "$method"
    has stderr "takes single cells"
done
debench "${by_type[@]}" --design '~ numeric(depth) + phase + disease' --method nebula
exits 2 "${by_type[@]}" --design '~ disease + numeric(depth)' --method nebula
has stderr "can only be adjusted for"

# refused WORDS ARGUMENT...
refused() {
    exits 2 "${@:2}"
    has stderr "$1"
}
refused "'phase' varies within the sample 'd1', whose cells have 'G1' and 'S'" "${by_type[@]}" --design '~ phase + disease'
refused "need --sample-column" analyze whole --cells cells.tsv --design '~ disease'
refused "did you mean 'donor'?" analyze whole --cells cells.tsv --sample-column donr
refused "is an input" "${by_type[@]}" --design '~ disease' --output whole/barcodes.tsv
refused "is an input" "${by_type[@]}" --design '~ disease' --output cells.tsv
refused "pseudobulk makes one" normalize whole

# damaged WORDS COMMAND...: the matrix, once it has passed through the command.
damaged() {
    cp -r whole bad
    "${@:2}" <whole/matrix.mtx >bad/matrix.mtx
    refused "$1" pseudobulk bad "${by_donor[@]}" --out refused
    rm -r bad
}
damaged "is it cut short?" head -5000
damaged "cut short or damaged" sh -c 'gzip | head -c 9000'
damaged "states 62 rows and 2400000000000 columns" sed '3s/240/2400000000000/'
damaged "states 999999999999 entries" sed '3s/[0-9]*$/999999999999/'
damaged "matrix.mtx:9: row 63, column 1 is outside" sed '9s/^[0-9]*/63/'
damaged "which is no count" sed '9s/$/.5/'
damaged "does not start as" sed '1s/coordinate/array/'
[[ ! -e refused ]] || fail "a refusal left files"
