#!/usr/bin/env bash
# No store pools two versions of a user's program, wherever the edit and the interruption fall.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

export HERE=$scratch TMPDIR=$scratch
# Both programs read a module that debench cannot see, and then do what the script says for this call.
cat >start.sh <<'END'
source "$HERE/module"
echo >>"$HERE/calls"
step=$HERE/script/$(wc -l <"$HERE/calls")
[[ ! -e $step ]] || source "$step"
END
cat >method.sh <<'END'
source "$HERE/start.sh"
awk -v OFMT=%.17g -v scale="$scale" 'NR == 1 { print "gene pvalue" } NR > 1 { print $1, ($2 + 1) / ($2 + $3 + 2) * scale }' "$1" >"$2"
END
cat >simulator.sh <<'END'
source "$HERE/start.sh"
cd "$2"
printf 'sample,group\ns1,a\ns2,a\ns3,a\ns4,b\ns5,b\ns6,b\n' >samples.tsv
awk -v seed="$1" -v scale="$scale" 'BEGIN { srand(seed); print "gene,s1,s2,s3,s4,s5,s6" >"counts.tsv"; print "gene,de" >"truth.tsv"
    for (g = 1; g <= 30; g++) { row = "g" g; print row ",0" >"truth.tsv"
        for (s = 1; s <= 6; s++) row = row "," int(10 + 900 * rand() * (s > 3 && g % 2 ? scale : 1)); print row >"counts.tsv" } }'
