#!/usr/bin/env bash
# No command destroys a file that debench did not write, or that it needs.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cp "$fixtures/counts.tsv" real.tsv
cat >e.yaml <<'END'
replicates: 2
scenarios: [{simulator: thinning, counts: real.tsv, group_sizes: [4, 4]}]
methods: [voom]
checks: [{metric: auc, at_least: 0}]
END
# keeps FILE STATUS ARGUMENT...
keeps() {
    cp "$1" "$scratch/kept"
    exits "${@:2}"
    cmp "$scratch/kept" "$1" || fail "debench ${*:3} changed $1"
}
theirs() {
    mkdir -p "$(dirname "$1")"
    echo "my own work" >"$1"
}

theirs lab/truth.tsv
keeps lab/truth.tsv 2 simulate e.yaml --out lab
has stderr "lab/truth.tsv: debench has no record of writing this file"
same "$(ls -A lab)" truth.tsv
debench simulate e.yaml --out made
cp made/counts.tsv first.tsv
debench simulate e.yaml --replicate 2 --out made
cmp -s first.tsv made/counts.tsv && fail "debench did not replace its own dataset"
keeps made/counts.tsv 2 simulate e.yaml --set counts=made/counts.tsv --out made
has stderr "this is an input"
echo "added by hand" >>made/samples.tsv
keeps made/samples.tsv 2 simulate e.yaml --out made
has stderr "changed after debench wrote it"

theirs site/report.html
keeps site/report.html 2 run e.yaml --out site
same "$(ls -A site)" report.html
keeps site/report.html 0 run e.yaml --out site --no-report
keeps site/report.html 2 report site
keeps site/report.html 2 merge site --out site
mkdir set
cp e.yaml real.tsv set
theirs site/index.html
keeps site/index.html 2 run set --out site

# A figure takes another name if the user has its own.
for file in roc.pdf fdr.svg qq.tsv type1.gp; do theirs "out/figures/$file"; done
for formats in "" --pdf ""; do
    # shellcheck disable=SC2086
    debench run e.yaml --out out $formats
    same "$(cat out/figures/{roc.pdf,fdr.svg,qq.tsv,type1.gp} | uniq -c | xargs)" "4 my own work"
done
has out/report.html "figures/fdr-2.tsv"
has out/figures/fdr-2.svg "Empirical FDR"
same "$(cd out/figures && echo ./*.pdf)" ./roc.pdf
echo "# my change" >>out/figures/roc.gp
keeps out/figures/roc.gp 0 report out
keeps out/figures/histogram.tsv 1 run e.yaml --out out --set seed=2 \
    --set 'methods=[voom, {command: [grep, -q, none, out/figures/histogram.tsv, "{output}"]}]'

# A copy that lost the hidden ledger still knows its page and figures.
debench run e.yaml --out plain
mkdir copy
cp -r plain/* copy
debench report copy
same "$(ls copy/figures)" "$(ls plain/figures)"

chmod 600 plain/report.html plain/figures/roc.svg
theirs private.tsv
chmod 640 private.tsv
debench run e.yaml --out plain --set seed=2
debench analyze real.tsv --samples "$fixtures/samples.tsv" --output private.tsv
same "$(stat -c %a plain/report.html plain/figures/roc.svg private.tsv | xargs)" "600 600 640"

for file in plain/results.sqlite ./plain/../plain/results.sqlite plain/report.html plain/figures/roc.svg real.tsv e.yaml; do
    keeps "$file" 2 check e.yaml --out plain --junit "$file"
    keeps "$file" 2 export plain --format json --out "$file"
done
keeps plain/results.sqlite 2 check e.yaml --out new --baseline plain --junit plain/results.sqlite
exits 2 check e.yaml --out new --junit new/./results.sqlite
exits 2 check e.yaml --out new --junit new/report.html
[[ ! -e new ]] || fail "work started"
(cd plain && keeps ../real.tsv 2 export . --format tsv --out ../real.tsv)

theirs tables/task_log.tsv
keeps tables/task_log.tsv 2 export plain --format tsv --out tables
rm tables/task_log.tsv
debench export plain --format tsv --out tables
debench export plain --format tsv --out tables
theirs cobra/1-thinning/replicate-1/truth.tsv
keeps cobra/1-thinning/replicate-1/truth.tsv 2 export plain --format icobra --out cobra

exits 2 analyze real.tsv --samples "$fixtures/samples.tsv" --output de.tsv --report ./de.tsv
exits 2 analyze real.tsv --samples "$fixtures/samples.tsv" --report -
keeps plain/results.sqlite 2 analyze real.tsv --samples "$fixtures/samples.tsv" --output plain/results.sqlite

# Nor does any writer replace another run's store or report, whatever it is called.
cp plain/results.sqlite kept.db
ln plain/results.sqlite hard.tsv
ln -s plain/results.sqlite soft.tsv
ln -s soft.tsv twice.tsv
ln -s plain elsewhere
mkdir later
ln -s later/results.sqlite dangling.tsv
debench analyze real.tsv --samples "$fixtures/samples.tsv" --output de.tsv
printf 'set\t\t%s\n' "$(sed -n 2,30p de.tsv | cut -f 1 | paste -s)" >sets.gmt
writers=("export out --format json --out" "export out --format tsv --view task_log --out"
    "export out --format tsv --out" "export out --format icobra --out" "check e.yaml --out out --junit"
    "analyze real.tsv --samples samples.tsv --output" "analyze real.tsv --samples samples.tsv --report"
    "normalize real.tsv --output" "fit real.tsv --output" "enrich de.tsv --sets sets.gmt --test mean-rank --output")
cp "$fixtures/samples.tsv" .
for writer in "${writers[@]}"; do
    read -ra words <<<"$writer"
    for file in plain/results.sqlite elsewhere/results.sqlite kept.db hard.tsv soft.tsv twice.tsv; do
        keeps "$file" 2 "${words[@]}" "$file"
        has stderr "$file: this belongs to a result store"
    done
    for file in dangling.tsv plain/results.sqlite-journal kept.db-wal; do
        exits 2 "${words[@]}" "$file"
        [[ ! -e $file ]] || fail "$writer wrote $file"
    done
    for file in plain/report.html elsewhere/figures/roc.svg plain/.debench-files; do
        keeps "$file" 2 "${words[@]}" "$file"
        has stderr "this belongs to the report"
    done
done
# Some file systems ignore the case of a name.
for file in fresh/Results.SQLite plain/results.sqlite-Journal plain/.Debench-files; do
    exits 2 normalize real.tsv --output "$file"
    has stderr "this belongs to"
done
exits 2 analyze real.tsv --samples samples.tsv --output Both --report both
has stderr "must be different files"
# A database of the user's is a file like any other, and so is an analysis's own page.
sqlite3 other.db "CREATE TABLE mine (x)"
debench export out --format json --out other.db
for _ in 1 2; do debench analyze real.tsv --samples samples.tsv --output de.tsv --report later/report.html; done

# No report outlasts the results that it shows.
debench run e.yaml --out plain --set seed=3 --no-report
same "$(find plain -type f -not -name '.*')" plain/results.sqlite
debench report plain
debench merge plain --out plain --no-report
[[ ! -e plain/report.html ]] || fail "merge left a report"
