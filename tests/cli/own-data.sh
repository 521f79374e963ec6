#!/usr/bin/env bash
# A study on the user's own table, and its exports.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cp "$fixtures/counts.tsv" mine.tsv
debench run my-data --set counts=mine.tsv --set "samples=$fixtures/samples.tsv" --out out \
    --set depth=1 --set 'scenarios.fitted.sweep.group_sizes=[[3, 3], [5, 5], [10, 10], [20, 20]]' \
    --set replicates=3 --set keep_replicates=2 --set 'methods=[voom, deseq2, samseq]'
has stderr "left out real/group_sizes=10x10"
has out/report.html "The methods that hold their FDR, by power"
has out/report.html "Groups of 3 v 3 or 5 v 5 samples were drawn at random, without replacement, from the 12 samples of mine.tsv."
has out/report.html "Counts of 399 genes were drawn from negative binomial distributions for groups of 3 v 3, 5 v 5, 10 v 10 or 20 v 20 samples."
has out/report.html "2 conditions (column group) were removed."
has out/report.html "Simulated against real data"
for property in mean bcv library_size; do
    between "$(sql out "SELECT a.value / b.value FROM dataset_quantiles a JOIN dataset_quantiles b USING (scenario, property, share)
        WHERE scenario LIKE 'fitted%' AND a.source = 'simulated' AND b.source = 'real' AND property = '$property' AND share = 0.49")" 0.6 1.5
done
exits 2 run my-data --out none
has stderr "cannot find"

# With three samples a group a rank test can call nothing, so it never errs; that earns it no rank.
debench run my-data --set counts=mine.tsv --set group_column=none --set 'methods=[wilcoxon, edger-lrt]' --out idle \
    --set 'scenarios.real.sweep.group_sizes=[[3, 3]]' --set 'scenarios.fitted.sweep.group_sizes=[[3, 3]]' \
    --set replicates=100 --set 'fold_change=4' --set scenarios.by-effect.replicates=1
python3 - <<'END'
import re

rows = [re.findall(r"<td[^>]*>(.*?)</td>", row, re.S) for row in open("idle/report.html").read().split("<tr")]
ranking = [row for row in rows if len(row) == 7 and "±" in row[3] and row[2] in ("wilcoxon", "edger-lrt")][:4]
assert [row[2] for row in ranking] == ["edger-lrt", "wilcoxon"] * 2, ranking
assert all(row[1] == "" and row[6] == "held; finds next to nothing" for row in ranking[1::2]), ranking
END

# A paired difference, against the same sum in SQL.
same "$(sql out "SELECT printf('%.9f %.9f', mean, mcse * mcse) FROM method_differences
        WHERE scenario = 'real/group_sizes=5x5' AND method = 'voom' AND other = 'deseq2' AND metric = 'auc'")" \
    "$(sql out "SELECT printf('%.9f %.9f', avg(d), (avg(d * d) - avg(d) * avg(d)) / 2) FROM
        (SELECT sum(iif(method = 'voom', value, -value)) AS d FROM replicate_metrics
         WHERE scenario = 'real/group_sizes=5x5' AND method IN ('voom', 'deseq2') AND metric = 'auc' GROUP BY replicate)")"

# Thinning takes the right share of the reads, from the right group, and only of DE genes.
awk 'BEGIN { print "gene\ta\tb\tc\td"; for (g = 1; g <= 100; g++) print "g" g "\t1e6\t1e6\t1e6\t1e6"; print "huge\t5e9\t5e9\t5e9\t5e9" }' >flat.tsv
echo "{scenarios: [{simulator: thinning, counts: flat.tsv, group_sizes: [2, 2], de_share: 0.5, fold_change: 'uniform(2, 8)'}], methods: voom}" >t.yaml
debench simulate t.yaml --out thinned
same "$(paste thinned/counts.tsv thinned/truth.tsv | awk 'NR > 1 { gap = log(($4 + $5) / ($2 + $3)) / log(2) - $8
    de += $7; up += $8 > 0; wrong += $7 ? gap * gap > 4e-4 : gap != 0 } END { print de, up, wrong }')" "51 26 0"

debench export out --format tsv --out tables
same "$(($(wc -l <tables/replicate_metrics.tsv) - 1))" "$(sql out "SELECT count(*) FROM replicate_metrics")"
debench export out --format tsv --out summary.tsv
cmp summary.tsv tables/metric_summary.tsv
debench export out --format json --out all.json
debench export out --format icobra --out cobra
has stderr "exported $(sql out "SELECT sum(min(keep_replicates, replicates)) || ' of ' || sum(replicates) FROM plan_scenarios") datasets"
python3 - <<'END'
import csv, json, sqlite3

store = sqlite3.connect("out/results.sqlite")
for view, rows in json.load(open("all.json")).items():
    assert [tuple(row.values()) for row in rows] == store.execute(f"SELECT * FROM {view}").fetchall(), view

def read(name):
    return list(csv.DictReader(open(f"cobra/2-real-group_sizes=5x5/replicate-2/{name}.tsv"), delimiter="\t"))

expected = store.execute("""SELECT gene, de, padj FROM gene_results
    WHERE scenario = 'real/group_sizes=5x5' AND replicate = 2 AND method = 'deseq2'""").fetchall()
assert expected == [(row["feature"], int(truth["status"]), None if row["deseq2:adjP"] == "NA" else float(row["deseq2:adjP"]))
                    for row, truth in zip(read("results"), read("truth"))]
columns = read("results")[0]
assert {"voom:P", "voom:adjP", "voom:score", "samseq:score"} <= set(columns) and "samseq:P" not in columns
END
exits 2 export out --format xml --out x
exits 2 export out --format json --out out/results.sqlite
