#!/usr/bin/env bash
# The shipped space shows voom's three known failures, and names their causes.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

exits 1 search hard-cases --out out --no-report
found() {
    same "$(sql out "SELECT count(*) > 0 FROM failures WHERE mean > 0.1 AND $1")" 1
}
found "causes = 'de_share, up_share'"
found "causes = 'group_sizes, phi_ratio' AND scenario GLOB '*=6x1[28]/*'"
found "causes = 'group_sizes, phi_ratio' AND scenario GLOB '*=[24]0x[24]0/*'"

# Every option of the simulator that makes a difficulty varies.
debench list poisson-tweedie
while read -r key; do
    same "$key $(sql out "SELECT count(*) > 1 FROM search_keys WHERE key = '$key'")" "$key 1"
done < <(grep -oE '^  (outliers_[a-z]+|[a-z]+_(sd|share|ratio|shift)) ' stdout)

# The few that the packages' assertions use tell a sound method from a liberal one.
debench check fair-tests --out fair --no-report
exits 1 check fair-tests --out fair --no-report --set methods=edger-lrt
