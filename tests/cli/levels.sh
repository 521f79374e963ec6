#!/usr/bin/env bash
# A factor's levels are those that were meant, in the order that is expected, and a test names the one at which it holds.
# The functions are called by name at the end.
# shellcheck disable=SC2317
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cut -f 1-9 "$fixtures/counts.tsv" >counts.tsv
# sheet COLUMN=A,B,...: a sheet of the eight samples.
sheet() {
    local column
    head -n 1 counts.tsv | sed 's/^[^\t]*/sample/' | tr '\t' '\n' >sheet.tsv
    for column in "$@"; do
        tr '=,' '\n' <<<"$column" | paste sheet.tsv - >wider.tsv
        mv wider.tsv sheet.tsv
    done
}
analyze() { debench analyze counts.tsv --samples sheet.tsv "$@"; }
refuses() {
    exits 2 analyze counts.tsv --samples sheet.tsv "${@:2}"
    has stderr "$1"
}

numbers_rise() {
    sheet hours=14,14,14,9,9,4,4,4
    analyze
    has stderr "hours: 4 (baseline, 3 samples), 9 (2), 14 (3)"
    sheet dose=-1,-1,-20,-20,0.5,0.5,1e2,1e2
    analyze --design '~ factor(dose)'
    has stderr "dose: -20 (baseline, 2 samples), -1 (2), 0.5 (2), 1e2 (2)"
    sheet hours=10,10,10,10,2,2,2,2
    analyze
    has stderr "log2fc is 10 over 2"
    sheet hours=1,1,1.0,1.0,2,2,2,2
    refuses "both '1' and '1.0', which are one number"
}

slips() {
    local slip
    for slip in contrl cnotrol controll contrul; do
        sheet "group=control,$slip,control,control,drug,drug,drug,drug"
        refuses "sheet.tsv:3: only sample"
    done
    for slip in KO,K0 IL6,IL-6 day1,day_1 ctrl,ctrl. ctrl,- ctrl,None; do
        sheet "group=$slip,${slip%,*},${slip%,*},drug,drug,drug,drug"
        refuses "sheet.tsv:3: only sample"
    done
    sheet 'group=wild type,wild_type,wild type,wild type,ko,ko,ko,ko'
    refuses "group = 'wild_type', which looks like a slip for 'wild type'"
    analyze --design '~ factor(group)'
    exits 2 run my-data --out plan --set counts=counts.tsv --set samples=sheet.tsv
    has stderr "looks like a slip"
    exits 2 run my-data --out plan --set counts=counts.tsv --set samples=sheet.tsv --set 'within={group: wild type}'
    has stderr "looks like a slip"
}

near_levels_are_real() {
    local pair
    for pair in day1,day2 batchA,batchB CD4+,CD4- CD4,CD4- IFNa,IFNb KO,KD treated,untreated 1.5uM,15uM lot_a,lot_b; do
        sheet "group=$pair,${pair%,*},${pair%,*},drug,drug,drug,drug"
        analyze
    done
}

missing_marks() {
    local mark
    for mark in '<NA>' null '#VALUE!' '\N' . '?'; do
        sheet group=a,a,a,a,b,b,b,b "batch=x,y,x,$mark,x,y,y,$mark"
        refuses "has no value for 'batch': '$mark' marks a missing one" --design '~ batch + group'
        analyze --design '~ group'
    done
    sheet group=none,none,None2,None2,-,-,+,+
    analyze
    sheet genotype=WT,WT,WT,het,het,null,null,null
    analyze
}

sheet_on_its_side() {
    local first
    for first in sample ''; do
        { head -n 1 counts.tsv | sed "s/^[^\t]*/$first/"; printf 'group\ta\ta\ta\ta\tb\tb\tb\tb\n'; } >sheet.tsv
        refuses "sheet.tsv:1: this row names the samples, so the sheet is on its side"
    done
}

inside_an_interaction() {
    sheet stage=late,late,late,late,early,early,early,early treat=c,c,d,d,c,c,d,d age=1,2,3,5,2,4,6,7
    analyze --design '~ stage * treat' --test treat
    has stderr "tests treat where stage is early: log2fc is d over c"
    analyze --design '~ stage * treat' --contrast 'treat[d] - treat[c]' --baseline stage=late --report page.html
    has stderr "a contrast where stage is late:"
    has page.html "the contrast treat[d] - treat[c] where stage is late"
    analyze --design '~ stage * treat' --contrast 'stage[late]:treat[d]'
    has stderr "differences from where stage is early and treat is c"
    analyze --design '~ numeric(age) * treat' --test treat
    has stderr "treat where age is 0"
    refuses "0 + stage:treat" --design '~ stage * treat' --contrast 'stage[early]:treat[d] - stage[early]:treat[c]'
}

# A second argument runs one of these alone.
for kind in numbers_rise slips near_levels_are_real missing_marks sheet_on_its_side \
    inside_an_interaction; do
    if [[ ${2:-$kind} == "$kind" ]]; then "$kind"; fi
done
