#!/usr/bin/env bash
# A search from its file to failures.yaml. tests/validation/search.c has its statistics.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

mkdir project
cat >project/space.yaml <<'END'
replicates: 4
methods: [voom, {name: voom-lmfit, sweep: {robust: [true]}}]
checks: [{metric: efdr, at_most: 0.1}]
search: {datasets: 80}
scenarios:
  - name: nb
    simulator: gamma-poisson
    genes: 200
    mean: 200
    phi: 0.05
    de_share: 0.2
    fold_change: 3
    vary:
      library_sd: {from: 0, to: 0.5}
      subject_sd: [unset, 0.5, 1]
      group_sizes: [[4, 4], [6, 6]]
END
failures() {
    sql "$1" "SELECT method, scenario, metric, quote(mean), quote(mcse), causes FROM failures;
              SELECT * FROM search_onsets ORDER BY 1, 2, 3; SELECT text FROM finding WHERE topic GLOB 'search*'"
}
search() {
    exits "$1" search project/space.yaml --out "$2" --no-report "${@:3}"
}

exits 1 search project/space.yaml --out project/found --threads 3
same "$(sql project/found "SELECT method, causes, mean > 0.2 FROM failures")" "voom|subject_sd|1
voom-lmfit/robust=true|subject_sd|1"
has stdout "when samples repeat subjects"
has project/found/report.html "when samples repeat subjects"
has project/found/figures/failure-1.svg ">unset<"
search 1 alone --threads 1
cmp <(failures project/found) <(failures alone)

# It resumes from whatever is stored, and then computes nothing more.
probes=$(sql alone "SELECT count(*) FROM search_probes")
sql alone "DELETE FROM search_probes WHERE rowid % 3 = 0; DELETE FROM search_ended"
debench export alone --format json --view failures --out -
has stdout '"causes"'
search 1 alone
cmp <(failures project/found) <(failures alone)
same "$(sql alone "SELECT count(*) FROM search_probes")" "$probes"
last=$(sql alone "SELECT max(rowid) FROM search_probes")
search 1 alone
same "$(sql alone "SELECT max(rowid) FROM search_probes")" "$last"

# A setting ends a key's variation.
search 0 alone --set subject_sd=0
has stdout "No failure of voom was found"
has stdout "It could yet be as high as"
[[ ! -e alone/failures.yaml ]] || fail "an earlier search's failures.yaml is left"

# Its checks fail on the very datasets that were reported, and pass once the fault is gone.
exits 1 check project/found/failures.yaml --out checked --no-report
same "$(sql checked "SELECT method, scenario, round(mean, 12) FROM check_results WHERE verdict = 'fail'")" \
    "$(sql project/found "SELECT method, scenario, round(mean, 12) FROM failures")"
debench check project/found/failures.yaml --out checked --no-report --set subject_sd=0

for shard in 1 2; do
    search 0 part$shard --shard $shard/2
done
exits 1 merge part1 --out half
has half/report.html "1 of its 2 shards is missing"
exits 1 merge part1 part2 --out whole --no-report
same "$(sql whole "SELECT method, causes FROM failures")" "$(sql project/found "SELECT method, causes FROM failures")"
exits 1 check whole/failures.yaml --out checked --no-report
search 0 other --shard 2/2 --set search.datasets=60
exits 2 merge part1 other --out mixed
has stderr "different experiments"

# Other values, a failure that needs no cause, and a check that says nothing.
search 1 clean --set 'scenarios.nb.vary.subject_sd=[0, 2]' --set methods=voom
has stderr subject_sd=2
search 1 clean --set methods=voom --set subject_sd=0 --set 'checks=[{metric: power, at_least: 0.9}]' --set fold_change=1.2
has stdout "in the plain case"
search 3 clean --set methods=voom --set de_share=0 --set 'checks=[{metric: power, at_least: 0.9}]'
has stderr "had no value on any dataset"

# A program that fails in a corner, with files that move with the project.
cat >project/method.sh <<'END'
columns=$(head -n 1 "$1" | wc -w)
[ "$columns" -lt "$(cat "$MODULE")" ] || { echo "too many samples" >&2; exit 1; }
awk 'NR == 1 { print "gene\tpvalue" } NR > 1 { print $1 "\t" 1 / NR ^ ENVIRON["POWER"] }' "$1" >"$2"
END
sed -i 's/^methods: .*/methods: [{label: mine, command: [sh, method.sh, "{counts}", "{output}"]}]/' project/space.yaml
export MODULE=$scratch/module POWER=0
echo 12 >module
own=(--set search.datasets=20 --set library_sd=0 --set subject_sd=0 --set genes=20)
search 1 project/own "${own[@]}"
has stdout "mine gives no result on 100% of the datasets when the groups are 6 v 6"
has stdout "too many samples"
mv project moved
exits 1 check moved/own/failures.yaml --out checked --no-report
echo 99 >module
debench check moved/own/failures.yaml --out checked --no-report
mv moved project
search 0 project/own "${own[@]}"
POWER=9 search 1 project/own "${own[@]}"
has stderr "the search starts again"
POWER=9 search 0 again "${own[@]}" --shard 1/2
search 0 clear "${own[@]}" --shard 2/2
search 0 stopped "${own[@]}" --shard 1/2
sql stopped "ATTACH 'again/results.sqlite' AS old; INSERT INTO search_failures SELECT * FROM old.search_failures"
exits 1 merge stopped clear --out twice --no-report
search 0 stopped "${own[@]}" --shard 1/2
debench merge stopped clear --out twice --no-report
[[ ! -e twice/failures.yaml ]] || fail "a shard's earlier failure is left"

