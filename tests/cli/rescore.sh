#!/usr/bin/env bash
# Another program is not run again when only the scoring of its results changes.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

# Its answers depend on the counts and on a module. It leaves out some genes, and has no result for others.
export LIBRARY=$scratch/library
mkdir library
echo power=1 >library/module
cat >my-test <<'END'
#!/usr/bin/env bash
echo >>"$LIBRARY/calls"
source "$LIBRARY/module"
awk -v power="$power" -v column="$3" 'NR == 1 { print "gene\t" column "\tspare" }
    NR > 1 && NR % 17 { printf "%s\t%s\t1\n", $1, NR % 13 ? (($2 + 1) / ($2 + $NF + 2 + 1 / NR)) ^ power : "NA" }' "$1" >"$2"
END
chmod +x my-test
cat >e.yaml <<'END'
replicates: 4
scenarios: [{simulator: gamma-poisson, genes: 200, de_genes: 50, fold_change: 8, filter: "total:200"}]
methods:
  - {label: p, command: [./my-test, "{counts}", "{output}", pvalue]}
  - {label: cut, command: [./my-test, "{counts}", "{output}", score], cutoffs: [0.7, 0.5]}
  - {label: ranks, command: [./my-test, "{counts}", "{output}", score]}
END
methods=3
tasks=$((4 * methods))

# calls N FOLDER SETTING...: a run into the folder starts the programs N times.
calls() {
    : >library/calls
    debench run e.yaml --no-report --out "${@:2}"
    same "$(wc -l <library/calls)" "$1"
}
contents() {
    all_metrics "$1"
    sql "$1" "SELECT replicate, method, gene, de, quote(mean), quote(pvalue), quote(padj), quote(score), status
                FROM gene_results ORDER BY 1, 2, 3;
              SELECT replicate, method, status, message FROM task_log ORDER BY 1, 2"
}
# is_as_fresh FOLDER SETTING...
is_as_fresh() {
    rm -rf fresh
    debench run e.yaml --no-report --out fresh "${@:2}"
    cmp <(contents "$1") <(contents fresh)
}
seconds="SELECT quote(seconds) FROM task_log ORDER BY replicate, method"

# Each run checks each program once: at its end if it computed, and at its start if it reuses.
calls $((tasks + methods)) out
same "$(sql out "SELECT group_concat(status, ' ') FROM (SELECT DISTINCT status FROM gene_results ORDER BY 1)")" \
    "filtered no-result not-reported ok"
first_seconds=$(sql out "$seconds")
settings=()
for setting in 'thresholds=[0.3]' keep_replicates=4 gene_metrics=true; do
    settings+=(--set "$setting")
    calls $methods out "${settings[@]}"
    has stderr "stored answers"
    is_as_fresh out "${settings[@]}"
done
same "$(sql out "$seconds")" "$first_seconds"
same "$(sql out "SELECT count(*) FROM task_log WHERE message LIKE '%not used: spare%'")" $tasks
same "$(sql out "SELECT count(*) FROM answers")" $tasks
between "$(sql out "SELECT max(length(deflated)) FROM answers")" 100 $((8 * 200))
calls $methods out
has stderr "computed 0 of $tasks"

# A changed program's answers are set aside under every scoring, and come back together.
echo power=2 >library/module
calls $((tasks + 3 * methods)) out --set 'thresholds=[0.4]'
has stderr "p no longer gives its stored results"
is_as_fresh out --set 'thresholds=[0.4]'
calls $methods out --set 'thresholds=[0.3]'
is_as_fresh out --set 'thresholds=[0.3]'
echo power=1 >library/module
calls $((2 * methods)) out --set 'thresholds=[0.3]'
has stderr "computed 0 of $tasks"
calls $methods out
has stderr "computed 0 of $tasks"
calls $methods out --set 'thresholds=[0.4]'
is_as_fresh out --set 'thresholds=[0.4]'

# Merging carries the answers.
debench run e.yaml --no-report --out one --shard 1/2
debench run e.yaml --no-report --out two --shard 2/2
debench merge one two --out merged --no-report
calls $methods merged --set 'thresholds=[0.3]'
is_as_fresh merged --set 'thresholds=[0.3]'

# A damaged answer is asked for again, confirmed, and mended.
sql merged "UPDATE answers SET deflated = substr(deflated, 1, 50) WHERE rowid = 1"
calls $((methods + 2)) merged --set 'thresholds=[0.4]'
is_as_fresh merged --set 'thresholds=[0.4]'
calls $methods merged --set 'thresholds=[0.6]'
