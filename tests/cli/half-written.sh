#!/usr/bin/env bash
# A table that the user's program did not finish fails its task, and the helpers finish what they can.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

export PYTHONDONTWRITEBYTECODE=1
cp "$root"/experiments/adapters/worker.* .
drawn="{name: s, simulator: gamma-poisson, genes: 1000, de_genes: 100, mean: 'lognormal(5, 1)', filter: none}"
echo "{replicates: 2, scenarios: [$drawn], methods: [voom]}" >e.yaml

run() {
    rm -rf out
    exits "$1" run e.yaml --out out --no-report --threads 1 --set "$2"
}
# method STATUS COMMAND [WORKER]
method() {
    run "$1" "methods=[{command: [$2, '{counts}', '{output}'], worker: ${3:-false}}]"
}
untested() {
    sql out "SELECT mean FROM metric_summary WHERE metric = 'untested'"
}
# shell STATUS SCRIPT [WORKER]: the script finds the whole table in ./whole, with each gene's reads.
shell() {
    cat >mine.sh <<'END'
awk 'NR == 1 { print "gene\treads\tpvalue"; next }
     { reads = 0; for (i = 2; i <= NF; i++) reads += $i; print $1 "\t" reads "\t" 1 / (2 + $2) }' "$1" >whole
END
    echo "$2" >>mine.sh
    method "$1" "bash, mine.sh" "${3:-false}"
}

# shellcheck disable=SC2016
reply='echo done >"$DEBENCH_REPLIES"; read -r _ <"$DEBENCH_REQUESTS"; exec bash "$0" "$@"'

cut_short() {
    shell 1 'head -n 501 whole >output.tsv'
    has stderr "output.tsv:501: the table seems half written: it stops here, with 500 of the 1000 genes"
    shell 1 "awk 'NR == 1 || \$2 > 1000' whole | head -n 501 >output.tsv"
    has stderr "it stops here"
    shell 1 "{ head -n 1 whole; tail -n +2 whole | sort -k3; } | head -n 501 | head -c -2 >output.tsv; $reply" true
    has stderr "it stops within this line"
    shell 1 "sed '\$ s/\\t[^\\t]*\$//' whole | head -c -1 >output.tsv"
    has stderr "it stops within this line"
}

left_out() {
    shell 0 'head -c -1 whole >output.tsv'
    same "$(untested)" 0.0
    shell 0 "awk 'NR == 1 || \$2 > 3000' whole | head -c -1 >output.tsv"
    between "$(untested)" 0.3 0.7
    shell 0 'head -n 1000 whole >output.tsv'
    same "$(untested)" 0.001
    shell 0 "sed '502,\$ s/\\t.*/\\tNA\\tNA/' whole >output.tsv"
    same "$(untested)" 0.5
}

still_open() {
    shell 1 "exec 3>output.tsv; { head -n 1 whole; tail -n +2 whole | sort -k3; } | head -n 501 >&3; $reply" true
    has stderr "output.tsv: the worker replied while it was still writing this file"
    shell 0 "exec 3>output.tsv; cat whole >&3; $reply" true
}

python_helper() {
    cat >mine.py <<'END'
import gzip, sys
from worker import serve

def task(how, counts, output):
    global file
    file = gzip.open(output, "wt") if how == "gzip" else open(output, "w")
    print("gene\tpvalue", file=file)
    for row in sorted(line.split() for line in list(open(counts))[1:]):
        file.write(f"{row[0]}\t{1 / (2 + int(row[1]))}\n")

serve(task)
END
    for how in plain gzip; do
        method 0 "python3, mine.py, $how" true
        same "$(untested)" 0.0
    done
}

r_helper() {
    if ! command -v Rscript >/dev/null; then
        echo "Skipped the helper for R, which is not installed."
        return
    fi
    cat >mine.R <<'END'
source(commandArgs(TRUE)[1])
serve(function(helper, how, counts, output) {
  counts <- read.delim(counts)
  lines <- c("gene\tpvalue", sprintf("%s\t%.6f", counts$gene, 1 / (2 + counts[[2]])))
  if (how == "sink") sink(output)
  writeLines(lines, if (how == "sink") stdout() else file(output, "w"))
})
END
    for how in connection sink; do
        method 0 "Rscript, mine.R, worker.R, $how" true
        same "$(untested)" 0.0
    done
}

simulators() {
    debench simulate e.yaml --out set
    # simulator STATUS SCRIPT WORKER
    simulator() {
        echo "cp '$PWD'/set/*.tsv dataset; $2" >make.sh
        run "$1" "scenarios=[{simulator: command, command: [bash, make.sh, '{output}', '{seed}'], worker: $3}]"
    }
    simulator 1 "sed -i '502,\$ d' dataset/counts.tsv" false
    has stderr "the counts seem half written, as they lack every gene from 'gene501' on"
    simulator 0 "sed -i '3~2 d' dataset/counts.tsv" false
    # shellcheck disable=SC2016
    simulator 1 'exec 3>>dataset/samples.tsv; echo done >"$DEBENCH_REPLIES"; read -r _ <"$DEBENCH_REQUESTS"' true
    has stderr "samples.tsv: the worker replied while it was still writing this file"
}

parts=(cut_short left_out still_open python_helper r_helper simulators)
for part in ${2:-${parts[@]}}; do
    "$part"
done