# Two points, at one of which a fifth of the datasets have a false call.
for seed in 1 2 6; do
    exits 1 search "{seed: $seed, replicates: 2, methods: edger-lrt, search: {datasets: 400},
        checks: [{metric: efdr, at_most: 0.06}, {metric: efdr, at_most: 0.07}],
        scenarios: [{simulator: gamma-poisson, genes: 100, mean: 200, phi: 'lognormal(-1.6, 0.7)', vary: {group_sizes: [[6, 6], [3, 3]]}}]}" \
        --out two --no-report
    same "$(sql two "SELECT DISTINCT at_most FROM failures")" 0.06
done
debench simulate project/space.yaml --out plain

# A simulator's own keys vary, and a table of the user's replaces the preset.
cat >project/simulate.sh <<'END'
awk -v seed="$1" -v shift="$3" -v to="$2" 'BEGIN { srand(seed)
    print "sample\tgroup" >to "/samples.tsv"; print "gene\tde" >to "/truth.tsv"; printf "gene" >to "/counts.tsv"
    for (i = 1; i <= 8; i++) { print "s" i "\t" (i > 4 ? "b" : "a") >to "/samples.tsv"; printf "\ts" i >to "/counts.tsv" }
    for (g = 1; g <= 40; g++) { print "g" g "\t0" >to "/truth.tsv"; printf "\ng" g >to "/counts.tsv"
        for (i = 1; i <= 8; i++) printf "\t%d", 100 + 50 * rand() + (i > 4 && g % 4 == 0 && shift > 5) * 200 >to "/counts.tsv" }
    print "" >to "/counts.tsv" }'
END
drawn='{simulator: command, command: [sh, project/simulate.sh, "{seed}", "{output}", "{shift}"], vary: {shift: {from: 0, to: 10, step: 2}}}'
search 1 drawn --set methods=voom --set search.datasets=20 --set "scenarios=[$drawn]" --set 'checks=[{metric: type1, at_most: 0.15}]'
has stdout "when shift is 6"
(cd / && exits 1 check "$scratch/drawn/failures.yaml" --out "$scratch/checked" --no-report && has "$scratch/stderr" "1 of 1 checks failed")
debench search hard-cases --out table --no-report --set counts="$fixtures/counts.tsv" --set samples="$fixtures/samples.tsv" \
    --set group_column=group --set genes=100 --set replicates=2 --set search.datasets=40 --set 'checks=[{metric: efdr, at_most: 1}]'
same "$(sql table "SELECT count(*) FROM search_keys WHERE key = 'preset'")" 0

refused() {
    search 2 refused "${@:2}"
    has stderr "$1"
}
refused "did you mean 'up_share'" --set 'scenarios.nb.vary.up_shar={from: 0.5, to: 1}'
refused "up_share" --set 'scenarios.nb.vary.up_share={from: 0.5, to: 2}'
refused "whole steps" --set 'scenarios.nb.vary.up_share={from: 0.5, to: 1, step: 0.3}'
refused "a list of 2 to" --set 'scenarios.nb.vary.up_share=0.5'
refused "twice" --set 'scenarios.nb.vary.up_share=[1, 1]'
refused "cannot vary" --set 'scenarios.nb.vary.replicates=[1, 2]'
refused "both be swept and vary" --set 'scenarios.nb.sweep.library_sd=[1, 2]'
refused "metric 'm'" --set 'metrics=[{name: m, query: "SELECT gene FROM genes"}]' --set methods=voom
refused "unknown key 'bogus'" --set "methods=[{name: voom, bogus: 1, source_code: $(printf 'x%.0s' {1..2000})}]"
refused "needs 'checks'" --set 'checks=[]'
refused "needs fresh datasets" --set "scenarios=[${drawn/\{seed\}/\{replicate\}}]"
exits 2 search quickstart --out refused
has stderr "no scenario has 'vary'"
exits 2 run project/space.yaml --out refused
has stderr "this is a search"
mkdir -p refused
echo mine >refused/failures.yaml
refused failures.yaml
same "$(cat refused/failures.yaml)" mine
