#!/usr/bin/env bash
# A truth that the user gives follows the scenario's baseline and contrast, or is refused.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

drawn="simulator: gamma-poisson, genes: 300, de_genes: 90, fold_change: 4, phi: 0.05, mean: 200"
as_table="simulator: table, counts: set/counts.tsv, samples: set/samples.tsv"

experiment() {
    echo "{replicates: 1, scenarios: [{name: s, $1}], methods: [voom]}" >e.yaml
}
# write SCENARIO FOLDER
write() {
    experiment "$1"
    rm -rf "$2"
    debench simulate e.yaml --out "$2"
}
# The simulator itself knows the truth under any hypothesis. follows DRAWN GIVEN HYPOTHESIS
follows() {
    write "$drawn, $1, $3" expected
    write "$2, $3" got
    paste expected/truth.tsv got/truth.tsv >both
    same "$(awk 'NR > 1 && $2 == $6 && $7 != "NA" && ($3 - $7) ^ 2 < 1e-16' both | wc -l)" 300
}
refused() {
    experiment "$1"
    exits "$2" run e.yaml --out refused --no-report
    has stderr "$3"
}

stated() {
    local two="group_sizes: [4, 4]" three="group_sizes: [4, 4, 4]" files="simulator: files, folder: set"
    write "$drawn, $two" set
    follows "$two" "$files" "baseline: {group: B}"
    debench run e.yaml --out out --no-report
    same "$(sql out "SELECT DISTINCT mean FROM metric_summary WHERE metric = 'sign_error'")" 0.0
    follows "$two" "$files" "contrast: 'group[A] - group[B]'"
    follows "$two" "$files" "contrast: '(group[B] - group[A]) / 2'"
    follows "$two" "simulator: command, command: [cp, -r, '$PWD/set/.', '{output}']" "baseline: {group: B}"

    write "$drawn, $three, block_sd: 0.3, contrast: 'group[C] - group[B]'" set
    follows "$three, block_sd: 0.3" "$files" "contrast: 'group[B] - group[C]', design: ~ group"
    follows "$three, block_sd: 0.3" "$files" "contrast: 'group[C] - group[B]', baseline: {group: C}"
    for other in "contrast: 'group[B] - group[A]'" "test: group" "test: block"; do
        refused "$files, $other" 1 "does not say which genes are DE in the scenario's test"
    done

    # Of a test of three groups, the DE genes hold under any baseline, but the largest effect does not.
    write "$drawn, $three" set
    write "$files, baseline: {group: C}" got
    same "$(cut -f2,3 got/truth.tsv | tail -n +2 | sort | uniq -c | xargs)" "210 0 0 90 1 NA"
    refused "$files, contrast: 'group[C] - group[B]'" 1 "does not say which genes are DE"
}

held_out() {
    write "$drawn, group_sizes: [15, 15]" large
    local split="simulator: split, counts: large/counts.tsv, samples: large/samples.tsv, group_sizes: [3, 3]"
    write "$split" set
    write "$split, baseline: {group: B}" expected
    write "simulator: files, folder: set, baseline: {group: B}" got
    cmp expected/truth.tsv got/truth.tsv
}

# Without design.tsv, the truth may be of the plain design or of the scenario's.
unstated() {
    local two="group_sizes: [4, 4]" three="group_sizes: [4, 4, 4]"
    for given in "simulator: files, folder: set" "$as_table, true_genes: set/truth.tsv"; do
        for written in A B; do
            write "$drawn, $two, baseline: {group: $written}" set
            rm set/design.tsv
            follows "$two" "$given" "baseline: {group: B}"
        done
        write "$drawn, $three, contrast: 'group[C] - group[B]'" set
        rm set/design.tsv
        follows "$three" "$given" "contrast: 'group[C] - group[B]'"
    done
    local reversed="contrast: 'group[B] - group[C]'"
    refused "$as_table, true_genes: set/truth.tsv, $reversed" 2 "give a truth of that test"
    write "$drawn, $two, baseline: {group: B}" set
    rm set/design.tsv
    refused "$as_table, true_genes: set/truth.tsv" 2 "its effects run against the counts"
    refused "simulator: files, folder: set" 2 "its effects run against the counts"

    write "$drawn, $two, block_sd: 0.3" set
    rm set/design.tsv
    refused "simulator: files, folder: set, design: ~ block + group, test: block" 1 "this truth is far nearer to the test of group"
    refused "$as_table, true_genes: set/truth.tsv, design: ~ block + group, test: block" 2 "far nearer"
}

reference() {
    write "$drawn, group_sizes: [4, 4]" set
    write "$as_table, reference: set/truth.tsv, baseline: {group: B}" got
    same "$(paste set/truth.tsv got/truth.tsv | awk '$2 == 1 && $3 == -$7' | wc -l)" 90
}

headings() {
    write "$drawn" set
    cut -f1-3 set/truth.tsv >expected.tsv
    for heading in logFC log2FoldChange LFC true_log2fc truelog2foldchanges; do
        sed "1 s/log2fc/$heading/" expected.tsv >set/truth.tsv
        for given in "simulator: files, folder: set" "$as_table, true_genes: set/truth.tsv"; do
            write "$given" got
            cmp expected.tsv got/truth.tsv
        done
    done
    sed '1 s/log2fc/true_log2fc\tlog2fc/; 2,$ s/$/\t0.5/' expected.tsv >set/truth.tsv
    write "simulator: files, folder: set" got
    cmp expected.tsv got/truth.tsv
    sed "1 s/log2fc/fold_change/" expected.tsv >set/truth.tsv
    write "simulator: files, folder: set" got
    has stderr "'fold_change' is not used"
}

# A list that was cut from analyze's table.
apostrophes() {
    write "$drawn" set
    sed -i 's/^gene1/-gene1/' set/counts.tsv
    printf "'-gene1\ngene2\n'-gene10\n" >list.txt
    write "$as_table, true_genes: list.txt" got
    same "$(awk '$2 == 1 { print $1 }' got/truth.tsv | paste -sd ' ')" "-gene1 gene2 -gene10"
}

parts=(stated held_out unstated reference headings apostrophes)
for part in ${2:-${parts[@]}}; do
    "$part"
done
