#!/usr/bin/env bash
# Shards and their merging, by hand and through Snakemake.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cat >e.yaml <<END
replicates: 7
keep_replicates: 2
gene_metrics: true
tables: {genes: $fixtures/genes.tsv}
scenarios:
  - {name: nb, simulator: gamma-poisson, genes: 150, de_genes: 30, sweep: {group_sizes: [[3, 3], [6, 6]]}}
  - {name: real, simulator: thinning, counts: $fixtures/counts.tsv, group_sizes: [4, 4], replicates: 2}
methods: [voom, samseq, dexus]
claims: [{id: n, description: genes, paper: 400, query: SELECT count(*) FROM input_genes}]
END
everything() {
    all_metrics "$1"
    local view
    for view in gene_results gene_details top_gene_counts method_differences claim_results dataset_quantiles; do
        sqlite3 -quote "$1/results.sqlite" "SELECT * FROM $view" | sort | cksum
    done
}
debench run e.yaml --out whole --no-report
expected=$(everything whole)
for i in 1 2 3; do debench run e.yaml --shard $i/3 --out part$i; done
between "$(sql part2 "SELECT count(*) FROM task_log")" 15 18
debench run e.yaml --shard 1/2 --out half

for parts in "part1 part2 part3" "part3 part1 part2" "part2 half part3 part2 part1"; do
    rm -rf merged
    # shellcheck disable=SC2086
    debench merge $parts --out merged --no-report
    same "$(everything merged)" "$expected"
done
debench run e.yaml --out merged --no-report
has stderr "computed 0 of 48"

exits 1 merge part1 part3 --out partial
has stderr "15 tasks are missing"
has stderr "nb/group_sizes=3x3, replicates 2, 5"
has stderr "Shards not given: 2/3"
has partial/report.html "not finished"
debench merge partial part2 --out partial --no-report
same "$(everything partial)" "$expected"

debench run e.yaml --shard 2/3 --set seed=2 --out other
exits 2 merge part1 other part3 --out mixed
has stderr "hold different experiments"
[[ ! -e mixed ]] || fail "a refused merge wrote its folder"
exits 2 merge part1 --out other
debench run e.yaml --shard 2/3 --set replicates=8 --out longer
exits 2 merge part1 longer --out mixed
has stderr "7 replicates"
for shard in 0/3 4/3 3 a/b; do exits 2 run e.yaml --shard $shard --out bad; done

# The profiles for the two generations of Snakemake ask Slurm for the same.
profile=$root/workflow/slurm
same "$(sed -E '/^(#|executor: cluster-generic$)/d; s/-generic(-submit|(-[a-z]+))-cmd:/\2:/' "$profile/config.v8+.yaml")" \
    "$(grep -v '^#' "$profile/config.yaml")"

if ! command -v snakemake >/dev/null; then
    echo "Skipped the workflow: snakemake is not installed."
    exit 77
fi
# Shard 2 is killed on its first try, once it has stored some tasks.
cat >"flaky debench" <<END
#!/usr/bin/env bash
if [[ \$* == *"--shard 2/3"* ]] && mkdir "$scratch/killed" 2>/dev/null; then
    "$program" "\$@" --set 'methods=[voom, {command: [bash, -c, "mkdir $scratch/once || { sleep 1.2; kill -9 \$PPID; }", "{output}"]}]'
    exit
fi
exec "$program" "\$@"
END
chmod +x "flaky debench"
XDG_CACHE_HOME=$scratch/cache snakemake --snakefile "$root/workflow/Snakefile" --cores 2 \
    --config experiment=e.yaml shards=3 "out=from workflow" "debench=$scratch/flaky debench" >stdout 2>stderr
has stderr "Trying to restart job"
has "from workflow/shards/2-of-3.log" "the rest were in the store"
has "from workflow/report.html" "<h2>Claims"
same "$(everything "from workflow")" "$expected"

# workflow STATUS FOLDER SETTING...
workflow() {
    local status=0
    XDG_CACHE_HOME=$scratch/cache snakemake --snakefile "$root/workflow/Snakefile" --cores 2 \
        --config experiment=own.yaml shards=2 "out=$2" "debench=$program" "${@:3}" >stdout 2>stderr || status=$?
    same "$status" "$1"
}
cat >own.yaml <<END
replicates: 4
scenarios: [{simulator: gamma-poisson, genes: 100}]
methods: [voom, {label: mine, command: [bash, mine.sh, "{seed}", "{output}"]}]
END
cat >mine.sh <<END
echo "\$1" >>$scratch/seeds
[[ \$1 != "\$BAD_SEED" ]] && printf 'gene,pvalue\ngene1,0.5\n' >"\$2"
END
debench run own.yaml --out seeded --threads 1 --no-report
statuses="SELECT count(*), sum(status = 'failed') FROM task_log"

# One failing task costs nothing else, and the same command tries it again.
third=$(sed -n 3p seeds)
BAD_SEED=$third workflow 1 failing
same "$(sql failing "$statuses")" "8|1"
has failing/report.html "1 of 8 tasks failed"
same "$(grep -cx "$third" seeds)" $((1 + 3))
workflow 0 failing
same "$(all_metrics failing)" "$(all_metrics seeded)"

# Nor does a gnuplot that fails cost the store.
mkdir bin
printf '#!/bin/sh\nexit 1\n' >bin/gnuplot
chmod +x bin/gnuplot
PATH=$scratch/bin:$PATH workflow 1 undrawn
same "$(sql undrawn "$statuses")" "8|0"
has undrawn/report.html "Figures are missing"

# A changed experiment takes the folder over, and the earlier results are kept.
sed -i 's/genes: 100/genes: 120/' own.yaml
workflow 0 seeded
same "$(sql seeded "SELECT genes FROM plan_scenarios")" 120
debench run own.yaml --out seeded --set genes=100 --no-report
has stderr "computed 0 of 8"

# Settings and names reach debench as they were typed, also through the script of a cluster job.
echo "{methods: voom, replicates: 2, scenarios: [{simulator: resample, group_sizes: [2, 2],
    counts: '$fixtures/counts.tsv', samples: '$fixtures/samples.tsv'}]}" >"e: #1.yaml"
mkdir slurm
cat >slurm/sbatch <<'END'
#!/usr/bin/env bash
echo "$*" >>submitted
bash "${!#}" >&2
echo $$
END
printf '#!/bin/sh\necho COMPLETED\n' >slurm/squeue
chmod +x slurm/*
# With CI set, Snakemake asks after its jobs every second, and not every ten.
CI=true PATH=$PWD/slurm:$PATH XDG_CACHE_HOME=$scratch/cache \
    snakemake --snakefile "$root/workflow/Snakefile" --profile "$profile" \
    --config "experiment=e: #1.yaml" shards=2 out=007 "debench=$program" \
    "flags=--set 'within={group: a}' --set \"name=it's {x} #2 \$HOME\"" >stdout 2>stderr
same "$(sql 007 "SELECT value FROM experiment WHERE key = 'name'")" "it's {x} #2 \$HOME"
has 007/report.html "from the 7 samples"
same "$(grep -c -- "--job-name=debench-shard --cpus-per-task=1 --mem=2000 --time=120" submitted)" 2
