#!/usr/bin/env bash
# Files that real tools wrote, in the folder `formats` beside the data sets. Each is held against awk.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

needs_real_data
cd "$DEBENCH_DATA/../formats" 2>/dev/null || { echo "Skipped: there is no folder of formats."; exit 77; }

# The genes, and the total of the chosen columns after rounding; FIRST and LAST count from 1.
# tally SEPARATOR ROWS_TO_SKIP FIRST LAST
tally() {
    awk -F "$1" -v skip="$2" -v first="$3" -v last="$4" 'NR > skip && NF && $1 !~ /^(__|N_|no_f|ambig|too_low|not_al|alignment_)/ {
        genes++; for (i = first; i <= last; i++) total += int($i + 0.4999999) } END { printf "%d %.0f\n", genes, total }'
}
# reads "SAMPLES" "GENES TOTAL" ARGUMENT...
reads() {
    debench normalize --method none "${@:3}"
    # shellcheck disable=SC2053
    [[ $(head -n 1 "$scratch/stdout" | cut -f 2- | tr '\t' ' ') == $1 ]] || fail "wrong samples in ${*:3}"
    same "$(tally '\t' 1 2 999 <"$scratch/stdout")" "$2"
}
# The same for the last column of several files.
summed() {
    local file
    for file in "${@:3}"; do tally '\t' "$1" "$2" "$2" <"$file"; done | awk '{ total += $2 } END { print $1, total }'
}

all=$(tally '\t' 1 7 12 <featurecounts/all_features.out)
reads "WT__3_S3 Complemented_csrA_2_S8 *" "$all" featurecounts/all_features.out --samples featurecounts/design.csv
reads "Complemented_csrA_1_S7 * WT__3_S3" "$all" featurecounts/*_feature.out --samples featurecounts/design.csv
reads "extra_attribute_columns" "$(tally '\t' 0 4 4 <htseq/extra_attribute_columns.tsv)" htseq/extra_attribute_columns.tsv
reads "yeast yeast_fractional" "$(summed 0 2 htseq/yeast_{counts,fractional}.tsv)" htseq/yeast_{counts,fractional}.tsv
reads "*.1 *.2" "$(tally '\t' 0 3 4 <htseq/yeast_two_samples_extra_column.tsv)" htseq/yeast_two_samples_extra_column.tsv
reads "KO1 KO2 WT1 WT2" "$(summed 0 2 htseq_old/*.out)" htseq_old/*.out --samples htseq_old/target.txt
reads "A1A A1B M1A M1B V1A V1B" "$(summed 0 2 star/*.tab)" star/*.tab --samples star/samples.tsv --strand unstranded
reads "ERR458837_subsamp_1" "$(summed 0 3 star_stranded/*.tab)" star_stranded/*.tab --strand forward
exits 2 normalize star_stranded/*.tab
has "$scratch/stderr" "reverse ($(summed 0 4 star_stranded/*.tab | cut -d ' ' -f 2))"
reads "SRX8042381 * SRX8042386" "$(tally '\t' 1 3 8 <nfcore/salmon.merged.gene_counts.tsv)" nfcore/salmon.merged.gene_counts.tsv --samples nfcore/samplesheet.csv
reads "SRR070570 * SRR070573" "$(tally ' ' 1 2 5 <r_write_table/hy5_space_separated.txt)" r_write_table/hy5_space_separated.txt --samples r_write_table/hy5_samples.tsv
reads "WT__3_S3 * WT__1_S1" "$(tally , 1 2 10 <r_write_table/lepto_quoted_comma.csv)" r_write_table/lepto_quoted_comma.csv --samples r_write_table/lepto_design.csv
reads "8N 8T 33N 33T 51N 51T" "$(tally , 1 2 7 <r_write_csv/tuch_made_here.csv)" r_write_csv/tuch_made_here.csv
reads "untreated1 * treated3" "$(tally '\t' 1 2 8 <pasilla/pasilla_gene_counts.tsv)" pasilla/pasilla_gene_counts.tsv
exits 2 normalize pasilla/pasilla_gene_counts.tsv --samples pasilla/pasilla_sample_annotation.csv
has "$scratch/stderr" "sample 'treated1fb' is not a column"
reads "GTEX-1117F-0226-SM-5GZZ7 *" "$(tally '\t' 3 3 202 <gct/gtex_v8_59genes_200samples.gct)" gct/gtex_v8_59genes_200samples.gct
reads "rnaseqc_chr1" "$(zcat gct/rnaseqc_chr1.gene_reads.gct.gz | tally '\t' 3 3 3)" gct/rnaseqc_chr1.gene_reads.gct.gz
