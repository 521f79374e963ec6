#!/usr/bin/env bash
# The range of sizes that three of Pickrell's women foresee, against the size found from all forty.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

needs_real_data

python3 - "$DEBENCH_DATA/pickrell1/samples.tsv" <<'END'
import csv, random, sys

women = [row["sample"] for row in csv.DictReader(open(sys.argv[1]), delimiter="\t") if row["sex"] == "female"]
random.seed(2027)
pilots = {f"triple{number}": random.sample(women, 3) for number in range(1, 21)} | {"all": women}
with open("pilots.tsv", "w") as sheet:
    print("sample", *pilots, sep="\t", file=sheet)
    for woman in women:
        print(woman, *("in" if woman in pilot else "out" for pilot in pilots.values()), sep="\t", file=sheet)
END

# The scenario "fitted" of my-data, on fewer genes.
plan() {
    echo "{target: {power: 0.8}, replicates: $2, keep_replicates: 0, methods: voom, scenarios: [{name: fitted, simulator: gamma-poisson,
           counts: pickrell1/counts.tsv.gz, samples: pilots.tsv, within: {$1: in}, genes: 10000, de_share: 0.1, de_least_mean: 10,
           fold_change: 'uniform(1.5, 3)', filter: expressed, sweep: {group_sizes: auto}}]}" >plan.yaml
    debench run plan.yaml --out "$1" --no-report --threads 1
}

plan all 6
needed=$(sql all "SELECT samples_for_power FROM sample_sizes WHERE scenario = 'fitted'")
sql all "SELECT 'all', scenario, samples, low, high FROM sample_sizes"
between "$needed" 8 30
covered=0
for number in {1..20}; do
    plan "triple$number" 2
    sql "triple$number" "SELECT $number, samples, low, high FROM sample_sizes"
    covered=$((covered + $(sql "triple$number" "SELECT count(*) FROM sample_sizes WHERE $needed BETWEEN low AND high")))
done
echo "$covered of 20 ranges cover $needed."
# They are 90% ranges, and such ranges would cover fewer than 16 times in 4% of seeds.
between "$covered" 16 20
