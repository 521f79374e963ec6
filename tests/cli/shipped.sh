#!/usr/bin/env bash
# The experiments are inside the program.
# shellcheck source=tests/support/cli.sh
source "$(dirname "$0")/../support/cli.sh"

cp "$program" alone
program=$scratch/alone
mkdir temporary
export TMPDIR=$scratch/temporary
unset DEBENCH_DATA

# Each is the source's, byte for byte.
for source in "$root"/experiments/*; do
    debench copy "$(basename "$source" .yaml)" --out all
done
diff -r --exclude=__pycache__ "$root/experiments" all
exits 2 copy quickstrat
has stderr "did you mean 'quickstart'?"
exits 2 copy adapters/nonsense

# A copy replaces nothing, and is whole or not at all.
mkdir adapters
echo mine >adapters/worker.py
exits 2 copy adapters
has stderr "adapters/worker.py: it exists already"
same "$(ls adapters) $(cat adapters/worker.py)" "worker.py mine"
rm -r adapters

# Messages and replays give the name, as the files that it is read from do not last.
exits 2 run pickrell-null --out out --data nowhere
has stderr "debench: pickrell-null:"
has stderr "cannot find nowhere/pickrell"
lacks stderr "$TMPDIR"
small=(--set replicates=1 --set genes=200 --set de_genes=20 --no-report)
exits 1 run quickstart --out failed "${small[@]}" --set 'methods=[{label: bad, command: ["false", "{output}"]}]'
has stderr "debench simulate quickstart --set"
lacks stderr "$TMPDIR"

TMPDIR=$scratch/gone debench run quickstart --out stale "${small[@]}"

# One with programs beside it runs, and resumes.
if command -v python3 >/dev/null; then
    debench run adapters/own-study --out own --set replicates=1 --no-report
    debench run adapters/own-study --out own --set replicates=1 --no-report
    has stderr "computed 0 of"
    same "$(sql own "SELECT path FROM inputs WHERE path LIKE '%welch.py'")" "adapters/own-study: welch.py"
else
    echo "Skipped the experiment with programs: it needs python3."
fi
same "$(ls temporary)" ""
