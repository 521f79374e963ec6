#!/usr/bin/env bash
# Headers, names and rows are told apart by what fits the other file, and nothing is dropped unsaid.
# The quoted programs are awk's, and the functions are called by name at the end.
# shellcheck disable=SC2016,SC2317
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

awk -v OFS='\t' 'NR == 1 { print "gene", "c1", "c2", "c3", "t1", "t2", "t3"; next }
    NR <= 61 { print $1, $2, $3, $4, $11, $12, $13 }' "$fixtures/counts.tsv" >clean.tsv
printf 'sample,group\nc1,ctl\nc2,ctl\nc3,ctl\nt1,trt\nt2,trt\nt3,trt\n' >clean.csv
debench analyze clean.tsv --samples clean.csv
cp stdout expected
debench normalize --method none clean.tsv
cp stdout expected-counts

as_clean() {
    debench analyze "$@"
    cmp -s stdout expected || fail "analyze $* differs from the clean files"
}
# The table on standard input reads as the clean one, with the sheet and without.
counts_as_clean() {
    cat >counts.txt
    as_clean counts.txt --samples clean.csv
    debench normalize --method none counts.txt
    cmp -s stdout expected-counts || fail "without a sheet, it differs from the clean table"
}
sheet_as_clean() {
    cat >sheet.txt
    as_clean clean.tsv --samples sheet.txt
}
refuses() {
    exits 2 analyze "${@:2}"
    has stderr "$1"
}
genes() { tail -n +2 clean.tsv; }
samples() { tail -n +2 clean.csv; }
headed() { tr ' ' '\t' <<<"$1"; genes; }
change() { awk -F '\t' -v OFS='\t' "$1" clean.tsv; }

one_factor_sheets() {
    local header
    for header in ,condition '"","condition"' condition '#SampleID,condition' '# id,condition'; do
        { echo "$header"; samples; } | sheet_as_clean
        lacks stderr "left out"
    done
    { echo '# by hand'; echo 'My samples'; echo ,condition; samples; } | sheet_as_clean
    has stderr "sheet.txt: left out line 1 (comment), line 2 (title: My samples)"
    { echo 'Liver,2024'; cat clean.csv; echo '#t4,trt'; echo 'Total,6'; } | sheet_as_clean
    has stderr "line 1 (title: Liver), line 9 (comment), line 10 (summary: Total)"
    awk '{ print (NR > 1 ? NR - 2 : "") "," $0 }' clean.csv | sed 's/sample,group/library,dose/' | sheet_as_clean
    samples >none.csv
    refuses "none.csv:1: this row is data, and no header" clean.tsv --samples none.csv
    { echo condition; samples | sed s/c1/cc1/; } >slip.csv
    refuses "slip.csv:2: sample 'cc1' is not a column" clean.tsv --samples slip.csv
}

sample_column() {
    samples | awk -F , 'BEGIN { print "Assay Type,Sample Name,Run,group" } { print "RNA-Seq,lib" NR "," $0 }' | sheet_as_clean
    has stderr "named by its column 'Run'"
    samples | awk -F , 'BEGIN { print "group,batch," } { print $2 "," NR % 2 "," $1 }' | sheet_as_clean
    printf 'id,normal,group\nt1,c1,a\nt2,c2,b\ntt3,c3,b\n' >slip.csv
    refuses "sample 'tt3' is not a column" clean.tsv --samples slip.csv
    printf 'id,tumour,normal,group\np1,t1,c1,a\np2,t2,c2,b\n' >two.csv
    refuses "both 'tumour' and 'normal'" clean.tsv --samples two.csv
    headed 'gene X1 X2 X3 X4 X5 X6' >numbered.tsv
    awk '{ print $0 "," (NR > 1 ? NR - 1 : "order") }' clean.csv >ordered.csv
    refuses "never by position" numbered.tsv --samples ordered.csv
    sed '1!s/$/,x/' clean.csv >longer.csv
    refuses "this row has 3 cells, but the header has 2" clean.tsv --samples longer.csv
}

lanes() {
    { echo sample,group,lane; samples | sed 's/$/,L1/'; echo c1,ctl,L2; echo t2,trt,L2; } | sheet_as_clean
    has stderr "c1 (2 rows), t2 (2 rows)"
    refuses "sheet.txt:8: sample 'c1' has lane = 'L2' here but 'L1' on line 2" clean.tsv --samples sheet.txt --design '~ lane + group'
    { cat clean.csv; echo c1,trt; } >crossed.csv
    refuses "sample 'c1' has group = 'trt' here but 'ctl' on line 2" clean.tsv --samples crossed.csv
    sed s/c2/c1/ clean.csv >copied.csv
    refuses "sample 'c1' is also on line 2, and 'c2' is on none" clean.tsv --samples copied.csv
    headed 'gene c1.bam c2.bam c3.bam t1.bam t2.bam t3.bam' >bams.tsv
    printf 'sample,bam,group\nc,c1.bam,a\nc,c2.bam,a\nt,t1.bam,b\n' >bams.csv
    refuses "add up its lanes' counts" bams.tsv --samples bams.csv
}

