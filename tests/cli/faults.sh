#!/usr/bin/env bash
# A full disk, a locked folder, an interrupt and a failing gnuplot lose nothing that was finished.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cat >e.yaml <<'END'
replicates: 40
keep_replicates: 40
scenarios: [{simulator: gamma-poisson, genes: 500, de_genes: 50}]
methods: [wilcoxon]
END
debench run e.yaml --out whole --no-report
analysis=(analyze "$fixtures/counts.tsv" --samples "$fixtures/samples.tsv")

# A limit on the size of files fails writes as a full disk does.
(
    ulimit -f 1000
    exits 1 run e.yaml --out full --no-report
)
has stderr "full/results.sqlite: "
debench run e.yaml --out full --no-report
between "$(grep -o 'computed [0-9]*' stderr | cut -d ' ' -f 2)" 1 39
same "$(all_metrics full | cksum)" "$(all_metrics whole | cksum)"
mkdir tables
echo earlier >tables/de.tsv
(
    ulimit -f 8
    exits 1 "${analysis[@]}" --output tables/de.tsv
)
has stderr "cannot write tables/de.tsv: File too large"
same "$(ls tables) $(cat tables/de.tsv)" "de.tsv earlier"
# So it is through symbolic links, which stay links.
mkdir links
ln -s ../tables/de.tsv links/first.tsv
ln -s first.tsv links/second.tsv
ln -s ../tables/new.tsv links/dangling.tsv
(
    ulimit -f 8
    exits 1 "${analysis[@]}" --output links/second.tsv
    exits 1 "${analysis[@]}" --output links/dangling.tsv
)
same "$(ls tables) $(head -n 1 tables/de.tsv)" "de.tsv earlier"
debench "${analysis[@]}" --output links/second.tsv
debench "${analysis[@]}" --output links/dangling.tsv
same "$(find links -type l | wc -l)" 3
cmp tables/de.tsv tables/new.tsv
# The file behind a descriptor is written in place, as its holder would not see another.
: >held
exec 3<held
"$program" "${analysis[@]}" --output /dev/stdout >held 2>stderr
cmp - tables/de.tsv <&3
exec 3<&-
if on_linux "writing to /dev/full"; then
    exits 1 "${analysis[@]}" --output /dev/full
    has stderr "No space left on device"
fi

# A reader that has seen enough ends debench as it ends any filter, without a complaint.
awk -v OFS='\t' 'NR == 1; NR > 1 { for (i = 0; i < 50; i++) { $1 = "g" NR "." i; print } }' "$fixtures/counts.tsv" >long.tsv
{ "$program" normalize long.tsv --method none 2>stderr || echo $? >status; } | head -n 1 >/dev/null
same "$(cat status stderr)" 141

mkdir locked
cp -r whole locked
chmod -R a-w locked
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
for words in "run e.yaml --out locked/new" "run e.yaml --out locked/whole" "${analysis[*]} --output locked/de.tsv"; do
    # shellcheck disable=SC2086
    if "${as_user[@]}" "$program" $words 2>stderr; then fail "$words wrote in a locked folder"; fi
    grep -qE "Permission denied|readonly" stderr || fail "$words did not say why"
done
"${as_user[@]}" "$program" export locked/whole --format tsv --out summary.tsv
has summary.tsv wilcoxon

mkdir bin
printf '#!/bin/sh\necho "no such terminal" >&2\nexit 1\n' >bin/gnuplot
chmod +x bin/gnuplot
PATH=$scratch/bin:$PATH exits 1 report whole
has stderr "gnuplot exited with status 1: no such terminal"
has stderr "The results are kept"

# While the report waits on gnuplot, a second run is turned away, and Ctrl-C says what it did.
printf '#!/bin/sh\ntouch "%s/drawing"\nexec sleep 2\n' "$scratch" >bin/gnuplot
set -m
mkdir tmp
TMPDIR=$scratch/tmp PATH=$scratch/bin:$PATH "$program" run e.yaml --out whole >/dev/null 2>interrupted &
running=$!
set +m
until [[ -e drawing ]]; do sleep 0.02; done
exits 1 run e.yaml --out whole
has stderr "another debench is working in whole"
kill -INT "$running"
status=0
wait "$running" || status=$?
same "$status $(ls tmp)" "130 "
has interrupted "interrupted"
same "$(all_metrics whole | cksum)" "$(all_metrics full | cksum)"

refused() {
    echo "$1" >big.yaml
    exits 2 run big.yaml --out big
    has stderr "$2"
    [[ ! -e big ]] || fail "work started"
}
refused "{methods: voom, scenarios: [{simulator: gamma-poisson, genes: 1e7, group_sizes: [50000, 50000]}]}" "more than this machine has"
refused "{methods: voom, scenarios: [{simulator: gamma-poisson, genes: 1e8}]}" "from 1 to 10000000"
refused "{methods: voom, scenarios: [{simulator: gamma-poisson, sweep: {genes: [$(seq -s , 101)], mean: [$(seq -s , 100)]}}]}" "more than 10000 scenarios"
refused "$(printf '[%.0s' {1..100})" "deep"
refused "$(echo 'a0: &a0 [x, x]'; for i in {1..40}; do echo "a$i: &a$i [*a$((i - 1)), *a$((i - 1))]"; done)" "alias"

# Under a limit on memory, a dataset that cannot fit is refused, and threads share those that can.
# The sanitizers need more address space than any such limit.
if on_linux "a limit on the address space" && ! grep -q __asan_init "$program"; then
    (
        ulimit -v 600000
        refused "{methods: voom, scenarios: [{simulator: gamma-poisson, genes: 1e6, group_sizes: [25, 25]}]}" "more than this machine has"
        echo "{replicates: 3, keep_replicates: 0, methods: voom, scenarios: [{simulator: gamma-poisson, mean: 1, genes: 1e4, group_sizes: [500, 500]}]}" >big.yaml
        MALLOC_ARENA_MAX=1 debench run big.yaml --out big --threads 4 --no-report
        has stderr "the memory holds only 1 of these datasets at once"
    )
fi
