#!/usr/bin/env bash
# What a run that goes on, or was killed, means for readers and for scratch folders.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

mkdir tmp
export TMPDIR=$scratch/tmp HERE=$scratch
# With HANG set, it hangs on its fourth dataset, and leaves a temporary file of its own.
cat >mine.sh <<'END'
printf 'gene,pvalue\ngene1,0.5\n' >"$1"
if [[ -n $HANG ]] && echo >>"$HERE/$HANG.calls" && (($(wc -l <"$HERE/$HANG.calls") == 4)); then
    mktemp >"$HERE/$HANG.hangs"
    exec sleep 300
fi
END
cat >e.yaml <<'END'
replicates: 6
scenarios: [{simulator: gamma-poisson, genes: 100, de_genes: 20}]
methods: [voom, {label: mine, command: [bash, mine.sh, "{output}"]}]
END
trap 'jobs -p | xargs -r kill; wait; rm -rf "$scratch"' EXIT
hang() {
    HANG=$1 "$program" run e.yaml --out "$1" --threads 1 --no-report 2>/dev/null &
    last=$!
    until [[ -s $1.hangs && $(sql "$1" "SELECT count(*) FROM task_log") == 7 ]]; do
        kill -0 "$last"
        sleep 0.05
    done
}
kill_last() {
    kill -KILL "$last"
    wait "$last" 2>/dev/null || true
}
debench run e.yaml --out four --set replicates=4 --no-report
debench export four --format tsv --out four.tsv
same "$(cat stderr)" ""
between "$(grep -c voom four.tsv)" 20 10000
shows_four() {
    cp "$1/results.sqlite" before
    debench export "$1" --format tsv --out "$1.tsv"
    cmp <(grep voom four.tsv) <(grep voom "$1.tsv")
    has stderr "$1: this run is not finished, so it has only 7 of the 12 tasks"
    cmp before "$1/results.sqlite"
}

hang stopped
shows_four stopped # while it runs
kill_last
shows_four stopped # once it is dead

# The next run removes a killed one's folders, but not a live one's, another host's or a namesake.
hang live
find tmp | sort >in-use
hang killed
kill_last
[[ -e $(cat killed.hangs) ]] || fail "the killed run left nothing to remove"
debench run e.yaml --out other --set methods=voom --no-report
cmp in-use <(find tmp | sort)
own=$(ls tmp)
mkdir tmp/debench-00000000-0000-abcdef tmp/debench-abcdef precious
touch precious/file
ln -s ../precious "tmp/${own%-*}-linked"
find tmp precious | sort >in-use
debench run e.yaml --out other --no-report
cmp in-use <(find tmp precious | sort)

# The next writer of a file removes a dead one's draft of it, and nothing else.
mkdir drafts
touch "drafts/all.json.debench-$last.partial"
kept=("all.json.debench-$$.partial" "all.json.debench-$last.partial.txt" "other.json.debench-$last.partial")
touch "${kept[@]/#/drafts/}"
debench export four --format json --out drafts/all.json
same "$(find drafts -type f | sort)" "$(printf 'drafts/%s\n' all.json "${kept[@]}" | sort)"