changed_names() {
    local pattern
    for pattern in '&_count' '&_S7_L001' '&.hg38.umi' 'X.data.&.sorted.bam' 'raw_&' '&_Aligned.out.bam'; do
        sed -E "1s/[ct][123]/$pattern/g" clean.tsv >named.tsv
        as_clean named.tsv --samples clean.csv
    done
    headed 'gene c.1 c.2 c.3 X4h.1 X4h.2 X4h.3' >mangled.tsv
    sed -E 's/^c/c-/; s/^t/4h /' clean.csv >typed.csv
    as_clean mangled.tsv --samples typed.csv
    sed '1s/c\.1/c+1/' mangled.tsv >other.tsv
    refuses "sample 'c-1' is not a column" other.tsv --samples typed.csv
}

count_headers() {
    { echo '# a "tool'; printf '#OTU ID\t'; cut -f 2- <(head -n 1 clean.tsv); genes; } | counts_as_clean
    has stderr "counts.txt: left out line 1 (comment)"
    { printf '\tctl\tctl\tctl\ttrt\ttrt\ttrt\n'; cat clean.tsv; } | counts_as_clean
    has stderr "line 1 (title: ctl)"
    cut -f 1,2 clean.tsv | sed '1s/gene//' >one.tsv
    debench normalize --method none one.tsv
    same "$(head -n 1 stdout)" $'gene\tc1'
}

gene_column() {
    change '{ print (NR > 1 ? NR - 2 : ""), $0 }' | sed 1s/gene/Symbol/ | counts_as_clean
    change '{ print (NR > 1 ? NR - 1 : "id"), $0 }' | sed 1s/gene/locus/ | counts_as_clean
    change '{ print (NR > 1 ? 3 * NR : ""), (NR > 1 ? NR - 1 : "X"), $0 }' | counts_as_clean
    change '{ $1 = NR > 1 ? $1 OFS "locus" int(NR / 3) : "tx" OFS "gene_id" } 1' | counts_as_clean
    change '{ $1 = NR > 1 ? $1 OFS "locus" int(NR / 3) : "exon" OFS "gene_id" } 1' | counts_as_clean
    change '{ $1 = NR > 1 ? "locus" int(NR / 3) OFS $1 : "gene_id" OFS "transcript_id" } 1' | counts_as_clean
    # Entrez ids start at 1 too.
    printf ',Symbol,a,b\n1,A1BG,5,6\n2,A2M,7,8\n9,NAT1,1,2\n' >entrez.csv
    debench normalize --method none entrez.csv
    same "$(cut -f 1 stdout | xargs)" "gene 1 2 9"
}

