#!/usr/bin/env bash
# resample, thinning, split and table recover what was put into a made-up study.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# Twelve donors in three batches, each before and after. Genes 1-20 are four times as high after, and
# 21-40 a quarter as high. Donors differ far more than that; batches differ in genes 41-60.
python3 - <<'END'
import random
random.seed(1)
samples = [(f"d{d:02}", when, f"b{d % 3}", 20 + 3 * d) for d in range(12) for when in ("before", "post")]
with open("samples.tsv", "w") as sheet:
    print("sample\tgroup\tdonor\tbatch\tage", file=sheet)
    for donor, when, batch, age in samples:
        print(f"{donor}-{when}", when, donor, batch, age, sep="\t", file=sheet)
with open("counts.tsv", "w") as counts:
    print("gene", *(f"{s[0]}-{s[1]}" for s in samples), sep="\t", file=counts)
    for gene in range(1, 301):
        own = {s[0]: random.gauss(0, 2 if gene <= 40 else 0.1) for s in samples}
        effect = 2 if gene <= 20 else -2 if gene <= 40 else 0
        print(f"g{gene}", *(round(2 ** (11 + own[donor] + effect * (when == "post") + random.gauss(0, 0.2)
                                        + 2 * (40 < gene <= 60 and batch == "b0")))
                            for donor, when, batch, _ in samples), sep="\t", file=counts)
END

# Writes e.yaml, whose one scenario has these keys.
scenario() {
    printf 'methods: [voom]\nscenarios:\n' >e.yaml
    echo "  - {name: s, counts: counts.tsv, samples: ${sheet:-samples.tsv}, $1}" >>e.yaml
}

draw() {
    rm -rf drawn
    debench simulate e.yaml --replicate "$1" --out drawn
}

run() {
    rm -rf out
    scenario "$1"
    debench run e.yaml --out out --set replicates=8 --set keep_replicates=8
    same "$(sql out "SELECT count(*) FROM task_log WHERE status != 'ok'")" 0
}

metric() {
    sql out "SELECT mean FROM metric_summary WHERE metric = '$1' AND threshold = 0.05"
}

refused() {
    scenario "$1"
    exits 2 simulate e.yaml --out refused
    has stderr "$2"
}

# The distinct numbers of samples that the combinations of these columns have in the drawn sheet.
set_sizes() {
    tail -n +2 drawn/samples.tsv | cut -f "$1" | sort | uniq -c | awk '{ print $1 }' | sort -u | xargs
}

# A drawn sample keeps its row of the sheet, and its counts.
scenario "simulator: resample, group_sizes: [3, 4]"
draw 1
same "$(head -1 drawn/samples.tsv | xargs)" "sample group real_group donor batch age"
same "$(cut -f 2 drawn/samples.tsv | xargs)" "group A A A B B B B"
same "$(cut -f 1,3- drawn/samples.tsv | grep -cxFf samples.tsv)" 7
same "$(head -1 drawn/counts.tsv | cut -f 2- | xargs)" "$(tail -n +2 drawn/samples.tsv | cut -f 1 | xargs)"

# Pairs are drawn whole, with one member in each group, and either member may be in A.
scenario "simulator: resample, group_sizes: [4, 4], block_column: donor"
for replicate in 1 2 3 4; do
    draw "$replicate"
    same "$(set_sizes 4) $(set_sizes 2,4)" "2 1"
    awk '$2 == "A"' drawn/samples.tsv >>first
done
same "$(cut -f 3 first | sort -u | xargs)" "before post"
between "$(cut -f 4 first | sort -u | wc -l)" 6 12

# Every batch gives to the groups alike, and larger groups take the rest from any.
scenario "simulator: thinning, group_sizes: [6, 6, 6], block_column: batch"
draw 1
same "$(set_sizes 2,5)" 2
scenario "simulator: resample, group_sizes: [3, 21], block_column: batch"
draw 1
same "$(set_sizes 2,5) $(set_sizes 1)" "1 7 1"

# Of free draws of 2 v 2, many have one batch or confound it with the groups. None is used.
run "simulator: resample, group_sizes: [2, 2], design: ~ batch + group"
run "simulator: resample, group_sizes: [3, 3], design: ~ numeric(age) + group, replace: true"

# Thinning's fold changes come back under a design of real columns, in the contrast's direction.
run "simulator: thinning, group_sizes: [6, 6], fold_change: 4, up_share: 1, block_column: donor,
     design: ~ donor + real_group + group, contrast: '-group[B]'"
same "$(sql out "SELECT DISTINCT true_log2fc FROM gene_results WHERE de")" -2.0
between "$(metric sensitivity)" 0.99 1
run "simulator: thinning, group_sizes: [6, 6], fold_change: 4, block_column: donor,
     design: ~ donor + real_group + group"
between "$(sql out "SELECT avg(log2fc / true_log2fc) FROM gene_results WHERE de")" 0.95 1.05
between "$(metric efdr)" 0 0.12

# A method's own design may use the real columns too.
scenario "simulator: thinning, group_sizes: [6, 6], block_column: donor, design: ~ group"
sed -i 's/^methods.*/methods: [{name: voom, design: ~ donor + real_group + group}]/' e.yaml
debench run e.yaml --out own --set replicates=3
between "$(sql own "SELECT mean FROM metric_summary WHERE metric = 'sensitivity' AND threshold = 0.05")" 0.9 1

