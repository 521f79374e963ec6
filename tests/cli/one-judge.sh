#!/usr/bin/env bash
# The advice, the finding and the tables rest on the same facts. Rates are planted in the summaries.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cat >study.yaml <<'END'
target: {power: 0.8, fdr: 0.05}
replicates: 4
keep_replicates: 0
methods: [voom, wilcoxon]
scenarios:
  - {name: nb, simulator: gamma-poisson, genes: 400, mean: 'lognormal(3.5, 1.2)', phi: 0.1, de_share: 0.25,
     fold_change: 3, filter: expressed, sweep: {group_sizes: [[5, 5], [10, 10]]}}
END

# plant SIZE METHOD METRIC MEAN MCSE
plant() {
    sql out "UPDATE summary_values SET mean = $4, mcse = $5, replicates = 1000
        WHERE summary IN (SELECT summary FROM current_summaries WHERE scenario GLOB '*=$1x*' AND method GLOB '$2')
        AND measure IN (SELECT id FROM measures WHERE metric = '$3')"
}

a_method_that_crashed_is_not_recommended() {
    cat >flaky.sh <<END
[ \$((\$4 % 4)) != 0 ] || exit 1
exec "$program" analyze "\$1" --samples "\$2" --method edger-ql --output "\$3"
END
    flaky='{label: flaky, command: [sh, flaky.sh, "{counts}", "{samples}", "{output}", "{seed}"]}'
    run=(run study.yaml --out out --set replicates=6 --set verdict_limit=4)
    exits 1 "${run[@]}" --set "methods=[$flaky, wilcoxon]"
    same "$(sql out "SELECT min(power) > 0.8 FROM power_curves WHERE method = 'flaky' AND samples = 10")" 1
    has stdout "use wilcoxon with"
    failed=$(sql out "SELECT count(*) FROM task_log WHERE status = 'failed'")
    has out/report.html "failed on $failed dataset"
    exits 1 "${run[@]}" --set "methods=[$flaky]"
    has stdout "No method can be recommended for 80% power at 5% FDR."
    has stdout "flaky had the power, but it failed on $failed dataset"
    same "$(sql out "SELECT samples IS NULL, objection FROM sample_sizes")" "1|failed"
    exits 1 "${run[@]}" --set 'methods=[{label: broken, command: [sh, -c, "exit 1", "{output}"]}]'
    has stdout "broken failed on 12 datasets."
    has out/report.html "failed on 12 datasets"
}

an_unclear_smaller_size_does_not_hide_one_that_holds() {
    debench run study.yaml --out out --set 'methods=[voom]' --no-report
    plant 5 voom power 0.82 0.001
    plant 5 voom efdr 0.07 0.02
    plant 10 voom power 0.9 0.001
    plant 10 voom efdr 0.04 0.001
    debench report out
    has stdout "use voom with 10 samples a group"
    lacks out/report.html "No method reached"
}

the_nearest_miss_is_the_most_hopeful() {
    debench run study.yaml --out out --no-report
    plant '*' '*' power 0.7997 0.001
    debench report out
    has stdout "The most power was 79%"
    plant 10 voom power 0.95 0.001
    plant 10 voom efdr 0.2 0.001
    plant 10 wilcoxon power 0.9 0.001
    plant 10 wilcoxon efdr 0.07 0.02
    debench report out
    has stdout "wilcoxon had the power, but its FDR at 10 v 10 was 7.0%; more replicates"
}

methods_with_the_same_verdicts_are_ranked_alike() {
    debench run study.yaml --out out --no-report
    plant '*' voom power 0.7 0.001
    plant '*' voom efdr 0.075 0.02
    plant '*' wilcoxon efdr 0.075 0.02
    plant 5 wilcoxon efdr 0.03 0.03
    plant 5 wilcoxon power 0 0
    plant 10 wilcoxon power 0.98 0.001
    debench report out
    has stdout "Power was highest for voom (FDR unclear): 70% on average, against 49% for wilcoxon."
}

a_scenario_has_one_power() {
    for fdr in 0.05 0.2; do
        debench run study.yaml --out out --set 'methods=[voom]' --set target.fdr=$fdr --set target.power=0.99 \
            --set 'scenarios.nb.sweep={depth: [0.25, 1], group_sizes: [[5, 5]]}'
        on_curve="FROM power_curves WHERE depth = 0.25"
        has stdout "$(sql out "SELECT printf('%.3f ± %.3f', power, mcse) $on_curve")"
        has out/report.html "$(sql out "SELECT printf('%.3f ± %.3f', power, mcse) $on_curve")"
        has out/report.html "$(sql out "SELECT printf('power %.0f%%', 100 * power) $on_curve")"
        same "$(sql out "SELECT power FROM outcomes WHERE scenario GLOB '*depth=0.25*'")" "$(sql out "SELECT power $on_curve")"
    done
    debench run study.yaml --out out --no-report --set target.fdr=0.2
    same "$(sql out "SELECT count(*) FROM method_differences WHERE metric = 'power' AND threshold = 0.2")" 4
}

the_finding_is_a_table_of_what_the_page_says() {
    debench run study.yaml --out out
    same "$(sql out "SELECT topic FROM finding" | xargs)" "plan methods"
    while read -r line; do
        has stdout "$line"
        has out/report.html "${line//\'/\&#39;}"
    done < <(sql out "SELECT text FROM finding")
    debench run study.yaml --out part --shard 1/2
    debench export part --format tsv --view finding --out -
    has stdout "This run is not finished: 8 of its 16 tasks are missing."
    same "$(sql part "SELECT count(*) FROM finding")" 0
}

the_checks_of_an_analysis_need_no_page() {
    debench simulate study.yaml --out data --set 'group_sizes=[5, 5]'
    analyze=(analyze data/counts.tsv --samples data/samples.tsv --output genes.tsv --seed 2)
    debench "${analyze[@]}" --checks
    mv stderr said
    debench "${analyze[@]}" --report page.html
    same "$(cat said)" "$(cat stderr)"
    has page.html "$(sed -n 's/^Shuffled labels ([a-z ]*): \(Over.*\)/\1/p' said | grep .)"
    exits 2 "${analyze[@]}" --checks --method pt-fit
    has stderr "--checks has no effect"
}

# A second argument runs one of these alone.
for kind in a_method_that_crashed_is_not_recommended an_unclear_smaller_size_does_not_hide_one_that_holds \
    the_nearest_miss_is_the_most_hopeful methods_with_the_same_verdicts_are_ranked_alike a_scenario_has_one_power \
    the_finding_is_a_table_of_what_the_page_says the_checks_of_an_analysis_need_no_page; do
    if [[ ${2:-$kind} == "$kind" ]]; then rm -rf out && "$kind"; fi
done