END
cat >method.yaml <<'END'
replicates: 8
scenarios: [{simulator: gamma-poisson, genes: 30}]
methods: [{label: mine, command: [bash, method.sh, "{counts}", "{output}"]}]
END
cat >simulator.yaml <<'END'
replicates: 8
scenarios: [{name: mine, simulator: command, command: [bash, simulator.sh, "{seed}", "{output}"]}]
methods: [voom, wilcoxon]
END
old="echo scale=1 >$HERE/module"
new="echo scale=0.1 >$HERE/module"
# on CALL COMMAND...: sets the script for the next run.
on() {
    rm -rf script calls
    mkdir script
    while (($# > 0)); do
        echo "$2" >"script/$1"
        shift 2
    done
}
# run STATUS FOLDER SETTING...
run() {
    exits "$1" run "$kind.yaml" --no-report --threads 1 --out "${@:2}"
    on
}
# is_as_fresh FOLDER SETTING...
is_as_fresh() {
    rm -rf fresh
    run 0 fresh "${@:2}"
    all_metrics "$1" >found
    all_metrics fresh | cmp found || fail "$1 pools two versions of the $kind"
}
# stopped_run SIGNAL FOLDER SETTING...: edited on its third call, and stopped on its sixth.
stopped_run() {
    rm -rf "$2"
    eval "$old"
    on 3 "$new" 6 "sleep 1.2; kill -$1 \$PPID; sleep 30"
    run $((128 + $(kill -l "$1"))) "${@:2}" 2>/dev/null
}

for kind in method simulator; do
    # The run resumes with the new module, or with the old one again.
    for signal in TERM KILL; do
        for module in "$new" "$old"; do
            stopped_run $signal out
            eval "$module"
            run 0 out
            is_as_fresh out
        done
    done

    # The edit is undone while the run goes on.
    rm -r out
    on 5 "$new" 16 "$old"
    run 1 out --set replicates=20
    has stderr "mine changed during the run"
    run 0 out --set replicates=20
    is_as_fresh out --set replicates=20

    # It is edited between two shards.
    rm -rf one two merged
    run 0 one --shard 1/2
    eval "$new"
    run 0 two --shard 2/2
    exits 2 merge one two --out merged --no-report
    [[ ! -e merged ]] || fail "a refused merge wrote its folder"
    exits 2 merge two --out one --no-report
    run 0 one --shard 1/2
    debench merge one two --out merged --no-report
    is_as_fresh merged

    # A shard that was stopped gives nothing that it has not confirmed.
    stopped_run KILL three --shard 1/2 --set replicates=16
    eval "$old"
    rm -rf four merged
    run 0 four --shard 2/2 --set replicates=16
    exits 1 merge three four --out merged --no-report
    has stderr "three was stopped before it had confirmed"
    exits 2 merge three four --out three --no-report
    run 0 three --shard 1/2 --set replicates=16
    debench merge three four --out merged --no-report
    is_as_fresh merged --set replicates=16
done
kind=method

# A program that did not change keeps its tasks, at the price of three calls and one at the end.
on 6 "sleep 1.2; kill -KILL \$PPID"
run 137 kept 2>/dev/null
debench report kept
has kept/report.html "5 tasks are unconfirmed"
debench run method.yaml --no-report --threads 1 --out kept
has stderr "computed 3 of 8"
same "$(wc -l <calls)" $((3 + 3 + 1))

# An edit just after the check at the start loses only what came after it.
on 1 "$new"
run 1 kept --set replicates=9
eval "$old"
run 0 kept --set replicates=9
has stderr "computed 1 of 9"

# Confirmed answers of one version do not come back with unconfirmed ones of another.
on 1 "$new" 5 "sleep 1.2; kill -KILL \$PPID"
run 137 kept --set replicates=14 2>/dev/null
for _ in 1 2; do
    run 0 kept --set replicates=12
    is_as_fresh kept --set replicates=12
done

# The folder that is merged into has a version too, which --replace hides and a run brings back.
eval "$old"
rm -r one two merged
run 0 merged
eval "$new"
run 0 one --shard 1/2
run 0 two --shard 2/2
exits 2 merge one two --out merged --no-report
has stderr "one and merged hold different versions of mine on gamma-poisson"
debench merge one two --out merged --no-report --replace
is_as_fresh merged
eval "$old"
run 0 merged
has stderr "computed 0 of 8"

# second_shard STATUS MODULE: the merge of a second shard that has this module with `one`.
second_shard() {
    rm -rf two merged
    echo "$2" >module
    "$program" run method.yaml --threads 1 --shard 2/2 --out two 2>/dev/null || true
    on
    exits "$1" merge one two --out merged --no-report
}
# Other processors give other last digits.
second_shard 0 scale=0.10000000001
first="SELECT answer FROM tasks WHERE replicate = 1"
[[ $(sql one "$first") != "$(sql two "$first")" ]] || fail "the answers are the same to the bit"
second_shard 2 scale=0.101
on 1 "exit 1"
second_shard 2 scale=1
has stderr "only the first has an answer to replicate 1"
# shellcheck disable=SC2016
second_shard 2 'scale=0.5$RANDOM$RANDOM'
has stderr "seed it with {seed}"
run 0 unseeded --shard 1/2
has stderr "mine gives other results each time"

# A program that breaks before the end cannot vouch for its results, but they are kept.
eval "$old"
on 9 "exit 1" 10 "exit 1"
run 1 broke
has stderr "mine now fails on a dataset that it managed before"
debench export broke --format tsv --out summary.tsv
has stderr "this run is not finished"
run 0 broke
has stderr "computed 0 of 8"

# An older store does not say what was confirmed, so its first run finds out.
sqlite3 format-2.db "PRAGMA synchronous = OFF" ".read '$fixtures/store-format-2.sql'" >/dev/null
with_older_columns() {
    sqlite3 format-2.db "SELECT 'CREATE TEMP TABLE kept AS SELECT ' || group_concat(name) || ' FROM $1;' FROM pragma_table_info('$1');
        SELECT 'DROP TABLE $1;' || sql || '; INSERT INTO $1 SELECT * FROM kept; DROP TABLE kept;' FROM sqlite_master WHERE name = '$1'"
}
as_format_2="$(sql broke "SELECT 'DROP VIEW ' || name || ';' FROM sqlite_master WHERE type = 'view'")
    DROP TABLE unconfirmed; DROP TABLE task_type_values; DROP TABLE summary_type_values; ALTER TABLE task_genes RENAME cell_type TO unused;
    $(with_older_columns plan_scenarios) $(with_older_columns plan_points) $(with_older_columns task_pvalues)
    ALTER TABLE records RENAME TO cells; ALTER TABLE plan_records RENAME TO plan_cells;
    ALTER TABLE plan_cells RENAME record TO cell; ALTER TABLE tasks RENAME record TO cell; ALTER TABLE summaries RENAME record TO cell;
    PRAGMA user_version = 2"
sql broke "$as_format_2"
run 0 broke
has stderr "computed 0 of 8"
on 3 "$new" 9 "kill -KILL \$PPID" 8 "sleep 1.2"
run 137 pooled --set replicates=12 2>/dev/null
sql pooled "$as_format_2"
run 0 pooled --set replicates=12
is_as_fresh pooled --set replicates=12

# Its answers still show that a newer shard has another version, though never that it has the same.
sql one "$as_format_2"
second_shard 2 scale=1
has stderr "hold different versions"
second_shard 0 scale=0.1
has stderr "nothing shows that the parts had one version of mine"