refused "simulator: resample, design: ~ group + batch" "tests a column of the real sheet"
refused "simulator: resample, design: ~ batch + group, test: batch + group" "tests a column"
refused "simulator: resample, design: ~ real_group + group, contrast: 'real_group[post]'" "tests a column"
refused "simulator: resample, design: ~ bacth + group" "no column 'bacth'"
refused "simulator: resample, design: ~ batch + donor + group" "nearly every draw"
refused "simulator: resample, group_sizes: [2, 2, 2], block_column: donor" "too few samples"
refused "simulator: resample, block_column: donor, replace: true" "not both"
sed '2s/b0/NA/' samples.tsv >gap.tsv
sheet=gap.tsv refused "simulator: resample, design: ~ batch + group" "'d00-before' has no value"

# A split takes each group from its own condition.
scenario "simulator: split, group_sizes: [4, 4], block_column: donor"
draw 1
same "$(tail -n +2 drawn/samples.tsv | cut -f 2,3 | uniq | xargs)" "A before B post"
same "$(set_sizes 4)" 2

# The pairs left out confirm the 40 changed genes, whichever group is the baseline.
for baseline in A B; do
    run "simulator: split, group_sizes: [4, 4], block_column: donor, baseline: {group: $baseline}"
    between "$(metric confirmed_calls)" 39.5 41
    between "$(metric confirmed)" 0.85 1
done

# They had no part in the calls: with nothing changed, half of the chance calls point the other way.
# An overlap would make them agree, and a judge that saw only the drawn samples would confirm all.
sed -i 2,41d counts.tsv
cat >anything.py <<'END'
import sys
rows = [line.split() for line in open(sys.argv[1])][1:]
with open(sys.argv[2], "w") as out:
    print("gene\tpvalue\tlog2fc", file=out)
    for gene, *counts in rows:
        print(gene, 1e-9, sum(map(int, counts[6:])) - sum(map(int, counts[:6])), sep="\t", file=out)
END
scenario "simulator: split, group_sizes: [6, 6], block_column: donor"
sed -i 's/^methods.*/methods: [{label: all, command: [python3, anything.py, "{counts}", "{output}"]}]/' e.yaml
debench run e.yaml --out chance --set replicates=8
between "$(sql chance "SELECT mean FROM metric_summary WHERE metric = 'opposite_sign' AND threshold = 0.05")" 0.43 0.57
between "$(sql chance "SELECT mean FROM metric_summary WHERE metric = 'confirmed' AND threshold = 0.05")" 0.005 0.05

refused "simulator: split, group_sizes: [7, 3]" "leave 5 of the 12 samples of before"
refused "simulator: split, group_sizes: [13, 3]" "too few samples"
refused "simulator: split, group_sizes: [2, 2, 2]" "two groups"
refused "simulator: split, group_sizes: [2, 2], group_column: batch" "conditions: [b0, b1]"
refused "simulator: split, group_sizes: [2, 2], group_column: batch, conditions: [b0, b3]" "no sample has"
refused "simulator: split, group_sizes: [4, 4], design: ~ numeric(age) * group" "only the difference"
scenario "simulator: split, group_sizes: [2, 2], group_column: batch, conditions: [b0, b2]"
draw 1
same "$(tail -n +2 drawn/samples.tsv | cut -f 2,5 | uniq | xargs)" "A b0 B b2"

# A table's truth may be partial, and may come from measured fold changes.
known() {
    draw 1
    awk 'NR > 1 && $2 != "NA" { print $1, $2, $3 }' drawn/truth.tsv | paste -sd ,
}
awk 'NR == 1 { print "gene\tde\tlog2fc"; next }
     { print $1 ($1 == "g41" ? "\t1\t-1.5" : $1 == "g42" ? "\t0\t0" : "\tNA\tNA") }' counts.tsv >truth.tsv
scenario "simulator: table, true_genes: truth.tsv"
same "$(known)" "g41 1 -1.5,g42 0 0"

tr ' ' '\t' >qpcr.tsv <<'END'
gene ratio seen
g41 2 yes
g41 3 yes
g42 -1.5 yes
g43 0.125 yes
g44 0.5 yes
g45 2 yes
g45 -2 yes
g46 2 yes
g46 0.1 yes
g47 4 no
g48 NA yes
NA 3 yes
elsewhere 3 yes
END
measured="simulator: table, reference: qpcr.tsv, reference_column: ratio"
scenario "$measured, reference_within: {seen: yes}, group_column: batch, conditions: [b0, b1]"
same "$(known)" "g41 1 2.5,g42 1 -1.5,g43 0 0.125"
same "$(cut -f 4 drawn/samples.tsv | sort -u | xargs)" "b0 b1 batch"
scenario "$measured, de_above: 3, null_below: 1"
same "$(known)" "g43 0 0.125,g44 0 0.5,g47 1 4"
refused "$measured, true_genes: truth.tsv" "not both"
refused "$measured, null_below: 2" "must not exceed"
refused "simulator: table, de_above: 2" "needs 'reference'"
sed -i 's/^g4/x4/' qpcr.tsv
refused "$measured" "name the genes as the counts do"
