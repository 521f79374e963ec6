#!/usr/bin/env bash
# The published gene counts of Esnaola et al., and the shipped null experiment.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

needs_real_data

for case in 0.1:31226 0.5:19166; do
    debench normalize "$DEBENCH_DATA/pickrell1/counts.tsv.gz" --method none --filter "mean-log-cpm:${case%:*}"
    same $(($(wc -l <stdout) - 1)) "${case#*:}"
done

debench run pickrell-null --out out --set replicates=2
has out/report.html "female-splits"
same "$(sql out "SELECT count(*) FROM task_log WHERE status = 'ok'")" 20
between "$(sql out "SELECT max(mean) FROM metric_summary WHERE metric = 'type1' AND threshold = 0.05 AND scenario LIKE '%20x20'")" 0.005 0.15
