#!/usr/bin/env bash
# Every command that reads a store takes one that the released program wrote.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

mkdir released
sqlite3 released/results.sqlite <"$fixtures/store-format-1.sql"
cp released/results.sqlite untouched
same "$(sql released "PRAGMA user_version")" 1

genes="scenario, replicate, method, gene, de, true_log2fc, mean, log2fc, statistic, pvalue, padj, score, status"
contents() {
    all_metrics "$1"
    sql "$1" "SELECT $genes FROM gene_results" | sort
    sql "$1" "SELECT id, description, paper, measured, verdict, tolerance FROM claim_results"
    sql "$1" "SELECT scenario, replicate, method, gene, name, value FROM gene_details" | sort | grep .
    for view in top_gene_counts method_differences scenario_parameters task_log input_samples; do
        [[ $(sql "$1" "SELECT count(*) FROM $view") -gt 0 ]] || fail "$1 has nothing in $view"
        sql "$1" "SELECT * FROM $view" | sort
    done
}
contents released >before

debench export released --format tsv --out tables
debench export released --format json --out all.json
debench export released --format icobra --out cobra
python3 - <<'END'
import json, sqlite3
from collections import Counter

store = sqlite3.connect("untouched")
exported = json.load(open("all.json"))
for newer in "failures", "function_sources", "method_parameters", "program_log", "sample_sizes", "power_curves", "cell_type_metrics", "cell_type_summary":
    assert exported.pop(newer) == []
assert {row["method"] for row in exported.pop("outcomes")} == {"voom", "wilcoxon", "dexus"}
assert [row["topic"] for row in exported.pop("finding")] == ["checks", "claims", "methods"]
assert len(exported) == 11
for view, rows in exported.items():
    found = store.execute(f"SELECT * FROM {view}")
    names = [column[0] for column in found.description]
    stored = found.fetchall()
    assert 0 < len(stored) == len(rows) == len(open(f"tables/{view}.tsv").readlines()) - 1, view
    # These two had columns that mixed numbers with text.
    if view not in ("scenario_parameters", "claim_results"):
        given = [tuple(row[name] for name in names) for row in rows]
        # This one had no set order.
        arrange = Counter if view == "metric_summary" else list
        assert arrange(given) == arrange(stored), view
END
same "$(tail -n +2 cobra/1-drawn/replicate-1/truth.tsv | cut -f 2 | xargs)" \
    "$(sql released "SELECT de FROM gene_results WHERE method = 'voom'" | xargs)"

debench merge released --out merged
cmp before <(contents merged)
has merged/report.html "The sheet"

# Datasets that are drawn from no file are still the same, so nothing has changed on them.
cp "$fixtures"/{store-format-1.yaml,counts.tsv,samples.tsv} .
debench check store-format-1.yaml --out now --baseline released --no-report
has stderr "not compared: the baseline has no dexus on the datasets of from-file"
same "$(sql now "SELECT scenario, count(*), sum(verdict = 'pass' AND mean = 0 AND replicates = 2)
    FROM check_results WHERE against = 'baseline' GROUP BY 1")" "drawn|18|18"
has stderr "not compared where the baseline has no values: type1 at 1e-06, log2fc_bias"
means="SELECT gene, de, round(mean, 6) FROM gene_results WHERE method = 'wilcoxon'"
same "$(sql now "$means")" "$(sql released "$means")"
cmp untouched released/results.sqlite

# A file may now be read differently, so no scenario that reads one is at the released revision.
cat >files.yaml <<'END'
replicates: 1
scenarios:
  - {simulator: resample, counts: counts.tsv, group_sizes: [3, 3]}
  - {simulator: thinning, counts: counts.tsv, samples: samples.tsv, group_sizes: [2, 2]}
  - {simulator: mixture, counts: counts.tsv, genes: 20}
  - {simulator: gamma-poisson, counts: counts.tsv, samples: samples.tsv, genes: 20}
methods: [wilcoxon]
END
debench run files.yaml --out files --no-report
same "$(sql files "SELECT sum(revision > 1) FROM plan_scenarios")" 4

debench report released
has stdout wilcoxon
has released/report.html "calls at 0.05"
same "$(sql released "PRAGMA user_version")" 3
cmp before <(contents released)

# A store from before a result column was declared gains it, in a copy if it is only read.
columns="SELECT name FROM pragma_table_info('gene_results')"
sql now "DROP VIEW gene_results; ALTER TABLE task_genes RENAME COLUMN statistic TO unknown; CREATE VIEW gene_results AS SELECT 1"
cp now/results.sqlite untouched
debench export now --format tsv --view gene_results --out genes.tsv
same "$(head -n 1 genes.tsv | xargs)" "$(sql merged "$columns" | xargs)"
cmp untouched now/results.sqlite
debench run store-format-1.yaml --out now --no-report --set seed=2
same "$(sql now "$columns")" "$(sql merged "$columns")"
same "$(sql now "SELECT count(statistic) FROM gene_results WHERE method = 'voom'")" 16

# Format 2 has a program's answers and a plan of sample sizes too.
mkdir second
sqlite3 second/results.sqlite <"$fixtures/store-format-2.sql"
cp second/results.sqlite untouched
same "$(sql second "PRAGMA user_version")" 2
views=(metric_summary replicate_metrics method_differences scenario_parameters method_parameters task_log program_log
    gene_results gene_details gene_metrics claim_results sample_sizes power_curves)
rows_of() {
    for view in "${views[@]}" answers; do
        [[ $(sql "$1" "SELECT count(*) FROM $view") -gt 0 ]] || fail "$1 has nothing in $view"
        sqlite3 -quote "$1/results.sqlite" "SELECT $(sqlite3 untouched "SELECT group_concat(name) FROM pragma_table_info('$view')") FROM $view" | sort
    done
}
rows_of second >before
debench export second --format json --out second.json
same "$(cat stderr)" ""
for view in "${views[@]}" check_results; do
    same "$(sqlite3 :memory: "SELECT json_array_length(CAST(readfile('second.json') AS TEXT), '\$.$view')")" "$(sql second "SELECT count(*) FROM $view")"
done
debench merge second --out second-merged --no-report
cmp before <(rows_of second-merged)
debench check "$fixtures/store-format-2.yaml" --out second-now --baseline second --no-report
same "$(sql second-now "SELECT count(DISTINCT scenario || method), max(abs(mean)) < 1e-9 FROM check_results WHERE against = 'baseline'")" "4|1"
cmp untouched second/results.sqlite
sql second "CREATE VIEW mine AS SELECT count(*) FROM task_log"
debench report second
same "$(sql second "SELECT * FROM mine; DROP VIEW mine")" "$(sql second-merged "SELECT count(*) FROM task_log")"
# An upgraded store has the tables and views of a new one. Only the gene table grows as it is needed.
layout="SELECT m.name, c.name, c.type FROM sqlite_master m, pragma_table_info(m.name) c
    WHERE m.name NOT GLOB 'input_*' AND m.name NOT GLOB 'sqlite_*' AND m.name != 'task_genes' ORDER BY m.name, cid"
for upgraded in second released; do
    same "$(sql $upgraded "$layout")" "$(sql second-now "$layout")"
done
same "$(sql second "PRAGMA user_version; SELECT count(*) FROM check_results" | xargs)" "3 4"
cmp before <(rows_of second)
lacks second/report.html unconfirmed
same "$(sql second "SELECT DISTINCT substr(changes, 1, 13) FROM plan_scenarios")" "Of the genes,"
