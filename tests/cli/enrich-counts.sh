#!/usr/bin/env bash
# Gene sets on counts: what the default calls, what it refuses, and its section of the page.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# Genes 1 to 50 double in b. Genes 51 to 100 follow one factor, which by chance is a little higher in b.
awk 'function uniform() { state = state * 16807 % 2147483647; return state / 2147483647 }
     function normal() { return sqrt(-2 * log(uniform())) * cos(6.283185307 * uniform()) }
     BEGIN {
         state = 28
         split("-1 1 0 1 -1 0 2 -1 1 0 -1 1", factor)
         print "sample\tgroup\tarm\tdonor" >"samples.tsv"
         printf "gene"
         for (i = 1; i <= 12; i++) {
             printf "\ts%d", i
             print "s" i "\t" (i > 6 ? "b" : "a") "\tarm" i % 3 "\td" int((i + 1) / 2) >"samples.tsv"
         }
         for (gene = 1; gene <= 1000; gene++) {
             printf "\ng%d", gene
             level = 6 + normal()
             for (i = 1; i <= 12; i++) {
                 shift = gene <= 50 ? 0.69 * (i > 6) : gene <= 100 ? 0.5 * factor[i] : 0
                 printf "\t%d", exp(level + shift + 0.2 * normal())
             }
         }
         print ""
     }' >counts.tsv
awk 'BEGIN { for (set = 0; set < 20; set++) {
                 printf "%s\tmade up", set == 0 ? "<b>doubled</b>" : set == 1 ? "together" : "flat" set
                 for (gene = 1; gene <= 50; gene++) printf "\tg%d", 50 * set + gene
                 print "" } }' >sets.gmt
study=(counts.tsv --samples samples.tsv --sets sets.gmt)

field() {
    awk -F '\t' -v set="$1" -v name="$2" 'NR == 1 { for (i = 1; i <= NF; i++) place[$i] = i }
                                          $1 == set { print $place[name] }' stdout
}
called() {
    awk -F '\t' 'NR > 1 && $7 <= 0.05 { print $1, $3 }' stdout | sort | xargs
}

debench enrich "${study[@]}" --design '~ group'
same "$(called)" "<b>doubled</b> up"
same "$(head -1 stdout | cut -f9- | xargs)" "log2fc pvalue_change pvalue_rank"
between "$(field '<b>doubled</b>' log2fc)" 0.9 1.1
between "$(field together pvalue_rank)" 0 0.001
between "$(field together pvalue_change)" 0.3 1
lacks stderr independent
mv stdout default.tsv
debench enrich "${study[@]}" --design '~ group' --threads 1
cmp stdout default.tsv
debench enrich "${study[@]}" --design '~ group' --baseline group=b
same "$(called)" "<b>doubled</b> down"
debench enrich "${study[@]}" --design '~ group + arm' --term group --method deseq2
same "$(called)" "<b>doubled</b> up"
debench enrich "${study[@]}" --design '~ group' --test camera
between "$(field together correlation)" 0.75 0.95 # the factor has 0.85 of the variance
between "$(field flat5 correlation)" -0.03 0.03

# When the smaller group is the noisier, a shared factor is not taken for a change.
awk 'function uniform() { state = state * 16807 % 2147483647; return state / 2147483647 }
     function normal() { return sqrt(-2 * log(uniform())) * cos(6.283185307 * uniform()) }
     BEGIN {
         state = 5
         print "sample\tgroup" >"unequal-samples.tsv"
         printf "gene"
         for (i = 1; i <= 20; i++) { printf "\ts%d", i; print "s" i "\t" (i > 5 ? "b" : "a") >"unequal-samples.tsv" }
         for (gene = 0; gene < 3000; gene++) {
             if (gene % 10 == 0) {
                 printf "%sset%d\tmade up", gene ? "\n" : "", gene >"unequal.gmt"
                 for (i = 1; i <= 20; i++) factor[i] = normal()
             }
             printf "\tg%d", gene >"unequal.gmt"
             printf "\ng%d", gene
             for (i = 1; i <= 20; i++) printf "\t%d", exp(7 + (i > 5 ? 0.1 : 0.25) * (factor[i] + normal()))
         }
         print ""
     }' >unequal.tsv
debench enrich unequal.tsv --samples unequal-samples.tsv --sets unequal.gmt
between "$(awk -F '\t' 'NR > 1 && $6 < 0.05' stdout | wc -l)" 0 26 # 15 of 300, and three errors

# The other two tests give on counts what they give on analyze's table.
debench analyze counts.tsv --samples samples.tsv --design '~ group' --output de.tsv
for test in mean-rank over-representation; do
    debench enrich de.tsv --sets sets.gmt --test $test --output table.tsv
    debench enrich "${study[@]}" --design '~ group' --test $test
    cut -f1-8 stdout | cmp - table.tsv
done

refuses() {
    exits 2 "${@:2}"
    has stderr "$1"
}
refuses "does not show which genes vary together" enrich de.tsv --sets sets.gmt
refuses "Give the counts and --samples" enrich counts.tsv --sets sets.gmt
refuses "'fry' needs the counts" enrich de.tsv --sets sets.gmt --test fry
refuses "--design is for counts" enrich de.tsv --sets sets.gmt --test mean-rank --design '~ group'
refuses "choose one with --contrast" enrich "${study[@]}" --design '~ arm'
refuses "cannot be tested with (1 | donor)" enrich "${study[@]}" --design '~ group + (1 | donor)'
refuses "cannot be mixed" enrich "${study[@]}" --design '~ group' --alternative mixed
refuses "--correlation has no effect" enrich "${study[@]}" --design '~ group' --correlation 0.01
refuses "dexus does not" enrich "${study[@]}" --method dexus
refuses "this is an input" enrich "${study[@]}" --design '~ group' --output sets.gmt
refuses "--sets has no effect without --report" analyze "${study[@]}" --design '~ group'

debench analyze "${study[@]}" --design '~ group + arm' --test group --report page.html
has page.html "1 of 20 tested sets is called (FDR ≤ 5%): 1 up and 0 down."
has page.html "Evidence for each set"
has page.html "&#60;b&#62;doubled"
lacks page.html "<b>doubled"