rows_that_are_no_genes() {
    { printf '#1.3\n60\t6\t1\t1\n'; change '{ $1 = NR > 1 ? $1 OFS NR * NR : "id" OFS "rank"; print }
        NR == 1 { print "dose", "na", 0, 0, 0, 9, 9, 9 }'; } | counts_as_clean
    has stderr "line 4 (metadata: dose)"
    { cat clean.tsv; printf '%s\t9\t9\t9\t9\t9\t9\n' _empty _lowaqual __too_short; } | counts_as_clean
    has stderr "lines 62-64 (summaries: _empty, _lowaqual, __too_short)"
    change '{ print; for (i = 2; i <= NF; i++) sum[i] += $i } END { print "Summe", sum[2], sum[3], sum[4], sum[5], sum[6], sum[7] }' | counts_as_clean
    has stderr "line 62 (summary: Summe)"
}

columns_that_are_no_samples() {
    change '{ print $0, (NR > 1 ? NR + 0.5 OFS (-1.25) OFS 0.01 : "baseMean\tlog2FoldChange\tpvalue") }' | counts_as_clean
    has stderr "3 columns of statistics: baseMean, log2FoldChange, pvalue"
    change '{ print $0, (NR > 1 ? 4.25 OFS 2.5 OFS 1.5 : "AveExpr\tt\tB") }' | counts_as_clean
    change '{ print $0, (NR > 1 ? $2 / 7 : "c1_FPKM") }' | counts_as_clean
    has stderr "scaled per million: c1_FPKM"
    headed 'gene B F t Tx CPM_1 TPM1' >short.tsv
    debench normalize --method none short.tsv
    cmp stdout short.tsv
}

# scaled FORMAT TOTAL...: the clean table with these totals.
scaled() {
    awk -v format="\t$1" -v totals="${*:2}" 'BEGIN { split(totals, wanted) } FNR == 1 { if (NR > 1) print; next }
        NR == FNR { for (i = 2; i <= NF; i++) sum[i] += $i; next }
        { printf "%s", $1; for (i = 2; i <= NF; i++) printf format, $i * wanted[i - 1] / sum[i]; print "" }' clean.tsv clean.tsv >scaled.tsv
}
per_million() {
    local totals
    for totals in '1e6 1e6 1e6 1e6 1e6 1e6' '96e4 97e4 93e4 99e4 95e4 98e4' '8e5 125e4 1e6 5e5 2e6 1e6'; do
        scaled %.2f "$totals"
        refuses "per million (TPM or CPM)" scaled.tsv --samples clean.csv
    done
    scaled %.2f 1003e3 998e3 1001e3 995e3 1002e3 999e3
    debench analyze scaled.tsv --samples clean.csv
    scaled %.0f 1e6 1e6 1e6 1e6 1e6 1e6
    refuses "a million but for rounding" scaled.tsv --samples clean.csv
    sed -E '1s/[ct][123]/&_FPKM/g' clean.tsv >fpkm.tsv
    refuses "fpkm.tsv:1: the column 'c1_FPKM' holds FPKM" fpkm.tsv --samples clean.csv
    headed 'gene CPM_1 CPM_2 CPM_3 t1 t2 t3' >tissue.tsv
    sed s/^c/CPM_/ clean.csv >tissue.csv
    as_clean tissue.tsv --samples tissue.csv
}

a_file_for_each_sample() {
    local column=2 name
    for name in c1 c2 c3 t1 t2 t3; do
        mkdir -p "rsem/$name" "runs/$name/out" gdc
        change "{ print \$1, (NR > 1 ? \"x\t\" \$$column \"\t1.5\" : \"transcript_id(s)\texpected_count\tTPM\") }" |
            tee "runs/$name/out/expression.txt" >"rsem/$name/rsem.genes.results"
        change "NR == 1 { print \"# gene-model: v1\ngene_id\tgene_name\tunstranded\tstranded_first\tstranded_second\ttpm_unstranded\nN_noFeature\t\t9\t9\t9\t\"; next }
            { print \$1, \"x\", 1, 2, \$$column, 0.5 }" >"gdc/$name.tsv"
        column=$((column + 1))
    done
    as_clean rsem --samples clean.csv
    debench normalize --method none rsem/*/*.results
    cmp stdout expected-counts
    debench normalize --method none runs/*/out/*
    cmp stdout expected-counts
    as_clean gdc/* --samples clean.csv --strand reverse
    has stderr "gdc/c1.tsv and 5 more: left out line 1 (comment), line 3 (summary: N_noFeature)"
    refuses "unstranded (60 reads in genes here), forward (120)" gdc/* --samples clean.csv
}

series_matrix() {
    printf '!Series_title\t"A study"\n%.0s' {1..60} >top.txt
    tr ' _' '\t ' <<'END' | sed 's/!Sample /!Sample_/' >>top.txt
!Sample_title a b c d e f
!Sample_accession c1 c2 c3 t1 t2 t3
!Sample_trait group:_ctl group:_ctl group:_ctl group:_trt group:_trt group:_trt
END
    { cat top.txt; echo '!series_matrix_table_begin'; sed 1s/gene/ID_REF/ clean.tsv; echo '!series_matrix_table_end'; } | counts_as_clean
    has stderr "lines 1-64 (comments), line 126 (comment)"
    sed '/^g[0-9]/d' counts.txt | sheet_as_clean
    refuses "supplementary files" sheet.txt --samples clean.csv
}

named_causes() {
    awk '{ for (i = 1; i <= NF; i++) line[i] = line[i] (NR > 1 ? "\t" : "") $i } END { for (i = 1; i <= NF; i++) print line[i] }' clean.tsv >across.tsv
    refuses "the samples of clean.csv are its rows" across.tsv --samples clean.csv
    { printf ,; seq -s , -f 'g%.0f' 200; printf a,; seq -s , 200; printf b,; seq -s , 200; } >across.csv
    exits 2 normalize across.csv
    has stderr transpose
    printf '%%%%MatrixMarket matrix coordinate integer general\n2 1 2\n1 1 5\n2 1 7\n' >matrix.mtx
    refuses "Matrix Market" matrix.mtx --samples clean.csv
}

other_encodings() {
    sed $'5s/^g/g\xe9/' clean.tsv >gene.tsv
    refuses "gene.tsv:5: 'g�004' is not UTF-8" gene.tsv --samples clean.csv
    sed $'1s/c2/c\xe92/' clean.tsv >heading.tsv
    refuses "heading.tsv:1: 'c�2' is not UTF-8" heading.tsv --samples clean.csv
    sed $'s/trt/5 \xb5M/' clean.csv >level.csv
    refuses "level.csv:5: '5 �M' is not UTF-8" clean.tsv --samples level.csv
    sed $'s/^c2/c\xe92/' clean.csv >name.csv
    refuses "name.csv:3: 'c�2' is not UTF-8" clean.tsv --samples name.csv
    sed $'1s/$/,op\xe9rateur/; 1!s/$/,Ren\xe9/' clean.csv | sheet_as_clean
    refuses "sheet.txt:1: 'op�rateur' is not UTF-8" clean.tsv --samples sheet.txt --design '~ `opérateur` + group'
}

# A second argument runs one of these alone.
for kind in one_factor_sheets sample_column lanes changed_names count_headers gene_column \
    rows_that_are_no_genes columns_that_are_no_samples per_million a_file_for_each_sample \
    series_matrix named_causes other_encodings; do
    if [[ ${2:-$kind} == "$kind" ]]; then "$kind"; fi
done
