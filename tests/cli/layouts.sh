#!/usr/bin/env bash
# Counts as counting tools lay them out.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# reads TABLE ARGUMENT...: the rows of TABLE end with commas.
reads() {
    debench normalize --method none "${@:2}"
    same "$(tr '\t\n' ' ,' <stdout)" "$1"
}
refuses() {
    exits 2 normalize --method none "${@:2}"
    has stderr "$1"
}
printf 'sample,group\nS10,b\nS1,a\n' >sheet.csv
both="gene S1 S10,g1 5 7,g2 0 3000000000,"

printf '# Program:featureCounts\nGeneid\tChr\tStart\tEnd\tStrand\tLength\tx/S1.sorted.bam\tS10/accepted_hits.bam\tS2.bam\n' >all.txt
printf 'g1\t1;1\t1;5\t3;9\t+;+\t8\t5\t7\t1\ng2\t2\t1\t3\t-\t3\t0\t3000000000\t1\n' >>all.txt
reads "$both" all.txt --samples sheet.csv
has stderr "left out 1 column that sheet.csv does not list: S2.bam"
reads "gene x/S1.sorted.bam S10/accepted_hits.bam S2.bam,g1 5 7 1,g2 0 3000000000 1," all.txt
cut -f 1-7 all.txt >one.txt
cut -f 1-6,8 all.txt | gzip >two.txt.gz
reads "$both" one.txt two.txt.gz --samples sheet.csv
sed 's|S2.bam|y/S1.sorted.bam|' all.txt >twice.txt
refuses "could be 'x/S1.sorted.bam' or 'y/S1.sorted.bam'" twice.txt --samples sheet.csv
sed 's|x/S1.sorted|S1.2|' all.txt >near.txt
refuses "sheet.csv:3: sample 'S1' is not a column" near.txt --samples sheet.csv
refuses "two columns are named" one.txt one.txt

# htseq-count: no header, and genes in any order.
printf 'g1\tname\t12\t5\ng2\t\t13\t0\n__no_feature\t\t\t9\n' >S1.htseq.txt
printf 'g2\t3000000000\ng1\t7\nno_feature\t9\nambiguous\t1\n' >S10.counts
reads "$both" S1.htseq.txt S10.counts
reads "$both" S1.htseq.txt S10.counts --samples sheet.csv
printf 'label\tFiles\rS1\tS10.counts\rS10\tS1.htseq.txt\r' >crossed.txt
reads "gene S10 S1,g1 5 7,g2 0 3000000000," S1.htseq.txt S10.counts --samples crossed.txt
head -n 1 S10.counts >short.counts
refuses "short.counts: it lacks the gene 'g1' of S1.htseq.txt" S1.htseq.txt short.counts
printf 'g1\t\t5\t7\n__ambiguous\t\t1\t1\n' >pair.tsv
reads "gene pair.1 pair.2,g1 5 7," pair.tsv

printf 'N_unmapped\t9\t9\t9\nN_noFeature\t1\t2\t3\ng1\t6\t1\t5\ng2\t2\t2\t0\n' >S1ReadsPerGene.out.tab
printf 'N_unmapped\t9\t9\t9\nN_noFeature\t1\t2\t3\ng1\t8\t1\t7\ng2\t9\t2\t3e9\n' >S10_ReadsPerGene.out.tab
refuses "unstranded (8 reads in genes here), forward (3) or reverse (5)" S1Reads* S10_Reads*
reads "$both" S1Reads* S10_Reads* --strand reverse --samples sheet.csv
refuses "this is not one" all.txt --strand reverse

# salmon and RSEM: estimates, beside columns that are not counts.
mkdir S1
printf 'Name\tLength\tEffectiveLength\tTPM\tNumReads\ng1\t90\t70.5\t1e6\t5.4\ng2\t50\t30\t0\t0\n' >S1/quant.sf
printf 'gene_id\ttranscript_id(s)\teffective_length\texpected_count\tTPM\ng1\tt1,t2\t70.5\t7.00\t1\ng2\tt3\t30\t3000000000.00\t9\n' >S10.genes.results
reads "$both" S1/quant.sf S10.genes.results
has stderr "fractional counts were rounded"

printf '#1.2\n2\t1\nName\tDescription\tCounts\ng1\tx\t5\ng2\ty\t0\n' | gzip >S1.gct.gz
reads "gene S1,g1 5,g2 0," S1.gct.gz
printf '"","gene","S1","product","S10"\n"1","g1",5,"a kinase",7\n"2","g2",0,"",3e+09\n' >numbered.csv
reads "$both" numbered.csv
printf 'S1,S10,Gene_ID\n5,7,g1\n0,3e9,g2\n' >last.csv
reads "$both" last.csv --samples sheet.csv
printf 'probe,1,2\ng1,5,7\ng1,0,1\n' >numbers.csv
printf 'sample\n2\n1\n' >numbers.txt
reads "gene 1 2,g1 5 7,g1 0 1," numbers.csv --samples numbers.txt
refuses "the first row must name the samples" numbers.csv
printf 'gene\ts1\tS10\tLength\ng1\t5\t1.400\t2000\n' >points.tsv
refuses "points.tsv:2: the point in '1.400' may be" points.tsv
printf 'g2\t0.250\t1\t9\n' >>points.tsv
reads "gene S1 S10,g1 5 1,g2 0 1," points.tsv --samples sheet.csv
printf 'gene,S1,S10\ng1,5,NA\ng2,1,NA\n' >gaps.csv
refuses "gaps.csv:2: the count of sample 'S10' is missing" gaps.csv

gzip <"$fixtures/counts.tsv" | head -c 3000 >cut.tsv.gz || true
refuses "cut.tsv.gz: cannot read it: the gzip data is cut short" cut.tsv.gz
printf '\377\376g\0e\0' >utf16.txt
refuses "save it as 'CSV UTF-8'" utf16.txt
awk 'NR == 1 { print; next } { for (i = 2; i <= NF; i++) $i = log($i + 1) / log(2); print }' OFS='\t' "$fixtures/counts.tsv" >logs.tsv
refuses "on a log scale" logs.tsv
{ seq -s , -f 's%.0f' 0 100001; echo g,1; } >wide.csv
refuses "more than 100000 columns" wide.csv
