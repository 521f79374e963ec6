#!/usr/bin/env bash
# An installation stands alone, and its manual page and completion know every command.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cmake --install "$(dirname "$program")" --prefix "$scratch/first" >/dev/null
mv first "moved here"
program="$scratch/moved here/bin/debench"
# A locale that is not installed crashes some versions of gnuplot.
LANG=xx_XX.UTF-8 debench run quickstart --out out --set replicates=1 --set genes=300 --set de_genes=30
has out/report.html "<img"

manual=$(sed 's/\\-/-/g' "moved here/share/man/man1/debench.1")
# shellcheck source=packaging/debench.bash
source "moved here/share/bash-completion/completions/debench"
completes() {
    COMP_WORDS=("$program" "$@")
    COMP_CWORD=$#
    _debench "$program" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}
same "$(completes an)" analyze
same "$(completes analyze --method deseq)" "deseq2 deseq"
same "$(set +e; trap - ERR; completes run quick)" quickstart
same "$(completes check e.yaml --ju)" --junit
same "$(completes export out --format i)" icobra
between "$(completes "" | wc -w)" 10 100
between "$(completes run -- | wc -w)" 8 100
for command in $(completes ""); do
    [[ $manual == *".SS debench $command "* ]] || fail "the manual page lacks $command"
    for flag in $(completes "$command" --); do
        [[ $manual == *"$flag"* ]] || fail "the manual page lacks $flag"
    done
done
debench --version
has "moved here/share/doc/debench/CITATION.cff" "version: $(cut -d ' ' -f 2 stdout)"
