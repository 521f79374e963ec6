#!/usr/bin/env bash
# The store as a file that other programs hold, copy and read.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cat >e.yaml <<END
replicates: 3
scenarios: [{simulator: mixture, genes: 100, sweep: {group_sizes: [[15, 15]], library_size: [20000, 100000]}}]
methods:
  - dexus
  - {label: waits, command: [bash, -c, 'touch $scratch/started; until [ -e $scratch/go ]; do sleep 0.02; done;
      printf "gene\\\\tpvalue\\\\ngene1\\\\t1\\\\n" >\$0', "{output}"]}
claims:
  - {id: number, description: d, paper: 6, query: SELECT count(*) FROM task_log WHERE method = 'dexus'}
  - {id: text, description: d, paper: ok, query: SELECT min(status) FROM task_log}
  - {id: order, description: d, paper: 20000, query: SELECT value FROM scenario_parameters WHERE name = 'library_size' ORDER BY 1 LIMIT 1}
END

# A reader connects during the run, and stays.
python3 - "$program" <<'END'
import os, shutil, sqlite3, subprocess, sys, time

run = subprocess.Popen([sys.argv[1], "run", "e.yaml", "--out", "out", "--no-report"], stdout=subprocess.DEVNULL)
while not os.path.exists("started"):
    assert run.poll() is None
    time.sleep(0.02)
reader = sqlite3.connect("out/results.sqlite")
while reader.execute("SELECT count(*) FROM task_log").fetchall() == [(0,)]:
    time.sleep(0.02)
open("go", "w").close()
assert run.wait() == 0
assert reader.execute("SELECT count(*) FROM task_log").fetchall() == [(12,)]
os.mkdir("alone")
shutil.copy("out/results.sqlite", "alone")
END
chmod -R a-w alone
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
same "$("${as_user[@]}" sqlite3 alone/results.sqlite "SELECT count(*) FROM task_log; PRAGMA journal_mode" | xargs)" "12 delete"

# R gives each column the type of its first value.
same "$(sql out "SELECT DISTINCT typeof(value) FROM scenario_parameters")" text
same "$(sql out "SELECT count(*) FROM scenario_parameters WHERE value = 20000")" 1
same "$(sql out "SELECT DISTINCT typeof(paper), typeof(measured), verdict FROM claim_results")" "text|text|reproduced"

debench export out --format tsv --out tables
for view in gene_details top_gene_counts; do
    same "$(($(wc -l <"tables/$view.tsv") - 1))" "$(sql out "SELECT nullif(count(*), 0) FROM $view")"
done

# Someone else's database stays as it is, in any journal mode and with its log.
mkdir foreign logged
sqlite3 foreign/results.sqlite "PRAGMA journal_mode = WAL; CREATE TABLE mine (x)" >/dev/null
sqlite3 logged/results.sqlite ".dbconfig no_ckpt_on_close on" "PRAGMA journal_mode = WAL; CREATE TABLE mine (x)" >/dev/null
for folder in foreign logged; do
    before=$(find "$folder" -type f -not -name '*-shm' -exec cksum {} +)
    exits 2 run e.yaml --out "$folder"
    has stderr "not a debench store"
    exits 2 export "$folder" --format json --out -
    same "$(find "$folder" -type f -not -name '*-shm' -exec cksum {} +)" "$before"
done

asks() {
    echo "{methods: voom, scenarios: [{simulator: gamma-poisson}], claims: [{id: q, description: d, paper: 1, query: '$1'}]}" >q.yaml
    local status=0
    timeout 60 "$program" run q.yaml --out q 2>stderr || status=$?
    same "$status" 2
    has stderr "$2"
}
endless="WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)"
asks "$endless SELECT max(i) FROM n" "the query was stopped after 10 s"
asks "SELECT length(randomblob(500000000))" "too big"
